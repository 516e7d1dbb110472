"""The tables of records, and the log of changes to them."""

from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Boolean, DateTime, Double, Integer, Text

from mpstore.database.columns import (
    declared,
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
from mpstore.records import kinds
from mpstore.records.fields import Number
from mpstore.records.items import LISTS
from mpstore.records.record import Kind

_AMOUNT = Number(0, 1e18)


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
    optional("made_by_id", Integer, "The change that had made the record.", index=True),
    optional("site_id", Integer, "The site that the record had, if it names one.", index=True),
    optional("visit_id", Integer, "The visit that it had, if it names one.", index=True),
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
    link("region_id", "regions", "Its innermost region.", nullable=True, index=True),
    *declared(kinds.SITE),
    # Dashboards pick a site out of a view by its name.
    sa.Index(None, "name", unique=True),
    sa.CheckConstraint("(latitude IS NULL) = (longitude IS NULL)", name="whole_position"),
)

site_aliases = record_table(
    "site_aliases",
    "Another name for a site.",
    link("site_id", "sites", "The site.", index=True),
    *declared(kinds.ALIAS),
)

campaigns = record_table(
    "campaigns",
    "One visit to each of some sites, with its design and its budget per site.",
    *declared(kinds.CAMPAIGN),
    optional("area_assumed", Boolean, "True where nobody stated that area for the campaign."),
    optional("allow_mixed", Boolean, "True where samples of unlike mesh or depth are pooled."),
    required("closed", Boolean, "Whether its records are locked."),
    required("max_days_apart", Integer, "The most days between one site's quadrants."),
    optional("model", Text, "The abundance model that it reports. Empty: patchy."),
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
    optional("mass", Double, "For a plan by mass: one sample's, in kg. expect is then per kg."),
    optional("volume", Double, "For a plan by volume: one sample's, in litres. Likewise."),
    optional("fraction", Double, "The part of each filter that the plan counts. Empty: advised."),
    optional("min_identified", Integer, "The fewest identifications to plan for."),
    optional("gamma_shape", Double, "The shape of the poisson model's prior. Empty: 0.5."),
    optional("gamma_rate", Double, "The rate of that prior, in m². Empty: 0."),
    optional("notes", Text, "Free text."),
    one_of("model", MODELS),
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
    *_amounts(**{field.name: field.meaning for field in kinds.ENROLMENT.fields[2:]}),
    sa.UniqueConstraint("site_id", "campaign_id"),
)

quadrants = record_table(
    "quadrants",
    "A sample of sand.",
    link("visit_id", "visits", "Its site and campaign."),
    *declared(kinds.QUADRANT),
    sa.UniqueConstraint("visit_id", "key"),
    sa.CheckConstraint(
        "count IS NULL OR COALESCE(area_m2, dry_mass_kg, volume_l) IS NOT NULL",
        name="counted_has_measure",
    ),
)

class_counts = record_table(
    "class_counts",
    "How many of a quadrant's particles are of one shape, colour or size class.",
    link("quadrant_id", "quadrants", "The quadrant."),
    *declared(kinds.CLASS),
    sa.UniqueConstraint("quadrant_id", "kind", "key"),
)

blanks = record_table(
    "blanks",
    "A procedural blank: the particles that handling adds to one sample.",
    link("campaign_id", "campaigns", "The campaign."),
    *declared(kinds.BLANK),
    sa.UniqueConstraint("campaign_id", "key"),
)

spikes = record_table(
    "spikes",
    "A sample with a known number of particles added, to see how many the method finds.",
    link("campaign_id", "campaigns", "The campaign."),
    *declared(kinds.SPIKE),
    sa.UniqueConstraint("campaign_id", "key"),
)

identifications = record_table(
    "identifications",
    "A tally of one polymer, or a single particle.",
    link("visit_id", "visits", "Its site and campaign.", index=True),
    link("quadrant_id", "quadrants", "Empty: the site's pool.", nullable=True, index=True),
    *declared(kinds.IDENTIFICATION),
)

polymer_names = record_table(
    "polymer_names",
    "A lab's wording that the user has mapped to a category.",
    *declared(kinds.POLYMER_NAME),
)

items = record_table(
    "items",
    "A kind of litter.",
    *declared(kinds.ITEM),
    required("list", Text, "G, J, OSPAR or own."),
    required("in_total", Boolean, "False for sub-items, which repeat what their parent holds."),
    required("in_macro", Boolean, "Whether it counts in the EU's total."),
    one_of("list", LISTS),
)

item_groups = record_table(
    "item_groups",
    "A named set of items.",
    *declared(kinds.GROUP),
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
    link("campaign_id", "campaigns", "Its campaign.", nullable=True, index=True),
    link("checklist_id", "checklists", "What it looked for."),
    *declared(kinds.SURVEY),
    sa.UniqueConstraint("site_id", "date", "key"),
    # Each write looks for the latest, which ends the period of the assessment.
    sa.Index(None, "date"),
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
    link("campaign_id", "campaigns", "Its campaign.", nullable=True, index=True),
    *declared(kinds.FINDING),
    *_target("site_id", "date", "key"),
)

tallies = record_table(
    "tallies",
    "A published tally: a target was found in so many of a site's surveys.",
    link("site_id", "sites", "The site."),
    link("campaign_id", "campaigns", "Its campaign.", nullable=True, index=True),
    required("campaign_key", Integer, "Its campaign, or 0: an empty key part never conflicts."),
    *declared(kinds.TALLY),
    *_target("site_id", "until", "campaign_key"),
    sa.CheckConstraint("found <= surveys", name="found_within_surveys"),
    sa.CheckConstraint("campaign_key = COALESCE(campaign_id, 0)", name="campaign_key"),
)

sheets = record_table(
    "sheets",
    "A file or frame that was imported.",
    required("name", Text, "The file's name, or the one that it was given."),
    required("kind", Text, "What it was imported as."),
    required("options", Text, "How it was read, as JSON."),
    required("headers", Text, "Its headers, as JSON."),
    required("digest", Text, "A digest of its cells, by which a copy is known."),
    required("rejected", Text, "A digest of each row that has only ever been rejected."),
    sa.UniqueConstraint("kind", "name"),
)

sheet_entries = record_table(
    "sheet_entries",
    "What a sheet last said of one record.",
    link("sheet_id", "sheets", "The sheet.", index=True),
    required("table_name", Text, "The record's table."),
    # No link: an entry outlasts a record that is removed by hand, and so keeps it from coming back.
    required("record_id", Integer, "The record's id."),
    required("said", Text, "Its values in the sheet, as JSON."),
    required("incidental", Boolean, "Whether the sheet only named it, as a survey does its site."),
    sa.Index(None, "table_name", "record_id"),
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


def table_of(kind: Kind) -> sa.Table:
    return metadata.tables[kind.table]


def noun(record_table: sa.Table) -> str:
    """What users call one of its rows."""
    kind = kinds.KIND_OF_TABLE.get(record_table.name)
    return kind.name if kind else record_table.name.removesuffix("s")
