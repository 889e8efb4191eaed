"""What the grammar knows for and against an arc between pieces: a function that is taken, a case, an agreement.

These are doubts and no bans, since a failed agreement is often why a sentence fell into pieces.

>>> agree(FStructure({"CASE": "acc|nom", "NUM": "sg"}), FStructure({"CASE": "nom"}), ["CASE", "NUM"])
True
"""

from collections.abc import Callable, Iterable, Mapping

from lambent.lfg.analysis import Fragment
from lambent.lfg.fstructures import FStructure, FValue
from lambent.lfg.gluing.conversion import Conversion, ConversionRule, lemma_of, weight_of
from lambent.record import is_word

DOUBT = 0.02  # the factor on the probability of an implausible arc
_DISAGREEMENT = 0.2  # the factor on a subject or object that is unlike the dropped pronoun whose place it takes
_UNEXPECTED = 0.005  # the weight of a label that a piece is not likely to have
_UNSEEN = 0.005  # the probability that is added to each label, since the parser is sometimes sure and wrong

Hosts = Callable[[int, str], FStructure]
"""The f-structure that an arc with a label leads to, given the word that is its head."""


def is_dropped(value: FValue | None) -> bool:
    return isinstance(value, FStructure) and value.is_dropped


def is_free(host: FStructure, function: str) -> bool:
    """Whether uniqueness lets a function be given: it is not there, or only as a dropped pronoun, or it is a set."""
    value = host.get(function)
    is_list = isinstance(value, FStructure) and value.members and not value.is_coordination
    return value is None or is_dropped(value) or bool(is_list)


def has_room(rule: ConversionRule, host: FStructure, dependent: FStructure) -> bool:
    """Whether a rule can apply without losing anything."""
    if rule.action == "promote":
        return is_free(dependent, rule.function) and bool(dependent.words) and not dependent.members
    if rule.action in ("merge", "drop"):
        # A phrase is no marker, whatever the tree says, unless the rule names its word.
        is_single = len(dependent.words) == 1 and all(part.is_dropped for part in dependent.parts())
        is_silent = rule.action == "merge" or not is_word(lemma_of(dependent))
        is_new = all(host.get(name) is None for name, value in rule.features.items() if "{}" in value)
        return (is_single or bool(rule.lemma)) and is_silent and is_new
    return rule.action != "attach" or is_free(host, rule.function)


def _may_be(value: FValue | None, symbols: Iterable[str]) -> bool:
    return not isinstance(value, str) or not set(value.split("|")).isdisjoint(symbols)


def agree(one: FStructure, other: FStructure, attributes: Iterable[str]) -> bool:
    pairs = ((one.get(attribute), other.get(attribute)) for attribute in attributes)
    return all(_may_be(mine, theirs.split("|")) for mine, theirs in pairs if isinstance(theirs, str))


def chances(
    labels: Mapping[str, float], piece: Fragment, dependent: FStructure, head: int, hosts: Hosts, conversion: Conversion
) -> dict[str, float]:
    """The parser's probabilities of the labels of an arc, weighed by what the grammar knows."""
    expected = conversion.expected(piece.category, dependent, hosts(head, ""), is_after=piece.start > head)
    return {
        label: (labels.get(label, 0) + _UNSEEN)
        * (1 if expected is None else weight_of(label, expected) + _UNEXPECTED)
        * _plausibility(label, hosts(head, label), dependent, conversion)
        for label in {**labels, **(expected or {})}
    }


def _plausibility(label: str, host: FStructure, dependent: FStructure, conversion: Conversion) -> float:
    rule = next(conversion.matching(label, host, dependent), None)
    if rule is None or not has_room(rule, host, dependent) or not agree(host, dependent, rule.agrees):
        return DOUBT
    is_alike = all((host.get(name) is None) == (dependent.get(name) is None) for name in rule.alike)
    if not (is_alike and all(_may_be(dependent.get(name), own) for name, own in rule.expects.items())):
        return DOUBT
    pronoun = host.get(rule.function)
    is_unlike = isinstance(pronoun, FStructure) and not agree(pronoun, dependent, conversion.agreement)
    return rule.weight * (_DISAGREEMENT if is_unlike else 1)
