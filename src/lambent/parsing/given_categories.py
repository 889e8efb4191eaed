r"""CCG derivations for sentences whose categories are given. With no model to ask, a word takes the nearest head.

>>> from lambent.corpora.supertagged import read
>>> record = extract(read(("example.stagged", 1, r"Ada|NNP|N ,|,|, sings|VBZ|S[dcl]\NP")))
>>> record.status, record.readings[0].types
('proved', [N, None, S[dcl]\NP])
"""

from functools import cache

from lambent.certify import derived_reading
from lambent.corpora.graph import Tree
from lambent.extraction.settings import Settings
from lambent.logic.derivations import punctuate, word_heads
from lambent.logic.postulates import find_logic
from lambent.parsing.chart import Chart, Level
from lambent.parsing.combinatory import CombinatoryRules
from lambent.parsing.lambek.supertagged import near_heads
from lambent.parsing.scores import Scores
from lambent.record import Arcs, Record

_LEVELS = (Level(0, 0, 1500, 0.1), Level(0, 0, 6000, 1.0))


def extract(tree: Tree, settings: Settings | None = None) -> Record:
    """The record keeps the categories as supertags, proved or not; a comma that the proof absorbs loses its own."""
    record = Record(id=tree.id, text=tree.text, calculus="ccg", status="proved", tokens=tree.tokens)
    given = [token.supertags[0][0] if token.supertags else None for token in tree.tokens]
    search = _chart().search(Scores.given(given, near_heads(len(given))))
    for parse in search:
        derivation = punctuate(parse.proof, record.words)
        reading = derived_reading(derivation, len(given), "ccg", find_logic("NL"))
        absorbed = [token for token, type_ in zip(tree.tokens, reading.types, strict=True) if type_ is None]
        if not any(any(map(str.isalnum, token.form)) for token in absorbed):
            for token in absorbed:
                token.supertags = [(None, 1.0)]
            record.readings, record.graph = [reading], Arcs(word_heads(derivation, len(given)))
            return record
    if search.exhausted:
        record.status, record.reason = "undecided", "the search ran out of steps"
    else:
        record.status, record.reason = "failed", "these categories have no derivation"
    return record


@cache
def _chart() -> Chart:
    return Chart(CombinatoryRules(), _LEVELS)
