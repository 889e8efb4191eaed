"""Meaning constructors, as XLE+Glue encodes them in the members of GLUE sets: nested, or as a flat row of symbols.

A resource is an atom whose name is its type and whose feature stands for its f-structure, as in `e(g)`.

>>> kim = FStructure()
>>> kim.attributes["GLUE"] = FStructure(members=[FStructure({"MEANING": "kim", "RESOURCE": kim, "TYPE": "e"})])
>>> Constructors(kim).all
[Constructor(meaning='kim', type=e(f))]
"""

import re
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from lambent.lfg.fstructures import FStructure, FValue, SemanticForm
from lambent.logic.errors import LambentError
from lambent.logic.scanner import Scanner
from lambent.logic.types import Arrow, Atom, Type, Variable

GLUE, SIGMA = "GLUE", "s::"
_LABELS = "fghijklmn"
_MAX_DEPTH = 20  # of arguments in arguments
_ARGUMENT = re.compile(r"ARG\d+")
_RESOURCE = r"(\w*?⟨\d+⟩|[^\W_]+)_([^\W_]+|<[^.()]*>)"
_ATOM, _QUANTIFIER = re.compile(_RESOURCE), re.compile(rf"[A∀]{_RESOURCE}\.")
_ARROW = re.compile(r"-o|⊸")


class Constructor(NamedTuple):
    meaning: str
    type: Type


class Constructors:
    """`all` that an f-structure and its parts have, outer ones first. `goal` is the feature that stands for it."""

    def __init__(self, root: FStructure) -> None:
        self._labels: dict[object, Type] = {}
        self._variables = 0
        sets = (part.attributes.get(GLUE) for part in root.walk())
        members = dict.fromkeys(own for each in sets if isinstance(each, FStructure) for own in each.members)
        found = [member for member in members if isinstance(member, FStructure)]
        resources = [value for member in found for value in _resources(member)]
        sigma = root.attributes.get(SIGMA)
        self.goal = self._label(sigma if sigma in resources else root)
        self.all = [self._nested(own) if "MEANING" in own.attributes else self._flat(own) for own in found]

    def _label(self, resource: object) -> Type:
        number = len(self._labels)
        return self._labels.setdefault(resource, Atom(_LABELS[number] if number < len(_LABELS) else f"f{number}"))

    def _variable(self) -> Type:
        self._variables += 1
        return Variable(f"x{self._variables}")

    def _atom(self, type_: str, resource: object, bound: dict[object, Type]) -> Type:
        return Atom(
            re.sub("[^a-z0-9]", "", type_.lower()).lstrip("0123456789") or "t",
            (bound.get(resource) or self._label(resource),),
        )

    def _nested(self, member: FStructure) -> Constructor:
        meaning = member.attributes["MEANING"]
        return Constructor(meaning.lemma if isinstance(meaning, SemanticForm) else str(meaning), self._type(member, {}))

    def _type(self, part: FValue, bound: dict[object, Type], depth: int = 0) -> Type:
        """ARG1 ⊸ ARG2 ⊸ ... ⊸ RESOURCE, for all values of FORALL."""
        if not isinstance(part, FStructure) or "RESOURCE" not in part.attributes or depth > _MAX_DEPTH:
            raise LambentError("a meaning constructor, or one of its arguments, has no RESOURCE")
        own = part.attributes
        if scope := own.get("FORALL"):
            bound = bound | {each: self._variable() for each in getattr(scope, "members", None) or [scope]}
        arguments = [self._type(own[name], bound, depth + 1) for name in _in_order(own) if _ARGUMENT.fullmatch(name)]
        result = self._atom(str(own.get("TYPE", "t")), own["RESOURCE"], bound)
        return reduce(lambda result, argument: Arrow(argument, result), arguments[::-1], result)

    def _flat(self, member: FStructure) -> Constructor:
        """The values, in the order of their attributes, spell `meaning:type`."""
        values = [member.attributes[name] for name in _in_order(member.attributes)]
        text = "".join(value if isinstance(value, str) else f"⟨{place}⟩" for place, value in enumerate(values))
        meaning, _, formula = text.rpartition(":")
        try:
            type_ = self._scanned(scanner := Scanner(formula), values, {})
            scanner.finish()
        except LambentError as error:
            raise LambentError(f"the meaning constructor {text[:80]} is not `meaning:type`: {error.cause}") from None
        return Constructor(meaning, type_)

    def _scanned(self, scanner: Scanner, values: list[FValue], bound: dict[object, Type]) -> Type:
        with scanner.nested():
            if quantifier := scanner.take(_QUANTIFIER):
                return self._scanned(scanner, values, bound | {_named(quantifier[1], values): self._variable()})
            if scanner.take("("):
                left = self._scanned(scanner, values, bound)
                scanner.expect(")", "')'")
            else:
                atom = scanner.expect(_ATOM, "a resource with its type")
                left = self._atom(atom[2], _named(atom[1], values), bound)
            return Arrow(left, self._scanned(scanner, values, bound)) if scanner.take(_ARROW) else left


def _named(name: str, values: list[FValue]) -> object:
    place = re.search(r"⟨(\d+)⟩", name)
    return values[int(place[1])] if place and int(place[1]) < len(values) else name


def _in_order(attributes: dict[str, FValue]) -> list[str]:
    return sorted(attributes, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(9), name))


def _resources(member: FStructure, depth: int = 0) -> Iterator[FValue]:
    for name, value in member.attributes.items():
        yield value
        if isinstance(value, FStructure) and "RESOURCE" in value.attributes and name != SIGMA and depth < _MAX_DEPTH:
            yield from _resources(value, depth + 1)
