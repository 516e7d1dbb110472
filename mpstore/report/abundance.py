"""How much microplastic there is: overall, and on each visit."""

from collections.abc import Iterator, Sequence

from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.answers.across import Typical
from mpstore.answers.parts import by_place_name
from mpstore.output import sentences
from mpstore.output.across import typical_of
from mpstore.output.sentences import against_blanks, listed
from mpstore.output.tables import figure
from mpstore.pictures import densities, ranking
from mpstore.pictures.bars import abundance_bars, method_words
from mpstore.pictures.naming import visit_names
from mpstore.pictures.site_map import abundance_layer
from mpstore.posteriors.abundance import gamma_prior
from mpstore.queries import typical
from mpstore.queries.observations import Grouping
from mpstore.records.kinds import QUADRANT
from mpstore.records.words import counted
from mpstore.report.section import INTERVALS, ReportTable, Section, amount, less_blanks, table
from mpstore.report.sites import maps
from mpstore.report.study import Alike, Study
from mpstore.report.subject import Subject
from mpstore.report.wording import BARS, for_journals, patchy_priors, spread

_MOST_NAMED = 3
_MOST_IN_SECTION = 30


def section(subject: Subject) -> Section:
    result, study = Section("Microplastics"), subject.study
    levels = []
    for alike in study.sets:
        rows, level = alike.rows, _level(subject, alike)
        levels += [level] if level else []
        result.findings += _findings(alike, level)
        result.findings += _zone_cautions(study, alike)
        if len(rows) > 1:
            caption = f"The abundance on each visit. {BARS}"
            result.figures.append((ranking.abundance(rows), caption))
        else:
            caption = "The higher the curve, the more plausible that abundance. The prior is what"
            caption += " was assumed before counting."
            result.figures.append((densities.abundance(alike.visits[0], alike.measure), caption))
        result.figures += maps(subject, abundance_layer(rows))
        place = result.tables if len(rows) <= _MOST_IN_SECTION else result.appendix
        place.append(_table(study, alike))
    if len(study.sets) > 1:
        result.findings.append(
            "Figures in different units, or from other meshes or depths, cannot be compared."
        )
    result.methods += _methods(study, levels)
    return result


def _level(subject: Subject, alike: Alike) -> Typical | None:
    if len(alike.rows) == 1:
        return None
    grouping = Grouping(subject.connection, QUADRANT, "all")
    groups = grouping.of(alike.samples)
    [row] = typical.abundance_of(grouping, groups, alike.measure, DEFAULT_LEVEL)
    return row if row.found and row.estimate else None


def _findings(alike: Alike, level: Typical | None) -> Iterator[str]:
    rows = alike.rows
    if len(rows) == 1:
        first, *others = map(for_journals, sentences.abundance_sentences(rows[0]))
        yield from (f"{rows[0].site}, {rows[0].campaign}{alike.method}: {first}", *others)
        return
    what = f"suspected particles per {alike.measure.unit}{alike.method}"
    if level and (whole := amount(level.estimate, level.found)):
        one, _ = typical_of([level])
        at = f" to {rows[0].site}" if level.sites == 1 else ""
        yield (
            f"The typical {one}{at} had {whole.point} {what} (90% interval {whole.interval}). The"
            f" plain mean of the {counted(level.samples, 'quadrat')} is {figure(level.mean)}."
        )
        if net := less_blanks(level.corrected, level.found, level):
            yield f"With the blanks taken off, it had {net.point} ({net.interval})."
    sites = len(by_place_name(rows))
    noun = "site" if sites == len(rows) else "visit"
    yield from spread(abundance_bars(rows), what, noun, "in" if sites == 1 else "at")
    yield from sentences.blanks_cautions(rows, _MOST_NAMED)


def _zone_cautions(study: Study, alike: Alike) -> Iterator[str]:
    only = dict(zip(visit_names(alike.rows), map(study.tags.only, alike.visits), strict=True))
    if len(kinds := set(only.values())) == 1 and all(kinds):
        yield f"Only {kinds.pop()} was sampled, so these figures are of that, not the whole beach."
    elif partial := [f"{name} ({words})" for name, words in only.items() if words]:
        yield f"These figures are of one part of a beach, not the whole: {listed(partial)}."
    elif len(parts := list(map(study.tags.parts, alike.visits))) > parts.count(parts[0]):
        yield "The zones sampled differ between visits, which can make their figures differ too."


def _table(study: Study, alike: Alike) -> ReportTable:
    rows = alike.rows
    is_one_site = len(by_place_name(rows)) == 1 < len(rows)
    lines = (
        {
            "Site": None if is_one_site else row.site,
            "Campaign": row.campaign,
            "Suspected": amount(row.rate, row.particles),
            "Corrected for blanks": less_blanks(row.rates.corrected, row.particles, row),
            "Against blanks": against_blanks(row),
            "Confirmed plastic": less_blanks(row.rates.confirmed, row.particles, row),
            **{
                f"Suspected per {measure.unit}": amount(row.rates.per(measure), row.particles)
                for measure in sentences.other_measures(row)
            },
            "Quadrats": row.quadrants,
            "Particles": row.particles,
            "Sampled only": study.tags.only(visit),
        }
        for row, visit in zip(rows, alike.visits, strict=True)
    )
    dirty = sentences.blanks_cautions(rows, only_dirty=True)
    notes = [INTERVALS, *dirty, *sentences.confirmed_cautions(rows, study.polymers)]
    title = f"Microplastics per {alike.measure.unit}{method_words(rows)}"
    title += f" at {rows[0].site}" if is_one_site else ""
    return table(title, lines, " ".join(notes), "abundance", len(rows))


def _methods(study: Study, levels: Sequence[Typical]) -> Iterator[str]:
    if not (visits := [visit for alike in study.sets for visit in alike.visits]):
        return
    measures = dict.fromkeys(measure for visit in visits for measure in visit.measures)
    per = " or ".join(f"per {measure.unit}" for measure in measures)
    size = " or ".join(measure.noun for measure in measures)
    yield (
        f"Abundance λ, in particles {per}, was estimated for each visit to a site on its own, and"
        " is reported as the posterior median."
    )
    models = {visit.model for visit in visits}

    def counts(model: str) -> str:
        used = {v.campaign["name"]: None for v in visits if v.model == model}
        return f"In {listed(list(used), 8)}, counts" if len(models) > 1 else "Counts"

    if "patchy" in models:
        yield (
            f"{counts('patchy')} were modelled as negative binomial, with mean λ × {size} and size"
            f" k, under {patchy_priors('quadrat')}."
        )
    if "poisson" in models:
        stated = (gamma_prior(v, v.measures[0]) for v in visits if v.model == "poisson")
        priors = {f"shape {p.get('shape', 0.5):g} and rate {p.get('rate', 0):g}" for p in stated}
        yield (
            f"{counts('poisson')} were modelled as Poisson, with mean λ × {size}, under a Gamma"
            f" prior with {', or '.join(sorted(priors))} (Aquino-López et al. 2025). This assumes"
            " an even beach: on a patchy one its intervals are too narrow."
        )
    if any(row.rates.corrected is not None for row in study.abundance):
        batched = any(v.campaign["blanks"].own(q.batch for q in v.counted) for v in visits)
        yield (
            "The particles that handling adds to a sample were estimated by the same model from the"
            f" procedural blanks of {'its batches or else ' if batched else ''}its campaign, and"
            " subtracted with the uncertainty of both. A negative difference counts as 0."
        )
    if levels:
        one, several = typical_of(levels)
        effects = "site and of any repeated campaigns" if one == "beach" else "visit"
        yield (
            f"The typical {one} is the median of the {several}' means, from a negative binomial"
            f" mixed model with random effects of {effects}, integrated by Laplace's approximation."
        )
