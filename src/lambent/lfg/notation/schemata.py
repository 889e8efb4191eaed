"""Schemata: the equations, constraints and marks that rules and words put on f-structures, as plain values.

>>> negated((Equation(Path("^", ("CASE",)), "nom"),))
(Constraint(relation='=', left=Path(base='^', attributes=('CASE',)), right='nom', negated=True),)
"""

from collections.abc import Callable, Iterator
from math import prod
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from lambent.lfg.notation.regular import Regex, symbols

UP, DOWN = "^", "!"
MEMBER = "$"  # in a path, the step from a set to one of its members
NULL = "NULL"


class _Frozen(Struct, frozen=True, cache_hash=True):
    """Part of a schema."""


class Path(_Frozen, frozen=True):
    """`(^ SUBJ CASE)`. The base is a metavariable, a local name or a node; a projection is an attribute like `s::`."""

    base: str | int
    attributes: tuple[str, ...] = ()


class Uncertain(_Frozen, frozen=True):
    """`(^ COMP* OBJ)`, or with `outward` `(COMP* ^)`. The `path` is read from `base`, so mirrored if outward."""

    base: "Path | Uncertain"
    path: Regex
    outward: bool = False


class Governed(_Frozen, frozen=True):
    """A function that a semantic form governs, as a path from the f-structure that holds the form; () is NULL."""

    attributes: tuple[str, ...]
    thematic: bool = True
    optional: bool = False


class Form(_Frozen, frozen=True):
    """A semantic form, `'see<(^ SUBJ)(^ OBJ)>'`."""

    lemma: str | Path
    arguments: tuple[Governed, ...] = ()


class Instantiated(_Frozen, frozen=True):
    """A symbol that may be given only once, written `up_`."""

    symbol: str


Designator: TypeAlias = Path | Uncertain | Form | Instantiated | str | frozenset[str]


class Equation(_Frozen, frozen=True):
    """A defining equation."""

    left: Designator
    right: Designator


class Membership(_Frozen, frozen=True):
    """`left $ right`."""

    left: Designator
    right: Designator


class Constraint(_Frozen, frozen=True):
    """A test that defines nothing: constraining (`=c`, `$c`), existential (with no `right`), or a negation of them."""

    relation: Literal["=", "$", "exists"]
    left: Designator
    right: Designator = ""
    negated: bool = False


class Disjunction(_Frozen, frozen=True):
    alternatives: tuple["Schemata", ...]


class OptimalityMark(_Frozen, frozen=True):
    """An optimality mark, `Name $ o::*`."""

    name: str


class Concatenation(_Frozen, frozen=True):
    """`@(CONCAT part... whole)`."""

    parts: tuple[Designator, ...]
    whole: Designator


class Complete(_Frozen, frozen=True):
    """`@(COMPLETE !)`: nothing outside the daughter will satisfy its constraints, so they can be decided now."""


class Rewrite(_Frozen, frozen=True):
    """A step of a lexical rule, `(^ OBJ)-->(^ SUBJ)`; no `new` attributes means NULL."""

    old: tuple[str, ...]
    new: tuple[str, ...]


Schema: TypeAlias = (
    Equation | Membership | Constraint | Disjunction | OptimalityMark | Concatenation | Complete | Rewrite
)
Schemata: TypeAlias = tuple[Schema, ...]

HEAD = Equation(Path(UP), Path(DOWN))
FALSE = Disjunction(())


def either(alternatives: list[Schemata]) -> Schemata:
    return alternatives[0] if len(alternatives) == 1 else (Disjunction(tuple(alternatives)),)


def negated(schemata: Schemata) -> Schemata:
    """The negation of a conjunction, with negation pushed down to constraints."""
    return either([_negated(schema) for schema in schemata])


def _negated(schema: Schema) -> Schemata:
    match schema:
        case Equation(left, right):
            return (Constraint("=", left, right, True),)
        case Membership(left, right):
            return (Constraint("$", left, right, True),)
        case Constraint():
            return (replace(schema, negated=not schema.negated),)
        case Disjunction(alternatives):
            return tuple(part for alternative in alternatives for part in negated(alternative))
    return (FALSE,)


def count_disjuncts(schemata: Schemata) -> int:
    return prod(sum(map(count_disjuncts, s.alternatives)) for s in schemata if isinstance(s, Disjunction))


def disjuncts(schemata: Schemata) -> list[Schemata]:
    """The disjunctive normal form."""
    found: list[Schemata] = [()]
    for schema in schemata:
        if isinstance(schema, Disjunction):
            parts = [part for alternative in schema.alternatives for part in disjuncts(alternative)]
            found = [before + part for before in found for part in parts]
        else:
            found = [(*before, schema) for before in found]
    return found


def flattened(schemata: Schemata) -> Iterator[Schema]:
    """Every schema but the choices themselves, in whatever alternative."""
    for schema in schemata:
        if isinstance(schema, Disjunction):
            for alternative in schema.alternatives:
                yield from flattened(alternative)
        else:
            yield schema


def designators(schemata: Schemata) -> Iterator[Designator]:
    """Every designator in the schemata, also those inside others."""
    for schema in flattened(schemata):
        if isinstance(schema, Equation | Membership | Constraint):
            yield from _parts(schema.left)
            yield from _parts(schema.right)
        elif isinstance(schema, Concatenation):
            yield from (inner for part in (*schema.parts, schema.whole) for inner in _parts(part))


def _parts(designator: Designator) -> Iterator[Designator]:
    yield designator
    if isinstance(designator, Form):
        yield designator.lemma
    elif isinstance(designator, Uncertain):
        yield from _parts(designator.base)
        for symbol in symbols(designator.path):
            yield from designators(symbol.schemata)


def mentions(schemata: Schemata, base: str) -> bool:
    return any(isinstance(designator, Path) and designator.base == base for designator in designators(schemata))


def function_of(annotation: Schemata) -> str | None:
    """The function that an annotation gives its daughter: an attribute, `$` for a conjunct, None for a head."""
    for schema in annotation:
        if isinstance(schema, Equation | Membership) and Path(DOWN) in (schema.left, schema.right):
            other = schema.right if schema.left == Path(DOWN) else schema.left
            if isinstance(other, Uncertain):
                return next((symbol.name for symbol in symbols(other.path)[::-1]), None)
            if isinstance(other, Path) and other.base != DOWN and other.attributes:
                return other.attributes[-1]
            if other == Path(UP):
                return MEMBER if isinstance(schema, Membership) else None
    return None


def rewritten(conjunction: Schemata) -> Schemata:
    """A conjunction after its lexical rules, which all apply at once.

    >>> subject, object_ = Governed(("SUBJ",)), Governed(("OBJ",))
    >>> verb = Equation(Path("^", ("PRED",)), Form("see", (subject, object_)))
    >>> (passive,) = rewritten((verb, Rewrite(("OBJ",), ("SUBJ",)), Rewrite(("SUBJ",), ())))
    >>> [argument.attributes for argument in passive.right.arguments]
    [(), ('SUBJ',)]
    """
    rules = [schema for schema in conjunction if isinstance(schema, Rewrite)]

    def move(attributes: tuple[str, ...]) -> tuple[str, ...]:
        for rule in rules:
            if attributes[: len(rule.old)] == rule.old:
                return rule.new and rule.new + attributes[len(rule.old) :]
        return attributes

    kept: list[Schema] = []
    for schema in conjunction:
        if isinstance(schema, Equation | Membership | Constraint):
            left, right = _moved(schema.left, move), _moved(schema.right, move)
            if left is not None and right is not None:
                kept.append(replace(schema, left=left, right=right))
        elif not isinstance(schema, Rewrite):
            kept.append(schema)
    return tuple(kept)


def _moved(designator: Designator, move: Callable[[tuple[str, ...]], tuple[str, ...]]) -> Designator | None:
    if isinstance(designator, Form):
        arguments = tuple(replace(argument, attributes=move(argument.attributes)) for argument in designator.arguments)
        return Form(designator.lemma, arguments)
    if isinstance(designator, Path) and designator.base == UP and designator.attributes:
        return Path(UP, attributes) if (attributes := move(designator.attributes)) else None
    return designator
