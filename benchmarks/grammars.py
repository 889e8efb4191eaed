"""A written CCG, in lambent and in NLTK's chart parser: the meanings of each sentence, and the CPU time for them.

Usage: python benchmarks/grammars.py [application|default] [SECONDS that NLTK may take for a sentence]
"""

import random
import signal
import sys
import time
from statistics import median

from nltk.ccg import chart, lexicon
from nltk.sem.logic import Expression

from lambent.grammars import read_grammar
from lambent.semantics.notation import read_formula

CLASSES = {
    "name": ("Ada Bob Cleo Dirk", "NP {@}"),
    "noun": ("cat dog book garden park", r"N {\x.@(x)}"),
    "determiner": ("the this", r"NP/N {\P.@(P)}"),
    "adjective": ("old red small", r"N/N {\P x.(@(x) & P(x))}"),
    "preposition": ("near behind", r"(N\N)/NP {\y P x.(P(x) & @(x,y))}", r"((S\NP)\(S\NP))/NP {\y P x.@(P(x),y)}"),
    "intransitive": ("sleeps sings", r"S\NP {\x.@(x)}"),
    "transitive": ("sees likes finds", r"(S\NP)/NP {\y x.@(x,y)}"),
    "ditransitive": ("gives shows", r"((S\NP)/NP)/NP {\y z x.@(x,y,z)}"),
    "saying": ("says thinks", r"(S\NP)/S {\P x.@(x,P)}"),
    "relative": ("who", r"(N\N)/(S\NP) {\P Q x.(Q(x) & P(x))}"),
    "conjunction": ("and", r"(S\.,S)/.,S {\Q P.(P & Q)}"),
}
LEXICON = ":- S, NP, N\n" + "\n".join(
    f"{word} => {sign.replace('@', word.lower())}"
    for words, *signs in CLASSES.values()
    for word in words.split()
    for sign in signs
)
PHRASES = {
    "S": ["NP VP"] * 6 + ["NP VP conjunction S"],
    "VP": ["intransitive", "transitive NP", "transitive NP", "ditransitive NP NP", "saying S", "VP preposition NP"],
    "NP": ["name", "determiner N"],
    "N": ["noun", "noun", "noun", "adjective N", "noun preposition NP", "noun relative VP"],
}
LENGTHS, EACH = (5, 8, 10, 15, 20, 25), 3


def phrase(rng, symbol):
    if symbol in CLASSES:
        return [rng.choice(CLASSES[symbol][0].split())]
    return [word for part in rng.choice(PHRASES[symbol]).split() for word in phrase(rng, part)]


def sentence(rng, length):
    while len(words := phrase(rng, "S")) != length:
        pass
    return words


def give_up(*_):
    raise TimeoutError


def with_nltk(parser, words, seconds):
    """The distinct meanings, or None if NLTK needs more time, or more trees than it allows itself."""
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return {str(tree.label()[0].semantics()) for tree in parser.parse(words)}
    except (TimeoutError, ValueError):
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def timed(function, *arguments):
    start = time.thread_time()  # the clock of the process counts only in ticks while a timer is set
    return function(*arguments), time.thread_time() - start


def main(rules="default", seconds="5"):
    signal.signal(signal.SIGVTALRM, give_up)
    ours = read_grammar(LEXICON + ("" if rules == "default" else f"\nrules {rules}"))
    rule_set = chart.DefaultRuleSet if rules == "default" else chart.ApplicationRuleSet
    theirs = chart.CCGChartParser(lexicon.fromstring(LEXICON, True), rule_set)
    rng = random.Random(0)
    for words in (sentence(rng, 6) for _ in range(3)):  # neither side pays for its first calls
        ours(" ".join(words)), with_nltk(theirs, words, float(seconds))
    print("| Words | Meanings | lambent, ms | NLTK, ms | Median ratio | NLTK finished | Same meanings |")
    for length in LENGTHS:
        rows = []
        for words in [sentence(rng, length) for _ in range(EACH)]:
            record, own = timed(ours, " ".join(words))
            expected, other = timed(with_nltk, theirs, words, float(seconds))
            found = {read_formula(str(Expression.fromstring(reading.meaning))) for reading in record.readings}
            assert record.reason is None
            same = expected and found == {read_formula(text, strict=False) for text in expected}
            if expected and not same:
                print("differ:", " ".join(words), len(found), len(expected), file=sys.stderr)
            rows.append((len(found), own, other, expected is not None, bool(same)))
        meanings, own, other, finished, same = zip(*rows, strict=True)
        ratio = median(theirs / ours for ours, theirs in zip(own, other, strict=True))
        print(
            f"| {length} | {sum(meanings)} | {sum(own) * 1000:.1f} | {sum(other) * 1000:.0f} | {ratio:.0f} |", end=" "
        )
        print(f"{sum(finished)} of {EACH} | {sum(same)} of {sum(finished)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
