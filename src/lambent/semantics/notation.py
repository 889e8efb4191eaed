r"""Formulas in the logic syntax of NLTK, in and out. The usual signs of logic may be typed as well.

As in NLTK, a λ or a quantifier reaches only to the next connective, so a longer body needs brackets.

>>> print(show_formula(read_formula("λP.∀y.(P(y) ∧ ¬sleep(y) → y = bob)")))
\P.all x.((P(x) & -sleep(x)) -> (x = bob))
"""

import re
from collections.abc import Iterator
from itertools import count

from lambent.logic.scanner import MAX_NESTING, Scanner
from lambent.record import is_word
from lambent.semantics.formulas import (
    ALL,
    AND,
    EQUALS,
    EXISTS,
    IFF,
    IMPLIES,
    IOTA,
    NOT,
    OR,
    Abstract,
    Apply,
    Bound,
    Constant,
    Formula,
    applied,
    constants,
    uncurried,
)

_LAMBDA, _DIFFERS = Constant("\\"), Constant("!=")
_SPELLINGS = {
    _LAMBDA: "\\ λ",
    NOT: "- ! not ¬",
    EQUALS: "= ==",
    _DIFFERS: "!= ≠",
    EXISTS: "exists exist some ∃",
    ALL: "all forall ∀",
    IOTA: "iota",
    AND: "& ^ and ∧",
    OR: "| or ∨",
    IMPLIES: "-> => implies →",
    IFF: "<-> <=> iff ↔",
}
_OPERATORS = {sign: operator for operator, signs in _SPELLINGS.items() for sign in signs.split()}
_QUANTIFIERS = (EXISTS, ALL, IOTA)
# How far an operator reaches: its operand ends at the first infix whose number is not lower.
_REACH = {_LAMBDA: 1, NOT: 2, EQUALS: 4, _DIFFERS: 4, EXISTS: 5, ALL: 5, IOTA: 5, AND: 6, OR: 7, IMPLIES: 8, IFF: 9}
_INFIXES = (EQUALS, _DIFFERS, AND, OR, IMPLIES, IFF)
_APPLICATION, _ANYTHING = 3, 10

_TOKEN = re.compile(r"<->|<=>|->|=>|==|!=|[\\λ&^|=!¬≠∃∀∧∨→↔-]|[^\s\\.,(){}&^|=!<>¬≠∃∀∧∨→↔-]+")
VARIABLE = re.compile(r"[a-zA-Z]\d*")  # NLTK takes such a name for one, bound or not
_EVENT = re.compile(r"e\d*")


def read_formula(text: str, strict: bool = True) -> Formula:
    scanner = Scanner(text)
    formula = scan_formula(scanner, strict)
    scanner.finish()
    return formula


def scan_formula(scanner: Scanner, strict: bool = True) -> Formula:
    """Read a formula inside a longer line. Unless `strict`, a variable outside its binder's scope is a constant."""
    reader = _Reader(scanner)
    formula = reader.formula(_ANYTHING, ())
    for name, position in reader.free.items():
        if strict and name in reader.bound and VARIABLE.fullmatch(name):
            scanner.position = position
            scanner.fail(f"{name} stands outside the scope of its binder: put the binder's body in brackets")
    return formula


class _Reader:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.free: dict[str, int] = {}
        self.bound: set[str] = set()

    def formula(self, reach: int, scope: tuple[str, ...]) -> Formula:
        scanner = self.scanner
        with scanner.nested():
            formula = self.operand(scope)
            for _ in range(MAX_NESTING):
                token = scanner.peek(_TOKEN)
                infix = _OPERATORS.get(token[0]) if token else None
                if reach >= _APPLICATION and scanner.peek("("):
                    formula = self.arguments(formula, scope)
                elif infix and infix in _INFIXES and _REACH[infix] < reach:
                    scanner.take(_TOKEN)
                    joined = applied(
                        EQUALS if infix == _DIFFERS else infix, formula, self.formula(_REACH[infix], scope)
                    )
                    formula = Apply(NOT, joined) if infix == _DIFFERS else joined
                else:
                    return formula
        scanner.fail(f"nested more than {MAX_NESTING} deep")

    def operand(self, scope: tuple[str, ...]) -> Formula:
        scanner = self.scanner
        if scanner.take("("):
            formula = self.formula(_ANYTHING, scope)
            scanner.expect(")", "')'")
            return formula
        token = scanner.peek(_TOKEN)
        if not token or (operator := _OPERATORS.get(token[0])) in _INFIXES:
            scanner.fail("expected a formula")
        scanner.take(_TOKEN)
        if operator == NOT:
            return Apply(NOT, self.formula(_REACH[NOT], scope))
        if operator:
            return self.binder(operator, scope)
        if token[0] not in scope:
            self.free.setdefault(token[0], token.start())
        formula = Bound(scope.index(token[0])) if token[0] in scope else Constant(token[0])
        return self.arguments(formula, scope) if scanner.peek("(") else formula

    def binder(self, operator: Constant, scope: tuple[str, ...]) -> Formula:
        names: list[str] = []
        while (token := self.scanner.peek(_TOKEN)) and token[0] not in _OPERATORS and len(names) < MAX_NESTING:
            names.insert(0, self.scanner.expect(_TOKEN, "a variable")[0])
        if not names:
            self.scanner.fail("expected a variable to bind")
        self.bound.update(names)
        self.scanner.take(".")
        body = self.formula(_REACH[operator], (*names, *scope))
        for name in names:
            body = Abstract(body, event=bool(_EVENT.fullmatch(name)))
            body = body if operator == _LAMBDA else Apply(operator, body)
        return body

    def arguments(self, function: Formula, scope: tuple[str, ...]) -> Formula:
        self.scanner.take("(")
        for _ in range(MAX_NESTING):
            function = Apply(function, self.formula(_ANYTHING, scope))
            if not self.scanner.take(","):
                break
        self.scanner.expect(")", "',' or ')'")
        return function


def constant_for(word: str) -> Constant:
    """A word as a constant that NLTK reads as one.

    >>> [constant_for(word).name for word in ("cat", "a", "and", "l'été")]
    ['cat', '_a', '_and', 'l_été']
    """
    name = re.sub(r"\W", "_", word) if is_word(word) else "".join(f"_{ord(sign):x}" for sign in word)
    return Constant(f"_{name}" if VARIABLE.fullmatch(name) or name in _OPERATORS or name[:1] == "λ" else name)


def show_formula(formula: Formula) -> str:
    """Spell a closed formula. Each binder has its own variable: `P` if it is applied, `e` for an event, else `x`."""
    return _Writer(formula).show(formula, ())


class _Writer:
    def __init__(self, whole: Formula) -> None:
        self.whole = whole
        self.supplies: dict[str, Iterator[str]] = {}

    def show(self, formula: Formula, scope: tuple[str, ...]) -> str:
        if type(formula) is Constant:
            return formula.name
        if type(formula) is Bound:
            return scope[formula.index]
        functor, arguments = uncurried(formula)
        if type(functor) is Constant and functor not in _SPELLINGS:
            return f"{functor.name}({','.join([self.show(argument, scope) for argument in arguments])})"
        match functor, arguments:
            case Constant(name), [left, right] if functor in _INFIXES:
                first = self.enclosed(left, scope) if functor == EQUALS else self.show(left, scope)
                inner, operands = uncurried(left)
                chained = functor in (AND, OR) and inner == functor and len(operands) == 2
                return f"({first[1:-1] if chained else first} {name} {self.show(right, scope)})"
            case Constant(name), [Abstract(body) as abstract] if functor in _QUANTIFIERS:
                variable = self.variable(abstract)
                return f"{name} {variable}.{self.show(body, (variable, *scope))}"
            case Constant(), [body] if functor == NOT:
                return f"-{self.show(body, scope)}"
            case Abstract(), []:
                names: list[str] = []
                while isinstance(formula, Abstract):
                    names.append(self.variable(formula))
                    formula = formula.body
                return f"\\{' '.join(names)}.{self.show(formula, (*reversed(names), *scope))}"
        operands = arguments[: 2 if functor in _INFIXES else int(functor in (NOT, *_QUANTIFIERS))]
        head = self.enclosed(applied(functor, *operands), scope)
        return f"{head}({','.join(self.show(argument, scope) for argument in arguments[len(operands) :])})"

    def enclosed(self, formula: Formula, scope: tuple[str, ...]) -> str:
        open_ended = isinstance(formula, Abstract) or uncurried(formula)[0] in (NOT, *_QUANTIFIERS)
        return f"({self.show(formula, scope)})" if open_ended else self.show(formula, scope)

    def variable(self, abstract: Abstract) -> str:
        letters = "PQR" if _is_applied(abstract.body, 0) else "e" if abstract.event else "xyz"
        if letters not in self.supplies:
            taken = {constant.name for constant in constants(self.whole)}
            names = (f"{letter}{number or ''}" for number in count() for letter in letters)
            self.supplies[letters] = (name for name in names if name not in taken)
        return next(self.supplies[letters])


def _is_applied(formula: Formula, index: int) -> bool:
    """Whether the variable with this number is a functor anywhere."""
    while type(formula) is Apply:
        if _is_applied(formula.argument, index):
            return True
        if type(formula := formula.function) is Bound:
            return formula.index == index
    return type(formula) is Abstract and _is_applied(formula.body, index + 1)
