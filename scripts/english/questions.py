"""Write questions as Penn brackets, from templates filled with the short phrases of a treebank.

    python scripts/english/questions.py GUM_TREES 4000 > questions.mrg

Treebanks have few questions, and a tagger that has seen few takes "What is X?" for a statement.
"""

import random
import re
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from penn_style import show

from lambent.corpora.graph import Phrase, Tree
from lambent.corpora.sources import read_trees

POOL_OF_TAG = {"NN": "NOUN", "NNS": "NOUNS", "JJ": "ADJECTIVE", "NNP": "PROPER"}
POOL_OF_VERB = {"VBD": "FINITE", "VBZ": "FINITE", "VB": "BASE", "VBN": "PASSIVE"}
PLAIN_TAGS = re.compile(r"NN.*|JJ.?|DT|IN|TO|CD|VB.?|RB|RP|POS|CC")
SLOT = re.compile(r"\{(\w+)\}")
LONGEST = 22  # words in a question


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


def read_templates(path: Path) -> dict[str, list[str]]:
    tables = tomllib.loads(path.read_text("utf-8"))
    choices: dict[str, list[str]] = defaultdict(list)
    for slot, templates in tables["templates"].items():
        for template in templates:
            weight, rest = re.fullmatch(r"(\d*) ?(.*)", template).groups()
            choices[slot] += [rest] * int(weight or 1)
    for slot, listed in tables["words"].items():
        tag, *words = listed.split()
        choices[slot] = [f"({tag} {word})" for word in words]
    return choices


def fill(template: str, choices: dict[str, list[str]], chance: random.Random) -> str:
    return SLOT.sub(lambda slot: fill(chance.choice(choices[slot[1]]), choices, chance), template)


def main(treebank: str, count: str, seed: str = "0") -> None:
    choices = read_templates(Path(__file__).with_suffix(".toml")) | read_pools(read_trees(treebank))
    chance = random.Random(int(seed))
    questions: dict[str, None] = {}
    while len(questions) < int(count):
        question = fill("{QUESTION}", choices, chance)
        if len(re.findall(r"[^() ]\)", question)) <= LONGEST:
            questions[question] = None
    print(*questions, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
