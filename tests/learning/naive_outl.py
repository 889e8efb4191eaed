"""OUTL as the paper gives it: every choice of proofs, and for each every way to go on unifying until nothing can be."""

from itertools import combinations

from lambent.learning.lexicons import canonical
from lambent.logic.unification import instantiate, unify


def frozen(entries):
    return tuple((word, tuple(types)) for word, types in canonical(entries).items())


def optimal_unifications(general_forms):
    found, seen = set(), set()
    pending = [{word: frozenset(types) for word, types in entries.items()} for entries in general_forms]
    while pending:
        entries = pending.pop()
        if (key := tuple(entries.values())) in seen:
            continue
        seen.add(key)
        pairs = (pair for types in entries.values() for pair in combinations(sorted(types, key=str), 2))
        unifiers = [bindings for pair in pairs if (bindings := unify(*pair)) is not None]
        if not unifiers:
            found.add(frozen(entries))
        for bindings in unifiers:
            pending.append(
                {word: frozenset(instantiate(t, bindings) for t in types) for word, types in entries.items()}
            )
    return found
