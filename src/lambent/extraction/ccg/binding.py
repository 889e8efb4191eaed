"""Gaps and what binds them: a wh-word becomes the functor of its clause, and a noun or an adjective takes a bare one.

>>> what = Node(0, "what", Kind.PRONOUN, classes=frozenset({"wh"}), role=Role.FILLER)
>>> verb = Node(2, "saw", Kind.VERB).plus(what, Node(1, "ada", Kind.NOUN, role=Role.SUBJECT))
>>> print(bind_gaps(ROOT.plus(verb)))
root(modifier:what(complement:saw(subject:ada complement:_)))
"""

from msgspec.structs import replace

from lambent.calculi.ccg.notation import category
from lambent.extraction.ccg.fronting import object_gap
from lambent.extraction.ccg.nodes import ADJECTIVAL, ARGUMENTS, NOMINAL, ROOT, Kind, Node, Role, gap_after, rewritten
from lambent.logic.categories import NP, PP, N
from lambent.logic.errors import ProofError
from lambent.logic.types import Type, over

_BOUND = frozenset({"bound"})


def bind_gaps(root: Node) -> Node:
    """Bind each gap in the lowest clause that can. Gaps that nothing binds are dropped."""
    root = _bound(root, ROOT)
    for gap in _free_gaps(root):
        root = root.swap(gap)
    return rewritten(root, [_settle])


def _bound(clause: Node, head: Node) -> Node:
    dependents = tuple(
        [_bound(one, clause) if one.dependents or one.role is Role.RELATIVE else one for one in clause.dependents]
    )
    clause = clause if dependents == clause.dependents else clause.over(dependents)
    if "wh" in clause.classes and (free := [one for one in clause.having(Role.RELATIVE) if one.is_verbal]):
        return replace(clause, category=NP).minus(*free).plus(*(one.as_(Role.COMPLEMENT) for one in free))
    if filler := clause.first(Role.FILLER):
        return _promote_wh_word(clause.minus(filler), filler, head)
    if clause.role is Role.RELATIVE and clause.is_verbal and head.kind is not Kind.ADJECTIVE:
        return _bind_bare_relative(clause, head)
    if topic := clause.first(Role.TOPIC):
        return _bind_topic(clause, topic)
    return (
        _bind_infinitive(clause, head)
        if clause.feature in ("to", "for") and head.position < clause.position
        else clause
    )


def _settle(word: Node, head: Node) -> Node:
    """A preposition that is left without an object is a particle, and an inverted clause after a marker no question."""
    for other in word.dependents if word.kind in (Kind.VERB, Kind.MARKER, Kind.PREPOSITION) else ():
        if word.kind is not Kind.VERB:
            if other.is_inverted and not (other.binds or other.category):
                word = word.swap(other, replace(other, category=category("S[inv]")))
        elif other.kind is Kind.PREPOSITION and other.role is Role.COMPLEMENT and _is_bare(other):
            word = word.swap(other, other.as_(Role.MODIFIER))
    return word


def _is_bare(word: Node) -> bool:
    return not (word.dependents or word.category or word.is_gap)


def _verbs(clause: Node) -> list[Node]:
    """The chain of auxiliaries and verbs that opens at the top of a clause."""
    lower = next((word for word in clause.right if word.role is Role.COMPLEMENT and word.is_verbal), None)
    return [clause, *_verbs(lower)] if lower else [clause]


def _free_gaps(clause: Node) -> list[Node]:
    return [word for word in clause.walk() if not word.form and "bound" not in word.classes]


def _has_bound_gap(phrase: Node) -> bool:
    return any("bound" in word.classes for word in phrase.walk())


def _has_object(verb: Node) -> bool:
    return any(word.role is Role.COMPLEMENT and word.kind in NOMINAL for word in verb.right)


def _stranded(verb: Node) -> Node | None:
    """A preposition below a verb that lacks its object."""
    for word in verb.walk():
        is_preposition = word.kind is Kind.PREPOSITION or ("preposition" in word.classes and word in verb.dependents)
        if is_preposition and _is_bare(word) and word.role is not Role.FILLER:
            return word
    return None


def _with_guessed_gap(clause: Node) -> Node:
    """Where no trace shows the gap: the subject, or after a stranded preposition, or else the last verb's object."""
    if not clause.first(Role.SUBJECT) and clause.feature == "dcl":
        return clause.plus(gap_after(clause.position - 1, role=Role.SUBJECT))
    verb = _verbs(clause)[-1]
    if (word := _stranded(verb)) and word is not verb:
        head = verb.lineage(word)[1]
        role = Role.COMPLEMENT if head is verb or head.kind is Kind.ADJECTIVE else word.role
        return clause.swap(word, replace(word, kind=Kind.PREPOSITION, role=role).plus(gap_after(word.position)))
    return clause if _has_object(verb) or verb.feature == "pss" else clause.swap(verb, verb.plus(object_gap(verb)))


def _bind(clause: Node, gaps: list[Node] | None = None) -> Node:
    """A missing subject leaves a verb phrase; any other gap is passed up to the top of the clause."""
    kind = None
    for gap in _free_gaps(clause) if gaps is None else gaps:
        if len(lineage := clause.lineage(gap)) < 2:
            raise ProofError("a clause is nothing but a gap")
        _, head, *above = lineage
        if gap.role is not Role.SUBJECT:
            clause, kind = clause.swap(gap, replace(gap, classes=_BOUND)), gap.kind
        elif above and head.role is Role.COMPLEMENT:
            lent = replace(gap_after(head.minus(gap).end), classes=_BOUND)
            clause, kind = clause.swap(head, head.minus(gap), lent), gap.kind
        else:
            clause = clause.swap(gap)
    if kind is None:
        return clause
    for verb in reversed(_verbs(clause)):
        clause = clause.swap(verb, _share_gap(clause.lineage(verb)[0], kind))
    return replace(clause, binds=gap_after(0, kind).phrase_category)


def _share_gap(verb: Node, kind: Kind) -> Node:
    """Extraction is from all conjuncts, though a treebank may show it in the first alone."""
    for conjunct in verb.having(Role.CONJUNCT):
        is_open = any(_has_bound_gap(other) for other in verb.dependents if other.position < conjunct.position)
        if is_open and conjunct.is_verbal and not _has_bound_gap(conjunct):
            last = _verbs(conjunct)[-1]
            if kind is not Kind.PRONOUN or not _has_object(last):
                verb = verb.swap(last, last.plus(replace(object_gap(last, kind), classes=_BOUND)))
    return verb


def _bind_bare_relative(clause: Node, noun: Node) -> Node:
    """A relative clause with no pronoun, or the clause of a free relative, whose pronoun is its head."""
    if not (gaps := _free_gaps(clause)):
        has_gap = noun.kind in NOMINAL and "adverbial-noun" not in noun.classes
        return _bind(_with_guessed_gap(clause)) if has_gap else clause
    for gap in gaps:  # in "an event I want to miss" enhanced edges may give the object to the first verb
        host = clause.lineage(gap)[1]
        verb = _verbs(host)[-1]
        is_open = verb.feature == "b" and not verb.first(Role.COMPLEMENT) and "intransitive" not in verb.classes
        if is_open and gap.role is Role.COMPLEMENT and host.kind is Kind.VERB and "trace" not in gap.classes:
            clause = clause.swap(verb, verb.plus(object_gap(verb))).swap(gap)
    return _bind(clause)


def _bind_topic(clause: Node, topic: Node) -> Node:
    gaps = [gap for gap in _free_gaps(clause) if gap.phrase_category is topic.phrase_category]
    subject = clause.first(Role.SUBJECT)
    if gaps and subject and not subject.is_gap and topic.position < subject.position < clause.position:
        return replace(_bind(clause, gaps), binds=None)
    return clause.swap(topic, topic.as_(Role.MODIFIER))


def _bind_infinitive(clause: Node, head: Node) -> Node:
    """The infinitive in "easy to read", "too old to hire" or "a book to read" lacks an object."""
    gaps = [gap for gap in _free_gaps(clause) if gap.role is Role.COMPLEMENT]
    if clause.role is Role.RELATIVE:  # the treebank has an operator
        return _bind(clause.as_(Role.COMPLEMENT), gaps) if head.kind is Kind.ADJECTIVE else clause
    verb = _verbs(clause)[-1]
    is_stranded = bool(_stranded(verb))
    is_transitive = is_stranded or "intransitive" not in verb.classes
    if head.kind is Kind.ADJECTIVE:
        is_tough = "tough" in head.classes and (is_stranded or "objectless" not in verb.classes)
        has_degree = is_transitive and any("degree" in word.classes for word in head.dependents)
        may_lack = clause.role is Role.COMPLEMENT and (is_tough or has_degree)
    else:
        is_open = "infinitive-noun" not in head.classes and (is_stranded or "adverbial-noun" not in head.classes)
        is_relative = head.kind is Kind.NOUN and clause.role is Role.MODIFIER and clause.feature == "to"
        may_lack = is_open and is_relative and is_transitive
    has_room = verb.feature == "b" and "copula" not in verb.classes and (is_stranded or not verb.first(Role.COMPLEMENT))
    return _bind(_with_guessed_gap(clause)) if may_lack and has_room and not _free_gaps(clause) else clause


def _promote_wh_word(clause: Node, filler: Node, head: Node) -> Node:
    wh = next((word for word in filler.walk() if "wh" in word.classes), filler)
    clause = _invert_copula(clause) if head.position < 0 else clause
    is_question, is_relative = head.position < 0 or clause.is_inverted, clause.role is Role.RELATIVE
    if not _free_gaps(clause):
        clause = _with_missing_gap(clause, filler, wh, head if is_relative else filler)
    clause = _bind(clause)
    outer = [word for word in clause.left if word.position < filler.position]
    outer += [word for word in clause.having(Role.CONJUNCT) if "wh" in word.classes and word not in outer]
    is_nominal = "free-relative" in wh.classes and "asking" not in head.classes
    whole = category("S[wq]") if is_question else NP if is_nominal else category("S[qem]")
    is_pied_piped = filler.kind is Kind.PREPOSITION and filler is not wh and not is_relative
    phrase, top = _with_restrictions(filler.lineage(wh), is_pied_piped or is_relative)
    top = replace(top, kind=Kind.MARKER if is_relative or clause.role is Role.MODIFIER else Kind.OTHER)
    if phrase is not filler and is_pied_piped:
        lacking = over(whole, over(category("S[q]" if is_question else "S[dcl]"), NP))
        top = filler.swap(phrase, replace(top, role=Role.COMPLEMENT, category=lacking))
    elif phrase is not filler:
        rest = filler.swap(phrase, replace(gap_after(wh.position - 1), classes=_BOUND))
        own = category(r"NP\NP") if filler.kind is Kind.PREPOSITION else NP
        top = top.plus(replace(rest, role=Role.COMPLEMENT, category=own, binds=NP))
    body = replace(clause.minus(*outer), role=Role.COMPLEMENT, index=0)
    return replace(top.instead_of(clause), category=whole).plus(*outer, body)


def _invert_copula(clause: Node) -> Node:
    """In "What is X?" the subject is X."""
    subject, complement = clause.first(Role.SUBJECT), clause.first(Role.COMPLEMENT)
    if "copula" not in clause.classes or not complement or complement.kind not in NOMINAL or complement.is_gap:
        return clause
    clause = clause.minus(subject) if subject and subject.is_gap else clause
    return clause if clause.first(Role.SUBJECT) else clause.swap(complement, complement.as_(Role.SUBJECT))


def _with_missing_gap(clause: Node, filler: Node, wh: Node, noun: Node) -> Node:
    """A noun phrase has a gap; in a question, so do a place and a prepositional phrase."""
    verb = _verbs(clause)[-1]
    is_predicate = "copula" in verb.classes and not verb.first(Role.COMPLEMENT)
    is_stranded = any(word.kind is Kind.PREPOSITION and not word.dependents for word in verb.right)
    if is_stranded or (filler.kind in NOMINAL and "adverbial-noun" not in noun.classes and "reason" not in wh.classes):
        return _with_guessed_gap(clause)
    has_subject = clause.first(Role.SUBJECT) or clause.feature != "dcl"
    if has_subject and (is_predicate or (clause.is_inverted and (filler is not wh or "place" in wh.classes))):
        kind = Kind.ADJECTIVE if is_predicate and "manner" in wh.classes else Kind.PREPOSITION
        ends = [word.end for word in verb.right if word.role in ARGUMENTS]
        return clause.swap(verb, verb.plus(gap_after(max([verb.position, *ends]), kind)))
    return clause


def _with_restrictions(lineage: list[Node], may_pied_pipe: bool) -> tuple[Node, Node]:
    """The wh-word takes the words that it opens, as in "how many books". Returns their old phrase, and the new."""
    wh, count = lineage[0], 1
    while count < len(lineage) and (lineage[count].position > wh.position or not may_pied_pipe):
        count += 1
    for place in range(1, count):
        word = lineage[place].minus(lineage[place - 1])
        own = _restriction_category(word, place == count - 1)
        wh = wh.plus(replace(word, role=Role.COMPLEMENT, category=own, kind=Kind.PRONOUN if own is NP else word.kind))
    return lineage[count - 1], wh


def _restriction_category(word: Node, is_last: bool) -> Type:
    if "quantity" in word.classes:
        return NP if is_last else over(NP, N)
    return N if word.kind in NOMINAL else PP if word.kind is Kind.PREPOSITION else ADJECTIVAL
