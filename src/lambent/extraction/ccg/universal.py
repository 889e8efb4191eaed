"""From the graph of Universal Dependencies to a tree in which function words head, for any language.

>>> from lambent.corpora.conllu import read_sentences
>>> rows = ["1 Ada _ PROPN _ _ 4 nsubj _ _", "2 is _ AUX _ _ 4 cop _ _", "3 in _ ADP _ _ 4 case _ _"]
>>> print(from_dependencies(next(read_sentences([*rows, "4 Rome _ PROPN _ _ 0 root _ _"], "")), Conventions()))
is(subject:ada complement:in(complement:rome))
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lambent.corpora.conllu import Sentence, Word
from lambent.corpora.graph import HEAD, Phrase
from lambent.extraction.ccg.nodes import ADJECTIVAL, KIND_OF_UPOS, NOMINAL, ROOT, Kind, Node, Role, gap_after, rewritten
from lambent.extraction.universal.annotation import arcs_of
from lambent.extraction.universal.graphs import BARE_RELATIVE, graph_of
from lambent.extraction.universal.relations import CLAUSAL, SUBJECTS, base, level

# A relation that is not listed, with or without its subtype, is a modifier.
_ROLES = {
    **dict.fromkeys(SUBJECTS, Role.SUBJECT),
    **dict.fromkeys(("obj", "iobj", "ccomp", "xcomp", "obl:arg"), Role.COMPLEMENT),
    **dict.fromkeys(("det", "nmod:poss"), Role.DETERMINER),
    **dict.fromkeys(("acl:relcl", BARE_RELATIVE), Role.RELATIVE),
    **dict.fromkeys(("appos", "parataxis", "list", "vocative", "dislocated"), Role.ASIDE),
    **dict.fromkeys(("det:predet", "cc:preconj", "nsubj:outer", "csubj:outer"), Role.MODIFIER),
    **{"conj": Role.CONJUNCT, "cc": Role.COORDINATOR, "fixed": Role.FIXED},
}
_FEATURES = {"Inf": "b", "Sup": "b", "Ger": "ng", "Conv": "ng", "Vnoun": "ng", "Part": "pt"}
_FUNCTION_WORDS = {"case": Kind.PREPOSITION, "mark": Kind.MARKER, "cop": Kind.VERB, "aux": Kind.VERB}
_OF_THE_CLAUSE = (CLAUSAL - {"nsubj", "orphan"}) | {"advmod"}
_NOMINAL_RELATIONS = {"nsubj", "obj", "iobj", "nmod", "appos", "compound", "flat"}


def _untagged(row: Word) -> tuple[str, frozenset[str], str | None]:
    is_wh = not {"Int", "Rel"}.isdisjoint(row.features.get("PronType", "").split(","))
    return "", frozenset({"wh"} if is_wh else ()), None


def _unfixed(root: Node) -> Node:
    return rewritten(root, [unfix_expression])


class Conventions(NamedTuple):
    """What a language adds to extraction; the defaults serve any.

    `describe` gives a word's tag, classes and feature. `prepare` changes a phrase before its function words head it,
    and `rewrite` the whole tree after that.
    """

    describe: Callable[[Word], tuple[str, frozenset[str], str | None]] = _untagged
    prepare: Sequence[Callable[[Node], Node]] = ()
    rewrite: Callable[[Node], Node] = _unfixed


def from_dependencies(sentence: Sentence, conventions: Conventions) -> Node:
    """The sentence without its punctuation. The graph's gaps are those of objects and of embedded subjects."""
    rows, arcs = sentence.words, arcs_of(sentence)
    arcs.categories = []  # so that relative pronouns keep their places, as the words of a question do
    arcs.extra = [
        (head, label, word)
        for head, label, word in arcs.extra
        if label == "obj" or (base(label) == "nsubj" and arcs.labels[head] == "ccomp")
    ]

    def node(phrase: Phrase) -> Node:
        head = phrase.daughter(HEAD) or phrase
        word = _word(head.position, rows[head.position], phrase, conventions)
        if head is phrase:
            return word
        word = word.over([node(one) for one in phrase.daughters if one is not head and not one.is_gap])
        for daughter in phrase.daughters if arcs.extra else ():
            is_shared = daughter.relation == "obj" and 0 < daughter.index <= len(rows)
            if is_shared or daughter.is_gap:
                word = word.plus(_gap(word, daughter.relation, daughter.index * is_shared))
        for step in conventions.prepare:
            word = step(word)
        return _join_remnants(word, rows) if word.role is Role.CONJUNCT else _promote_function_words(word)

    return node(graph_of(arcs, sentence.tokens)).as_(Role.COMPLEMENT)


def _word(position: int, row: Word, phrase: Phrase, conventions: Conventions) -> Node:
    relation, kind = base(phrase.relation), KIND_OF_UPOS.get(row.upos, Kind.OTHER)
    role = _ROLES.get(phrase.relation) or _ROLES.get(relation, Role.MODIFIER)
    if row.upos == "ADP" and relation in ("obl", "nmod"):  # it stands for its object, which is elsewhere
        kind = Kind.PREPOSITION
    elif relation in _NOMINAL_RELATIONS and kind is not Kind.PRONOUN and phrase.relation != "compound:prt":
        kind = Kind.NOUN
    tag, classes, feature = conventions.describe(row)
    feature = feature or _FEATURES.get(row.features.get("VerbForm", ""), "dcl")
    feature = "pss" if feature == "pt" and row.features.get("Voice") == "Pass" else feature
    relation = "outer" if phrase.relation.endswith(":outer") else relation
    return Node(position, row.form.lower(), kind, tag, classes, feature, role, relation, phrase.index)


def _gap(verb: Node, relation: str, index: int) -> Node:
    """That of a subject opens its clause. That of a shared object follows the verb's other arguments."""
    if relation != "obj":
        return gap_after(verb.start - 1, role=Role.SUBJECT)
    others = [
        other.end
        for other in verb.right
        if other.role is Role.COMPLEMENT and other.end < index - 1 and other.index != index
    ]
    return replace(gap_after(max([verb.position, *others])), index=index)


def _join_remnants(word: Node, rows: Sequence[Word]) -> Node:
    """Where a verb is elided, the later of two remnants is the conjunct. An empty node shows a subject."""
    orphans = [other for other in word.dependents if other.relation == "orphan"]
    if len(orphans) != 1 or (second := orphans[0]).position < word.position:
        return _promote_function_words(word)
    roles = [relation for head, relation in rows[int(word.position)].enhanced if head >= len(rows)]
    is_subject = any(base(role) == "nsubj" for role in roles) if roles else word.kind in NOMINAL
    outer = [*word.having(Role.COORDINATOR), *(other for other in word.right if other.position > second.position)]
    first = _promote_function_words(word.minus(second, *outer))
    return second.instead_of(word).plus(first.as_(Role.SUBJECT if is_subject else Role.REMNANT), *outer)


def _promote_function_words(word: Node) -> Node:
    """In "the point is that it works" the copula has a subject of its own, and takes the whole clause."""
    functions = [dependent for dependent in word.dependents if dependent.relation in _FUNCTION_WORDS]
    if not functions:
        return word
    subject = next((dependent for dependent in word.dependents if dependent.relation == "outer"), None)
    copula = next((function for function in functions if function.relation == "cop"), None)
    if subject and copula and subject.position < copula.position < word.position:
        outer = [other for other in word.dependents if other.position <= copula.position]
        inner = _promote_in_turn(word.minus(*outer), [other for other in functions if other not in outer])
        word = _promote(inner, copula, outer).minus(subject).plus(subject.as_(Role.SUBJECT))
        functions = [other for other in functions if other.position < copula.position]
    return _promote_in_turn(word, functions)


def _promote_in_turn(word: Node, functions: list[Node]) -> Node:
    """Each function word, nearest first, takes the phrase so far as its complement."""
    functions.sort(
        key=lambda function: (min(level(function.relation), level("aux")), abs(function.position - word.position))
    )
    has_copula = any(function.relation == "cop" for function in functions)
    for function in functions:
        if function in word.dependents:
            if word.kind in (Kind.ADVERB, Kind.ADJECTIVE) and word.first(Role.DETERMINER):
                word = replace(word, kind=Kind.NOUN)
            word = _promote(word, function, _outer_dependents(word, function, has_copula))
            has_copula &= function.relation != "cop"
    return word


def _promote(word: Node, function: Node, outer: list[Node]) -> Node:
    inner = replace(word.minus(function, *outer), role=Role.COMPLEMENT, relation="", index=0)
    head = replace(function.instead_of(word), kind=_FUNCTION_WORDS[function.relation])
    return head.plus(inner, *(other for other in outer if other is not function))


def _outer_dependents(word: Node, function: Node, has_copula: bool) -> list[Node]:
    """The dependents that belong to the function word: those that must, and all that stand further out."""

    def belongs(dependent: Node) -> bool:
        own = dependent.relation
        if dependent.role is Role.CONJUNCT:
            return _is_larger(dependent, word, function)
        if own in _FUNCTION_WORDS or dependent.role is Role.COORDINATOR:
            return True
        if dependent.role is Role.SUBJECT:
            return function.relation != "mark" and not dependent.is_gap
        if not has_copula or own not in _OF_THE_CLAUSE:
            return False
        if word.kind is Kind.ADJECTIVE:
            return own == "csubj" or (own not in ("advmod", "obl") and "adjective-marker" not in dependent.classes)
        return word.kind in NOMINAL or own != "advmod"

    edges = [function.position, *(dependent.position for dependent in word.dependents if belongs(dependent))]
    before = max((edge for edge in edges if edge < word.position), default=-1.0)
    after = min((edge for edge in edges if edge > word.position), default=float("inf"))
    outer = [dependent for dependent in word.dependents if not before < dependent.position < after]
    # A fronted complement stays with its verb, where its gap will be.
    return [
        one for one in outer if one.role is not Role.COMPLEMENT or one.position > word.position or not word.is_verbal
    ]


def _is_larger(conjunct: Node, word: Node, function: Node) -> bool:
    """Whether a conjunct is coordinated with the function word's phrase rather than with its complement."""
    relation = function.relation
    if relation == "cop" and conjunct.kind is Kind.VERB:
        return conjunct.feature == function.feature or _size(conjunct) > 2
    if relation == "aux" and conjunct.kind is Kind.VERB and conjunct.feature == function.feature != word.feature:
        return True
    return (relation == "mark" and conjunct.kind is Kind.PREPOSITION) or _size(conjunct) > _size(word)


def _size(word: Node) -> int:
    """How large a phrase is, from a noun phrase up to a clause with a marker."""
    if word.kind is Kind.VERB:
        return 3 if word.feature == "dcl" else 2
    return {Kind.PREPOSITION: 1, Kind.MARKER: 4}.get(word.kind, 0)


def unfix_expression(word: Node, head: Node = ROOT, shape: str = "") -> Node:
    """In "because of X" each word takes the next; in "such as X", whose `shape` is `modified`, the last is the head."""
    if not (fixed := word.having(Role.FIXED)):
        return word
    complement, last = word.first(Role.COMPLEMENT), fixed[-1]
    if shape == "modified" or word.role is Role.COORDINATOR or not (complement or "preposition" in word.classes):
        parts = [replace(part, kind=Kind.ADVERB, role=Role.MODIFIER) for part in (word.over(()), *fixed[:-1])]
        if shape == "compared":
            parts[0] = replace(parts[0], role=Role.COMPLEMENT, category=ADJECTIVAL)
        return replace(last.instead_of(word), kind=word.kind).plus(*parts, *word.minus(*fixed).dependents)
    below = [complement] if complement else []
    for part in reversed(fixed):
        kind = word.kind if "preposition" in part.classes else Kind.NOUN
        below = [replace(part, kind=kind, role=Role.COMPLEMENT).plus(*below)]
    return word.minus(*fixed, *filter(None, [complement])).plus(*below)
