"""Write short statements as Penn brackets, from templates filled with the words of a treebank.

    python scripts/english/statements.py GUM_TREES 3000 > statements.mrg

A tagger that has seen many verbless fragments and few short sentences takes "Every bird sings." for a compound noun.
"""

import random
import re
import sys
from pathlib import Path

from questions import LONGEST, fill, read_pools, read_templates

from lambent.corpora.sources import read_trees

FIRST_LETTER = re.compile(r"(?<= )[^() ](?=[^() ]*\))")


def main(treebank: str, count: str) -> None:
    choices = read_templates(Path(__file__).with_suffix(".toml")) | read_pools(read_trees(treebank))
    chance = random.Random(0)
    statements: dict[str, None] = {}
    while len(statements) < int(count):
        statement = fill("{SENTENCE}", choices, chance)
        if len(re.findall(r"[^() ]\)", statement)) <= LONGEST:
            statements[FIRST_LETTER.sub(lambda letter: letter[0].upper(), statement, count=1)] = None
    print(*statements, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
