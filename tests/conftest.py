import os
from pathlib import Path

import pytest
from hypothesis import settings

# The models here are too small to gain from threads, which stall on a busy machine.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    path = Path(__file__).parents[2] / "shared" / "data"
    if not path.is_dir():
        pytest.skip("the public corpora are not in ../shared/data")
    return path
