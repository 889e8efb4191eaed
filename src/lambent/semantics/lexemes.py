"""What a token is to a lexicon: the keys that it is looked up by, and the constant that `@` stands for.

>>> keys_of(Token("Barks", 0, 5, "bark", "VERB", "VBZ"))[:4]
(('word', 'barks'), ('lemma', 'bark'), ('pos', 'vbz'), ('pos', 'verb'))
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from lambent.logic.terms import Lam, Term, Word, parts, spine
from lambent.logic.types import Arrow, Atom, Type
from lambent.record import Dependency, Token
from lambent.semantics.contexts import Context, Names, spellings
from lambent.semantics.notation import constant_for
from lambent.text.words import folded

Key = tuple[str, str]  # the kind of an entry, and the word, lemma, class, tag, rule or definition that it is for

GUESS: Key = "guess", ""
PART = Atom("mwp")  # of a multi-word unit
_PARTICLES = ("svp", "compound:prt")  # the relation of `op` in `belt op`
_CAPITALISED = "pos", "capitalised"
_IN_LISTS = ("NOUN", "PROPN", "PRON", "DET", "ADJ", "NUM", "PUNCT")
_SHORT_TAG = re.compile(r"[^-(]*")


class Lexeme(Struct, gc=False):
    """All that a lexicon knows of a token, wherever it stands."""

    keys: tuple[Key, ...]
    contexts: list[tuple[Names, Context, Key]]  # each with its cue
    names: Names
    symbol: str
    pos: str
    classes: frozenset[str]
    number: float | None


def keys_of(token: Token, classes: Iterable[str] = ()) -> tuple[Key, ...]:
    """A treebank's tag counts up to a hyphen or bracket, so `WW(pv,tgw,ev)` is `WW`.

    A word with a capital and no inflection may be a name that the tagger missed, and also has the tag `CAPITALISED`.
    """
    tag = found[0] if (found := _SHORT_TAG.match(token.tag or "")) else ""
    form, lemma = spellings(token.form, token.lemma)
    keys = [("word", form), ("lemma", lemma), *(("class", name) for name in classes)]
    keys += ("pos", tag.lower()), ("pos", (token.pos or "").lower())
    if token.form[:1].isupper() and token.lemma and form == lemma:
        keys.append(_CAPITALISED)
    return (*keys, ("default", ""), GUESS)


def keys_under_rule(keys: Iterable[Key]) -> tuple[Key, ...]:
    """Those by which a token may have the type that a rule gives it: to CCGbank, `nobody` and `Fido` are nouns."""
    return tuple([key for key in keys if key[0] in ("context", "word") or key == _CAPITALISED])


def symbol_of(token: Token) -> str:
    return constant_for(spellings(token.form, token.lemma)[1]).name


def units_of(
    tokens: Sequence[Token], types: Sequence[Type | None], dependencies: Iterable[Dependency] = ()
) -> Iterator[tuple[tuple[int, ...], str]]:
    """The tokens that share a constant, with that constant: a name, a fixed phrase, or a verb and its particle.

    >>> tokens = [Token(form, 0, 0, form, "PROPN") for form in ("Ada", "Lovelace")]
    >>> list(units_of(tokens, [Arrow(Atom("N"), Atom("N"), "", "/"), Atom("N")]))
    [((0, 1), 'ada_lovelace')]
    """
    for verb, label, particle in dependencies:
        if label in _PARTICLES and isinstance(types[particle], Atom):
            stem, prefix = symbol_of(tokens[verb]), folded(tokens[particle].form)
            yield (verb, particle), stem if stem.startswith(prefix) else constant_for(prefix + stem).name
    units: list[list[int]] = []
    for index, token in enumerate(tokens):
        if index and (types[index] is PART or (token.pos == "PROPN" and starts_name(tokens, types, index - 1))):
            if not units or units[-1][-1] != index - 1:
                units.append([index - 1])
            units[-1].append(index)
    for unit in units:
        named = any(tokens[index].pos == "PROPN" for index in unit)
        words = (tokens[index].form if named else tokens[index].lemma or tokens[index].form for index in unit)
        yield tuple(unit), constant_for(folded("_".join(word.strip(".") or word for word in words))).name


def starts_name(tokens: Sequence[Token], types: Sequence[Type | None], index: int) -> bool:
    """Whether a token is one of the first words of a name, which modify the last and mean nothing of their own."""
    type_ = types[index]
    if not (isinstance(type_, Arrow) and type_.argument is type_.result and type_.direction == "/"):
        return False
    named = tokens[index].pos == "PROPN" or (index > 0 and tokens[index].form.istitle() and tokens[index].pos != "DET")
    return named and index + 1 < len(tokens) and tokens[index + 1].pos == "PROPN"


def conjunctions_of_commas(tokens: Sequence[Token], types: Sequence[Type | None], term: Term) -> dict[int, int]:
    """The conjunction that each comma of a list stands for: those of `A, B or C` mean `or`."""
    found: dict[int, int] = {}
    for place in (place for place, token in enumerate(tokens) if token.pos == "CCONJ"):
        for before in takewhile(lambda before: tokens[before].pos in _IN_LISTS, reversed(range(place))):
            if tokens[before].form == "," and _is_coordinator(types[before]):
                found[before] = place
    if all(token.pos != "CCONJ" for token in tokens):
        return found
    nested = [pair for pair in _nested(term) if max(pair) < len(tokens) and types[pair[0]] is types[pair[1]]]
    for giver, taker in [*nested, *((inner, outer) for outer, inner in reversed(nested))]:
        if tokens[source := found.get(giver, giver)].pos == "CCONJ" and tokens[taker].form in (",", ";"):
            found.setdefault(taker, source)
    return found


def _is_coordinator(type_: Type | None) -> bool:
    return isinstance(type_, Arrow) and isinstance(type_.result, Arrow) and type_.argument is type_.result.result


def _nested(term: Term) -> Iterator[tuple[int, int]]:
    """Each word with the functor of each of its arguments, outermost first."""
    functor, arguments = spine(term)
    for argument in arguments or parts(functor):
        body = argument
        while isinstance(body, Lam):
            body = body.body
        if isinstance(functor, Word) and isinstance(inner := spine(body)[0], Word):
            yield functor.index, inner.index
        yield from _nested(argument)
    if arguments and not isinstance(functor, Word):
        yield from _nested(functor)
