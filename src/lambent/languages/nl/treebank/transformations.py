"""The steps that make a phrase of Alpino or Lassy fit for typing. Each sees one phrase, whose daughters are done."""

from collections import Counter

from lambent.corpora.graph import CONJUNCT, COORDINATION, HEAD, Phrase
from lambent.extraction.linear.coindexing import BODY
from lambent.extraction.linear.scheme import Step
from lambent.extraction.linear.tables import Tables, tables_of

TABLES = tables_of("alpino")
_NOMINAL = frozenset({"np", "n", "spec", "vnw"})
# In a tie, the conjunct of the earliest class gives a coordination its category.
_PREFERRED = (frozenset({"smain", "ssub", "sv1", "whq"}), frozenset({"np", "n", "spec"}), _NOMINAL, {"ap", "adj"})


def vote_on_unit(phrase: Phrase, tables: Tables) -> Phrase:
    """Give a multi-word unit the category that its parts suggest; one noun or name makes it a noun phrase.

    >>> print(vote_on_unit(sketch("mwu(mwp:Den/spec mwp:Haag/spec)"), TABLES))
    np(mwp:Den/spec mwp:Haag/spec)
    """
    parts = [daughter.category for daughter in phrase.daughters]
    winner = "n" if "n" in parts or "spec" in parts else max(parts, key=parts.count)
    return phrase.of(tables.projections.get(winner, winner or "np"))


def vote_on_coordination(phrase: Phrase, tables: Tables) -> Phrase:
    """Give a coordination the category of most conjuncts; ties go to sentences, then nouns, then adjectives.

    >>> print(vote_on_coordination(sketch("conj(cnj:hij/vnw crd:en cnj:np(det:de hd:kat))"), TABLES))
    np(cnj:hij/vnw crd:en cnj:np(det:de hd:kat))
    """
    categories = [daughter.category for daughter in phrase.daughters if daughter.relation == CONJUNCT] or [""]
    if len(set(categories)) == 1:
        return phrase.of(categories[0] or "np")
    votes = Counter(tables.atom_of[category] for category in categories)

    def strength(category: str) -> tuple[bool, int, list[bool]]:
        return bool(category), votes[tables.atom_of[category]], [category in kind for kind in _PREFERRED]

    return phrase.of(max(categories, key=strength) or "np")


def label_body(phrase: Phrase, tables: Tables) -> Phrase:
    """Move the difference between relative and question words, which no arrow shows, to their body.

    >>> print(label_body(sketch("rel(rhd:die body:ssub(hd:lacht))"), TABLES))
    rel(rhd:die rhd_body:ssub(hd:lacht))
    """
    if not (binder := phrase.daughter(*tables.binders)):
        return phrase
    return phrase.over([d.as_(f"{binder.relation}_{BODY}") if d.relation == BODY else d for d in phrase.daughters])


def mark_head(phrase: Phrase, tables: Tables) -> Phrase:
    """Call the head `hd`. Of a pair of coordinators that is the first, which takes the second as an argument.

    >>> print(mark_head(sketch("np(crd:zowel cnj:Ada crd:als cnj:Bo)"), TABLES))
    np(hd:zowel cnj:Ada crd:als cnj:Bo)
    >>> print(mark_head(sketch("np(mwp:Den mwp:Haag)"), TABLES))
    np(hd:Den mwp:Haag)
    """
    relations = [daughter.relation for daughter in phrase.daughters]
    if relations.count(HEAD) == 1:
        return phrase
    head = tables.head_place(relations)
    daughters = [d.as_("co" + HEAD) if d.relation == HEAD else d for d in phrase.daughters]
    daughters[head] = daughters[head].as_(HEAD)
    return phrase.over(daughters)


def inherit_category(phrase: Phrase, tables: Tables) -> Phrase:
    """Let a discourse unit be of its nucleus's category, so that its other parts modify that.

    >>> print(inherit_category(sketch("du(dlink:maar hd:smain(su:Ada hd:lacht))"), TABLES))
    smain(dlink:maar hd:smain(su:Ada hd:lacht))
    """
    head = phrase.daughter(HEAD)
    return phrase.of(head.category or "np") if head else phrase


def choose_determiner(determiners: list[Phrase]) -> Phrase:
    """Of several determiners, the one that is the functor: an article, else the first that is not a numeral.

    >>> print(choose_determiner(list(sketch("np(det:al/vnw det:de/lid det:drie/tw)").daughters)))
    de/lid
    """
    return min(determiners, key=lambda determiner: (determiner.category != "lid", determiner.category == "tw"))


def promote_determiner(phrase: Phrase, tables: Tables) -> Phrase:
    """Make the determiner the functor of its noun phrase, so that nouns stay atomic.

    The noun keeps its complements. A numeral, or the second of a pair of determiners, modifies the noun.

    >>> print(promote_determiner(sketch("np(det:geen hd:smaak)"), TABLES))
    np(hd:geen invdet:smaak)
    >>> print(promote_determiner(sketch("np(det:de/lid det:drie/tw mod:oude hd:geheimen)"), TABLES))
    np(mod:oude hd:de/lid invdet:n(det:drie/tw hd:geheimen))
    >>> print(promote_determiner(sketch("np(det:geen det:enkele hd:kans vc:dat)"), TABLES))
    np(hd:geen invdet:n(det:enkele hd:kans vc:dat))
    """
    if not phrase.daughter("det"):
        return phrase
    determiners = [daughter for daughter in phrase.daughters if daughter.relation == "det"]
    functor = choose_determiner(determiners) if len(determiners) > 1 else determiners.pop()
    inner = determiners[determiners.index(functor) + 1 :] if determiners else ()
    daughters: list[Phrase] = []
    noun: list[Phrase] = []
    for daughter in phrase.daughters:
        if daughter.relation == HEAD:
            place = len(daughters)
        if daughter is not functor:
            outside = tables.roles[daughter.relation].modifies and daughter not in inner
            (daughters if outside else noun).append(daughter)
    nominal = noun[0].as_("invdet") if len(noun) == 1 else Phrase("invdet", "n", tuple(noun))
    daughters[place:place] = functor.as_(HEAD), nominal
    return phrase.over(daughters)


def collapse_unary(phrase: Phrase, tables: Tables) -> Phrase:
    """Replace a phrase by its only daughter, unless it is verbal and so tells what form its verb has.

    >>> print(collapse_unary(sketch("top(su:np(hd:kaas/n))").daughters[0], TABLES))
    kaas/n
    """
    if len(phrase.daughters) > 1 or phrase.category in tables.verbal or (only := phrase.daughters[0]).index:
        return phrase
    return Phrase(phrase.relation, only.category, only.daughters, only.position, phrase.index, only.form)


STEPS: tuple[tuple[Step, set[str] | None], ...] = (
    (vote_on_unit, {"mwu"}),
    (vote_on_coordination, {COORDINATION}),
    (label_body, {"rel", "whrel", "whq", "whsub"}),
    (mark_head, None),
    (inherit_category, {"du", "top"}),
    (promote_determiner, None),
    (collapse_unary, None),
)
