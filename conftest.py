import pytest

from lambent.corpora.graph import sketch


@pytest.fixture(autouse=True)
def _doctest_names(doctest_namespace):
    doctest_namespace["sketch"] = sketch
