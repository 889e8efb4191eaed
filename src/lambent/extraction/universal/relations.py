"""The classes of Universal Dependencies' relations, and the categories that extraction adds to its parts of speech.

>>> base("nsubj:pass") in SUBJECTS
True
"""

from functools import lru_cache

SUBJECTS = frozenset({"nsubj", "csubj"})
# What conjuncts can share through a gap.
SHAREABLE = SUBJECTS | {"obj", "iobj", "ccomp", "xcomp"}
# What belongs to a clause as a whole, and so to its copula and not to the predicate.
CLAUSAL = SUBJECTS | {"expl", "obl", "advcl", "parataxis", "discourse", "vocative", "dislocated", "orphan"}
# The function words, from the innermost to the outermost. `ref` is a relative pronoun that has left a gap.
FUNCTORS = ("det", "case", "cop", "aux", "mark", "ref")
# Determiners that only modify, as `all` does in `all the hens`.
NOT_FUNCTORS = frozenset({"det:predet"})

RELATIVE = "rel"  # the category of a relative pronoun
CLAUSE = "s"
VERB_FORMS = {"Fin": CLAUSE, "Inf": "inf", "Part": "part", "Ger": "ger", "Conv": "conv", "Sup": "sup"}
VERBAL = frozenset({"VERB", "AUX", *VERB_FORMS.values()})
NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM"})
PARTS_OF_SPEECH = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ"}
    | {"SYM", "VERB", "X"}
)


@lru_cache(maxsize=1 << 10)
def base(relation: str) -> str:
    """The universal relation, without a language's subtype."""
    return relation.partition(":")[0]


@lru_cache(maxsize=1 << 10)
def level(relation: str) -> int:
    """How far out a function word with this relation stands, from 1; 0 for any other relation."""
    return FUNCTORS.index(base(relation)) + 1 if base(relation) in FUNCTORS and relation not in NOT_FUNCTORS else 0
