"""Microplastics results. At the stored level they are only read, so NumPy is never loaded."""

from collections.abc import Collection, Iterable, Sequence
from typing import Unpack

import sqlalchemy as sa

from mpstore.answers.columns import Answers, Columns
from mpstore.answers.parts import Placed
from mpstore.database import lookup, schema, stored, views
from mpstore.errors import Refusal
from mpstore.planning.settings import MODELS
from mpstore.queries.places import RATE_PRIORS, at_places, checked_choice, checked_level, name_order
from mpstore.queries.samples import (
    Asked,
    SampleFilters,
    batches_asked,
    counted_visits,
    refuse_unpooled,
)
from mpstore.records.appearance import CLASS_KINDS
from mpstore.records.measures import MEASURES
from mpstore.records.names import name_key
from mpstore.records.polymers import CATEGORIES
lazy from mpstore.answers.across import Typical
lazy from mpstore.answers.litter import Encounter, Litter
lazy from mpstore.answers.microplastics import Abundance, PolymerShare, VisitStatus
lazy from mpstore.answers.site_results import SiteResults
lazy from mpstore.answers.summary import SiteSummary
lazy from mpstore.posteriors.visits import Visit
lazy from mpstore.queries import classes, recomputed, typical

STORED_LEVEL = 0.9
_ONLY_WITH_BLANKS = (
    "blanks",
    "above_blanks",
    *(f"corrected_{m.column}" for m in MEASURES.values()),
)
_USUAL_ORDER = frozendict({polymer: n for n, polymer in enumerate(CATEGORIES)})


def abundance_query(model: str | None) -> views.Query:
    """Without a model, each campaign's own."""
    query = views.site_abundance()
    chosen = query.selected_columns.is_campaign_model
    wanted = chosen == 1 if model is None else stored.abundance.c.model == model
    return query.where(wanted).order_by(schema.campaigns.c.id)


def stored_abundance(
    connection: sa.Connection, asked: Asked, model: str | None = None
) -> Answers[Abundance]:
    """Of the visits whose samples can be pooled, each in its own unit."""
    columns = _fetch(connection, asked.narrow(connection, abundance_query(model)))
    return _by_site(Abundance, columns, ["adjusted"])


def abundance(
    connection: sa.Connection,
    site: str | None = None,
    *,
    by: str = "site",
    per: str | None = None,
    prior: str = "own",
    recovery: bool = False,
    model: str | None = None,
    level: float = STORED_LEVEL,
    **filters: Unpack[SampleFilters],
) -> Answers[Abundance] | Answers[Typical]:
    """Particles per m², kg and litre, for each site and campaign with a counted quadrant.

    With `by`, each row is the typical beach of a region, a campaign or any other group.
    """
    if by == "site":
        return site_abundance(
            connection,
            site,
            per=per,
            prior=prior,
            recovery=recovery,
            model=model,
            level=level,
            **filters,
        )
    if by in ("polymer", *CLASS_KINDS):
        raise Refusal(f"A {by} is of particles, not of samples: use `mpstore abundance --by {by}`.")
    _refuse_for_sites(by, recovery=recovery, model=model, prior=prior != "own")
    return typical.abundance(connection, Asked(site, **filters), by, per, checked_level(level))


def _refuse_for_sites(by: str, **options: object) -> None:
    if stated := [name for name, value in options.items() if value]:
        raise Refusal(
            f"--{stated[0]} is for each site's own figure, so it cannot go with --by {by}."
        )


def site_abundance(
    connection: sa.Connection,
    site: str | None = None,
    *,
    per: str | None = None,
    prior: str = "own",
    recovery: bool = False,
    model: str | None = None,
    level: float = STORED_LEVEL,
    **filters: Unpack[SampleFilters],
) -> Answers[Abundance]:
    checked_choice("--prior", prior, *RATE_PRIORS)
    checked_choice("--model", model, None, *MODELS)
    checked_choice("--per", per, None, *MEASURES)
    asked, rows = Asked(site, **filters), None
    if prior == "learned":
        if recovery or model == "poisson":
            raise Refusal("--prior learned goes with neither --recovery nor --model poisson.")
        learned = recomputed.Learned(connection, asked)
        fitting = ("patchy", checked_level(level), per, False, learned)
        columns = recomputed.abundance_columns(
            connection, counted_visits(connection, asked), *fitting
        )
        rows = _by_site(Abundance, columns, ["adjusted"])
        rows.remarks += sorted(learned.remarks)
    elif checked_level(level) == STORED_LEVEL and asked.is_stored and not recovery:
        _require_pooled(connection, asked, stored.progress.c.quadrants_counted > 0)
        rows = stored_abundance(connection, asked, model)
    if rows is None or not (prior == "learned" or _are_in_unit(rows, per)):
        rows = abundance_of(
            connection, counted_visits(connection, asked), model, level, per, recovery
        )
    if rows and not any(row.blanks for row in rows):
        rows.without = [*rows.without, *_ONLY_WITH_BLANKS]
    return rows


def abundance_of(
    connection: sa.Connection,
    visits: Sequence[Visit],
    model: str | None = None,
    level: float = STORED_LEVEL,
    per: str | None = None,
    recovery: bool = False,
) -> Answers[Abundance]:
    """Worked out anew, as the visits may hold only some of their samples."""
    columns = recomputed.abundance_columns(connection, visits, model, level, per, recovery)
    rows = _by_site(Abundance, columns, [] if recovery else ["adjusted"])
    rows.headings = {"adjusted": f"adjusted_{rows[0].rates.measure.column}"} if rows else {}
    return rows


def _are_in_unit(rows: Sequence[Abundance], per: str | None) -> bool:
    """Whether each is shown in the unit asked for, or else in the first that they all have."""
    shared = (key for key, m in MEASURES.items() if all(row.rates.per(m) for row in rows))
    unit = per or next(shared, None)
    return unit is None or all(row.rates.unit == unit for row in rows)


def _require_pooled(
    connection: sa.Connection, asked: Asked, *among: sa.ColumnElement[bool]
) -> None:
    reason = stored.progress.c.not_pooled
    query = views.campaign_progress().with_only_columns(views.SITE, views.CAMPAIGN, reason)
    query = asked.narrow(connection, query.where(reason.is_not(None), *among))
    found = connection.execute(query.order_by(schema.visits.c.id))
    refuse_unpooled([(f"{site} in {campaign}", why) for site, campaign, why in found])


def stored_composition(
    connection: sa.Connection, asked: Asked, *among: sa.ColumnElement[bool]
) -> Answers[PolymerShare]:
    query = views.site_composition().where(*among).order_by(schema.campaigns.c.id)
    return _shares(_fetch(connection, asked.narrow(connection, query)))


def composition(
    connection: sa.Connection,
    site: str | None = None,
    *,
    of: str = "polymer",
    by: str = "site",
    sizes: Iterable[float] = (),
    model: str | None = None,
    level: float = STORED_LEVEL,
    **filters: Unpack[SampleFilters],
) -> Answers[PolymerShare] | Answers[Typical]:
    """Each polymer's, shape's, colour's or size class's share of the suspected particles.

    With `by`, they are the typical beach's shares in each region, campaign or other group.
    """
    if by == "site":
        return site_composition(
            connection, site, of=of, sizes=sizes, model=model, level=level, **filters
        )
    checked_choice("--of", of, "polymer", *CLASS_KINDS)
    if by in ("polymer", *CLASS_KINDS):
        raise Refusal(f"For the share of each {by}, give --of {by}.")
    _refuse_for_sites(by, model=model)
    asked, edges = Asked(site, **filters), classes.checked_edges(of, sizes)
    return typical.composition(connection, asked, by, of, edges, checked_level(level))


def site_composition(
    connection: sa.Connection,
    site: str | None = None,
    *,
    of: str = "polymer",
    sizes: Iterable[float] = (),
    model: str | None = None,
    level: float = STORED_LEVEL,
    **filters: Unpack[SampleFilters],
) -> Answers[PolymerShare]:
    checked_choice("--of", of, "polymer", *CLASS_KINDS)
    checked_choice("--model", model, None, *MODELS)
    checked_level(level)
    asked = Asked(site, **filters)
    if of != "polymer" or sizes:
        edges = classes.checked_edges(of, sizes)
        rows = _by_site(
            PolymerShare, classes.class_columns(connection, asked, of, edges, model, level)
        )
        rows.headings = {"polymer": of}
        return rows
    if level != STORED_LEVEL or model or not asked.is_stored:
        return polymers_of(batches_asked(connection, asked), model, level)
    has_shares = sa.exists().where(stored.composition.c.visit_id == schema.visits.c.id)
    _require_pooled(connection, asked, stored.progress.c.particles_identified > 0, ~has_shares)
    return stored_composition(connection, asked)


def partly_identified(connection: sa.Connection, asked: Asked) -> list[PolymerShare]:
    """The shares at the visits that have a shape of which none was identified."""
    if asked.is_stored:
        return stored_composition(connection, asked, stored.composition.c.unidentified_part > 0)
    return [row for row in polymers_of(batches_asked(connection, asked)) if row.unidentified_part]


def polymers_of(
    batches: Iterable[list[Visit]], model: str | None = None, level: float = STORED_LEVEL
) -> Answers[PolymerShare]:
    """Worked out anew, as the visits may hold only some of their samples."""
    return _shares(recomputed.composition_columns(batches, model, level))


def _shares(columns: Columns) -> Answers[PolymerShare]:
    """By site, then in the campaigns' order as fetched, then the commonest first."""
    rows = Answers.from_columns(PolymerShare, columns)
    campaigns = {name: n for n, name in enumerate(dict.fromkeys(columns["campaign"]))}
    rows.sort(
        key=lambda row: (
            name_key(row.place.name),
            campaigns[row.campaign],
            -round(row.share.point, 12) if row.detected else 0,
            _USUAL_ORDER.get(row.polymer, len(CATEGORIES)),
            row.polymer,
        )
    )
    return rows


def campaign_status(
    connection: sa.Connection, campaign: str | None = None, *, site: str | None = None
) -> Answers[VisitStatus]:
    """For each site of a campaign: work done, money left, precision reached and the next step."""
    query = views.campaign_progress().order_by(schema.campaigns.c.id)
    query = at_places(connection, query, site, None, campaign)
    return _by_site(VisitStatus, _fetch(connection, query))


def summary(
    connection: sa.Connection, site: str | None = None, *, region: str | None = None
) -> Answers[SiteSummary]:
    """Each site's latest results of every kind."""
    query = at_places(connection, views.site_summary(), site, region)
    return _by_site(SiteSummary, _fetch(connection, query))


def site_results(
    connection: sa.Connection, site: str, *, campaign: str | None = None
) -> SiteResults:
    """A site's stored results: those of one campaign, or else of its latest and of its litter."""
    site_id = lookup.site(connection, site)["id"]
    at_site = schema.sites.c.id == site_id
    if campaign is None:
        chosen = connection.scalar(sa.select(views.latest_visit()).where(at_site))
        of_visit = schema.visits.c.id == chosen
        # A campaign that is only planned so far still has a next step to show.
        under_way = of_visit | (stored.progress.c.quadrants_counted == 0)
    else:
        of_visit = under_way = schema.campaigns.c.id == lookup.campaign(connection, campaign)["id"]

    def here(query: views.Query) -> Columns:
        return _fetch(connection, query.where(at_site))

    litter, encounter = Answers(Litter), Answers(Encounter)
    if campaign is None:
        in_order = schema.item_groups.c.id
        amounts = here(views.site_litter().order_by(in_order))
        chances = here(views.site_encounter().order_by(in_order))
        litter = Answers.from_columns(
            Litter, amounts, ["name", "next_survey", "surveys_left_out", "left_out_because"]
        )
        encounter = Answers.from_columns(Encounter, chances, ["name", "prior", "by_campaign"])
    progress = views.campaign_progress().where(under_way).order_by(schema.campaigns.c.id)
    return SiteResults(
        abundance=_by_site(Abundance, here(abundance_query(None).where(of_visit)), ["adjusted"]),
        composition=_shares(here(views.site_composition().where(of_visit))),
        progress=Answers.from_columns(VisitStatus, here(progress)),
        litter=litter,
        encounter=encounter,
    )


def _fetch(connection: sa.Connection, query: views.Query) -> Columns:
    result = connection.execute(query)
    names, rows = list(map(str, result.keys())), result.all()
    values = zip(*rows, strict=True) if rows else [()] * len(names)
    return dict(zip(names, map(list, values), strict=True))


def _by_site[Answer: Placed](
    kind: type[Answer], columns: Columns, without: Collection[str] = ()
) -> Answers[Answer]:
    rows = Answers.from_columns(kind, columns, without)
    rows.sort(key=lambda row: name_order(row.place))
    return rows
