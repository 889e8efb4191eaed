r"""Proofs for sentences whose formulas are given, as in TLGbank's files of supertags.

Formulas leave some attachments open. `extract` lets the bundled French model choose among them; with no scores for
the heads, a word takes the nearest one that gives a proof.

>>> from lambent.corpora.french.supertags import read
>>> tree = read(("example.txt", 1, "Ada|NPP|np dort|V|dl(0,np,s) .|PONCT|dl(0,s,txt)"))
>>> record = prove_supertags(tagged_record(tree))
>>> record.status, record.readings[0].goal, record.graph.heads
('proved', txt, [1, -1, 1])
"""

from functools import cache

import numpy as np

from lambent.certify import derived_reading
from lambent.corpora.french.supertags import tagged_record
from lambent.corpora.graph import Tree
from lambent.extraction.lambek.attachments import with_punctuation
from lambent.extraction.settings import Settings
from lambent.logic.postulates import find_logic
from lambent.network.model import BUNDLED, Model, bundled_languages
from lambent.network.scorer import Network
from lambent.parsing.chart import Chart, Level
from lambent.parsing.lambek.rules import LambekRules
from lambent.parsing.scores import Matrix, Scores
from lambent.record import Arcs, Record

_LEVELS = (Level(0, 0, 100), Level(0, 0, 1000, 0.5))
_DISTANCE = 0.02  # the cost of each word that an arc spans
_LEAST = 1e-12  # the probability that stands in for none


def extract(tree: Tree, settings: Settings) -> Record:
    record, network = tagged_record(tree), _network()
    return prove_supertags(record, next(network.batches([record.words])).heads[0] if network else None)


def prove_supertags(record: Record, heads: Matrix | None = None) -> Record:
    """Give a tagged record its best proof and that proof's arcs. `heads` are log probabilities, as for `Scores`."""
    length, logic = len(record.tokens), find_logic("french")
    search = _chart().search(_scores(record, near_heads(length) if heads is None else heads))
    if parse := next(iter(search), None):
        record.status, record.logic = "proved", logic.source
        record.readings = [derived_reading(parse.proof, length, "lambek", logic)]
        record.graph = Arcs(with_punctuation(parse.heads(length)))
    elif search.exhausted:
        record.status, record.reason = "undecided", "the search ran out of steps"
    else:
        record.status, record.reason = "failed", "these formulas have no proof"
    return record


def near_heads(length: int) -> Matrix:
    """Scores of heads that fall with the distance. Any word may be the root."""
    places = np.arange(length)
    distances = np.abs(places[:, None] - places).astype(float)
    np.fill_diagonal(distances, length)
    return -_DISTANCE * np.hstack([np.ones((length, 1)), distances])


def _scores(record: Record, heads: Matrix) -> Scores:
    options = [token.supertags or [(None, 1.0)] for token in record.tokens]
    columns = {type_: column for column, type_ in enumerate(dict.fromkeys(t for word in options for t, _ in word))}
    tags = np.full((len(options), len(columns)), -np.inf)
    for row, word in zip(tags, options, strict=True):
        for type_, probability in word:
            row[columns[type_]] = np.log(max(probability, _LEAST))
    return Scores(list(columns), tags, heads)


@cache
def _network() -> Network | None:
    return Network(Model(BUNDLED / "fr")) if "fr" in bundled_languages() else None


@cache
def _chart() -> Chart:
    return Chart(LambekRules(), _LEVELS)
