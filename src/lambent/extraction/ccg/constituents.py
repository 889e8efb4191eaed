"""From Penn brackets, with or without traces and function tags, to a tree in which function words head.

>>> from lambent.corpora.brackets import parse_brackets
>>> print(from_constituents(parse_brackets("(S (NP (NNP Ada)) (VP (VBZ is) (PP-PRD (IN in) (NP (NNP Rome)))))")))
root(complement:is(subject:ada complement:in(complement:rome)))
"""

from itertools import pairwise, takewhile
from typing import NamedTuple

from lambent.corpora.graph import Phrase
from lambent.corpora.penn_tags import universal_tag
from lambent.extraction.ccg.lexicon import EXPRESSIONS, FEATURE_OF_TAG, HEADS, KIND_OF_UPOS, WORDS
from lambent.extraction.ccg.words import Kind, Role, Word, new_root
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
    word: Word
    is_word: bool = False
    mark: str = ""

    @property
    def is_adverbial(self) -> bool:
        return not self.functions.isdisjoint(WORDS["adverbial_functions"]) and "PRD" not in self.functions


def from_constituents(tree: Phrase) -> Word:
    """The root of the sentence, without its punctuation. Of the traces, only those of wh-movement stay, as gaps."""
    root, position = new_root(), -1
    extraposed = {phrase.index or gap.index for phrase, gap in _traces(tree) if gap.category == "*EXP*"}
    indexed: dict[int, Word] = {}
    shared: dict[Word, int] = {}

    def convert(phrase: Phrase) -> _Daughter | None:
        nonlocal position
        functions = frozenset(phrase.relation.split("-"))
        if phrase.position >= 0:
            position = phrase.position
            word = _word(phrase)
            return _Daughter(phrase.category, functions, word, is_word=True) if word else None
        if len(phrase.daughters) == 1 and phrase.daughters[0].is_gap:
            [trace], gap = phrase.daughters, Word(position + 0.5, "", Kind.PRONOUN, "-NONE-")
            if trace.category not in ("*T*", "*RNR*") or phrase.category != "NP" or functions & {"TMP", "LOC", "ADV"}:
                return None
            if trace.category == "*RNR*":
                shared[gap] = phrase.index or trace.index
            return _Daughter("NP", functions, gap)
        daughters, mark = [], ""
        for part in phrase.daughters:
            if daughter := convert(part):
                daughters.append(daughter._replace(mark=mark))
                mark = ""
            elif part.form and mark not in _SEPARATORS:
                mark = part.form
        overt = [daughter for daughter in daughters if not daughter.word.is_gap]
        if not overt:
            return None
        if phrase.category in _NOUN_PHRASES or any(daughter.category in _COORDINATORS for daughter in daughters):
            daughters = overt
        label = _true_label(phrase.category, daughters)
        head = _attach(label, _group_conjuncts(label, _group_expressions(daughters)))
        if "SBJ" in functions and any(gap.category == "*EXP*" for _, gap in _traces(phrase)):
            head.tag = "EX"
        if phrase.category == "NP":
            indexed[phrase.index] = head
        if phrase.index and phrase.index in extraposed:
            functions = frozenset({"EXP"})
        if phrase.category == "SBAR" and phrase.daughters[0].category.startswith("WH"):
            functions |= {"WH"}
        return _Daughter(phrase.category, functions, head)

    if whole := convert(tree):
        root.adopt(whole.word, Role.COMPLEMENT)
    for gap, index in shared.items():
        if index and index in indexed and gap.role is Role.COMPLEMENT:
            gap.origin = indexed[index]
        else:
            gap.detach()
    return root


def _true_label(category: str, daughters: list[_Daughter]) -> str:
    """Whatever their labels, "in part" is a prepositional phrase and "(unpublished data)" a noun phrase."""
    tags = [daughter.category for daughter in daughters]
    if tags == ["IN", "NN"]:
        return "PP"
    return "NP" if category in ("PRN", "FRAG", "X", "CIT") and tags[-1].startswith("NN") else category


def _traces(tree: Phrase) -> list[tuple[Phrase, Phrase]]:
    return [(phrase, phrase.daughters[0]) for phrase in tree.walk() if phrase.daughters and phrase.daughters[0].is_gap]


def _word(leaf: Phrase) -> Word | None:
    tag = leaf.category
    upos = universal_tag(tag, leaf.form)
    if upos == "PUNCT" and not is_word(leaf.form):
        return None
    kind, feature = KIND_OF_UPOS.get(upos, Kind.OTHER), FEATURE_OF_TAG.get(tag, "dcl")
    return Word(leaf.position, leaf.form.lower(), kind, tag, feature, tag in WORDS["wh_tags"])


def _group_expressions(daughters: list[_Daughter]) -> list[_Daughter]:
    """Two words such as "at least" or "more than" are one modifier of the number after them."""
    for index, (first, second) in enumerate(pairwise(daughters)):
        shape = EXPRESSIONS.get((first.word.form, second.word.form))
        if first.is_word and second.is_word and shape and (shape == "superlative" or daughters[-1].category == "CD"):
            first.word.adopt(second.word, Role.FIXED)
            return [*daughters[:index], first._replace(category="ADVP", is_word=False), *daughters[index + 2 :]]
    return daughters


def _group_conjuncts(category: str, daughters: list[_Daughter]) -> list[_Daughter]:
    """Hang each later conjunct, with its coordinator, from the first one."""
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
            for between in pending[: pending.index(second)]:
                second.word.adopt(between.word, Role.DETERMINER if between.category == "DT" else Role.MODIFIER)
            del pending[: pending.index(second) + 1]
            second.word.adopt(daughter.word, Role.COORDINATOR)
        elif conjuncts and _is_listed(category, conjuncts[-1], daughter, is_list):
            second = daughter
        else:
            grouped.append(daughter)
            continue
        first = conjuncts[-1]
        while grouped[-1] is not first:
            first.word.adopt(grouped.pop().word, Role.ASIDE)
        if category in _NOUN_PHRASES and second.is_word and second.word.kind is not Kind.PRONOUN:
            second.word.kind = first.word.kind
        first.word.adopt(second.word, Role.CONJUNCT)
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


def _attach(category: str, daughters: list[_Daughter]) -> Word:
    """Hang the daughters from their head."""
    overt = [daughter for daughter in daughters if not daughter.word.is_gap]
    if category in ("S", "VP") and len(overt) == 2 and all(daughter.category in _REMNANTS for daughter in overt):
        first, second = overt
        if first.word.kind is not Kind.VERB and second.word.kind is not Kind.VERB and len(daughters) == 2:
            second.word.adopt(first.word, Role.SUBJECT if "SBJ" in first.functions else Role.REMNANT)
            return second.word
    head = _find_head(category, overt)
    word = head.word
    if head.is_word:
        word.kind = _kind(category, head)
    has_subject = any("SBJ" in daughter.functions for daughter in daughters)
    if category in _CLAUSES - {"SBAR", "SBARQ"} and not has_subject and not word.first(Role.SUBJECT):
        nominals = [
            other for other in daughters if other.category == "NP" and other is not head and not other.is_adverbial
        ]
        if nominals:
            subject = nominals[0 if category == "SQ" else -1]
            daughters[daughters.index(subject)] = subject._replace(functions=frozenset({"SBJ"}))
    following = daughters[daughters.index(head) + 1 :]
    fixed = list(takewhile(lambda other: other.is_word, following)) if head.is_word else []
    if category not in ("PP", "SBAR", "CONJP") or (fixed == following and category != "CONJP"):
        fixed = []
    roles = dict.fromkeys(fixed, Role.FIXED)
    if head.is_word and word.kind in (Kind.PREPOSITION, Kind.MARKER) and (rest := following[len(fixed) :]):
        roles[next((other for other in rest if other.category not in ("ADVP", "RB", "PRN")), rest[0])] = Role.COMPLEMENT
    for daughter in daughters:
        if daughter is not head:
            word.adopt(daughter.word, roles.get(daughter) or _role(category, head, daughter))
    return word


def _find_head(category: str, daughters: list[_Daughter]) -> _Daughter:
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
    for choice in HEADS.get(category, ()):
        for daughter in daughters:
            is_eligible = daughter.category == category == "PP" or not daughter.is_adverbial
            if (daughter.category in choice and is_eligible) or not daughter.functions.isdisjoint(choice):
                return daughter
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
        return Kind.PRONOUN if kind is Kind.PRONOUN or head.word.is_wh else Kind.NOUN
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
    if "EXP" in functions or not functions.isdisjoint(WORDS["argument_functions"]):
        return Role.COMPLEMENT
    if daughter.is_adverbial or label == "LST":
        return Role.MODIFIER
    if category in _NOUN_PHRASES:
        if not follows and (word.tag == "POS" or label in WORDS["determiner_tags"]):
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
