from lambent.corpora.conllu import read_sentences
from lambent.text.multiword import MultiwordSplitter, learn_multiword
from lambent.text.tokeniser import split_at_spaces


def sentence(*written):
    """`du=de,le` is a range, and `by+m` two words with no space between them."""
    rows, number = [], 1
    for item in written:
        surface, _, inside = item.partition("=")
        words = inside.split(",") if inside else surface.split("+")
        if inside:
            rows.append(f"{number}-{number + len(words) - 1} {surface} _ _ _ _ _ _ _ _")
        for place, word in enumerate(words, 1):
            misc = "SpaceAfter=No" if place < len(words) else "_"
            rows.append(f"{number} {word} _ X _ _ {number - 1} dep _ {misc}")
            number += 1
    return next(read_sentences(rows, "test.conllu")).tokens


def split(table, text):
    tokens = MultiwordSplitter(table)(split_at_spaces(text))
    assert all(text[token.start : token.end] == (token.surface or token.form) for token in tokens)
    return " ".join(token.form for token in tokens)


def test_a_form_is_split_as_it_usually_was():
    table = learn_multiword([sentence("du=de,le", "des", "Du=De,le", "du", "des", "des=de,les")])
    assert split(table, "Du pain des du") == "De le pain des de le"


def test_an_ending_is_split_off_new_words_but_not_off_its_exceptions():
    table = learn_multiword([sentence("pisał+em", "czytał+em", "robił+em", "mówił+em", "był+em", "stołem", "razem")])
    assert split(table, "Śpiewałem stołem razem łem -łem") == "Śpiewał em stołem razem łem -ł em"


def test_a_treebank_without_such_tokens_gives_no_table():
    assert learn_multiword([sentence("l'+eau", "est", "froide+.")]) == {}
