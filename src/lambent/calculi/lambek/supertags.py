r"""What a formula of TLGbank stands for. The bank abbreviates; a proof must have everything spelled out.

A supertag such as `s\1s` or `pass` is the bank's spelling. Its scheme has the shorthand expanded and a feature on
each `s` and `pp`, which may be a variable. A word's type in a proof is an instance of that, with plain atoms again.

>>> scheme(formula(r"(np\s)/pass"))
(np\s(main))/(np\s(pass))
>>> scheme(formula(r"(s\1s)/pp"))
(s(?0)\1s(?0))/pp(?1)
>>> spell(scheme(formula("pour_inf")))
np\s_pourinf
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from lambent.calculi.lambek.multimodal import WRAP
from lambent.logic.notation import read_type
from lambent.logic.types import Arrow, Atom, Box, Diamond, Type, Variable, map_parts, over


def formula(text: str) -> Type:
    return read_type(text, "lambek")


SHORTHAND = {
    Atom(name): formula(text)
    for names, text in {
        "pass passm": r"np\s_pass",
        "passa passadv": r"s\1s",
        "appb appm appe": r"n\n",  # the first, a middle and the last word of a name in apposition
        "appc": r"<0>[0]n\n",  # such a name as a conjunct
        "pour_inf pour_infm": r"np\s_pourinf",
        "par_inf": r"np\s_parinf",
    }.items()
    for name in names.split()
}
FAMILIES = {"s": Atom("main"), "pp": Atom("other")}  # the atoms that have subcategories, with that of the bare name
SELECTED = frozenset(map(Atom, ("pp_a", "pp_de", "pp_par")))
TEXT, DETERMINER = formula("txt"), formula("np/n")
_INFINITIVE = "inf"
_PLAIN_INFINITIVE = Atom("base")
_cached = lru_cache(maxsize=1 << 14)


@_cached
def expand(type_: Type) -> Type:
    """Replace the shorthand. The slash by which gapped clauses take their verb gets mode 1, since that verb wraps."""
    match type_:
        case Atom():
            return SHORTHAND.get(type_, type_)
        case Arrow(Box(Diamond()) as verb, result, _, "/"):
            return over(expand(result), expand(verb), WRAP)
    return map_parts(expand, type_)


@_cached
def scheme(supertag: Type) -> Type:
    """All that a supertag may stand for, as a type with variables.

    A modifier passes on whatever its bare `s` and `pp` turn out to be. Elsewhere a bare `s` that a word gives is a
    main clause, and one that it takes is any clause; `s_inf` likewise is a plain infinitive, or any infinitive.
    """
    return _scheme(expand(supertag), True, None, count())


def _scheme(type_: Type, given: bool, shared: dict[str, Variable] | None, numbers: Iterator[int]) -> Type:
    def unknown() -> Variable:
        return Variable(str(next(numbers)))

    match type_:
        case Atom("s" | "pp" as name, ()) if shared is not None:
            return Atom(name, (shared.get(name) or shared.setdefault(name, unknown()),))
        case Atom("s" | "pp" as name, ()):
            return Atom(name, (FAMILIES[name] if given and name == "s" else unknown(),))
        case Atom("s_inf", ()) if not given:
            return Atom("s", (Atom(_INFINITIVE, (unknown(),)),))
        case Atom():
            return with_feature(type_)
        case Arrow(argument, result, label, direction):
            if shared is None and is_modifier(type_):
                shared = {}
            result = _scheme(result, given, shared, numbers)
            return Arrow(_scheme(argument, not given, shared, numbers), result, label, direction)
    return map_parts(lambda part: _scheme(part, given, shared, numbers), type_)


@_cached
def with_feature(type_: Type) -> Type:
    """The scheme that has this type as its only instance: `s_ainf` is `s(inf(a))`."""
    if not isinstance(type_, Atom):
        return map_parts(with_feature, type_)
    name, _, kind = type_.name.partition("_")
    if name not in FAMILIES or type_.features:
        return type_
    if name == "s" and kind.endswith(_INFINITIVE):
        marker = kind.removesuffix(_INFINITIVE)
        return Atom(name, (Atom(_INFINITIVE, (Atom(marker) if marker else _PLAIN_INFINITIVE,)),))
    return Atom(name, (Atom(kind) if kind else FAMILIES[name],))


@_cached
def spell(type_: Type) -> Type:
    """A scheme with its features put back into the names of its atoms. An unknown feature is left out."""
    match type_:
        case Atom("s", (Atom("inf", (marker,)),)):
            known = isinstance(marker, Atom) and marker is not _PLAIN_INFINITIVE
            return Atom(f"s_{marker if known else ''}{_INFINITIVE}")
        case Atom(name, (feature,)) if name in FAMILIES:
            return Atom(name if isinstance(feature, Variable) or feature is FAMILIES[name] else f"{name}_{feature}")
    return map_parts(spell, type_)


@_cached
def shape(type_: Type) -> Type:
    """A scheme or a type without its subcategories and features."""
    if isinstance(type_, Atom):
        family = type_.name.partition("_")[0]
        return Atom(family if family in FAMILIES else type_.name)
    return map_parts(shape, type_)


@_cached
def is_modifier(type_: Type) -> bool:
    """Whether a functor gives back what it takes, gaps aside. A clitic, which fills a gap in it, does so too."""
    if not isinstance(type_, Arrow):
        return False
    argument, result = _unbracketed(type_.argument), _unbracketed(type_.result)
    fills = isinstance(argument, Arrow) and argument.direction == "/" == type_.direction and argument.result is result
    return argument is result or fills


def _unbracketed(type_: Type) -> Type:
    match type_:
        case Diamond(body) | Box(body):
            return _unbracketed(body)
        case Arrow(argument, result, _, direction):
            return Arrow(_unbracketed(argument), _unbracketed(result), "", direction)
    return map_parts(_unbracketed, type_)


@_cached
def as_modified(tag: Type) -> Type:
    r"""How a modifier's supertag spells what it modifies: `ne` is `(np\s)/(np\s)` before an infinitive too."""
    match tag:
        case Atom("pass" | "pour_inf" as name):
            return Atom(f"{name}m")
        case Atom("appb" | "appm" | "appe" | "par_inf"):
            return as_modified(expand(tag))
        case Atom() if tag not in SHORTHAND:
            return shape(tag)
        case Arrow(argument, result, label, direction) if not is_modifier(tag):
            return Arrow(argument, as_modified(result), label, direction)
    return tag


def as_wanted(tag: Type) -> Type:
    """How a functor's supertag spells an argument: only some prepositions are selected by name."""
    return shape(tag) if shape(tag) is Atom("pp") and tag not in SELECTED else tag


@_cached
def passes_head(arrow: Arrow) -> bool:
    """Whether the argument of a scheme heads the phrase, as it does under a modifier, a determiner or a full stop."""
    return is_modifier(arrow) or arrow is DETERMINER or arrow.result is TEXT
