import gzip
import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lambent.text.cleaning import clean_words
from lambent.text.sentences import split_sentences
from lambent.text.tokeniser import Tokeniser, split_at_spaces

DUTCH = Tokeniser("nl")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Hij betaalt 1.000,50 of f 25,-.", "Hij betaalt 1.000,50 of f 25,- ."),
        ("in- en uitvoer, enz.", "in- en uitvoer , enz."),
        ("J.P. de Wit slikt vitamine C.", "J.P. de Wit slikt vitamine C ."),
        (
            "Zie www.example.org/a?b=1, of mail a.b@example.org.",
            "Zie www.example.org/a?b=1 , of mail a.b@example.org .",
        ),
        ("‘Zo’n ’s-Gravenhage’, zei ze…", "‘ Zo’n ’s-Gravenhage ’ , zei ze …"),
        ("'t Is 'mooi'!?", "'t Is ' mooi ' !?"),
        ("Goed 👍🏽❤️ #weekend", "Goed 👍🏽 ❤️ #weekend"),
        ("een\u00a0cafe\u0301\u200bdaar \u200d", "een cafe\u0301 daar"),
    ],
)
def test_tokens(text, tokens):
    assert [token.form for token in DUTCH(text)] == tokens.split()


@given(st.text() | st.text("aZ1.-'’ ,\u200d\u0301lsnt0 ´ﬁĳ\u00ad\n`"), st.sampled_from(["nl", "fr", "en", "pl", "und"]))
def test_tokens_are_slices_in_order_and_lose_no_letter(text, code):
    for tokens in Tokeniser(code)(text), split_at_spaces(text):
        assert all(text[token.start : token.end] == token.form and token.form.strip() for token in tokens)
        assert all(left.end <= right.start for left, right in pairwise(tokens))
        assert sum(c.isascii() and c.isalnum() for token in tokens for c in token.form) == sum(
            c.isascii() and c.isalnum() for c in text
        )


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. J. de Wit woont o.a. in St. Anna.", "Hij houdt van auto's.", "'s Avonds leest hij."],
        ['"Kom je?" vroeg ze.', '"Nee."', "Toen ging ze."],
        ["Ze verkopen kaas, wijn enz.", "Dat kost ca. 5 euro."],
        ["de kat slaapt.", "de hond niet!"],
        ["1. Lees dit.", "2. Lees dat."],
    ],
)
def test_sentences(sentences):
    assert list(split_sentences([" ".join(sentences)], DUTCH)) == sentences
    assert list(split_sentences(sentences, DUTCH)) == sentences


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("en", ["He left the U.S.", "Then the U.S. Army came, e.g. The Guards.", "She said no.", "No. 5 won."]),
        ("en", ["It ended . . .", "Why ? ? ?", "I got an A.", "So did A. Smith."]),
        ("fr", ["Il roule à 50 km/h.", "Jean a 72 h.", "Il voit M. Le Goff."]),
        ("nl", [",, Het is goed. ''", "Toen ging hij."]),
    ],
)
def test_marks_that_may_or_may_not_end_a_sentence(code, sentences):
    assert list(split_sentences([" ".join(sentences)], Tokeniser(code))) == sentences


def test_items_of_a_list_are_sentences_but_a_wrapped_dash_or_number_is_not():
    items = ["Neem mee:", "1. een jas", "2. een tas.", "- brood", "- kaas", "• melk."]
    assert list(split_sentences(items, DUTCH)) == items
    wrapped = ["Hij kwam", "- zei ze - op bladzijde", "12."]
    assert list(split_sentences(wrapped, DUTCH)) == [" ".join(wrapped)]


def test_french_clitics_after_an_imperative():
    tokens = Tokeniser("fr")("Va-t'en, c.-à-d. donne-m’en")
    assert [token.form for token in tokens] == ["Va", "-t'", "en", ",", "c.-à-d.", "donne", "-m’", "en"]


def test_tokens_agree_with_the_treebank(corpora):
    right = total = 0
    for block in gzip.decompress((corpora / "nl/ud-alpino/dev.conllu.gz").read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines()]
        text = next(row[0] for row in rows if row[0].startswith("# text = ")).removeprefix("# text = ")
        right += [token.form for token in DUTCH(text)] == [row[1] for row in rows if row[0].isdigit()]
        total += 1
    assert right / total > 0.97


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        *(("en", f"She doesn{gap}t care", "She does n't care") for gap in ["´", "ʼ", "`", "’", "", " '", "' ", " ’ "]),
        ("en", "I CANT and wont", "I CA N'T and wo n't"),
        (
            "en",
            "A stu\u00addent ﬁnally saw the gov-\nernment’s ﬁg. 2",
            "A student finally saw the government 's fig. 2",
        ),
        (
            "en",
            "It lost -5 dollars (-3) on pre- and post-war 2-3 wins",
            "It lost -5 dollars ( -3 ) on pre- and post-war 2-3 wins",
        ),
        ("en", "Buy 2 100 watt bulbs for 4 000 or 1\u202f250", "Buy 2 100 watt bulbs for 4000 or 1250"),
        ("nl", "Zo´n 15-, 16- en 17-jarige op het ĳs", "Zo'n 15- , 16- en 17-jarige op het ijs"),
        ("fr", "Lʼe\u0301tat, c’est-a\u0300-dire 4 000 emplois", "L' état , c'est-à-dire 4000 emplois"),
        ("fr", "En 1999 200 postes sur 1 250 300, dit‑il", "En 1999 200 postes sur 1250300 , dit -il"),
    ],
)
def test_typography_changes_no_word(code, text, words):
    tokens = Tokeniser(code)(text)
    assert clean_words(token.form for token in tokens) == words.split()
    assert all(text[token.start : token.end] == token.form for token in tokens)


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("nl", ["Het kost 3 mln. Euro per jaar.", "Dat was 2 mln.", "De rest volgt."]),
        ("pl", ["W 1999 r. Polska weszła do NATO.", "Stało się to w 1999 r.", "Polska świętowała."]),
        ("pl", ["Wiemy, że już w maju 2004 r. Polska była w Unii.", "W XIX w. Kraków rósł."]),
        ("en", ["At 5 p.m. John left.", "He came back at 9 p.m.", "Mary waited until 6 a.m. Monday."]),
    ],
)
def test_abbreviations_inside_a_clause(code, sentences):
    assert list(split_sentences([" ".join(sentences)], Tokeniser(code))) == sentences


@pytest.mark.parametrize("width", range(26, 52, 5))
def test_a_narrow_column_cuts_no_sentence_and_keeps_its_heading(width):
    sentences = [
        "The board of the harbour never wrote to Captain Moss or to Lady Grey in London.",
        "Nobody in the north of Scotland had seen the Queen since Easter.",
        "A letter from the mayor of Aberdeen reached Parliament on Monday.",
    ]
    lines = ["Harbour news", *textwrap.wrap(" ".join(sentences), width)]
    assert list(split_sentences(lines, Tokeniser("en"))) == ["Harbour news", *sentences]


def test_headlines_stay_apart():
    headlines = ["Minister treedt af na debat over mest", "Regering wil minder regels voor boeren", "Ajax wint weer"]
    assert list(split_sentences(headlines, DUTCH)) == headlines


@pytest.mark.parametrize(
    ("code", "broken", "whole"),
    [
        ("en", "gov-|ernment", "government"),
        ("en", "gov\u00ad|ernment", "gov\u00adernment"),
        ("en", "GOV-|ERNMENT", "GOVERNMENT"),
        ("en", "well-|known", "well-known"),
        ("en", "Paris-|based", "Paris-based"),
        ("en", "17-|year-old", "17-year-old"),
        ("en", "pho-|to", "photo"),
        ("en", "pre-|and post-war", "pre- and post-war"),
        ("en", "so -|he said", "so - he said"),
        ("nl", "Noord-|Holland", "Noord-Holland"),
        ("nl", "zee-|eend", "zee-eend"),
        ("nl", "in-|en uitvoer", "in- en uitvoer"),
        ("fr", "viendra-t-|il", "viendra-t-il"),
        ("fr", "peut-|être", "peut-être"),
        ("fr", "gouverne-|ment", "gouvernement"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(code, broken, whole):
    assert list(split_sentences(broken.split("|"), Tokeniser(code))) == [whole]
