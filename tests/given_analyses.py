"""Invented sentences with their types or trees given, so that what is tested on them does not depend on a model."""

from pathlib import Path
from tempfile import TemporaryDirectory

from dutch_trees import alpino_xml

from lambent.corpora.french.grail import show_formula
from lambent.corpora.sources import pieces
from lambent.extraction.settings import Settings
from lambent.logic.notation import read_type
from lambent.parsing.banks import extract_piece


def _extracted(text):
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "given.txt").write_text(text, "utf-8")
        [record] = [extract_piece(piece, Settings()) for piece in pieces([path])]
    assert record.status == "proved", record.reason
    return record


def english(line):
    """Each token is `word|Penn tag|category`."""
    return _extracted(line)


def french(line):
    """Each token is `word|MElt tag|type`."""
    items = (item.split("|") for item in line.split())
    return _extracted(
        " ".join(f"{form}|{tag}|{show_formula(read_type(type_, 'lambek'))}" for form, tag, type_ in items)
    )


def dutch(sketch):
    """A word's form is its lemma, and one with a capital is a name."""
    record = _extracted(alpino_xml(sketch))
    for token in record.tokens:
        token.lemma, token.pos = token.form, "PROPN" if token.form[0].isupper() else token.pos
    return record
