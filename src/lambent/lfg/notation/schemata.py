"""Schemata: the equations, constraints and marks that rules and words put on f-structures, as plain values.

>>> negated((Equation(Path("^", ("CASE",)), "nom"),))
(Constraint(relation='=', left=Path(base='^', attributes=('CASE',)), right='nom', negated=True),)
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import prod
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from lambent.lfg.notation.regular import Regex, Symbol, symbols

UP, DOWN = "^", "!"
MEMBER = "$"  # in a path, the step from a set to one of its members
NULL = "NULL"
NODES = ("*", "M*")  # the metavariables for a node of the c-structure and for its mother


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
    """A function that a semantic form governs, as a path from its `base`, or from the f-structure that holds the form.

    With neither a base nor attributes it is NULL.
    """

    attributes: tuple[str, ...]
    thematic: bool = True
    optional: bool = False
    base: str = ""


class Form(_Frozen, frozen=True):
    """A semantic form, `'see<(^ SUBJ)(^ OBJ)>'`."""

    lemma: str | Path
    arguments: tuple[Governed, ...] = ()


class Instantiated(_Frozen, frozen=True):
    """A symbol that may be given only once, written `up_`."""

    symbol: str


Designator: TypeAlias = Path | Uncertain | Form | Instantiated | str | frozenset[str]


class Computed(Symbol, frozen=True, kw_only=True):
    """An attribute that is the value of a designator, as in `(^ (! PCASE))`."""

    source: Path


class Equation(_Frozen, frozen=True):
    """A defining equation."""

    left: Designator
    right: Designator


class Membership(_Frozen, frozen=True):
    """`left $ right`."""

    left: Designator
    right: Designator


class Constraint(_Frozen, frozen=True):
    """A test that defines nothing: constraining (`=c`, `$c`), existential (with no `right`), or a negation of them.

    `<h` is head precedence. `CAT` asks that a node of one of the categories on the `right` map to the `left`.
    """

    relation: Literal["=", "$", "exists", "<h", "CAT"]
    left: Designator
    right: Designator = ""
    negated: bool = False


class Sharing(_Frozen, frozen=True):
    r"""The `right` has all attributes of the `left` but those `without`: subsumption, `<<`.

    If it is `mutual`, it is an equation with restriction, `^\SUBJ=!\SUBJ`.
    """

    left: Path
    right: Path
    without: frozenset[str]
    mutual: bool


class Scope(_Frozen, frozen=True):
    """`left >s right`. With an `order`, `right` is a set in which the earlier (1) or later (-1) members outscope."""

    left: Path
    right: Path
    order: int = 0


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
    Equation
    | Membership
    | Constraint
    | Sharing
    | Scope
    | Disjunction
    | OptimalityMark
    | Concatenation
    | Complete
    | Rewrite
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


def count_disjuncts(schemata: Schemata, splits: Callable[[Schemata], bool] = bool) -> int:
    choices = (schema for schema in schemata if isinstance(schema, Disjunction) and splits((schema,)))
    return prod(sum(count_disjuncts(own, splits) for own in choice.alternatives) for choice in choices)


def disjuncts(schemata: Schemata, splits: Callable[[Schemata], bool] = bool) -> list[Schemata]:
    """The disjunctive normal form, as far as it comes of the disjunctions that `splits` accepts."""
    found: list[Schemata] = [()]
    for schema in schemata:
        if isinstance(schema, Disjunction) and splits((schema,)):
            parts = [part for alternative in schema.alternatives for part in disjuncts(alternative, splits)]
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
        if isinstance(schema, Equation | Membership | Constraint | Sharing | Scope):
            yield from _parts(schema.left)
            yield from _parts(schema.right)
        elif isinstance(schema, Concatenation):
            yield from (inner for part in (*schema.parts, schema.whole) for inner in _parts(part))


def _parts(designator: Designator) -> Iterator[Designator]:
    yield designator
    if isinstance(designator, Form):
        yield designator.lemma
        yield from (Path(own.base, own.attributes) for own in designator.arguments if own.base)
    elif isinstance(designator, Uncertain):
        yield from _parts(designator.base)
        for symbol in symbols(designator.path):
            yield from designators(symbol.schemata)
            if isinstance(symbol, Computed):
                yield symbol.source


def mentions(schemata: Schemata, base: str) -> bool:
    return any(isinstance(designator, Path) and designator.base == base for designator in designators(schemata))


@lru_cache(maxsize=1 << 12)
def asks_about_tree(schema: Schema) -> bool:
    """Whether a schema is about categories, mothers or sisters."""
    found = list(designators((schema,)))
    paths = [own for own in found if isinstance(own, Path) and own.base in NODES]
    is_walk = any(isinstance(own, Uncertain) and own.base in paths for own in found)
    is_step = any(path.attributes and not path.attributes[0].endswith("::") for path in paths)
    return (
        is_walk or is_step or any(isinstance(own, Constraint) and own.relation == "CAT" for own in flattened((schema,)))
    )


def headed(annotation: Schemata) -> Schemata:
    """A daughter whose annotation lacks `!` is a head."""
    return annotation if mentions(annotation, DOWN) else (HEAD, *annotation)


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
