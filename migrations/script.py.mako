"""${message}"""

import sqlalchemy as sa
from alembic import op

revision = "${up_revision}"
down_revision = "${down_revision}"


def upgrade() -> None:
    # Change tables inside op.batch_alter_table, name every constraint, and import nothing from
    # mpstore. Then set REVISION in mpstore/database/connection.py.
    raise NotImplementedError
