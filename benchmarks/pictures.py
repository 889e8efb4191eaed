"""How many of a bank's proofs fit a terminal, and have a complete proof net.

Usage: python benchmarks/pictures.py BANK [SENTENCES]
"""

import sys
import time
from itertools import islice

from lambent.bank import read_bank
from lambent.formats.pictures.drawing import bounds
from lambent.formats.pictures.links import axiom_links, lexicalised
from lambent.formats.pictures.picture import KINDS, draw
from lambent.formats.pictures.terminal import TERMINAL
from lambent.logic.types import Atom, Variable, parts


def atoms(type_):
    return 1 if isinstance(type_, Atom | Variable) else sum(map(atoms, parts(type_)))


def is_complete(record):
    goal, (term, types, _) = record.readings[0].goal, lexicalised(record.readings[0], record.calculus)
    return 2 * len(axiom_links(term, types, goal)) == sum(atoms(type_) for type_ in [*types, goal] if type_)


def main(bank, sentences=None):
    records = [record for record in islice(read_bank(bank), sentences and int(sentences)) if record.readings]
    print(f"{len(records)} proofs, {sum(len(record.tokens) >= 40 for record in records)} of 40 tokens or more")
    for kind in KINDS:
        start = time.process_time()
        boxes = [bounds(draw(record, kind).marks(TERMINAL), TERMINAL) for record in records]
        fitting = sum(right - left <= TERMINAL.width for left, _, right, _ in boxes)
        print(f"{kind}: {fitting} fit, {1000 * (time.process_time() - start) / len(records):.1f} ms of CPU each")
    print(f"complete nets: {sum(map(is_complete, records))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
