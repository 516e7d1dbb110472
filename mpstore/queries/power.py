"""Whether a litter programme can detect a fall, judged by how its own records vary."""

import datetime as dt
import math
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import sqlalchemy as sa

from mpstore.analysis import mixed
from mpstore.analysis import power as design
from mpstore.analysis.mixed_records import Term, Unanswered, Variances
from mpstore.analysis.power import Fall, Programme
from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.answers.columns import Answers
from mpstore.answers.programmes import Chances, Power
from mpstore.errors import Refusal
from mpstore.output.sentences import listed, percent
from mpstore.queries.observations import Observation, of_scope, records_of
from mpstore.queries.places import checked_level
from mpstore.queries.scope import AmountFilters, Scope
from mpstore.queries.typical import slope_of
from mpstore.records.conditions import Where
from mpstore.records.words import counted

_DAYS_A_YEAR = 365
# With less, the variances are more the priors' than the records'.
_FEW_YEARS, _FEW_SITES, _FEW_FINDS = 5, 5, 20
_ASSUMED = frozendict(
    {
        Term.OCCASION: "from year to year",
        Term.OCCASION_GROUP: "in one season of a year",
        Term.SITE_OCCASION: "in one beach's year",
        Term.SITE_SLOPE: "a year between the beaches' trends",
    }
)


def power(
    connection: sa.Connection,
    target: str = "macro",
    *,
    reduction: float = 0.3,
    years: int = 6,
    sites: int | None = None,
    surveys_per_year: int | None = None,
    level: float = DEFAULT_LEVEL,
    region: str | None = None,
    campaign: str | None = None,
    since: dt.date | str | None = None,
    until: dt.date | str | None = None,
    where: Where | None = None,
    include: str | Iterable[str] | None = None,
) -> Answers[Power]:
    """The chance that so many years of surveys detect a steady fall, and the effort that would.

    To detect it is for the interval of `trend`'s percent_per_year to lie below 0. The beaches are
    taken to vary as they do in the chosen records.
    """
    if not 0 < reduction < 1:
        raise Refusal(f"--reduction {reduction:g} must be between 0 and 1. For 30%, give 0.3.")
    _require_within("--years", years, design.FEWEST_YEARS, design.MOST_YEARS)
    _require_within("--sites", sites, design.FEWEST_SITES, design.MOST_SITES)
    _require_within("--surveys-per-year", surveys_per_year, 1, _DAYS_A_YEAR)
    checked_level(level)
    filters = AmountFilters(
        region=region, campaign=campaign, since=since, until=until, where=where, include=include
    )
    scope = Scope(connection, "all", filters)
    chosen = scope.vocabulary.target(target)
    place, rows, remarks = of_scope(scope, chosen)
    answer = Answers(Power, by="region")
    answer.remarks += remarks
    if not rows:
        return answer

    present_sites, present_surveys = _present_effort(rows)
    programme = Programme(sites or present_sites, surveys_per_year or present_surveys, years)
    if isinstance(fitted := _fitted(rows), Unanswered):
        chances, caution, unanswered = Chances(), None, fitted.value
    else:
        rate, variances, assumed = fitted
        count = rate * statistics.median(row.exposure for row in rows)
        # Real seasons are not level, so nobody is advised to survey more often on that account.
        often = programme.surveys_per_year > design.SEASONS
        fall = Fall(math.log1p(-reduction) / years, count, variances, level, within_seasons=often)
        chances, unanswered = _chances(fall, programme), None
        cautions = [assumed] if assumed else _cautions(rows, variances)
        caution = " ".join([*cautions, *_within_seasons(fall, programme)]) or None
    row = Power(
        place,
        chosen.name,
        chosen.description,
        reduction,
        years,
        programme.sites,
        programme.surveys_per_year,
        chances,
        surveys_used=len(rows),
        sites_used=len({row.site_id for row in rows}),
        caution=caution,
        unanswered=unanswered,
    )
    answer.append(row)
    return answer


def _require_within(option: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise Refusal(f"{option} {value} must be from {least} to {most:,}.")


def _present_effort(rows: Sequence[Observation]) -> tuple[int, int]:
    """The sites of the records' last year, and the surveys that each had."""
    days = [row.date.toordinal() for row in rows if row.date]
    start = max(days) - _DAYS_A_YEAR
    recent = [row.site_id for row, day in zip(rows, days, strict=True) if day > start]
    return len(set(recent)), round(len(recent) / len(set(recent)))


def _fitted(rows: Sequence[Observation]) -> tuple[float, Variances, str | None] | Unanswered:
    """The typical beach's rate, the variances, and a sentence on any that had to be assumed."""
    slope = slope_of(rows, DEFAULT_LEVEL)
    if not isinstance(slope, Unanswered):
        return slope.rate, slope.variances, None
    if slope is not Unanswered.UNDER_A_YEAR:
        return slope
    # As one occasion: records that straddle a New Year do not show how years differ.
    fit = mixed.fit_rates(records_of([row._replace(occasion=0) for row in rows]))
    if isinstance(fit, Unanswered):
        return fit
    if isinstance(typical := fit.typical(), Unanswered):
        return typical
    if typical.estimate.point is None:
        return Unanswered.NOTHING_FOUND
    usual = {term: design.usual_sd(term) for term in _ASSUMED}
    words = ", ".join(f"{usual[term]:.0%} {how}" for term, how in _ASSUMED.items())
    return (
        typical.estimate.point,
        replace(fit.variances, sds=fit.variances.sds | usual),
        f"This is only a guide, as {slope.value}. It assumes chance differences of about {words}.",
    )


def _cautions(rows: Sequence[Observation], variances: Variances) -> Iterator[str]:
    held = (
        (len({row.occasion for row in rows}), _FEW_YEARS, "calendar year"),
        (len({row.site_id for row in rows}), _FEW_SITES, "site"),
        (sum(row.found > 0 for row in rows), _FEW_FINDS, "non-zero count"),
    )
    if scant := [counted(number, noun) for number, few, noun in held if number < few]:
        yield f"The records hold only {listed(scant)}, so these figures are rough."
    if not {Term.SITE_OCCASION, Term.OCCASION_GROUP} <= variances.sds.keys():
        yield (
            "The records cannot show how alike a beach's surveys are within a year, so what more"
            " surveys a year would add is a guess."
        )


def _within_seasons(fall: Fall, programme: Programme) -> Iterator[str]:
    if fall.within_seasons:
        without = replace(fall, within_seasons=False).power(programme)
        yield (
            "With several surveys in a season, the test takes any change within it for trend."
            f" Without that help, the chance is {percent(without)}."
        )


def _chances(fall: Fall, programme: Programme) -> Chances:
    least = fall.least_effort(programme)
    return Chances(
        fall.power(programme),
        fall.sites_needed(programme),
        fall.surveys_needed(programme),
        fall.years_needed(programme),
        fall.sites_needed(programme._replace(years=2 * programme.years)),
        least.sites if least else None,
        least.surveys_per_year if least else None,
        fall.power(programme._replace(sites=2 * programme.sites)),
        fall.power(programme._replace(surveys_per_year=2 * programme.surveys_per_year)),
        fall.power(programme._replace(sites=design.COUNTLESS_SITES)),
    )
