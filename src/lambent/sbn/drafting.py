"""Drafting gives a discourse representation the meaning bank's shape.

Adjectives, adverbs, tenses and amounts become nodes, a copula gives way to its adjective, a proposition to its event,
and conjuncts to their group.
"""

from lambent.sbn.amounts import add_amount, add_date, is_date
from lambent.sbn.drafts import DraftNode, SequenceDraft, add_tie, untie
from lambent.sbn.glossaries import conventions
from lambent.sbn.outlines import MODALITIES, TENSES, BoxOutline, main_event
from lambent.sbn.sequences import PROPOSITION, SequenceBox, quoted
from lambent.semantics.drs import Drs, Predication, Referent, predications

_QUALITIES = ("adjective", "adverb")
_PERSONS = ("speaker", "hearer")
_DEGREES = {"more": "more.r.01", "less": "less.r.01", "as": "as.r.01", "most": "most.r.01", "least": "least.r.01"}
_UNTELLING = frozenset({"singular", "presupposed", "name", "pronoun"})


class Drafter:
    """`nodes` has the node of each referent, and `described` that which its modifiers go to, if it is another."""

    def __init__(self, draft: SequenceDraft, drs: Drs) -> None:
        self.draft, self.outline = draft, BoxOutline(drs, draft)
        self.homes = {id(said): box for said, box in self.outline.conditions}
        self.nodes: dict[object, DraftNode] = {}
        self.described: dict[object, DraftNode] = {}
        self.qualities: dict[tuple[int, ...], DraftNode] = {}
        self.holders: dict[str, list[DraftNode]] = {}  # the adjectives that stand for a copula's state
        self.including_speaker = {said.arguments[-1] for said in self.outline.about["speaker"]}
        self.modals: list[DraftNode] = []
        self.last: dict[str, DraftNode] = {}

    def run(self) -> None:
        conditions = [(said, box) for said, box in self.outline.conditions if said.arguments]
        for referent, box in self.outline.referents:
            if referent.name[0] != "p":
                self.declare(referent, box)
        qualities = [pair for pair in conditions if pair[0].kind in _QUALITIES]
        for said, box in sorted(qualities, key=lambda pair: len(pair[0].tokens)):
            self.qualify(said, box)
        for name, (content, _) in self.outline.clauses.items():
            self.reduce(name, content)
        for said, box in conditions:
            if said.kind in ("logic", "preposition", "anaphor") or len(said.arguments) > 1:
                self.relate(said, box)
        for modal in self.modals:
            self.draft.remove(modal)
        for group in [node for node in self.draft.nodes if "group" in node.clues]:
            _gather(group)

    def word(self, said: Predication, box: SequenceBox, token: int | None = None) -> DraftNode:
        """The node of a condition's word, or of one of its tokens."""
        tokens = self.draft.tokens
        place = said.tokens[0] if token is None and said.tokens else token
        if place is None:
            return self.draft.add(said.kind, said.predicate, box.token, box)
        single = token is not None or len(said.tokens) == 1
        word = (tokens[place].lemma or tokens[place].form).lower() if single else said.predicate
        node = self.draft.add(said.kind, word, place, box)
        node.form = tokens[place].form.lower()
        return node

    def declare(self, referent: Referent, box: SequenceBox) -> None:
        facts = self.outline.about[referent.name]
        names = [said for said in facts if said.kind == "name"]
        words = [said for said in facts if said.kind in ("noun", "verb") and not self.is_borrowed(said, facts)]
        apart = [said for said in words if self.homes[id(said)] is not box and said.kind == "noun"]
        if len(apart) > 1:
            self.declare_alternatives(referent, apart, box)
            return
        if is_date(facts):
            node = add_date(self.draft, facts, box)
        elif names:
            node = self.name(names[0], box)
        elif words:
            node = self.word(words.pop(0), box)
        else:
            node = self.wordless(referent, facts, box)
        node.given = "presupposed" in referent.features
        node.clues += [feature for feature in referent.features if feature not in _UNTELLING]
        self.nodes[referent.name] = node
        for said in words:
            self.described[referent.name, self.homes[id(said)]] = other = self.word(said, box)
            other.given = True
            add_tie(node, "Apposition", other)
        if "state" in referent.features:
            node.word = node.gloss = "be"

    def declare_alternatives(self, referent: Referent, nouns: list[Predication], box: SequenceBox) -> None:
        """`A dog or a cat` is an entity that each noun is equal to, in its own box."""
        members = [self.word(said, self.homes[id(said)]) for said in nouns]
        self.nodes[referent.name] = whole = self.draft.add("fixed", "or", members[0].token - 0.01, box, "entity.n.01")
        for member in members:
            self.described[referent.name, member.box] = member
            add_tie(member, "Alternative", whole, "EQU")

    def modified(self, name: object, box: SequenceBox, node: DraftNode) -> DraftNode:
        """The noun that a referent's modifiers go to, if its own node is a name or a choice."""
        return self.described.get((name, box), node)

    def is_borrowed(self, noun: Predication, facts: list[Predication]) -> bool:
        """Whether a part has the noun of its whole, as in `two of the dogs`."""
        wholes = (said.arguments[1] for said in facts if said.predicate == "Among" and not said.state)
        return any(said.tokens == noun.tokens for whole in wholes for said in self.outline.about[whole])

    def name(self, said: Predication, box: SequenceBox) -> DraftNode:
        places, title = list(said.tokens), None
        if len(places) > 1 and self.draft.glosses[places[0]].rstrip(".") in conventions()["titles"]:
            title = self.word(Predication("", (), "noun"), box, places.pop(0))
        text = " ".join(self.draft.tokens[place].form for place in places) or said.predicate
        node = self.draft.add("name", text.lower().replace(" ", "_"), places[0] if places else box.token, box)
        node.value = quoted(text)
        node.clues.append(f"after {self.draft.glosses[places[0] - 1] if places and places[0] else ''}")
        if title:
            title.word, title.given = title.word.rstrip("."), True
            add_tie(node, "Title", title)
        return node

    def wordless(self, referent: Referent, facts: list[Predication], box: SequenceBox) -> DraftNode:
        """The node of a referent that has no noun: a pronoun, a question word, a number or a group."""
        token = next(iter(referent.tokens or [place for said in facts for place in said.tokens]), None)
        said = {own.predicate: own.arguments[-1] for own in facts}
        if person := next((str(own.arguments[-1]) for own in facts if _is_person(own)), None):
            return self.draft.add("fixed", person, token or 0, box, f"person.n.01 EQU {person}")
        if referent.name in self.including_speaker:
            return self.draft.add("fixed", "speaker", token or 0, box, "person.n.01 Sub speaker")
        if "group" in referent.features:
            return self.draft.add("fixed", "and", token or 0, box, "entity.n.01")
        kind = "asked" if "Asked" in said else "pronoun" if "pronoun" in referent.features else "thing"
        if token is None:
            return self.draft.add(kind, "", box.token, box)
        node = self.draft.add(kind, self.draft.tokens[token].form.lower(), token, box)
        if isinstance(said.get("Count"), int | float) and "Among" not in said:
            node.kind, node.word, node.value = "number", "number", str(said["Count"]).lstrip("-")
        return node

    def qualify(self, said: Predication, box: SequenceBox) -> None:
        """Add an adjective or an adverb."""
        if graded := next((self.qualities[own,] for own in said.tokens[1:] if (own,) in self.qualities), None):
            grader = self.word(said, graded.box, said.tokens[0])
            grader.kind, grader.given = "adverb", True
            add_tie(graded, "Degree", grader)
            return
        if not (holder := self.node(said.arguments[0], box) or self.next_nominal(said)):
            return
        node = self.qualities.get(said.tokens) or self.word(said, box)
        self.qualities[said.tokens] = node
        if said.state and (state := self.nodes.get(said.state)):
            self.replace_copula(said.state, state, node)
            add_tie(node, "Subject", holder)
        else:
            node.given = box is holder.box
            add_tie(self.modified(said.arguments[0], box, holder), "Quality", node)
        if said.degree and not node.dependent("Grade"):
            grade = self.draft.add("fixed", said.degree, node.token + 0.02, box, _DEGREES[said.degree])
            grade.given = True
            add_tie(node, "Grade", grade, "Degree")
            if said.degree not in ("most", "least") and holder.kind != "verb":
                add_tie(grade, "Compared", holder)

    def next_nominal(self, said: Predication) -> DraftNode | None:
        """What an adjective such as `former` stands before. The structure says it of a proposition."""
        later = (node for node in self.draft.nodes if node.kind in ("noun", "name") and (node.token,) > said.tokens)
        return min(later, key=lambda node: node.token, default=None)

    def replace_copula(self, name: str, state: DraftNode, adjective: DraftNode) -> None:
        adjective.clues += ["predicative"]
        if name not in self.holders:
            self.nodes[name] = adjective
            for old in state.ties:
                add_tie(adjective, old.relation, old.dependent)
            self.draft.remove(state)
        self.holders.setdefault(name, []).append(adjective)

    def reduce(self, name: str, content: Drs) -> None:
        """Let a proposition be its event, or the adjective of its small clause."""
        qualities = (self.qualities[own.tokens] for own in predications(content) if own.tokens in self.qualities)
        if node := self.nodes.get(main_event(content)) or next(qualities, None):
            self.nodes[name] = node

    def node(self, argument: object, box: SequenceBox) -> DraftNode | None:
        if argument not in _PERSONS:
            return self.nodes.get(argument)
        node = self.last.get(str(argument))
        if not node or node.box is not box:
            node = self.draft.add("fixed", str(argument), -1, box, f"person.n.01 EQU {argument}")
            node.given, self.last[str(argument)] = True, node
        return node

    def relate(self, said: Predication, box: SequenceBox) -> None:
        first, last = said.arguments[0], said.arguments[-1]
        if said.kind == "name" or first in _PERSONS or _is_person(said):
            return
        if not (head := self.nodes.get(said.state or first)):
            return
        if said.kind == "preposition" or said.predicate in ("Compound", "Of"):
            head = self.modified(said.state or first, box, head)
        if said.predicate in TENSES:
            self.add_tense(said, head)
        elif add_amount(self.draft, said, head):
            return
        elif len(said.arguments) == 1:
            head.clues.append(said.predicate)
            if said.predicate == "Asked" and head.kind == "noun":
                head.constants.append(("EQU", "?"))
        elif last in self.outline.clauses and (inner := self.outline.clauses[str(last)][1]).relation == PROPOSITION:
            self.report(head, inner, box)
        elif said.predicate == "Complement" and self.is_modal(str(last), head):
            self.modals.append(head)
        elif said.predicate == "=" and said.kind == "logic" and head.box is not box and not said.state:
            if member := self.nodes.get(last):
                member.box, member.given = box, False
                add_tie(member, "Alternative", head, "EQU")
        elif dependent := self.node(last, box):
            self.connect(said, head, dependent)
            if said.state and box.parent is head.box and box.relation == "NEGATION":  # `is no cook`
                head.box, box.token = box, min(box.token, head.token)

    def is_modal(self, proposition: str, verb: DraftNode) -> bool:
        """Whether a verb is no more than the box of its infinitive, as in `have to`."""
        clause = self.outline.clauses.get(proposition)
        return verb.kind == "verb" and clause is not None and clause[1].relation in MODALITIES.values()

    def report(self, head: DraftNode, inner: SequenceBox, box: SequenceBox) -> None:
        head.clues.append(PROPOSITION)
        if inner is not box:
            head.constants.append((PROPOSITION, inner))

    def connect(self, said: Predication, head: DraftNode, dependent: DraftNode) -> None:
        if dependent.token < 0:
            dependent.token = min(head.token, head.box.token) - 0.9 if head.box.parent else head.token - 0.9
        if said.degree or said.predicate == "Than":
            quality = self.qualities.get(said.tokens, head)
            add_tie(quality.dependent("Grade") or quality, "Than", dependent)
        elif dependent.kind == "asked" and said.predicate in ("Count", "Measure"):
            head.constants.append(("Quantity" if said.predicate == "Count" else "Value", "?"))
            head.clues.append("how")
            self.draft.remove(dependent)
        elif said.kind == "anaphor":
            add_tie(head, "Anaphor", dependent, "ANA")
        elif said.predicate == "Member":
            add_tie(dependent, "Member", head, "Sub")
        elif said.predicate == "Among" and said.state:
            add_tie(head, "=", dependent)
        elif said.kind == "logic":
            add_tie(head, said.predicate, dependent)
        else:
            gloss = self.draft.glosses[said.tokens[0]] if len(said.tokens) == 1 else said.predicate
            add_tie(head, gloss, dependent, word=said.predicate)

    def add_tense(self, said: Predication, event: DraftNode) -> None:
        token = said.tokens[0] if said.tokens else event.token
        time = self.draft.add("tense", said.predicate, token + 0.01, event.box)
        time.gloss = said.predicate
        for node in self.holders.get(str(said.arguments[0]), [event]):
            add_tie(node, "Tense", time, "Time")


def _is_person(said: Predication) -> bool:
    return said.predicate == "=" and said.arguments[-1] in _PERSONS


def _gather(group: DraftNode) -> None:
    """What is said of all conjuncts is said of their group."""
    members = [own.dependent for own in group.ties if own.relation == "Member"]
    for use in [*members[0].uses] if members else ():
        alike = [own for own in use.head.ties if own.dependent in members and own.relation == use.relation]
        if use.head is not group and len(alike) == len(members):
            for own in alike:
                untie(own)
            add_tie(use.head, use.relation, group, use.label, use.word)
    group.given = True
