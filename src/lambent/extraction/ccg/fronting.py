"""Questions and relative clauses: the wh-word becomes the functor of a clause that has a gap.

>>> verb, pronoun = Word(2, "saw", Kind.VERB), Word(0, "what", Kind.PRONOUN, is_wh=True)
>>> verb.adopt(pronoun, Role.COMPLEMENT), verb.adopt(Word(1, "ada", Kind.NOUN), Role.SUBJECT)
(None, None)
>>> (root := Word(-1, "root", Kind.OTHER)).adopt(verb, Role.COMPLEMENT)
>>> bind_gaps(root, set())
>>> print(root)
root(complement:what(complement:saw(subject:ada complement:_)))
"""

from lambent.calculi.ccg.notation import category
from lambent.extraction.ccg.lexicon import WORDS, asks
from lambent.extraction.ccg.phrases import ADJECTIVAL, category_of, is_inverted
from lambent.extraction.ccg.words import ARGUMENTS, NOMINAL, Kind, Role, Word
from lambent.logic.categories import NP, PP, N
from lambent.logic.types import Type, over

_WH_QUESTION = category("S[wq]")
_KIND_OF_GAP = {Kind.PREPOSITION: Kind.PREPOSITION, Kind.ADJECTIVE: Kind.ADJECTIVE, Kind.ADVERB: Kind.PREPOSITION}


def bind_gaps(root: Word, bound: set[Word]) -> None:
    """Front each wh-phrase, and give each gap the word that binds it. Gaps that nothing binds are dropped."""
    words = sorted(root.walk(), key=lambda word: word.position)
    for word in words:
        if word.is_wh and not word.first(Role.RELATIVE):
            _front(word)
    for word in words:
        if word.role is Role.COMPLEMENT and word.head and word.position < word.head.position and not word.is_gap:
            _topicalise(word)
    for clause in reversed(root.walk()):
        if filler := clause.first(Role.FILLER):
            _promote_wh_word(clause, filler, bound)
        elif clause.role is Role.RELATIVE and clause.is_verbal and clause.head.kind is not Kind.ADJECTIVE:
            _bind_bare_relative(clause, bound)
        elif topic := clause.first(Role.TOPIC):
            _bind_topic(clause, topic, bound)
        elif clause.feature in ("to", "for"):
            _bind_infinitive(clause, bound)
    for word in root.walk():
        if word.is_gap and word not in bound:
            word.detach()
    for word in words:
        is_bare = word.kind is Kind.PREPOSITION and not (word.dependents or word.category or word.is_gap)
        if is_bare and word.role is Role.COMPLEMENT and word.head and word.head.kind is Kind.VERB:
            word.role = Role.MODIFIER


def _front(wh: Word) -> None:
    """Hang the phrase that `wh` opens from the top of its clause, and leave a gap if it is an argument."""
    filler = wh
    while filler.role is not Role.FILLER and (head := filler.head) and not head.is_verbal and head.head:
        is_stranded = head.kind is Kind.PREPOSITION and head.position > filler.position
        if is_stranded or filler.role in (Role.CONJUNCT, Role.RELATIVE) or head.kind is Kind.MARKER:
            break
        filler = head
    clause, below = None, filler
    for ancestor in filler.ancestors():
        if ancestor.position < wh.position or (below is not filler and ancestor.position > below.position):
            break
        clause, below = ancestor if ancestor.is_verbal else clause, ancestor
    source = filler.head
    if not clause or not source or filler.role not in (*ARGUMENTS, Role.MODIFIER) or clause.first(Role.FILLER):
        return
    if any(filler.position > other.position for other in clause.having(*ARGUMENTS) if other is not filler):
        return
    if filler.role is Role.SUBJECT:
        source.add_gap(filler.end if source is clause else source.position - 1, role=Role.SUBJECT)
    elif filler.role is Role.COMPLEMENT:
        _add_object_gap(source, Kind.ADJECTIVE if filler.form == "how" else _KIND_OF_GAP.get(filler.kind, Kind.PRONOUN))
    clause.adopt(filler, Role.FILLER)


def _topicalise(word: Word) -> None:
    """An argument before the subject of a statement leaves a gap."""
    source = word.head
    if word.kind not in (*NOMINAL, Kind.PREPOSITION, Kind.ADJECTIVE) or word.first(Role.SUBJECT):
        return
    if not (source.is_verbal or source.tag in ("IN", "TO")):
        return
    for clause in word.ancestors():
        subject = clause.first(Role.SUBJECT)
        if clause.position < word.position or clause.first(Role.FILLER, Role.TOPIC):
            return
        if subject and word.position < subject.position < clause.position and clause.feature == "dcl":
            if not any(clause.position > other.position > word.position for other in clause.having(Role.COMPLEMENT)):
                _add_object_gap(source, _KIND_OF_GAP.get(word.kind, Kind.PRONOUN))
                clause.adopt(word, Role.TOPIC)
            return


def _bind_topic(clause: Word, topic: Word, bound: set[Word]) -> None:
    gaps = [gap for gap in _free_gaps(clause, bound) if category_of(gap) is category_of(topic)]
    subject = clause.first(Role.SUBJECT)
    if gaps and subject and not subject.is_gap and topic.position < subject.position < clause.position:
        _bind(clause, gaps, bound)
        clause.binds = None
    else:
        topic.role = Role.MODIFIER


def _bind_infinitive(clause: Word, bound: set[Word]) -> None:
    """The infinitive in "easy to read", "too old to hire" or "a book to read" lacks an object."""
    head = clause.head
    if not head or head.position > clause.position:
        return
    is_marked = clause.role is Role.RELATIVE
    verb = _verbs(clause)[-1]
    is_transitive = verb.form not in WORDS["intransitive"] or bool(_stranded(verb))
    if head.kind is Kind.ADJECTIVE:
        has_degree = any(word.form in WORDS["degrees"] for word in head.dependents)
        is_tough = head.form in WORDS["tough"] and (is_transitive or verb.form not in WORDS["objectless"])
        may_lack = clause.role is Role.COMPLEMENT and (is_tough or (has_degree and is_transitive))
    else:
        is_open = head.kind is Kind.NOUN and head.form not in WORDS["infinitive_nouns"]
        is_open &= head.form not in WORDS["adverbial_nouns"] or bool(_stranded(verb))
        may_lack = is_open and clause.role is Role.MODIFIER and clause.feature == "to" and is_transitive
    gaps = [gap for gap in _free_gaps(clause, bound) if gap.role is Role.COMPLEMENT]
    if is_marked:
        clause.role = Role.COMPLEMENT if head.kind is Kind.ADJECTIVE else clause.role
        _bind(clause, gaps if head.kind is Kind.ADJECTIVE else [], bound)
    elif may_lack and not gaps and verb.feature == "b" and verb.form not in WORDS["be"]:
        has_room = _stranded(verb) or not verb.first(Role.COMPLEMENT)
        _bind(clause, _guess_gap(clause) if has_room else [], bound)


def _stranded(verb: Word) -> Word | None:
    """A preposition below a verb that lacks its object."""
    for word in verb.walk():
        is_preposition = word.kind is Kind.PREPOSITION or (word.tag in ("IN", "TO") and word.head is verb)
        if is_preposition and not (word.dependents or word.is_gap or word.category) and word.role is not Role.FILLER:
            return word
    return None


def _add_object_gap(word: Word, kind: Kind) -> Word:
    """A gap stands after an inverted subject and an indirect object."""
    before = [other.end for other in word.right if other.role in ARGUMENTS and other.kind in NOMINAL]
    return word.add_gap(max([word.position, *before]), kind)


def _verbs(clause: Word) -> list[Word]:
    """The chain of auxiliaries and verbs that opens at the top of a clause."""
    chain = [clause]
    while lower := [word for word in chain[-1].right if word.role is Role.COMPLEMENT and word.is_verbal]:
        chain.append(lower[0])
    return chain


def _free_gaps(clause: Word, bound: set[Word]) -> list[Word]:
    return [word for word in clause.walk() if word.is_gap and word not in bound]


def _lowered(gap: Word) -> Word:
    """In "an event I want to miss" the object is that of the last verb, though a treebank may give it to the first."""
    host = gap.head
    verb = _verbs(host)[-1]
    is_open = not verb.first(Role.COMPLEMENT) and verb.form not in WORDS["intransitive"] and verb.feature == "b"
    if gap.role is Role.COMPLEMENT and verb is not host and host.kind is Kind.VERB and is_open and not gap.tag:
        gap.detach()
        return _add_object_gap(verb, gap.kind)
    return gap


def _guess_gap(clause: Word) -> list[Word]:
    """Where no trace shows the gap: the subject, or after a stranded preposition, or else the last verb's object."""
    if not clause.first(Role.SUBJECT) and clause.feature == "dcl":
        return [clause.add_gap(clause.position - 1, role=Role.SUBJECT)]
    verb = _verbs(clause)[-1]
    if word := _stranded(verb):
        word.kind = Kind.PREPOSITION
        word.role = Role.COMPLEMENT if word.head is verb or word.head.kind is Kind.ADJECTIVE else word.role
        return [word.add_gap(word.position)]
    has_object = any(word.role is Role.COMPLEMENT and word.kind in NOMINAL for word in verb.right)
    return [] if has_object or verb.feature == "pss" else [_add_object_gap(verb, Kind.PRONOUN)]


def _bind(clause: Word, gaps: list[Word], bound: set[Word]) -> None:
    """A missing subject leaves a verb phrase; any other gap is passed up to the top of the clause."""
    for gap in gaps:
        head = gap.head
        assert head
        if gap.role is Role.SUBJECT:
            gap.detach()
            if head is clause or head.role is not Role.COMPLEMENT or not head.head:
                continue
            gap = head.head.add_gap(head.end)
        bound.add(gap)
        clause.binds = category_of(gap)
    if clause.binds:
        for verb in _verbs(clause):
            _share_gap(verb, gaps[-1].kind, bound)


def _share_gap(verb: Word, kind: Kind, bound: set[Word]) -> None:
    """Extraction is from all conjuncts, though a treebank may show it in the first alone."""
    for conjunct in verb.having(Role.CONJUNCT):
        inside = [word for other in verb.dependents if other.position < conjunct.position for word in other.walk()]
        if not bound.isdisjoint(inside) and conjunct.is_verbal and bound.isdisjoint(conjunct.walk()):
            last = _verbs(conjunct)[-1]
            if kind is not Kind.PRONOUN or not any(other.kind in NOMINAL for other in last.having(Role.COMPLEMENT)):
                bound.add(_add_object_gap(last, kind))


def _bind_bare_relative(clause: Word, bound: set[Word]) -> None:
    """A relative clause with no pronoun, or the clause of a free relative, whose pronoun is its head."""
    noun = clause.head
    assert noun
    gaps = [_lowered(gap) for gap in _free_gaps(clause, bound)]
    if not gaps and noun.form not in WORDS["adverbial_nouns"] and noun.kind in NOMINAL:
        gaps = _guess_gap(clause)
    _bind(clause, gaps, bound)
    if noun.is_wh:
        clause.role, noun.category = Role.COMPLEMENT, NP


def _promote_wh_word(clause: Word, filler: Word, bound: set[Word]) -> None:
    wh = next((word for word in filler.walk() if word.is_wh), filler)
    filler.detach()
    if is_root := clause.head is not None and not clause.head.head:
        _invert_copula(clause)
    is_question = is_root or is_inverted(clause)
    gaps = _free_gaps(clause, bound) or _missing_gaps(clause, filler, wh)
    is_relative = clause.role is Role.RELATIVE
    top = filler if filler.kind is Kind.PREPOSITION and not is_relative else wh
    outer = [word for word in clause.left if word.position < filler.position]
    outer += [word for word in clause.having(Role.CONJUNCT) if word.is_wh or word.first(Role.FILLER)]
    is_nominal = wh.form.startswith("what") and clause.head is not None and not asks(clause.head.form)
    _bind(clause, gaps, bound)
    above = _take_restrictions(wh, filler, top is not wh or is_relative)
    top.replace(clause)
    for word in outer:
        top.adopt(word)
    wh.kind = Kind.MARKER if is_relative or clause.role is Role.MODIFIER else Kind.OTHER
    top.category = _WH_QUESTION if is_question else NP if is_nominal else category("S[qem]")
    top.adopt(clause, Role.COMPLEMENT)
    if above and top is not wh:
        above.adopt(wh, Role.COMPLEMENT)
        wh.category = over(top.category, over(category("S[q]" if is_question else "S[dcl]"), NP))
    elif above:
        bound.add(above.add_gap(wh.position - 1))
        filler.binds, filler.category = NP, category(r"NP\NP") if filler.kind is Kind.PREPOSITION else NP
        wh.adopt(filler, Role.COMPLEMENT)


def _invert_copula(clause: Word) -> None:
    """In "What is X?" the subject is X."""
    subject, complement = clause.first(Role.SUBJECT), clause.first(Role.COMPLEMENT)
    if clause.form in WORDS["be"] and complement and complement.kind in NOMINAL and not complement.is_gap:
        if subject and subject.is_gap:
            subject.detach()
        if not clause.first(Role.SUBJECT):
            complement.role = Role.SUBJECT


def _missing_gaps(clause: Word, filler: Word, wh: Word) -> list[Word]:
    """A noun phrase has a gap; in a question, so do a place and a prepositional phrase."""
    verb = _verbs(clause)[-1]
    is_predicate = verb.form in WORDS["be"] and not verb.first(Role.COMPLEMENT)
    noun = clause.head if clause.head and clause.role is Role.RELATIVE else filler
    is_stranded = any(word.kind is Kind.PREPOSITION and not word.dependents for word in verb.right)
    if is_stranded or (filler.kind in NOMINAL and noun.form not in WORDS["adverbial_nouns"] and wh.form != "why"):
        return _guess_gap(clause)
    if not clause.first(Role.SUBJECT) and clause.feature == "dcl":
        return []
    if is_predicate or (is_inverted(clause) and (filler is not wh or wh.form == "where")):
        kind = Kind.ADJECTIVE if is_predicate and wh.form == "how" else Kind.PREPOSITION
        ends = [word.end for word in verb.right if word.role in ARGUMENTS]
        return [verb.add_gap(max([verb.position, *ends]), kind)]
    return []


def _take_restrictions(wh: Word, filler: Word, may_pied_pipe: bool) -> Word | None:
    """The wh-word takes the words that it opens, as in "how many books". Returns the word that governed them."""
    phrase, restrictions = wh, []
    while phrase is not filler and phrase.head and (phrase.head.position > wh.position or not may_pied_pipe):
        phrase = phrase.head
        restrictions.append(phrase)
    above = phrase.head
    for restriction in [wh, *restrictions]:
        restriction.detach()
    for restriction in restrictions:
        restriction.category = _restriction_category(restriction, restriction is restrictions[-1])
        restriction.kind = Kind.PRONOUN if restriction.category is NP else restriction.kind
        wh.adopt(restriction, Role.COMPLEMENT)
    return above


def _restriction_category(word: Word, is_last: bool) -> Type:
    if word.form in WORDS["quantities"]:
        return NP if is_last else over(NP, N)
    return N if word.kind in NOMINAL else PP if word.kind is Kind.PREPOSITION else ADJECTIVAL
