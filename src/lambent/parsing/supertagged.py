r"""Proofs for sentences whose supertags are given, as in the files of TLGbank and the Parallel Meaning Bank.

Supertags leave some attachments open. A bundled model chooses among them, if its language offers that for the calculus.
With no model to ask, a word takes the nearest head that gives a proof.

>>> from lambent.calculi.ccg.notation import category
>>> from lambent.record import Token
>>> tokens = [Token("Ada", 0, 3), Token(",", 3, 4), Token("sings", 5, 10)]
>>> for token, text in zip(tokens, ("N", ",", r"S[dcl]\NP")):
...     token.supertags = [(category(text), 1.0)]
>>> record = prove_supertags(Record(id="1", text="Ada, sings", calculus="ccg", status="tagged", tokens=tokens))
>>> record.status, record.readings[0].types, record.graph.heads
('proved', [N, None, S[dcl]\NP], [2, 0, -1])
"""

from functools import cache

import numpy as np

from lambent.bundle import bundled_languages, language_table, model_folder
from lambent.calculi import CALCULI, Calculus
from lambent.calculi.ccg.derivations import word_heads
from lambent.calculi.lambek.multimodal import CHART_LOGIC
from lambent.certify import Claim, certify
from lambent.extraction.lambek.attachments import with_punctuation
from lambent.logic.postulates import find_logic
from lambent.logic.types import CalculusName
from lambent.network.model import Model
from lambent.network.scorer import Network
from lambent.parsing.chart import Chart
from lambent.parsing.rules import Level, rules_of
from lambent.parsing.scores import Matrix, Scores
from lambent.record import Arcs, Record

_LEVELS = (Level(0, 0, 100), Level(0, 0, 1000, 0.5))
_DISTANCE = 0.02  # the cost of each word that an arc spans
_LEAST = 1e-12  # the probability that stands in for none


def prove_supertags(record: Record, heads: Matrix | None = None) -> Record:
    """Give a tagged record its best proof and that proof's arcs. `heads` are log probabilities, as for `Scores`.

    The record keeps its supertags, proved or not, except that a comma which the proof absorbs loses its own.
    """
    calculus, chart = _parser(record.calculus)
    length = len(record.tokens)
    search = chart.search(_scores(record, _likely_heads(record) if heads is None else heads))
    for parse in search:
        proof = chart.rules.complete(parse.proof, record.words)
        for reading in certify(record, [Claim(proof)], calculus).readings:
            for token, type_ in zip(record.tokens, reading.types, strict=True):
                token.supertags = token.supertags if type_ else [(None, 1.0)]
            found = word_heads(proof, length) if calculus.combinatory else with_punctuation(parse.heads(length))
            record.graph = Arcs(found)
            return record
    if search.exhausted:
        record.status, record.reason = "undecided", "the search ran out of steps"
    else:
        record.status, record.reason = "failed", "these supertags have no proof"
    return record


def near_heads(length: int) -> Matrix:
    """Scores of heads that fall with the distance. Any word may be the root."""
    places = np.arange(length)
    distances = np.abs(places[:, None] - places).astype(float)
    np.fill_diagonal(distances, length)
    return -_DISTANCE * np.hstack([np.ones((length, 1)), distances])


def _likely_heads(record: Record) -> Matrix:
    if network := _attaching(record.calculus):
        heads: Matrix = next(network.batches([record.words])).heads[0]
        return heads
    return near_heads(len(record.tokens))


def _scores(record: Record, heads: Matrix) -> Scores:
    options = [token.supertags or [(None, 1.0)] for token in record.tokens]
    columns = {type_: column for column, type_ in enumerate(dict.fromkeys(t for word in options for t, _ in word))}
    tags = np.full((len(options), len(columns)), -np.inf)
    for row, word in zip(tags, options, strict=True):
        for type_, probability in word:
            row[columns[type_]] = np.log(max(probability, _LEAST))
    return Scores(list(columns), tags, heads)


@cache
def _attaching(name: CalculusName) -> Network | None:
    codes = [code for code in bundled_languages() if language_table(code).get("attaches") == name]
    return Network(Model(model_folder(codes[0]))) if codes else None


@cache
def _parser(name: CalculusName) -> tuple[Calculus, Chart]:
    calculus = CALCULI[name].with_logic(find_logic(CHART_LOGIC))
    return calculus, Chart(rules_of(calculus), _LEVELS)
