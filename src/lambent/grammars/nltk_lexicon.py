r"""The CCG lexicons of NLTK, and the ways in which its parser is stricter than CCGbank's conventions.

A functor takes an argument that has at least the features it asks for, a bare `S` hands no feature on, and a comma
after a slash forbids composition. The marks after a slash are kept as its label.

>>> grammar = read_nltk_lexicon([":- S, NP", r"IV :: S\NP[sg]", r"sings => IV {\x.sing(x)}"])
>>> conventional(grammar.lexicon["sings"][0].type)
S\NP[sg]
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from lambent.grammars.grammar import RAISING, RULE_SETS, Entry, Grammar, scan_rules
from lambent.logic.ccg import FORWARD, derive
from lambent.logic.errors import LambentError, ProofError, located
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import Proof
from lambent.logic.scanner import Scanner
from lambent.logic.types import MAX_TYPE_SIZE, Arrow, Atom, Direction, Type, Variable, map_parts
from lambent.logic.words import standardised
from lambent.semantics.notation import constant_for, scan_formula

# NLTK's rule sets; its composition takes in the crossed forms.
_RULE_SETS = {
    "application": RULE_SETS["application"],
    "composition": RULE_SETS["composition"] + RULE_SETS["crossed"],
    "substitution": RULE_SETS["substitution"],
    RAISING: RULE_SETS[RAISING],
}
_INERT_S = "S'"  # `S` under a name that the combinators treat like any other
_VARIABLE = Variable("var")

_DEFINITION = re.compile(r"(\S*?[^\s=-])\s*+(::|[-=]++>)")
_RULES = re.compile(r"rules\b", re.IGNORECASE)
_NAME, _FEATURES = re.compile(r"[^\W\d_]\w*"), re.compile(r"\[([\w\s,]+)\]")
_SLASH = re.compile(r"([/\\])([.,_]?[.,]?)")


def is_nltk_lexicon(lines: Sequence[str]) -> bool:
    return any(line.lstrip().startswith(":-") for line in lines)


def read_nltk_lexicon(lines: Sequence[str], file: str | None = None) -> Grammar:
    """A lexicon under NLTK's default rule set, or under the sets that a line `rules ...` names."""
    primitives: dict[str, Type] = {}
    families: dict[str, Type] = {}
    lexicon: dict[str, list[Entry]] = {}
    rules = frozenset(rule for rules in _RULE_SETS.values() for rule in rules)
    for number, line in enumerate(lines, 1):
        scanner = Scanner(line.partition("#")[0].rstrip())
        with located(file, number):
            if scanner.take(":-"):
                while name := scanner.take(_NAME):
                    primitives[name[0]] = Atom(_INERT_S if name[0] == "S" else name[0])
                    scanner.take(",")
            elif definition := scanner.take(_DEFINITION):
                word, type_ = definition[1], _scan_category(scanner, primitives, families)
                entry = Entry(type_, constant_for(word))
                if scanner.take("{"):
                    entry = Entry(type_, scan_formula(scanner, strict=False))
                    scanner.expect("}", "'}'")
                if definition[2] == "::":
                    families[word] = type_
                elif entry not in (entries := lexicon.setdefault(standardised(word), [])):
                    entries.append(entry)
            elif scanner.take(_RULES):
                rules = scan_rules(scanner, _RULE_SETS)
            elif scanner.text:
                scanner.fail("expected 'word => category' or 'Family :: category', as in NLTK's lexicons")
            scanner.finish()
    if not lexicon or not primitives:
        raise LambentError("the lexicon needs primitive categories after ':-', and entries", file)
    return Grammar("ccg", find_logic("NL"), lexicon, [next(iter(primitives.values()))], rules, nltk=True)


def _scan_category(scanner: Scanner, primitives: dict[str, Type], families: dict[str, Type]) -> Type:
    def operand() -> Type:
        if scanner.take("("):
            inner = _scan_category(scanner, primitives, families)
            scanner.expect(")", "')'")
            return inner
        name = scanner.expect(_NAME, "a category")[0]
        features = scanner.take(_FEATURES)
        if name == "var" and not features:
            return _VARIABLE
        if name in families:
            return families[name]
        if not isinstance(atom := primitives.get(name), Atom):
            scanner.fail(f"{name} is neither a family nor one of the primitive categories after ':-'")
        return Atom(atom.name, tuple(map(Atom, re.findall(r"\w+", features[1])))) if features else atom

    with scanner.nested():
        type_ = operand()
        while slash := scanner.take(_SLASH):
            direction: Direction = "/" if slash[1] == "/" else "\\"
            type_ = Arrow(operand(), type_, slash[2], direction)
            if type_.size > MAX_TYPE_SIZE:
                scanner.fail(f"the category is larger than the limit of {MAX_TYPE_SIZE} atoms and slashes")
        return type_


def permits(rule: str, left: Type, right: Type) -> bool:
    """Whether NLTK allows a step that the combinators allow."""
    functor, other = (left, right) if rule in FORWARD else (right, left)
    assert isinstance(functor, Arrow)
    if rule in RULE_SETS["application"]:
        return satisfies(functor.argument, other)
    assert isinstance(other, Arrow)
    if "," in functor.label + other.label:
        return False
    if rule in RULE_SETS["substitution"]:
        inner, crossing = functor.result, rule == "fs" or "." not in other.label
        shared = isinstance(functor.argument, Atom) and functor.argument is other.argument
        return shared and crossing and isinstance(inner, Arrow) and inner.argument is other.result
    return satisfies(functor.argument, other.result)


def satisfies(wanted: Type, given: Type) -> bool:
    """Whether `given` has the features and the marks on its slashes that `wanted` asks for."""
    match wanted, given:
        case Atom(name, features), Atom(other, present):
            return name == other and set(features) <= set(present)
        case Arrow(), Arrow():
            marks = wanted.label == given.label or "_" in (wanted.label, given.label)
            return marks and satisfies(wanted.result, given.result) and satisfies(wanted.argument, given.argument)
    return isinstance(wanted, Variable) or (isinstance(wanted, Arrow) and isinstance(given, Variable))


def inert(type_: Type) -> Type:
    """A category from outside, such as a goal, in the terms of the lexicon."""
    if isinstance(type_, Atom):
        return Atom(_INERT_S, type_.features) if type_.name == "S" else type_
    return map_parts(inert, type_)


@lru_cache(maxsize=1 << 14)
def conventional(type_: Type, s: str = "S") -> Type:
    """The category as CCGbank writes it: without marks on its slashes."""
    if isinstance(type_, Arrow):
        return Arrow(conventional(type_.argument, s), conventional(type_.result, s), "", type_.direction)
    return Atom(s, type_.features) if isinstance(type_, Atom) and type_.name == _INERT_S else type_


def conventional_derivation(derivation: Proof) -> Proof:
    """The derivation in CCGbank's conventions. Where two bare `S` of a category differ in feature, `S` stays `S'`."""

    def again(step: Proof, s: str) -> Proof:
        premises = tuple(again(premise, s) for premise in step.premises)
        if len(premises) == 2:
            return derive(step.rule, *premises)
        return Proof(step.rule, conventional(step.type, s), premises, step.index)

    try:
        return again(derivation, "S")
    except ProofError:
        return again(derivation, _INERT_S)
