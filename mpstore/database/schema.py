"""The tables of records, and the log of changes to them."""

from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Boolean, Date, DateTime, Double, Integer, Text

from mpstore.database.columns import (
    identity,
    link,
    metadata,
    one_of,
    optional,
    record_table,
    required,
    table,
    within,
)
from mpstore.planning.settings import MODELS
from mpstore.records.fields import EVENTS, SURVEY_RULES, Number
from mpstore.records.items import LISTS

_AMOUNT = Number(0, 1e18)


def _named() -> list[sa.Column[Any]]:
    return [
        required("name", Text, "Its name, as first typed."),
        required("key", Text, "The name without case, accents or gaps.", unique=True),
    ]


def _labelled() -> list[sa.Column[Any]]:
    return [
        required("label", Text, "Its label, as first typed."),
        required("key", Text, "The label without letter case."),
    ]


def _notes() -> sa.Column[Any]:
    return optional("notes", Text, "Free text.")


def _amounts(**docs: str) -> list[Any]:
    columns = [optional(name, Double, doc) for name, doc in docs.items()]
    return [*columns, *(within(name, _AMOUNT) for name in docs)]


def _target(*key: str) -> list[Any]:
    return [
        link("group_id", "item_groups", "Its target, if a group.", nullable=True, index=True),
        link("item_id", "items", "Its target, if one item.", nullable=True, index=True),
        sa.CheckConstraint("(group_id IS NULL) <> (item_id IS NULL)", name="one_target"),
        sa.UniqueConstraint(*key, "group_id"),
        sa.UniqueConstraint(*key, "item_id"),
    ]


changes = table(
    "changes",
    "One write: a logged result, an import, a correction or an undo.",
    identity(),
    required("made_at", DateTime, "When, in UTC."),
    required("author", Text, "Who: MPSTORE_USER, else the login name."),
    required("action", Text, "The kind of write."),
    required("summary", Text, "What it did, in words."),
    optional("source", Text, "The files that it read."),
    link("undoes_id", "changes", "The change that it reverses.", nullable=True),
    link("undone_by_id", "changes", "The change that reversed it.", nullable=True),
)

revisions = table(
    "revisions",
    "A record's values before and after a change edited, removed or restored it.",
    identity(),
    link("change_id", "changes", "The change.", index=True),
    required("table_name", Text, "The record's table."),
    required("record_id", Integer, "The record's id."),
    optional("old_values", Text, "As JSON. Empty where the record was restored."),
    optional("new_values", Text, "As JSON. Empty where the record was removed."),
    sa.Index(None, "table_name", "record_id"),
)

regions = record_table(
    "regions",
    "A region, at any level.",
    required("path", Text, "The region's path, such as Mexico/Sinaloa."),
    required("key", Text, "The path without case, accents or gaps.", unique=True),
    link("parent_id", "regions", "The region that holds it.", nullable=True, index=True),
    required("pool_id", Integer, "Its top-level region, which may be itself.", index=True),
)

sites = record_table(
    "sites",
    "A beach.",
    *_named(),
    link("region_id", "regions", "Its innermost region.", nullable=True, index=True),
    optional("latitude", Double, "Degrees north."),
    optional("longitude", Double, "Degrees east."),
    _notes(),
    # Dashboards pick a site out of a view by its name.
    sa.Index(None, "name", unique=True),
    within("latitude"),
    within("longitude"),
    sa.CheckConstraint("(latitude IS NULL) = (longitude IS NULL)", name="whole_position"),
)

site_aliases = record_table(
    "site_aliases",
    "Another name for a site.",
    link("site_id", "sites", "The site.", index=True),
    *_named(),
)

campaigns = record_table(
    "campaigns",
    "One visit to each of some sites, with its design and its budget per site.",
    *_named(),
    required("closed", Boolean, "Whether its records are locked."),
    required("max_days_apart", Integer, "The most days between one site's quadrants."),
    optional("model", Text, "The abundance model that it reports. Empty: patchy."),
    optional("area", Double, "A quadrant's area in m², unless the quadrant states its own."),
    *_amounts(
        expect="The most likely abundance per m². It steers the plan only.",
        prior_shape="How sure that expectation is: the shape of its Gamma.",
        patchiness="The negative binomial size k to expect.",
        polymer_weight="The total weight of the composition prior. Empty: 1.",
        abundance_weight="The weight of abundance, against composition, in the plan's loss.",
        budget_quadrants="The budget, as a number of quadrants.",
        count_ratio="The cost of counting a particle, relative to sampling 1 m².",
        id_ratio="The cost of identifying a particle, relative to sampling 1 m².",
        budget="The budget, in money or hours.",
        fixed_cost="The cost of a visit.",
        quadrant_cost="The cost of each quadrant.",
        area_cost="The cost of each m² sampled.",
        count_cost="The cost of counting a particle.",
        id_cost="The cost of identifying a particle.",
    ),
    optional("min_identified", Integer, "The fewest identifications to plan for."),
    optional("gamma_shape", Double, "The shape of the poisson model's prior. Empty: 0.5."),
    optional("gamma_rate", Double, "The rate of that prior, in m². Empty: 0."),
    _notes(),
    one_of("model", MODELS),
    within("area", Number(0.000001, 100)),
    within("min_identified", Number(0, 1_000_000_000, whole=True)),
    *map(within, ("max_days_apart", "gamma_shape", "gamma_rate")),
    sa.CheckConstraint("budget IS NULL OR budget_quadrants IS NULL", name="one_budget"),
)

campaign_polymers = table(
    "campaign_polymers",
    "A campaign's own polymer categories, if it states any.",
    link("campaign_id", "campaigns", "The campaign.", cascade=True, primary_key=True),
    required("polymer", Text, "The category.", primary_key=True),
    optional("prior_weight", Double, "Its γ. Empty: its part of the default prior."),
    within("prior_weight"),
)

visits = record_table(
    "visits",
    "A site's part in a microplastics campaign.",
    link("site_id", "sites", "The site."),
    link("campaign_id", "campaigns", "The campaign.", index=True),
    *_amounts(
        expect="This site's expectation per m², in place of the campaign's.",
        patchiness="This site's expected k, in place of the campaign's.",
        budget="This site's budget, in place of the campaign's and in the same unit.",
    ),
    sa.UniqueConstraint("site_id", "campaign_id"),
)

quadrants = record_table(
    "quadrants",
    "A sample of sand.",
    link("visit_id", "visits", "Its site and campaign."),
    *_labelled(),
    optional("date", Date, "When it was collected."),
    optional("area_m2", Double, "The area sampled."),
    optional("count", Integer, "Suspected particles. Empty: not counted yet."),
    optional("fraction_counted", Double, "The part of the filter that was counted. Empty: all."),
    optional("dry_mass_kg", Double, "The dry mass of the sand."),
    optional("depth_cm", Double, "The depth sampled."),
    optional("mesh_um", Double, "The finest mesh used."),
    _notes(),
    sa.UniqueConstraint("visit_id", "key"),
    *map(within, ("area_m2", "count", "fraction_counted", "dry_mass_kg", "depth_cm", "mesh_um")),
    sa.CheckConstraint("count IS NULL OR area_m2 IS NOT NULL", name="counted_has_area"),
)

class_counts = record_table(
    "class_counts",
    "How many of a quadrant's particles are of one shape or size class.",
    link("quadrant_id", "quadrants", "The quadrant."),
    required("kind", Text, "shape or size."),
    *_labelled(),
    required("count", Integer, "Particles in the class."),
    sa.UniqueConstraint("quadrant_id", "kind", "key"),
    one_of("kind", ("shape", "size")),
    within("count"),
)

blanks = record_table(
    "blanks",
    "A procedural blank: the particles that handling adds to one sample.",
    link("campaign_id", "campaigns", "The campaign."),
    *_labelled(),
    required("count", Integer, "Particles in it."),
    sa.UniqueConstraint("campaign_id", "key"),
    within("count"),
)

identifications = record_table(
    "identifications",
    "A tally of one polymer, or a single particle.",
    link("visit_id", "visits", "Its site and campaign.", index=True),
    link("quadrant_id", "quadrants", "Empty: the site's pool.", nullable=True, index=True),
    required("polymer", Text, "The category, NO_RESULT or NOT_ANALYSED."),
    required("wording", Text, "The lab's own name for it."),
    required("count", Integer, "Particles."),
    optional("particle", Text, "The lab's id for a single particle."),
    optional("batch", Text, "The lab run of an imported row. Empty where it was logged."),
    optional("shape", Text, "As the lab wrote it."),
    optional("colour", Text, "As the lab wrote it."),
    optional("size_mm", Double, "The longest side."),
    optional("method", Text, "How it was identified."),
    optional("score", Double, "The match score, from 0 to 1."),
    *map(within, ("count", "size_mm", "score")),
)

polymer_names = record_table(
    "polymer_names",
    "A lab's wording that the user has mapped to a category.",
    *_named(),
    required("polymer", Text, "The category, NO_RESULT or NOT_ANALYSED."),
)

items = record_table(
    "items",
    "A kind of litter.",
    required("code", Text, "G27, J27, an OSPAR number, or the user's own name."),
    required("key", Text, "The code without case, accents or gaps.", unique=True),
    required("list", Text, "G, J, OSPAR or own."),
    optional("name", Text, "What the item is."),
    optional("category", Text, "Its material or use."),
    required("in_total", Boolean, "False for sub-items, which repeat what their parent holds."),
    required("in_macro", Boolean, "Whether it counts in the EU's total."),
    one_of("list", LISTS),
)

item_groups = record_table(
    "item_groups",
    "A named set of items.",
    *_named(),
    required("rule", Text, "members, or total or macro for those that take what a survey has."),
    one_of("rule", ("members", "total", "macro")),
)

group_members = table(
    "group_members",
    "An item in a group.",
    link("group_id", "item_groups", "The group.", cascade=True, primary_key=True),
    link("item_id", "items", "The item.", primary_key=True),
)

checklists = record_table(
    "checklists",
    "What a survey looked for. Surveys that looked for the same things share one.",
    required("key", Text, "A digest of what it holds.", unique=True),
    required("whole_lists", Text, "The lists that it holds whole, between commas."),
)

checklist_items = table(
    "checklist_items",
    "An item that a checklist names.",
    link("checklist_id", "checklists", "The checklist.", cascade=True, primary_key=True),
    link("item_id", "items", "The item.", primary_key=True),
)

surveys = record_table(
    "surveys",
    "A beach-litter survey that counted items.",
    link("site_id", "sites", "The site."),
    required("date", Date, "The day of the survey."),
    *_labelled(),
    link("campaign_id", "campaigns", "Its campaign.", nullable=True, index=True),
    link("checklist_id", "checklists", "What it looked for."),
    optional("length_m", Double, "The length of beach surveyed."),
    optional("area_m2", Double, "The area surveyed."),
    optional("event", Text, "monitoring or clean-up."),
    _notes(),
    sa.UniqueConstraint("site_id", "date", "key"),
    within("length_m"),
    within("area_m2", SURVEY_RULES["area_m2"]),
    one_of("event", EVENTS),
)

survey_counts = table(
    "survey_counts",
    "How many of an item a survey found. An item looked for and without a row was not found.",
    link("survey_id", "surveys", "The survey.", cascade=True, primary_key=True),
    link("item_id", "items", "The item.", primary_key=True),
    required("count", Integer, "Items found."),
    within("count"),
    sqlite_with_rowid=False,
)

findings = record_table(
    "findings",
    "A survey that says only whether one target was found.",
    link("site_id", "sites", "The site."),
    required("date", Date, "The day of the survey."),
    *_labelled(),
    link("campaign_id", "campaigns", "Its campaign.", nullable=True, index=True),
    *_target("site_id", "date", "key"),
    required("present", Boolean, "Whether it was found."),
)

tallies = record_table(
    "tallies",
    "A published tally: a target was found in so many of a site's surveys.",
    link("site_id", "sites", "The site."),
    required("until", Date, "The last day that it covers."),
    link("campaign_id", "campaigns", "Its campaign.", nullable=True, index=True),
    required("campaign_key", Integer, "Its campaign, or 0: an empty key part never conflicts."),
    *_target("site_id", "until", "campaign_key"),
    required("surveys", Integer, "Surveys that looked."),
    required("found", Integer, "Surveys that found it."),
    within("surveys"),
    within("found"),
    sa.CheckConstraint("found <= surveys", name="found_within_surveys"),
    sa.CheckConstraint("campaign_key = COALESCE(campaign_id, 0)", name="campaign_key"),
)


class Part(NamedTuple):
    """Rows that have no id of their own. They are stored, revised and removed with their owner."""

    table: sa.Table
    owner: str

    @property
    def columns(self) -> list[str]:
        return [name for name in self.table.c.keys() if name != self.owner]  # noqa: SIM118


PARTS = {
    campaigns: Part(campaign_polymers, "campaign_id"),
    item_groups: Part(group_members, "group_id"),
    checklists: Part(checklist_items, "checklist_id"),
    surveys: Part(survey_counts, "survey_id"),
}

# Each table comes after those that it refers to.
RECORD_TABLES = [t for t in metadata.tables.values() if "change_id" in t.c and t is not revisions]

_NOUNS = {
    "site_aliases": "alias",
    "item_groups": "group",
    "visits": "enrolment",
    "tallies": "tally",
}


def noun(record_table: sa.Table) -> str:
    """What users call one of its rows."""
    return _NOUNS.get(record_table.name, record_table.name[:-1].replace("_", " "))
