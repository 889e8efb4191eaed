r"""The dependencies of a directional proof: a functor heads each argument, under the number of its slot.

Slots are numbered as in CCGbank, from the result outwards, so the subject of `(np\s)/np` is 1 and its object 2.

>>> from lambent.logic.notation import read_type
>>> from lambent.logic.terms import App
>>> types = [read_type(text, "lambek") for text in ("np", r"(np\s)/np", "np")]
>>> slot_dependencies(App(App(Word(1), Word(2)), Word(0)), types)
[(1, '1', 0), (1, '2', 2)]
"""

from collections.abc import Sequence

from lambent.logic.dependencies import Dependency
from lambent.logic.terms import Term, Word, parts, spine
from lambent.logic.types import Type, arrows


def slot_dependencies(term: Term, types: Sequence[Type | None]) -> list[Dependency]:
    """Read the dependencies off a normal term, in order of dependent."""
    found: set[Dependency] = set()

    def head_of(part: Term) -> int | None:
        functor, arguments = spine(part)
        heads = [head_of(argument) for argument in arguments]
        if not isinstance(functor, Word):
            inner = [head_of(piece) for piece in parts(functor)]
            return next((head for head in (*inner, *heads) if head is not None), None)
        type_ = types[functor.index]
        slots = list(arrows(type_)) if type_ else []
        head: int | None = functor.index
        for position, (arrow, dependent) in enumerate(zip(slots, heads, strict=False)):
            if dependent is not None:
                found.add((functor.index, str(len(slots) - position), dependent))
            if arrow.argument is arrow.result:
                return dependent
        return head

    head_of(term)
    return sorted(found, key=lambda dependency: (dependency[2], dependency[0], dependency[1]))
