r"""From a tree of the French Treebank to an analysis: in each phrase a head, its arguments and its modifiers.

>>> from lambent.corpora.graph import sketch
>>> print(analyse(sketch("SENT(SUJ:NP(Ada/NPP) VN(dort/V) bien/ADV)"), "cleaned"))
s(arg:np(hd:Ada/NPP) hd:VP(hd:dort/V adv:bien/ADV))
"""

from typing import Literal

from lambent.corpora.graph import Phrase
from lambent.languages.fr.treebank.clauses import clause, dissolve_cluster
from lambent.languages.fr.treebank.compounds import open_compounds
from lambent.languages.fr.treebank.coordination import conjunct_of, coordinate, kind_of, link_marks, pair_conjuncts
from lambent.languages.fr.treebank.corrections import correct
from lambent.languages.fr.treebank.nominals import by_table, head_place, is_bare, noun_phrase, prepositional_phrase
from lambent.languages.fr.treebank.tables import (
    ADVERBS,
    FORMULAS,
    HEAD,
    INTRODUCED,
    PREPOSITIONS,
    ROLES,
    VERBS,
    citation_form,
    content,
    core,
    find,
    is_mark,
)

Grammar = Literal["raw", "cleaned", "compact"]
_FULL_STOPS = frozenset({".", "?", "!", ";", "...", ":", "…"})
_ROOT = "ROOT"
_ROOT_FORMULAS = {"COORD": "s", "PP": "s/s"}  # of a sentence that is only such a phrase
_PARTICIPLES = {"VPP": "pass", "VPR": r"np\s_ppres"}


def analyse(root: Phrase, grammar: Grammar) -> Phrase:
    """The analysis of a sentence. Its full stop makes a `txt` of the rest."""
    root = _prepared(root if root.daughters else Phrase("", "SENT", (root,)), grammar)
    daughters = root.daughters
    stops = [
        place for place, last in enumerate(daughters) if last.form in _FULL_STOPS and not content(daughters[place:])
    ]
    if not (stops and content(daughters)):
        return _analysed(root, grammar).of(_root_formula(root))
    body = root.over(daughters[: stops[-1]])
    text = (body.as_(f"={_root_formula(body)}"), daughters[stops[-1]].as_(HEAD), *daughters[stops[-1] + 1 :])
    return _analysed(root.over(text), grammar).of("txt")


def _prepared(phrase: Phrase, grammar: Grammar) -> Phrase:
    """The steps that need to know nothing of a phrase's role."""
    if not phrase.daughters:
        return phrase
    phrase = open_compounds(dissolve_cluster(phrase))
    phrase = phrase.over([_prepared(daughter, grammar) for daughter in phrase.daughters])
    return pair_conjuncts(phrase if grammar == "raw" else link_marks(correct(phrase)))


def _analysed(phrase: Phrase, grammar: Grammar) -> Phrase:
    """Find the head, if no earlier step has, and give each daughter its role, from the root down."""
    if not phrase.daughters:
        return phrase
    headed = phrase if phrase.daughter(HEAD) else _headed(phrase, grammar)
    return phrase.over([_with_role(daughter, headed, grammar) for daughter in headed.daughters])


def _headed(phrase: Phrase, grammar: Grammar) -> Phrase:
    match phrase.category:
        case "COORD":
            is_nominal = kind_of(phrase) == "NP" and not any(part.relation for part in conjunct_of(phrase))
            nominal = ("n" if is_bare(conjunct_of(phrase)[0]) else "np") if is_nominal else None
            return coordinate(phrase, nominal) or clause(phrase) or by_table(phrase)
        case "NP":
            return noun_phrase(phrase)
        case "N" | "AP" | "AdP":
            return by_table(phrase)
    if layered := clause(phrase):
        return layered
    if phrase.category in ("PP", "Ssub", "VPinf", "VPpart"):
        return prepositional_phrase(phrase, grammar != "compact")
    return by_table(phrase)


def _with_role(daughter: Phrase, mother: Phrase, grammar: Grammar) -> Phrase:
    if is_mark(daughter):
        return daughter.as_("punct")
    given = daughter.relation.startswith("=")
    role, analysis = "arg" if given else ROLES.get(daughter.relation, "mod"), _analysed(daughter, grammar)
    if grammar == "compact" and (formula := _unchanged_formula(daughter)):
        analysis = Phrase("", analysis.category, (analysis.as_("rule").of(formula),))
    if role == "arg":
        analysis = analysis.of(daughter.relation[1:] if given else _formula(daughter, mother.category))
    return analysis.as_(role)


def _unchanged_formula(phrase: Phrase) -> str | None:
    """What a bare noun or a participle is in the compact grammar, before a non-logical rule changes it."""
    if phrase.category == "VPpart" and (verb := find(core(phrase).daughters, VERBS)) is not None:
        return _PARTICIPLES.get(core(phrase).daughters[verb].category)
    return "n" if phrase.category == "NP" and is_bare(phrase) else None


def _formula(phrase: Phrase, mother: str) -> str:
    """The formula of an argument: by its category, and by the word that introduces it."""
    category = phrase.category
    words = [part for part in content(core(phrase).daughters) if part.category not in ADVERBS]
    name = citation_form(words[0]) if words else ""
    if category == "PP" and name:
        return f"pp_{name}"
    is_governed = mother == "PP" or find(words[:1], PREPOSITIONS) is not None
    if category == "VPpart" and is_governed and find(words, {"VPR"}) is not None:
        return _PARTICIPLES["VPR"]
    if mother in ("APPOSITION", _ROOT) and is_bare(phrase):
        return "n"
    return INTRODUCED.get(category, {}).get(name) or FORMULAS.get(category, "np")


def _root_formula(root: Phrase) -> str:
    if (verb := find(root.daughters, VERBS)) is not None:
        return r"np\s_inf" if root.daughters[verb].category == "VINF" else "s"
    head = root.daughters[head_place(root)]
    return _ROOT_FORMULAS.get(head.category) or _formula(head, _ROOT)
