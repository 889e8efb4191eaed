import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    if not (folder := os.environ.get("LAMBENT_CORPORA")):
        pytest.skip("LAMBENT_CORPORA does not name the folder of corpora")
    return Path(folder)
