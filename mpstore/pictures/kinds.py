"""Each kind of plot: the question that it asks, and the figure that shows the answer.

A function's parameters are the options that its plot takes.
"""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

import sqlalchemy as sa

from mpstore.analysis.encounter import Beta
from mpstore.answers.columns import Answers
from mpstore.answers.litter import Encounter
from mpstore.answers.microplastics import Abundance
from mpstore.answers.parts import Place, Placed
from mpstore.errors import Refusal, some_of
from mpstore.pictures import across, densities, prior_figures, ranking, trend_figures
from mpstore.pictures.canvas import Picture
from mpstore.pictures.choosing import at_most, commonest_items, comparable, noted_sites
from mpstore.pictures.naming import place_name, renamed, site_names
from mpstore.pictures.site_map import (
    MEASURES,
    Layer,
    abundance_layer,
    chance_layer,
    litter_layer,
    placed,
    site_map,
)
from mpstore.pictures.sizes import histogram
from mpstore.planning.settings import MODELS, Limits, checked_whole
from mpstore.queries import amounts, estimates, records, trends
from mpstore.queries.classes import measured_sizes
from mpstore.queries.comparison import compare
from mpstore.queries.encounter import encounter
from mpstore.queries.places import checked_choice
from mpstore.queries.prior_comparison import replications, whole_pools
from mpstore.queries.priors import NAMED_PRIORS, Prior, Reading, readings
from mpstore.queries.samples import (
    Asked,
    SampleFilters,
    batches_asked,
    counted_visits,
    measure_of,
    require_one_method,
    require_pooled,
)
from mpstore.queries.scope import AmountFilters, Filters, Scope

_TOP = 40
_MOST_PRIORS = 8
_NOT_COUNTED = "No quadrant is counted there"
_NO_LENGTHS = "No monitoring survey of over 10 m looked for that"
_NOT_LOOKED_FOR = "No survey or tally looked for that"


def posterior_plot(
    connection: sa.Connection,
    target: str | None = None,
    model: str | None = None,
    prior: str | None = None,
    pool: str | None = None,
    per: str | None = None,
    allow_mixed: bool = False,
    **filters: Unpack[Filters],
) -> Picture:
    if target is not None and not (model or per or allow_mixed):
        return _chance_densities(connection, target, prior or "learned", pool, filters)
    if target or prior or pool or "since" in filters or "until" in filters:
        raise Refusal(
            "--model and --per are for an abundance. --prior, --pool, --since and --until are for"
            " the chance of finding a target, such as fhp. Ask for one or the other."
        )
    checked_choice("--model", model, None, *MODELS)
    site, region, campaign = filters.get("site"), filters.get("region"), filters.get("campaign")
    visits = counted_visits(
        connection, Asked(site, campaign, region, filters.get("where"), allow_mixed)
    )
    if not visits:
        raise Refusal(f"{_NOT_COUNTED}. For a chance, name a target, such as fhp.")
    if len(visits) > 1:
        raise Refusal(f"Choose one with --site and --campaign: {some_of(visits, separator='; ')}.")
    require_pooled(visits)
    return densities.abundance(visits[0], measure_of(visits, per), model)


def _chance_densities(
    connection: sa.Connection, target: str, prior: str, pool: str | None, filters: Filters
) -> Picture:
    """One site's, or else those of a region and of its most surveyed parts."""
    scope = Scope(connection, "site" if filters.get("site") else "region", filters)
    chosen, stated = scope.targets([target], False, None), Prior.named(scope, prior)
    informed = [r for r in readings(scope, chosen, 1, pool) if r.reference.sightings.informed[0]]
    reading = _only([(place_name(r.areas[0].place), r) for r in informed])[1]
    posterior, before = reading.posterior(stated), reading.reference.beta(stated)
    surveys = reading.evidence.surveys[:, 0]
    names = [place_name(area.place) for area in reading.areas]
    order = sorted(range(len(names)), key=lambda n: (names[n].count("/"), -surveys[n]))
    near = [n for n in order if names[n].count("/") <= names[order[0]].count("/") + 1]
    shown = near[: densities.MOST_CURVES]
    curves = Beta(posterior.a[shown, 0], posterior.b[shown, 0])
    return densities.chances(chosen[0].name, [names[n] for n in shown], curves, before)


def shares_plot(
    connection: sa.Connection,
    site: str | None = None,
    of: str = "polymer",
    by: str = "site",
    sizes: Sequence[float] = (),
    top: int = _TOP,
    **samples: Unpack[SampleFilters],
) -> Picture:
    otherwise = f"No particle there has a known {of}"
    if by != "site":
        typical = estimates.composition(connection, site, of=of, by=by, sizes=sizes, **samples)
        return _typical(typical, top, otherwise)
    rows = estimates.site_composition(connection, site, of=of, sizes=sizes, **samples)
    return ranking.shares(_found(connection, rows, otherwise), _rows(top), of)


def sizes_plot(
    connection: sa.Connection, site: str | None = None, **samples: Unpack[SampleFilters]
) -> Picture:
    sizes = measured_sizes(connection, batches_asked(connection, Asked(site, **samples)))
    _some(list(sizes), "No particle there has a measured size")
    return histogram(sizes)


def abundance_plot(
    connection: sa.Connection,
    site: str | None = None,
    model: str | None = None,
    per: str | None = None,
    by: str = "site",
    prior: str = "own",
    top: int = _TOP,
    **samples: Unpack[SampleFilters],
) -> Picture:
    rows: Answers[Any] = estimates.abundance(
        connection, site, by=by, prior=prior, model=model, per=per, **samples
    )
    if by != "site":
        return _typical(rows, top, _NOT_COUNTED)
    found = _found(connection, _alike(rows, samples), _NOT_COUNTED)
    return _under(prior, ranking.abundance(found, _rows(top)))


def _under(prior: str, picture: Picture) -> Picture:
    if prior == "learned":
        picture.axes[0].set_title("Each site leans on the others")
    return picture


def _typical(rows: Answers[Any], top: int, otherwise: str) -> Picture:
    if rows.headings["value"] == "region":
        regions = [Placed(Place("region", name)) for name in dict.fromkeys(r.value for r in rows)]
        shown = {one.place.name for one in comparable(regions)}
        rows[:] = (row for row in rows if row.value in shown)
    across.require_answered([row.unanswered for row in _some(rows, otherwise)])
    return across.typical(rows, _rows(top))


def compare_plot(
    connection: sa.Connection,
    target: str | None = None,
    by: str | None = None,
    reference: str | None = None,
    change_on: dt.date | str | None = None,
    control: str | None = None,
    campaign: str | None = None,
    top: int = _TOP,
    **compared: Any,
) -> Picture:
    if not (by or change_on):
        raise Refusal("Say what to compare, with --by or --change-on.")
    compared |= {"by": by, "reference": reference, "change_on": change_on, "control": control}
    rows: Answers[Any] = compare(connection, target=target, campaigns=campaign or (), **compared)
    across.require_answered([row.unanswered for row in rows])
    return across.contrasts(rows, _rows(top))


def _alike(rows: list[Abundance], samples: SampleFilters) -> list[Abundance]:
    """To rank or map abundances is to compare them."""
    if len(units := {row.rates.measure.unit for row in rows}) > 1:
        raise Refusal(
            f"These samples have no measure in common: they are per {' or '.join(sorted(units))}."
            " Choose some with --campaign or --where."
        )
    if not samples.get("allow_mixed"):
        require_one_method(rows)
    return rows


def litter_plot(
    connection: sa.Connection,
    target: str = "macro",
    by: str = "site",
    prior: str = "own",
    top: int = _TOP,
    **amounts_of: Unpack[AmountFilters],
) -> Picture:
    rows: Answers[Any] = amounts.litter(connection, target, by=by, prior=prior, **amounts_of)
    if by != "site":
        return _typical(rows, top, _NO_LENGTHS)
    return _under(prior, ranking.litter(_found(connection, rows, _NO_LENGTHS), _rows(top)))


def chance_plot(
    connection: sa.Connection,
    target: str | None = None,
    prior: str = "learned",
    pool: str | None = None,
    at_least: int = 1,
    by: str = "site",
    top: int = _TOP,
    **filters: Unpack[Filters],
) -> Picture:
    rows = _chances(connection, target, prior=prior, pool=pool, at_least=at_least, by=by, **filters)
    return ranking.chance(rows, _rows(top))


def priors_plot(
    connection: sa.Connection,
    target: str | None = None,
    prior: str | Sequence[str] = (),
    pool: str | None = None,
    at_least: int = 1,
    by: str = "site",
    top: int = _TOP,
    **filters: Unpack[Filters],
) -> Picture:
    question = {"pool": pool, "at_least": at_least, "by": by, **filters}
    compared = at_most(_MOST_PRIORS, "--prior", prior) or NAMED_PRIORS
    by_prior = {name: _chances(connection, target, prior=name, **question) for name in compared}
    return prior_figures.side_by_side(by_prior, _rows(top))


def _chances(connection: sa.Connection, target: str | None, **question: Any) -> list[Encounter]:
    rows = comparable(encounter(connection, _named(target), **question))
    if (at_least := question.get("at_least", 1)) > 1:
        rows = [replace(row, target=f"{at_least:,} or more {row.target}") for row in rows]
    return _found(connection, [row for row in rows if row.chance is not None], _NOT_LOOKED_FOR)


def replication_plot(
    connection: sa.Connection,
    target: str | None = None,
    prior: str = "learned",
    pool: str | None = None,
    **filters: Unpack[Filters],
) -> Picture:
    scope = Scope(connection, "site", filters)
    chosen, stated = scope.targets([_named(target)], False, None), Prior.named(scope, prior)
    name, reading = _only(list(whole_pools(scope, chosen, 1, pool)))
    [replication] = replications(reading, stated)
    return prior_figures.replicated_total(replication, chosen[0].name, name, stated.name)


def items_plot(connection: sa.Connection, top: int = 10, **filters: Unpack[Filters]) -> Picture:
    rows = commonest_items(connection, filters)[: _rows(top)]
    return ranking.items(_some(rows, "No survey has counted anything there"))


def threshold_plot(
    connection: sa.Connection, top: int = _TOP, **amounts_of: Unpack[AmountFilters]
) -> Picture:
    by = "site" if amounts_of.get("site") else "region"
    rows = comparable([r for r in amounts.assess(connection, by=by, **amounts_of) if r.surveys])
    return ranking.threshold(
        _found(connection, rows, "No survey there can be assessed"), _rows(top)
    )


def trend_plot(
    connection: sa.Connection,
    target: str = "macro",
    by: str = "site",
    **amounts_of: Unpack[AmountFilters],
) -> Picture:
    if by != "site":
        rows = _some(comparable(trends.trend(connection, target, by=by, **amounts_of)), _NO_LENGTHS)
        across.require_answered([row.unanswered for row in rows])
        return across.percent_per_year(rows, _TOP)
    series = _found(connection, trends.series(connection, target, **amounts_of), _NO_LENGTHS)
    slopes = _found(connection, trends.trend(connection, target, **amounts_of), _NO_LENGTHS)
    return trend_figures.trend(series, slopes)


def map_plot(
    connection: sa.Connection,
    target: str | None = None,
    show: str | None = None,
    per: str | None = None,
    **samples: Unpack[SampleFilters],
) -> Picture:
    """By default it shows a target's chance, else abundance, else litter."""
    checked_choice("--show", show, None, *MEASURES)
    region, campaign = samples.get("region"), samples.get("campaign")
    place: Filters = {"region": region, "campaign": campaign, "where": samples.get("where")}
    measure = show or ("chance" if target else "abundance")
    sites = records.sites(connection, region=region)
    names, layer = site_names(sites), Layer()
    if measure == "chance":
        layer = chance_layer(_chances(connection, target, **place))
    elif measure == "abundance":
        if target:
            raise Refusal(f"An abundance has no target. Leave out {target}, or --show litter.")
        every = estimates.site_abundance(connection, per=per, **samples)
        layer = abundance_layer(renamed(_alike(every, samples), names))
    if measure == "litter" or not (show or layer.bars):
        layer = litter_layer(
            renamed(amounts.site_litter(connection, target or "macro", **place), names)
        )
    why = "No site there has a position (`mpstore import sites` adds them)"
    return site_map(_some(placed(renamed(noted_sites(sites), names)), why), layer)


def _some[Item](rows: list[Item], otherwise: str) -> list[Item]:
    if not rows:
        raise Refusal(f"{otherwise}, so there is nothing to draw.")
    return rows


def _found[Answer: Placed](
    connection: sa.Connection, rows: list[Answer], otherwise: str
) -> list[Answer]:
    """The rows, which there must be, with each site under the name that readers see."""
    return renamed(_some(rows, otherwise), site_names(records.sites(connection)))


def _named(target: str | None) -> str:
    if target is None:
        raise Refusal("Name the item or group to draw, such as fhp or G27.")
    return target


def _only(pools: list[tuple[str, Reading]]) -> tuple[str, Reading]:
    if len(_some(pools, _NOT_LOOKED_FOR)) > 1:
        raise Refusal(f"Choose one pool with --region: {some_of(name for name, _ in pools)}.")
    return pools[0]


def _rows(top: int) -> int:
    return checked_whole("top", top, Limits(1, 200, "the number of rows to draw"))
