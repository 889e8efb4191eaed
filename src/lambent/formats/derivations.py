r"""The derivation that the formats for CCG write: at most two branches a step, and every token a leaf.

>>> from lambent.calculi.ccg.notation import category
>>> from lambent.logic.proofs import word
>>> pieces = word(0, category("S[intj]")), word(1, category("NP"))
>>> joined = binarised(Proof("glue", category("NP"), pieces, 1))
>>> joined.rule, joined.premises[0].rule, joined.premises[0].type
('fa', 'lex', NP/NP)
"""

from collections.abc import Callable, Iterator

from lambent.calculi import CALCULI, CCG
from lambent.calculi.ccg.derivations import punctuate
from lambent.formats.combinators import combinatory
from lambent.logic.errors import LambentError
from lambent.logic.proofs import Proof, steps, term_of
from lambent.logic.reduction import normalise
from lambent.logic.types import Arrow, Atom, Type, over, under
from lambent.record import Reading, Record, Token
from lambent.text.cleaning import clean_word

_NO_TAG = "XX"  # what C&C and depccg write for an annotation that they lack


def ccg_derivation(record: Record, reading: Reading) -> Proof:
    """The CCG derivation of a reading, with its punctuation; `LambentError` if it has none."""
    derivation = reading.derivation
    if derivation is None:
        raise LambentError("this format holds CCG, and linear types do not say on which side an argument stands")
    if not CALCULI[record.calculus].combinatory:
        glued = derivation.rule == "glue"
        terms = [normalise(term_of(piece)) for piece in derivation.premises] if glued else [reading.term]
        pieces = tuple(combinatory(term, reading.types) for term in terms)
        for piece in pieces:
            CCG.check(piece)
        derivation = Proof("glue", pieces[derivation.index or 0].type, pieces, derivation.index) if glued else pieces[0]
    return punctuate(derivation, record.words)


def binarised(derivation: Proof) -> Proof:
    """No other tool has `glue`, so each loose piece changes its type to that of a modifier of the main piece."""
    if derivation.rule != "glue":
        return derivation
    head, type_ = derivation.index or 0, derivation.type
    whole = derivation.premises[head]
    for piece in derivation.premises[head + 1 :]:
        whole = Proof("ba", type_, (whole, Proof("lex", under(type_, type_), (piece,))))
    for piece in reversed(derivation.premises[:head]):
        whole = Proof("fa", type_, (Proof("lex", over(type_, type_), (piece,)), whole))
    return whole


def spell_category(category: Type, spell_atom: Callable[[Atom], str]) -> str:
    r"""A category with its result first and a bracket around every complex part.

    >>> from lambent.calculi.ccg.notation import category
    >>> print(spell_category(category(r"S[dcl]\NP/NP"), lambda atom: atom.name.lower()))
    (s\np)/np
    """

    def operand(part: Type) -> str:
        spelt = spell_category(part, spell_atom)
        return f"({spelt})" if isinstance(part, Arrow) else spelt

    match category:
        case Atom():
            return spell_atom(category)
        case Arrow(argument, result, _, direction):
            return f"{operand(result)}{direction}{operand(argument)}"
    raise LambentError(f"this format has only atoms and slashes, and no category {category}")


def candc_category(step: Proof) -> str:
    r"""The category of a step as C&C writes it, on which ccg2lambda's templates rely: a raised `S` is a variable.

    >>> from lambent.calculi.ccg.notation import category
    >>> print(candc_category(Proof("tr", category(r"S/(S\NP)"))))
    S[X]/(S[X]\NP)
    """
    match step.rule, step.type:
        case "tr", Arrow(Arrow(argument, _, _, inward), result, _, outward):
            result = _with_variable(result)
            return CCG.show_type(Arrow(Arrow(argument, result, "", inward), result, "", outward))
    return CCG.show_type(step.type)


def _with_variable(category: Type) -> Type:
    if isinstance(category, Arrow):
        return Arrow(category.argument, _with_variable(category.result), "", category.direction)
    return Atom("S", (Atom("X"),)) if isinstance(category, Atom) and category.name == "S" else category


def leaves(derivation: Proof) -> Iterator[Proof]:
    return (step for step in steps(derivation) if not step.premises)


def lemma_and_tag(token: Token) -> tuple[str, str]:
    """The lemma, or else the form; and the treebank's tag, or else the universal one."""
    return token.lemma or clean_word(token.form), token.tag or token.pos or _NO_TAG
