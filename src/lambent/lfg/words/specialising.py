"""An entry specialised to one word: the alternatives that ask for other values of its local names are left out.

>>> past = Equation(Path("^", ("TENSE",)), "past")
>>> choice = Disjunction(((Equation(Path("%tag"), "ed"), past), (Equation(Path("%tag"), "s"),)))
>>> specialised((choice,), {"%tag": "ed"}) == (past,)
True
"""

from collections.abc import Mapping
from functools import lru_cache

from lambent.lfg.notation.schemata import FALSE, Disjunction, Equation, Path, Schema, Schemata, either, flattened


def specialised(schemata: Schemata, bindings: Mapping[str, object]) -> Schemata:
    if not (names := _tested(schemata)):
        return schemata
    return _folded(schemata, frozenset([(name, bindings[name]) for name in names if type(bindings.get(name)) is str]))


def _test(schema: Schema) -> tuple[str, str] | None:
    """The local name and the symbol of an equation such as `%number=sg`."""
    match schema:
        case Equation(Path(str(name), ()), str(symbol)):
            return name, symbol
    return None


@lru_cache(maxsize=1 << 12)
def _tested(schemata: Schemata) -> frozenset[str]:
    return frozenset(test[0] for schema in flattened(schemata) if (test := _test(schema)))


@lru_cache(maxsize=1 << 12)
def _folded(schemata: Schemata, known: frozenset[tuple[str, object]]) -> Schemata:
    found: list[Schema] = []
    for schema in schemata:
        if isinstance(schema, Disjunction):
            alternatives = (_folded(alternative, known) for alternative in schema.alternatives)
            found += either([alternative for alternative in alternatives if FALSE not in alternative])
        elif (test := _test(schema)) and test[0] in dict(known):
            found += () if test in known else (FALSE,)
        else:
            found.append(schema)
    return tuple(found)
