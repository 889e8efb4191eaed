"""A sentence graph as one decision a word, which is what the parser predicts, and the way back.

An arc's label is its relation. In a phrase that is not the word's main one, the label adds the word's own relation
there and the phrase's category: `body/rhd/rel`. A star marks an arc from a conjunct in which the head is left out.

>>> from lambent.corpora.graph import sketch
>>> from lambent.extraction.linear.tables import tables_of
>>> graph = sketch("conj(cnj:smain(su:Ada hd:eet#1 obj1:vis) crd:en cnj:smain(su:Bo hd:#1 obj1:ei))")
>>> arcs = arcs_of(graph, 6, tables_of("alpino"))
>>> arcs.heads, arcs.labels
([1, 3, 1, -1, 1, 1], ['su', 'cnj/crd/conj', 'obj1', 'root', 'su*', 'obj1*'])
>>> print(graph_of(arcs, "Ada eet vis en Bo ei".split(), [""] * 6, tables_of("alpino")))
conj(cnj:smain(su:Ada hd:eet#8 obj1:vis) crd:en cnj:smain(hd:#8 su:Bo obj1:ei))
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from lambent.corpora.graph import CONJUNCT, COORDINATION, HEAD, Phrase
from lambent.extraction.ancestry import lineage
from lambent.extraction.linear.coindexing import BODY
from lambent.extraction.linear.tables import Tables
from lambent.record import Arcs, is_word

ROOT, PUNCT, ELIDED = "root", "punct", "*"
_BY_PLACE, _PHRASE = itemgetter(0), itemgetter(1)
_DEEPEST_GAP = 4  # arcs from a conjunct down to a head that is left out

_Placed = tuple[int, Phrase]  # with the position of its first word


class _Remnant(NamedTuple):
    """A dependent of a head that is left out; or, if `gap` is not 0, a gap of that index for it."""

    word: int
    head: int
    relation: str
    gap: int


def arcs_of(root: Phrase, length: int, tables: Tables) -> Arcs:
    """Encode a graph whose co-indexing is resolved. Tokens that are not in it hang from the root as `punct`."""
    heads, labels, categories = [-1] * length, [PUNCT] * length, [""] * length
    anchors: dict[int, int] = {}
    elided: set[int] = set()
    # While the walk lasts, the head of a gap is known only as the negative of its index.
    edges: list[tuple[int, str, int]] = []

    def visit(phrase: Phrase) -> int:
        if not phrase.daughters:
            head = phrase.position if phrase.position >= 0 else -phrase.index
        else:
            relations = [daughter.relation for daughter in phrase.daughters]
            words = [visit(d) if d.daughters or d.index else d.position for d in phrase.daughters]
            place = tables.head_place(relations)
            head, own = words.pop(place), relations.pop(place)
            suffix = "" if own == HEAD or own in tables.main_heads else f"/{own}/{phrase.category}"
            if head < 0:
                suffix = ELIDED
                elided.add(head)
            elif not suffix and (relations or phrase.category in tables.verbal):
                categories[head] = phrase.category
            for other, word in enumerate(words):
                edges.append((head, relations[other] + suffix, word))
        if phrase.index and not phrase.is_gap:
            anchors[-phrase.index] = head
        return head

    top = visit(root)
    extra = set()
    for head, label, dependent in edges:
        if dependent >= 0:
            heads[dependent], labels[dependent] = head if head >= 0 else _follow(head, anchors), label
        elif dependent not in elided:
            extra.add((_follow(head, anchors), label, _follow(dependent, anchors)))
    top = _follow(top, anchors)
    heads = [top if head < 0 else head for head in heads]
    heads[top], labels[top] = -1, ROOT
    return Arcs(heads, labels, categories, sorted(edge for edge in extra if min(edge[0], edge[2]) >= 0))


def _follow(head: int, anchors: dict[int, int]) -> int:
    for _ in anchors:
        head = anchors.get(head, head)
    return head


def has_only_plain_gaps(arcs: Arcs, tables: Tables) -> bool:
    """Whether all that is co-indexed is binders, each with one gap in its body. Then there is nothing to resolve."""
    if ELIDED in "".join(arcs.labels) or len({word for _, _, word in arcs.extra}) < len(arcs.extra):
        return False
    for head, label, binder in arcs.extra:
        body = next((word for word in lineage(arcs.heads, head) if arcs.heads[word] == binder), None)
        relation, own, _ = _parts(ROOT if body is None else arcs.labels[body])
        if relation != BODY or own not in tables.binders or label[-1] == ELIDED:
            return False
    return True


def graph_of(arcs: Arcs, forms: Sequence[str], word_categories: Sequence[str], tables: Tables) -> Phrase:
    """Decode any tree of arcs, however unlikely. Its co-indexing still has to be resolved."""
    return _Decoder(arcs, forms, word_categories, tables).phrase(arcs.heads.index(-1), ROOT)[1]


@lru_cache(maxsize=1 << 10)
def _parts(label: str) -> tuple[str, str, str]:
    """The relation of an arc, and the head's relation and the category of the phrase that it belongs to."""
    relation, _, layer = label.partition("/")
    own, _, category = layer.partition("/")
    return relation, own or HEAD, category


class _Decoder:
    """A word's whole phrase has the index `word + 1`, its head `word + 1 + n` and its binder `word + 1 + 2n`."""

    def __init__(self, arcs: Arcs, forms: Sequence[str], word_categories: Sequence[str], tables: Tables) -> None:
        self.arcs, self.forms, self.word_categories, self.tables = arcs, forms, word_categories, tables
        self.length = len(forms)
        self.dependents: dict[int, list[tuple[int, str, int]]] = defaultdict(list)  # word, label, index of a gap
        self.remnants: dict[int, list[_Remnant]] = defaultdict(list)  # by conjunct
        self.indices: set[int] = set()
        governing = set(arcs.heads)
        for word, (head, label) in enumerate(zip(arcs.heads, arcs.labels, strict=True)):
            if head < 0:
                continue
            if label in (PUNCT, ROOT):
                if word not in governing and not is_word(forms[word]):
                    continue
                label = tables.dependencies.distributed[0] if tables.dependencies else label
            self.attach(head, label, word, 0)
        for head, label, word in arcs.extra:
            if index := self.gap_index(head, word):
                self.indices.add(index)
                self.attach(head, label, word, index)

    def attach(self, head: int, label: str, word: int, index: int) -> None:
        if label[-1] != ELIDED:
            self.dependents[head].append((word, label, index))
            return
        path = lineage(self.arcs.heads, head)[:_DEEPEST_GAP]
        conjunct = next((above for above in path if _parts(self.arcs.labels[above])[0] == CONJUNCT), head)
        self.indices.update(above + 1 + self.length for above in path[: path.index(conjunct) + 1])
        self.remnants[conjunct].append(_Remnant(word, head, label[:-1], index))

    def gap_index(self, head: int, word: int) -> int:
        """The index of the gap that gives `word` a further role under `head`, or 0 if it can have none."""
        if head == word or self.arcs.labels[word] == PUNCT or self.arcs.labels[head] == PUNCT:
            return 0
        if word not in lineage(self.arcs.heads, head):
            return word + 1
        binds = any(_parts(label)[1] in self.tables.binders for _, label, _ in self.dependents.get(word, ()))
        return word + 1 + 2 * self.length if binds else 0

    def phrase(self, word: int, relation: str) -> _Placed:
        """The whole phrase of a word: its layers around it, from the innermost outwards."""
        layers = self.layers(word, relation)
        order = [*sorted(layers, key=self.depth), relation] if len(layers) > 1 else [*layers, relation]
        first, phrase = word, Phrase(order[0], self.word_categories[word], (), word, 0, self.forms[word])
        for outer in order[1:]:
            own = phrase.relation
            category, daughters = layers[own]
            if self.indices:
                kind = 1 if own == HEAD else 2 if own in self.tables.binders else 3
                phrase = self.indexed(phrase, word + 1 + kind * self.length)
            daughters.append((first, phrase))
            daughters.sort(key=_BY_PLACE)
            first, phrase = daughters[0][0], Phrase(outer, category or self.category(word), (*map(_PHRASE, daughters),))
        return first, self.indexed(phrase, word + 1) if self.indices else phrase

    def layers(self, word: int, relation: str) -> dict[str, tuple[str, list[_Placed]]]:
        """The category and the other daughters of each phrase that a word heads, by its own relation there."""
        layers: dict[str, tuple[str, list[_Placed]]] = {}
        if self.arcs.categories[word] in self.tables.verbal or word + 1 + self.length in self.indices:
            layers[HEAD] = "", []
        for dependent, label, index in self.dependents.get(word, ()):
            role, own, category = _parts(label)
            if own not in layers:
                layers[own] = category, []
            daughters = layers[own][1]
            daughters.append(self.daughter(dependent, role, index))
            if role == CONJUNCT and dependent in self.remnants and not index:
                daughters += self.elliptical_conjuncts(dependent)
        if word in self.remnants and relation != CONJUNCT:
            layers.setdefault(CONJUNCT, (COORDINATION, []))[1].extend(self.elliptical_conjuncts(word))
        return layers

    def daughter(self, word: int, relation: str, index: int) -> _Placed:
        """The gap of an `index`, which goes last, or else the word's whole phrase."""
        if index:
            return self.length, Phrase(relation, "", (), -1, index)
        if word in self.dependents or self.arcs.categories[word] or word + 1 in self.indices or self.remnants:
            return self.phrase(word, relation)
        return word, Phrase(relation, self.word_categories[word], (), word, 0, self.forms[word])

    def indexed(self, phrase: Phrase, index: int) -> Phrase:
        if index not in self.indices:
            return phrase
        self.indices.remove(index)
        return Phrase(phrase.relation, phrase.category, phrase.daughters, phrase.position, index, phrase.form)

    def depth(self, own: str) -> int:
        return self.tables.layers.index(own if own in self.tables.layers else HEAD)

    def category(self, word: int) -> str:
        own = self.word_categories[word]
        return self.arcs.categories[word] or self.tables.projections.get(own, own)

    def elliptical_conjuncts(self, conjunct: int) -> list[_Placed]:
        """The copies of a conjunct that lack its head. A role that recurs after a comma or coordinator starts one."""
        remnants = self.remnants[conjunct]
        shared = [remnant for remnant in remnants if remnant.gap]
        groups: list[list[_Remnant]] = []
        for remnant in (remnant for remnant in remnants if not remnant.gap):
            recurs = groups and (remnant.head, remnant.relation) in [(r.head, r.relation) for r in groups[-1]]
            between = range(groups[-1][-1].word, remnant.word) if recurs else ()
            if not groups or any(self.forms[word] in ",;" or word == self.arcs.heads[conjunct] for word in between):
                groups.append([])
            groups[-1].append(remnant)
        return [(group[0].word, self.copy(conjunct, CONJUNCT, group + shared)) for group in groups]

    def copy(self, word: int, relation: str, remnants: list[_Remnant]) -> Phrase:
        daughters = [Phrase(HEAD, "", (), -1, word + 1 + self.length)]
        below: dict[int, list[_Remnant]] = defaultdict(list)
        for remnant in remnants:
            dependent, head, role, index = remnant
            if head == word:
                daughters.append(self.daughter(dependent, role, index)[1])
                if role == CONJUNCT and dependent in self.remnants and not index:
                    daughters += [copy for _, copy in self.elliptical_conjuncts(dependent)]
            else:
                path = lineage(self.arcs.heads, head)
                below[path[path.index(word) - 1]].append(remnant)
        for inner, own in below.items():
            daughters.append(self.copy(inner, _parts(self.arcs.labels[inner].rstrip(ELIDED))[0], own))
        return Phrase(relation, self.category(word), tuple(daughters))
