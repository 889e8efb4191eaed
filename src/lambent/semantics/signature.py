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
from lambent.logic.types import Arrow, Atom, Box, Diamond, Product, Type, Variable, map_parts, without_brackets

E, T = Atom("e"), Atom("t")
_BRACKETS = (Diamond, Box)


class Signature:
    """The name of a synonym may have `*` for any letters; the first that fits counts."""

    def __init__(self, types: Mapping[str, Type], synonyms: Mapping[str, Type]) -> None:
        self.types, self.synonyms = types, synonyms
        self.synonym = lru_cache(1 << 12)(self._synonym)
        self.sort, self.semantic = lru_cache(1 << 14)(self._sort), lru_cache(1 << 14)(self._semantic)

    def _synonym(self, atom: Atom) -> Type | None:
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
        return found if self._matches(pattern, type_, found) else None

    def _matches(self, part: Type, given: Type, found: dict[Type, Type]) -> bool:
        """A lexicon tries many patterns on each new type, and `match` is several times as slow as these tests."""
        if type(part) is Variable:
            known = found.setdefault(part, given := without_brackets(given))
            return known is given or self.sort(known) is self.sort(given)
        if type(part) is Arrow and type(given) is Arrow:
            labelled = not part.label or part.label in (given.label, given.label.partition(":")[0])
            if not labelled or (part.direction and part.direction != given.direction):
                return False
            return self._matches(part.argument, given.argument, found) and self._matches(
                part.result, given.result, found
            )
        if type(given) is Atom and type(part) is Atom and part.name == given.name:
            return not part.features or set(part.features) <= set(given.features)
        if type(part) in _BRACKETS or type(given) in _BRACKETS:
            return self._matches(without_brackets(part), without_brackets(given), found)
        if type(given) is Atom:
            return (synonym := self.synonym(given)) is not None and self._matches(part, synonym, found)
        if type(part) is Product and type(given) is Product:
            return self._matches(part.left, given.left, found) and self._matches(part.right, given.right, found)
        return False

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
