"""French parts of speech. Treebanks use MElt's tags; TLGbank and GrailLight add TreeTagger's, as in `NC-NOM`.

>>> universal_pos("V-VER:pres", "dort"), grail_tag("NC", "NOUN"), grail_tag(None, "ADP")
('VERB', 'NC-NOM', 'P-PRP')
"""

# For each tag of MElt, the usual universal one and the usual one of TreeTagger.
_TAGS = {
    "NC": ("NOUN", "NOM"),
    "NPP": ("PROPN", "NAM"),
    "ADJ": ("ADJ", "ADJ"),
    "ADJWH": ("ADJ", "PRO:REL"),
    "ADV": ("ADV", "ADV"),
    "ADVWH": ("ADV", "ADV"),
    "PREF": ("ADV", "ADV"),
    "V": ("VERB", "VER:pres"),
    "VIMP": ("VERB", "VER:impe"),
    "VINF": ("VERB", "VER:infi"),
    "VPP": ("VERB", "VER:pper"),
    "VPR": ("VERB", "VER:ppre"),
    "VS": ("VERB", "VER:subp"),
    "PRO": ("PRON", "PRO:IND"),
    "PROREL": ("PRON", "PRO:REL"),
    "PROWH": ("PRON", "PRO:REL"),
    "CLS": ("PRON", "PRO:PER"),
    "CLO": ("PRON", "PRO:PER"),
    "CLR": ("PRON", "PRO:PER"),
    "DET": ("DET", "DET:ART"),
    "DETWH": ("DET", "PRO:REL"),
    "P": ("ADP", "PRP"),
    "P+D": ("ADP", "PRP:det"),
    "P+PRO": ("ADP", "PRO:REL"),
    "CC": ("CCONJ", "KON"),
    "CS": ("SCONJ", "KON"),
    "I": ("INTJ", "INT"),
    "ET": ("X", "NOM"),
    "PONCT": ("PUNCT", "PUN"),
}
_OF_UNIVERSAL = {universal: melt for melt, (universal, _) in reversed(_TAGS.items())} | {
    "AUX": "V",
    "NUM": "ADJ",
    "SYM": "NC",
    "PART": "ADV",
}


def universal_pos(tag: str, form: str) -> str:
    """The universal tag that a treebank's tag suggests. Auxiliaries are not told from other verbs."""
    melt, _, tree_tagger = tag.partition("-")
    if tree_tagger == "NUM" or (form[:1].isdigit() and form[-1:].isdigit()):
        return "NUM"
    return _TAGS.get(melt, ("X",))[0]


def grail_tag(tag: str | None, pos: str | None) -> str:
    """The double tag that GrailLight reads."""
    melt = (tag or "").partition("-")[0]
    if tag and melt in _TAGS and melt != tag:
        return tag
    melt = melt if melt in _TAGS else _OF_UNIVERSAL.get(pos or "", "ET")
    return f"{melt}-{'NUM' if pos == 'NUM' else _TAGS[melt][1]}"
