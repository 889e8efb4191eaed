"""The parts of speech of Alpino and Lassy, and their universal counterparts.

>>> universal_tag("N(eigen,ev,basis,zijd,stan)"), universal_tag("WW(pv,tgw,ev)", "kunnen")
('PROPN', 'AUX')
"""

from collections.abc import Mapping
from functools import lru_cache

# Trees from before the Lassy tag set have only `pos`.
_OLD_TAGS = {
    **dict.fromkeys(("noun", "name"), "n"),
    **dict.fromkeys(("prep", "part"), "vz"),
    **dict.fromkeys(("comp", "comparative", "vg"), "vg"),
    **dict.fromkeys(("adv", "pp"), "bw"),
    **{"verb": "ww", "det": "lid", "pron": "vnw", "adj": "adj", "num": "tw", "punct": "let", "tag": "tsw"},
}
# The first entry with which a tag starts counts.
_UNIVERSAL = {
    **{"N(eigen": "PROPN", "N(": "NOUN", "WW": "VERB", "ADJ": "ADJ", "BW": "ADV", "LID": "DET", "VZ": "ADP"},
    **{"VG(onder": "SCONJ", "VG": "CCONJ", "TW(rang": "ADJ", "TW": "NUM", "TSW": "INTJ", "LET": "PUNCT"},
    **{"VNW(aanw,det": "DET", "VNW(onbep,det": "DET", "VNW(vb,det": "DET", "VNW(onbep,grad": "ADJ"},
    **{"VNW(aanw,adv": "ADV", "VNW(vb,adv": "ADV", "VNW(onbep,adv": "ADV", "VNW": "PRON"},
    **{"SPEC(deeleigen": "PROPN", "SPEC(symb": "SYM"},
}
_AUXILIARIES = frozenset({"zijn", "hebben", "worden", "zullen", "kunnen", "moeten", "mogen"})


def short_tag(attributes: Mapping[str, str]) -> str:
    """The part of speech of a node, as in the attribute `pt`."""
    return attributes.get("pt") or _OLD_TAGS.get(attributes.get("pos", ""), "spec")


@lru_cache(maxsize=1 << 12)
def universal_tag(tag: str, governing: str = "") -> str:
    """The UPOS of a full tag. `governing` is the word's lemma if it has a verbal or predicative complement."""
    found = next((universal for start, universal in _UNIVERSAL.items() if tag.startswith(start)), "X")
    return "AUX" if found == "VERB" and governing in _AUXILIARIES else found
