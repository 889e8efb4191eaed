r"""The value of a reading: the meaning of each word is put into the proof's term.

>>> from lambent.grammars import read_grammar
>>> from lambent.semantics.lexicon import read_lexicon
>>> from lambent.semantics.notation import show_formula
>>> from lambent.semantics.values import read_back
>>> record = read_grammar("Fido : np\nbarks : np\\s")("Fido barks")
>>> lexicon = read_lexicon("type np = e\ntype s = t\ndefault : np {@}\ndefault : np -> s {@}")
>>> print(show_formula(read_back(evaluate(record, record.readings[0], lexicon).value)))
barks(fido)
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from msgspec.structs import replace

from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.logic.types import Arrow, Type
from lambent.record import Reading, Record
from lambent.semantics.composition import Change, composition_of
from lambent.semantics.lexemes import (
    GUESS,
    PART,
    Key,
    Lexeme,
    conjunctions_of_commas,
    keys_under_rule,
    starts_name,
    units_of,
)
from lambent.semantics.lexicon import IDLE, MeaningLexicon
from lambent.semantics.notation import constant_for
from lambent.semantics.signature import T
from lambent.semantics.values import Occurrence, Value, allowance, value_of

_STATEMENT = (("rule", "sentence"),)
_QUESTION = (("rule", "question"), *_STATEMENT)
_under_rule = lru_cache(1 << 12)(keys_under_rule)


class Evaluated(NamedTuple):
    """`guessed` are the tokens that had no better entry than a `guess`."""

    value: Value
    guessed: list[int]


def _identity(value: Value) -> Value:
    return value


def _constantly(value: Value) -> Value:
    return lambda _: value


def evaluate(record: Record, reading: Reading, lexicon: MeaningLexicon, offset: int = 0) -> Evaluated:
    """The rule `sentence` makes a truth value, and glued pieces are conjoined. Tokens are numbered from `offset`."""
    tokens, (pieces, types, changes) = record.tokens, composition_of(reading, record.calculus)
    lexemes = list(map(lexicon.lexeme, tokens))
    if any(token.form in ",;" and type(type_) is Arrow for token, type_ in zip(tokens, types, strict=False)):
        for term, _ in pieces:
            for comma, conjunction in conjunctions_of_commas(tokens, types, term).items():
                lexemes[comma] = lexemes[conjunction]
    nowhere = Occurrence((), "", allowance())
    words, units = _occurrences(record, reading, lexemes, nowhere.steps, offset)
    keys = _keys(lexemes)
    idle = {index for unit in units for index in unit if starts_name(tokens, reading.types, index)}
    parts = _fuse(units, words, keys, types) if lexicon.representational else {}
    items: list[Value] = [_identity] * len(tokens)
    guessed = set()
    for index, word in enumerate(words):
        if (type_ := types[index]) is None or index in idle:
            continue
        if not (chosen := lexicon.choose(keys[index], type_)):
            form = tokens[index].form
            raise LambentError(f"no entry fits {form!r} at the type {show_type(type_, record.calculus)}")
        items[index] = chosen.meaning(word)
        for _ in range(parts.get(index, 0)):
            items[index] = _constantly(items[index])
        if chosen.key == GUESS:
            guessed.add(index)
    for change in changes:
        if change.word is not None and (chosen := lexicon.choose(_under_rule(keys[change.word]), change.type.result)):
            items[change.word] = chosen.meaning(words[change.word])
            guessed.discard(change.word)
            items.append(_identity)
        else:
            items.append(_rule(change, lexicon, nowhere))
    marks = [word for word in words[-2:] if "question" in word.classes]
    values = []
    for term, goal in pieces:
        closure = lexicon.choose(_QUESTION if marks and len(pieces) == 1 else _STATEMENT, Arrow(goal, T))
        if not closure and len(pieces) > 1 and lexicon.signature.semantic(goal) is not T:
            raise LambentError(f"a glued piece has the type {goal}, and the rule `sentence` has no entry for it")
        close = closure.meaning(marks[0] if marks else nowhere) if closure else _identity
        values.append(close(value_of(term, items, nowhere)))
    return Evaluated(reduce(lambda left, right: (left, right), values), sorted(guessed))


def _occurrences(
    record: Record, reading: Reading, lexemes: Sequence[Lexeme], steps: Iterator[None], offset: int
) -> tuple[list[Occurrence], list[tuple[int, ...]]]:
    """Each token as its entry sees it, and the tokens that share a constant."""
    words = [
        Occurrence((index,), lexeme.symbol, steps, lexeme.pos, lexeme.classes, lexeme.number)
        for index, lexeme in enumerate(lexemes, offset)
    ]
    units = []
    for unit, symbol in units_of(record.tokens, reading.types, reading.dependencies):
        if any("month" in words[index].classes for index in unit) and any(words[i].symbol[0].isdigit() for i in unit):
            continue  # each word of a date says something of its own
        tokens = tuple([offset + index for index in unit])
        classes = words[unit[0]].classes & {"male", "female"}
        for index in unit:
            words[index] = replace(words[index], tokens=tokens, symbol=symbol, classes=words[index].classes | classes)
        units.append(unit)
    return words, units


def _fuse(
    units: Sequence[tuple[int, ...]], words: Sequence[Occurrence], keys: list[tuple[Key, ...]], types: list[Type | None]
) -> dict[int, int]:
    """Look a multi-word unit up as one word, at the type that it has with its parts. Returns how many each takes."""
    taken = {}
    for head, *rest in units:
        own, number = types[head], 0
        while isinstance(own, Arrow) and own.argument is PART:
            own, number = own.result, number + 1
        if number:
            named = [("pos", "propn")] * any(words[index].pos == "PROPN" for index in (head, *rest))
            kept = (key for key in keys[head] if key[0] not in ("word", "lemma", "class"))
            keys[head], types[head], taken[head] = (("word", words[head].symbol), *named, *kept), own, number
        for index in rest:
            is_part = types[index] is PART or words[head].pos in ("VERB", "AUX")  # or a verb's particle
            keys[index] = (IDLE, *keys[index]) if is_part else keys[index]
    return taken


def _keys(lexemes: Sequence[Lexeme]) -> list[tuple[Key, ...]]:
    """The keys of each token, after those of the contexts that it stands in."""
    sentence = [lexeme.names for lexeme in lexemes]
    present, keys = frozenset().union(*sentence), [lexeme.keys for lexeme in lexemes]
    for index, lexeme in enumerate(lexemes):
        for cue, context, key in reversed(lexeme.contexts):
            if not cue.isdisjoint(present) and context.fits(sentence, index):
                keys[index] = (key, *keys[index])
    return keys


def _rule(change: Change, lexicon: MeaningLexicon, nowhere: Occurrence) -> Value:
    """A rule without an entry changes no meaning, if the types allow that."""
    if chosen := lexicon.choose((("rule", change.name.lower()),), change.type):
        return chosen.meaning(Occurrence((), _rule_symbol(change.name), nowhere.steps))
    meaning: Type = lexicon.signature.semantic(change.type)
    if isinstance(meaning, Arrow) and meaning.argument is meaning.result:
        return _identity
    raise LambentError(f"no entry fits the rule {change.name} at the type {change.type}")


@lru_cache(64)
def _rule_symbol(name: str) -> str:
    return constant_for(name).name
