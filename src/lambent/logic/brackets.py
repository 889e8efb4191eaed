"""The two-step view of a labelled proof: first a plain linear proof, then a diamond for each dependency.

The arrow `np -su-> s` becomes `◇su np -> s`, and its argument gets a bracket in the antecedent.

>>> from lambent.logic.checker import antecedent
>>> from lambent.logic.notation import read_type
>>> from lambent.logic.postulates import find_logic, show_structure
>>> proof = with_diamonds(eliminate(word(1, read_type("np -su-> s")), word(0, read_type("np"))))
>>> show_structure(antecedent(proof, find_logic("NL")), lambda leaf: ["Ada", "zingt"][leaf.index])
'(zingt, <su>Ada)'
"""

from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof, eliminate, hypothesis, introduce, word
from lambent.logic.types import Arrow, Diamond, Type, map_parts


def diamond_type(type_: Type) -> Type:
    """The type with each label moved from its arrow to a diamond on the argument."""
    type_ = map_parts(diamond_type, type_)
    if isinstance(type_, Arrow) and type_.label and not type_.direction:
        return Arrow(Diamond(type_.argument, type_.label), type_.result)
    return type_


def with_diamonds(proof: Proof, labelled: frozenset[int] = frozenset()) -> Proof:
    """Convert a labelled linear proof. The hypotheses in `labelled` are assumed with their diamond already on."""
    match proof:
        case Proof("word", type_, index=int(index)):
            return word(index, diamond_type(type_))
        case Proof("var", type_, index=int(index)):
            return hypothesis(index, diamond_type(type_))
        case Proof("->E", _, (Proof(type=Arrow(label=label)) as functor, argument)):
            given = with_diamonds(argument, labelled)
            if argument.rule == "var" and argument.index in labelled:
                given = hypothesis(argument.index, Diamond(given.type, label))
            elif label:
                given = Proof("<>I", Diamond(given.type, label), (given,))
            return eliminate(with_diamonds(functor, labelled), given)
        case Proof("->I", Arrow(label=label), (body,), binds=(index,)):
            arrow = diamond_type(proof.type)
            assert isinstance(arrow, Arrow)
            return introduce(arrow, index, with_diamonds(body, labelled | {index} if label else labelled))
    raise ProofError(f"{proof.rule} is not a rule of the linear calculus")
