"""Before any search: settle the words that leave no choice, and split the rest into problems that share nothing.

A word is settled if its types unify whatever else is unified, for then every optimal unifier unifies them. In a
sample from a grammar with one type a word and no abstractions, that is every word.
"""

from collections.abc import Sequence
from typing import NamedTuple

from lambent.learning.closure import Closure
from lambent.learning.lexicons import outline
from lambent.logic.types import Atom, Type, Variable, substituted
from lambent.logic.unification import unify

Key = str | Variable  # a word, or a variable of the settled words, which is like a word that must have one type
Option = tuple[tuple[Key, Type], ...]  # the types that one proof gives the words of a sentence
Sentence = Sequence[Option]


class Problem(NamedTuple):
    """Sentences that share no variable, and a lower bound on the number of types of each word."""

    sentences: list[Sentence]
    needs: dict[Key, int]


class Reduction(NamedTuple):
    """`rigid` undoes the atoms that stand, in the problems, for variables that nothing can bind."""

    settled: dict[Key, Type]
    problems: list[Problem]
    rigid: dict[Type, Type]


def reduce_sample(sentences: Sequence[Sentence]) -> Reduction:
    families = _families(sentences)
    everything = Closure(families.values())
    safe = {word: types for word, types in families.items() if everything.is_safe(types[0])}
    forced = everything if len(safe) == len(families) else Closure(safe.values())
    settled = {word: forced.resolved(types[0]) for word, types in safe.items()}
    remaining = _remaining(sentences, settled, forced)

    shared = {variable for type_ in settled.values() for variable in outline(type_).variables}
    classes: dict[Type, set[Variable]] = {}
    for variable in shared.union(*map(_variables, remaining)):
        classes.setdefault(everything.find(variable), set()).add(variable)
    alone = (group.pop() for root, group in classes.items() if len(group) == 1 and not everything.forms(root))
    atoms: dict[Type, Type] = {variable: Atom(f"?{variable.name}") for variable in alone}

    links = [[*_words(sentence), *(one for one in _variables(sentence) if one not in atoms)] for sentence in remaining]
    connected = Closure(links)
    groups: dict[Type, list[Sentence]] = {}
    for sentence, linked in zip(remaining, links, strict=True):
        groups.setdefault(connected.find(linked[0]), []).append(sentence)
    problems = [_problem(group, shared, atoms) for group in groups.values()]
    return Reduction(settled, problems, {atom: variable for variable, atom in atoms.items()})


def _families(sentences: Sequence[Sentence]) -> dict[Key, list[Type]]:
    families: dict[Key, dict[Type, None]] = {}
    for sentence in sentences:
        for option in sentence:
            for word, type_ in option:
                families.setdefault(word, {})[type_] = None
    return {word: list(types) for word, types in families.items()}


def _remaining(sentences: Sequence[Sentence], settled: dict[Key, Type], forced: Closure) -> list[Sentence]:
    """The sentences without their settled words. Of those that have become equal and hold no choice, one is enough."""
    found: dict[object, Sentence] = {}
    for number, sentence in enumerate(sentences):
        options = [
            tuple((word, forced.resolved(type_)) for word, type_ in option if word not in settled)
            for option in sentence
        ]
        if options[0]:
            found.setdefault(options[0] if len(options) == 1 else number, list(dict.fromkeys(options)))
    return list(found.values())


def _variables(sentence: Sentence) -> list[Variable]:
    return list(dict.fromkeys(variable for _, type_ in sentence[0] for variable in outline(type_).variables))


def _words(sentence: Sentence) -> list[Variable]:
    return [Variable(f"word {word}") for word, _ in sentence[0]]


def _problem(sentences: list[Sentence], shared: set[Variable], atoms: dict[Type, Type]) -> Problem:
    """Each sentence gets its own copy of a shared variable, and an entry that ties the copy to the original."""
    local: list[Sentence] = []
    for number, sentence in enumerate(sorted(sentences, key=lambda options: (len(options), len(options[0])))):
        tied = [variable for variable in _variables(sentence) if variable in shared and variable not in atoms]
        copies: dict[Type, Type] = {variable: Variable(f"{variable.name} in {number}") for variable in tied}
        ties = tuple((variable, copies[variable]) for variable in tied)
        copies |= {variable: atoms[variable] for variable in _variables(sentence) if variable in atoms}
        local.append([(*ties, *((word, substituted(type_, copies)) for word, type_ in option)) for option in sentence])
    certain: dict[Key, list[Type]] = {key: [] for sentence in local for key, _ in sentence[0]}
    for sentence in sentences:
        for word, type_ in sentence[0]:
            if all((word, type_) in option for option in sentence):
                certain[word].append(type_)
    return Problem(local, {key: max(1, _clique(types)) for key, types in certain.items()})


def _clique(types: list[Type]) -> int:
    """The size of a set of these types in which no two unify."""
    found: list[Type] = []
    for type_ in sorted({outline(type_).form: type_ for type_ in types}.values(), key=lambda type_: -type_.size):
        if all(unify(type_, other) is None for other in found):
            found.append(type_)
    return len(found)
