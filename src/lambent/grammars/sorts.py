r"""A meaning fits its type if it is a simply typed term of the type's image, given one image for each atom.

Connectives join truth values, and any other constant may have any type.

>>> from lambent.logic.notation import read_type
>>> from lambent.semantics.notation import read_formula
>>> check_meanings([(7, read_type(r"np\s", "lambek"), read_formula(r"\x y.sleep(x)"))])
Traceback (most recent call last):
lambent.logic.errors.LambentError: line 7: the meaning does not fit the type np\s, which asks for one of type e -> t
"""

from collections.abc import Sequence
from itertools import count

from lambent.logic.errors import LambentError
from lambent.logic.types import Arrow, Atom, Product, Type, Variable, map_parts, without_brackets
from lambent.logic.unification import instantiate, renamed_apart, unify, variables
from lambent.semantics import formulas
from lambent.semantics.formulas import Abstract, Apply, Bound, Constant, Formula

Written = tuple[int, Type, Formula]  # a line, and a type on it with its meaning
Images = dict[Variable, Type]  # a variable that starts with a digit is no atom

_E, _T, _A, _B = Atom("e"), Atom("t"), Variable("1"), Variable("2")
_USUAL: Images = {Variable("s"): _T, Variable("np"): _E, Variable("n"): Arrow(_E, _T)}
_LOGICAL: dict[Constant, Type] = {
    formulas.NOT: Arrow(_T, _T),
    **dict.fromkeys((formulas.AND, formulas.OR, formulas.IMPLIES, formulas.IFF), Arrow(_T, Arrow(_T, _T))),
    **dict.fromkeys((formulas.EXISTS, formulas.ALL), Arrow(Arrow(_A, _T), _T)),
    formulas.IOTA: Arrow(Arrow(_A, _T), _B),
    formulas.EQUALS: Arrow(_A, Arrow(_A, _T)),
    formulas.PAIR: Arrow(_A, Arrow(_B, Product(_A, _B))),
    formulas.FIRST: Arrow(Product(_A, _B), _A),
    formulas.SECOND: Arrow(Product(_A, _B), _B),
}


def check_meanings(entries: Sequence[Written]) -> None:
    """`s`, `np` and `n` have their usual images, unless two meanings, or one with a λ over events, say otherwise."""
    distinct = {(type_, meaning): line for line, type_, meaning in reversed(entries) if type(meaning) is not Constant}
    entries = sorted(((line, *sign) for sign, line in distinct.items()), key=lambda entry: entry[0])
    try:
        _check(entries, _USUAL)
    except LambentError as error:
        usual = {atom: image for atom, image in _USUAL.items() if not _is_overruled({atom: image}, entries)}
        if usual == _USUAL:
            raise error from None
        _check(entries, usual)


def _is_overruled(image: Images, entries: Sequence[Written]) -> bool:
    against = [entry[2] for entry in entries if _fitted(entry, image) is None and _fitted(entry, {}) is not None]
    return len(against) > 1 or any(map(_binds_event, against))


def _binds_event(meaning: Formula) -> bool:
    return isinstance(meaning, Abstract) and (meaning.event or _binds_event(meaning.body))


def _check(entries: Sequence[Written], images: Images) -> None:
    for entry in entries:
        if (more := _fitted(entry, images)) is None:
            line, type_, _ = entry
            wanted = instantiate(_image(type_, line), images)
            asked = "" if variables(wanted) else f", which asks for one of type {wanted}"
            raise LambentError(f"the meaning does not fit the type {type_}{asked}", line=line)
        images = more


def _image(type_: Type, line: int) -> Type:
    """An atom is a variable for its image. The features of a sentence, as in `S[wq]`, may change that image."""
    match without_brackets(type_):
        case Atom(name, features):
            kinds = [part.name for part in features if isinstance(part, Atom) and part.name != "dcl"]
            return Variable(" ".join([name.lower(), *kinds]) if name.lower() == "s" else name.lower())
        case Arrow(argument, result):
            return Arrow(_image(argument, line), _image(result, line))
        case Product(left, right):
            return Product(_image(left, line), _image(right, line))
        case other:
            return Variable(f"{line} {other}")


def _fitted(entry: Written, known: Images) -> Images | None:
    """What is known of the atoms once a meaning has the image of its type; None if it cannot."""
    line, type_, meaning = entry
    marks, wanted = count(), _image(type_, line)
    pending: list[tuple[Formula, tuple[Type, ...], Type]] = [(meaning, (), wanted)]
    images: Images | None = known
    while pending and images is not None:
        part, scope, image = pending.pop()
        mark = next(marks)
        argument, result = Variable(f"{line} from {mark}"), Variable(f"{line} to {mark}")
        if isinstance(part, Apply):
            pending += (part.argument, scope, argument), (part.function, scope, Arrow(argument, image))
        elif isinstance(part, Abstract):
            images = unify(Arrow(argument, result), image, images)
            pending.append((part.body, (argument, *scope), result))
        elif isinstance(part, Bound):
            images = unify(image, scope[part.index], images)
        elif part in _LOGICAL:
            images = unify(renamed_apart(_LOGICAL[part], mark), image, images)
    if images is None:
        return None
    atoms = (atom for atom in dict.fromkeys([*known, *variables(wanted)]) if not atom.name[0].isdigit())
    return _apart({atom: instantiate(atom, images) for atom in atoms if atom in images})


def _apart(images: Images) -> Images:
    """The images with new names for the variables that are left, so that the next entry shares none by chance."""
    names: dict[Type, Type] = {}

    def renamed(part: Type) -> Type:
        if isinstance(part, Variable) and part.name[0].isdigit():
            return names.setdefault(part, Variable(f"0 open {len(names)}"))
        return map_parts(renamed, part)

    return {atom: renamed(image) for atom, image in images.items()}
