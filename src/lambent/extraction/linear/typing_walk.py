"""The walk that gives each word its type and the sentence its term.

Types flow down: a phrase is asked for a type, its arguments for atoms, its modifiers for `T -> T`, and its head for
the functor from those arguments. Hypotheses flow up, from each gap to the binder or coordinator that withdraws it.
"""

from collections.abc import Mapping
from operator import itemgetter
from typing import NamedTuple

from lambent.calculi.linear.labels import INVERSE
from lambent.corpora.graph import CONJUNCT, HEAD, Phrase
from lambent.extraction.linear.ellipsis import SHARED
from lambent.extraction.linear.tables import Role, Tables
from lambent.logic.terms import App, Lam, Term, Var, Word
from lambent.logic.types import Arrow, Atom, Type

# Each modifier of a modifier doubles the type. Past this size the head takes its modifiers as arguments instead.
_LARGEST_MODIFIED = 32
# A coordinator's type repeats that of its phrase for each conjunct. Past this size the conjuncts keep their atoms.
_LARGEST_COORDINATED = 128
_FUNCTOR = Role("", -2, False, None)
_BY_RANK = itemgetter(0)


class UnboundGapError(Exception):
    """The gaps of `indices` do not stand where a binder or a coordinator can withdraw them."""

    def __init__(self, indices: set[int]) -> None:
        self.indices = indices


class _Hypothesis(NamedTuple):
    gap: int
    variable: int
    type: Type
    role: Role


_Argument = tuple[int, str, Type, Term]  # rank, label, type, term


class TypingWalk:
    """Types one sentence. Each phrase has a daughter `hd`; `categories` are those of the antecedents, by index."""

    def __init__(self, tables: Tables, length: int, categories: Mapping[int, str]) -> None:
        self.tables, self.roles, self.atom_of, self.categories = tables, tables.roles, tables.atom_of, categories
        self.types: list[Type | None] = [None] * length
        self.free: list[_Hypothesis] = []
        self.bound: set[int] = set()
        self.unused: set[int] = set()
        self.variables = 0

    def sentence(self, root: Phrase, goal: Type) -> Term:
        term = self.prove(root, goal, _FUNCTOR)
        if unbound := self.unused | {hypothesis.gap for hypothesis in self.free}:
            raise UnboundGapError(unbound)
        return term

    def prove(self, phrase: Phrase, wanted: Type, role: Role) -> Term:
        """The term that gives `phrase` the type `wanted`, where it is used in `role`."""
        if phrase.position >= 0:
            self.types[phrase.position] = wanted
            return Word(phrase.position)
        if not phrase.daughters:
            self.variables += 1
            self.free.append(_Hypothesis(phrase.index, self.variables, wanted, role))
            return Var(self.variables)
        modifiers: list[Phrase] = []
        head, complements, coordinates = phrase, [], False
        for daughter in phrase.daughters:
            if daughter.relation == HEAD:
                head, before = daughter, len(modifiers)
            elif self.roles[daughter.relation].modifies and wanted.size <= _LARGEST_MODIFIED:
                modifiers.append(daughter)
            else:
                complements.append(daughter)
                coordinates |= daughter.relation == CONJUNCT
        arguments = []
        if coordinates:
            arguments = self.coordination(phrase, head, complements, wanted)
        elif complements:
            for daughter in complements:
                arguments.append(self.argument(daughter, head, wanted))
            arguments.sort(key=_BY_RANK)
        functor = wanted
        for _, label, type_, _ in reversed(arguments):
            functor = Arrow(type_, functor, label)
        term = self.prove(head, functor, _FUNCTOR if arguments or modifiers else role)
        for argument in arguments:
            term = App(term, argument[3])
        if len(modifiers) > 1:
            verbal = phrase.category in self.tables.verbal
            modifiers = modifiers[::-1] if verbal else modifiers[:before][::-1] + modifiers[before:]
        for modifier in modifiers:
            term = App(self.prove(modifier, Arrow(wanted, wanted, self.roles[modifier.relation].label), _FUNCTOR), term)
        return term

    def argument(self, phrase: Phrase, head: Phrase, wanted: Type) -> _Argument:
        """An argument of `head`, abstracted over the gap that `head` binds in it, if there is one."""
        role, mark = self.roles[phrase.relation], len(self.free)
        if head.index:
            self.bound.add(head.index)
        type_ = role.atom or self.atom(phrase)
        if type_ is wanted and ":" in role.label and (kind := role.label.partition(":")[0]) in self.tables.modifiers:
            type_ = Atom(kind)  # `np -obl:arg-> np` would be read as a modifier
        term = self.prove(phrase, type_, role)
        if head.index:
            self.bound.discard(head.index)
            type_, term = _abstract(self.withdraw(mark, {head.index}), type_, term)
        return role.rank, role.label, type_, term

    def coordination(self, phrase: Phrase, head: Phrase, complements: list[Phrase], wanted: Type) -> list[_Argument]:
        """The arguments of a coordinator: the conjuncts, each abstracted over what they share, and then that."""
        shared = {daughter.index: daughter for daughter in complements if daughter.relation == SHARED}
        role = self.roles[CONJUNCT]
        uneven = wanted is self.atom_of[phrase.category] or wanted.size > _LARGEST_COORDINATED
        arguments: list[_Argument] = []
        uses: dict[int, list[_Hypothesis]] = {}
        for daughter in complements:
            if daughter.relation == CONJUNCT:
                type_, mark = self.atom(daughter) if uneven else wanted, len(self.free)
                term = self.prove(daughter, type_, _FUNCTOR)
                hypotheses = self.withdraw(mark, set(shared))
                for hypothesis in hypotheses:
                    uses.setdefault(hypothesis.gap, []).append(hypothesis)
                arguments.append((role.rank, role.label, *_abstract(hypotheses, type_, term)))
            elif daughter.relation != SHARED:
                arguments.append(self.argument(daughter, head, wanted))
        arguments.sort(key=_BY_RANK)
        self.unused |= shared.keys() - uses.keys()
        for first, *others in sorted(uses.values(), key=lambda alike: _order(alike[0])):
            label = _label(first) if all(_label(other) == _label(first) for other in others) else ""
            role = Role(label, first.role.rank, False, None)
            arguments.append((role.rank, label, first.type, self.prove(shared[first.gap], first.type, role)))
        return arguments

    def atom(self, phrase: Phrase) -> Type:
        if phrase.daughters or phrase.position >= 0:
            return self.atom_of[phrase.category]
        category = self.categories.get(phrase.index, "")
        return self.atom_of[self.tables.gap_atoms.get(category, category) if phrase.index in self.bound else category]

    def withdraw(self, mark: int, gaps: set[int]) -> list[_Hypothesis]:
        """Take the hypotheses for `gaps` out of those that were assumed since `mark`."""
        recent = self.free[mark:]
        self.free[mark:] = [hypothesis for hypothesis in recent if hypothesis.gap not in gaps]
        return sorted((hypothesis for hypothesis in recent if hypothesis.gap in gaps), key=_order)


def _order(hypothesis: _Hypothesis) -> tuple[int, int]:
    return hypothesis.role.rank, hypothesis.gap


def _label(hypothesis: _Hypothesis) -> str:
    """A hypothesis projects a dependency only if it is a plain argument."""
    role = hypothesis.role
    return "" if role.modifies or role.label.startswith(INVERSE) else role.label


def _abstract(hypotheses: list[_Hypothesis], type_: Type, term: Term) -> tuple[Type, Term]:
    for hypothesis in reversed(hypotheses):
        variable = Var(hypothesis.variable)
        label = "" if term == variable else _label(hypothesis)
        type_ = Arrow(hypothesis.type, type_, label)
        if isinstance(term, App) and term.argument == variable and label and label == hypothesis.role.label:
            term = term.function
        else:
            term = Lam(hypothesis.variable, hypothesis.type, term)
    return type_, term
