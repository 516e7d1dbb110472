"""The first stored format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "changes",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=True),
        sa.Column("undoes_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("undone_by_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.ForeignKeyConstraint(["undoes_id"], ["changes.id"], name=op.f("fk_changes_undoes_id")),
        sa.ForeignKeyConstraint(
            ["undone_by_id"], ["changes.id"], name=op.f("fk_changes_undone_by_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_changes")),
    )
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.Column("max_days_apart", sa.Integer(), nullable=False),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("area", sa.Double(), nullable=True),
        sa.Column("expect", sa.Double(), nullable=True),
        sa.Column("prior_shape", sa.Double(), nullable=True),
        sa.Column("patchiness", sa.Double(), nullable=True),
        sa.Column("polymer_weight", sa.Double(), nullable=True),
        sa.Column("abundance_weight", sa.Double(), nullable=True),
        sa.Column("budget_quadrants", sa.Double(), nullable=True),
        sa.Column("count_ratio", sa.Double(), nullable=True),
        sa.Column("id_ratio", sa.Double(), nullable=True),
        sa.Column("budget", sa.Double(), nullable=True),
        sa.Column("fixed_cost", sa.Double(), nullable=True),
        sa.Column("quadrant_cost", sa.Double(), nullable=True),
        sa.Column("area_cost", sa.Double(), nullable=True),
        sa.Column("count_cost", sa.Double(), nullable=True),
        sa.Column("id_cost", sa.Double(), nullable=True),
        sa.Column("min_identified", sa.Integer(), nullable=True),
        sa.Column("gamma_shape", sa.Double(), nullable=True),
        sa.Column("gamma_rate", sa.Double(), nullable=True),
        sa.Column("notes", sa.Text(), nullable=True),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint("model IN ('patchy', 'poisson')", name=op.f("ck_campaigns_model")),
        sa.CheckConstraint(
            "abundance_weight BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_abundance_weight")
        ),
        sa.CheckConstraint("area BETWEEN 1e-06 AND 100", name=op.f("ck_campaigns_area")),
        sa.CheckConstraint("area_cost BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_area_cost")),
        sa.CheckConstraint("budget BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_budget")),
        sa.CheckConstraint(
            "budget IS NULL OR budget_quadrants IS NULL", name=op.f("ck_campaigns_one_budget")
        ),
        sa.CheckConstraint(
            "budget_quadrants BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_budget_quadrants")
        ),
        sa.CheckConstraint("count_cost BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_count_cost")),
        sa.CheckConstraint(
            "count_ratio BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_count_ratio")
        ),
        sa.CheckConstraint("expect BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_expect")),
        sa.CheckConstraint("fixed_cost BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_fixed_cost")),
        sa.CheckConstraint(
            "gamma_rate BETWEEN 0 AND 1000000", name=op.f("ck_campaigns_gamma_rate")
        ),
        sa.CheckConstraint(
            "gamma_shape BETWEEN 0.001 AND 1000000", name=op.f("ck_campaigns_gamma_shape")
        ),
        sa.CheckConstraint("id_cost BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_id_cost")),
        sa.CheckConstraint("id_ratio BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_id_ratio")),
        sa.CheckConstraint(
            "max_days_apart BETWEEN 0 AND 36500 AND max_days_apart = CAST(max_days_apart AS INTEGER)",
            name=op.f("ck_campaigns_max_days_apart"),
        ),
        sa.CheckConstraint(
            "min_identified BETWEEN 0 AND 1000000000 AND min_identified = CAST(min_identified AS INTEGER)",
            name=op.f("ck_campaigns_min_identified"),
        ),
        sa.CheckConstraint("patchiness BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_patchiness")),
        sa.CheckConstraint(
            "polymer_weight BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_polymer_weight")
        ),
        sa.CheckConstraint(
            "prior_shape BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_prior_shape")
        ),
        sa.CheckConstraint(
            "quadrant_cost BETWEEN 0 AND 1e+18", name=op.f("ck_campaigns_quadrant_cost")
        ),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_campaigns_change_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_campaigns")),
        sa.UniqueConstraint("key", name=op.f("uq_campaigns_key")),
    )
    op.create_index(op.f("ix_campaigns_change_id"), "campaigns", ["change_id"], unique=False)
    op.create_table(
        "checklists",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("whole_lists", sa.Text(), nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.ForeignKeyConstraint(
            ["change_id"], ["changes.id"], name=op.f("fk_checklists_change_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_checklists")),
        sa.UniqueConstraint("key", name=op.f("uq_checklists_key")),
    )
    op.create_index(op.f("ix_checklists_change_id"), "checklists", ["change_id"], unique=False)
    op.create_table(
        "item_groups",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint(
            "rule IN ('members', 'total', 'macro')", name=op.f("ck_item_groups_rule")
        ),
        sa.ForeignKeyConstraint(
            ["change_id"], ["changes.id"], name=op.f("fk_item_groups_change_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_item_groups")),
        sa.UniqueConstraint("key", name=op.f("uq_item_groups_key")),
    )
    op.create_index(op.f("ix_item_groups_change_id"), "item_groups", ["change_id"], unique=False)
    op.create_table(
        "items",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("list", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("category", sa.Text(), nullable=True),
        sa.Column("in_total", sa.Boolean(), nullable=False),
        sa.Column("in_macro", sa.Boolean(), nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint("list IN ('G', 'J', 'OSPAR', 'own')", name=op.f("ck_items_list")),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_items_change_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_items")),
        sa.UniqueConstraint("key", name=op.f("uq_items_key")),
    )
    op.create_index(op.f("ix_items_change_id"), "items", ["change_id"], unique=False)
    op.create_table(
        "polymer_names",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("polymer", sa.Text(), nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.ForeignKeyConstraint(
            ["change_id"], ["changes.id"], name=op.f("fk_polymer_names_change_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_polymer_names")),
        sa.UniqueConstraint("key", name=op.f("uq_polymer_names_key")),
    )
    op.create_index(
        op.f("ix_polymer_names_change_id"), "polymer_names", ["change_id"], unique=False
    )
    op.create_table(
        "regions",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("parent_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("pool_id", sa.Integer(), nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_regions_change_id")),
        sa.ForeignKeyConstraint(["parent_id"], ["regions.id"], name=op.f("fk_regions_parent_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_regions")),
        sa.UniqueConstraint("key", name=op.f("uq_regions_key")),
    )
    op.create_index(op.f("ix_regions_change_id"), "regions", ["change_id"], unique=False)
    op.create_index(op.f("ix_regions_parent_id"), "regions", ["parent_id"], unique=False)
    op.create_index(op.f("ix_regions_pool_id"), "regions", ["pool_id"], unique=False)
    op.create_table(
        "revisions",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("record_id", sa.Integer(), nullable=False),
        sa.Column("old_values", sa.Text(), nullable=True),
        sa.Column("new_values", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_revisions_change_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_revisions")),
    )
    op.create_index(op.f("ix_revisions_change_id"), "revisions", ["change_id"], unique=False)
    op.create_index(
        op.f("ix_revisions_table_name_record_id"),
        "revisions",
        ["table_name", "record_id"],
        unique=False,
    )
    op.create_table(
        "blanks",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("campaign_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint(
            "count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)",
            name=op.f("ck_blanks_count"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_blanks_campaign_id")
        ),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_blanks_change_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_blanks")),
        sa.UniqueConstraint("campaign_id", "key", name=op.f("uq_blanks_campaign_id_key")),
    )
    op.create_index(op.f("ix_blanks_change_id"), "blanks", ["change_id"], unique=False)
    op.create_table(
        "campaign_polymers",
        sa.Column("campaign_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("polymer", sa.Text(), nullable=False),
        sa.Column("prior_weight", sa.Double(), nullable=True),
        sa.CheckConstraint(
            "prior_weight BETWEEN 1e-06 AND 1000000", name=op.f("ck_campaign_polymers_prior_weight")
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_campaign_polymers_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "polymer", name=op.f("pk_campaign_polymers")),
    )
    op.create_table(
        "checklist_items",
        sa.Column("checklist_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("item_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["checklist_id"],
            ["checklists.id"],
            name=op.f("fk_checklist_items_checklist_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["item_id"], ["items.id"], name=op.f("fk_checklist_items_item_id")),
        sa.PrimaryKeyConstraint("checklist_id", "item_id", name=op.f("pk_checklist_items")),
    )
    op.create_table(
        "group_members",
        sa.Column("group_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("item_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"],
            ["item_groups.id"],
            name=op.f("fk_group_members_group_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["item_id"], ["items.id"], name=op.f("fk_group_members_item_id")),
        sa.PrimaryKeyConstraint("group_id", "item_id", name=op.f("pk_group_members")),
    )
    op.create_table(
        "sites",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("region_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("latitude", sa.Double(), nullable=True),
        sa.Column("longitude", sa.Double(), nullable=True),
        sa.Column("notes", sa.Text(), nullable=True),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint(
            "(latitude IS NULL) = (longitude IS NULL)", name=op.f("ck_sites_whole_position")
        ),
        sa.CheckConstraint("latitude BETWEEN -90 AND 90", name=op.f("ck_sites_latitude")),
        sa.CheckConstraint("longitude BETWEEN -180 AND 180", name=op.f("ck_sites_longitude")),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_sites_change_id")),
        sa.ForeignKeyConstraint(["region_id"], ["regions.id"], name=op.f("fk_sites_region_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sites")),
        sa.UniqueConstraint("key", name=op.f("uq_sites_key")),
    )
    op.create_index(op.f("ix_sites_change_id"), "sites", ["change_id"], unique=False)
    op.create_index(op.f("ix_sites_name"), "sites", ["name"], unique=True)
    op.create_index(op.f("ix_sites_region_id"), "sites", ["region_id"], unique=False)
    op.create_table(
        "encounter_posteriors",
        sa.Column("site_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("group_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("surveys", sa.Integer(), nullable=False),
        sa.Column("found", sa.Integer(), nullable=False),
        sa.Column("effective_surveys", sa.Double(), nullable=False),
        sa.Column("last_date", sa.Date(), nullable=True),
        sa.Column("chance", sa.Double(), nullable=True),
        sa.Column("chance_low", sa.Double(), nullable=True),
        sa.Column("chance_high", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["group_id"],
            ["item_groups.id"],
            name=op.f("fk_encounter_posteriors_group_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["site_id"],
            ["sites.id"],
            name=op.f("fk_encounter_posteriors_site_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("site_id", "group_id", name=op.f("pk_encounter_posteriors")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "findings",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("site_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("group_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("item_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("present", sa.Boolean(), nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint(
            "(group_id IS NULL) <> (item_id IS NULL)", name=op.f("ck_findings_one_target")
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_findings_campaign_id")
        ),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_findings_change_id")),
        sa.ForeignKeyConstraint(
            ["group_id"], ["item_groups.id"], name=op.f("fk_findings_group_id")
        ),
        sa.ForeignKeyConstraint(["item_id"], ["items.id"], name=op.f("fk_findings_item_id")),
        sa.ForeignKeyConstraint(["site_id"], ["sites.id"], name=op.f("fk_findings_site_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_findings")),
        sa.UniqueConstraint(
            "site_id", "date", "key", "group_id", name=op.f("uq_findings_site_id_date_key_group_id")
        ),
        sa.UniqueConstraint(
            "site_id", "date", "key", "item_id", name=op.f("uq_findings_site_id_date_key_item_id")
        ),
    )
    op.create_index(op.f("ix_findings_campaign_id"), "findings", ["campaign_id"], unique=False)
    op.create_index(op.f("ix_findings_change_id"), "findings", ["change_id"], unique=False)
    op.create_index(op.f("ix_findings_group_id"), "findings", ["group_id"], unique=False)
    op.create_index(op.f("ix_findings_item_id"), "findings", ["item_id"], unique=False)
    op.create_table(
        "litter_posteriors",
        sa.Column("site_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("group_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("surveys", sa.Integer(), nullable=False),
        sa.Column("length_m", sa.Double(), nullable=False),
        sa.Column("items", sa.BigInteger(), nullable=False),
        sa.Column("per_100m", sa.Double(), nullable=True),
        sa.Column("per_100m_low", sa.Double(), nullable=True),
        sa.Column("per_100m_high", sa.Double(), nullable=True),
        sa.Column("prior_centre", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"],
            ["item_groups.id"],
            name=op.f("fk_litter_posteriors_group_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["site_id"], ["sites.id"], name=op.f("fk_litter_posteriors_site_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("site_id", "group_id", name=op.f("pk_litter_posteriors")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "site_aliases",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("site_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.ForeignKeyConstraint(
            ["change_id"], ["changes.id"], name=op.f("fk_site_aliases_change_id")
        ),
        sa.ForeignKeyConstraint(["site_id"], ["sites.id"], name=op.f("fk_site_aliases_site_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_site_aliases")),
        sa.UniqueConstraint("key", name=op.f("uq_site_aliases_key")),
    )
    op.create_index(op.f("ix_site_aliases_change_id"), "site_aliases", ["change_id"], unique=False)
    op.create_index(op.f("ix_site_aliases_site_id"), "site_aliases", ["site_id"], unique=False)
    op.create_table(
        "surveys",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("site_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("checklist_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("length_m", sa.Double(), nullable=True),
        sa.Column("area_m2", sa.Double(), nullable=True),
        sa.Column("event", sa.Text(), nullable=True),
        sa.Column("notes", sa.Text(), nullable=True),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint("event IN ('monitoring', 'clean-up')", name=op.f("ck_surveys_event")),
        sa.CheckConstraint("area_m2 BETWEEN 0.01 AND 100000000", name=op.f("ck_surveys_area_m2")),
        sa.CheckConstraint("length_m BETWEEN 0.1 AND 50000", name=op.f("ck_surveys_length_m")),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_surveys_campaign_id")
        ),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_surveys_change_id")),
        sa.ForeignKeyConstraint(
            ["checklist_id"], ["checklists.id"], name=op.f("fk_surveys_checklist_id")
        ),
        sa.ForeignKeyConstraint(["site_id"], ["sites.id"], name=op.f("fk_surveys_site_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_surveys")),
        sa.UniqueConstraint("site_id", "date", "key", name=op.f("uq_surveys_site_id_date_key")),
    )
    op.create_index(op.f("ix_surveys_campaign_id"), "surveys", ["campaign_id"], unique=False)
    op.create_index(op.f("ix_surveys_change_id"), "surveys", ["change_id"], unique=False)
    op.create_table(
        "tallies",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("site_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("until", sa.Date(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("campaign_key", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("item_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("surveys", sa.Integer(), nullable=False),
        sa.Column("found", sa.Integer(), nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint(
            "(group_id IS NULL) <> (item_id IS NULL)", name=op.f("ck_tallies_one_target")
        ),
        sa.CheckConstraint(
            "campaign_key = COALESCE(campaign_id, 0)", name=op.f("ck_tallies_campaign_key")
        ),
        sa.CheckConstraint("found <= surveys", name=op.f("ck_tallies_found_within_surveys")),
        sa.CheckConstraint(
            "found BETWEEN 0 AND 1000000000 AND found = CAST(found AS INTEGER)",
            name=op.f("ck_tallies_found"),
        ),
        sa.CheckConstraint(
            "surveys BETWEEN 1 AND 1000000 AND surveys = CAST(surveys AS INTEGER)",
            name=op.f("ck_tallies_surveys"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_tallies_campaign_id")
        ),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_tallies_change_id")),
        sa.ForeignKeyConstraint(["group_id"], ["item_groups.id"], name=op.f("fk_tallies_group_id")),
        sa.ForeignKeyConstraint(["item_id"], ["items.id"], name=op.f("fk_tallies_item_id")),
        sa.ForeignKeyConstraint(["site_id"], ["sites.id"], name=op.f("fk_tallies_site_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tallies")),
        sa.UniqueConstraint(
            "site_id",
            "until",
            "campaign_key",
            "group_id",
            name=op.f("uq_tallies_site_id_until_campaign_key_group_id"),
        ),
        sa.UniqueConstraint(
            "site_id",
            "until",
            "campaign_key",
            "item_id",
            name=op.f("uq_tallies_site_id_until_campaign_key_item_id"),
        ),
    )
    op.create_index(op.f("ix_tallies_campaign_id"), "tallies", ["campaign_id"], unique=False)
    op.create_index(op.f("ix_tallies_change_id"), "tallies", ["change_id"], unique=False)
    op.create_index(op.f("ix_tallies_group_id"), "tallies", ["group_id"], unique=False)
    op.create_index(op.f("ix_tallies_item_id"), "tallies", ["item_id"], unique=False)
    op.create_table(
        "visits",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("site_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("campaign_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("expect", sa.Double(), nullable=True),
        sa.Column("patchiness", sa.Double(), nullable=True),
        sa.Column("budget", sa.Double(), nullable=True),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint("budget BETWEEN 0 AND 1e+18", name=op.f("ck_visits_budget")),
        sa.CheckConstraint("expect BETWEEN 0 AND 1e+18", name=op.f("ck_visits_expect")),
        sa.CheckConstraint("patchiness BETWEEN 0 AND 1e+18", name=op.f("ck_visits_patchiness")),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_visits_campaign_id")
        ),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_visits_change_id")),
        sa.ForeignKeyConstraint(["site_id"], ["sites.id"], name=op.f("fk_visits_site_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_visits")),
        sa.UniqueConstraint("site_id", "campaign_id", name=op.f("uq_visits_site_id_campaign_id")),
    )
    op.create_index(op.f("ix_visits_campaign_id"), "visits", ["campaign_id"], unique=False)
    op.create_index(op.f("ix_visits_change_id"), "visits", ["change_id"], unique=False)
    op.create_table(
        "abundance_posteriors",
        sa.Column("visit_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("quadrants", sa.Integer(), nullable=False),
        sa.Column("area_m2", sa.Double(), nullable=False),
        sa.Column("particles", sa.BigInteger(), nullable=False),
        sa.Column("per_m2", sa.Double(), nullable=True),
        sa.Column("per_m2_low", sa.Double(), nullable=True),
        sa.Column("per_m2_high", sa.Double(), nullable=True),
        sa.Column("patchiness", sa.Double(), nullable=True),
        sa.Column("dispersion_index", sa.Double(), nullable=True),
        sa.Column("per_kg", sa.Double(), nullable=True),
        sa.Column("per_kg_low", sa.Double(), nullable=True),
        sa.Column("per_kg_high", sa.Double(), nullable=True),
        sa.Column("corrected_per_m2", sa.Double(), nullable=True),
        sa.Column("corrected_per_m2_low", sa.Double(), nullable=True),
        sa.Column("corrected_per_m2_high", sa.Double(), nullable=True),
        sa.Column("confirmed_per_m2", sa.Double(), nullable=True),
        sa.Column("confirmed_per_m2_low", sa.Double(), nullable=True),
        sa.Column("confirmed_per_m2_high", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["visit_id"],
            ["visits.id"],
            name=op.f("fk_abundance_posteriors_visit_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("visit_id", "model", name=op.f("pk_abundance_posteriors")),
    )
    op.create_table(
        "composition_posteriors",
        sa.Column("visit_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("polymer", sa.Text(), nullable=False),
        sa.Column("identified", sa.BigInteger(), nullable=False),
        sa.Column("share", sa.Double(), nullable=True),
        sa.Column("share_low", sa.Double(), nullable=True),
        sa.Column("share_high", sa.Double(), nullable=True),
        sa.Column("detected", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["visit_id"],
            ["visits.id"],
            name=op.f("fk_composition_posteriors_visit_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("visit_id", "polymer", name=op.f("pk_composition_posteriors")),
    )
    op.create_table(
        "quadrants",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("visit_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("date", sa.Date(), nullable=True),
        sa.Column("area_m2", sa.Double(), nullable=True),
        sa.Column("count", sa.Integer(), nullable=True),
        sa.Column("fraction_counted", sa.Double(), nullable=True),
        sa.Column("dry_mass_kg", sa.Double(), nullable=True),
        sa.Column("depth_cm", sa.Double(), nullable=True),
        sa.Column("mesh_um", sa.Double(), nullable=True),
        sa.Column("notes", sa.Text(), nullable=True),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint("area_m2 BETWEEN 1e-06 AND 100", name=op.f("ck_quadrants_area_m2")),
        sa.CheckConstraint(
            "count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)",
            name=op.f("ck_quadrants_count"),
        ),
        sa.CheckConstraint(
            "count IS NULL OR area_m2 IS NOT NULL", name=op.f("ck_quadrants_counted_has_area")
        ),
        sa.CheckConstraint("depth_cm BETWEEN 0 AND 1000", name=op.f("ck_quadrants_depth_cm")),
        sa.CheckConstraint(
            "dry_mass_kg BETWEEN 1e-06 AND 10000", name=op.f("ck_quadrants_dry_mass_kg")
        ),
        sa.CheckConstraint(
            "fraction_counted BETWEEN 1e-06 AND 1", name=op.f("ck_quadrants_fraction_counted")
        ),
        sa.CheckConstraint("mesh_um BETWEEN 0.01 AND 100000", name=op.f("ck_quadrants_mesh_um")),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f("fk_quadrants_change_id")),
        sa.ForeignKeyConstraint(["visit_id"], ["visits.id"], name=op.f("fk_quadrants_visit_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_quadrants")),
        sa.UniqueConstraint("visit_id", "key", name=op.f("uq_quadrants_visit_id_key")),
    )
    op.create_index(op.f("ix_quadrants_change_id"), "quadrants", ["change_id"], unique=False)
    op.create_table(
        "survey_counts",
        sa.Column("survey_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("item_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)",
            name=op.f("ck_survey_counts_count"),
        ),
        sa.ForeignKeyConstraint(["item_id"], ["items.id"], name=op.f("fk_survey_counts_item_id")),
        sa.ForeignKeyConstraint(
            ["survey_id"],
            ["surveys.id"],
            name=op.f("fk_survey_counts_survey_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("survey_id", "item_id", name=op.f("pk_survey_counts")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "visit_progress",
        sa.Column("visit_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("last_date", sa.Date(), nullable=True),
        sa.Column("quadrants_planned", sa.Integer(), nullable=True),
        sa.Column("quadrants_collected", sa.Integer(), nullable=False),
        sa.Column("quadrants_counted", sa.Integer(), nullable=False),
        sa.Column("particles", sa.BigInteger(), nullable=False),
        sa.Column("particles_waiting", sa.BigInteger(), nullable=False),
        sa.Column("particles_analysed", sa.BigInteger(), nullable=False),
        sa.Column("particles_identified", sa.BigInteger(), nullable=False),
        sa.Column("abundance_precision", sa.Double(), nullable=True),
        sa.Column("share_precision", sa.Double(), nullable=True),
        sa.Column("budget_unit", sa.Text(), nullable=True),
        sa.Column("budget", sa.Double(), nullable=True),
        sa.Column("budget_spent", sa.Double(), nullable=True),
        sa.Column("budget_left", sa.Double(), nullable=True),
        sa.Column("more_quadrants", sa.Integer(), nullable=True),
        sa.Column("identify", sa.BigInteger(), nullable=True),
        sa.Column("step", sa.Text(), nullable=True),
        sa.Column("next_step", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["visit_id"], ["visits.id"], name=op.f("fk_visit_progress_visit_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("visit_id", name=op.f("pk_visit_progress")),
    )
    op.create_table(
        "class_counts",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("quadrant_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint("kind IN ('shape', 'size')", name=op.f("ck_class_counts_kind")),
        sa.CheckConstraint(
            "count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)",
            name=op.f("ck_class_counts_count"),
        ),
        sa.ForeignKeyConstraint(
            ["change_id"], ["changes.id"], name=op.f("fk_class_counts_change_id")
        ),
        sa.ForeignKeyConstraint(
            ["quadrant_id"], ["quadrants.id"], name=op.f("fk_class_counts_quadrant_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_class_counts")),
        sa.UniqueConstraint(
            "quadrant_id", "kind", "key", name=op.f("uq_class_counts_quadrant_id_kind_key")
        ),
    )
    op.create_index(op.f("ix_class_counts_change_id"), "class_counts", ["change_id"], unique=False)
    op.create_table(
        "identifications",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("visit_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("quadrant_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.Column("polymer", sa.Text(), nullable=False),
        sa.Column("wording", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("particle", sa.Text(), nullable=True),
        sa.Column("batch", sa.Text(), nullable=True),
        sa.Column("shape", sa.Text(), nullable=True),
        sa.Column("colour", sa.Text(), nullable=True),
        sa.Column("size_mm", sa.Double(), nullable=True),
        sa.Column("method", sa.Text(), nullable=True),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("change_id", sa.Integer(), autoincrement=False, nullable=True),
        sa.CheckConstraint(
            "count BETWEEN 0 AND 1000000000 AND count = CAST(count AS INTEGER)",
            name=op.f("ck_identifications_count"),
        ),
        sa.CheckConstraint("score BETWEEN 0 AND 1", name=op.f("ck_identifications_score")),
        sa.CheckConstraint(
            "size_mm BETWEEN 1e-06 AND 1000", name=op.f("ck_identifications_size_mm")
        ),
        sa.ForeignKeyConstraint(
            ["change_id"], ["changes.id"], name=op.f("fk_identifications_change_id")
        ),
        sa.ForeignKeyConstraint(
            ["quadrant_id"], ["quadrants.id"], name=op.f("fk_identifications_quadrant_id")
        ),
        sa.ForeignKeyConstraint(
            ["visit_id"], ["visits.id"], name=op.f("fk_identifications_visit_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_identifications")),
    )
    op.create_index(
        op.f("ix_identifications_change_id"), "identifications", ["change_id"], unique=False
    )
    op.create_index(
        op.f("ix_identifications_quadrant_id"), "identifications", ["quadrant_id"], unique=False
    )
    op.create_index(
        op.f("ix_identifications_visit_id"), "identifications", ["visit_id"], unique=False
    )
    _add_built_in_groups()


def _add_built_in_groups() -> None:
    op.execute(
        "INSERT INTO item_groups (id, name, key, rule) VALUES (1, 'total', 'total', 'total'),"
        " (2, 'macro', 'macro', 'macro'), (3, 'fhp', 'fhp', 'members')"
    )
    op.execute(
        "INSERT INTO items (id, code, key, list, in_total, in_macro)"
        " VALUES (1, 'G96', 'g96', 'G', TRUE, TRUE), (2, 'G144', 'g144', 'G', TRUE, TRUE)"
    )
    op.execute("INSERT INTO group_members (group_id, item_id) VALUES (3, 1), (3, 2)")
