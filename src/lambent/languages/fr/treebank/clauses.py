"""Clauses, taken apart one layer at a time: conjuncts, the conjunction, the subject, clitics, auxiliaries, the verb.

The treebank keeps auxiliary and participle together in a cluster, beside their arguments. Here the participle takes
the arguments, and the auxiliary takes that verb phrase.

>>> from lambent.corpora.graph import sketch
>>> print(clause(sketch("VP(a/V vu/VPP OBJ:NP(Ada/NPP))")))
VP(HEAD:a/V =np\\s_ppart:VP(vu/VPP OBJ:NP(Ada/NPP)))
"""

from collections.abc import Callable, Container

from lambent.corpora.graph import Phrase
from lambent.languages.fr.treebank.coordination import kind_of
from lambent.languages.fr.treebank.tables import (
    FINITE,
    HEAD,
    PREPOSITIONS,
    VERBS,
    WORDS,
    content,
    core,
    find,
    lowered,
)
from lambent.languages.fr.treebank.traces import clitic_traces, relative_trace

Layer = Callable[[Phrase, int], Phrase | None]  # a phrase and the place of its first verb
_NONFINITE = {"VINF": r"np\s_inf", "VPR": r"np\s_ppres"}
_SELECTED_CLITICS = ("=cl_r", "=cl_y")


def dissolve_cluster(phrase: Phrase) -> Phrase:
    """Put the words of a verb cluster among its sisters."""
    spliced = (daughter.daughters if daughter.category == "VN" else (daughter,) for daughter in phrase.daughters)
    return phrase.over([word for words in spliced for word in words])


def clause(phrase: Phrase) -> Phrase | None:
    """Split off the outermost layer; None if there is no verb."""
    if (verb := find(phrase.daughters, VERBS)) is None:
        return None
    return next(layered for layer in LAYERS if (layered := layer(phrase, verb)))


def _conjuncts(*kinds: str) -> Layer:
    def layer(phrase: Phrase, verb: int) -> Phrase | None:
        return _split_before(phrase, _coordination(phrase, verb, kinds))

    return layer


def _coordination(phrase: Phrase, start: int, kinds: Container[str]) -> int | None:
    daughters = list(enumerate(phrase.daughters))[start:]
    return next((i for i, daughter in daughters if daughter.category == "COORD" and kind_of(daughter) in kinds), None)


def _split_before(phrase: Phrase, place: int | None) -> Phrase | None:
    if place is None:
        return None
    return phrase.over([Phrase(HEAD, phrase.category, phrase.daughters[:place]), *phrase.daughters[place:]])


def _introduced_conjuncts(phrase: Phrase, verb: int) -> Phrase | None:
    """`que ... et que ...` and `de ... et de ...` coordinate outside the conjunction."""
    daughters = phrase.daughters
    place = _coordination(phrase, verb, ("Ssub", "Srel", "VPinf", "PP"))
    has_marker = phrase.category in ("Ssub", "Srel") or find(daughters[:verb], PREPOSITIONS) is not None
    return _split_before(phrase, place) if has_marker else None


def _conjunction(phrase: Phrase, verb: int) -> Phrase | None:
    """A conjunction takes a clause, and a preposition a verb phrase."""
    daughters = phrase.daughters
    markers = PREPOSITIONS | {"CS", "ADVWH"} if phrase.category == "Ssub" else PREPOSITIONS | {"CS"}
    place = find(daughters[:verb], markers)
    if place is None or any(daughter.relation == "SUJ" for daughter in daughters[:place]):
        return None
    formula = "s" if daughters[verb].category in FINITE else _NONFINITE.get(daughters[verb].category, r"n\n")
    body = Phrase(f"={formula}", "Sint", daughters[place + 1 :])
    return phrase.over([*daughters[:place], daughters[place].as_(HEAD), body])


def _subject(phrase: Phrase, verb: int) -> Phrase | None:
    """The first subject before the verb takes the rest. A clitic that repeats it is an adverb."""
    daughters = phrase.daughters
    place = next((place for place in range(verb) if daughters[place].relation == "SUJ"), None)
    if place is None:
        return None
    rest = [daughter.as_("WRAP") if daughter.relation == "SUJ" else daughter for daughter in daughters[place + 1 :]]
    return phrase.over([*_fronted(daughters[: place + 1]), Phrase(HEAD, "VP", tuple(rest))])


def _fronted(daughters: tuple[Phrase, ...]) -> list[Phrase]:
    """A participle or adjective before a comma and the subject is an argument of that comma, as the subject is."""
    match daughters:
        case (*before, Phrase("MOD", "VPpart" | "AP") as modifier, Phrase("", "PONCT", form=",") as comma, subject):
            if find(core(modifier).daughters, PREPOSITIONS) is None:
                formula = "pass" if modifier.category == "VPpart" else r"n\n"
                return [*before, Phrase("SUJ", "NP", (modifier.as_(f"={formula}"), comma.as_(HEAD), subject))]
    return list(daughters)


def _before_verb(phrase: Phrase, verb: int) -> Phrase | None:
    """Negation, adverbs and clitics each take the verb phrase after them, whose category notes a selected clitic."""
    if not content(phrase.daughters[:verb]):
        return None
    daughters = clitic_traces(phrase, verb).daughters
    selected = [daughter.relation[1:] for daughter in daughters[:verb] if daughter.relation in _SELECTED_CLITICS]
    return phrase.over([*daughters[:verb], Phrase(HEAD, ":".join(["VP", *selected[:1]]), daughters[verb:])])


def _auxiliary(phrase: Phrase, verb: int) -> Phrase | None:
    """An auxiliary takes its inverted clitic, the verb phrase, and an inverted subject."""
    daughters = phrase.daughters
    if (main := find(daughters, VERBS, verb + 1)) is None:
        return None
    start = verb + 1 + (daughters[verb + 1].category == "CLS")
    ends = (place for place in range(main, len(daughters)) if daughters[place].relation == "SUJ")
    end = next(ends, len(daughters))
    formula = _complement(daughters[verb], daughters[main], phrase.category.partition(":")[2])
    complement = Phrase(f"={formula}", "VP", daughters[start:end])
    return _verb(phrase.over([*daughters[:start], complement, *daughters[end:]]), verb)


def _complement(auxiliary: Phrase, verb: Phrase, clitic: str) -> str:
    """The formula of an auxiliary's verb phrase. The participle of a reflexive verb selects the clitic too."""
    if verb.category != "VPP":
        return _NONFINITE.get(verb.category, r"np\s")
    if clitic:
        return rf"{clitic}\(np\s_ppart)"
    participle = lowered(verb).removesuffix("s").removesuffix("e")
    return r"np\s_ppart" if lowered(auxiliary) in WORDS["to_have"] or participle in WORDS["unaccusative"] else "pass"


def _verb(phrase: Phrase, verb: int) -> Phrase:
    daughters = phrase.daughters
    return phrase.over([*daughters[:verb], daughters[verb].as_(HEAD), *daughters[verb + 1 :]])


LAYERS: tuple[Layer, ...] = (
    _introduced_conjuncts,
    _conjunction,
    relative_trace,
    _conjuncts("Sint"),
    _subject,
    _conjuncts("VP"),
    _before_verb,
    _auxiliary,
    _verb,
)
