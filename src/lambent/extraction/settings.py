"""What a user may choose about an extraction."""

from msgspec import Struct

from lambent.logic.types import CalculusName


class Settings(Struct, frozen=True):
    """`calculus` None is the treebank's usual one. `tables` is TOML text; `grammar` names a Lambek grammar."""

    calculus: CalculusName | None = None
    tables: str = ""
    erase_labels: bool = False
    grammar: str | None = None
