"""What a token is to a lexicon: the keys that it is looked up by, and the constant that `@` stands for.

>>> keys_of(Token("Barks", 0, 5, "bark", "VERB", "VBZ"))
(('word', 'barks'), ('lemma', 'bark'), ('pos', 'vbz'), ('pos', 'verb'), ('default', ''))
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from lambent.logic.terms import Lam, Term, Word, parts, spine
from lambent.logic.types import Arrow, Atom, Type
from lambent.record import Dependency, Token
from lambent.semantics.formulas import Constant
from lambent.semantics.lexicon import Key
from lambent.semantics.notation import constant_for
from lambent.text.words import folded

_PART, _PARTICLE = Atom("mwp"), "svp"  # Alpino's part of a multi-word unit, and its relation for `op` in `belt op`
_CAPITALISED = "pos", "capitalised"
_SHORT_TAG = re.compile(r"[^-(]*")


def keys_of(token: Token) -> tuple[Key, ...]:
    """A treebank's tag counts up to a hyphen or bracket, so `WW(pv,tgw,ev)` is `WW`.

    A word with a capital and no inflection may be a name that the tagger missed, and also has the tag `CAPITALISED`.
    """
    tag = found[0] if (found := _SHORT_TAG.match(token.tag or "")) else ""
    keys = [("word", token.form), ("lemma", token.lemma or token.form), ("pos", tag), ("pos", token.pos or "")]
    if token.form[:1].isupper() and folded(token.form) == folded(token.lemma or ""):
        keys.append(_CAPITALISED)
    return (*((kind, folded(name)) for kind, name in keys), ("default", ""))


def keys_under_rule(keys: Iterable[Key]) -> list[Key]:
    """Those by which a token may have the type that a rule gives it: to CCGbank, `nobody` and `Fido` are nouns."""
    return [key for key in keys if key[0] in ("context", "word") or key == _CAPITALISED]


def constants_of(
    tokens: Sequence[Token], types: Sequence[Type | None], dependencies: Iterable[Dependency] = ()
) -> list[Constant | None]:
    """Each token's lemma. The words of one name or fixed phrase share a constant, which its first modifiers lack.

    A particle goes before its verb, as in the infinitive.

    >>> tokens = [Token(form, 0, 0, form, "PROPN") for form in ("Ada", "Lovelace")]
    >>> constants_of(tokens, [Arrow(Atom("N"), Atom("N"), "", "/"), Atom("N")])
    [None, Constant(name='ada_lovelace')]
    """
    lemmas = [folded(token.lemma or token.form) for token in tokens]
    for verb, label, particle in dependencies:
        if label == _PARTICLE and isinstance(types[particle], Atom) and not lemmas[verb].startswith(lemmas[particle]):
            lemmas[verb] = lemmas[particle] + lemmas[verb]
    constants: list[Constant | None] = []
    while (start := len(constants)) < len(tokens):
        end = start + 1
        while end < len(tokens) and (types[end] is _PART or _continues_name(tokens, types, end)):
            end += 1
        name = constant_for("_".join(lemmas[start:end]))
        constants += [None if _continues_name(tokens, types, index + 1) else name for index in range(start, end)]
    return constants


def _continues_name(tokens: Sequence[Token], types: Sequence[Type | None], index: int) -> bool:
    before = types[index - 1]
    modifies = isinstance(before, Arrow) and before.argument is before.result and before.direction == "/"
    named = tokens[index - 1].pos == "PROPN" or (index > 1 and tokens[index - 1].form.istitle())
    return modifies and named and index < len(tokens) and tokens[index].pos == "PROPN"


def with_commas_resolved(tokens: Sequence[Token], types: Sequence[Type | None], term: Term) -> list[Token]:
    """The tokens, with the conjunction of a list in place of its commas: those of `A, B or C` mean `or`."""
    resolved = list(tokens)
    nested = [pair for pair in _nested(term) if max(pair) < len(tokens) and types[pair[0]] is types[pair[1]]]
    for giver, taker in [*nested, *((inner, outer) for outer, inner in reversed(nested))]:
        if resolved[giver].pos == "CCONJ" and resolved[taker].form in (",", ";"):
            resolved[taker] = resolved[giver]
    return resolved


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
