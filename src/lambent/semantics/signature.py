r"""A signature is the homomorphism on types: it says what each atom means, and so which types a pattern matches.

A `type` gives an atom its semantic type, over `e` and `t`. A `synonym` has an atom count as another type, in patterns
too. Directions, labels, modes, modalities and features make no difference to a meaning.

>>> from lambent.logic.notation import read_type
>>> signature = Signature({"np": E, "s": T}, {"s_*": Atom("s")})
>>> signature.semantic(read_type(r"(np\s_inf)/<1>[1]np", "lambek"))
e -> e -> t
>>> signature.match(read_type("np -> ?a"), read_type(r"np\s_inf", "lambek"))
{?a: s_inf}
"""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import lru_cache

from lambent.logic.errors import LambentError
from lambent.logic.types import Arrow, Atom, Product, Type, Variable, map_parts, without_brackets

E, T = Atom("e"), Atom("t")


class Signature:
    """The name of a synonym may have `*` for any letters; the first that fits counts."""

    def __init__(self, types: Mapping[str, Type], synonyms: Mapping[str, Type]) -> None:
        self.types, self.synonyms = types, synonyms
        self.sort, self.semantic = lru_cache(1 << 14)(self._sort), lru_cache(1 << 14)(self._semantic)

    def synonym(self, atom: Atom) -> Type | None:
        if atom.name in self.types or atom in (E, T):
            return None
        fitting = (type_ for name, type_ in self.synonyms.items() if fnmatchcase(atom.name, name))
        return self.synonyms.get(atom.name) or next(fitting, None)

    def unfolded(self, atom: Atom) -> Type:
        """What an atom other than `e` and `t` stands for."""
        if found := self.synonym(atom) or self.types.get(atom.name):
            return found
        raise LambentError(f"the lexicon gives the atom {atom.name} no type; add a line such as  type {atom.name} = e")

    def match(self, pattern: Type, type_: Type) -> dict[Type, Type] | None:
        """What the variables of a pattern stand for in a type, or None. What the pattern leaves out is free."""
        found: dict[Type, Type] = {}

        def matches(part: Type, given: Type) -> bool:
            match without_brackets(part), without_brackets(given):
                case Variable() as variable, given:
                    return self.sort(found.setdefault(variable, given)) is self.sort(given)
                case Atom(name, features), Atom(other, others) if name == other:
                    return set(features) <= set(others)
                case _, Atom() as atom:
                    return (synonym := self.synonym(atom)) is not None and matches(part, synonym)
                case Arrow(argument, result, label, direction), Arrow() as arrow:
                    fits = label in ("", arrow.label, arrow.label.partition(":")[0]) and direction in (
                        "",
                        arrow.direction,
                    )
                    return fits and matches(argument, arrow.argument) and matches(result, arrow.result)
                case Product(left, right), Product() as product:
                    return matches(left, product.left) and matches(right, product.right)
            return False

        return found if matches(pattern, type_) else None

    def _sort(self, type_: Type) -> Type:
        """A type without synonyms, and without all that makes no difference."""
        match type_ := without_brackets(type_):
            case Atom(name):
                return self.sort(synonym) if (synonym := self.synonym(Atom(name))) else Atom(name)
            case Arrow(argument, result):
                return Arrow(self.sort(argument), self.sort(result))
            case Product(left, right):
                return Product(self.sort(left), self.sort(right))
        return type_

    def _semantic(self, type_: Type) -> Type:
        """The image of a type under the homomorphism."""
        if isinstance(type_ := self.sort(type_), Atom) and type_ not in (E, T):
            return self.semantic(self.unfolded(type_))
        return map_parts(self.semantic, type_)
