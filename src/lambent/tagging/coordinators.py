"""The `⋆` coordinator: one supertag for a conjunction, however many like conjuncts it has.

>>> from lambent.logic.notation import read_type
>>> abbreviate(read_type("np -cnj-> np -cnj-> np -cnj-> np"))
*np -cnj-> np
>>> spell_out(read_type("*np -cnj-> np"), 2)
np -cnj-> np -cnj-> np
"""

from functools import lru_cache

from lambent.calculi.linear.labels import CONJUNCT
from lambent.logic.types import Arrow, Star, Type


@lru_cache(maxsize=1 << 16)
def abbreviate(type_: Type) -> Type:
    """The type with `⋆` for its first arguments, if they are two or more conjuncts of one type."""
    if not isinstance(type_, Arrow):
        return type_
    rest: Type = type_
    conjuncts = 0
    while isinstance(rest, Arrow) and rest.label == CONJUNCT and rest.argument is type_.argument:
        rest, conjuncts = rest.result, conjuncts + 1
    return Arrow(Star(type_.argument), rest, CONJUNCT) if conjuncts > 1 else type_


def spell_out(type_: Type, conjuncts: int) -> Type:
    """The type with so many conjuncts in place of its `⋆`."""
    match type_:
        case Arrow(Star(conjunct), result, label):
            for _ in range(conjuncts):
                result = Arrow(conjunct, result, label)
            return result
    return type_
