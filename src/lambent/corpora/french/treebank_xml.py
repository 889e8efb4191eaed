"""The XML of the French Treebank, which gives the same trees as its brackets do.

A word's `cat`, `subcat` and `mph` make its tag. A `w` with more of them inside is a compound. The `fct` of a verb
cluster lists the functions of its clitics.

>>> import io
>>> xml = b'<SENT nb="7"><VN fct="SUJ"><w cat="CL" subcat="suj">Il</w><w cat="V" mph="P3s">pleut</w></VN></SENT>'
>>> [str(read(cut).root) for cut in split(io.BytesIO(xml), "example.xml")]
['SENT(VN(SUJ:Il/CLS pleut/V))']
"""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from lambent.corpora.brackets import MAX_DEPTH
from lambent.corpora.excerpts import sentence_id
from lambent.corpora.french.treebank import PART, tree_of
from lambent.corpora.graph import Phrase, Tree
from lambent.corpora.xml_trees import Cut, cut_elements, parse_element
from lambent.logic.errors import LambentError, LimitError

# A word's tag by its category and its subcategory, or for a verb the first letter of its morphology.
_TAGS = {
    "N": {"": "NC", "P": "NPP"},
    "A": {"": "ADJ", "INT": "ADJWH"},
    "ADV": {"": "ADV", "INT": "ADVWH"},
    "D": {"": "DET", "INT": "DETWH"},
    "C": {"": "CS", "C": "CC"},
    "CL": {"": "CLO", "SUJ": "CLS", "REFL": "CLR"},
    "PRO": {"": "PRO", "REL": "PROREL", "INT": "PROWH"},
    "V": {"": "V", "W": "VINF", "K": "VPP", "G": "VPR", "Y": "VIMP", "S": "VS", "T": "VS"},
}
_CONTRACTED = frozenset({"du", "des", "au", "aux"})


def split(stream: IO[bytes], name: str) -> Iterator[Cut]:
    return cut_elements(stream, name, "SENT")


def read(cut: Cut) -> Tree:
    sentence, lemmas = parse_element(cut), list[str]()
    try:
        root = _phrase(sentence, lemmas, 0)
    except LambentError as error:
        raise error.at(cut.file, cut.line) from None
    if root is None:
        raise LambentError("the tree has no words", cut.file, cut.line)
    known = {position: lemma for position, lemma in enumerate(lemmas) if lemma}
    return tree_of(sentence.get("nb") or sentence_id(cut.file, cut.line), root, known)


def _phrase(element: Element, lemmas: list[str], depth: int) -> Phrase | None:
    """The phrase of an element; None for an empty one, such as the article that `du` has swallowed."""
    if depth > MAX_DEPTH:
        raise LimitError(f"the tree is nested more than {MAX_DEPTH} deep")
    function = element.get("fct", "")
    if element.tag == "w" and not len(element):
        return _word(element, function, lemmas)
    daughters = [daughter for child in element if (daughter := _phrase(child, lemmas, depth + 1))]
    if not daughters:
        return None
    if element.tag == "w":
        return Phrase(function, _tag(element, daughters[-1].form), tuple(part.as_(PART) for part in daughters))
    if element.tag == "VN":
        return Phrase("", "VN", tuple(_with_functions(daughters, function.split("/") if function else [])))
    return Phrase(function, element.tag, tuple(daughters))


def _word(element: Element, function: str, lemmas: list[str]) -> Phrase | None:
    if not (form := "_".join((element.text or "").split())):
        return None
    if "cat" not in element.attrib and "catint" not in element.attrib:
        raise LambentError(f"the word {form[:40]} has no `cat`")
    lemmas.append(element.get("lemma", ""))
    return Phrase(function, _tag(element, form), (), len(lemmas) - 1, 0, form)


def _tag(element: Element, form: str) -> str:
    category = (element.get("cat") or element.get("catint", "")).upper()
    if category == "P" and form.lower() in _CONTRACTED:
        return "P+D"
    kind = element.get("mph", "")[:1] if category == "V" else element.get("subcat", "")
    tags = _TAGS.get(category, {"": category})
    return tags.get(kind.upper(), tags[""])


def _with_functions(cluster: list[Phrase], functions: list[str]) -> Iterator[Phrase]:
    """Deal the functions of a verb cluster out to its clitics; a reflexive has one only if there is one to spare."""
    others = [function for function in functions if function != "SUJ"]
    spare = len(others) > sum(daughter.category == "CLO" for daughter in cluster)
    for daughter in cluster:
        if daughter.category == "CLS":
            yield daughter.as_("SUJ")
        elif others and (daughter.category == "CLO" or (daughter.category == "CLR" and spare)):
            yield daughter.as_(others.pop(0))
        else:
            yield daughter
