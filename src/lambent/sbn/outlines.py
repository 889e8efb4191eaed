"""An outline has the boxes of a discourse representation as the meaning bank draws them, and what stands in each.

The bank has no box for a question, a command or an infinitive, and writes a universal with two negations.
"""

from collections import defaultdict

from lambent.sbn.drafts import SequenceDraft
from lambent.sbn.sequences import PROPOSITION, SequenceBox
from lambent.semantics.drs import Complex, Drs, Predication, Referent, boxes, predications

TENSES = frozenset({"Past", "Present", "Future", "Conditional"})
MODALITIES = {"Possible": "POSSIBILITY", "Necessary": "NECESSITY"}
_DESCRIBING = ("noun", "adjective")
_CORE = ("Subject", "Object", "Recipient")


class BoxOutline:
    """`about` has the conditions on each first argument, and `clauses` what each proposition says, with its box."""

    def __init__(self, drs: Drs, draft: SequenceDraft) -> None:
        self.draft = draft
        self.referents: list[tuple[Referent, SequenceBox]] = []
        self.conditions: list[tuple[Predication, SequenceBox]] = []
        self.clauses: dict[str, tuple[Drs, SequenceBox]] = {}
        self.about: dict[object, list[Predication]] = defaultdict(list)
        self.taking: dict[object, Predication] = {}
        self.plain = {said.tokens for said in predications(drs) if not said.state and said.kind in _DESCRIBING}
        for said in filter(self.is_original, predications(drs)):
            if said.arguments:
                self.about[said.arguments[0]].append(said)
            if len(said.arguments) == 2:
                self.taking[said.arguments[1]] = said
        self.fill(drs, draft.boxes[0])

    def is_original(self, said: Predication) -> bool:
        """Whether a condition is no copy: `Ada and Bo are poets` says `poet` of each of them too."""
        return not (said.state and said.kind in _DESCRIBING and said.tokens in self.plain)

    def fill(self, drs: Drs, box: SequenceBox) -> None:
        self.referents += [(referent, box) for referent in drs.referents]
        for condition in drs.conditions:
            if isinstance(condition, Complex):
                self.nest(condition, box)
            elif self.is_original(condition):
                self.conditions.append((condition, box))

    def nest(self, condition: Complex, box: SequenceBox) -> None:
        token, parts, open_ = condition.tokens[0] if condition.tokens else box.token, condition.boxes, self.draft.open
        match condition.operator:
            case "not":
                self.fill(parts[0], open_("NEGATION", box, token))
            case "content":
                self.clause(str(condition.arguments[0]), parts[0], box, token)
            case "every":
                self.universal(parts[0], parts[1], open_("NEGATION", box, token))
            case "or":
                neither = open_("NEGATION", box, token)
                for part in parts:
                    self.fill(part, open_("NEGATION", neither, token))
            case "if" | "iff":
                first, second = sorted(parts, key=_start)
                self.fill(first, box)
                self.fill(second, open_("CONSEQUENCE" if first is parts[0] else "PRECONDITION", box, _start(second)))
            case operator:
                self.conditions.append((Predication(operator, condition.arguments, tokens=condition.tokens), box))
                for part in parts:
                    self.fill(part, box)

    def universal(self, restrictor: Drs, scope: Drs, outer: SequenceBox) -> None:
        """A restrictor that is worded after its scope is written after it too, as a continuation of its box."""
        start = _start(scope)
        inner = self.draft.open("NEGATION", outer, start)
        if start < outer.token:
            outer.token, outer = start, self.draft.open("CONJUNCTION", outer, outer.token)
        self.fill(restrictor, outer)
        self.fill(scope, inner)

    def clause(self, name: str, content: Drs, box: SequenceBox, token: float) -> None:
        modalities = [MODALITIES[said.predicate] for said in self.about[name] if said.predicate in MODALITIES]
        if modalities:
            box = self.draft.open(modalities[0], box, token)
        elif self.is_reported(name, content):
            box = self.draft.open(PROPOSITION, box, _start(content))
        self.clauses[name] = content, box
        self.fill(content, box)

    def is_reported(self, name: str, content: Drs) -> bool:
        """Whether a clause is an argument, with a tense and a subject of its own."""
        taker, event = self.taking.get(name), main_event(content)
        if not taker or not event or taker.kind == "preposition":
            return False
        shared = {said.arguments[-1] for said in self.about[taker.arguments[0]] if said.predicate in _CORE}
        own = {said.predicate: said.arguments[-1] for said in self.about[event]}
        subject = own.get("Subject") or own.get("Object")
        return not TENSES.isdisjoint(own) and subject not in (*shared, taker.arguments[0])


def main_event(content: Drs) -> str | None:
    return next((own.name for box in boxes(content) for own in box.referents if own.name[0] == "e"), None)


def _start(drs: Drs) -> float:
    return min((token for box in boxes(drs) for own in box.referents for token in own.tokens), default=0)
