"""The reader of WordNet, on senses that its own browser shows."""

import pytest

from lambent.wordnet import ANTONYM, HYPERNYM, find_wordnet, open_wordnet

pytestmark = pytest.mark.skipif(not find_wordnet("nl"), reason="NLTK_DATA has no wordnets")


def test_senses_and_links():
    english = open_wordnet("en")
    dog = english.senses("dog", "n")[0]
    assert [english.name(one) for one in english.synset(dog).linked(HYPERNYM)] == [
        "canine.n.02",
        "domestic_animal.n.01",
    ]
    assert english.count("dog", dog) == 42 and not english.senses("dogx", "n")
    assert english.name(english.synset(english.senses("wet", "a")[0]).linked(ANTONYM)[0]) == "dry.a.01"
    assert dog in open_wordnet("nl").senses("hond", "n") and dog in open_wordnet("fr").senses("chien", "n")


def test_every_adverb_is_found():
    english = open_wordnet("en")
    assert all(word in english.synset(english.senses(word, "r")[0]).words for word in english.lemmas("r"))
