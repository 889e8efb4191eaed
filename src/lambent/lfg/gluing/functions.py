"""The dependency arcs in an f-structure, headed as a dependency tree heads them.

>>> from lambent.lfg.gluing.conversion import universal_conversion
>>> from lambent.lfg.fstructures import SemanticForm
>>> ada, glad = (FStructure({"PRED": SemanticForm(w, word=i)}, words=[i]) for i, w in ((0, "Ada"), (2, "glad")))
>>> clause = FStructure({"PRED": SemanticForm("be", word=1), "SUBJ": ada, "XCOMP-PRED": glad}, words=[1])
>>> sorted(arcs_of(clause, universal_conversion()).items())
[(0, Arc(head=2, function='SUBJ')), (1, Arc(head=2, function='COPULA')), (2, Arc(head=-1, function='ROOT'))]
"""

from typing import NamedTuple

from lambent.lfg.fstructures import NEW, FStructure
from lambent.lfg.gluing.conversion import Conversion, Inversion, fits
from lambent.lfg.gluing.tree_scores import ROOT

TOP, CONJUNCT, MARKER = "ROOT", "CONJUNCT", "MARKER"


class Arc(NamedTuple):
    head: int
    function: str


def inversion(structure: FStructure, conversion: Conversion) -> tuple[Inversion, FStructure] | None:
    """The part of an f-structure that the tree makes its head, if there is one."""
    for rule in conversion.inversions:
        part = structure.get(rule.function)
        if isinstance(part, FStructure) and fits(structure, rule.lemma, {}) and fits(part, (), rule.has):
            return rule, part
    return None


def head_chain(structure: FStructure, conversion: Conversion) -> list[FStructure]:
    """The f-structures from this one down to that of its top word, through first conjuncts and inversions."""
    chain = [structure]
    while True:
        inverted = inversion(chain[-1], conversion)
        below = inverted[1] if inverted else next(iter(chain[-1].members), None)
        if not isinstance(below, FStructure) or below in chain:
            return chain
        chain.append(below)


def own_word(structure: FStructure) -> int | None:
    """The word that brought the PRED, or else any that heads the f-structure."""
    if (predicate := structure.predicate) and predicate.word in structure.words:
        return predicate.word
    return structure.words[0] if structure.words else None


def top_word(structure: FStructure, conversion: Conversion) -> int | None:
    words = map(own_word, head_chain(structure, conversion)[::-1])
    return next((word for word in words if word is not None), None)


def arcs_of(root: FStructure, conversion: Conversion) -> dict[int, Arc]:
    """An arc for each word. What has several functions takes the outermost; a word with no PRED is a MARKER."""
    arcs: dict[int, Arc] = {}
    agenda, seen = [(root, Arc(ROOT, TOP))], {root}
    for structure, arc in agenda:
        is_list = structure.members and not structure.is_coordination
        top = None if is_list else top_word(structure, conversion)
        if top is not None:
            arcs.setdefault(top, arc)
            if (own := own_word(structure)) is not None and (inverted := inversion(structure, conversion)):
                arcs.setdefault(own, Arc(top, inverted[0].role))
            for word in structure.words:
                arcs.setdefault(word, Arc(top, MARKER))
        parts = [(name.removeprefix(NEW), value) for name, value in structure.attributes.items()]
        for function, part in parts + [(CONJUNCT, member) for member in structure.members]:
            if isinstance(part, FStructure) and part not in seen and function not in conversion.repeats:
                seen.add(part)
                agenda.append((part, arc if top is None else Arc(top, function)))
    return arcs
