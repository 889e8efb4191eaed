"""The short phrases of a treebank in Penn brackets, by the slot of a template that each can fill."""

import re
from collections import defaultdict
from collections.abc import Iterable

from english.penn_style import show

from lambent.corpora.graph import Phrase, Tree

POOL_OF_TAG = {"NN": "NOUN", "NNS": "NOUNS", "JJ": "ADJECTIVE", "NNP": "PROPER"}
POOL_OF_VERB = {"VBD": "FINITE", "VBZ": "FINITE", "VB": "BASE", "VBN": "PASSIVE"}
PLAIN_TAGS = re.compile(r"NN.*|JJ.?|DT|IN|TO|CD|VB.?|RB|RP|POS|CC")


def pool_of(phrase: Phrase) -> str | None:
    """The slot that a phrase can fill: it must be short, and make sense without its context."""
    if not phrase.daughters:
        return POOL_OF_TAG.get(phrase.category) if phrase.form.isalpha() and len(phrase.form) > 2 else None
    words = [part for part in phrase.walk() if not part.daughters]
    if len(words) > 9 or not all(PLAIN_TAGS.fullmatch(word.category) for word in words) or words[-1].category == "POS":
        return None
    first = words[0]
    if phrase.category == "VP" and len(words) > 2 and first.form not in ("is", "was", "been"):
        has_object = any(daughter.category in ("NP", "VP", "S") for daughter in phrase.daughters)
        return None if first.category == "VBN" and has_object else POOL_OF_VERB.get(first.category)
    if phrase.category != "NP" or phrase.relation in ("TMP", "ADV"):
        return None
    if all(word.category.startswith("NNP") for word in words):
        return "NAME"
    if first.form == "the" and len(words) > 3:
        return "DEFINITE"
    return "PHRASE" if 1 < len(words) < 6 and first.form.islower() and words[-1].category.startswith("NN") else None


def read_pools(trees: Iterable[Tree]) -> dict[str, list[str]]:
    pools: dict[str, set[str]] = defaultdict(set)
    for tree in trees:
        for phrase in tree.root.walk():
            if pool := pool_of(phrase):
                pools[pool].add(show(phrase.as_("")))
    return {pool: sorted(phrases) for pool, phrases in pools.items()}
