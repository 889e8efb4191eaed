"""The dictionaries of lemmas, on forms that rules for endings get wrong."""

import pytest

from lambent.network.lemmas import Lemmatiser

PAST, PARTICIPLE = "VERB\tWW(pv,verl,ev)", "VERB\tWW(vd,vrij,zonder)"
CASES = {
    ("nl", PAST): "ving:vangen genoot:genieten draaide:draaien",
    ("nl", PARTICIPLE): "geëxploiteerd:exploiteren opgerold:oprollen gemolken:melken",
    ("nl", "DET\tVNW"): "meeste:meeste minder:minder",
    ("fr", "VERB\tV"): "prennent:prendre croyait:croire naquit:naître jette:jeter",
    ("fr", "PRON\tCLS"): "elle:elle il:il",
    ("en", "VERB\tVBD"): "ruled:rule joked:joke fought:fight stopped:stop",
}


@pytest.mark.parametrize(("language", "tag"), CASES)
def test_lemmas(language, tag):
    wanted = dict(pair.split(":") for pair in CASES[language, tag].split())
    assert {form: Lemmatiser({}, language)(form, tag) for form in wanted} == wanted
