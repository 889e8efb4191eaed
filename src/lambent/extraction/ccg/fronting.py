"""Phrases that stand before their place: each goes to the top of its clause, and leaves a gap if it is an argument.

>>> from lambent.extraction.ccg.nodes import ROOT
>>> what = Node(0, "what", Kind.PRONOUN, classes=frozenset({"wh"}), role=Role.COMPLEMENT)
>>> verb = Node(2, "saw", Kind.VERB).plus(what, Node(1, "ada", Kind.NOUN, role=Role.SUBJECT))
>>> print(front_phrases(ROOT.plus(verb)))
root(modifier:saw(filler:what subject:ada complement:_))
"""

from lambent.extraction.ancestry import crossing_words
from lambent.extraction.ccg.nodes import ARGUMENTS, NOMINAL, Kind, Node, Role, gap_after
from lambent.logic.errors import ProofError

_KIND_OF_GAP = {Kind.PREPOSITION: Kind.PREPOSITION, Kind.ADJECTIVE: Kind.ADJECTIVE, Kind.ADVERB: Kind.PREPOSITION}


def front_phrases(root: Node) -> Node:
    """Wh-phrases become fillers, and other arguments before the subject of a statement become topics."""
    for wh in sorted((word for word in root.walk() if "wh" in word.classes), key=lambda word: word.position):
        root = root if wh.first(Role.RELATIVE) else _front(root, root.lineage(wh))
    for head in root.walk():
        for word in head.dependents:
            is_fronted = word.position < head.position and word.role is Role.COMPLEMENT and not word.is_gap
            if is_fronted and (head.is_verbal or "preposition" in head.classes):
                root = _topicalise(root, root.lineage(word))
    return root


def _front(root: Node, lineage: list[Node]) -> Node:
    """Hang the phrase that a wh-word opens from the top of its clause."""
    wh = filler = lineage.pop(0)
    while filler.role is not Role.FILLER and len(lineage) > 1 and not (head := lineage[0]).is_verbal:
        is_stranded = head.kind is Kind.PREPOSITION and head.position > filler.position
        if is_stranded or filler.role in (Role.CONJUNCT, Role.RELATIVE) or head.kind is Kind.MARKER:
            break
        filler = lineage.pop(0)
    clause, below, source = None, filler, lineage[0]
    for ancestor in lineage:
        if ancestor.position < wh.position or (below is not filler and ancestor.position > below.position):
            break
        clause, below = ancestor if ancestor.is_verbal else clause, ancestor
    if not clause or filler.role not in (*ARGUMENTS, Role.MODIFIER) or clause.first(Role.FILLER):
        return root
    if any(filler.position > other.position for other in clause.having(*ARGUMENTS)):
        return root
    gaps = []
    if filler.role is Role.SUBJECT:
        gaps = [gap_after(filler.end if source is clause else source.position - 1, role=Role.SUBJECT)]
    elif filler.role is Role.COMPLEMENT:
        gaps = [object_gap(source, Kind.ADJECTIVE if "manner" in filler.classes else _kind_of_gap(filler))]
    return root.swap(clause, clause.swap(filler, *gaps).plus(filler.as_(Role.FILLER)))


def _topicalise(root: Node, lineage: list[Node]) -> Node:
    word, source, *_ = lineage
    if word.kind not in (*NOMINAL, Kind.PREPOSITION, Kind.ADJECTIVE) or word.first(Role.SUBJECT):
        return root
    for clause in lineage[1:]:
        if clause.position < word.position or clause.first(Role.FILLER, Role.TOPIC):
            break
        subject = clause.first(Role.SUBJECT)
        if subject and word.position < subject.position < clause.position and clause.feature == "dcl":
            if any(word.position < other.position < clause.position for other in clause.having(Role.COMPLEMENT)):
                break
            gap = object_gap(source, _kind_of_gap(word))
            return root.swap(clause, clause.swap(word, gap).plus(word.as_(Role.TOPIC)))
    return root


def _kind_of_gap(filler: Node) -> Kind:
    return _KIND_OF_GAP.get(filler.kind, Kind.PRONOUN)


def object_gap(word: Node, kind: Kind = Kind.PRONOUN) -> Node:
    """A gap stands after an inverted subject and an indirect object."""
    before = [other.end for other in word.right if other.role in ARGUMENTS and other.kind in NOMINAL]
    return gap_after(max([word.position, *before]), kind)


def lift_crossing_arcs(root: Node) -> Node:
    """Make every phrase a span: a modifier goes to a higher head, and an argument only up a chain of verbs."""
    words = {word.position: word for word in root.walk() if not word.is_gap}
    heads = {dependent.position: word.position for word in words.values() for dependent in word.dependents}
    for position in crossing_words(sorted(words), heads.get):
        word, head, above, *_ = root.lineage(words[position])
        if word.role in ARGUMENTS and not (head.role is Role.COMPLEMENT and above.is_verbal):
            raise ProofError("an argument's arc crosses another")
        role = Role.MODIFIER if word.role is Role.DETERMINER else word.role
        role = Role.COMPLEMENT if role is Role.SUBJECT and above.first(Role.SUBJECT) else role
        root, heads[position] = root.swap(head, head.minus(word), word.as_(role)), above.position
    return root
