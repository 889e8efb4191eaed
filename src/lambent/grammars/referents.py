"""A referent is a free variable in a word's meaning, new at each use of the word, as Grail's DRT grammars have them.

>>> from lambent.semantics.notation import read_formula, show_formula
>>> box = read_formula(r"\\r.drs(list(r), list(man(r)))")
>>> one, other = (owned(Apply(box, referent(0)), position) for position in (0, 4))
>>> from lambent.semantics.formulas import normal_form
>>> print(show_formula(merged(normal_form(applied(MERGE, one, other)))))
drs(list(d1,d2),list(man(d1),man(d2)))
"""

from lambent.semantics.formulas import Abstract, Apply, Constant, Formula, applied, constants, replaced, uncurried

LIST, DRS, MERGE = map(Constant, ("list", "drs", "merge"))
_MARK = "?"  # no written constant starts with it


def referent(number: int) -> Constant:
    return Constant(f"{_MARK}{number}")


def _referents(formula: Formula) -> list[Constant]:
    return [constant for constant in dict.fromkeys(constants(formula)) if constant.name.startswith(_MARK)]


def owned(meaning: Formula, position: int) -> Formula:
    """A meaning with referents that the word at no other position has."""
    return replaced(meaning, {one: Constant(f"{one.name} {position}") for one in _referents(meaning)})


def merged(formula: Formula) -> Formula:
    """A normal form with each `merge` of two structures carried out, and with its referents called d1, d2, ..."""
    formula = _merged(formula)
    return replaced(formula, {one: Constant(f"d{number}") for number, one in enumerate(_referents(formula), 1)})


def _merged(formula: Formula) -> Formula:
    if isinstance(formula, Abstract):
        return Abstract(_merged(formula.body), formula.event)
    if not isinstance(formula, Apply):
        return formula
    formula = Apply(_merged(formula.function), _merged(formula.argument))
    functor, operands = uncurried(formula)
    if functor == MERGE and len(operands) == 2 and all(boxes := list(map(_lists, operands))):
        referents, conditions = (first + second for first, second in zip(*boxes, strict=True))
        return applied(DRS, applied(LIST, *dict.fromkeys(referents)), applied(LIST, *conditions))
    return formula


def _lists(formula: Formula) -> list[list[Formula]]:
    """The referents and the conditions of a structure; nothing for any other formula."""
    functor, operands = uncurried(formula)
    lists = [members for head, members in map(uncurried, operands) if head == LIST]
    return lists if functor == DRS and len(lists) == len(operands) == 2 else []
