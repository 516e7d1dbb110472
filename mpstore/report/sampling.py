"""How the sand was sampled: the paragraph that a journal asks for."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

from mpstore.output.sentences import listed
from mpstore.output.tables import figure
from mpstore.posteriors.visits import Sample
from mpstore.records.measures import MEASURES
from mpstore.records.words import counted
from mpstore.report.section import Section
from mpstore.report.study import Study, days_of
from mpstore.report.subject import Subject
from mpstore.report.wording import span, when


def section(subject: Subject) -> Section:
    study = subject.study
    result = Section("Sampling", methods=list(_sentences(study)))
    if dates := [date for visit in study.visits for date in days_of(visit)]:
        result.scope.append(f"Microplastics sampled {when(dates)}.")
    if study.left_out:
        quadrats = counted(study.left_out, "quadrat")
        result.scope.append(f"Left out for being outside the period, or undated: {quadrats}.")
    return result


def _sentences(study: Study) -> Iterator[str]:
    visits = [visit for visit in study.visits if visit.counted]
    if not (samples := [sample for visit in visits for sample in visit.counted]):
        return
    sites = counted(len({visit.row["site"] for visit in visits}), "site")
    campaigns = {visit.campaign["name"] for visit in visits}
    dates = [sample.date for sample in samples if sample.date]
    yield (
        f"Suspected microplastics were counted in {counted(len(samples), 'quadrat')} from {sites},"
        f" in {counted(len(campaigns), 'campaign')}"
        f"{f', sampled {when(dates)}{_of(dates, samples)}' if dates else ''}."
    )
    if len(each := Counter(visit.id for visit in visits for _ in visit.counted)) > 1:
        yield f"The number of quadrats on one visit was {span(each.values(), figure)}."
    fields = [(m.field, m.noun, "l" if m.key == "l" else m.unit) for m in MEASURES.values()]
    fields += [("depth_cm", "depth", "cm"), ("mesh_um", "mesh", "µm")]
    recorded, lacking = [], [] if dates else ["dates"]
    for field, noun, unit in fields:
        if values := [value for sample in samples if (value := getattr(sample, field))]:
            recorded.append(f"{noun} was {_amounts(values)} {unit}{_of(values, samples)}")
        elif field in ("depth_cm", "mesh_um"):
            lacking.append(noun)
    yield f"The {listed(recorded, len(fields))}."
    if lacking:
        yield f"Not recorded: the {listed(lacking)}."
    for name, by_id in study.tags.values.items():
        tally = Counter(by_id.values())
        parts = [f"{value} (n = {number:,})" for value, number in sorted(tally.items())]
        yield f"The {name} was {listed(parts, len(parts))}."
    if parts_counted := [sample.fraction for sample in samples if sample.fraction < 1]:
        yield (
            f"For {counted(len(parts_counted), 'quadrat')}, only {span(parts_counted, figure)} of"
            " the filter was counted, and the quadrat's size was multiplied by that fraction."
        )
    used = (row for v in visits for row in v.campaign["blanks"].of(q.batch for q in v.counted))
    blanks = list({row["id"]: row["count"] for row in used}.values())
    if len(blanks) > 1:
        yield (
            f"The {len(blanks):,} procedural blanks held {span(blanks, figure)} particles each"
            f" (mean {figure(statistics.fmean(blanks))})."
        )
    elif blanks:
        yield f"The one procedural blank held {counted(blanks[0], 'particle')}."
    else:
        yield "No procedural blank was recorded, so no correction was made for contamination."


def _amounts(values: Sequence[float]) -> str:
    """A range would pass two meshes off as the sizes of the particles."""
    distinct = list(map(figure, sorted(set(values))))
    return " or ".join(distinct) if len(distinct) <= 2 else span(values, figure)


def _of(values: Sequence[object], samples: Sequence[Sample]) -> str:
    return f" (recorded for {len(values):,} of them)" if len(values) < len(samples) else ""
