"""The eliminations by which the backward search would find a given proof: what a splitter learns and is scored on.

>>> from lambent.logic.notation import read_type
>>> from lambent.logic.terms import App, Word
>>> premises = Premises([read_type(text) for text in ("np", "np -obj1-> np -su-> smain", "np")])
>>> for sequent, split in eliminations(premises, App(App(Word(1), Word(2)), Word(0)), read_type("smain")):
...     print(f"{sequent.premises:03b} {split.argument:03b}", sequent.goal)
110 100 np -su-> smain
111 001 smain
"""

from lambent.logic.reduction import normalise
from lambent.logic.terms import Lam, Term, Var, spine
from lambent.logic.types import Arrow, Type
from lambent.parsing.backward.sequents import Premise, Premises, Sequent, Slot, Split, introduce


class OutOfReachError(Exception):
    """The proof withdraws the argument of a modifier, or has an argument without premises, as the search never does."""


def eliminations(premises: Premises, term: Term, goal: Type) -> list[tuple[Sequent, Split]]:
    """The sequent and the split of each elimination in a checked proof, innermost first."""
    bound: dict[Term, Premise] = {premise.term: premise for premise in premises.members(premises.words)}
    steps: list[tuple[Sequent, Split]] = []

    def fill(part: Term, slot: Slot) -> int:
        """The premises of `part`, which fills `slot`."""
        if part in bound and premises.axiom(bound[part].bit, slot):
            return bound[part].bit
        missing: list[Term] = []
        for hypothesis in slot.hypotheses:
            if isinstance(part, Lam):
                bound[Var(part.index)], part = hypothesis, part.body
            else:
                missing.append(variable := Var(-1 - hypothesis.number))
                bound[variable] = hypothesis
        functor, arguments = spine(part)
        if isinstance(functor, Lam):
            raise OutOfReachError
        head, arguments = bound[functor], arguments + missing
        used = head.bit
        for arity, (argument, inner) in enumerate(zip(arguments, head.slots, strict=False), 1):
            split = Split(head.number, fill(argument, inner))
            if not split.argument:
                raise OutOfReachError
            used += split.argument
            steps.append((Sequent(used, inner.arrow.result, head.number if arity < len(arguments) else None), split))
        return used - introduce(0, slot).premises

    fill(normalise(term), premises.slot(Arrow(goal, goal)))
    return steps
