"""A report's methods. Each sentence appears only where the report holds what it describes."""

import math
from collections.abc import Iterator
from importlib.metadata import version

from mpstore.analysis._patchy import LOG_RATE_SD, LOG_SIZE_MEAN, LOG_SIZE_SD, PRIOR_PARTICLES
from mpstore.analysis.composition import LOG_STRENGTH_SD, STRENGTH_MEDIAN
from mpstore.analysis.threshold import LEAST_SURVEYS, PERIOD_YEARS, THRESHOLD_PER_100M
from mpstore.analysis.trend import SIGNIFICANCE
from mpstore.answers.parts import grouped_by
from mpstore.database.comparable import SHORT_M
from mpstore.output.sentences import listed
from mpstore.output.tables import figure
from mpstore.pictures.facts import TREND_SURVEYS, TREND_YEARS, Facts
from mpstore.posteriors.abundance import gamma_prior
from mpstore.records.words import counted

_REFERENCES = {
    "Aquino-López et al.": "Aquino-López, M. A., Ruiz-Fernández, A. C., Sanchez-Cabeza, J.-A. and"
    " Christen, J. A. (2025). Optimal experimental design for microplastics sampling experiments.",
    "Erismann et al.": "Erismann, R., Tramoy, R., Patel, B. and Filella, M. The chance of finding"
    " an object.",
    "van Loon et al.": "van Loon, W. et al. (2020). A European threshold value and assessment"
    " method for macro litter on coastlines. Publications Office of the European Union.",
}


def methods(facts: Facts) -> list[str]:
    """Paragraphs."""
    parts = ([*_abundance(facts), *_composition(facts), *_design(facts)], [*_litter(facts)])
    paragraphs = [" ".join(part) for part in (*parts, [*_chance(facts)]) if part]
    if not paragraphs:
        return []
    closing = (
        "Intervals are equal-tailed 90% credible intervals. Posteriors were computed in closed form"
        f" or by numerical integration, without random sampling, in mpstore {version('mpstore')}."
    )
    return [*paragraphs, closing]


def references(paragraphs: list[str]) -> list[str]:
    return [entry for cited, entry in _REFERENCES.items() if cited in " ".join(paragraphs)]


def _span(values: list[float]) -> str:
    return " to ".join(dict.fromkeys(figure(end) for end in (min(values), max(values))))


def _patchy_priors(sample: str) -> str:
    return (
        f"the priors log λ ~ Normal(log c, {LOG_RATE_SD:g}²) and log k ~ Normal(log"
        f" {math.exp(LOG_SIZE_MEAN):g}, {LOG_SIZE_SD:g}²), where c is the site's observed rate plus"
        f" that of {PRIOR_PARTICLES} finds in its largest {sample}"
    )


def _abundance(facts: Facts) -> Iterator[str]:
    if not facts.visits:
        return
    quadrants = [quadrant for visit in facts.visits for quadrant in visit.counted]
    by_measure = grouped_by(facts.visits, lambda visit: visit.measures[0])
    amounts = [
        f"{counted(len(values), 'quadrant')} of {_span(values)} {measure.unit}"
        for measure, visits in by_measure.items()
        if (values := [getattr(q, measure.field) for visit in visits for q in visit.counted])
    ]
    per = " or ".join(f"per {measure.unit}" for measure in by_measure)
    amount = " or ".join(measure.noun for measure in by_measure)
    yield (
        f"Suspected microplastics were counted in {listed(amounts)} at"
        f" {counted(len(facts.latest), 'site')}. Abundance λ, in particles {per}, was estimated for"
        " each site and campaign on its own, and is reported as the posterior median."
    )
    if any(quadrant.fraction < 1 for quadrant in quadrants):
        yield f"Where part of a filter was counted, the {amount} was multiplied by that fraction."
    models = {visit.model for visit in facts.visits}

    def counts(model: str) -> str:
        used = {v.campaign["name"]: None for v in facts.visits if v.model == model}
        return f"In {listed(list(used), 8)}, counts" if len(models) > 1 else "Counts"

    if "patchy" in models:
        yield (
            f"{counts('patchy')} were modelled as negative binomial, with mean λ × {amount} and"
            f" size k, under {_patchy_priors('quadrant')}."
        )
    if "poisson" in models:
        stated = (gamma_prior(v, v.measures[0]) for v in facts.visits if v.model == "poisson")
        priors = {f"shape {p.get('shape', 0.5):g} and rate {p.get('rate', 0):g}" for p in stated}
        yield (
            f"{counts('poisson')} were modelled as Poisson, with mean λ × {amount}, under a Gamma"
            f" prior with {', or '.join(sorted(priors))} (Aquino-López et al. 2025). This assumes"
            " an even beach: on a patchy one its intervals are too narrow."
        )
    for other in dict.fromkeys(measure for visit in facts.visits for measure in visit.measures[1:]):
        yield f"Particles per {other.unit} come from the same model, with each {other.noun}."
    if any(row.rates.corrected is not None for row in facts.abundance):
        batched = any(v.campaign["blanks"].own(q.batch for q in v.counted) for v in facts.visits)
        yield (
            "The particles that handling adds to a sample were estimated by the same model from the"
            f" procedural blanks of {'its batches or else ' if batched else ''}its campaign, and"
            " subtracted with the uncertainty of both. A negative difference counts as 0."
        )
    if facts.changes:
        yield "Change between campaigns is the ratio of their independent posteriors."


def _composition(facts: Facts) -> Iterator[str]:
    if not facts.composition:
        return
    identified = counted(sum(row.identified for row in facts.composition), "particle")
    used = {row.campaign for row in facts.composition}
    campaigns = [row for row in facts.campaigns if row.campaign in used]
    priors = {
        f"weights {row.categories}"
        if "=" in row.categories
        else f"total weight {row.polymer_weight or 1:g}"
        for row in campaigns
    }
    halved = "" if any(row.categories for row in campaigns) else ", half of it on non-plastic"
    yield (
        f"The polymers of {identified} were modelled as multinomial, under a Dirichlet prior with"
        f" {' or '.join(sorted(priors))}{halved}. Shares are"
        " posterior means. A polymer not seen in n particles is given the upper limit of"
        " Beta(½, n + ½), or the Dirichlet's if that is higher. The lower limit of a polymer beside"
        " which less than one of the n was seen mirrors that."
    )
    evenness = (v.weighted.sum_of_squares * v.identified for v in facts.visits if v.weighted)
    if not all(math.isclose(one, 1) for one in evenness):
        yield (
            "Each identified particle was weighted by the number that it stands for, given its"
            " quadrant's count, the fraction counted and, where recorded, its shape."
            f" Where a quadrant or one of its shapes had m < {STRENGTH_MEDIAN} identified, they"
            f" kept m ÷ {STRENGTH_MEDIAN} of their weight beyond an equal one; the rest went to the"
            f" site's quadrants in proportion to m ÷ (m + {STRENGTH_MEDIAN})."
        )
    if any(visit.weighted and visit.model == "patchy" for visit in facts.visits):
        yield (
            "As particles from one quadrant are not independent, the intervals use an effective"
            " number of particles. For each polymer, the quadrants' shares were taken as Beta about"
            f" the site's, with a strength s under the prior log s ~ Normal(log {STRENGTH_MEDIAN},"
            f" {LOG_STRENGTH_SD:g}²)."
        )
    if any(row.rates.confirmed is not None for row in facts.abundance):
        yield "Confirmed abundance is λ × the plastic share, with the uncertainty of both."


def _design(facts: Facts) -> Iterator[str]:
    advised = {row.campaign for row in facts.progress if row.step}
    if advised:
        patchy = any(r.model != "poisson" for r in facts.campaigns if r.campaign in advised)
        yield (
            "The advised numbers of quadrants and identifications minimise the expected loss on"
            " abundance and polymer shares within the budget, following Aquino-López et al. (2025)"
            f"{', extended to patchy beaches' if patchy else ''}."
        )


def _litter(facts: Facts) -> Iterator[str]:
    if not facts.surveys:
        return
    sites = counted(len({row.site for row in facts.surveys}), "site")
    yield f"Beach litter was counted in {counted(len(facts.surveys), 'survey')} at {sites}."
    if facts.items:
        yield "Items of macro litter are ranked by the number counted, in every survey."
    if facts.litter:
        used = counted(sum(row.surveys for row in facts.litter), "monitoring survey")
        yield (
            "Amounts are of macro litter as the EU defines it, without fragments under 2.5 cm, wax"
            " or oil, among the items that each survey looked for. They come from the"
            f" {used} of over {SHORT_M} m, of any date; none on OSPAR's form from before 2010."
            " Counts were modelled as negative binomial, with mean λ × length and size k, under"
            f" {_patchy_priors('survey')}. Items per 100 m are posterior medians."
        )
    if facts.assessments:
        yield (
            f"The median over surveys was compared with the threshold of {THRESHOLD_PER_100M} items"
            f" per 100 m (van Loon et al. 2020), which takes {LEAST_SURVEYS} surveys within the"
            f" {PERIOD_YEARS} years up to the latest."
        )
    if facts.trends.sites:
        yield (
            f"At sites with at least {TREND_SURVEYS} surveys over {TREND_YEARS} years, trends are"
            " Theil-Sen slopes with Mann-Kendall tests, as in the R package litteR. P-values are"
            " one-sided in the slope's direction, and a slope other than 0 is called a trend where"
            f" p < {SIGNIFICANCE}, with no correction for season or for multiple tests."
        )
    if facts.trends.regions:
        yield "A region's trend is the median of its sites' slopes, with a regional Kendall test."


def _chance(facts: Facts) -> Iterator[str]:
    if not facts.chances:
        return
    yield (
        "The chance that a survey finds at least one item of a kind was estimated with the"
        " Beta-binomial model of Erismann et al., made hierarchical: the sites of a top-level"
        " region share a Beta distribution whose mean (uniform prior) and strength (log strength ~"
        " Normal(log 5, 1.5²)) were learned from them all. A survey's weight halves for each year"
        " that it is older than the region's latest, down to 0.1. Only surveys that looked for the"
        " kind count, and chances are posterior means."
    )
    if facts.tallies:
        yield "A tally stands for its site's surveys up to its date, which are not counted again."
