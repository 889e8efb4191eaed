"""Schemata as XLE's notation writes them, for messages.

>>> show_schema(Constraint("=", Path("^", ("SUBJ", "NUM")), "sg"))
'(^ SUBJ NUM)=c sg'
"""

from lambent.lfg.notation import regular
from lambent.lfg.notation.regular import Kleene, Regex, Sequence, Union
from lambent.lfg.notation.schemata import (
    NULL,
    Computed,
    Concatenation,
    Constraint,
    Designator,
    Equation,
    Form,
    Instantiated,
    Membership,
    OptimalityMark,
    Path,
    Schema,
    Sharing,
    Uncertain,
)

_RELATIONS = {("=", False): "=c ", ("=", True): "~=", ("$", False): " $c ", ("$", True): " ~$ "}


def show_schema(schema: Schema) -> str:
    match schema:
        case Equation(left, right) | Membership(left, right):
            return f"{show_designator(left)}{'=' if isinstance(schema, Equation) else ' $ '}{show_designator(right)}"
        case Constraint("exists", left, _, negated):
            return "~" * negated + show_designator(left)
        case Constraint("CAT", left, right, negated):
            return f"{'~' * negated}@(CAT {show_designator(left)} {show_designator(right)})"
        case Constraint(relation, left, right, negated):
            sign = _RELATIONS.get((relation, negated), f" {'~' * negated}{relation} ")
            return show_designator(left) + sign + show_designator(right)
        case Sharing(left, right, without, mutual):
            sides = ("\\".join([show_designator(side), *sorted(without)]) for side in (left, right))
            return ("=" if mutual else " << ").join(sides)
        case Concatenation(parts, whole):
            return f"@(CONCAT {' '.join(map(show_designator, (*parts, whole)))})"
        case OptimalityMark(name):
            return f"{name} $ o::*"
    return "FALSE"


def show_designator(designator: Designator) -> str:
    match designator:
        case Path(base, attributes):
            return f"({base} {' '.join(attributes)})" if attributes else str(base)
        case Uncertain(base, path, True):
            return f"({_show_path(regular.mirrored(path))} {show_designator(base)})"
        case Uncertain(base, path):
            return f"({show_designator(base)} {_show_path(path)})"
        case Form(lemma, arguments):
            names = ",".join(" ".join(argument.attributes) or argument.base or NULL for argument in arguments)
            return f"'{show_designator(lemma)}{f'<{names}>' * bool(names)}'"
        case Instantiated(symbol):
            return f"{symbol}_"
        case frozenset():
            return f"{{{' '.join(sorted(designator))}}}"
    return designator


def _show_path(path: Regex) -> str:
    match path:
        case Sequence(parts):
            return " ".join(map(_show_path, parts))
        case Union(parts):
            return f"{{{'|'.join(map(_show_path, parts))}}}"
        case Kleene(body):
            return f"[{_show_path(body)}]*" if isinstance(body, Sequence) else f"{_show_path(body)}*"
        case Computed():
            return show_designator(path.source)
    return " ".join(regular.mentioned(path))
