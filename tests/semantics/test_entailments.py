"""From raw text to inferences: the bundled models and lexicons, judged by two provers.

NLTK's resolution prover is the formulas' own consumer, but it can confuse two witnesses and gives no countermodel.
So it is asked for the proofs that need no equality, proposition or donkey pronoun, and Z3 for both answers.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest
from nltk.inference import ResolutionProver
from nltk.sem.logic import Expression
from semantics.solving import entails

import lambent

PROBLEMS = tomllib.loads(Path(__file__).with_name("entailments.toml").read_text("utf-8"))
parser_for = cache(lambent.load)


def sentences_of(problem):
    return [sentence.strip() for sentence in re.findall(r"[^.]+\.", re.sub("=/?>", "", problem))]


@cache
def formula(language, sentence):
    record = parser_for(language)(sentence, meanings=language)
    assert record.status == "proved" and "Mentioned" not in record.readings[0].meaning, "not parsed as a clause"
    return Expression.fromstring(record.readings[0].meaning)


@pytest.mark.parametrize("language", PROBLEMS)
def test_there_are_thirty_sentences(language):
    assert len({sentence for problem in PROBLEMS[language] for sentence in sentences_of(problem)}) >= 30


@pytest.mark.parametrize(("language", "problem"), [(code, problem) for code in PROBLEMS for problem in PROBLEMS[code]])
def test_entailment(language, problem):
    *premises, conclusion = (formula(language, sentence) for sentence in sentences_of(problem))
    assert not any(part.free() for part in (*premises, conclusion))
    assert entails(premises, conclusion) is ("=>" in problem), [*map(str, (*premises, conclusion))]
    beyond_nltk = " it." in problem or any(
        sign in str(part) for part in (*premises, conclusion) for sign in ("<->", " = ")
    )
    assert "=/>" in problem or beyond_nltk or ResolutionProver().prove(conclusion, premises)
