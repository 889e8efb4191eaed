r"""A proof is a tree of rule applications in natural deduction; its term says what it means.

| Rule | Premises | Other fields |
|---|---|---|
| `word`, `var` | none | `index`: the token or hypothesis |
| `/E`, `\E` | in word order | |
| `->E` | functor, argument | |
| `/I`, `\I`, `->I` | the body | `binds`: the hypothesis |
| `<>I`, `[]I`, `[]E` | one | |
| `*I` | left, right | |
| `<>E`, `*E` | the diamond or product, then the proof that assumes its parts | `binds`: those parts |
| `postulate` | one | `name`; `path` to where it applies in the antecedent |
| `rule` | one | `name` of a non-logical rule |
| `glue` | the pieces, in word order | `index`: the piece that gives the type |

CCG derivations use the same class, with combinators for rules.

>>> from lambent.logic.terms import show_term
>>> from lambent.logic.types import Atom, under
>>> np, s = Atom("np"), Atom("s")
>>> show_term(term_of(eliminate(word(1, under(np, s)), word(0, np))), ["Ada", "sings"])
'sings Ada'
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from types import MappingProxyType

from msgspec import Struct

from lambent.logic.errors import ProofError
from lambent.logic.terms import App, Fst, Lam, Pair, Rule, Snd, Term, Var, Word
from lambent.logic.types import Arrow, Type


class Proof(Struct, frozen=True, gc=False, omit_defaults=True):
    rule: str
    type: Type
    premises: tuple["Proof", ...] = ()
    index: int | None = None
    binds: tuple[int, ...] = ()
    name: str = ""
    path: str = ""


def word(index: int, type_: Type) -> Proof:
    return Proof("word", type_, index=index)


def hypothesis(index: int, type_: Type) -> Proof:
    return Proof("var", type_, index=index)


def eliminate(functor: Proof, argument: Proof) -> Proof:
    """Apply a functor, by the elimination rule of its arrow."""
    arrow = functor.type
    if not isinstance(arrow, Arrow):
        raise ProofError(f"{arrow} is not a functor")
    premises = (argument, functor) if arrow.direction == "\\" else (functor, argument)
    return Proof(f"{arrow.direction or '->'}E", arrow.result, premises)


def introduce(arrow: Arrow, index: int, body: Proof) -> Proof:
    """Withdraw the hypothesis `index`, by the introduction rule of `arrow`."""
    return Proof(f"{arrow.direction or '->'}I", arrow, (body,), binds=(index,))


def steps(proof: Proof) -> Iterator[Proof]:
    """Every step of a proof, conclusion first and then from left to right."""
    pending = [proof]
    while pending:
        yield (proof := pending.pop())
        pending.extend(reversed(proof.premises))


def term_of(proof: Proof, values: Mapping[int, Term] = MappingProxyType({})) -> Term:
    """The term of a checked proof. Brackets and postulates leave no trace in it."""
    match proof.rule, proof.premises:  # patterns over classes would take several times as long
        case "word", _ if proof.index is not None:
            return Word(proof.index)
        case ("/E" | "->E", (functor, argument)) | ("\\E", (argument, functor)):
            return App(term_of(functor, values), term_of(argument, values))
        case "<>I" | "[]I" | "[]E" | "postulate", (premise,):
            return term_of(premise, values)
        case "var", _ if proof.index is not None:
            return values.get(proof.index) or Var(proof.index)
        case "/I" | "\\I" | "->I", (body,) if isinstance(proof.type, Arrow) and len(proof.binds) == 1:
            return Lam(proof.binds[0], proof.type.argument, term_of(body, values))
        case "*I", (left, right):
            return Pair(term_of(left, values), term_of(right, values))
        case "*E", (product, body) if len(proof.binds) == 2:
            pair, (first, second) = term_of(product, values), proof.binds
            return term_of(body, {**values, first: Fst(pair), second: Snd(pair)})
        case "<>E", (diamond, body) if len(proof.binds) == 1:
            return term_of(body, {**values, proof.binds[0]: term_of(diamond, values)})
        case "rule", (premise,):
            return Rule(proof.name, term_of(premise, values))
        case "glue", _:
            return glued_term(proof, term_of)
    raise ProofError(f"no rule {proof.rule} with {len(proof.premises)} premises")


def glued_term(proof: Proof, meaning: Callable[[Proof], Term]) -> Term:
    """The term of a `glue` step: the piece that gives the type, paired with the others in turn."""
    pieces = [meaning(piece) for piece in proof.premises]
    head = pieces.pop(proof.index or 0)
    return Rule("glue", reduce(Pair, pieces, head))


def proof_of(term: Term, types: Sequence[Type | None], goal: Type | None = None) -> Proof:
    """The proof that a checked linear term stands for, given its words' types.

    >>> from lambent.logic.types import Atom
    >>> proof_of(App(Word(1), Word(0)), [Atom("np"), Arrow(Atom("np"), Atom("s"), "su")]).rule
    '->E'
    """

    def build(part: Term, expected: Type | None, assumed: Mapping[int, Type]) -> Proof:
        match part:
            case Word(index) if type_ := types[index]:
                return word(index, type_)
            case Var(index):
                return hypothesis(index, assumed[index])
            case App(function, argument):
                functor = build(function, None, assumed)
                wanted = functor.type.argument if isinstance(functor.type, Arrow) else None
                return eliminate(functor, build(argument, wanted, assumed))
            case Lam(index, type_, inner):
                label, result = (expected.label, expected.result) if isinstance(expected, Arrow) else ("", None)
                body = build(inner, result, {**assumed, index: type_})
                return introduce(Arrow(type_, body.type, label), index, body)
        raise ProofError(f"{part} is not part of a linear proof")

    return build(term, goal, {})
