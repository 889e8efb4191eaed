"""What a user may choose about an extraction."""

from msgspec import Struct

from lambent.logic.notation import Calculus


class Settings(Struct, frozen=True):
    """`calculus` None is the treebank's usual one. `tables` is TOML text; `grammar` names a Lambek grammar."""

    calculus: Calculus | None = None
    tables: str = ""
    erase_labels: bool = False
    grammar: str | None = None
