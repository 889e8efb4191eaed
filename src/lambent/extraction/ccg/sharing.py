"""Conjuncts that are not phrases: they share their last argument, or all but the first lack the verb.

>>> tea, bo = Node(2, "tea", Kind.NOUN, role=Role.COMPLEMENT), Node(4, "bo", Kind.NOUN, role=Role.SUBJECT)
>>> verb = Node(1, "likes", Kind.VERB).plus(tea, Node(5, "milk", Kind.NOUN, role=Role.CONJUNCT).plus(bo))
>>> print(rebuild_gapping(verb, verb))
likes(complement:tea conjunct:milk(gapped:bo))
"""

from msgspec.structs import replace

from lambent.extraction.ccg.nodes import NOMINAL, Kind, Node, Role

_ADVERBIAL = (Kind.PREPOSITION, Kind.ADVERB)


def share_arguments(root: Node) -> Node:
    """In "Ada fed and Bo sold the hens" each conjunct has a gap, and the whole takes the argument."""
    indexed = sorted((word for word in root.walk() if word.index), key=lambda word: word.position)
    for index in dict.fromkeys(word.index for word in indexed if word.is_gap):
        gaps = [word for word in indexed if word.index == index and word.is_gap]
        shared = next((word for word in root.walk() if word.index == index and not word.is_gap), None)
        first = shared and _first_conjunct(root.swap(shared), shared, gaps)
        if shared and first:
            root = root.swap(shared).swap(first, first.plus(shared.as_(Role.SHARED)))
        for gap in filter(root.lineage, gaps):
            root = root.swap(gap, replace(gap, classes=frozenset({"bound"}))) if first else root.swap(gap)
    return root


def _first_conjunct(root: Node, shared: Node, gaps: list[Node]) -> Node | None:
    """The head of a coordination that stands just before an argument, and has one of its gaps in each conjunct."""
    for first in root.lineage(gaps[0])[1:]:
        if later := [one for one in first.having(Role.CONJUNCT) if gaps[0].position < one.position < shared.position]:
            has_one = all(sum(word in gaps for word in conjunct.walk()) == 1 for conjunct in later)
            return first if has_one and len(later) == len(gaps) - 1 and later[-1].end < shared.position else None
    return None


def rebuild_gapping(word: Node, head: Node) -> Node:
    """Hang "and Bo tea", or "and Bo a hen", from the verb that it lacks, after the phrases that it answers to."""
    if word.role is Role.CONJUNCT and (first := _first_remnant(word)):
        word = _as_one_phrase(word, first)
    elif remnants := word.having(Role.REMNANT):
        word = word.minus(*remnants).plus(*(remnant.as_(Role.MODIFIER) for remnant in remnants))
    if not word.is_verbal:
        return word
    predicate = word.first(Role.COMPLEMENT) if "auxiliary" in word.classes else None
    host = predicate if predicate and not predicate.is_verbal and predicate.first(Role.CONJUNCT) else word
    conjuncts = host.having(Role.CONJUNCT)
    firsts = [*filter(None, map(_first_remnant, conjuncts))]
    if not conjuncts or len(firsts) < len(conjuncts) or len({first.role for first in firsts}) > 1:
        return word
    rest = word.swap(host, host.minus(*conjuncts))
    verb, start = _main_verb(rest), conjuncts[0].position
    before = [other for other in verb.right if other.position < start]
    between = [one for above in rest.lineage(verb)[1:] for one in above.right if verb.position < one.position < start]
    pairs = [*zip(firsts, conjuncts, strict=True)]
    if between or not _is_plain(verb) or not all(_answers(first, second, before) for first, second in pairs):
        return word
    role = Role.GAPPED if firsts[0].role is Role.SUBJECT else Role.CLUSTERED
    return rest.swap(verb, verb.plus(*(second.swap(first, first.as_(role)) for first, second in pairs)))


def _first_remnant(conjunct: Node) -> Node | None:
    first = None if conjunct.is_verbal else conjunct.first(Role.SUBJECT, Role.REMNANT)
    return first if first and not first.is_gap and first.position < conjunct.position else None


def _as_one_phrase(conjunct: Node, first: Node) -> Node:
    """Remnants that answer to nothing are a noun phrase and its modifier, a small clause, or a modified phrase."""
    if first.kind in NOMINAL and conjunct.kind is Kind.PREPOSITION:
        coordinators = conjunct.having(Role.COORDINATOR)
        return first.instead_of(conjunct).plus(*coordinators, conjunct.minus(first, *coordinators).as_(Role.MODIFIER))
    return conjunct.swap(first, first.as_(Role.MODIFIER)) if first.role is Role.REMNANT else conjunct


def _main_verb(verb: Node) -> Node:
    lower = verb.first(Role.COMPLEMENT) if "auxiliary" in verb.classes or verb.feature == "to" else None
    return _main_verb(lower) if lower and lower.is_verbal else verb


def _is_plain(verb: Node) -> bool:
    is_inverted = any(one.role is Role.SUBJECT for one in verb.right) or any(
        one.role is Role.COMPLEMENT for one in verb.left
    )
    return not is_inverted and not any(word.is_gap for word in verb.walk())


def _answers(first: Node, second: Node, before: list[Node]) -> bool:
    """Whether remnants are like the last phrases of the first conjunct, of which no argument follows an adjunct."""
    if first.role is Role.SUBJECT:
        return first.kind in NOMINAL and bool(before) and _is_like(second, before[-1])
    if len(before) < 2 or (before[-2].role, before[-1].role) == (Role.MODIFIER, Role.COMPLEMENT):
        return False
    return _is_like(first, before[-2]) and _is_like(second, before[-1])


def _is_like(remnant: Node, other: Node) -> bool:
    if other.role is Role.MODIFIER:
        return remnant.kind in _ADVERBIAL and other.kind in _ADVERBIAL
    is_plain = other.role is Role.COMPLEMENT and other.kind in (*NOMINAL, Kind.PREPOSITION, Kind.ADJECTIVE)
    return is_plain and not other.category and (remnant.kind is other.kind or {remnant.kind, other.kind} == {*NOMINAL})
