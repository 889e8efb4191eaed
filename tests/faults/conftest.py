import sys
from pathlib import Path

import pytest

_ROOT = Path(__file__).parent.parent.parent
sys.path.append(str(_ROOT / "fuzz"))


@pytest.fixture(scope="session")
def format1():
    return _ROOT / "tests" / "format1"
