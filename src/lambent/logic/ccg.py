r"""Combinatory Categorial Grammar: the combinators, the checker of derivations, and their terms.

| Rule | Premises | Conclusion | Term |
|---|---|---|---|
| `fa`, `ba` | `X/Y Y`, `Y X\Y` | `X` | `f a` |
| `fc`, `bc` | `X/Y Y/Z`, `Y\Z X\Y` | `X/Z`, `X\Z` | `λz.f (g z)` |
| `fx`, `bx` | `X/Y Y\Z`, `Y/Z X\Y` | `X\Z`, `X/Z` | the same |
| `gfc`, `gbc`, `gfx`, `gbx` | the same, with further arguments after `Z` | | `λw.λz.f (g w z)` |
| `fs`, `bxs` | `(X/Y)/Z Y/Z`, `Y/Z (X\Y)/Z` | `X/Z` | `λz.f z (g z)` |
| `tr` | `X` | `T/(T\X)` or `T\(T/X)` | `λf.f a` |
| `conj` | `conj X`, or a comma, semicolon or colon and `X` | `X\X` | `and a` |
| `lp`, `rp` | a mark and `X`, `X` and a mark | `X` | `a` |
| `lex`, `ltc`, `rtc` | a type change from a closed list | | `name[a]` |

>>> from lambent.calculi.ccg.notation import category
>>> from lambent.logic.proofs import word
>>> from lambent.logic.reduction import normalise
>>> from lambent.logic.terms import show_term
>>> ada = Proof("tr", category(r"S/(S\NP)"), (word(0, category("NP")),))
>>> proof = derive("fc", ada, word(1, category(r"(S[dcl]\NP)/NP")))
>>> none = lambda *_: None
>>> proof.type, len(check_derivation(proof, none)), show_term(normalise(meaning(proof, none)), ["Ada", "reads"])
(S[dcl]/NP, 2, 'λx1.reads x1 Ada')
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, islice

from lambent.logic.categories import (
    COLON,
    COMMA,
    CONJ,
    PUNCTUATION,
    SEMICOLON,
    featureless,
    match,
    matches,
    specialise,
    with_features,
)
from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof
from lambent.logic.terms import App, Lam, Rule, Term, Var, Word, apply
from lambent.logic.types import Arrow, Direction, Type, arrows, under

TypeChanges = Callable[[str, Type, Type], str | None]  # from a rule, a source and a target to the name of the change
MAX_DEGREE = 4  # of composition
COORDINATORS = frozenset({CONJ, COMMA, SEMICOLON, COLON})
FORWARD = frozenset({"fa", "fc", "fx", "gfc", "gfx", "fs"})
BACKWARD = frozenset({"ba", "bc", "bx", "gbc", "gbx", "bxs"})


@lru_cache(maxsize=1 << 17)
def combine(left: Type, right: Type) -> tuple[tuple[str, Type], ...]:
    r"""Every rule that joins two categories without changing a type, and its result; application comes first.

    >>> from lambent.calculi.ccg.notation import category
    >>> combine(category(r"(S[dcl]\NP)/NP"), category(r"(S\NP)\(S\NP)"))
    (('bx', (S[dcl]\NP)/NP),)
    """
    found = [step[:2] for step in (*_compositions(left, right, "/"), *_compositions(right, left, "\\"))]
    found.sort(key=lambda step: step[0] not in ("fa", "ba"))
    found += [("fs", result) for result in _substitutions(left, right, "/")]
    found += [("bxs", result) for result in _substitutions(right, left, "\\")]
    if left in PUNCTUATION:
        found.append(("lp", right))
    if right in PUNCTUATION:
        found.append(("rp", left))
    elif left in COORDINATORS:
        conjunct = specialise(right, {})
        found.append(("conj", under(conjunct, conjunct)))
    return tuple(found)


def _compositions(functor: Type, secondary: Type, direction: str) -> Iterator[tuple[str, Type, int]]:
    """The rule, result and degree of each composition; application is that of degree 0."""
    if not isinstance(functor, Arrow) or functor.direction != direction:
        return
    side = "f" if direction == "/" else "b"
    passed = list(islice(arrows(secondary), MAX_DEGREE))
    for degree, core in enumerate((secondary, *(arrow.result for arrow in passed))):
        if learnt := match(functor.argument, core):
            result = specialise(functor.result, learnt[0])
            for arrow in reversed(passed[:degree]):
                result = Arrow(specialise(arrow.argument, learnt[1]), result, arrow.label, arrow.direction)
            kind = "a" if not degree else "c" if passed[degree - 1].direction == direction else "x"
            yield f"{'g' if degree > 1 else ''}{side}{kind}", result, degree


def _substitutions(functor: Type, secondary: Type, direction: str) -> Iterator[Type]:
    match functor, secondary:
        case Arrow(shared, Arrow() as inner, _, "/"), Arrow(also, given, _, "/") if inner.direction == direction:
            if matches(shared, also) and (learnt := match(inner.argument, given)):
                yield Arrow(shared, specialise(inner.result, learnt[0]), functor.label, "/")


def derive(rule: str, left: Proof, right: Proof) -> Proof:
    """Join two derivations by a rule that changes no type."""
    for name, result in combine(left.type, right.type):
        if name == rule:
            return Proof(rule, result, (left, right))
    raise ProofError(f"the rule {rule} does not join {left.type} and {right.type}")


def degree(step: Proof) -> int:
    """How many arguments of the secondary functor a valid step of composition or substitution passes on."""
    left, right = (premise.type for premise in step.premises)
    found = _compositions(left, right, "/") if step.rule in FORWARD else _compositions(right, left, "\\")
    return next((passed for rule, result, passed in found if rule == step.rule and result is step.type), 1)


def raised(argument: Type, result: Type, direction: Direction) -> Arrow:
    r"""`T/(T\X)` for the direction "/", and `T\(T/X)` for the other, with `argument` as `X` and `result` as `T`."""
    return Arrow(Arrow(argument, result, "", "\\" if direction == "/" else "/"), result, "", direction)


def is_raised(source: Type, target: Type) -> bool:
    """Whether raising makes `target` of `source`. Features may be filled in, but none may be lost."""
    match target:
        case Arrow(Arrow(argument, inner, _, inward), result, _, outward):
            alike = featureless(argument) is featureless(source) and matches(argument, source)
            return (
                alike
                and with_features(argument, source) is argument
                and inner is result
                and {inward, outward} == {"/", "\\"}
            )
    return False


def change_name(step: Proof, type_change: TypeChanges) -> str | None:
    """The name of the type-changing rule that a step uses, if it uses one."""
    match step:
        case Proof("lex", target, (source,)):
            return type_change("lex", source.type, target)
        case Proof("ltc", target, (mark, source)) | Proof("rtc", target, (source, mark)) if mark.type in PUNCTUATION:
            return type_change(step.rule, source.type, target)
        case Proof("conj", target, (mark, source)) if mark.type in COORDINATORS:
            alike = ("conj", target) in combine(mark.type, source.type)
            return None if alike else type_change("conj", source.type, target)
    return None


def is_valid(step: Proof, type_change: TypeChanges) -> bool:
    """Whether the last step of a derivation follows from its premises."""
    premises = step.premises
    if len(premises) == 2 and (step.rule, step.type) in combine(premises[0].type, premises[1].type):
        return True
    if step.rule == "tr" and len(premises) == 1:
        return is_raised(premises[0].type, step.type)
    return change_name(step, type_change) is not None


def check_derivation(derivation: Proof, type_change: TypeChanges) -> dict[int, Type | None]:
    """The category of each word of a valid derivation, or None for a mark that `lp` or `rp` absorbs.

    Raises `ProofError` unless every step is valid and the words stand in order.
    """
    types: dict[int, Type | None] = {}
    last, pending = -1, [(derivation, False)]
    while pending:
        step, absorbed = pending.pop()
        if step.rule == "word" and step.index is not None and not step.premises:
            if step.index <= last:
                raise ProofError(f"word {step.index} is out of order or is used twice")
            types[last := step.index] = None if absorbed else step.type
        elif not is_valid(step, type_change):
            given = " and ".join(str(premise.type) for premise in step.premises) or "nothing"
            raise ProofError(f"the rule {step.rule} does not give {step.type} from {given}")
        else:
            if len(step.premises) == 2:
                pending.append((step.premises[1], absorbed or step.rule == "rp"))
            pending.append((step.premises[0], absorbed or step.rule == "lp"))
    return types


def meaning(derivation: Proof, type_change: TypeChanges) -> Term:
    """The term of a checked derivation, before reduction."""
    return _Meaning(type_change).term(derivation)


class _Meaning:
    def __init__(self, type_change: TypeChanges) -> None:
        self.type_change, self.fresh = type_change, count(1)

    def term(self, step: Proof) -> Term:
        rule, premises = step.rule, step.premises
        if rule == "word":
            return Word(step.index or 0)
        if rule == "fa":
            return App(self.term(premises[0]), self.term(premises[1]))
        if rule == "ba":
            return App(self.term(premises[1]), self.term(premises[0]))
        if rule in ("lp", "rp"):
            return self.term(premises[rule == "lp"])
        if rule in FORWARD or rule in BACKWARD:
            return self.composed(step, *(premises if rule in FORWARD else premises[::-1]))
        if rule == "tr":
            functor = next(self.fresh)
            return Lam(functor, next(arrows(step.type)).argument, App(Var(functor), self.term(premises[0])))
        body = apply(*map(self.term, premises[::-1] if rule == "rtc" else premises))
        name = change_name(step, self.type_change)
        return Rule(name, body) if name else body

    def composed(self, step: Proof, functor: Proof, secondary: Proof) -> Term:
        passing = degree(step) if step.rule.startswith("g") else 1
        bound = [(next(self.fresh), arrow.argument) for arrow in islice(arrows(step.type), passing)]
        passed = [Var(index) for index, _ in bound]
        shared = passed if step.rule.endswith("s") else []
        body = apply(self.term(functor), *shared, apply(self.term(secondary), *passed))
        for index, type_ in reversed(bound):
            body = Lam(index, type_, body)
        return body
