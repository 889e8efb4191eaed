"""The dependencies of a linear proof: who heads whom, in the convention of the source treebank.

A functor heads its argument under the label of the arrow, with these exceptions.

- A modifier, `X -mod-> X`, depends on its argument. One that modifies a coordination depends on each conjunct.
- So does a function word, whose arrow is labelled `inv` plus its relation: `n -invdet-> np`.
- A hypothesis stands for the word that withdraws it, or for the phrase that the conjuncts share.
- An infinitive or participle also heads what it understands, if the tokens have classes: see `control`.
- A comma that coordinates leaves the headship to the first conjunct.

The labels of Universal Dependencies bring that scheme's conventions.

- A coordinator whose arrows are labelled `conj` depends on the last conjunct, and the first heads the others.
- A relative pronoun, `(np -obj-> s) -invref-> np -acl:relcl-> np`, has no arc but that of its gap.
- The hypothesis in an open complement, `xcomp`, stands for the verb's object, or else for its subject.

>>> from lambent.logic.notation import read_type
>>> types = [read_type(text) for text in ("n -invdet-> np", "n", "np -su-> smain")]
>>> linear_dependencies(App(Word(2), App(Word(0), Word(1))), types)
[(1, 'det', 0), (2, 'su', 1)]
"""

from collections.abc import Collection, Container, Iterable, Sequence
from operator import itemgetter

from lambent.calculi.linear.control import Complement, understood
from lambent.calculi.linear.labels import COMPLEMENTS, CONJUNCT, DISTRIBUTED, INVERSE, MODIFIERS, RELATIONS
from lambent.logic.reduction import normalise
from lambent.logic.terms import App, Lam, Term, Var, Word
from lambent.logic.types import Arrow, Atom, Type, arrows
from lambent.record import Dependency

_UNIVERSAL_CONJUNCT, _RELATIVE = "conj", "invref"
_CONTROLLERS = ("obj", "iobj", "nsubj")
_BY_DEPENDENT = itemgetter(2, 0, 1)


def linear_dependencies(
    term: Term,
    types: Sequence[Type | None],
    commas: Container[int] = (),
    modifiers: Container[str] = MODIFIERS,
    classes: Sequence[Collection[str]] | None = None,
) -> list[Dependency]:
    """Read the dependencies off a checked term, in order of dependent. `commas` are the punctuation tokens."""
    reader = _Reader(types, commas, modifiers)
    try:
        reader.head(term, [])
    except _NotNormalError:
        return linear_dependencies(normalise(term), types, commas, modifiers, classes)
    reader.resolve_control()
    if classes and reader.complements:
        reader.found |= understood(reader.complements, reader.found, classes)
    return sorted(reader.found, key=_BY_DEPENDENT)


def controller(verb: int, dependencies: Iterable[Dependency]) -> int:
    """The dependent of `verb` that its open complement understands as its subject, or -1."""
    roles = sorted((label.partition(":")[0], dependent) for head, label, dependent in dependencies if head == verb)
    return next((dependent for wanted in _CONTROLLERS for role, dependent in roles if role == wanted), -1)


class _NotNormalError(Exception):
    pass


class _Reader:
    def __init__(self, types: Sequence[Type | None], commas: Container[int], modifiers: Container[str]) -> None:
        self.types, self.commas, self.modifiers = types, commas, modifiers
        self.found: set[Dependency] = set()
        self.assumed: dict[int, tuple[int, Type]] = {}
        self.conjuncts: dict[int, list[int]] = {}
        self.joined: dict[int, list[int]] = {}  # the later conjuncts of a first, until a function word takes them
        self.complements: list[Complement] = []
        self.understood: list[Dependency] = []  # with the number of words added to the verb, as the dependent

    def head(self, term: Term | int, supplied: list[int]) -> int:
        """The head word of `term` when it is applied to phrases with the heads `supplied`; -1 stands for none."""
        if isinstance(term, int):
            return term
        if type(term) is Word and not supplied:
            return term.index
        if type(term) is Lam:
            hidden = self.assumed.get(term.index)
            self.assumed[term.index] = supplied[0] if supplied else -1, term.type
            head = self.head(term.body, supplied[1:])
            if hidden:
                self.assumed[term.index] = hidden
            return head
        arguments: list[Term | int] = [*supplied[::-1]]
        while type(term) is App:
            arguments.append(term.argument)
            term = term.function
        if type(term) is Word:
            return self.consume(term.index, self.types[term.index], arguments)
        if type(term) is Var:
            return self.consume(*self.assumed[term.index], arguments)
        raise _NotNormalError

    def consume(self, head: int, arrow: Type | None, arguments: list[Term | int]) -> int:
        """Let a functor take its arguments from the end of the list, and give the head of the result."""
        while arguments and type(arrow) is Arrow:
            label = arrow.label
            if label in (CONJUNCT, _UNIVERSAL_CONJUNCT):
                head, arrow = self.coordinate(head, arrow, arguments)
                continue
            if label == _RELATIVE:
                head = self.head(arguments.pop(), [head] * len(self.hypotheses(arrow.argument)))
            elif self.passes_head(arrow):
                modified = self.head(arguments.pop(), [])
                if label in DISTRIBUTED and modified in self.conjuncts:
                    self.distribute(modified, label, head)
                else:
                    self.add(modified, label.removeprefix(INVERSE), head)
                    if modified in self.joined:
                        self.share(modified, label, head)
                head = modified
            else:
                gaps = []
                if type(arrow.argument) is Arrow:
                    filler = head + len(self.types) if label.startswith("xcomp") and head >= 0 else head
                    gaps = [filler] * len(self.hypotheses(arrow.argument))
                dependent = self.head(arguments.pop(), gaps)
                self.add(head, RELATIONS.get(label, label), dependent)
                if label in COMPLEMENTS and type(arrow.argument) is Atom and (head, label, dependent) in self.found:
                    self.complements.append(Complement(head, label, arrow.argument.name, dependent))
            arrow = arrow.result
        return head

    def coordinate(self, head: int, first: Arrow, arguments: list[Term | int]) -> tuple[int, Type]:
        """Take the conjuncts and what they share, and give the head and the type of the coordination."""
        conjuncts: list[tuple[Term | int, list[Arrow]]] = []
        arrow: Type = first
        while arguments and type(arrow) is Arrow and arrow.label == first.label:
            conjuncts.append((arguments.pop(), self.hypotheses(arrow.argument)))
            arrow = arrow.result
        shared: list[tuple[Arrow, int]] = []
        wanted = max(len(gaps) for _, gaps in conjuncts)
        kinds = {(gap.label, gap.argument) for _, gaps in conjuncts for gap in gaps}
        while arguments and type(arrow) is Arrow and (len(shared) < wanted or (arrow.label, arrow.argument) in kinds):
            shared.append((arrow, self.head(arguments.pop(), [])))
            arrow = arrow.result
        heads = [self.head(conjunct, _fillers(gaps, shared)) for conjunct, gaps in conjuncts]
        if first.label == _UNIVERSAL_CONJUNCT:
            return self.join(head, heads), arrow
        if head in self.commas:
            head = heads[0]
        for conjunct in heads:
            self.add(head, CONJUNCT, conjunct)
        self.conjuncts[head] = [*self.conjuncts.get(head, ()), *heads]
        return head, arrow

    def join(self, coordinator: int, conjuncts: list[int]) -> int:
        """Coordinate as Universal Dependencies does, and give the head."""
        first, *later = conjuncts
        for conjunct in later:
            self.add(first, _UNIVERSAL_CONJUNCT, conjunct)
        if coordinator not in self.commas:
            self.add(conjuncts[-1], "cc", coordinator)
        self.joined[first] = later
        return first

    def share(self, first: int, label: str, modifier: int) -> None:
        if label.startswith(INVERSE):
            del self.joined[first]
        for conjunct in self.joined.get(first, ()):
            self.add(conjunct, label, modifier)

    def resolve_control(self) -> None:
        """Give understood subjects their controllers, which may be understood subjects themselves."""
        waiting = self.understood
        while waiting:
            tried = [(edge, controller(edge[2] - len(self.types), self.found)) for edge in waiting]
            for (head, label, _), word in tried:
                self.add(head, label, word)
            waiting = [edge for edge, word in tried if word < 0]
            if len(waiting) == len(tried):
                return

    def distribute(self, coordination: int, label: str, modifier: int) -> None:
        for conjunct in self.conjuncts[coordination]:
            self.add(conjunct, label, modifier)

    def passes_head(self, arrow: Arrow) -> bool:
        if arrow.argument is arrow.result and arrow.label.partition(":")[0] in self.modifiers:
            return True
        return arrow.label.startswith(INVERSE)

    def hypotheses(self, type_: Type) -> list[Arrow]:
        """The arrows of an argument's type that stand for gaps in it, and not for its own role as a modifier."""
        gaps = []
        for arrow in arrows(type_):
            if arrow.label and self.passes_head(arrow):
                break
            gaps.append(arrow)
        return gaps

    def add(self, head: int, label: str, dependent: int) -> None:
        if head != dependent and 0 <= head < len(self.types) and dependent >= 0:
            if dependent < len(self.types):
                self.found.add((head, label, dependent))
            else:
                self.understood.append((head, label, dependent))


def _fillers(gaps: list[Arrow], shared: list[tuple[Arrow, int]]) -> list[int]:
    """The shared phrase for each gap of a conjunct: one with the gap's label and type if there is one."""
    left = list(shared)
    heads = [-1] * len(gaps)
    for fits in (_same_slot, _same_type, _same_shape):
        for position, gap in enumerate(gaps):
            if heads[position] < 0 and (found := next((pair for pair in left if fits(gap, pair[0])), None)):
                left.remove(found)
                heads[position] = found[1]
    return heads


def _same_slot(gap: Arrow, arrow: Arrow) -> bool:
    return gap.label == arrow.label and gap.argument is arrow.argument


def _same_type(gap: Arrow, arrow: Arrow) -> bool:
    return gap.argument is arrow.argument


def _same_shape(gap: Arrow, arrow: Arrow) -> bool:
    return type(gap.argument) is type(arrow.argument) or not gap.label
