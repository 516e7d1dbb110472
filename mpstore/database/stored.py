"""The tables of stored posteriors and other results. All can be recomputed from the records."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import BigInteger, Boolean, Date, Double, Integer, Text

from mpstore.database.columns import link, optional, required, table
from mpstore.records.measures import MEASURES, Measure


def _visit() -> sa.Column[int]:
    return link("visit_id", "visits", "The site and campaign.", cascade=True, primary_key=True)


def _site_and_group() -> list[sa.Column[int]]:
    return [
        link("site_id", "sites", "The site.", cascade=True, primary_key=True),
        link("group_id", "item_groups", "The target.", cascade=True, primary_key=True),
    ]


def _interval(name: str, doc: str) -> list[sa.Column[Any]]:
    return [
        optional(name, Double, doc),
        optional(f"{name}_low", Double, "The lower end of its 90% interval."),
        optional(f"{name}_high", Double, "The upper end of its 90% interval."),
    ]


def _rates(measure: Measure) -> list[sa.Column[Any]]:
    per, name = f"per {measure.unit}", measure.column
    raw = (
        f"Suspected particles {per}: the posterior median. Every quadrant needs its {measure.noun}."
    )
    return [
        *_interval(name, raw),
        *_interval(
            f"corrected_{name}", f"Those {per}, less what handling adds. Under patchy only."
        ),
        *_interval(
            f"confirmed_{name}", f"Those {per}, times the plastic share; corrected if that is."
        ),
    ]


abundance = table(
    "abundance_posteriors",
    "Abundance under each model, for each visit whose counted quadrants can be pooled.",
    _visit(),
    required("model", Text, "patchy or poisson.", primary_key=True),
    required("quadrants", Integer, "Quadrants counted."),
    *(
        optional(measure.field, Double, f"Their {measure.noun}, times the fraction counted.")
        for measure in MEASURES.values()
    ),
    optional("mesh_um", Double, "Their mesh, if they have one."),
    optional("depth_cm", Double, "Their depth, if they have one."),
    required("particles", BigInteger, "Suspected particles in them."),
    required("unit", Text, "m2, kg or l: the first that they all have a measure in."),
    *(column for measure in MEASURES.values() for column in _rates(measure)),
    optional("patchiness", Double, "The median of k, from two quadrants up. Small is patchy."),
    optional("dispersion_index", Double, "Variance ÷ mean of the counts. 1 is an even beach."),
    optional("above_blanks", Double, "The probability that the samples hold more than the blanks."),
    required("blanks", Integer, "The blanks of its samples' batches, or else of its campaign."),
)

composition = table(
    "composition_posteriors",
    "Each polymer's share, for each visit with an identified particle.",
    _visit(),
    required("polymer", Text, "The category.", primary_key=True),
    required("identified", BigInteger, "Particles identified as it."),
    *_interval("share", "Its share of the suspected particles: the posterior mean."),
    required("detected", Boolean, "Whether any particle was identified as it."),
    required("effective_identified", Double, "The independent particles that its evidence equals."),
    required("describes_beach", Boolean, "False where the interval is for the particles sent."),
    required("unidentified_part", Double, "The part in shapes of which none was identified."),
)

progress = table(
    "visit_progress",
    "How far each visit has come, and its next step.",
    _visit(),
    optional("last_date", Date, "The date of its latest quadrant."),
    optional("quadrants_planned", Integer, "Quadrants in the plan, before any records."),
    required("quadrants_collected", Integer, "Quadrants collected."),
    required("quadrants_counted", Integer, "Quadrants counted."),
    required("particles", BigInteger, "Suspected particles counted."),
    required("particles_waiting", BigInteger, "Those not yet analysed."),
    required("particles_analysed", BigInteger, "Those analysed, with or without a result."),
    required("particles_identified", BigInteger, "Those with a usable result."),
    optional("abundance_precision", Double, "Half the 90% interval of abundance ÷ its median."),
    optional("share_precision", Double, "Half the widest 90% interval of a polymer's share."),
    optional("abundance_error", Double, "The relative standard error of abundance."),
    optional("share_error", Double, "The largest standard error of a polymer's share."),
    optional("not_pooled", Text, "How its samples differ, if that leaves it without an estimate."),
    optional("budget_unit", Text, "quadrants or money."),
    optional("budget", Double, "The site's budget."),
    optional("budget_spent", Double, "What the records so far have cost."),
    optional("budget_left", Double, "What is left of it."),
    optional("more_quadrants", Integer, "Quadrants still to collect."),
    optional("fraction_counted", Double, "The part of each further filter to count."),
    optional("identify", BigInteger, "Particles to send for identification if sampling stops."),
    optional("step", Text, "What to do first: collect, count, identify or done."),
    optional("next_step", Text, "The advice, in sentences."),
)

encounter = table(
    "encounter_posteriors",
    "The chance that a survey finds each group, under the learned prior.",
    *_site_and_group(),
    required("surveys", Integer, "Surveys that looked for it, tallies included."),
    required("found", Integer, "Surveys that found it."),
    required("effective_surveys", Double, "The surveys, each weighted by its age."),
    optional("last_date", Date, "The date of the latest."),
    *_interval("chance", "The chance that the next survey finds it: the posterior mean."),
    sqlite_with_rowid=False,
)

litter = table(
    "litter_posteriors",
    "Items per 100 m, for each group.",
    *_site_and_group(),
    required("surveys", Integer, "Monitoring surveys of over 10 m that looked for it."),
    required("length_m", Double, "Their total length."),
    required("items", BigInteger, "Items that they found."),
    *_interval("per_100m", "Items per 100 m: the posterior median."),
    required("prior_centre", Double, "The median of its prior, from the same surveys."),
    sqlite_with_rowid=False,
)

survey_results = table(
    "survey_results",
    "What each survey counted of every group.",
    link("survey_id", "surveys", "The survey.", cascade=True, primary_key=True),
    optional("total", BigInteger, "Every item, once."),
    optional(
        "macro",
        BigInteger,
        "The EU's total, without small fragments, wax and oil. Empty on OSPAR's old form, and"
        " where none of it was looked for.",
    ),
    required("on_old_form", Boolean, "Whether it is on OSPAR's form from before 2010."),
    required("counts", Text, "The count of each group that it looked for, as a JSON object."),
)

assessments = table(
    "assessments",
    "Each region's macro litter against the EU threshold.",
    required(
        "pool_id", Integer, "Its top-level region, or 0.", primary_key=True, autoincrement=False
    ),
    required("region", Text, "The region's path, or (no region).", primary_key=True),
    required("surveys", Integer, "The comparable surveys of macro litter within the period."),
    required("sites", Integer, "The sites that they are of."),
    optional("median_per_100m", Double, "Their median, in items per 100 m."),
    required("status", Text, "under threshold, over threshold or too few surveys."),
    required("more_surveys_needed", Integer, "How many it is short of 40."),
    optional("probability_under", Double, "The probability that the true median is under 20."),
    optional("first_date", Date, "The date of the first of those surveys."),
    optional("last_date", Date, "The date of the last."),
    optional("period_start", Date, "The first day of the six years, which all regions share."),
    optional("period_end", Date, "The last: that of the store's latest survey that can be used."),
    required("surveys_left_out", Integer, "Its other surveys."),
    optional("left_out_because", Text, "How many were left out for each reason."),
)

known_items = table(
    "known_items",
    "Each code of the catalogue and of the store, with what users have stated of it.",
    required("code", Text, "The item's code.", primary_key=True),
    required("list", Text, "The list that has the code, or own."),
    optional("name", Text, "What the item is."),
    optional("material", Text, "What it is made of."),
    sqlite_with_rowid=False,
)

group_codes = table(
    "group_codes",
    "The codes of each group, built-in ones included.",
    required("target", Text, "The group's name.", primary_key=True),
    required("code", Text, "The item's code.", primary_key=True),
    sqlite_with_rowid=False,
)

VISIT_TABLES = (abundance, composition, progress)
TABLES = (*VISIT_TABLES, encounter, litter, survey_results, assessments, known_items, group_codes)
