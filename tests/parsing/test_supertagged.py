"""Proofs from given supertags, in both directional calculi."""

import pytest

from lambent.checking import check_record
from lambent.corpora.graph import spaced_tokens
from lambent.logic.notation import read_type
from lambent.parsing.supertagged import near_heads, prove_supertags
from lambent.record import Record


def proved(sentence, calculus):
    words = [word.split("|") for word in sentence.split()]
    text, tokens = spaced_tokens([form for form, *_ in words])
    for token, (_, *types) in zip(tokens, words, strict=True):
        token.supertags = [(read_type(type_, calculus), 1 / len(types)) for type_ in types] or [(None, 1.0)]
    record = Record(id="1", text=text, calculus=calculus, status="tagged", tokens=tokens)
    check_record(prove_supertags(record, near_heads(len(tokens))))
    return record


@pytest.mark.parametrize(
    ("sentence", "calculus"),
    [
        (r"son|N of|(N\N)/N king|N of|(N\N)/N Gaul|N", "ccg"),
        (r"fils|n du|(n\n)/n roi|n de|(n\n)/np Gaule|np|pp", "lambek"),
    ],
)
def test_a_modifier_takes_the_nearest_head(sentence, calculus):
    assert proved(sentence, calculus).graph.heads == [-1, 0, 1, 2, 3]


@pytest.mark.parametrize(
    ("sentence", "calculus"),
    [("the|NP/N she|NP/PP", "ccg"), (r"Ada|np oh dort|np\s", "lambek"), (r"yes|S[intj] sir|,", "ccg")],
)
def test_supertags_fail_if_they_do_not_fit_or_leave_a_word_out(sentence, calculus):
    record = proved(sentence, calculus)
    assert (record.status, record.reason) == ("failed", "these supertags have no proof")
    assert all(token.supertags for token in record.tokens)
