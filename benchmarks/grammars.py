"""A written CCG, in lambent and in NLTK's chart parser: the meanings of each sentence, and the CPU time for them.

Usage: python benchmarks/grammars.py [default|application] [NLTK'S SECONDS A SENTENCE] [SENTENCES A LENGTH] [LENGTH...]
"""

import random
import signal
import sys
import time
from unittest.mock import patch

from nltk.ccg import chart, lexicon
from nltk.ccg.api import Direction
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
LENGTHS = 5, 8, 10, 12, 15, 20, 25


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


def main(rules="default", seconds="5", each="3", *lengths):
    signal.signal(signal.SIGVTALRM, give_up)
    ours = read_grammar(LEXICON + ("" if rules == "default" else f"\nrules {rules}"))
    rule_set = chart.DefaultRuleSet if rules == "default" else chart.ApplicationRuleSet
    theirs = chart.CCGChartParser(lexicon.fromstring(LEXICON, True), rule_set)
    rng = random.Random(0)
    for words in (sentence(rng, 6) for _ in range(3)):  # neither side pays for its first calls
        ours(" ".join(words)), with_nltk(theirs, words, float(seconds))
    print("| Words | Meanings | lambent, ms | NLTK, ms | Ratio | NLTK finished | Same | Same with directions |")
    for length in map(int, lengths or LENGTHS):
        rows = [compare(ours, theirs, sentence(rng, length), float(seconds)) for _ in range(int(each))]
        meanings, own, other, finished, same, directed = map(sum, zip(*rows, strict=True))
        print(f"| {length} | {meanings} | {own * 1000:.1f} | {other * 1000:,.0f} | {other / own:.1f} |", end=" ")
        print(f"{finished} of {each} | {same} | {directed} |")


def compare(ours, theirs, words, seconds):
    """NLTK lets `S/NP` match `S\\NP`. Where the meanings differ, it gets a second, untimed run without that."""
    record, own = timed(ours, " ".join(words))
    assert record.reason is None
    expected, other = timed(with_nltk, theirs, words, seconds)
    found = comparable(str(Expression.fromstring(reading.meaning)) for reading in record.readings)
    same = directed = expected is not None and found == comparable(expected)
    if expected is not None and not same:
        lax = Direction.can_unify
        with patch.object(Direction, "can_unify", lambda one, two: lax(one, two) if one.dir() == two.dir() else None):
            directed = found == comparable(with_nltk(theirs, words, seconds) or ())
    return len(record.readings), own, other, expected is not None, same, directed


def comparable(texts):
    return {read_formula(text, strict=False) for text in texts}


if __name__ == "__main__":
    main(*sys.argv[1:])
