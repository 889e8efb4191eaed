"""Write annotated sentences from templates, for the constructions that a treebank has too few of.

    python scripts/templates.py scripts/english/questions.toml 4000 GUM_TREES > questions.mrg
    python scripts/templates.py scripts/french/statements.toml 1500 > statements.txt

A sentence starts as {SENTENCE}. Each {SLOT} is filled at random: from [templates], where a choice may start with a
weight; from [words]; or from the phrases of the treebank. An entry of [words] is a Penn tag, or a pattern with places
for a form and its lemma, and then the words.
"""

import random
import re
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

from english.phrases import read_pools

from lambent.corpora.sources import read_trees

SLOT = re.compile(r"\{(\w+)\}")
FIRST_LETTER = re.compile(r"^[^(]|(?<= )[^() ](?=[^() ]*\))")
WORD = re.compile(r"\S+\|\S+|[^() ]\)")  # with its formula, or at the end of its brackets
LONGEST = 22


def read_templates(path: Path) -> dict[str, list[str]]:
    tables = tomllib.loads(path.read_text("utf-8"))
    choices: dict[str, list[str]] = defaultdict(list)
    for slot, templates in tables["templates"].items():
        for template in templates:
            weight, rest = re.fullmatch(r"(\d*) ?(.*)", template).groups()
            choices[slot] += [rest] * int(weight or 1)
    for slot, listed in tables["words"].items():
        first, *words = listed.split()
        pattern = first if "{}" in first else f"({first} {{}})"
        choices[slot] = [pattern.format(word.split(":")[0], word.split(":")[-1]) for word in words]
    return choices


def fill(template: str, choices: dict[str, list[str]], chance: random.Random) -> str:
    return SLOT.sub(lambda slot: fill(chance.choice(choices[slot[1]]), choices, chance), template)


def main(templates: str, count: str, *treebank: str) -> None:
    choices = read_templates(Path(templates)) | read_pools(read_trees(*treebank))
    chance = random.Random(0)
    sentences: dict[str, None] = {}
    while len(sentences) < int(count):
        sentence = fill("{SENTENCE}", choices, chance)
        if len(WORD.findall(sentence)) <= LONGEST:
            sentences[FIRST_LETTER.sub(lambda letter: letter[0].upper(), sentence, count=1)] = None
    print(*sentences, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
