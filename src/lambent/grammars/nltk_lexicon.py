r"""The reader of NLTK's CCG lexicons. The marks after a slash are kept as its label.

>>> from lambent.grammars.nltk_rules import conventional
>>> grammar = read_nltk_lexicon([":- S, NP", r"IV :: S\NP[sg]", r"sings => IV {\x.sing(x)}"])
>>> conventional(grammar.lexicon["sings"][0].type)
S\NP[sg]
"""

import re
from collections.abc import Sequence

from lambent.grammars.grammar import RAISING, RULE_SETS, Grammar, Sense, scan_rules
from lambent.grammars.nltk_rules import INERT_S
from lambent.logic.errors import LambentError, located
from lambent.logic.postulates import find_logic
from lambent.logic.scanner import Scanner
from lambent.logic.types import MAX_TYPE_SIZE, Arrow, Atom, Direction, Type, Variable
from lambent.semantics.notation import constant_for, scan_formula
from lambent.text.cleaning import clean_word

# NLTK's rule sets; its composition takes in the crossed forms.
_RULE_SETS = {
    "application": RULE_SETS["application"],
    "composition": RULE_SETS["composition"] + RULE_SETS["crossed"],
    "substitution": RULE_SETS["substitution"],
    RAISING: RULE_SETS[RAISING],
}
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
    lexicon: dict[str, list[Sense]] = {}
    rules = frozenset(rule for rules in _RULE_SETS.values() for rule in rules)
    for number, line in enumerate(lines, 1):
        scanner = Scanner(line.partition("#")[0].rstrip())
        with located(file, number):
            if scanner.take(":-"):
                while name := scanner.take(_NAME):
                    primitives[name[0]] = Atom(INERT_S if name[0] == "S" else name[0])
                    scanner.take(",")
            elif definition := scanner.take(_DEFINITION):
                word, type_ = definition[1], _scan_category(scanner, primitives, families)
                entry = Sense(type_, constant_for(word))
                if scanner.take("{"):
                    entry = Sense(type_, scan_formula(scanner, strict=False))
                    scanner.expect("}", "'}'")
                if definition[2] == "::":
                    families[word] = type_
                elif entry not in (entries := lexicon.setdefault(clean_word(word), [])):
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
