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
    sites = counted(len(surveys.by_site()), "site")
    result.methods.append(
        f"Beach litter was counted in {counted(len(surveys), 'survey')} at {sites},"
        f" {when([row['date'] for row in surveys.rows])}. Macro litter is as the EU defines it,"
        " without fragments under 2.5 cm, wax or oil, among the items that each survey looked for."
    )
    _, looked = surveys.counts_of(subject.vocabulary.target("macro"))
    if len(lengths := surveys.length_m[surveys.measured & looked].tolist()):
        result.methods.append(
            f"Figures per 100 m come from the {counted(len(lengths), 'monitoring survey')} of over"
            f" {SHORT_M} m, which were {span(lengths, figure)} m long."
        )
    number, why = in_words(surveys.left_out(np.arange(len(surveys)), looked))
    if number:
        result.methods.append(f"They leave out {counted(number, 'survey')}: {why}.")
    if unmeasured := int(np.isnan(surveys.length_m).sum()):
        result.next_steps.append(
            "Record the length of beach in every survey. For lack of it, the figures per 100 m"
            f" leave out {counted(unmeasured, 'survey')}."
        )
    return result
