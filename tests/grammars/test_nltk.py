"""Lexicons for NLTK give the meanings that NLTK's own chart parser gives, once that tells `/` from `\\`."""

import pytest
from nltk.ccg import chart, lexicon
from nltk.ccg.api import Direction
from nltk.sem.logic import Expression

from lambent import check_record
from lambent.bank import decode_record, encode_record
from lambent.grammars import read_grammar

LEXICON = r"""
    :- S, NP, N   # the first is the goal
    :- VP
    Det :: NP/N
    Verb :: S\NP[sg]/NP

    Ada => NP[sg,f] {ada}
    we --> NP[pl] {we}
    the => Det {\P.the(P)}
    the => NP[sg]/N[sg] {\P.the(P)}
    every => (S/(S\NP))/N {\P Q.all x.(P(x) -> Q(x))}
    some => (S\(S/NP))/N {\P Q.exists x.(P(x) & Q(x))}
    cat => N[sg] {\x.cat(x)}
    notes => N[pl] {\x.note(x)}
    sees => Verb {\y x.see(x,y)}
    sleeps => S\NP[sg] {\x.sleep(x)}
    says => S\NP/S[emb] {\P x.say(x,P)}
    that => S[emb]/S {\P.P}
    today => S\S {\P.today(P)}
    if => (S\S)/S {\P Q.(P -> Q)}
    which => (N\N)/(S/NP) {\P Q x.(Q(x) & P(x))}
    will => S\NP/VP {\P x.will(P(x))}
    burn => VP/NP {\y x.burn(x,y)}
    without => (VP\VP)/VP[ing] {\Q P x.(P(x) & -Q(x))}
    reading => VP[ing]/NP {\y x.read(x,y)}
    and => var\.,var/.,var {\Q P.both(P,Q)}
    only => NP/,NP {\x.only(x)}
"""
SENTENCES = [
    "Ada sleeps",
    "we sleeps",
    "the cat sleeps",
    "the notes sleeps",
    "every cat sees some cat",
    "Ada says that Ada sleeps today",
    "Ada says Ada sleeps",
    "Ada sleeps if that Ada sleeps",
    "that Ada sleeps",
    "Ada sees the notes which we will burn",
    "Ada sees the notes which we will burn without reading",
    "Ada sees the notes which Ada sees only",
    "Ada sees Ada and the cat",
    "Ada sleeps and Ada sees the cat today",
    "Ada sees today the cat",
]
RULES = {"": chart.DefaultRuleSet, "rules application": chart.ApplicationRuleSet}


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("sentence", SENTENCES)
def test_the_meanings_are_those_of_nltk(sentence, rules, monkeypatch):
    lax = Direction.can_unify
    monkeypatch.setattr(Direction, "can_unify", lambda one, two: lax(one, two) if one.dir() == two.dir() else None)
    trees = chart.CCGChartParser(lexicon.fromstring(LEXICON, True), RULES[rules]).parse(sentence.split())
    expected = [tree.label()[0].semantics() for tree in trees]
    record = read_grammar(LEXICON + rules)(sentence)
    check_record(decode_record(encode_record(record)))
    found = [Expression.fromstring(reading.meaning) for reading in record.readings]
    assert all(meaning in found for meaning in expected) and all(meaning in expected for meaning in found)
    assert all(found.count(meaning) == 1 for meaning in found)
    assert record.status == ("proved" if expected else "failed")
