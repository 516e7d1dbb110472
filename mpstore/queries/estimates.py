"""Microplastics results. At the stored level they are only read, so NumPy is never loaded."""

import sqlalchemy as sa

from mpstore.answers.columns import Answers, Columns
from mpstore.answers.parts import Placed
from mpstore.database import lookup, schema, stored, views
from mpstore.planning.settings import MODELS
from mpstore.queries.places import at_places, checked_choice, checked_level, name_order
from mpstore.records.names import name_key
from mpstore.records.polymers import CATEGORIES
lazy from mpstore.answers.litter import Encounter, Litter
lazy from mpstore.answers.microplastics import Abundance, PolymerShare, VisitStatus
lazy from mpstore.answers.site_results import SiteResults
lazy from mpstore.answers.summary import SiteSummary
lazy from mpstore.queries import recomputed

STORED_LEVEL = 0.9
_VISIT = schema.visits.c.id.label("visit_id")
_ONLY_WITH_BLANKS = ("blanks", "above_blanks", "corrected_per_m2")
_USUAL_ORDER = frozendict({polymer: n for n, polymer in enumerate(CATEGORIES)})


def abundance_query(model: str | None) -> views.Query:
    """With each row's visit. Without a model, each campaign's own."""
    checked_choice("--model", model, None, *MODELS)
    query = views.site_abundance()
    chosen = query.selected_columns.is_campaign_model
    wanted = chosen == 1 if model is None else stored.abundance.c.model == model
    return query.add_columns(_VISIT).where(wanted).order_by(schema.campaigns.c.id)


def abundance(
    connection: sa.Connection,
    site: str | None = None,
    *,
    campaign: str | None = None,
    region: str | None = None,
    model: str | None = None,
    level: float = STORED_LEVEL,
) -> Answers[Abundance]:
    """Particles per m², for each site and campaign with a counted quadrant."""
    query = at_places(connection, abundance_query(model), site, region, campaign)
    columns = _fetch(connection, query)
    if checked_level(level) != STORED_LEVEL:
        recomputed.abundance_at(connection, columns, level)
    rows = _by_site(Abundance, columns)
    if rows and not any(row.blanks for row in rows):
        rows.without = _ONLY_WITH_BLANKS
    return rows


def composition(
    connection: sa.Connection,
    site: str | None = None,
    *,
    campaign: str | None = None,
    region: str | None = None,
    model: str | None = None,
    level: float = STORED_LEVEL,
) -> Answers[PolymerShare]:
    """Each polymer's share of the suspected particles, for each site and campaign."""
    checked_choice("--model", model, None, *MODELS)
    query = views.site_composition().add_columns(_VISIT).order_by(schema.campaigns.c.id)
    columns = _fetch(connection, at_places(connection, query, site, region, campaign))
    if checked_level(level) != STORED_LEVEL or model:
        recomputed.composition_at(connection, columns, level, model)
    return _shares(columns)


def partly_identified(
    connection: sa.Connection, site: str | None, region: str | None, campaign: str | None
) -> Answers[PolymerShare]:
    """The shares at the visits that have a shape of which none was identified."""
    query = views.site_composition().where(stored.composition.c.unidentified_part > 0)
    query = at_places(connection, query.order_by(schema.campaigns.c.id), site, region, campaign)
    return _shares(_fetch(connection, query))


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
        litter = Answers.from_columns(Litter, amounts, ["name", "next_survey"])
        encounter = Answers.from_columns(Encounter, chances, ["name", "prior", "by_campaign"])
    progress = views.campaign_progress().where(under_way).order_by(schema.campaigns.c.id)
    return SiteResults(
        abundance=Answers.from_columns(Abundance, here(abundance_query(None).where(of_visit))),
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


def _by_site[Answer: Placed](kind: type[Answer], columns: Columns) -> Answers[Answer]:
    rows = Answers.from_columns(kind, columns)
    rows.sort(key=lambda row: name_order(row.place))
    return rows
