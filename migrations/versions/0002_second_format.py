"""The second stored format."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _extend_posteriors()
    _add_sheets()
    _index_revisions()
    _extend_samples()
    _add_spikes()
    _extend_items()
    _add_litter_results()


def _identity(table: str) -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("change_id", sa.Integer(), autoincrement=False),
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name=op.f(f"fk_{table}_change_id")),
        sa.Index(f"ix_{table}_change_id", "change_id"),
    ]


def _extend_samples() -> None:
    with op.batch_alter_table("quadrants") as table:
        table.add_column(sa.Column("volume_l", sa.Double()))
        table.add_column(sa.Column("batch", sa.Text()))
        table.drop_constraint(op.f("ck_quadrants_counted_has_area"), type_="check")
        table.create_check_constraint(
            op.f("ck_quadrants_counted_has_measure"),
            "count IS NULL OR COALESCE(area_m2, dry_mass_kg, volume_l) IS NOT NULL",
        )
        table.create_check_constraint(
            op.f("ck_quadrants_volume_l"), "volume_l BETWEEN 1e-06 AND 10000000"
        )
    with op.batch_alter_table("class_counts") as table:
        table.drop_constraint(op.f("ck_class_counts_kind"), type_="check")
        table.create_check_constraint(
            op.f("ck_class_counts_kind"), "kind IN ('shape', 'colour', 'size')"
        )
    op.add_column("blanks", sa.Column("batch", sa.Text()))
    for name in ("sites", "quadrants", "surveys"):
        op.add_column(name, sa.Column("tags", sa.Text()))
    for name in ("area_assumed", "allow_mixed"):
        op.add_column("campaigns", sa.Column(name, sa.Boolean()))
    for name in ("mass", "volume", "fraction"):
        op.add_column("campaigns", sa.Column(name, sa.Double()))


def _extend_items() -> None:
    for name in ("material", "same_as"):
        op.add_column("items", sa.Column(name, sa.Text()))
    for name in ("single_use", "fishery", "macro"):
        op.add_column("items", sa.Column(name, sa.Boolean()))
    op.execute("UPDATE items SET in_macro = FALSE WHERE code IN ('G909', 'G911', 'G932')")


def _add_litter_results() -> None:
    op.create_index("ix_surveys_date", "surveys", ["date"])
    op.create_table(
        "survey_results",
        sa.Column("survey_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("total", sa.BigInteger()),
        sa.Column("macro", sa.BigInteger()),
        sa.Column("on_old_form", sa.Boolean(), nullable=False),
        sa.Column("counts", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("survey_id", name=op.f("pk_survey_results")),
        sa.ForeignKeyConstraint(
            ["survey_id"],
            ["surveys.id"],
            name=op.f("fk_survey_results_survey_id"),
            ondelete="CASCADE",
        ),
    )
    dates = ("first_date", "last_date", "period_start", "period_end")
    op.create_table(
        "assessments",
        sa.Column("pool_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("region", sa.Text(), nullable=False),
        sa.Column("surveys", sa.Integer(), nullable=False),
        sa.Column("sites", sa.Integer(), nullable=False),
        sa.Column("median_per_100m", sa.Double()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("more_surveys_needed", sa.Integer(), nullable=False),
        sa.Column("probability_under", sa.Double()),
        *(sa.Column(name, sa.Date()) for name in dates),
        sa.Column("surveys_left_out", sa.Integer(), nullable=False),
        sa.Column("left_out_because", sa.Text()),
        sa.PrimaryKeyConstraint("pool_id", "region", name=op.f("pk_assessments")),
    )
    op.create_table(
        "known_items",
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("list", sa.Text(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("material", sa.Text()),
        sa.PrimaryKeyConstraint("code", name=op.f("pk_known_items")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "group_codes",
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("target", "code", name=op.f("pk_group_codes")),
        sqlite_with_rowid=False,
    )


def _add_spikes() -> None:
    op.create_table(
        "spikes",
        *_identity("spikes"),
        sa.Column("campaign_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("added", sa.Integer(), nullable=False),
        sa.Column("recovered", sa.Integer(), nullable=False),
        sa.Column("batch", sa.Text()),
        sa.CheckConstraint(
            "added BETWEEN 1 AND 1000000000 AND added = CAST(added AS INTEGER)",
            name=op.f("ck_spikes_added"),
        ),
        sa.CheckConstraint(
            "recovered BETWEEN 0 AND 1000000000 AND recovered = CAST(recovered AS INTEGER)",
            name=op.f("ck_spikes_recovered"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_spikes_campaign_id")
        ),
        sa.UniqueConstraint("campaign_id", "key", name=op.f("uq_spikes_campaign_id_key")),
    )


def _add_sheets() -> None:
    texts = ("name", "kind", "options", "headers", "digest", "rejected")
    op.create_table(
        "sheets",
        *_identity("sheets"),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        sa.UniqueConstraint("kind", "name", name=op.f("uq_sheets_kind_name")),
    )
    op.create_table(
        "sheet_entries",
        *_identity("sheet_entries"),
        sa.Column("sheet_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("record_id", sa.Integer(), nullable=False),
        sa.Column("said", sa.Text(), nullable=False),
        sa.Column("incidental", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["sheet_id"], ["sheets.id"], name=op.f("fk_sheet_entries_sheet_id")
        ),
        sa.Index("ix_sheet_entries_sheet_id", "sheet_id"),
        sa.Index("ix_sheet_entries_table_name_record_id", "table_name", "record_id"),
    )


def _index_revisions() -> None:
    """Give columns of their own to the values that undo and history look revisions up by."""
    for name in ("made_by_id", "site_id", "visit_id"):
        op.add_column("revisions", sa.Column(name, sa.Integer()))
        op.create_index(f"ix_revisions_{name}", "revisions", [name])
    connection = op.get_bind()
    found = []
    for key, text in connection.execute(sa.text("SELECT id, old_values FROM revisions")):
        old = json.loads(text or "{}")
        found.append({"id": key} | {n: old.get(n) for n in ("change_id", "site_id", "visit_id")})
    if found:
        fill = "UPDATE revisions SET made_by_id = :change_id, site_id = :site_id, visit_id = :visit_id WHERE id = :id"
        connection.execute(sa.text(fill), found)


def _extend_posteriors() -> None:
    # Every upgrade ends by computing the posteriors afresh.
    op.execute("DELETE FROM composition_posteriors")
    with op.batch_alter_table("composition_posteriors") as table:
        table.add_column(sa.Column("effective_identified", sa.Double(), nullable=False))
        table.add_column(sa.Column("describes_beach", sa.Boolean(), nullable=False))
        table.add_column(sa.Column("unidentified_part", sa.Double(), nullable=False))
    op.execute("DELETE FROM abundance_posteriors")
    rates = ("corrected_per_kg", "confirmed_per_kg", "per_l", "corrected_per_l", "confirmed_per_l")
    figures = [rate + end for rate in rates for end in ("", "_low", "_high")]
    with op.batch_alter_table("abundance_posteriors") as table:
        table.alter_column("area_m2", nullable=True)
        for name in (*figures, "dry_mass_kg", "volume_l", "mesh_um", "depth_cm", "above_blanks"):
            table.add_column(sa.Column(name, sa.Double()))
        table.add_column(sa.Column("unit", sa.Text(), nullable=False))
        table.add_column(sa.Column("blanks", sa.Integer(), nullable=False))
    op.add_column("visit_progress", sa.Column("not_pooled", sa.Text()))
    op.add_column("visit_progress", sa.Column("abundance_error", sa.Double()))
    op.add_column("visit_progress", sa.Column("share_error", sa.Double()))
    op.add_column("visit_progress", sa.Column("fraction_counted", sa.Double()))
