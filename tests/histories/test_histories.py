"""Random histories of sheets that change, each held against a simple model at every step.

MPSTORE_HISTORIES=0:5000 runs those seeds, and MPSTORE_HISTORIES=17:18 one of them. With -s, it
prints how often each step, layout and option came up.
"""

import os
import traceback
from collections import Counter

import pytest
from histories.contents import Contents
from histories.hand_steps import HAND_STEPS
from histories.history import History
from histories.sheet_steps import SHEET_STEPS, again

SEEDS = range(*map(int, os.environ.get("MPSTORE_HISTORIES", "0:60").split(":")))


def live(history):
    steps = SHEET_STEPS | HAND_STEPS if history.chance(0.7) else SHEET_STEPS
    for _ in range(history.random.randint(6, 10)):
        history.take_a_step(steps)
    for sheet in history.files.values():
        again(history, sheet)
    differences = history.store.check()
    assert differences.empty, f"Posteriors are out of date:\n{differences}"


def test_the_store_follows_its_sheets(store, tmp_path):
    contents, failures, seen = Contents(store), {}, Counter()
    for seed in SEEDS:
        contents.empty()
        history = History(seed, store, contents, tmp_path)
        try:
            live(history)
        except Exception as error:
            is_explained = isinstance(error, AssertionError)
            fault = str(error) if is_explained else traceback.format_exc()
            failures[seed] = "\n".join([f"Seed {seed}:", *history.story, fault])
        seen += history.seen
    print(dict(sorted(seen.items())))
    if failures:
        shortest = sorted(failures.values(), key=len)[:3]
        pytest.fail("\n\n".join([f"These seeds fail: {list(failures)}", *shortest]), pytrace=False)
