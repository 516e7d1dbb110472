"""Importing this loads what mpstore would load only on first use, for `children` to inherit.

It saves each child the time, and one under another account may be unable to read Python's files.
"""

import tempfile

from example_stores import fill

from mpstore import Store

with tempfile.TemporaryDirectory() as folder, Store.create(f"{folder}/rehearsal.db") as store:
    fill(f"{folder}/rehearsal.db")
    store.summary()
    store.backup(f"{folder}/copy.db")
