"""How the litter was surveyed, and which surveys the figures leave out."""

import numpy as np

from mpstore.database.comparable import SHORT_M
from mpstore.output.tables import figure
from mpstore.posteriors.surveys import in_words
from mpstore.records.words import counted
from mpstore.report.section import Section
from mpstore.report.subject import Subject
from mpstore.report.wording import span, when


def section(subject: Subject) -> Section:
    result, surveys = Section("Litter surveys"), subject.pool.surveys
    if not len(surveys):
        return result
    dates = when([row["date"] for row in surveys.rows])
    sites = counted(len(surveys.by_site()), "site")
    result.scope.append(f"Litter surveyed {dates}.")
    if others := len(subject.surveys) - len(surveys):
        result.scope.append(
            f"The report covers six years, and leaves out {counted(others, 'earlier survey')}."
        )
    result.methods.append(
        f"Beach litter was counted in {counted(len(surveys), 'survey')} at {sites}, {dates}."
        " Macro litter is as the EU defines it, without fragments under 2.5 cm, wax or"
        " oil, among the items that each survey looked for."
    )
    _, looked = surveys.counts_of(subject.vocabulary.target("macro"))
    if lengths := surveys.length_m[surveys.measured & looked].tolist():
        result.methods.append(
            f"Figures per 100 m come from the {counted(len(lengths), 'monitoring survey')} of over"
            f" {SHORT_M} m, which were {span(lengths, figure)} m long."
        )
    number, why = in_words(surveys.left_out(np.arange(len(surveys)), looked))
    if number:
        left_out = f"Macro litter per 100 m leaves out {counted(number, 'survey')}: {why}."
        result.scope.append(left_out)
        result.methods.append(left_out)
    if unfit := int((looked & ~surveys.measured).sum()):
        result.scope.append(f"The top ten and the shares include {unfit:,} of those.")
    if unmeasured := sum(
        not row["length_m"] and row["event"] != "clean-up" for row in surveys.rows
    ):
        result.next_steps.append(
            "Record the length of beach in every survey. For lack of it, the figures per 100 m"
            f" leave out {counted(unmeasured, 'survey')}."
        )
    return result
