"""The Penn Treebank's parts of speech, and the universal ones that they come nearest to.

>>> universal_tag("VBZ", "sings"), universal_tag("VBZ", "is"), universal_tag("IN", "whether")
('VERB', 'AUX', 'SCONJ')
"""

from lambent.record import is_word

_TAGS = {
    "NOUN": "NN NNS",
    "PROPN": "NNP NNPS",
    "PRON": "PRP PRP$ WP WP$ EX",
    "DET": "DT PDT WDT",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "AUX": "MD",
    "ADJ": "JJ JJR JJS AFX",
    "ADV": "RB RBR RBS WRB",
    "ADP": "IN RP",
    "PART": "TO POS",
    "CCONJ": "CC",
    "NUM": "CD",
    "INTJ": "UH",
    "SYM": "SYM $ #",
    "X": "FW LS ADD GW XX",
    "PUNCT": ". , : ; `` '' \" ( ) -LRB- -RRB- -LSB- -RSB- LRB RRB LQU RQU HYPH NFP",
}
_WORDS = {
    ("VERB", "AUX"): "be is are was were am been being 's 're 'm has have had do does did",
    ("ADP", "SCONJ"): "that whether if because although though while whereas unless",
    ("ADV", "PART"): "not n't",
}
UPOS_OF_TAG = {tag: upos for upos, tags in _TAGS.items() for tag in tags.split()}
_EXCEPTIONS = {(usual, form): upos for (usual, upos), forms in _WORDS.items() for form in forms.split()}


def universal_tag(tag: str, form: str) -> str:
    upos = UPOS_OF_TAG.get(tag, "X" if is_word(form) else "PUNCT")
    return _EXCEPTIONS.get((upos, form.lower()), upos)
