"""CRAFT with the tokens of the original Penn Treebank, which CCGbank and lambent's tokeniser have.

CRAFT splits "IL-2-dependent" into five tokens; here they are one again. Citations are dropped. Titles and abstracts
come first in the sample for training, and then other sentences at random.
"""

import random
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from lambent.corpora import penn
from lambent.corpora.brackets import ESCAPES
from lambent.corpora.graph import Phrase, Tree
from lambent.corpora.sources import read_trees

ESCAPED = str.maketrans({sign: escape for escape, sign in ESCAPES.items() if sign in "()"})
CITATION = re.compile(r"\[[\d,–-]+\]")
SIGNS = ("+", "-", "−", "/", "′")
OPENING = 14  # lines of an article: about its title and abstract
LONGEST = 50  # words in a sentence


def show(phrase: Phrase) -> str:
    label = "-".join(part for part in (phrase.category, phrase.relation, str(phrase.index or "")) if part)
    if phrase.is_gap:
        return f"(-NONE- {label})"
    return f"({label} {' '.join(map(show, phrase.daughters)) or phrase.form.translate(ESCAPED)})"


def is_joint(word: Phrase) -> bool:
    return word.category == "HYPH" or (word.category == "SYM" and word.form in SIGNS)


def written_words(words: list[Phrase]) -> Iterator[list[Phrase]]:
    """The runs of tokens that are written without a space."""
    run: list[Phrase] = []
    for word in words:
        follows_hyphen = run and (run[-1].category == "HYPH" or run[-1].form == "/") and word.form[0].isalnum()
        is_suspended = word.category == "CC" and run and run[0].category != "CC"
        if run and not ((is_joint(word) and run[0].form[0].isalnum()) or (follows_hyphen and not is_suspended)):
            yield run
            run = []
        run.append(word)
    yield run


def join_hyphens(root: Phrase) -> Phrase:
    """Each run becomes its last word, so that "knock-out" is an adjective and "IL-2" a noun."""
    joined: dict[int, Phrase] = {}
    after_coordinator = False
    for run in written_words([phrase for phrase in root.walk() if phrase.position >= 0]):
        head = next((word for word in reversed(run) if not is_joint(word)), run[0])
        is_adjective = len(run) > 1 and head.category in ("IN", "RP")
        tag = (
            "JJ" if is_adjective else "NN" if len(run) > 1 and (run[0].category, head.category) == ("NN", "CD") else ""
        )
        place = run[0] if after_coordinator else head  # "T- and B-cell" must keep its second conjunct
        after_coordinator = head.category == "CC"
        joined[place.position] = replace(place, form="".join(word.form for word in run), category=tag or head.category)

    def rebuild(phrase: Phrase) -> Phrase | None:
        if not phrase.daughters:
            return phrase if phrase.is_gap else joined.get(phrase.position)
        if phrase.category == "PRN" and CITATION.fullmatch("".join(part.form for part in phrase.walk())):
            return None
        daughters = [daughter for daughter in map(rebuild, phrase.daughters) if daughter]
        return phrase.over(daughters) if daughters else None

    return rebuild(root) or root


def sample(treebank: str | Path, words: int = 165_000) -> Iterator[tuple[str, Tree]]:
    """Each sentence with its part: `train` is so many words of the training articles, and `dev` every tenth article.

    What is left of the odd articles is `more`, and of the even ones `unseen`.
    """
    chance, ranked = random.Random(0), []
    articles = groupby(read_trees(treebank), lambda tree: tree.id.partition(":")[0])
    for number, (_, trees) in enumerate(articles):
        for line, tree in enumerate(trees):
            if tree.root.category in ("S", "TITLE", "SINV", "SBARQ", "SQ") and len(tree.tokens) <= LONGEST:
                if number % 10:
                    ranked.append((line > OPENING, chance.random(), number, tree))
                else:
                    yield "dev", restyled(tree)
    for *_, number, tree in sorted(ranked, key=lambda entry: entry[:2]):
        yield "train" if words > 0 else "more" if number % 2 else "unseen", (tree := restyled(tree))
        words -= len(tree.tokens)


def restyled(tree: Tree) -> Tree:
    return replace(next(penn.read_trees([show(join_hyphens(tree.root))], "")), id=tree.id)
