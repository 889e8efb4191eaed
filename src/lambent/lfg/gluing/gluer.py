"""Gluing: the pieces of a fragment parse are joined into one f-structure along the arcs of a dependency tree.

>>> from lambent.lfg.gluing.conversion import universal_conversion
>>> from lambent.lfg.charts.fragments import chained, token
>>> from lambent.lfg.gluing.tree_scores import given_tree
>>> tokens = [Token("Ada", 0, 3), Token("naps", 4, 8, "nap")]
>>> reading = chained([token(0, "Ada"), token(1, "naps")])
>>> glue(reading, tokens, given_tree([1, -1], ["nsubj", "root"]), universal_conversion())[1].function
'ROOT'
>>> print(reading.fstructure)
[*PRED 'nap<SUBJ>' TOKEN naps *SUBJ [*PRED 'Ada' TOKEN Ada]]
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from lambent.lfg.analysis import Fragment, Structures
from lambent.lfg.fstructures import FIRST, GOVERNABLE, NEW, REST, TOKEN, FStructure, FValue, SemanticForm
from lambent.lfg.gluing.biases import head_biases
from lambent.lfg.gluing.conversion import Conversion, ConversionRule, is_among, lemma_of
from lambent.lfg.gluing.functions import CONJUNCT, MARKER, TOP, arcs_of, head_chain, top_word
from lambent.lfg.gluing.plausibility import chances, has_room, is_dropped, is_free
from lambent.lfg.gluing.tree_scores import ROOT, TreeScores, depth
from lambent.lfg.solving.feature_graphs import PRED
from lambent.record import Token

SUBJ, COORD_FORM = "SUBJ", "COORD-FORM"
_ORDER = ("promote", "drop", "merge", "attach", "conjoin")  # each changes what the rules after it see


def links(chain: FStructure) -> Iterator[FStructure]:
    """The pieces in a chain of FIRST and REST."""
    link: FValue | None = chain
    seen = set()
    while isinstance(link, FStructure) and link not in seen:
        seen.add(link)
        if isinstance(first := link.get(FIRST), FStructure):
            yield first
        link = link.get(REST)


def pieces_of(reading: Structures, conversion: Conversion) -> list[tuple[Fragment, FStructure]]:
    """The pieces of a fragment parse that have words, from left to right."""
    categories = {id(node.fstructure): node.category for node in list(reading.cstructure.walk())[::-1]}
    found = []
    for structure in links(reading.fstructure):
        if words := [word for part in structure.walk() for word in part.words]:
            category = TOKEN if TOKEN in structure.attributes else categories.get(id(structure), "")
            top = top_word(structure, conversion)
            found.append(
                (Fragment(min(words), max(words) + 1, category, min(words) if top is None else top), structure)
            )
    return sorted(found, key=lambda pair: pair[0].start)


def glue(
    reading: Structures, tokens: Sequence[Token], guess: TreeScores, conversion: Conversion, constrain: bool = True
) -> list[Fragment]:
    """Turn the chain of pieces in `reading` into one f-structure, in place, and tell where each piece went.

    With `constrain`, the dependency parser must keep the arcs inside the pieces, and hears the grammar on the others.
    """
    pieces = pieces_of(reading, conversion)
    inner: dict[int, int] = {}
    for piece, structure in pieces if constrain else ():
        arcs = arcs_of(structure, conversion)
        for word in range(piece.start, piece.end):
            if word != piece.word and piece.word is not None:
                inner[word] = arcs[word].head if word in arcs and arcs[word].head != ROOT else piece.word
    gluer = _Gluer(pieces, tokens, conversion)
    biases = head_biases(pieces, gluer.inner, gluer.host, guess, conversion) if constrain and not guess.fixed else None
    heads, labels = guess.tree(inner, biases)
    for piece, structure in pieces if biases is not None else ():
        if structure.get(conversion.relative) and piece.word is not None:
            labels[piece.word] = {conversion.relative_label: 1.0}
    reading.fstructure = gluer.glue(heads, labels)
    return [piece for piece, _ in pieces]


@dataclass(eq=False)
class _Joint:
    """A piece with the arc that leaves it; `structure` is what the piece has grown into so far."""

    piece: Fragment
    structure: FStructure
    head: int = ROOT
    label: str = ""
    labels: Mapping[str, float] = field(default_factory=dict)


class _Gluer:
    def __init__(
        self, pieces: list[tuple[Fragment, FStructure]], tokens: Sequence[Token], conversion: Conversion
    ) -> None:
        self.conversion, self.joints = conversion, [_Joint(*pair) for pair in pieces]
        self.all = [part for _, structure in pieces for part in structure.walk()]
        self.inner = {word: part for part in self.all for word in part.words}
        self.outer: dict[FStructure, FStructure] = {}  # the copula's clause above a predicate, and the like
        for part in self.all:
            if not part.members and len(chain := head_chain(part, conversion)) > 1:
                self.outer[chain[1]] = part
        for piece, structure in pieces:
            if piece.category == TOKEN and not structure.predicate:
                lemma = tokens[piece.start].lemma or tokens[piece.start].form
                structure.attributes = {NEW + PRED: SemanticForm(lemma, word=piece.start), **structure.attributes}

    def glue(self, heads: Sequence[int], labels: Sequence[Mapping[str, float]]) -> FStructure:
        """Each piece is joined by the arc of its highest word, so the joints form a tree whatever the parser says."""
        depths = {}
        for joint in self.joints:
            words = [word for part in joint.structure.walk() for word in part.words]
            highest = min(words, key=lambda word: (depth(word, heads), word != joint.piece.word))
            joint.head, joint.labels, depths[joint] = heads[highest], labels[highest], depth(highest, heads)
            joint.label = next(iter(joint.labels))
            while joint.head != ROOT and joint.head not in self.inner:
                joint.head = heads[joint.head]
        top = min(self.joints, key=depths.__getitem__)
        waiting = [joint for joint in self.joints if joint is not top]
        for joint in waiting:
            joint.head = joint.head if joint.head != ROOT else top.piece.word or 0
        top.piece.head, top.piece.label, top.piece.function = ROOT, top.label, TOP
        for action in _ORDER:
            waiting = [joint for joint in waiting if not self._join(joint, action)]
        for part in self.all:
            self._share_subject(part)
        return top.structure

    def host(self, head: int, label: str) -> FStructure:
        host = self.inner[head]
        while host in self.outer and is_among(label, self.conversion.outer):
            host = self.outer[host]
        return host

    def _join(self, joint: _Joint, turn: str) -> bool:
        """Join a piece if it is its rule's turn, or the last turn. With no rule, the label stays as it is."""
        if len(joint.labels) > 1:
            own = chances(joint.labels, joint.piece, joint.structure, joint.head, self.host, self.conversion)
            joint.label = max(own, key=own.__getitem__)
        host, dependent = self.host(joint.head, joint.label), joint.structure
        rules = (r for r in self.conversion.matching(joint.label, host, dependent) if has_room(r, host, dependent))
        still_open = _ORDER[min(_ORDER.index(turn), _ORDER.index("attach")) :]
        rule = next((rule for rule in rules if rule.action in still_open), None)
        if (action := rule.action if rule else "attach") != turn != _ORDER[-1]:
            return False
        if rule is None:
            function = joint.label
            self._add(host, function, dependent)
        elif action == "attach":
            function = rule.function
            self._add(host, NEW + function, dependent)
        elif action == "promote":
            function = rule.function
            self._promote(host, function, dependent)
        elif action == "conjoin":
            function = CONJUNCT
            self._conjoin(host, dependent)
        else:
            function = MARKER
            self._merge(host, rule, dependent)
        joint.piece.head, joint.piece.label, joint.piece.function = joint.head, joint.label, function
        return True

    def _add(self, host: FStructure, attribute: str, value: FStructure) -> None:
        function = attribute.removeprefix(NEW)
        if function in self.conversion.sets or (attribute in host.attributes and not is_dropped(host.get(function))):
            earlier = host.attributes.get(attribute)
            if not (isinstance(earlier, FStructure) and earlier.members and not earlier.is_coordination):
                host.attributes[attribute] = earlier = FStructure(members=[earlier] if earlier else [])
                self.all.append(earlier)
            earlier.members.append(value)
            return
        if isinstance(dropped := host.attributes.pop(function, None), FStructure):
            self._replace(dropped, value)  # also where control had put the pronoun
        host.attributes[attribute] = value
        _govern(host, function)

    def _replace(self, old: FStructure, new: FStructure) -> None:
        """Put `new` in each place where `old` stands."""
        for part in self.all:
            if old in part.members:
                part.members = [new if member is old else member for member in part.members]
            for attribute, value in part.attributes.items():
                if value is old:
                    part.attributes[attribute] = new
        for joint in self.joints:
            if joint.structure is old:
                joint.structure = new

    def _promote(self, host: FStructure, function: str, auxiliary: FStructure) -> None:
        self._replace(host, auxiliary)
        if host in self.outer:
            self.outer[auxiliary] = self.outer[host]
        self.outer[host] = auxiliary
        self._add(auxiliary, NEW + function, host)
        if isinstance(subject := host.get(SUBJ), FStructure) and not subject.is_dropped and is_free(auxiliary, SUBJ):
            self._add(auxiliary, NEW + SUBJ, subject)

    def _merge(self, host: FStructure, rule: ConversionRule, dependent: FStructure) -> None:
        """The dependent's PRED goes, but nothing that it governs is lost."""
        features: dict[str, FValue | None] = {attribute: dependent.get(attribute) for attribute in rule.copy}
        features |= {name: value.replace("{}", lemma_of(dependent).lower()) for name, value in rule.features.items()}
        for attribute, value in features.items():
            if value is not None and host.get(attribute) is None:
                host.attributes[NEW + attribute] = value
        for name, part in [*dependent.attributes.items(), *(("ADJUNCT", member) for member in dependent.members)]:
            if isinstance(part, FStructure) and not part.is_dropped:
                function = name.removeprefix(NEW)
                for member in [part] if part.is_coordination or not part.members else part.members:
                    if isinstance(member, FStructure):
                        self._add(host, NEW + function if is_free(host, function) else NEW + "ADJUNCT", member)
        host.words += dependent.words
        self.outer = {part: above for part, above in self.outer.items() if above is not dependent}
        self.inner |= {word: host for word, part in self.inner.items() if part is dependent}

    def _conjoin(self, first: FStructure, conjunct: FStructure) -> None:
        """The conjunct joins the coordination that `first` begins, or else a new one in the place of `first`."""
        coordination = next(
            (part for part in self.all if part.is_coordination and first in (part, *part.members)), None
        )
        if coordination is None:
            self._replace(first, coordination := FStructure())
            coordination.members.append(first)
            self.all.append(coordination)
        coordination.members.append(conjunct)
        form = conjunct.attributes.pop(NEW + COORD_FORM, None) or conjunct.get(self.conversion.link)
        if coordination.get(COORD_FORM) in (None, "none"):
            coordination.attributes[NEW + COORD_FORM] = form or "none"

    def _share_subject(self, structure: FStructure) -> None:
        """An open complement that gluing attached gives up its dropped pronoun for the subject above."""
        subject = structure.get(SUBJ)
        for function in self.conversion.open:
            part = structure.attributes.get(NEW + function)
            if isinstance(subject, FStructure) and isinstance(part, FStructure):
                for member in [member for member in part.members or [part] if isinstance(member, FStructure)]:
                    if member.get(SUBJ) is not subject and is_dropped(member.get(SUBJ)):
                        self._add(member, NEW + SUBJ, subject)


def _govern(structure: FStructure, function: str) -> None:
    """Coherence: a governable function that is new must be an argument of the PRED."""
    predicate = structure.predicate
    if predicate and function.startswith(GOVERNABLE) and function not in predicate.arguments + predicate.nonthematic:
        predicate.arguments = (function, *predicate.arguments) if function == SUBJ else (*predicate.arguments, function)
