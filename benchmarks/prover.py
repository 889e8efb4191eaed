"""The CPU time for the first checked reading of sequents of 30 formulas from a grammar of English.

Usage: python benchmarks/prover.py
"""

import random
import time
from collections import Counter
from statistics import median

from lambent.grammars import prove

TYPES = {
    "name": "np",
    "noun": "n",
    "determiner": "np/n",
    "quantifier": r"(s/(np\s))/n",
    "adjective": "n/n",
    "preposition": r"(n\n)/np",
    "adverbial": r"((np\s)\(np\s))/np",
    "intransitive": r"np\s",
    "transitive": r"(np\s)/np",
    "ditransitive": r"((np\s)/np)/np",
    "saying": r"(np\s)/s",
    "auxiliary": r"(np\s)/(np\s)",
    "adverb": r"s\s",
    "who": r"(n\n)/(np\s)",
    "whom": r"(n\n)/(s/np)",
    "and": r"(s\s)/s",
}
PHRASES = {
    "S": ["NP VP", "NP VP", "NP VP", "quantifier N VP", "S adverb", "NP VP and S"],
    "VP": ["intransitive", "transitive NP", "ditransitive NP NP", "saying S", "auxiliary VP", "VP adverbial NP"],
    "NP": ["name", "determiner N"],
    "N": ["noun", "noun", "noun", "adjective N", "noun preposition NP", "noun who VP", "noun whom NP transitive"],
}
LENGTH, SEQUENTS = 30, 200


def formulas(rng, symbol):
    if symbol in TYPES:
        yield TYPES[symbol]
    else:
        for part in rng.choice(PHRASES[symbol]).split():
            yield from formulas(rng, part)


def sequents(rng, relatives):
    while True:
        found = [formula for formula, _ in zip(formulas(rng, "S"), range(LENGTH + 1), strict=False)]
        if len(found) == LENGTH and relatives in (None, TYPES["whom"] in found):
            yield ", ".join(found) + " => s"


def main():
    print("| Logic | Sequents | Statuses | Median, ms | Slowest, ms |")
    for logic, kind, relatives in (("L", "all", None), ("NL", "no object relative", False), ("NL", "with one", True)):
        times, statuses = [], Counter()
        for text, _ in zip(sequents(random.Random(0), relatives), range(SEQUENTS), strict=False):
            start = time.process_time()
            statuses[prove(text, logic, nbest=1).status] += 1
            times.append((time.process_time() - start) * 1000)
        print(f"| {logic} | {kind} | {dict(statuses)} | {median(times):.1f} | {max(times):.1f} |")


if __name__ == "__main__":
    main()
