"""Whether litter is falling: by region, by group of items, and at each site."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from mpstore.analysis.trend import SIGNIFICANCE
from mpstore.answers.parts import Estimate
from mpstore.answers.trends import Trend
from mpstore.database.targets import Target
from mpstore.errors import Refusal
from mpstore.output.sentences import listed
from mpstore.output.tables import figure
from mpstore.pictures import across, trend_figures
from mpstore.pictures.choosing import comparable, whole_of
from mpstore.pictures.naming import place_name, target_name
from mpstore.pictures.ranking import MOST_ROWS
from mpstore.queries import trends
from mpstore.queries.scope import Scope
from mpstore.records.words import counted
from mpstore.report.materials import USES
from mpstore.report.section import Ranged, Section, table
from mpstore.report.subject import Subject

_WAYS = ("falling", "rising")
_NOTE = (
    "The trend and its one-sided p are from a test of ranks. The change a year and the median are"
    " in items per 100 m."
)
_PERCENT = (
    " Percent a year is the typical beach's, with a 90% interval that allows for good and bad"
    " years."
)


def section(subject: Subject) -> Section:
    result = Section("The trend")
    if not len(surveys := subject.pool.surveys):
        return result
    litter = subject.vocabulary.target("macro")
    if not (surveys.counts_of(litter)[1] & surveys.measured).any():  # as on OSPAR's old form
        litter = subject.vocabulary.target("total")
    try:
        series = subject.named(trends.series(subject.connection, litter.name, **subject.litter))
    except Refusal:
        result.findings.append("A site has more surveys than a trend can take, so none is given.")
        return result
    if not series:
        return result
    what = "macro litter" if litter.name == "macro" else "litter of all sizes"
    sites = subject.named(_trends(subject, "site", [litter]))
    is_one_site, sites = len(sites) == 1, [row for row in sites if row.direction != "too short"]
    if len({row.date for row in series}) > 1:
        caption = f"Each survey's {what}."
        if len({row.place for row in series}) > trend_figures.MOST_PANELS:
            caption += " The medians also move when the sites surveyed change."
        result.figures.append((trend_figures.trend(series, sites), caption))
    if not sites:
        result.findings.append("No site's figures per 100 m span the year that a trend takes.")
        return result
    regions = [] if is_one_site else comparable(_trends(subject, "region", [litter], [litter]))
    whole = sites[0] if is_one_site else whole_of(regions)
    if whole:
        result.findings.append(_slope(f"{place_name(whole.place)}: {what}", whole))
    else:
        result.findings += _of_regions(regions, what)
    groups = _groups(subject, "site" if is_one_site else "all", is_whole=bool(whole))
    main = {target.name for target in _main(subject)}
    result.findings += (
        _slope(f"For {name}, the count", row) for name, row in groups if row.target in main
    )
    if len(sites) > 1:
        result.findings.append(_directions(sites, "site", what))
    if sum(not row.unanswered for row in regions) > 1:
        caption = "Where a bar crosses the dashed line, good and bad years could explain it."
        result.figures.append((across.percent_per_year(regions, MOST_ROWS), caption))
    note = _NOTE if is_one_site else _NOTE + _PERCENT
    by_region = [{"Region": place_name(row.place), **_line(row)} for row in regions]
    by_group = [{"Group": name, **_line(row)} for name, row in groups]
    by_site = [{"Site": row.place.name, **_line(row)} for row in sites]
    result.tables += [
        table(f"Trends in {what}", by_region or by_site, note, "trend --by region"),
        table("Trends by group of items", by_group, note if whole else _NOTE, "trend GROUP"),
    ]
    if regions:
        result.appendix.append(table(f"Trends in {what}, by site", by_site, _NOTE, "trend"))
    result.methods += _methods(regions)
    return result


def _trends(
    subject: Subject, by: str, targets: Sequence[Target], in_percent: Collection[Target] = ()
) -> list[Trend]:
    filters = subject.litter
    if by == "region" and not subject.region:
        pools = {subject.pool.sites[n]["pool_id"] for n in subject.pool.surveys.by_site()}
        filters = filters | {"depth": 1 if len(pools) > 1 else 2}
    return trends.trends_of(Scope(subject.connection, by, filters), targets, in_percent=in_percent)


def _main(subject: Subject) -> list[Target]:
    """Those asked for, and those that agencies report."""
    agencies = map(subject.vocabulary.target, USES)
    return [target for target in (*subject.targets, *agencies) if target.name != "macro"]


def _groups(subject: Subject, by: str, *, is_whole: bool) -> list[tuple[str, Trend]]:
    """The main ones, and then the user's own."""
    vocabulary = subject.vocabulary
    main = _main(subject)
    targets = {target.name: target for target in main + subject.groups}
    rows = _trends(subject, by, list(targets.values()), main if is_whole and by != "site" else ())
    return [
        (target_name(vocabulary, targets[row.target]), row)
        for row in rows
        if row.mean and row.direction != "too short"
    ]


def _line(row: Trend) -> dict[str, object]:
    slope, percent = row.slope_per_year, row.percent_per_year
    p = row.p_value if slope else None
    return {
        "Trend": row.direction,
        "Percent a year": Ranged(*_signed(percent)) if percent and percent.point else None,
        "Change a year": None if slope is None else Ranged(figure(slope).replace("-", "−")),
        "p": None if p is None else Ranged("<0.001" if p < 0.001 else figure(p, 2)),
        "Median" if row.place.is_site else "Median site": row.median,
        "Surveys": row.surveys,
    }


def _signed(percent: Estimate[Any]) -> tuple[str, str]:
    point, low, high = (f"{n:+,}%".replace("-", "−") if n else "0%" for n in map(round, percent))
    return point, f"{low} to {high}"


def _clear_way(row: Trend) -> str | None:
    """What the typical beach does, beyond what good and bad years could explain."""
    point, low, high = row.percent_per_year or (None, None, None)
    if point is None or low is None or high is None or low <= 0 <= high:
        return None
    return "falling" if high < 0 else "rising"


def _is_contradicted(row: Trend) -> bool:
    """Ranks can point one way, and the model of the typical beach the other."""
    point = row.percent_per_year and row.percent_per_year.point
    return bool(row.direction in _WAYS and point and point * (row.slope_per_year or 0) < 0)


def _slope(opening: str, row: Trend) -> str:
    change = f"by about {figure(abs(row.slope_per_year or 0), 2)} per 100 m each year"
    if _is_contradicted(row):
        said = f"{opening} has no settled trend. By ranks it is {row.direction}, {change}."
    elif row.direction in _WAYS:
        said = f"{opening} is {row.direction}, {change}."
    elif row.direction == "sites disagree":
        said = f"{opening} is falling at some sites and rising at others."
    else:
        said = f"{opening} shows no clear trend by ranks, in {counted(row.surveys, 'survey')}."
    if not (row.percent_per_year and row.percent_per_year.point):
        return said
    point, interval = _signed(row.percent_per_year)
    is_doubted = row.direction in _WAYS and not _clear_way(row)
    doubt = ", which good and bad years could explain" if is_doubted else ""
    return f"{said} The typical beach changes by {point} a year (90% interval {interval}){doubt}."


def _ways(rows: Sequence[Trend], ways: Sequence[str | None], most: int) -> str:
    return " and ".join(
        f"{way} in {len(names):,} ({listed(names, most)})"
        for way in _WAYS
        if (names := [place_name(r.place) for r, own in zip(rows, ways, strict=True) if own == way])
    )


def _directions(rows: Sequence[Trend], noun: str, what: str, most: int = 3) -> str:
    opening = f"Of {counted(len(rows), noun)} with long enough records"
    if not (ways := _ways(rows, [row.direction for row in rows], most)):
        return f"{opening}, none shows a clear trend."
    by_chance = round(2 * SIGNIFICANCE * len(rows))
    caution = f" With no real change, about {by_chance:,} would show a trend by chance."
    return f"{opening}, a test of ranks finds {what} {ways}.{caution if by_chance else ''}"


def _of_regions(regions: Sequence[Trend], what: str) -> Iterator[str]:
    rows = [row for row in regions if row.direction != "too short"]
    yield _directions(rows, "region", what, 8)
    if any(row.percent_per_year for row in rows):
        ways = _ways(rows, list(map(_clear_way, rows)), 8)
        verdict = f"it is clearly {ways}" if ways else "no region's trend is clear"
        against = [place_name(row.place) for row in rows if _is_contradicted(row)]
        other_way = f" In {listed(against, 8)} the estimate has the other sign." if against else ""
        yield f"Allowing for good and bad years, {verdict}.{other_way}"


def _methods(regions: Sequence[Trend]) -> Iterator[str]:
    yield (
        "At sites whose surveys span a year, trends are Theil-Sen slopes with Mann-Kendall tests,"
        " as in the R package litteR. P-values are one-sided in the slope's direction, and a slope"
        f" other than 0 is called a trend where p < {SIGNIFICANCE}, with no correction for season"
        " or for multiple tests."
    )
    if regions:
        yield "A region's trend is the median of its sites' slopes, with a regional Kendall test."
    if any(row.percent_per_year for row in regions):
        yield (
            "Its percent a year is the slope of a negative binomial mixed model, with fixed effects"
            " of season, and random effects of site, of year, and of each site's years and slope."
        )
