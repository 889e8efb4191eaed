"""A place is a box while it is being filled. The open places are a chain, whose referents are accessible."""

from msgspec import Struct

from lambent.semantics.drs import Drs

SCOPE = "scope"  # the role of the second box of a quantifier or a conditional


class Place(Struct, eq=False):
    """`role` is the operator that the box is for. `needs` are the inner places above it whose referents it uses.

    Once a box has been emptied into another, that is its `heir`.
    """

    drs: Drs
    role: str = ""
    parent: "Place | None" = None
    depth: int = 0
    needs: "set[Place]" = set()
    open: bool = True
    heir: "Place | None" = None

    def inner(self, role: str) -> "Place":
        return Place(Drs([], []), role, self, self.depth + 1)

    def close(self) -> Drs:
        self.open = False
        if self.needs and self.parent:
            self.parent.needs |= self.needs - {self.parent}
        return self.drs

    def use(self, home: "Place") -> None:
        if home.depth and home is not self:
            self.needs.add(home)

    def highest(self, limit: int = 0) -> "Place":
        """The highest place above this one, but not above the depth `limit`, that can take what is in this one.

        What depends on a quantifier's referent stays in its scope, and does not restrict it.
        """
        depth = max(limit, *[need.depth for need in self.needs]) if self.needs else limit
        place = self.parent or self
        while place.parent and place.depth > depth and not (place.role == SCOPE and place.depth == depth + 1):
            place = place.parent
        return place

    def empty_into(self, target: "Place") -> None:
        target.drs.referents += self.drs.referents
        target.drs.conditions += self.drs.conditions
        if self.needs:
            target.needs |= self.needs - {target}
        self.heir = target

    def real(self) -> "Place":
        place = self
        while place.heir:
            place = place.heir
        return place

    def is_under(self, roles: frozenset[str]) -> bool:
        return self.role in roles or bool(self.parent and self.parent.is_under(roles))
