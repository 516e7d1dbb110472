from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real data and expected values, which is no part of this repository."""
    if not (SHARED / "data").is_dir():
        pytest.skip("the real data is not at ../shared")
    return SHARED
