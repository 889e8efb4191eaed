"""The Penn Treebank's parts of speech, and the universal ones that they come nearest to.

>>> universal_tag("VBZ", "sings"), universal_tag("VBZ", "is"), universal_tag("IN", "whether")
('VERB', 'AUX', 'SCONJ')
"""

from lambent.bundle import language_of, language_table
from lambent.record import is_word

_TABLES = language_table(language_of("penn") or "", "treebank/tables.toml")
UPOS_OF_TAG: dict[str, str] = {tag: upos for upos, tags in _TABLES["upos"].items() for tag in tags.split()}
_EXCEPTIONS: dict[tuple[str, str], str] = {
    (pair.split()[0], form): pair.split()[1]
    for pair, forms in _TABLES["upos_of_forms"].items()
    for form in forms.split()
}


def universal_tag(tag: str, form: str) -> str:
    upos = UPOS_OF_TAG.get(tag, "X" if is_word(form) else "PUNCT")
    return _EXCEPTIONS.get((upos, form.lower()), upos)
