"""A logic is the base Lambek calculus plus the postulates and non-logical rules that its logic file declares.

A postulate leads from the antecedent of a premise to the antecedent of the conclusion. The file may also name the
`internal` modes, in which no sentence may end up joined, the `external` brackets, which a sentence may hold although
nobody writes them, and the forms of type that `learn` may use.

>>> logic = read_logic('''
... postulate extract: ((A, B), <1>C) <= (A, (B, <1>C))
... rule bare: n => np
... learn ?result/<1>[1]?argument
... ''')
>>> list(logic.postulates), logic.rules, logic.forms
(['extract'], {'bare': (n, np)}, [?result/<1>[1]?argument])
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from msgspec.structs import replace

from lambent.bundle import language_files
from lambent.logic.errors import located
from lambent.logic.notation import MODE, read_mode, scan_type, show_mode
from lambent.logic.scanner import Scanner
from lambent.logic.structures import (
    UNIT,
    Bracket,
    Join,
    Leaf,
    Logic,
    StructuralConstant,
    Structure,
    change_at,
    leaves,
    path_to,
)
from lambent.logic.types import PLAIN, Arrow, Type, Variable, without_brackets

KEYWORDS = ("postulate", "rule", "include", "internal", "external", "learn")
_KEYWORD = re.compile(rf"({'|'.join(KEYWORDS)})\b\s*:?", re.IGNORECASE)
_NAME, _MODE = re.compile(r"[\w'-]+"), re.compile(r"\w+")
COMMA, BRACKET = re.compile(rf"[,∘]({MODE})"), re.compile(rf"<([\w:-]*)>|◇({MODE})")  # each with its mode
_LEAF = re.compile(r"(I)\b|'(\w+)'|[^\W\d]\w*")  # the unit, another constant, or a name
_ARROW = re.compile(r"=>|⇒|<=|⇐")


@cache
def bundled_logics() -> dict[str, Path]:
    """The file of each bundled logic, by name: the textbook ones, and those of the languages."""
    paths = [*(Path(__file__).parent / "logics").iterdir(), *language_files("*.logic")]
    return dict(sorted((path.stem, path) for path in paths))


def is_bundled(name: str) -> bool:
    return name.lower() in map(str.lower, bundled_logics())


@lru_cache(maxsize=64)
def find_logic(source: str) -> Logic:
    """The logic that a record names or spells out."""
    for name, path in bundled_logics().items():
        if name.lower() == source.lower():
            return replace(read_logic(path.read_text("utf-8")), source=name)
    return read_logic(source)


def read_logic(text: str, file: str | None = None) -> Logic:
    logic = Logic(text, {}, {})
    for number, line in enumerate(text.splitlines(), 1):
        if line := line.partition("#")[0].rstrip():
            with located(file, number):
                _declare(logic, Scanner(line))
    return logic


def _declare(logic: Logic, scanner: Scanner) -> None:
    match scanner.expect(_KEYWORD, f"'postulate NAME:', 'rule NAME:', or one of {', '.join(KEYWORDS[2:])}")[1].lower():
        case "postulate":
            name = _scan_name(logic, scanner)
            left, forward, right = scan_structure(scanner), _is_forward(scanner), scan_structure(scanner)
            if [*leaves(left)].count(UNIT) == 1 == [*leaves(right)].count(UNIT):  # it is a name like any other
                left, right = (_with_named_unit(side) for side in (left, right))
            names, others = (Counter(leaf for leaf in leaves(side) if type(leaf) is str) for side in (left, right))
            if names != others or max(names.values(), default=1) > 1:
                scanner.fail(f"the postulate {name} is not linear: each name must occur once on either side")
            logic.postulates[name] = (left, right) if forward else (right, left)
        case "rule":
            name = _scan_name(logic, scanner)
            first, forward, second = scan_type(scanner, "lambek"), _is_forward(scanner), scan_type(scanner, "lambek")
            logic.rules[name] = (first, second) if forward else (second, first)
        case "include":
            _include(logic, scanner)
        case "internal":
            logic.internal.update(scanner.listed(lambda: scanner.expect(_MODE, "a mode")[0]))
        case "external":
            while bracket := scanner.take(BRACKET):
                logic.external.add(read_mode(bracket[1] or bracket[2]))
                scanner.take(",")
        case "learn":
            logic.forms.extend(scanner.listed(lambda: _scan_form(scanner)))
    scanner.finish()


def _with_named_unit(side: Structure) -> Structure:
    return change_at(side, path_to(side, UNIT) or "", lambda _: UNIT.name) or side


def _scan_name(logic: Logic, scanner: Scanner) -> str:
    name = scanner.expect(_NAME, "a name")[0]
    if name in logic.postulates or name in logic.rules:
        scanner.fail(f"{name} is declared twice")
    scanner.expect(":", "':'")
    return name


def _include(logic: Logic, scanner: Scanner) -> None:
    """Only bundled logics can be included, so that the text of a logic is all that a record needs to hold."""
    name = scanner.expect(_NAME, "the name of a logic")[0]
    if not is_bundled(name):
        scanner.fail(f"only a bundled logic can be included: {', '.join(bundled_logics())}")
    other = find_logic(name)
    for taken, postulate in other.postulates.items():
        if logic.postulates.setdefault(taken, postulate) != postulate:
            scanner.fail(f"{taken} is declared twice")
    logic.rules.update(other.rules)
    logic.internal.update(other.internal)
    logic.forms.extend(other.forms)
    logic.external.update(other.external)


def _scan_form(scanner: Scanner) -> Type:
    """One slash between two variables, with any diamonds and boxes on either; or one variable under some."""
    form = scan_type(scanner, "lambek")
    ends = [form.argument, form.result] if isinstance(form, Arrow) and form.direction else [form]
    bare = {without_brackets(end) for end in ends}
    if len(bare) < len(ends) or not all(isinstance(end, Variable) for end in bare):
        scanner.fail("a form to learn is one slash between two variables, as in ?a/<1>[1]?b, or a prefix, as in [1]?a")
    return form


def _is_forward(scanner: Scanner) -> bool:
    return scanner.expect(_ARROW, "'=>'")[0] in ("=>", "⇒")


def read_structure(text: str) -> Structure:
    scanner = Scanner(text)
    structure = scan_structure(scanner)
    scanner.finish()
    return structure


def scan_structure(scanner: Scanner) -> Structure:
    """Read `A`, `(A, B)`, `(A ,1 B)`, `(A ,{w} B)`, `<1>A`, the unit `I` or a constant `'B'`. Outer brackets may go."""
    left = _scan_operand(scanner)
    comma = scanner.take(COMMA)
    return Join(left, _scan_operand(scanner), read_mode(comma[1])) if comma else left


def _scan_operand(scanner: Scanner) -> Structure:
    with scanner.nested():
        if bracket := scanner.take(BRACKET):
            return Bracket(_scan_operand(scanner), read_mode(bracket[1] or bracket[2]))
        if not scanner.take("("):
            name = scanner.expect(_LEAF, "a name, '(' or '<mode>'")
            return StructuralConstant(name[name.lastindex]) if name.lastindex else name[0]
        structure = scan_structure(scanner)
        scanner.expect(")", "')': a structure joins two parts at a time")
        return structure


def show_structure(structure: Structure, show_leaf: Callable[[Leaf], str] = str) -> str:
    match structure:
        case Join(left, right, mode):
            comma = f" ,{show_mode(mode)}" if mode not in (PLAIN, "->") else ","
            return f"({show_structure(left, show_leaf)}{comma} {show_structure(right, show_leaf)})"
        case Bracket(body, mode):
            return f"<{mode}>{show_structure(body, show_leaf)}"
    return show_leaf(structure)
