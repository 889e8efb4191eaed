r"""One head for each token, as CoNLL-U needs it. A reading's dependencies may give a word several heads, or none.

>>> from lambent.logic.notation import read_type
>>> from lambent.logic.terms import App
>>> types = [read_type(text, "ccg") for text in ("NP/N", "N", r"S\NP")]
>>> sorted(_phrase_arcs(App(Word(2), App(Word(0), Word(1))), types, set()))
[(1, 'det', 0), (2, '1', 1)]
"""

from collections.abc import Container, Iterable, Sequence

from lambent.logic.terms import Fst, Lam, Pair, Rule, Snd, Term, Word, spine
from lambent.logic.types import Arrow, Atom, Type, arrows
from lambent.record import Dependency, Reading, Record, is_word

ROOT = -1
DependencyTree = list[tuple[int, str]]  # the head of each token and the label of its arc


def tree_of(record: Record, reading: Reading) -> DependencyTree:
    """The record's labelled graph for its first reading, and else a tree that is read off the proof."""
    graph = record.graph
    if graph and graph.labels and reading is record.readings[0]:
        return list(zip(graph.heads, map(_relation, graph.labels), strict=True))
    marks = {index for index, token in enumerate(record.tokens) if not is_word(token.form)}
    if reading.derivation:
        return _spanning(_phrase_arcs(reading.term, reading.types, marks), len(record.tokens), marks)
    arcs = sorted(reading.dependencies, key=lambda arc: not graph or graph.heads[arc[2]] != arc[0])
    return _spanning(arcs, len(record.tokens), marks)


def label_of(slot: str) -> str:
    """A label has to start with a letter, so slot 1 is `arg1`."""
    return f"arg{slot}" if slot.isdigit() else slot or "dep"


def _relation(label: str) -> str:
    """A graph's label without what only extraction needs: `cnj/crd/conj` is `cnj`, and `su*` is `su`."""
    return label.partition("/")[0].removesuffix("*")


def _spanning(arcs: Iterable[Dependency], length: int, marks: Container[int]) -> DependencyTree:
    """Keep the first arc into each token that closes no cycle, and hang what is left from the root."""
    kept: dict[int, tuple[int, str]] = {}
    for head, label, dependent in arcs:
        above = head
        while above in kept and above != dependent:
            above = kept[above][0]
        if above != dependent:
            kept.setdefault(dependent, (head, label_of(label)))
    heads = {head for head, _ in kept.values()}
    root = min(set(range(length)) - kept.keys(), key=lambda index: (index not in heads, index in marks, index))
    kept[root] = ROOT, "root"
    return [kept.get(index) or (root, "punct" if index in marks else "dep") for index in range(length)]


def _phrase_arcs(term: Term, types: Sequence[Type | None], marks: Container[int]) -> list[Dependency]:
    """A functor heads its arguments, unless it is a modifier, a determiner, a coordinator or punctuation."""
    arcs: list[Dependency] = []

    def attach(head: int | None, label: str, dependent: int | None) -> int | None:
        if head is not None and dependent is not None:
            arcs.append((head, "punct" if dependent in marks else label, dependent))
        return dependent if head is None else head

    def head_of(part: Term) -> int | None:
        functor, arguments = spine(part)
        head, roles = None, list[str]()
        match functor:
            case Word(index):
                head, roles = index, _roles(types[index])
            case Lam(_, _, body):
                head = head_of(body)
            case Rule(_, body):
                head, roles = head_of(body), ["mod"]
            case Pair(left, right):
                head = attach(head_of(left), "dep", head_of(right))
            case Fst(pair) | Snd(pair):
                head = head_of(pair)
        for place, argument in enumerate(arguments):
            role, other = roles[place] if place < len(roles) else str(len(arguments) - place), head_of(argument)
            head = attach(head, role, other) if role.isdigit() and head not in marks else attach(other, role, head)
        return head

    head_of(term)
    return arcs


def _roles(type_: Type | None) -> list[str]:
    """For each argument, the number of its slot if it depends on the functor, and else the functor's own label."""
    slots = [*arrows(type_)] if type_ else []
    if not slots:  # only CCG's coordinator is an atom that takes arguments
        return ["cc", "conj"]
    return [
        "mod" if arrow.argument is arrow.result else "det" if _is_determiner(arrow) else str(len(slots) - place)
        for place, arrow in enumerate(slots)
    ]


def _is_determiner(arrow: Arrow) -> bool:
    return [part.name.lower() for part in (arrow.argument, arrow.result) if isinstance(part, Atom)] == ["n", "np"]
