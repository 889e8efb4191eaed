r"""The reader of lambent's own grammar files: declarations, macros and entries, one to a line.

>>> grammar = read_written_grammar([r"VP(?n) = np(?n)\s", r"sing, dance : VP(pl) {\x.@(x)}"])
>>> grammar.lexicon["dance"][0].type
np(pl)\s
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from lambent.calculi import CALCULI
from lambent.grammars.grammar import FORMAT, RULE_SETS, Grammar, Sense, Trial, atoms_of, scan_rules, with_features
from lambent.grammars.sorts import Written, check_meanings
from lambent.logic.ccg import is_raised
from lambent.logic.errors import LambentError
from lambent.logic.notation import belongs_to, scan_type
from lambent.logic.postulates import KEYWORDS, bundled_logics, find_logic, is_bundled, read_logic
from lambent.logic.scanner import Scanner
from lambent.logic.structures import Logic
from lambent.logic.types import (
    MAX_TYPE_SIZE,
    Arrow,
    Atom,
    CalculusName,
    Type,
    Variable,
    map_parts,
    substituted,
)
from lambent.logic.unification import renamed_apart
from lambent.prover.order import BRACKET, SURPLUS, nodes, uses_of
from lambent.prover.regimes import check_logic
from lambent.semantics.formulas import THE_WORD, Formula, constants, replaced
from lambent.semantics.notation import VARIABLE, constant_for, scan_formula
from lambent.text.cleaning import clean_word
from lambent.text.words import BARE_WORD, scan_word, uncommented

DECLARATIONS = ("format", "logic", "goal", "rules", "raise", *KEYWORDS)
_CALCULI: dict[str, CalculusName] = {"ccg": "ccg", "linear": "linear", "mill": "linear"}
_FOREIGN_TYPE: dict[CalculusName, str] = {
    "linear": "'logic linear' takes only types with ->",
    "lambek": "a Lambek type has slashes, products, diamonds and boxes; for ->, add the line 'logic linear'",
    "ccg": "a CCG category has only slashes",
}
_DEFAULT_RULES = frozenset(RULE_SETS["application"] + RULE_SETS["composition"])

_DECLARATION = re.compile(rf"({'|'.join(DECLARATIONS)})(?=[\s:]|$)(\s*:)?", re.IGNORECASE)
_WORD_EXTERNAL = re.compile(r"external\s*[:,]", re.IGNORECASE)  # of the keywords, only this needs no quotes
_MACRO = re.compile(r"[^\W\d][\w']*\s*(?:[(\[][^=:]*)?=(?!>)")
_TRIAL = re.compile(r"\s*#\s*(try|fails):\s*(\S.*)", re.IGNORECASE)
_NAME = re.compile(r"[\w-]+")


class _Macro(NamedTuple):
    parameters: tuple[Type, ...]
    type: Type
    meaning: Formula | None


def read_written_grammar(lines: Sequence[str], file: str | None = None) -> Grammar:
    reader = _Reader(lines)
    try:
        return reader.read()
    except LambentError as error:
        raise error.at(file, reader.line or None) from None


class _Reader:
    """Goes over the lines once for each kind, so that their order is free; only macros build on earlier macros."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self.kinds: dict[str, list[tuple[int, Scanner]]] = {}
        self.calculus: CalculusName = "lambek"
        self.macros: dict[str, _Macro] = {}
        self.atoms: dict[str, int] = {}
        self.arities: dict[str, int] = {}
        self.marks = count(1)
        self.meanings: list[Written] = []
        self.line = 0  # the one being read

    def each(self, kind: str) -> Iterator[Scanner]:
        for number, scanner in self.kinds.get(kind, ()):
            self.line = number
            yield scanner
            scanner.finish()

    def read(self) -> Grammar:
        for number, line in enumerate(self.lines, 1):
            self.line = number
            if (text := uncommented(line)).strip():
                scanner = Scanner(text)
                self.kinds.setdefault(_kind(scanner), []).append((self.line, scanner))
        for scanner in self.each("format"):
            if (version := scanner.expect(_NAME, "a number")[0]) != str(FORMAT):
                raise LambentError(f"the grammar has format {version}, and this lambent reads format {FORMAT}")
        logic = self.logic()
        for scanner in self.each("macro"):
            self.define(scanner)
        written = [entry for scanner in self.each("entry") for entry in self.entries(scanner)]
        goals = [goal for scanner in self.each("goal") for goal in self.types(scanner)]
        rules = frozenset[str]().union(*map(scan_rules, self.each("rules")))
        raised = tuple(type_ for scanner in self.each("raise") for type_ in self.raised(scanner))
        if not CALCULI[self.calculus].combinatory and (rules or raised):
            raise LambentError("'rules' and 'raise' are for CCG: add the line 'logic ccg'")
        self.line = 0
        if not written:
            raise LambentError("the grammar has no entries; an entry is a line such as  sings : np\\s")
        check_meanings(self.meanings)
        lexicon: dict[str, dict[Sense, None]] = {}
        for word, type_, meaning in written:
            name = constant_for(word)
            entry = Sense(with_features(type_, self.arities), replaced(meaning, {THE_WORD: name}))
            lexicon.setdefault(clean_word(word), {})[entry] = None
        entries = {word: list(found) for word, found in lexicon.items()}
        goals = goals or [Atom("S" if "S" in self.atoms and "s" not in self.atoms else "s")]
        if CALCULI[self.calculus].modal and "external" not in self.kinds:
            logic = _with_inferred_brackets(logic, {type_ for _, type_, _ in written}, goals)
        macros = {name: macro.type for name, macro in self.macros.items()}
        marked = ((number, _TRIAL.match(line)) for number, line in enumerate(self.lines, 1))
        examples = [Trial(mark[2].rstrip(), None, mark[1].lower() == "try", number) for number, mark in marked if mark]
        rules = rules or _DEFAULT_RULES
        return Grammar(
            self.calculus, logic, entries, goals, rules, raised, self.arities, macros=macros, examples=examples
        )

    def logic(self) -> Logic:
        """The named logic and any further postulates, as the text of one logic file."""
        lines, name = [""] * len(self.lines), None
        for scanner in self.each("logic"):
            known = [*bundled_logics(), *_CALCULI]
            if name:
                scanner.fail("the logic is named twice")
            if (name := scanner.expect(_NAME, "the name of a logic")[0]).lower() not in map(str.lower, known):
                scanner.fail(f"the logic must be one of {', '.join(known)}; further postulates go into this file")
            self.calculus = _CALCULI.get(name.lower(), "lambek")
            lines[self.line - 1] = f"include {name}" if CALCULI[self.calculus].modal else ""
        own = [line for keyword in KEYWORDS for line in self.kinds.get(keyword, ())]
        for self.line, scanner in own:
            if not CALCULI[self.calculus].modal:
                raise LambentError(f"the logic {name} takes no postulates or rules of a Lambek calculus")
            lines[self.line - 1] = scanner.text
        self.line = 0
        read_logic("\n".join(lines))  # with the lines in their places, for the sake of messages
        bundled = name if name and CALCULI[self.calculus].modal else "NL"
        logic = find_logic("\n".join(filter(None, lines)) if own else bundled)
        check_logic(logic)
        return logic

    def define(self, scanner: Scanner) -> None:
        head = scan_type(scanner, self.calculus)
        if not isinstance(head, Atom) or not all(isinstance(part, Variable) for part in head.features):
            scanner.fail("a macro is a name, with variables for any parameters")
        scanner.expect("=", "'='")
        type_, meaning = self.sign(scanner)
        if head.name in self.macros:
            raise LambentError(f"the macro {head.name} is defined twice")
        if head.name in self.atoms:
            raise LambentError(f"the macro {head.name} is used on line {self.atoms[head.name]}, before it is defined")
        self.macros[head.name] = _Macro(head.features, type_, meaning)

    def entries(self, scanner: Scanner) -> Iterator[tuple[str, Type, Formula]]:
        words = scanner.listed(lambda: scan_word(scanner, BARE_WORD))
        if scanner.peek("=>") or scanner.peek("::"):
            scanner.fail("an entry has ':' before its type; a lexicon for NLTK needs its line ':- S, NP'")
        scanner.expect(":", "',' and another word, or ':' and a type")
        while True:
            type_, meaning = self.sign(scanner)
            yield from ((word, type_, meaning or THE_WORD) for word in words)
            if scanner.peek(","):
                scanner.fail("the types of a word have '|' between them")
            if not scanner.take("|"):
                return

    def sign(self, scanner: Scanner) -> tuple[Type, Formula | None]:
        """A type and its meaning. Without one, a type that is just a macro has the macro's."""
        written = scan_type(scanner, self.calculus)
        macro = self.macros.get(written.name) if isinstance(written, Atom) else None
        type_ = self.checked(written)
        if not scanner.take("{"):
            return type_, macro.meaning if macro else None
        meaning = scan_formula(scanner)
        scanner.expect("}", "'}'")
        if free := [constant.name for constant in constants(meaning) if VARIABLE.fullmatch(constant.name)]:
            raise LambentError(
                f"the meaning has the free variable {free[0]}: bind it, or for a constant write _{free[0]}"
            )
        self.meanings.append((self.line, type_, meaning))
        return type_, meaning

    def types(self, scanner: Scanner) -> list[Type]:
        return scanner.listed(lambda: self.checked(scan_type(scanner, self.calculus)))

    def raised(self, scanner: Scanner) -> Iterator[Type]:
        for type_ in self.types(scanner):
            match type_:
                case Arrow(Arrow(argument)) if is_raised(argument, type_):
                    yield type_
                case _:
                    scanner.fail("a raised category has the form T/(T\\X) or T\\(T/X)")

    def checked(self, written: Type) -> Type:
        type_ = self.expanded(written)
        if type_.size > MAX_TYPE_SIZE:
            raise LambentError(f"the type is larger than the limit of {MAX_TYPE_SIZE} atoms and connectives")
        if not belongs_to(type_, self.calculus):
            raise LambentError(_FOREIGN_TYPE[self.calculus])
        for atom in atoms_of(type_):
            self.atoms.setdefault(atom.name, self.line)
            given = 0 if CALCULI[self.calculus].combinatory else len(atom.features)
            if given and (arity := self.arities.setdefault(atom.name, given)) != given:
                raise LambentError(f"{atom} has {given} features, and {atom.name} elsewhere {arity}")
        return type_

    def expanded(self, type_: Type) -> Type:
        """The type with its macros written out. Variables of a macro that are not parameters are new at each use."""
        if not (isinstance(type_, Atom) and (macro := self.macros.get(type_.name))):
            return type_ if isinstance(type_, Atom) else map_parts(self.expanded, type_)
        if type_.features and len(type_.features) != len(macro.parameters):
            raise LambentError(f"the macro {type_.name} takes {len(macro.parameters)} parameters")
        mark = next(self.marks)
        given = zip(macro.parameters, type_.features, strict=False)
        values = {renamed_apart(name, mark): self.expanded(value) for name, value in given}
        return substituted(renamed_apart(macro.type, mark), values)


def _with_inferred_brackets(logic: Logic, offered: set[Type], goals: list[Type]) -> Logic:
    """A sentence may hold the brackets that its types leave over, unless postulates make or remove their like."""
    uses = [*(uses_of(type_, True) for type_ in offered), *(uses_of(goal, False) for goal in goals)]
    left_over = {node for found in uses for kind, node in found if kind == SURPLUS and node[1] == BRACKET}
    for premise, conclusion in logic.postulates.values():
        left_over = {node for node in left_over if nodes(premise)[node] == nodes(conclusion)[node]}
    if not left_over:
        return logic
    source = f"include {logic.source}" if is_bundled(logic.source) else logic.source
    return find_logic(f"{source}\nexternal {', '.join(f'<{mode}>' for mode, _ in sorted(left_over))}")


def _kind(scanner: Scanner) -> str:
    if scanner.peek(_WORD_EXTERNAL):
        return "entry"
    if declaration := scanner.take(_DECLARATION):
        if declaration[2]:
            word = declaration[1]
            scanner.fail(f'write the declaration {word.lower()} without a colon, or the word as "{word}" in quotes')
        return declaration[1].lower()
    return "macro" if scanner.peek(_MACRO) else "entry"
