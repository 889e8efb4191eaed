"""From Universal Dependencies to a tree in which function words head, for any language.

>>> from lambent.corpora.conllu import read_sentences
>>> rows = ["1 Ada _ PROPN _ _ 4 nsubj _ _", "2 is _ AUX _ _ 4 cop _ _", "3 in _ ADP _ _ 4 case _ _"]
>>> print(from_dependencies(next(read_sentences([*rows, "4 Rome _ PROPN _ _ 0 root _ _"], "")), english=False))
root(complement:is(subject:ada complement:in(complement:rome)))
"""

from lambent.corpora import conllu
from lambent.extraction.ccg.lexicon import (
    FEATURE_OF_TAG,
    FEATURE_OF_VERB_FORM,
    KIND_OF_UPOS,
    ROLE_OF_RELATION,
    WORDS,
)
from lambent.extraction.ccg.words import NOMINAL, Kind, Role, Word, new_root
from lambent.record import is_word

Relations = dict[Word, str]
_FUNCTION_WORDS = {"case": Kind.PREPOSITION, "mark": Kind.MARKER, "cop": Kind.VERB, "aux": Kind.VERB}
_OF_THE_CLAUSE = {"advcl", "obl", "parataxis", "discourse", "vocative", "dislocated", "expl", "csubj", "advmod"}
_NOMINAL_RELATIONS = {"nsubj", "obj", "iobj", "nmod", "appos", "compound", "flat"}
_NAME_PARTS = {"flat", "goeswith", "nummod"}


def from_dependencies(sentence: conllu.Sentence, english: bool) -> Word:
    """The root of the sentence, without its punctuation. With `english`, the treebank's tags are Penn's."""
    root = new_root()
    words = [_word(position, row, english) for position, row in enumerate(sentence.words)]
    relations = {word: row.relation.partition(":")[0] for word, row in zip(words, sentence.words, strict=True)}
    for word, row in zip(words, sentence.words, strict=True):
        (words[row.head] if row.head >= 0 else root).adopt(word)
    for word, row in zip(words, sentence.words, strict=True):
        if row.upos == "PUNCT" and not is_word(row.form) and not word.dependents and row.head >= 0:
            word.detach()
        if row.relation.endswith(":outer"):
            relations[word] = "outer"
    root.dependents[0].role = Role.COMPLEMENT
    _mark_relative_gaps(words, sentence.words)
    _mark_shared_objects(words, sentence.words)
    _join_remnants(words, sentence.words, relations)
    for word in reversed(root.walk()[1:]):
        if english:
            _restore_expletive(word, relations)
            word = _head_last_name(word, relations)
        _promote_function_words(word, relations)
    return root


def _word(position: int, row: conllu.Word, english: bool) -> Word:
    relation = row.relation.partition(":")[0]
    role = ROLE_OF_RELATION.get(row.relation) or ROLE_OF_RELATION.get(relation, Role.MODIFIER)
    kind = KIND_OF_UPOS.get(row.upos, Kind.OTHER)
    if relation in _NOMINAL_RELATIONS and kind is not Kind.PRONOUN and row.relation != "compound:prt":
        kind = Kind.NOUN
    if row.upos == "ADP" and relation in ("obl", "nmod"):  # it stands for its object, which is elsewhere
        kind = Kind.PREPOSITION
    tag = row.xpos or "" if english else ""
    feature = FEATURE_OF_TAG.get(tag) or FEATURE_OF_VERB_FORM.get(row.features.get("VerbForm", ""), "dcl")
    if feature == "pt" and row.features.get("Voice") == "Pass":
        feature = "pss"
    is_wh = (
        tag in WORDS["wh_tags"] if english else bool({"Int", "Rel"} & {*row.features.get("PronType", "").split(",")})
    )
    return Word(position, row.form.lower(), kind, tag, feature, is_wh, role)


def _mark_relative_gaps(words: list[Word], rows: list[conllu.Word]) -> None:
    """An enhanced edge from inside a relative clause to its noun shows the gap, if no pronoun stands for it."""
    for noun, row in zip(words, rows, strict=True):
        for clause in noun.having(Role.RELATIVE):
            inside = clause.walk()
            if any(word.is_wh and word.position < clause.position for word in inside):
                continue
            for head, relation in row.enhanced:
                if relation == "obj" and head < len(words) and words[head] in inside:
                    objects = [word.end for word in words[head].right if rows[int(word.position)].relation == "iobj"]
                    words[head].add_gap(max([head, *objects]))
                elif relation.startswith("nsubj") and head < len(words) and words[head] in inside:
                    is_embedded = rows[head].relation == "ccomp" and not words[head].first(Role.SUBJECT)
                    if is_embedded:
                        words[head].add_gap(words[head].start - 1, role=Role.SUBJECT)


def _mark_shared_objects(words: list[Word], rows: list[conllu.Word]) -> None:
    """An object that enhanced edges give to several verbs before it leaves a gap after each."""
    for word, row in zip(words, rows, strict=True):
        verbs = [words[head] for head, relation in row.enhanced if relation == "obj" and 0 <= head < word.position]
        if len(verbs) > 1 and word.head in verbs:
            for verb in verbs:
                own = [other for other in verb.right if other.position < word.position]
                ends = [other.end for other in own if other.role is Role.COMPLEMENT]
                verb.add_gap(max([verb.position, *ends])).origin = word


def _join_remnants(words: list[Word], rows: list[conllu.Word], relations: Relations) -> None:
    """Where a verb is elided, the later of two remnants is the conjunct."""
    for word, row in zip(words, rows, strict=True):
        orphans = (
            [other for other in word.dependents if relations.get(other) == "orphan"] if row.relation == "conj" else []
        )
        if len(orphans) == 1 and (second := orphans[0]).position > word.position:
            roles = [relation for head, relation in row.enhanced if head >= len(words)]
            is_subject = any(role.startswith("nsubj") for role in roles) if roles else word.kind in NOMINAL
            second.replace(word)
            relations[second], relations[word] = "conj", ""
            for other in [
                *word.having(Role.COORDINATOR),
                *(one for one in word.right if one.position > second.position),
            ]:
                second.adopt(other)
            second.adopt(word, Role.SUBJECT if is_subject else Role.REMNANT)


def _restore_expletive(word: Word, relations: Relations) -> None:
    """Make `there` or `it` the subject, and what stands for the subject a complement."""
    for expletive in word.dependents:
        if relations.get(expletive) == "expl":
            subjects = [other for other in word.having(Role.SUBJECT) if other is not expletive]
            is_object = any(subject.position < expletive.position > word.position for subject in subjects)
            expletive.role = Role.COMPLEMENT if is_object else Role.SUBJECT
            if not is_object:
                expletive.tag = "EX"
                for subject in subjects:
                    subject.role = Role.COMPLEMENT


def _head_last_name(word: Word, relations: Relations) -> Word:
    """The last word of a name, or of a phrase such as "figure 2", is its head."""
    parts: list[Word] = []
    for dependent in word.right:
        if relations.get(dependent) not in _NAME_PARTS or word.kind is not Kind.NOUN:
            break
        parts.append(dependent)
    if not parts:
        return word
    last = parts[-1]
    last.replace(word)
    last.kind, relations[last] = Kind.NOUN, relations[word]
    for dependent in list(word.dependents):
        last.adopt(dependent)
    last.adopt(word, Role.MODIFIER)
    relations[word] = "compound"
    return last


def _promote_function_words(word: Word, relations: Relations) -> None:
    """In "the point is that it works" the copula has a subject of its own, and takes the whole clause."""
    functions = [dependent for dependent in word.dependents if relations.get(dependent) in _FUNCTION_WORDS]
    subject = next((dependent for dependent in word.dependents if relations.get(dependent) == "outer"), None)
    copula = next((function for function in functions if relations[function] == "cop"), None)
    if subject and copula and subject.position < copula.position < word.position:
        word = _promote_in_turn(word, [other for other in functions if other.position > copula.position], relations)
        _promote(word, copula, [other for other in word.left if other.position < copula.position], relations)
        subject.role = Role.SUBJECT
        word, functions = copula, [other for other in functions if other.position < copula.position]
    _promote_in_turn(word, functions, relations)


def _promote_in_turn(word: Word, functions: list[Word], relations: Relations) -> Word:
    """Each function word, nearest first, takes the phrase so far as its complement. Returns the last."""
    functions.sort(key=lambda function: (_reach(relations[function]), abs(function.position - word.position)))
    has_copula = any(relations[function] == "cop" for function in functions)
    for function in functions:
        relation = relations[function]
        if function.head is not word:
            continue
        if word.kind in (Kind.ADVERB, Kind.ADJECTIVE) and word.first(Role.DETERMINER):
            word.kind = Kind.NOUN
        _promote(word, function, _outer_dependents(word, function, relation, has_copula, relations), relations)
        has_copula &= relation != "cop"
        word = function
    return word


def _promote(word: Word, function: Word, outer: list[Word], relations: Relations) -> None:
    function.kind = _FUNCTION_WORDS[relations[function]]
    function.replace(word)
    relations[function], relations[word] = relations[word], ""
    for dependent in outer:
        if dependent is not function:
            function.adopt(dependent)
    function.adopt(word, Role.COMPLEMENT)


def _reach(relation: str) -> int:
    return {"case": 0, "cop": 1}.get(relation, 2)


def _outer_dependents(word: Word, function: Word, relation: str, has_copula: bool, relations: Relations) -> list[Word]:
    """The dependents that belong to the function word: those that must, and all that stand further out."""

    def belongs(dependent: Word) -> bool:
        own = relations.get(dependent, "")
        if dependent.role is Role.CONJUNCT:
            return _is_larger(dependent, word, function, relation)
        if own in _FUNCTION_WORDS or dependent.role is Role.COORDINATOR:
            return True
        if dependent.role is Role.SUBJECT:
            return relation != "mark"
        if not has_copula or own not in _OF_THE_CLAUSE:
            return False
        if word.kind is Kind.ADJECTIVE:
            return own == "csubj" or (own not in ("advmod", "obl") and dependent.form not in WORDS["adjective_markers"])
        return word.kind in NOMINAL or own != "advmod"

    edges = [function.position, *(dependent.position for dependent in word.dependents if belongs(dependent))]
    before = max((edge for edge in edges if edge < word.position), default=-1.0)
    after = min((edge for edge in edges if edge > word.position), default=float("inf"))
    outer = [dependent for dependent in word.dependents if not before < dependent.position < after]
    return [
        dependent for dependent in outer if dependent.role is not Role.COMPLEMENT or _is_extraposed(dependent, word)
    ]


def _is_extraposed(complement: Word, word: Word) -> bool:
    """A fronted complement stays with its verb, where its gap will be."""
    return complement.position > word.position or not word.is_verbal


def _is_larger(conjunct: Word, word: Word, function: Word, relation: str) -> bool:
    """Whether a conjunct is coordinated with the function word's phrase rather than with its complement."""
    if relation == "cop" and conjunct.kind is Kind.VERB:
        return conjunct.feature == function.feature or _size(conjunct) > 2
    if relation == "aux" and conjunct.kind is Kind.VERB and conjunct.feature == function.feature != word.feature:
        return True
    if relation == "mark" and conjunct.kind is Kind.PREPOSITION:
        return True
    return _size(conjunct) > _size(word)


def _size(word: Word) -> int:
    """How large a phrase is, from a noun phrase up to a clause with a marker."""
    if word.kind is Kind.VERB:
        return 3 if word.feature == "dcl" else 2
    return {Kind.PREPOSITION: 1, Kind.MARKER: 4}.get(word.kind, 0)
