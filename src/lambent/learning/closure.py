r"""A closure is what unification makes equal if it carries on past every clash: no unifier can make more equal.

>>> from lambent.logic.notation import read_type
>>> a, b, left, right = (read_type(text, "lambek") for text in ("?a", "?b", r"?a\s", r"?b\s"))
>>> closure = Closure([[left, right]])
>>> closure.is_safe(left), closure.resolved(a) is closure.resolved(b)
(True, True)
"""

from collections.abc import Iterable, Sequence

from lambent.logic.types import Type, Variable, map_parts, parts
from lambent.logic.unification import connective


class Closure:
    """Union-find over types. The types of each family are made equal, and so are the parts of equal connectives."""

    def __init__(self, families: Iterable[Sequence[Type]]) -> None:
        self._parent: dict[Type, Type] = {}
        self._forms: dict[Type, dict[object, Type]] = {}
        self._safe: dict[Type, bool] = {}
        self._resolved: dict[Type, Type] = {}
        pending = [(family[0], other) for family in families for other in family[1:]]
        while pending:
            one, other = map(self.find, pending.pop())
            if one is not other:
                forms = self._forms.setdefault(one, self.forms(one))
                for key, form in self.forms(other).items():
                    if (kept := forms.setdefault(key, form)) is not form:
                        pending.extend(zip(parts(kept), parts(form), strict=True))
                self._parent[other] = one

    def find(self, type_: Type) -> Type:
        root = type_
        while root in self._parent:
            root = self._parent[root]
        while type_ is not root:
            self._parent[type_], type_ = root, self._parent[type_]
        return root

    def forms(self, root: Type) -> dict[object, Type]:
        """One type for each connective in a class."""
        if root in self._forms:
            return self._forms[root]
        return {} if isinstance(root, Variable) else {connective(root): root}

    def is_safe(self, type_: Type) -> bool:
        """Whether neither a clash nor a cycle lies under a type. If so, the types of its class always unify."""
        root = self.find(type_)
        if root not in self._safe:
            self._safe[root] = False  # which is what a cycle finds
            forms = self.forms(root).values()
            self._safe[root] = len(forms) < 2 and all(self.is_safe(part) for form in forms for part in parts(form))
        return self._safe[root]

    def resolved(self, type_: Type) -> Type:
        """What the most general unifier makes of a safe type."""
        root = self.find(type_)
        if root not in self._resolved:
            form = next(iter(self.forms(root).values()), root)
            self._resolved[root] = map_parts(self.resolved, form)
        return self._resolved[root]
