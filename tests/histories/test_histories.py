"""Random histories of sheets that change, each held against a simple model at every step.

MPSTORE_HISTORIES=0:5000 runs those seeds, and MPSTORE_HISTORIES=17:18 one of them.
"""

import os
import traceback
from collections import Counter

import pytest
from histories.contents import Contents
from histories.history import History

SEEDS = range(*map(int, os.environ.get("MPSTORE_HISTORIES", "0:30").split(":")))


def test_the_store_follows_its_sheets(store, tmp_path):
    contents, failures, seen = Contents(store), {}, Counter()
    for seed in SEEDS:
        contents.empty()
        history = History(seed, store, contents, tmp_path)
        try:
            history.run()
        except Exception as error:
            fault = str(error) if isinstance(error, AssertionError) else traceback.format_exc()
            failures[seed] = "\n".join([f"Seed {seed}:", *history.story, fault])
        seen += history.seen
    print(dict(sorted(seen.items())))
    if failures:
        shortest = sorted(failures.values(), key=len)[:3]
        pytest.fail("\n\n".join([f"These seeds fail: {list(failures)}", *shortest]), pytrace=False)
