r"""The meaning of a reading: each word's formula is put into the proof's term, and the result is normalised.

>>> from lambent.grammars import read_grammar
>>> from lambent.semantics.lexicon import read_lexicon
>>> record = read_grammar("Fido : np\nbarks : np\\s")("Fido barks")
>>> lexicon = read_lexicon("type np = e\ntype s = t\ndefault : np {@}\ndefault : np -> s {@}")
>>> print(show_formula(formula_of(record, record.readings[0], lexicon)))
barks(fido)
"""

from collections.abc import Iterable
from functools import lru_cache, reduce

from lambent.files import FilePath
from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.logic.terms import App, Term, Word
from lambent.logic.types import Arrow, Type
from lambent.record import Reading, Record
from lambent.semantics.formulas import AND, THE_WORD, Abstract, Bound, Constant, Formula, applied, meaning_of, replaced
from lambent.semantics.lexicon import Lexicon, load_lexicon
from lambent.semantics.notation import constant_for, show_formula
from lambent.semantics.recipes import recipe_of
from lambent.semantics.signature import T
from lambent.semantics.simplifying import simplified
from lambent.semantics.words import constants_of, keys_of, keys_under_rule, with_commas_resolved
from lambent.text.words import folded

NO_MEANING = "no meaning"
_IDENTITY = Abstract(Bound(0))


def add_meanings(records: Iterable[Record], lexicon: Lexicon | FilePath) -> None:
    """Give each reading its `meaning`, by a lexicon, its file or its name. Where there is none, `reason` says why."""
    lexicon = lexicon if isinstance(lexicon, Lexicon) else load_lexicon(lexicon)
    for record in records:
        if record.readings and lexicon.calculus not in (None, record.calculus):
            raise LambentError(f"the lexicon is for the {lexicon.calculus} calculus, and this is {record.calculus}")
        causes = []
        for reading in record.readings:
            try:
                reading.meaning = show_formula(formula_of(record, reading, lexicon))
            except LambentError as error:
                reading.meaning = None
                causes.append(f"{NO_MEANING}: {error.cause}")
            except RecursionError:
                reading.meaning = None
                causes.append(f"{NO_MEANING}: it is nested too deeply, or a definition does not come to an end")
        earlier = (record.reason or "").partition(f"{NO_MEANING}: ")[0].removesuffix("; ")
        record.reason = "; ".join(filter(None, [earlier, *causes[:1]])) or None


def formula_of(record: Record, reading: Reading, lexicon: Lexicon) -> Formula:
    """A closed formula. The rule `sentence` turns it into a truth value, and glued pieces are conjoined."""
    pieces, types, rules = recipe_of(reading, record.calculus)
    tokens = record.tokens
    for term, _ in pieces:
        tokens = with_commas_resolved(tokens, types, term)
    keys = [(*lexicon.keys_in_context(tokens, index), *keys_of(token)) for index, token in enumerate(tokens)]
    constants = constants_of(tokens, reading.types, reading.dependencies)
    items: list[Formula | None] = []
    for token, own, constant, type_ in zip(tokens, keys, constants, types, strict=False):
        if type_ is None or constant is None:
            items.append(_IDENTITY)
        elif formula := lexicon.formula(own, type_):
            items.append(_named(formula, constant))
        else:
            raise LambentError(f"no entry fits {token.form!r} at the type {show_type(type_, record.calculus)}")
    for name, change, word in rules:
        if word is not None and (formula := lexicon.formula(keys_under_rule(keys[word]), change.result)):
            items[word] = _named(formula, constant_for(folded(tokens[word].form)))
            items.append(_IDENTITY)
        else:
            items.append(_rule(name, change, lexicon))

    def closed(term: Term, goal: Type) -> Formula:
        closure = lexicon.formula([("rule", "sentence")], Arrow(goal, T))
        if closure is None and len(pieces) > 1 and lexicon.signature.semantic(goal) is not T:
            raise LambentError(f"a glued piece has the type {goal}, and the rule `sentence` has no entry for it")
        return meaning_of(App(Word(len(items)), term), [*items, closure or _IDENTITY])

    return simplified(reduce(lambda left, right: applied(AND, left, right), (closed(*piece) for piece in pieces)))


@lru_cache(maxsize=1 << 15)
def _named(formula: Formula, constant: Constant) -> Formula:
    return replaced(formula, {THE_WORD: constant})


def _rule(name: str, type_: Type, lexicon: Lexicon) -> Formula:
    """A rule without an entry changes no meaning, if the types allow that."""
    if formula := lexicon.formula([("rule", name.lower())], type_):
        return _named(formula, constant_for(name))
    meaning = lexicon.signature.semantic(type_)
    if isinstance(meaning, Arrow) and meaning.argument is meaning.result:
        return _IDENTITY
    raise LambentError(f"no entry fits the rule {name} at the type {type_}")
