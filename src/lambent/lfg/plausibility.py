"""What the grammar knows against an arc between pieces: a function that is taken, a wrong case, a failed agreement.

These are doubts and no bans, since a failed agreement is often why a sentence fell into pieces.

>>> agree(FStructure({"CASE": "acc|nom", "NUM": "sg"}), FStructure({"CASE": "nom"}), ["CASE", "NUM"])
True
"""

from collections.abc import Iterable, Mapping

import numpy as np

from lambent.lfg.analysis import Piece
from lambent.lfg.conversion import Conversion, Rule, lemma_of
from lambent.lfg.structures import FStructure, Value
from lambent.lfg.trees import Floats, Guess

DOUBT = 0.02  # the factor on the probability of an implausible arc
_CANDIDATES = 4  # heads that are looked at for each piece
_DISTANCE = 0.5  # what each word between a noun and its relative clause costs


def is_dropped(value: Value | None) -> bool:
    return isinstance(value, FStructure) and value.is_dropped


def is_free(host: FStructure, function: str) -> bool:
    """Whether uniqueness lets a function be given: it is not there, or only as a dropped pronoun, or it is a set."""
    value = host.get(function)
    is_list = isinstance(value, FStructure) and value.members and not value.is_coordination
    return value is None or is_dropped(value) or bool(is_list)


def has_room(rule: Rule, host: FStructure, dependent: FStructure) -> bool:
    """Whether a rule can apply without losing anything."""
    if rule.action == "promote":
        return is_free(dependent, rule.function) and bool(dependent.words) and not dependent.members
    if rule.action in ("merge", "drop"):
        # A phrase is no marker, whatever the tree says, unless the rule names its word.
        is_word = len(dependent.words) == 1 and all(part.is_dropped for part in dependent.parts())
        is_silent = rule.action == "merge" or not any(map(str.isalnum, lemma_of(dependent)))
        is_new = all(host.get(name) is None for name, value in rule.features.items() if "{}" in value)
        return (is_word or bool(rule.lemma)) and is_silent and is_new
    return rule.action != "attach" or is_free(host, rule.function)


def _may_be(value: Value | None, symbols: Iterable[str]) -> bool:
    return not isinstance(value, str) or not set(value.split("|")).isdisjoint(symbols)


def agree(one: FStructure, other: FStructure, attributes: Iterable[str]) -> bool:
    pairs = ((one.get(attribute), other.get(attribute)) for attribute in attributes)
    return all(_may_be(mine, theirs.split("|")) for mine, theirs in pairs if isinstance(theirs, str))


def plausibility(conversion: Conversion, label: str, host: FStructure, dependent: FStructure) -> float:
    rule = next(conversion.matching(label, host, dependent), None)
    if rule is None or not has_room(rule, host, dependent) or not agree(host, dependent, rule.agrees):
        return DOUBT
    is_alike = all((host.get(name) is None) == (dependent.get(name) is None) for name in rule.alike)
    return 1.0 if is_alike and all(_may_be(dependent.get(name), own) for name, own in rule.expects.items()) else DOUBT


def head_biases(
    pieces: Iterable[tuple[Piece, FStructure]], hosts: Mapping[int, FStructure], guess: Guess, conversion: Conversion
) -> Floats:
    """[n, 1 + n]: what to add to the log probability of each head of each piece's top word."""
    biases = np.zeros_like(guess.heads)
    candidates = np.argsort(-guess.heads, 1)[:, :_CANDIDATES].T
    labels = [guess.likeliest(heads) for heads in candidates]
    for piece, structure in pieces:
        word = piece.word or 0
        if isinstance(pronoun := structure.get(conversion.relative), FStructure):
            biases[word] = 4 * np.log(DOUBT)
            for head, host in hosts.items():
                if head < piece.start and host.get("PERS") and agree(host, pronoun, ("NUM", "GEND")):
                    biases[word, head + 1] = max(_DISTANCE * (head - piece.start), 2 * np.log(DOUBT))
            continue
        biases[word, 1:] = np.log(DOUBT) / 2
        for heads, own in zip(candidates, labels, strict=True):
            if heads[word] - 1 in hosts:
                host = hosts[heads[word] - 1]
                chances = (p * plausibility(conversion, label, host, structure) for label, p in own[word].items())
                biases[word, heads[word]] = np.log(sum(chances))
    return biases
