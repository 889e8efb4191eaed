"""Whether a record's graph is a tree, and says what its first reading does."""

from collections.abc import Sequence

from lambent.calculi import calculus_of
from lambent.calculi.linear.labels import CONJUNCT
from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof
from lambent.logic.types import Atom, order
from lambent.record import Arcs, Reading, Record, is_word


def check_graph(graph: Arcs, record: Record) -> None:
    if _has_cycle(graph.heads):
        raise ProofError("the heads of the graph form a cycle")
    for reading in record.readings[:1]:
        if graph.labels:
            _check_arcs(graph, reading, record)
        elif reading.derivation and calculus_of(record).combinatory:
            _head_of(reading.derivation, graph.heads)
        elif all(order(type_) < 2 for type_ in filter(None, reading.types)):
            _check_neighbours(graph, reading)


def _check_arcs(graph: Arcs, reading: Reading, record: Record) -> None:
    """Each arc is a dependency, unless extraction has regrouped a phrase that no proof could have as it was.

    Extraction puts a prefix before a relation that would clash with one of its own, as a second head does.
    """
    if record.modifiers or not any(label for _, label, _ in reading.dependencies):
        return  # other tables, or none, have labelled the proof
    proved: dict[tuple[int, int], set[str]] = {}
    for head, label, dependent in reading.dependencies:
        proved.setdefault((head, dependent), set()).add(label)
    for word, (head, label) in enumerate(zip(graph.heads, graph.labels, strict=True)):
        labels = proved.get((head, word))
        if head < 0 or (labels and label in labels) or not is_word(record.tokens[word].form):
            continue
        if not labels:
            if not _may_regroup(graph):
                raise ProofError(f"the graph gives token {word} a head that the proof does not")
            continue
        relation = label.partition("/")[0].rstrip("*")
        agrees = any(own.endswith((relation, CONJUNCT)) for own in labels)
        if not (agrees or _may_be_renamed(relation, record)):
            raise ProofError(f"the graph makes token {word} {relation}, and the proof {min(labels)}")


def _may_regroup(graph: Arcs) -> bool:
    """Whether there is a coordination, a unit or an ellipsis, whose labels say more than a relation."""
    return any("/" in label or "*" in label or label.startswith((CONJUNCT, "conj")) for label in graph.labels)


def _may_be_renamed(relation: str, record: Record) -> bool:
    """Format 1 does not say if a user's tables gave the proof other labels. Then it has the graph's nowhere."""
    return bool(record.shallow) and all(label != relation for _, label, _ in record.readings[0].dependencies)


def _head_of(step: Proof, heads: Sequence[int]) -> int:
    """The head word of a derivation in which each step joins two heads by an arc."""
    if len(step.premises) != 2 or step.rule == "glue":
        return max((_head_of(premise, heads) for premise in step.premises), default=step.index or 0)
    left, right = (_head_of(premise, heads) for premise in step.premises)
    if heads[left] != right and heads[right] != left:
        raise ProofError(f"the proof joins the tokens {left} and {right}, and the graph does not")
    return right if heads[left] == right else left


def _check_neighbours(graph: Arcs, reading: Reading) -> None:
    """Where no word passes a role on, one that is no functor has a dependency with its head."""
    linked = {frozenset((head, dependent)) for head, _, dependent in reading.dependencies}
    for word, head in enumerate(graph.heads):
        if head >= 0 and isinstance(reading.types[word], Atom) and frozenset((head, word)) not in linked:
            raise ProofError(f"the graph gives token {word} a head that the proof does not")


def _has_cycle(heads: Sequence[int]) -> bool:
    above = [*heads, -1]  # so the root's head, -1, is its own
    for _ in range(len(heads).bit_length()):
        above = [above[head] for head in above]
    return max(above) >= 0
