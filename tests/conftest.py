import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from dutch_trees import treebank
from hypothesis import settings

from lambent.cli import lambent
from lambent.corpora.sources import pieces
from lambent.extraction.settings import Settings
from lambent.parsing.banks import extract_piece

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    if not (folder := os.environ.get("LAMBENT_CORPORA")):
        pytest.skip("LAMBENT_CORPORA does not name the folder of corpora")
    return Path(folder)


@pytest.fixture(scope="session")
def dutch_bank(tmp_path_factory):
    """The records of the invented Dutch trees, by name."""
    path = tmp_path_factory.mktemp("dutch") / "trees.xml"
    path.write_text(treebank(), "utf-8")
    return {record.id: record for record in (extract_piece(piece, Settings()) for piece in pieces([path]))}


@pytest.fixture
def command():
    """Run the command line in this process. A traceback fails the test."""

    def run(*arguments, stdin=None):
        return CliRunner().invoke(lambent, [*map(str, arguments)], input=stdin, catch_exceptions=False)

    return run
