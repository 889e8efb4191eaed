"""Alpino XML, the format of the Alpino and Lassy treebanks of Dutch.

Punctuation that hangs from the top node stays out of the sentence graph.
"""

import os
import re
from collections.abc import Iterator
from operator import itemgetter
from typing import IO, NoReturn
from xml.etree.ElementTree import Element

from lambent.corpora.alpino_tags import short_tag, universal_tag
from lambent.corpora.graph import MAX_GAPS, Phrase, Tree, spaced_tokens
from lambent.corpora.xml_trees import Cut, cut_elements, parse_element
from lambent.limits import MAX_TREE_DEPTH
from lambent.logic.errors import LambentError, LimitError
from lambent.record import is_word

SCHEME = "alpino"
_LOOSE = "--"
_NAME = re.compile(r"[^\W\d]\w*")
_RELATION = re.compile(r"[\w:-]+")
_EXTENSION = re.compile(r"\.xml.*", re.IGNORECASE)
_NOWHERE = 1 << 30
_BY_PLACE, _PHRASE = itemgetter(0), itemgetter(1)
_VERBAL = frozenset({"smain", "ssub", "sv1", "inf", "ppart"})
_EMPTY = Phrase("top", "top")


def split(stream: IO[bytes], name: str) -> Iterator[Cut]:
    return cut_elements(stream, name, "alpino_ds")


def read(cut: Cut) -> Tree:
    document = parse_element(cut)
    reader = _Reader(cut, document)
    top = document.find("node")
    if top is None:
        reader.fail(document, "the tree has no <node>")
    leaves = reader.leaves(top)
    text, tokens = spaced_tokens([leaf.attrib["word"] for leaf in leaves])
    for token, leaf in zip(tokens, leaves, strict=True):
        attributes = leaf.attrib
        token.tag = tag = attributes.get("postag") or f"{short_tag(attributes).upper()}()"
        token.lemma = _lemma(attributes.get("lemma") or attributes.get("root") or token.form, token.form)
        token.pos = universal_tag(tag, token.lemma if leaf in reader.auxiliaries else "")
    _, root = reader.phrase(top, 0)
    reader.check_gaps()
    sentence = document.find("sentence")
    named = (sentence is not None and sentence.get("sentid")) or document.get("id")
    return Tree(named or _unnamed(cut), text, tokens, root or _EMPTY, SCHEME)


def _unnamed(cut: Cut) -> str:
    """The id of a tree that has none: the name of its file, and its number there unless it is the first."""
    stem = _EXTENSION.sub("", cut.file.rpartition("/")[2].rpartition(os.sep)[2])
    return stem if cut.number == 1 else f"{stem}:{cut.number}"


def _lemma(lemma: str, form: str) -> str:
    """The lemma without the underscores by which Alpino shows the parts of a compound."""
    return lemma if "_" in form else lemma.replace("_", "") or form


class _Reader:
    def __init__(self, cut: Cut, document: Element) -> None:
        self.cut, self.document = cut, document
        self.positions: dict[Element, int] = {}
        self.indices: dict[str, int] = {}
        self.gaps: list[tuple[int, Element]] = []
        self.antecedents: set[int] = set()
        self.auxiliaries: set[Element] = set()

    def leaves(self, top: Element) -> list[Element]:
        """The words in sentence order. The heads of phrases with a verbal or predicative complement are noted."""
        placed = []
        for node in top.iter("node"):
            if "word" in node.attrib:
                begin = node.get("begin", "")
                if not (begin.isdecimal() and len(begin) < 10 and node.attrib["word"].strip()):
                    self.fail(node, "a word needs a form in `word` and a number in `begin`")
                placed.append((int(begin), node))
            elif node.get("cat") in _VERBAL and any(daughter.get("rel") in ("vc", "predc") for daughter in node):
                self.auxiliaries.update(daughter for daughter in node if daughter.get("rel") == "hd")
        placed.sort(key=_BY_PLACE)
        self.positions = {node: position for position, (_, node) in enumerate(placed)}
        return list(self.positions)

    def phrase(self, node: Element, depth: int) -> tuple[int, Phrase | None]:
        """A node's first word and its phrase, which is None for loose punctuation."""
        attributes = node.attrib
        relation, index = attributes.get("rel", ""), 0
        if not relation.isalnum():
            self.check(node, relation, _RELATION, "rel")
        if "index" in attributes:
            index = self.indices.setdefault(attributes["index"], len(self.indices) + 1)
            if "word" not in attributes and node.find("node") is None:
                self.gaps.append((index, node))
                return _NOWHERE, Phrase(relation, "", (), -1, index)
            if index in self.antecedents:
                self.fail(node, f"two phrases have the index {attributes['index']}")
            self.antecedents.add(index)
        if "word" in attributes:
            form, category, position = attributes["word"], short_tag(attributes), self.positions[node]
            if not category.isidentifier():
                self.check(node, category, _NAME, "pt")
            if category == "let" and relation == _LOOSE and not index and not is_word(form):
                return position, None
            if len(node) and node.find("node") is not None:
                self.fail(node, "a word cannot have daughters")
            return position, Phrase(relation, category, (), position, index, form)
        if depth > MAX_TREE_DEPTH:
            self.fail(node, f"the tree is nested more than {MAX_TREE_DEPTH} deep", LimitError)
        if not (category := attributes.get("cat", "")).isidentifier():
            self.check(node, category, _NAME, "cat")
        found = [self.phrase(daughter, depth + 1) for daughter in node.findall("node")]
        found.sort(key=_BY_PLACE)
        if not (daughters := (*filter(None, map(_PHRASE, found)),)):
            return _NOWHERE, None
        return found[0][0], Phrase(relation, category, daughters, -1, index)

    def check_gaps(self) -> None:
        if len(self.gaps) > MAX_GAPS:
            self.fail(self.document, f"the tree has more than the limit of {MAX_GAPS:,} empty nodes", LimitError)
        for index, node in self.gaps:
            if index not in self.antecedents:
                self.fail(node, "this empty node's index has no antecedent")

    def check(self, node: Element, value: str, pattern: re.Pattern[str], attribute: str) -> None:
        if not pattern.fullmatch(value):
            fault = f"must be a name, not {value[:30]!r}" if value else "is missing"
            self.fail(node, f"`{attribute}` {fault}")

    def fail(self, node: Element, cause: str, error: type[LambentError] = LambentError) -> NoReturn:
        nodes = list(self.document.iter("node"))
        starts = [match.start() for match in re.finditer(rb"<node[\s/>]", self.cut.xml)]
        offset = starts[nodes.index(node)] if node in nodes else 0
        raise error(cause, self.cut.file, self.cut.line + self.cut.xml.count(b"\n", 0, offset))
