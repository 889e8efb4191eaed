"""Trees of the French Treebank and of Sequoia, with MElt's tags on their words and functions for relations.

A compound is split into its words, as in TLGbank. It stays one daughter, whose own daughters are its `part`s.
In brackets it is written `(ADV en_effet)` or `(ADV+ (P en) (NC effet))`; features between `##` are passed over.

>>> tree = read(("example.mrg", 1, "(SENT (ADV En_effet) (VN (CLS-SUJ il) (V pleut)))"))
>>> tree.text, str(tree.root)
('En effet il pleut', 'SENT(ADV(part:En part:effet) VN(SUJ:il/CLS pleut/V))')
"""

import re
from collections.abc import Mapping

from lambent.corpora.brackets import parse_brackets
from lambent.corpora.brackets import split as split
from lambent.corpora.excerpts import Excerpt, sentence_id
from lambent.corpora.french.tags import universal_pos
from lambent.corpora.graph import Phrase, Tree, spaced_tokens
from lambent.logic.errors import LambentError

SCHEME = "ftb"
PART = "part"
_FEATURES = re.compile(r"##\S{0,400}?##")
_ONE_WORD = re.compile(r"(aujourd|quelqu)['’]_\w+", re.IGNORECASE)
_COMPOUND = re.compile(r"(?=.{0,200}$)(?=.*[^\W\d_])[^_]+(_[^_]+)+")  # `50_000` is a number, not a compound


def read(excerpt: Excerpt) -> Tree:
    """A tree in labelled brackets."""
    name, line, brackets = excerpt
    try:
        return tree_of(sentence_id(name, line), parse_brackets(_FEATURES.sub("", brackets)))
    except LambentError as error:
        raise error.at(name, line) from None


def tree_of(id: str, root: Phrase, lemmas: Mapping[int, str] | None = None) -> Tree:
    """Split the compounds of a tree and number its words afresh. `lemmas` go by the words' old positions."""
    words: list[tuple[Phrase, str, str | None]] = []

    def leaf(word: Phrase, tag: str, lemma: str | None) -> Phrase:
        words.append((word, tag, lemma))
        return Phrase(word.relation, word.category, (), len(words) - 1, 0, word.form)

    def rebuild(phrase: Phrase, mother: str) -> Phrase:
        if phrase.relation != PART:
            phrase = phrase.as_(phrase.relation.partition(":")[0].replace("-", "_").upper())
        if phrase.daughters and phrase.category.endswith("+"):
            phrase = phrase.of(phrase.category[:-1]).over([part.as_(PART) for part in phrase.daughters])
        if _ONE_WORD.fullmatch(spelled := "_".join(part.form for part in phrase.daughters if part.relation == PART)):
            phrase = Phrase(phrase.relation, phrase.category, form=spelled, position=phrase.daughters[0].position)
        if phrase.daughters:
            return phrase.over([rebuild(part, phrase.category) for part in phrase.daughters if not part.is_gap])
        if _ONE_WORD.fullmatch(phrase.form):
            phrase = Phrase(phrase.relation, phrase.category, (), phrase.position, 0, phrase.form.replace("_", ""))
        elif _COMPOUND.fullmatch(phrase.form):
            parts = [leaf(Phrase(PART, "", form=form), phrase.category, None) for form in phrase.form.split("_")]
            return Phrase(phrase.relation, phrase.category, tuple(parts))
        return leaf(phrase, phrase.category or mother, (lemmas or {}).get(phrase.position))

    root = rebuild(root, "")
    text, tokens = spaced_tokens([word.form for word, _, _ in words])
    for token, (_, tag, lemma) in zip(tokens, words, strict=True):
        token.tag, token.pos, token.lemma = tag, universal_pos(tag, token.form), lemma
    return Tree(id, text, tokens, root, SCHEME)
