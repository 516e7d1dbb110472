"""The SQL views that dashboards read. The commands read the same queries."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from mpstore.database import schema, stored
from mpstore.database.comparable import SHORT_M, unfit
from mpstore.database.schema import campaigns, item_groups, regions, sites, surveys, visits
from mpstore.records.measures import MEASURES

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
    """Particles per m², kg and litre: a row for each site, campaign and model."""
    chosen = sa.case((stored.abundance.c.model == _CAMPAIGN_MODEL, 1), else_=0)
    doc = "1 for the model that the campaign reports, else 0."
    return _per_visit(stored.abundance, _named(chosen, "is_campaign_model", doc))


def quadrant_results() -> Query:
    """Each sample's own concentrations, before any blanks: a row for each quadrant."""
    own = schema.quadrants.c
    whole = sa.cast(own["count"], sa.Double) / sa.func.coalesce(own.fraction_counted, 1)
    return sa.select(
        SITE,
        CAMPAIGN,
        _named(own.id, "quadrant_id", "The quadrant's number."),
        own.label.label("quadrant"),
        *own["date", "batch", "area_m2", "dry_mass_kg", "volume_l", "depth_cm", "mesh_um"],
        *own["count", "fraction_counted"],
        *(
            _named(whole / own[m.field], m.column, f"Suspected particles per {m.unit}.")
            for m in MEASURES.values()
        ),
        *PLACE,
    ).select_from(NAMED_VISITS.join(schema.quadrants))


class _Pairs(sa.FunctionElement[Any]):
    """The key and the value of each member of a JSON object that is held as text."""

    inherit_cache = True


@compiles(_Pairs)
def _pairs(element: _Pairs, compiler: SQLCompiler, **options: Any) -> str:
    text = compiler.process(element.clauses, **options)
    on_postgres = compiler.dialect.name == "postgresql"
    return f"json_each_text(CAST({text} AS json))" if on_postgres else f"json_each({text})"


def _pairs_of(text: sa.ColumnElement[Any]) -> sa.TableValuedAlias:
    columns = sa.column("key", sa.Text), sa.column("value", sa.Text)
    return _Pairs(text).table_valued(*columns, name="pairs")


def tags() -> Query:
    """Users' own labels: a row for each tag of a site, a quadrant or a survey."""
    quadrants, none = schema.quadrants, sa.cast(sa.null(), sa.Integer)

    def of(kind: str, table: sa.Table, site_id: Any, campaign_id: Any) -> Query:
        return sa.select(
            sa.literal(kind, sa.Text).label("kind"),
            site_id.label("site_id"),
            campaign_id.label("campaign_id"),
            (quadrants.c.id if table is quadrants else none).label("quadrant_id"),
            (surveys.c.id if table is surveys else none).label("survey_id"),
            table.c.get("label", sa.cast(sa.null(), sa.Text)).label("label"),
            table.c.get("date", sa.cast(sa.null(), sa.Date)).label("date"),
            table.c.tags,
        ).where(table.c.tags.is_not(None))

    tagged = sa.union_all(
        of("quadrant", quadrants, *visits.c["site_id", "campaign_id"]).join_from(visits, quadrants),
        of("survey", surveys, *surveys.c["site_id", "campaign_id"]),
        of("site", sites, sites.c.id, none),
    ).subquery("tagged")
    pairs = _pairs_of(tagged.c.tags)
    joined = PLACED_SITES.join(tagged, tagged.c.site_id == sites.c.id).join(pairs, sa.true())
    return sa.select(
        SITE,
        CAMPAIGN,
        _named(tagged.c.kind, "kind", "What has the tag: site, quadrant or survey."),
        _named(tagged.c.quadrant_id, "quadrant_id", "A quadrant's number, as in quadrant_results."),
        _named(tagged.c.survey_id, "survey_id", "A survey's number, as in survey_totals."),
        _named(tagged.c.label, "label", "The quadrant's or the survey's label."),
        _named(tagged.c.date, "date", "Its date."),
        _named(pairs.c.key, "tag", "The tag's name, in small letters."),
        _named(pairs.c.value, "value", "Its value."),
    ).select_from(joined.outerjoin(campaigns, campaigns.c.id == tagged.c.campaign_id))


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
    doc = f"Whether answers per 100 m use it: it is over {SHORT_M} m long, and no clean-up."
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
        _named(unfit() == 0, "comparable", doc),
    ).select_from(PLACED_SITES.join(surveys).outerjoin(campaigns))


def _per_100m(count: sa.ColumnElement[Any], name: str) -> sa.Label[Any]:
    density = sa.cast(count, sa.Double) * 100 / surveys.c.length_m
    return _named(density, name, "The same per 100 m, where the survey has a length.")


def survey_items() -> Query:
    """What each survey found: a row for each survey and item found. Sum only where in_total."""
    items, counts, known = schema.items, schema.survey_counts, stored.known_items
    query = _per_survey(
        items.c.code.label("item"),
        known.c.name.label("item_name"),
        items.c.category,
        counts.c.count,
        _per_100m(counts.c.count, "per_100m"),
        items.c.in_total,
        items.c.in_macro,
    )
    found = query.join(counts, counts.c.survey_id == surveys.c.id).where(counts.c.count > 0)
    found = found.join(items, items.c.id == counts.c.item_id)
    return found.outerjoin(known, known.c.code == items.c.code)


def survey_totals() -> Query:
    """Each survey's totals: a row for each survey that counted items."""
    own = stored.survey_results.c
    return _per_survey(
        own.total,
        _per_100m(own.total, "total_per_100m"),
        own.macro,
        _per_100m(own.macro, "macro_per_100m"),
    ).join(stored.survey_results, own.survey_id == surveys.c.id)


def survey_groups() -> Query:
    """Each group's count: a row for each survey and group that it looked for, built-in or not."""
    results = stored.survey_results
    pairs = _pairs_of(results.c.counts)
    count = sa.cast(pairs.c.value, sa.BigInteger)
    query = _per_survey(
        _named(pairs.c.key, "target", "The group's name, such as single-use."),
        _named(count, "count", "Its items found."),
        _per_100m(count, "per_100m"),
    )
    return query.join(results, results.c.survey_id == surveys.c.id).join(pairs, sa.true())


def group_items() -> Query:
    """A row for each group and code in it. For counts, use survey_groups: it joins the lists."""
    members, known = stored.group_codes, stored.known_items
    return sa.select(
        members.c.target,
        known.c.code.label("item"),
        known.c.name.label("item_name"),
        *known.c["list", "material"],
    ).join_from(members, known, known.c.code == members.c.code)


def region_assessment() -> Query:
    """What `assess` says of the EU threshold: a row for each region with surveys, at any level."""
    table = stored.assessments
    shown = sa.select(*(column for column in table.c if column.name != "pool_id"))
    return shown.select_from(table.outerjoin(regions, regions.c.path == table.c.region))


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
        .outerjoin(stored.progress)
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
        abundance.c.unit,
        *(column for column in figures(abundance) if "per_" in column.name),
        stored.progress.c.not_pooled,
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
        _named(
            litter.c["items"],
            "macro_items",
            "Macro litter counted in monitoring surveys of over 10 m.",
        ),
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
        quadrant_results,
        site_encounter,
        site_litter,
        survey_items,
        survey_totals,
        survey_groups,
        group_items,
        region_assessment,
        campaign_progress,
        site_summary,
        tags,
    )
}
