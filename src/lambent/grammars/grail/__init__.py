r'''Grail's grammars (Moot): a Prolog file with a lexicon, macros, postulates, external modes and examples.

>>> grammar = read_grail("""
... macro(iv, dl(0, np, s)).
... lex(sleeps, iv, sleep).
... example("*Sleeps.", s).
... """)
>>> grammar.lexicon["sleeps"][0].type, grammar.examples
(np\s, [Trial(text='Sleeps.', goal=s, parses=False, line=4)])
'''

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from logging import getLogger

from lambent.corpora.prolog import Compound, PrologTerm, Variable, read_clauses
from lambent.grammars.grail.clauses import Clauses, items, resolved
from lambent.grammars.grail.terms import CONNECTIVES, formula_of, name_of, structure_of, type_of
from lambent.grammars.grammar import Grammar, Sense, Trial
from lambent.logic import types
from lambent.logic.errors import LambentError, LimitError
from lambent.logic.postulates import find_logic, read_logic, show_structure
from lambent.logic.structures import Logic
from lambent.logic.types import MAX_TYPE_SIZE, Atom, Type, subformulas, substituted
from lambent.logic.unification import variables
from lambent.prover.budget import Budget
from lambent.prover.order import BRACKET, JOIN, Node, node_of, nodes
from lambent.prover.resources import head_of
from lambent.text.cleaning import clean_word

MAX_WARNINGS = 10  # clauses that are named, of those that are left out
_OWN_CLAUSE = re.compile(r"\s*(?:lex|macro|postulate1?|example|external(?:_dia)?|special_string)\(")
_SKIPPED = frozenset("!\"',-.:;?`")  # by Grail's tokeniser, but for those that are a `special_string`
_HEADING = re.compile(r"\s*(?:---|===)")
_SENTENCES = "s", "txt", "text"
_SURROGATES = 0xD800  # the first code that is no character


def read_grail(text: str, file: str | None = None) -> Grammar:
    """As in Prolog, a faulty clause is left out. That is a warning of the logger `lambent`."""
    reader = _Reader(text)
    grammar = reader.grammar()
    faults = sorted({fault.line: fault for fault in reader.faults}.values(), key=lambda fault: fault.line or 0)
    if not grammar.lexicon:
        cause = faults[0] if faults else LambentError("the grammar has no entries, such as  lex(ada, np, ada).")
        raise cause.at(file)
    for fault in faults[:MAX_WARNINGS]:
        getLogger("lambent").warning("%s; the clause is left out", str(fault.at(file)).partition("\n")[0])
    if len(faults) > MAX_WARNINGS:
        getLogger("lambent").warning("%s: %d more clauses are left out", file, len(faults) - MAX_WARNINGS)
    return grammar


class _Reader:
    def __init__(self, text: str) -> None:
        self.clauses = Clauses()
        self.faults: list[LambentError] = []
        self._is_macro: dict[PrologTerm, bool] = {}
        lines = text.split("\n")
        for line, term in read_clauses(text):
            if not isinstance(term, LambentError):
                with self.clause(line):
                    self.clauses.add(term, line)
            elif _OWN_CLAUSE.match(lines[line - 1]):
                self.faults.append(term)

    @contextmanager
    def clause(self, line: int) -> Iterator[None]:
        try:
            yield
        except LambentError as error:
            self.faults.append(LambentError(error.cause, line=line))
        except RecursionError:
            self.faults.append(LimitError("the clause is nested too deeply, or a macro holds itself", line=line))

    def each(self, name: str, arity: int, take: Callable[[int, tuple[PrologTerm, ...]], object]) -> None:
        """Hand over the line and the arguments of each fact of a predicate."""
        for clause in self.clauses.of(name, arity):
            with self.clause(clause.line):
                for fact in self.clauses.answers(clause):
                    assert isinstance(fact, Compound)
                    take(clause.line, fact.args)

    def grammar(self) -> Grammar:
        lexicon, examples, macros = self.lexicon(), self.examples(), self.macros()
        offered = [sense.type for senses in lexicon.values() for sense in senses]
        heads = dict.fromkeys(head for head in map(head_of, offered) if isinstance(head, Atom))
        usual = [macros.get(name, Atom(name)) for name in _SENTENCES if any(head.name == name for head in heads)]
        goals = list(dict.fromkeys([*usual, *(trial.goal for trial in examples if trial.goal)])) or list(heads)
        logic = self.logic([*offered, *goals])
        return Grammar("lambek", logic, lexicon, goals, macros=macros, examples=examples, referents=True)

    def type(self, formula: PrologTerm) -> Type:
        """Macros are tried on a whole formula before its parts, and again when those have changed."""
        budget = Budget(10 * MAX_TYPE_SIZE)

        def expanded(term: PrologTerm) -> PrologTerm:
            budget.spend()
            if isinstance(term, Variable):
                return term
            if self.is_macro(term):
                return expanded(self.clauses.rewritten("macro", term) or "")
            if isinstance(term, Compound) and (term.name, len(term.args)) in CONNECTIVES:
                new = Compound(term.name, (term.args[0], *map(expanded, term.args[1:])))
            else:
                new = term if isinstance(term, Compound) and term.name == "lit" else Compound("lit", (term,))
            return expanded(new) if new != term and self.is_macro(new) else new

        while (translated := self.clauses.rewritten("translate_form", formula)) is not None:
            budget.spend(10)
            formula = translated
        if (type_ := type_of(expanded(formula))).size > MAX_TYPE_SIZE:
            raise LimitError(f"the type is larger than the limit of {MAX_TYPE_SIZE} atoms and connectives")
        return substituted(type_, {old: types.Variable(f"_{new}") for new, old in enumerate(variables(type_), 1)})

    def is_macro(self, term: PrologTerm) -> bool:
        if term not in self._is_macro:
            self._is_macro[term] = self.clauses.rewritten("macro", term) is not None
        return self._is_macro[term]

    def macros(self) -> dict[str, Type]:
        found = {}
        for clause in self.clauses.of("macro", 2):
            if isinstance(clause.head, Compound) and isinstance(name := clause.head.args[0], str):
                with self.clause(clause.line):
                    found[name_of(name)] = self.type(name)
        return found

    def lexicon(self) -> dict[str, list[Sense]]:
        """Grail reads a sentence in lower case, and a `special_string` as the word that it names."""
        senses: dict[str, dict[Sense, None]] = {}

        def enter(_: int, fact: tuple[PrologTerm, ...]) -> None:
            word, formula, meaning = fact
            if not isinstance(word, str | int | float):
                raise LambentError("the word of an entry must be an atom")
            sense = Sense(self.type(formula), formula_of(meaning))
            senses.setdefault(clean_word(str(word)), {})[sense] = None

        self.each("lex", 3, enter)
        found = {word: own | senses.get(word.lower(), {}) for word, own in senses.items() if word not in _SKIPPED}

        def spell(_: int, fact: tuple[PrologTerm, ...]) -> None:
            if own := senses.get(clean_word(str(fact[1]))):
                found[clean_word(_text(fact[0]))] = own

        self.each("special_string", 2, spell)
        return {word: list(own) for word, own in found.items() if word}

    def examples(self) -> list[Trial]:
        """A first `*` marks what should not parse. The headings between the examples are none."""
        found = []

        def enter(line: int, fact: tuple[PrologTerm, ...]) -> None:
            if not _HEADING.match(text := _text(fact[0])):
                found.append(Trial(text.lstrip(" *?"), self.type(fact[1]), not text.lstrip().startswith("*"), line))

        self.each("example", 2, enter)
        return found

    def logic(self, used: list[Type]) -> Logic:
        occurring = {node for type_ in used for part in subformulas(type_) if (node := node_of(part))}
        lines: dict[str, str] = {}

        def declare(_: int, fact: tuple[PrologTerm, ...]) -> None:
            source, target, label = fact
            modes = list(dict.fromkeys(_open_modes(source)))
            choices = sorted({mode for mode, _ in occurring})
            for values in product(choices, repeat=min(len(modes), 3)):
                chosen = dict(zip(modes, values, strict=False))
                sides = [structure_of(resolved(side, dict(chosen))) for side in (source, target)]
                name = re.sub(r"[^\w-]", "_", str(label)) or "postulate"
                while name in lines:
                    name += "'"
                line = f"postulate {name}: {' => '.join(map(show_structure, sides))}"
                read_logic(line)
                lines[name] = line
                occurring.update(*map(nodes, sides))

        for predicate in ("postulate", "postulate1"):
            self.each(predicate, 3, declare)
        self.each("conversion", 4, lambda line, fact: declare(line, _as_postulate(fact)))
        internal = sorted(mode for mode, sides in occurring if sides == JOIN and not self.is_external((mode, sides)))
        external = sorted(mode for mode, sides in occurring if sides == BRACKET and self.is_external((mode, sides)))
        declared = [*lines.values()]
        declared += [f"internal {', '.join(internal)}"] if internal else []
        declared += [f"external {', '.join(f'<{mode}>' for mode in external)}"] if external else []
        return find_logic("\n".join(declared) or "NL")

    def is_external(self, node: Node) -> bool:
        """A grammar that declares no mode external has them all so."""
        if not self.clauses.of("external", 1):
            return True
        declared: list[PrologTerm] = []
        self.each("external" if node[1] == JOIN else "external_dia", 1, lambda _, fact: declared.append(fact[0]))
        return any(isinstance(mode, Variable) or name_of(mode) == node[0] for mode in declared)


def _text(term: PrologTerm) -> str:
    """A string, which older files give as a list of character codes."""
    if isinstance(term, str):
        return term
    codes = items(term) or []
    letters = [chr(code) for code in codes if isinstance(code, int) and 0 < code < _SURROGATES]
    if not codes or len(letters) < len(codes):
        raise LambentError("expected a string")
    return "".join(letters)


def _open_modes(side: PrologTerm) -> Iterator[Variable]:
    if isinstance(side, Compound) and side.name in ("p", "zip", "dia"):
        yield from [side.args[0]] if isinstance(side.args[0], Variable) else []
        for part in side.args[1:]:
            yield from _open_modes(part)


def _as_postulate(conversion: tuple[PrologTerm, ...]) -> tuple[PrologTerm, ...]:
    """A conversion lists the links of each side as `Node-p(Mode,Left,Right)`. Its root is no part of another link."""
    trees = []
    for side in conversion[:2]:
        links = {
            link.args[0]: link.args[1] for link in items(side) or () if isinstance(link, Compound) and link.args[1:]
        }
        inner = {part for link in links.values() if isinstance(link, Compound) for part in link.args}
        if len(roots := links.keys() - inner) != 1:
            raise LambentError("each side of a conversion must be one tree")
        trees.append(resolved(roots.pop(), {node: link for node, link in links.items() if isinstance(node, Variable)}))
    return *trees, conversion[3]
