"""Lexical rules, such as `(^ OBJ)-->(^ SUBJ)`, which rewrite the functions in the schemata beside them."""

from collections.abc import Callable

from msgspec.structs import replace

from lambent.lfg.notation import schemata
from lambent.lfg.notation.regular import Sequence, Symbol, sequence
from lambent.lfg.notation.schemata import (
    UP,
    Constraint,
    Designator,
    Disjunction,
    Equation,
    Form,
    Membership,
    Path,
    Rewrite,
    Schema,
    Schemata,
    Scope,
    Sharing,
    Uncertain,
)
from lambent.lfg.notation.sections import XleToken
from lambent.logic.errors import LimitError

MAX_DISJUNCTS = 256  # that a lexical rule may apply to


def within_template(own: Schemata, place: XleToken) -> Schemata:
    """A template that has a semantic form keeps its lexical rules to itself, so that they can feed another's."""
    has_form = _has_rule(own) and any(isinstance(designator, Form) for designator in schemata.designators(own))
    return without_lexical_rules(own, place) if has_form else own


def without_lexical_rules(own: Schemata, place: XleToken) -> Schemata:
    """The schemata after their lexical rules, each of which rewrites all that holds beside it."""
    if not _has_rule(own):
        return own
    if (size := schemata.count_disjuncts(own, _has_rule)) > MAX_DISJUNCTS:
        raise LimitError(f"a lexical rule applies to {size:,} disjuncts; the limit is {MAX_DISJUNCTS}", *place[2:4])
    return schemata.either([rewritten(disjunct) for disjunct in schemata.disjuncts(own, _has_rule)])


def _has_rule(own: Schemata) -> bool:
    return any(isinstance(schema, Rewrite) for schema in schemata.flattened(own))


def rewritten(conjunction: Schemata) -> Schemata:
    """A conjunction after its lexical rules, which all apply at once.

    >>> from lambent.lfg.notation.schemata import Governed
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

    return _all_moved(conjunction, move)


def _all_moved(conjunction: Schemata, move: Callable[[tuple[str, ...]], tuple[str, ...]]) -> Schemata:
    kept: list[Schema] = []
    for schema in conjunction:
        if isinstance(schema, Disjunction):
            kept.append(Disjunction(tuple(_all_moved(own, move) for own in schema.alternatives)))
        elif isinstance(schema, Equation | Membership | Constraint | Sharing | Scope):
            left, right = _moved(schema.left, move), _moved(schema.right, move)
            if left is not None and right is not None:
                kept.append(replace(schema, left=left, right=right))
        elif not isinstance(schema, Rewrite):
            kept.append(schema)
    return tuple(kept)


def _moved(designator: Designator, move: Callable[[tuple[str, ...]], tuple[str, ...]]) -> Designator | None:
    if isinstance(designator, Form):
        arguments = (own if own.base else replace(own, attributes=move(own.attributes)) for own in designator.arguments)
        return Form(designator.lemma, tuple(arguments))
    if isinstance(designator, Uncertain) and not designator.outward and designator.base == Path(UP):
        return _moved_at_start(designator, move)
    if isinstance(designator, Path) and designator.base == UP and designator.attributes:
        return Path(UP, attributes) if (attributes := move(designator.attributes)) else None
    return designator


def _moved_at_start(designator: Uncertain, move: Callable[[tuple[str, ...]], tuple[str, ...]]) -> Uncertain | None:
    """A lexical rule rewrites the first step of an uncertain path, if that step is certain."""
    match designator.path:
        case Sequence((Symbol(name, ()) as first, *rest)) if type(first) is Symbol and move((name,)) != (name,):
            return replace(designator, path=sequence(*map(Symbol, new), *rest)) if (new := move((name,))) else None
    return designator
