"""The figures of docs/figures/meanings.md: the share of a bank's sentences that get a closed formula.

    python benchmarks/meanings.py LEXICON BANK...

A formula counts if NLTK reads it, finds no free variable in it, and it is not a λ-term.
"""

import sys
import time
from collections import Counter

from nltk.sem.logic import Expression, LambdaExpression

from lambent.bank import read_bank
from lambent.semantics.sentences import add_meanings


def verdict(record):
    if not record.readings:
        return f"no proof ({record.status})"
    if (meaning := record.readings[0].meaning) is None:
        return record.reason.rpartition("no meaning: ")[2]
    formula = Expression.fromstring(meaning)
    if formula.free() or isinstance(formula, LambdaExpression):
        return "not closed"
    return f"closed, {record.status}"


if __name__ == "__main__":
    for bank in sys.argv[2:]:
        records = list(read_bank(bank))
        started = time.process_time()
        add_meanings(records, sys.argv[1])
        print(f"{bank}: {len(records)} sentences, {len(records) / (time.process_time() - started):,.0f} a CPU second")
        for outcome, count in Counter(map(verdict, records)).most_common():
            print(f"  {count:6}  {count / len(records):7.2%}  {outcome}")
