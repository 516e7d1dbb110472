"""The second stored format."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _extend_posteriors()


def _extend_posteriors() -> None:
    # Every upgrade ends by computing the posteriors afresh.
    op.execute("DELETE FROM composition_posteriors")
    with op.batch_alter_table("composition_posteriors") as table:
        table.add_column(sa.Column("effective_identified", sa.Double(), nullable=False))
        table.add_column(sa.Column("describes_beach", sa.Boolean(), nullable=False))
        table.add_column(sa.Column("unidentified_part", sa.Double(), nullable=False))
    op.add_column("abundance_posteriors", sa.Column("above_blanks", sa.Double()))
    op.add_column("visit_progress", sa.Column("abundance_error", sa.Double()))
    op.add_column("visit_progress", sa.Column("share_error", sa.Double()))
