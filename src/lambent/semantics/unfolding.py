r"""Unfolding turns the value of a sentence into its logical form, by giving each λ an entity for its argument.

Besides NLTK's connectives and quantifiers, these constants mean something. `common.meanings` shows their use.

| Constant | Says |
|---|---|
| `Some(\x.R, \x.S)` | a noun phrase, whose marks say what kind it is |
| `As(x, p)` | the noun phrase that `p` starts with is about `x`, as in an apposition |
| `Joined(x, C, \y.A, \y.B)` | `x` is the two conjuncts under the connective `C` |
| `State(e, \x.p)` | `p` holds of the subject of the state `e` |
| `Predicate(x, V, W)` | the verb phrase `V`, which is `W` with its modifiers, holds of `x` |
| `Elided(x, \e.p, q)`, `Again(\e.p, q)` | the last verb phrase or clause once more, with `p`; `q` if there is none |
| `Whether` | the clause is a question, as it is if it has something `Asked` |
| `Describing(x, p)` | a `Relative` in `p` is `x` |
| `Inner(x, \y.D, p)`, `InnerEvent` | `D` describes the first entity in `p`, or else `x` |
| `Doing(x, \e.D)` | `D` describes `x` if that is an event, or else the next event |
| `That(p)`, `Given(p)` | a proposition; the event of a clause that is taken as true |
"""

from collections.abc import Callable
from typing import ClassVar

from lambent.logic.errors import LambentError
from lambent.semantics.degrees import compare
from lambent.semantics.events import raise_negation, settle_event
from lambent.semantics.forms import MARKS, Entity, Fact, Item, Operation, Phrase, kind_of
from lambent.semantics.nominals import link_inversely, settle_nominal
from lambent.semantics.values import Node, Occurrence, Value, is_about_event

_CONNECTIVES = {"|": "or", "->": "if", "<->": "iff"}
_CLAUSES = {"That": "content", "Given": "given"}


def _nothing(_: Value) -> Value:
    return ()


class Unfolder:
    """One serves all the sentences of a discourse, since an ellipsis looks back."""

    def __init__(self) -> None:
        self.last_clause: tuple[Value, Value] | None = None  # its subject and its verb phrase
        self.unfinished: Value = None  # the verb phrase that is being unfolded, without its modifiers
        self.copying = self.contrasted = False
        self.side: int | None = None  # the conjunct of `but` that is being unfolded alone
        self.last_noun: Fact | None = None
        self.proposition: Entity | None = None
        self.described: Entity | None = None
        self.waiting: list[tuple[str, Value]] = []  # descriptions for the next entity of a sort
        self.comparing: list[Fact] = []
        self.names: list[Entity] = []

    def unfold(self, value: Value) -> list[Item]:
        self.proposition = self.described = self.unfinished = self.side = None
        self.copying = False
        self.waiting, self.comparing, self.names = [], [], []
        try:
            items = self.items(value)
        except (TypeError, AttributeError) as error:  # a constant's own type is not checked when an entry is read
            raise LambentError("an entry gives a constant of the logic an argument of the wrong type") from error
        if self.comparing:
            compare(self.comparing)
        return items

    def items(self, value: Value) -> list[Item]:
        items: list[Item] = []
        self.add(value, items)
        return items

    def add(self, value: Value, items: list[Item]) -> None:
        while type(value) is tuple:
            if not value:
                return
            if value[0]:
                self.add(value[0], items)
            value = value[1]
        head = value.head
        if head in MARKS and len(value.arguments) == 1:
            if type(entity := value.arguments[0]) is Entity:
                entity.marks.setdefault(head, []).append(value.word)
        elif step := self.STEPS.get((head, len(value.arguments))):
            step(self, value, items)
        else:
            self.fact(value, items)

    def fact(self, node: Node, items: list[Item]) -> None:
        word, arguments = node.word, list(node.arguments)
        fact = Fact(word.symbol if node.head == "@" else str(node.head), arguments, word)
        for place, argument in enumerate(arguments):
            if type(argument) is not Entity:
                arguments[place] = self.entity(argument, fact, items)
        items.append(fact)
        if not arguments:
            fact.kind = "discourse" if node.head == "Contrast" else "logic"
            return
        first = arguments[0]
        if len(arguments) > 1:
            arguments[1].link = fact
        if node.head == "@" or fact.predicate[0].islower():
            fact.kind = "preposition" if len(arguments) > 1 else kind_of(word, first)
            if "comparative" in word.classes:
                self.comparing.append(fact)
        elif node.head == "Subject" and first.sort == "x":  # of a noun that heads a clause
            fact.predicate = "="
        elif node.head in ("Than", "Graded"):
            self.comparing.append(fact)
        elif node.head == "Asked":
            self.question(node, items)
        fact.state = first.state
        (first.state or first).facts.append(fact)
        if first.sort == "p" and "negation-raising" in word.classes:
            raise_negation(items)

    def entity(self, term: Value, fact: Fact, items: list[Item]) -> Entity:
        """An argument that is no variable. A complex formula, or a λ that a constant takes, is a proposition."""
        if type(term) is Node and not term.arguments:
            return Entity("c", term.word, name=term.word.symbol if term.head == "@" else str(term.head))
        if type(term) is Node and (term.head, len(term.arguments)) not in self.STEPS and term.head not in _CLAUSES:
            return self.description(term, items)
        operator = _CLAUSES.get(str(term.head)) if type(term) is Node else None
        outer = self.proposition
        self.proposition = proposition = Entity("p", fact.word, link=fact)
        content = self.items(term.arguments[0] if operator else _closed(term, fact.word))
        self.proposition = outer
        items.append(Operation(operator or "content", [content], fact.word, proposition))
        return proposition

    def description(self, term: Node, items: list[Item]) -> Entity:
        """`iota x.p`, or a term such as `father(y)`, which is the `x` of `father(x,y)`."""
        said = term.arguments[0] if term.head == "iota" else lambda x: Node(term.head, (x, *term.arguments), term.word)
        items.append(phrase := self.described_by(said, term.word))
        phrase.entity.marks["Definite"] = [term.word]
        return phrase.entity

    def some(self, node: Node, items: list[Item]) -> None:
        phrase = self.described_by(node.arguments[0], node.word)
        items.append(phrase)
        self.add(node.arguments[1](phrase.entity), phrase.scope)
        settle_nominal(phrase)
        if "Owned" in phrase.entity.marks or "Definite" in phrase.entity.marks:
            link_inversely(phrase)
        if denials := phrase.entity.marks.get("Denied"):  # `not everyone`, where `not` modifies the noun
            items[-1] = Operation("not", [[phrase]], denials[0])

    def described_by(self, restrictor: Value, word: Occurrence) -> Phrase:
        phrase = Phrase(entity := Entity("x", word), [], [])
        further = self.claimed("x") if self.waiting else []
        for description in (restrictor, *further):
            self.add(description(entity), phrase.restrictor)
        if marks := entity.marks:
            entity.host = self.described if "Relative" in marks else self.proposition if "Understood" in marks else None
            if "Named" in marks:
                self.names.append(entity)
            elif "Another" in marks and (noun := self.last_noun) and not entity.noun():
                entity.facts.insert(0, Fact(noun.predicate, [entity], noun.word, "noun"))
                phrase.restrictor.insert(0, entity.facts[0])
        self.last_noun = entity.noun() or self.last_noun
        return phrase

    def claimed(self, sort: str) -> list[Value]:
        found = [description for own, description in self.waiting if own == sort]
        self.waiting = [pair for pair in self.waiting if pair[0] != sort]
        return found

    def exists(self, node: Node, items: list[Item]) -> None:
        [body] = node.arguments
        if not is_about_event(body):
            self.some(Node("Some", (body, _nothing), node.word), items)
            return
        items.append(phrase := Phrase(event := Entity("e", node.word), [], []))
        further = self.claimed("e") if self.waiting else []
        for description in (body, *further):
            self.add(description(event), phrase.scope)
        settle_event(phrase)

    def universal(self, node: Node, items: list[Item]) -> None:
        entity = Entity("x", node.word, {"Every": [node.word]})
        body = node.arguments[0](entity)
        given, scope = body.arguments if type(body) is Node and body.head == "->" else ((), body)
        items.append(phrase := Phrase(entity, self.items(given), self.items(scope)))
        settle_nominal(phrase)

    def negation(self, node: Node, items: list[Item]) -> None:
        """`Is not a cat but a dog` is unfolded again for each conjunct, and only the first is negated."""
        self.contrasted = False
        negated, affirmed = self.items(node.arguments[0]), []
        if self.contrasted and self.side is None:
            self.side = 0
            negated = self.items(node.arguments[0])
            self.side = 1
            affirmed = self.items(node.arguments[0])
            self.side, self.contrasted = None, False
        items += [Operation("not", [negated], node.word), *affirmed] if negated else affirmed

    def connective(self, node: Node, items: list[Item]) -> None:
        operator, parts = _CONNECTIVES[str(node.head)], list[list[Item]]()
        for part in map(self.items, node.arguments):
            nested = part[0] if len(part) == 1 else None
            flat = type(nested) is Operation and nested.operator == operator == "or"
            parts += nested.parts if flat and type(nested) is Operation else [part]
        items.append(Operation(operator, parts, node.word))

    def equation(self, node: Node, items: list[Item]) -> None:
        if node.arguments[0] is not node.arguments[1]:
            self.fact(node, items)

    def question(self, node: Node, _items: list[Item]) -> None:
        if self.proposition:
            self.proposition.marks["Asked"] = [node.word]

    def merged(self, node: Node, items: list[Item]) -> None:
        entity, said = node.arguments
        if type(said) is not Node or said.head != "Some" or type(entity) is not Entity or entity.state:
            self.add(said, items)
            return
        for description in said.arguments:
            self.add(description(entity), items)

    def joined(self, node: Node, items: list[Item]) -> None:
        entity, connective, *conjuncts = node.arguments
        if type(entity) is not Entity or entity.sort != "x" or entity.members or entity.state:
            self.add(connective(conjuncts[0](entity))(conjuncts[1](entity)), items)
            return
        sample = connective(())(())
        if type(sample) is tuple and type(sample[1]) is tuple and sample[1]:  # `but`
            self.contrasted = True
            if self.side is not None:
                self.add(conjuncts[self.side](entity), items)
                return
        neither = type(sample) is tuple and type(sample[0]) is Node and sample[0].head == "-"
        entity.disjunctive = (neither or type(sample) is Node) and not entity.noun()
        if neither:
            entity.marks["No"] = [node.word]
        entity.word = node.word
        for conjunct in conjuncts:
            settle_nominal(member := self.described_by(conjunct, node.word))
            inner = member.entity
            alike = inner.members and not member.restrictor and inner.disjunctive == entity.disjunctive
            entity.members += inner.members if alike and inner.marks.keys() <= entity.marks.keys() else (member,)

    def state(self, node: Node, items: list[Item]) -> None:
        state, description = node.arguments
        if not (holder := state.filler("Subject")):
            items.append(phrase := Phrase(holder := Entity("x", node.word), [], []))
            items = phrase.scope
        state.host, outer, holder.state = holder, holder.state, state
        self.add(description(holder), items)
        holder.state = outer

    def predicate(self, node: Node, items: list[Item]) -> None:
        subject, modified, bare = node.arguments
        outer, self.unfinished = self.unfinished, bare
        self.add(modified(subject)(_nothing), items)
        self.unfinished, self.last_clause = outer, (subject, modified)

    def elided(self, node: Node, items: list[Item]) -> None:
        """In an adverbial clause the verb phrase is the one that it modifies: `Ada left after Bo did`."""
        *own, description, otherwise = node.arguments
        last = self.last_clause
        subject, antecedent = last or (None, None)
        adverbial = self.proposition and self.proposition.link and self.proposition.link.predicate != "Complement"
        antecedent = self.unfinished if adverbial and self.unfinished else antecedent
        if not antecedent or self.copying:
            self.add(otherwise, items)
            return
        self.copying = True
        self.add(antecedent(own[0] if own else subject)(description), items)
        self.copying, self.last_clause = False, last

    def describing(self, node: Node, items: list[Item]) -> None:
        outer, self.described = self.described, node.arguments[0] if type(node.arguments[0]) is Entity else None
        self.add(node.arguments[1], items)
        self.described = outer

    def inner(self, node: Node, items: list[Item]) -> None:
        host, description, said = node.arguments
        self.waiting.append(("x" if node.head == "Inner" else "e", description))
        self.add(said, items)
        if self.waiting and self.waiting[-1][1] is description:
            self.add(self.waiting.pop()[1](host), items)

    def doing(self, node: Node, items: list[Item]) -> None:
        host, description = node.arguments
        if type(host) is Entity and host.sort == "e":
            self.add(description(host), items)
        elif type(host) is Entity and host.state:
            self.add(description(host.state), items)
        else:
            self.waiting.append(("e", description))

    # By a constant and the number of its arguments.
    STEPS: ClassVar[dict[tuple[str | int, int], Callable[["Unfolder", Node, list[Item]], None]]] = {
        **{("|", 2): connective, ("->", 2): connective, ("<->", 2): connective},
        **{("-", 1): negation, ("exists", 1): exists, ("all", 1): universal, ("=", 2): equation},
        **{("Some", 2): some, ("As", 2): merged, ("Joined", 4): joined, ("State", 2): state, ("Whether", 0): question},
        **{("Predicate", 3): predicate, ("Elided", 3): elided, ("Again", 2): elided, ("Describing", 2): describing},
        **{("Doing", 2): doing, ("Inner", 3): inner, ("InnerEvent", 3): inner},
    }


def _closed(term: Value, word: Occurrence) -> Value:
    if type(term) is tuple or type(term) is Node:
        return term
    return Node("Some", (lambda entity: _closed(term(entity), word), _nothing), word)
