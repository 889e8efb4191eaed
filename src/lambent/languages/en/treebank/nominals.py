"""CCGbank's conventions for noun phrases, as steps of `conventions`.

>>> house = Node(1, "house", Kind.NOUN).plus(Node(0, "hen", Kind.NOUN))
>>> print(flatten_compound(door := Node(2, "door", Kind.NOUN).plus(house), door))
door(modifier:hen modifier:house)
"""

from itertools import takewhile

from msgspec.structs import replace

from lambent.calculi.ccg.notation import category
from lambent.extraction.ccg.nodes import Kind, Node, Role
from lambent.logic.categories import NP

_NAME_PARTS = ("flat", "goeswith", "nummod")


def head_last_name(word: Node) -> Node:
    """The last word of a name, or of a phrase such as "figure 2", is its head."""
    parts = [*takewhile(lambda part: part.relation in _NAME_PARTS, word.right)] if word.kind is Kind.NOUN else []
    return replace(_headed_by(parts[-1], word), kind=Kind.NOUN) if parts else word


def _headed_by(last: Node, word: Node) -> Node:
    """A noun phrase in which a dependent is the head, and the old head modifies it."""
    first = replace(word, role=Role.MODIFIER, relation="compound", index=0, dependents=())
    return replace(last.instead_of(word), category=word.category).plus(first, *word.minus(last).dependents)


def classify_nominal(word: Node, head: Node) -> Node:
    """An indefinite is a noun, as is "now" after a preposition; an expletive has a feature of its own."""
    if "indefinite" in word.classes and word.kind is Kind.PRONOUN:
        return replace(word, kind=Kind.NOUN)
    if word.tag == "EX":
        return replace(word, kind=Kind.PRONOUN, category=category("NP[expl]" if word.form == "it" else "NP[thr]"))
    is_object = head.kind is Kind.PREPOSITION and word.role is Role.COMPLEMENT
    if is_object and (word.kind is Kind.ADVERB or word.tag.startswith("NN")):
        return replace(word, kind=Kind.PRONOUN if "wh" in word.classes else Kind.NOUN)
    return word


def classify_determiner(word: Node, head: Node) -> Node:
    """The "both" of "both X and Y" stands outside the noun phrase, and only Penn's determiners are `NP[nb]/N`."""
    if "correlative" in word.classes and word.role in (Role.MODIFIER, Role.DETERMINER) and head.first(Role.CONJUNCT):
        return word.as_(Role.COORDINATOR)
    is_determiner = "determiner" in word.classes or word.tag == "POS"
    return word.as_(Role.MODIFIER) if not is_determiner and word.role is Role.DETERMINER else word


def take_possessor(word: Node, head: Node) -> Node:
    """The possessive "'s" takes the whole noun phrase before it."""
    if word.tag != "POS":
        return word
    if word.left and not word.first(Role.COMPLEMENT):
        *earlier, possessor = word.left
        word = word.minus(*word.left).plus(replace(possessor, role=Role.COMPLEMENT, category=NP).plus(*earlier))
    return replace(word, category=NP)


def head_amount(word: Node, head: Node) -> Node:
    """A currency sign takes its amount, and a month its day, as `N[num]`."""
    if word.tag == "CD" and (left := word.left):
        sign = next(
            (other for other in left if other.tag in ("$", "#")), left[-1] if "month" in left[-1].classes else None
        )
        if sign and not sign.dependents:
            inner = [other for other in left if other.position > sign.position]
            amount = replace(word.over(inner), role=Role.COMPLEMENT, category=category("N[num]"), index=0)
            return sign.instead_of(word).plus(amount, *word.minus(sign, *inner).dependents)
    elif word.tag == "$" or "month" in word.classes:
        number = next(iter(word.right), None)
        if number and number.tag == "CD" and number.role is Role.MODIFIER and not number.right:
            return word.swap(number, replace(number, role=Role.COMPLEMENT, category=category("N[num]")))
    return word


def take_measure(word: Node, head: Node) -> Node:
    """In "two years ago" and "61 years old" the measure is an argument."""
    if word.kind not in (Kind.ADJECTIVE, Kind.ADVERB) or not word.left or word.first(Role.SUBJECT):
        return word
    measure, is_attributive = word.left[-1], head.kind is Kind.NOUN and head.position > word.position
    is_measure = measure.kind is Kind.NOUN and measure.role is Role.MODIFIER and measure.dependents
    return word.swap(measure, measure.as_(Role.COMPLEMENT)) if is_measure and not is_attributive else word


def flatten_compound(word: Node, head: Node) -> Node:
    """CCGbank leaves a base noun phrase flat: each noun before the head modifies all that follows it."""
    if word.kind is not Kind.NOUN:
        return word
    while (right := word.right) and _continues_name(word, right[0]):
        word = _headed_by(right[0], word)
    pending = [part for part in word.left if part.dependents]
    while pending:
        if _is_compound(part := pending.pop()):
            pending += [inner for inner in part.dependents if inner.dependents]
            word = word.minus(part).plus(part.over(()), *part.dependents)
    return word


def _continues_name(word: Node, name: Node) -> bool:
    is_bare = name.kind is Kind.NOUN and not name.first(Role.DETERMINER)
    is_unit = name.role is Role.MODIFIER and word.tag == "CD" and not name.dependents
    return is_bare and (name.role is Role.ASIDE or is_unit) and name.start == word.position + 1


def _is_compound(part: Node) -> bool:
    is_noun = part.kind is Kind.NOUN and part.tag != "CD"
    has_nouns = part.kind is Kind.ADJECTIVE and all(other.kind is Kind.NOUN for other in part.left)
    is_flat = all(other.role is Role.MODIFIER for other in part.left)
    is_flat &= all(other.role is Role.ASIDE and other.kind is Kind.NOUN for other in part.right)
    return part.role in (Role.MODIFIER, Role.ASIDE) and (is_noun or has_nouns) and is_flat
