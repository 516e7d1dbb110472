"""The SQL views that dashboards read. The commands read the same queries."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

from mpstore.database import schema, stored
from mpstore.database.schema import campaigns, item_groups, regions, sites, surveys, visits

type Query = sa.Select[*tuple[Any, ...]]


def _named(expression: sa.ColumnElement[Any], name: str, doc: str) -> sa.Label[Any]:
    label = expression.label(name)
    label.doc = doc  # type: ignore[attr-defined]
    return label


SITE = _named(sites.c.name, "site", "The site's name.")
CAMPAIGN = _named(campaigns.c.name, "campaign", "The campaign's name.")
TARGET = _named(item_groups.c.name, "target", "The group's name.")
PLACE = (regions.c.path.label("region"), sites.c.latitude, sites.c.longitude)
PLACED_SITES = sites.outerjoin(regions)
NAMED_VISITS = PLACED_SITES.join(visits).join(campaigns)
_CAMPAIGN_MODEL = sa.func.coalesce(campaigns.c.model, "patchy")


def figures(table: sa.Table) -> list[sa.ColumnElement[Any]]:
    """A table's columns, without its links to others."""
    return [column for column in table.c if not column.foreign_keys]


def _per_visit(table: sa.Table, *more: sa.ColumnElement[Any]) -> Query:
    columns = (SITE, CAMPAIGN, *figures(table), *more, *PLACE)
    return sa.select(*columns).select_from(NAMED_VISITS.join(table))


def _per_group(table: sa.Table) -> Query:
    joined = PLACED_SITES.join(table).join(item_groups)
    return sa.select(SITE, TARGET, *figures(table), *PLACE).select_from(joined)


def site_abundance() -> Query:
    """Particles per m²: a row for each site, campaign and model."""
    chosen = sa.case((stored.abundance.c.model == _CAMPAIGN_MODEL, 1), else_=0)
    doc = "1 for the model that the campaign reports, else 0."
    of_campaign = schema.blanks.c.campaign_id == campaigns.c.id
    blanks = sa.select(sa.func.count(schema.blanks.c.id)).where(of_campaign).scalar_subquery()
    return _per_visit(
        stored.abundance,
        _named(blanks, "blanks", "The campaign's procedural blanks."),
        _named(chosen, "is_campaign_model", doc),
    )


def site_composition() -> Query:
    """Polymer shares: a row for each site, campaign and polymer."""
    return _per_visit(stored.composition)


def campaign_progress() -> Query:
    """Work done, money left and the next step: a row for each site and campaign."""
    return _per_visit(stored.progress, campaigns.c.closed)


def site_encounter() -> Query:
    """The chance that a survey finds a group: a row for each site and group."""
    return _per_group(stored.encounter)


def site_litter() -> Query:
    """Items per 100 m: a row for each site and group."""
    return _per_group(stored.litter)


def _per_survey(*columns: sa.ColumnElement[Any]) -> Query:
    return sa.select(
        SITE,
        _named(surveys.c.id, "survey_id", "The survey's number."),
        surveys.c.date,
        _named(surveys.c.label, "survey", "Its label, for several on one day."),
        CAMPAIGN,
        surveys.c.event,
        surveys.c.length_m,
        *columns,
        *PLACE,
    ).select_from(PLACED_SITES.join(surveys).outerjoin(campaigns))


def _per_100m(count: sa.ColumnElement[Any], name: str) -> sa.Label[Any]:
    density = sa.cast(count, sa.Double) * 100 / surveys.c.length_m
    return _named(density, name, "The same per 100 m, where the survey has a length.")


def survey_items() -> Query:
    """What each survey found: a row for each survey and item found. Sum only where in_total."""
    items, counts = schema.items, schema.survey_counts
    query = _per_survey(
        items.c.code.label("item"),
        items.c.name.label("item_name"),
        items.c.category,
        counts.c.count,
        _per_100m(counts.c.count, "per_100m"),
        items.c.in_total,
        items.c.in_macro,
    )
    found = query.join(counts, counts.c.survey_id == surveys.c.id).where(counts.c.count > 0)
    return found.join(items, items.c.id == counts.c.item_id)


def survey_totals() -> Query:
    """Each survey's totals: a row for each survey that counted items."""
    items, counts = schema.items, schema.survey_counts

    def total(included: sa.ColumnElement[bool]) -> sa.ScalarSelect[Any]:
        summed = sa.select(sa.func.coalesce(sa.func.sum(counts.c.count), 0))
        of_survey = summed.select_from(counts.join(items)).where(counts.c.survey_id == surveys.c.id)
        return of_survey.where(included).scalar_subquery()

    everything, macro = total(items.c.in_total), total(items.c.in_macro)
    return _per_survey(
        _named(everything, "total", "Every item, once."),
        _per_100m(everything, "total_per_100m"),
        _named(macro, "macro", "The EU's total, without small fragments, wax and oil."),
        _per_100m(macro, "macro_per_100m"),
    )


def latest_visit(other_than_campaign: int | None = None) -> sa.ScalarSelect[Any]:
    """A site's latest visit with a result: by date where all are dated, else the last begun."""

    def with_results() -> tuple[sa.FromClause, sa.FromClause, Query]:
        visit, progress = sa.alias(visits), sa.alias(stored.progress)
        query = sa.select(visit.c.id).join(progress, progress.c.visit_id == visit.c.id)
        has_result = progress.c.quadrants_counted + progress.c.particles_identified > 0
        if other_than_campaign is not None:
            query = query.where(visit.c.campaign_id != other_than_campaign)
        return visit, progress, query.where(has_result)

    visit, progress, candidates = with_results()
    other, other_progress, others = with_results()
    undated = others.where(other.c.site_id == visit.c.site_id, other_progress.c.last_date.is_(None))
    date = sa.case((~undated.exists(), progress.c.last_date))
    latest = candidates.where(visit.c.site_id == sites.c.id).order_by(
        date.desc(), visit.c.id.desc()
    )
    return latest.limit(1).correlate(sites).scalar_subquery()


def site_summary() -> Query:
    """The latest results of every kind: a row for each site."""
    abundance, shares, litter = stored.abundance, stored.composition, stored.litter
    macro = sa.select(item_groups.c.id).where(item_groups.c.key == "macro").scalar_subquery()
    joined = (
        PLACED_SITES.outerjoin(visits, visits.c.id == latest_visit())
        .outerjoin(campaigns)
        .outerjoin(
            abundance,
            (abundance.c.visit_id == visits.c.id) & (abundance.c.model == _CAMPAIGN_MODEL),
        )
        .outerjoin(litter, (litter.c.site_id == sites.c.id) & (litter.c.group_id == macro))
    )
    commonest = (
        sa.select(shares.c.polymer)
        .where(shares.c.visit_id == visits.c.id, shares.c.polymer != "NPP", shares.c.detected)
        .order_by(shares.c.share.desc(), shares.c.polymer)
        .limit(1)
    )

    aliases = schema.site_aliases
    alias = sa.select(aliases.c.name).where(aliases.c.site_id == sites.c.id).order_by(aliases.c.id)

    def over_surveys(figure: sa.ColumnElement[Any]) -> sa.ScalarSelect[Any]:
        return sa.select(figure).where(surveys.c.site_id == sites.c.id).scalar_subquery()

    return sa.select(
        SITE,
        _named(alias.limit(1).scalar_subquery(), "alias", "Its first other name, if any."),
        _named(campaigns.c.name, "campaign", "Its latest microplastics campaign with a result."),
        *(column for column in figures(abundance) if "per_m2" in column.name),
        abundance.c.above_blanks,
        abundance.c.quadrants,
        abundance.c.particles,
        _named(commonest.scalar_subquery(), "top_polymer", "The commonest plastic."),
        _named(
            commonest.with_only_columns(shares.c.share).scalar_subquery(),
            "top_polymer_share",
            "Its share of the suspected particles.",
        ),
        _named(over_surveys(sa.func.count(surveys.c.id)), "surveys", "Litter surveys with counts."),
        _named(over_surveys(sa.func.max(surveys.c.date)), "last_survey", "The latest one's date."),
        _named(litter.c["items"], "macro_items", "Macro litter counted in those with a length."),
        _named(litter.c.per_100m, "per_100m", "Macro litter per 100 m: the posterior median."),
        litter.c.per_100m_low,
        litter.c.per_100m_high,
        *PLACE,
    ).select_from(joined)


VIEWS: dict[str, Callable[[], Query]] = {
    view.__name__: view
    for view in (
        site_abundance,
        site_composition,
        site_encounter,
        site_litter,
        survey_items,
        survey_totals,
        campaign_progress,
        site_summary,
    )
}
