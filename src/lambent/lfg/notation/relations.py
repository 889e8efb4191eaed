"""What the signs between designators, and the built-in templates, mean as schemata.

>>> related("a", XleToken("mark", "=", None, 1), frozenset({"a", "b"}))
()
"""

from msgspec.structs import replace

from lambent.lfg.notation import regular
from lambent.lfg.notation.regular import ANY, Regex, Symbol, sequence
from lambent.lfg.notation.schemata import (
    DOWN,
    FALSE,
    MEMBER,
    NODES,
    UP,
    Complete,
    Concatenation,
    Constraint,
    Designator,
    Equation,
    Form,
    Governed,
    Membership,
    OptimalityMark,
    Path,
    Rewrite,
    Schemata,
    Uncertain,
)
from lambent.lfg.notation.sections import XleToken

BUILT_IN = ("CAT", "COMPLETE", "CONCAT")


def built_in(name: XleToken, arguments: list[Designator]) -> Schemata:
    """The schemata of a call of one of the `BUILT_IN` templates."""
    *parts, last = arguments
    if name.text == "CONCAT":
        return (Concatenation(tuple(parts), last),)
    if name.text == "COMPLETE":
        return (Complete(),) if last == Path(DOWN) else ()  # it only promises that checking early is safe
    if len(parts) != 1 or not isinstance(last, str | frozenset):
        name.fail("CAT takes a designator, and a category or a set of them")
    return (Constraint("CAT", parts[0], _as_set(last)),)


def _as_set(symbols: str | frozenset[str]) -> frozenset[str]:
    return frozenset([symbols]) if isinstance(symbols, str) else symbols


def extended(base: Path | Uncertain, path: Regex) -> Path | Uncertain:
    """`(base path)`, as a plain path if it can be one."""
    steps = path.parts if isinstance(path, regular.Sequence) else (path,)
    plain = (step for step in steps if type(step) is Symbol and not step.schemata)
    names = tuple(step.name for step in plain if step.name not in (MEMBER, ANY.name))
    if isinstance(base, Path) and len(names) == len(steps):
        return Path(base.base, base.attributes + names)
    return Uncertain(base, path)


def related(left: Designator, relation: XleToken, right: Designator) -> Schemata:
    """The schemata of a relation between two designators."""
    match relation.text, left, right:
        case "$", str(name), Path(base, ("o::",)) if base in (*NODES, UP, DOWN):
            return (OptimalityMark(name),)
        case "$", _, _:
            return (Membership(left, right),)
        case "$c" | "~$", _, _:
            return (Constraint("$", left, right, relation.text == "~$"),)
        case "<h", _, _:
            return (Constraint("<h", left, right),)
        case ">h", _, _:
            return (Constraint("<h", right, left),)
        case "-->", Path("^", old), Path("^", _) | "NULL":
            return (Rewrite(old, right.attributes if isinstance(right, Path) else ()),)
        case "-->", _, _:
            relation.refuse("a lexical rule that is not from (^ ...) to (^ ...) or NULL")
        case _, str() | frozenset(), str() | frozenset():  # the parameters of a macro, compared
            return () if _as_set(left).isdisjoint(_as_set(right)) == (relation.text == "~=") else (FALSE,)
        case "=", Path(_, (*_, "PRED", "FN")), str() | frozenset():
            return (Constraint("=", left, right),)
        case "=", Uncertain(base, regular.Sequence((*steps, Symbol("$", ()))), False), _:
            return (Membership(right, extended(base, sequence(*steps))),)
        case "=", Uncertain(base, Symbol("$", ()), False), _:
            return (Membership(right, base),)
        case "=", Path(base, (*holder, "PRED")), Form(lemma, arguments):
            return (Equation(left, Form(lemma, tuple(_relative(a, Path(base, tuple(holder))) for a in arguments))),)
        case "=", _, _:
            return (Equation(left, right),)
    return (Constraint("=", left, right, relation.text == "~="),)


def _relative(argument: Governed, holder: Path) -> Governed:
    """In `(^ XCOMP PRED)='be<(^ XCOMP SUBJ)>'` the argument is the SUBJ of the f-structure that holds the form."""
    depth = len(holder.attributes)
    is_below = Path(argument.base, argument.attributes[:depth]) == holder and argument.attributes[depth:]
    return replace(argument, attributes=argument.attributes[depth:], base="") if is_below else argument
