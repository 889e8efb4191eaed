"""From Penn brackets, with or without traces and function tags, to a tree in which function words head.

>>> from lambent.corpora.brackets import parse_brackets
>>> print(from_brackets(parse_brackets("(S (NP (NNP Ada)) (VP (VBZ is) (PP-PRD (IN in) (NP (NNP Rome)))))")))
is(subject:ada complement:in(complement:rome))
"""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from lambent.corpora.graph import Phrase
from lambent.corpora.penn_tags import universal_tag
from lambent.extraction.ancestry import find_head
from lambent.extraction.ccg.nodes import KIND_OF_UPOS, Kind, Node, Role, gap_after
from lambent.languages.en.treebank.tables import EXPRESSIONS, FEATURE_OF_TAG, FUNCTIONS, HEADS, TAGS, classes_of
from lambent.logic.errors import ProofError
from lambent.record import is_word

_NOUN_PHRASES = {"NP", "NML", "NX", "NAC", "WHNP", "QP"}
_CLAUSES = {"S", "SINV", "SQ", "SBAR", "SBARQ"}
_COORDINATORS = {"CC", "CONJP"}
_REMNANTS = {"NP", "PP", "ADJP", "ADVP"}
_SEPARATORS = {",", ";"}


class _Daughter(NamedTuple):
    """A converted daughter. `mark` is the punctuation just before it."""

    category: str
    functions: frozenset[str]
    word: Node
    is_word: bool = False
    mark: str = ""

    @property
    def is_adverbial(self) -> bool:
        return not self.functions.isdisjoint(FUNCTIONS["adverbial"]) and "PRD" not in self.functions

    def plus(self, word: Node, role: Role) -> "_Daughter":
        return self._replace(word=self.word.plus(word.as_(role)))


def from_brackets(tree: Phrase) -> Node:
    """The sentence without its punctuation. The traces of noun phrases that are moved or shared stay, as gaps."""
    position, indices = -1, _indices(tree)

    def convert(phrase: Phrase) -> _Daughter | None:
        nonlocal position
        functions = _functions(phrase.relation)
        if phrase.position >= 0:
            position = phrase.position
            word = _word(phrase)
            return _Daughter(phrase.category, functions, word, is_word=True) if word else None
        if len(phrase.daughters) == 1 and phrase.daughters[0].is_gap:
            return _gap(phrase, functions, position)
        daughters, mark = [], ""
        for part in phrase.daughters:
            if daughter := convert(part):
                daughters.append(daughter._replace(mark=mark) if mark else daughter)
                mark = ""
            elif part.form and mark not in _SEPARATORS:
                mark = part.form
        overt = [daughter for daughter in daughters if not daughter.word.is_gap]
        if not overt:
            return None
        if phrase.category in _NOUN_PHRASES or any(daughter.category in _COORDINATORS for daughter in daughters):
            daughters = overt
        head = _joined(phrase.category, daughters)
        if "*EXP*" in indices and "SBJ" in functions and "*EXP*" in _indices(phrase):
            head = replace(head, tag="EX")
        if phrase.index and phrase.index in indices["*RNR*"] and phrase.category == "NP":
            head = replace(head, index=phrase.index)
        if phrase.index and phrase.index in indices["*EXP*"]:
            functions = frozenset({"EXP"})
        if phrase.category == "SBAR" and phrase.daughters[0].category.startswith("WH"):
            functions |= {"WH"}
        return _Daughter(phrase.category, functions, head)

    if not (whole := convert(tree)):
        raise ProofError("a word has no place in the tree")
    return whole.word.as_(Role.COMPLEMENT)


def _gap(phrase: Phrase, functions: frozenset[str], position: int) -> _Daughter | None:
    [trace] = phrase.daughters
    index = phrase.index or trace.index if trace.category == "*RNR*" and "SBJ" not in functions else 0
    if (trace.category != "*T*" and not index) or phrase.category != "NP" or functions & {"TMP", "LOC", "ADV"}:
        return None
    return _Daughter("NP", functions, replace(gap_after(position), classes=frozenset({"trace"}), index=index))


@lru_cache(maxsize=1 << 10)
def _functions(relation: str) -> frozenset[str]:
    return frozenset(relation.split("-"))


def _joined(category: str, daughters: list[_Daughter]) -> Node:
    label = _true_label(category, daughters)
    if len(daughters) > 1:
        return _attach(label, _group_conjuncts(label, _group_expressions(daughters)))
    [only] = daughters
    return replace(only.word, kind=_kind(label, only)) if only.is_word else only.word


def _true_label(category: str, daughters: list[_Daughter]) -> str:
    """Whatever their labels, "in part" is a prepositional phrase and "(unpublished data)" a noun phrase."""
    tags = [daughter.category for daughter in daughters]
    if tags == ["IN", "NN"]:
        return "PP"
    return "NP" if category in ("PRN", "FRAG", "X", "CIT") and tags[-1].startswith("NN") else category


def _indices(tree: Phrase) -> dict[str, set[int]]:
    """Those of each kind of trace. CRAFT writes the index on the phrase, and the Penn Treebank on the trace."""
    found, phrases = defaultdict(set), [tree]
    for phrase in phrases:
        phrases += [daughter for daughter in phrase.daughters if daughter.daughters]
        if phrase.daughters and (trace := phrase.daughters[0]).is_gap:
            found[trace.category].add(phrase.index or trace.index)
    return found


def _word(leaf: Phrase) -> Node | None:
    tag, form = leaf.category, leaf.form.lower()
    upos = universal_tag(tag, form)
    if upos == "PUNCT" and not is_word(form):
        return None
    kind = KIND_OF_UPOS.get(upos, Kind.OTHER)
    return Node(leaf.position, form, kind, tag, classes_of(form, tag), FEATURE_OF_TAG.get(tag, "dcl"))


def _group_expressions(daughters: list[_Daughter]) -> list[_Daughter]:
    """Two words such as "at least" or "more than" are one modifier of the number after them."""
    for index, (first, second) in enumerate(pairwise(daughters)):
        shape = EXPRESSIONS.get((first.word.form, second.word.form))
        if first.is_word and second.is_word and shape and (shape == "superlative" or daughters[-1].category == "CD"):
            joined = first.plus(second.word, Role.FIXED)._replace(category="ADVP", is_word=False)
            return [*daughters[:index], joined, *daughters[index + 2 :]]
    return daughters


def _group_conjuncts(category: str, daughters: list[_Daughter]) -> list[_Daughter]:
    """Hang each later conjunct, with its coordinator, from the first one."""
    if not any(daughter.mark or daughter.category in _COORDINATORS for daughter in daughters):
        return daughters
    grouped: list[_Daughter] = []
    pending = list(daughters)
    is_list = any(daughter.category in _COORDINATORS for daughter in daughters[1:])
    while pending:
        daughter = pending.pop(0)
        conjuncts = [earlier for earlier in grouped if earlier.category not in ("PRN", "LST", *_COORDINATORS)]
        if conjuncts and daughter.category in _COORDINATORS and pending and category != "CONJP":
            like = next((later for later in pending[:3] if later.category == conjuncts[-1].category), None)
            second = like if like and not like.is_word else pending[0]
            if second.category in ("RB", "ADVP", "PRN") and len(pending) > 1 and second is not like:
                second = pending[1]
            if second.is_word and second.category == "DT" and conjuncts[-1].category != "DT":
                second = pending[-1]
            *inside, _ = pending[: pending.index(second) + 1]
            del pending[: len(inside) + 1]
            for other in inside:
                second = second.plus(other.word, Role.DETERMINER if other.category == "DT" else Role.MODIFIER)
            second = second.plus(daughter.word, Role.COORDINATOR)
        elif conjuncts and _is_listed(category, conjuncts[-1], daughter, is_list):
            second = daughter
        else:
            grouped.append(daughter)
            continue
        first, place = conjuncts[-1], grouped.index(conjuncts[-1])
        is_alike = category in _NOUN_PHRASES and second.is_word and second.word.kind is not Kind.PRONOUN
        for aside in grouped[place + 1 :]:
            first = first.plus(aside.word, Role.ASIDE)
        grouped[place:] = [
            first.plus(replace(second.word, kind=first.word.kind) if is_alike else second.word, Role.CONJUNCT)
        ]
        is_list = any(later.category in _COORDINATORS for later in pending)
    return grouped


def _is_listed(category: str, earlier: _Daughter, later: _Daughter, is_list: bool) -> bool:
    """Whether a comma or semicolon coordinates two daughters."""
    if earlier.word.is_gap or later.word.is_gap:
        return False
    if later.mark not in _SEPARATORS or later.functions != earlier.functions or later.is_adverbial:
        return False
    if earlier.category == later.category == category != "NP":
        return True
    listed = Kind.ADJECTIVE if category == "ADJP" else Kind.NOUN
    if category == "UCP" or (earlier.is_word and later.is_word and earlier.word.kind is later.word.kind is listed):
        return True
    return is_list and earlier.category == later.category and (later.is_word or later.category in _NOUN_PHRASES)


def _attach(category: str, daughters: list[_Daughter]) -> Node:
    """Hang the daughters from their head."""
    if len(daughters) == 1:
        return _joined(category, daughters)
    if category in ("S", "VP") and len(daughters) == 2 and all(map(_may_be_remnant, daughters)):
        first, second = daughters
        return second.plus(first.word, Role.SUBJECT if "SBJ" in first.functions else Role.REMNANT).word
    head = _head_of(category, [daughter for daughter in daughters if not daughter.word.is_gap])
    place = daughters.index(head)
    if head.is_word:
        daughters[place] = head = head._replace(word=replace(head.word, kind=_kind(category, head)))
    word = head.word
    has_subject = any("SBJ" in daughter.functions for daughter in daughters)
    if category in _CLAUSES - {"SBAR", "SBARQ"} and not has_subject and not word.first(Role.SUBJECT):
        nominals = [
            other for other in daughters if other.category == "NP" and other is not head and not other.is_adverbial
        ]
        if nominals:
            subject = nominals[0 if category == "SQ" else -1]
            daughters[daughters.index(subject)] = subject._replace(functions=frozenset({"SBJ"}))
    following = daughters[place + 1 :]
    fixed = list(takewhile(lambda other: other.is_word, following)) if head.is_word else []
    if category not in ("PP", "SBAR", "CONJP") or (fixed == following and category != "CONJP"):
        fixed = []
    roles = {other.word: Role.FIXED for other in fixed}
    if head.is_word and word.kind in (Kind.PREPOSITION, Kind.MARKER) and (rest := following[len(fixed) :]):
        complement = next((other for other in rest if other.category not in ("ADVP", "RB", "PRN")), rest[0])
        roles[complement.word] = Role.COMPLEMENT
    others = (daughter for daughter in daughters if daughter is not head)
    return word.plus(*(other.word.as_(roles.get(other.word) or _role(category, head, other)) for other in others))


def _may_be_remnant(daughter: _Daughter) -> bool:
    return daughter.category in _REMNANTS and daughter.word.kind is not Kind.VERB and not daughter.word.is_gap


def _head_of(category: str, daughters: list[_Daughter]) -> _Daughter:
    words = [daughter for daughter in daughters if daughter.is_word]
    if category in _NOUN_PHRASES:
        nouns = [daughter for daughter in daughters if daughter.category in _NOUN_PHRASES]
        if nouns and _is_whole(nouns[0]) and not any(one.word.kind is Kind.NOUN and one.mark != "(" for one in words):
            return nouns[0]
        last = [one for one in daughters if one in nouns or one.category == "POS" or one.word.kind is Kind.NOUN]
        last = [
            one for one in last if one.category not in ("PRN", "LST", "ADJP", "UCP", "ADVP") and not one.is_adverbial
        ]
        return ([one for one in last if one.mark not in ("(", "[")] or last or words or daughters)[-1]
    if category == "CONJP" or (category == "PP" and len(words) > 1 and words[0].category in ("JJ", "VBG", "VBN")):
        return daughters[0]
    if category in ("ADJP", "ADVP", "WHADJP", "WHADVP") and len(words) > 1:
        return words[-1]
    labels = [
        {*one.functions, one.category} if one.category == category == "PP" or not one.is_adverbial else one.functions
        for one in daughters
    ]
    if (place := find_head(HEADS, category, labels)) is not None:
        return daughters[place]
    return next((daughter for daughter in daughters if daughter.category not in ("LST", "CC")), daughters[0])


def _is_whole(daughter: _Daughter) -> bool:
    """Whether a daughter is a whole noun phrase, to which its later sisters are added."""
    return daughter.category in ("NP", "WHNP") and daughter.word.tag != "POS" and not daughter.is_adverbial


def _kind(category: str, head: _Daughter) -> Kind:
    kind = head.word.kind
    if head.category == "POS" or category in ("PP", "WHPP"):
        return Kind.PREPOSITION
    if category == "SBAR" or (category == "VP" and head.category == "TO"):
        return Kind.MARKER
    if category in _NOUN_PHRASES:
        return Kind.PRONOUN if kind is Kind.PRONOUN or "wh" in head.word.classes else Kind.NOUN
    return {"VP": Kind.VERB, "S": Kind.VERB, "ADJP": Kind.ADJECTIVE, "ADVP": Kind.ADVERB}.get(category, kind)


def _role(category: str, head: _Daughter, daughter: _Daughter) -> Role:
    label, functions, word = daughter.category, daughter.functions, daughter.word
    follows = word.position > head.word.position
    is_sentence = label == "S" and word.kind is Kind.VERB and word.feature in ("dcl", "b")
    if "SBJ" in functions:
        return Role.SUBJECT
    if label.startswith("WH") and category in ("SBAR", "SBARQ") and not follows:
        return Role.FILLER
    if label == "PRN" or "VOC" in functions:
        return Role.ASIDE
    if "TPC" in functions and label == "NP" and category == "S":
        return Role.TOPIC
    if category == "ADJP" and "WH" in functions and word.form in ("to", "for") and not word.first(Role.FILLER):
        return Role.RELATIVE
    if "EXP" in functions or not functions.isdisjoint(FUNCTIONS["argument"]):
        return Role.COMPLEMENT
    if daughter.is_adverbial or label == "LST":
        return Role.MODIFIER
    if category in _NOUN_PHRASES:
        if not follows and (word.tag == "POS" or label in TAGS["determiner"]):
            return Role.DETERMINER
        if "WH" in functions or (label == "SBAR" and word.kind is Kind.VERB and word.feature == "dcl"):
            return Role.RELATIVE
        return Role.ASIDE if follows and (label in _NOUN_PHRASES or is_sentence) else Role.MODIFIER
    if head.is_word and head.word.kind is Kind.VERB and follows:
        is_bare = daughter.mark != "," or label == "S"
        if label in ("VP", "NP", "ADJP", "UCP", *_CLAUSES) and is_bare and daughter.mark not in ("(", "["):
            return Role.COMPLEMENT
    if "TPC" in functions and label in _CLAUSES:
        return Role.COMPLEMENT
    return Role.ASIDE if (label in ("NP", "FRAG") or is_sentence) and (follows or daughter.mark) else Role.MODIFIER
