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

from lambent.corpora.graph import Phrase
from lambent.extraction.linear.coindexing import CONJUNCT
from lambent.extraction.linear.tables import Tables
from lambent.extraction.linear.typing_walk import HEAD
from lambent.record import Arcs

ROOT, PUNCT, ELIDED = "root", "punct", "*"
_MAIN = (HEAD, "cmp")
_BY_PLACE = itemgetter(0)
_DEEPEST_GAP = 4  # arcs from a conjunct down to a head that is left out

_Placed = tuple[int, Phrase]


def arcs_of(root: Phrase, length: int, tables: Tables) -> Arcs:
    """Encode a graph whose co-indexing is resolved. Tokens that are not in it hang from the root as `punct`."""
    heads, labels, categories = [-1] * length, [PUNCT] * length, [""] * length
    anchors: dict[int, int] = {}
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
            suffix = "" if own in _MAIN else f"/{own}/{phrase.category}"
            if head < 0:
                suffix = ELIDED
            elif not suffix and (relations or phrase.category in tables.verbal):
                categories[head] = phrase.category
            edges.extend((head, relation + suffix, word) for relation, word in zip(relations, words, strict=True))
            if head < 0:
                elided.add(head)
        if phrase.index and not phrase.is_gap:
            anchors[-phrase.index] = head
        return head

    elided: set[int] = set()
    top = visit(root)
    extra = set()
    for head, label, dependent in edges:
        if dependent >= 0:
            heads[dependent], labels[dependent] = _follow(head, anchors), label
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
        self.remnants: dict[int, list[tuple[int, int, str, int]]] = defaultdict(list)  # word, head, relation, index
        self.indices: set[int] = set()
        governing = set(arcs.heads)
        for word, (head, label) in enumerate(zip(arcs.heads, arcs.labels, strict=True)):
            if head < 0:
                continue
            if label in (PUNCT, ROOT):
                if word not in governing and not any(map(str.isalnum, forms[word])):
                    continue
                label = "mod"
            self.attach(head, label, word, 0)
        for head, label, word in arcs.extra:
            if index := self.gap_index(head, word):
                self.indices.add(index)
                self.attach(head, label, word, index)

    def attach(self, head: int, label: str, word: int, index: int) -> None:
        if label[-1] != ELIDED:
            self.dependents[head].append((word, label, index))
            return
        path = [head, *self.ancestors(head)][:_DEEPEST_GAP]
        conjunct = next((above for above in path if _parts(self.arcs.labels[above])[0] == CONJUNCT), head)
        self.indices.update(above + 1 + self.length for above in path[: path.index(conjunct) + 1])
        self.remnants[conjunct].append((word, head, label[:-1], index))

    def ancestors(self, word: int) -> list[int]:
        found = []
        while (word := self.arcs.heads[word]) >= 0:
            found.append(word)
        return found

    def gap_index(self, head: int, word: int) -> int:
        """The index of the gap that gives `word` a further role under `head`, or 0 if it can have none."""
        if head == word or self.arcs.labels[word] == PUNCT or self.arcs.labels[head] == PUNCT:
            return 0
        if word not in self.ancestors(head):
            return word + 1
        binds = any(_parts(label)[1] in self.tables.binders for _, label, _ in self.dependents.get(word, ()))
        return word + 1 + 2 * self.length if binds else 0

    def phrase(self, word: int, relation: str) -> _Placed:
        """The whole phrase of a word, with the position of its first word."""
        first, phrase = word, Phrase(relation, self.word_categories[word], (), word, 0, self.forms[word])
        layers: dict[str, tuple[str, list[_Placed]]] = {}
        if self.arcs.categories[word] in self.tables.verbal or word + 1 + self.length in self.indices:
            layers[HEAD] = "", []
        for dependent, label, index in self.dependents.get(word, ()):
            role, own, category = _parts(label)
            daughters = layers.setdefault(own, (category, []))[1]
            daughters.append(self.daughter(dependent, role, index))
            if role == CONJUNCT and dependent in self.remnants and not index:
                daughters += self.elliptical_conjuncts(dependent)
        if word in self.remnants and relation != CONJUNCT:
            layers.setdefault(CONJUNCT, ("conj", []))[1].extend(self.elliptical_conjuncts(word))
        for own in sorted(layers, key=self.depth) if len(layers) > 1 else layers:
            category, daughters = layers[own]
            index = word + 1 + self.length * (1 if own == HEAD else 2 if own in self.tables.binders else 3)
            daughters.append((first, self.indexed(phrase.as_(own), index)))
            daughters.sort(key=_BY_PLACE)
            first = daughters[0][0]
            phrase = Phrase(relation, category or self.category(word), tuple([placed[1] for placed in daughters]))
        return first, self.indexed(phrase, word + 1)

    def daughter(self, word: int, relation: str, index: int) -> _Placed:
        return (self.length, Phrase(relation, "", (), -1, index)) if index else self.phrase(word, relation)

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
        shared = [remnant for remnant in remnants if remnant[3]]
        groups: list[list[tuple[int, int, str, int]]] = []
        for remnant in (remnant for remnant in remnants if not remnant[3]):
            recurs = groups and any(other[1:3] == remnant[1:3] for other in groups[-1])
            between = range(groups[-1][-1][0], remnant[0]) if recurs else ()
            if not groups or any(self.forms[word] in ",;" or word == self.arcs.heads[conjunct] for word in between):
                groups.append([])
            groups[-1].append(remnant)
        return [(group[0][0], self.copy(conjunct, CONJUNCT, group + shared)) for group in groups]

    def copy(self, word: int, relation: str, remnants: list[tuple[int, int, str, int]]) -> Phrase:
        daughters = [Phrase(HEAD, "", (), -1, word + 1 + self.length)]
        below: dict[int, list[tuple[int, int, str, int]]] = defaultdict(list)
        for remnant in remnants:
            dependent, head, role, index = remnant
            if head == word:
                daughters.append(self.daughter(dependent, role, index)[1])
                if role == CONJUNCT and dependent in self.remnants and not index:
                    daughters += [copy for _, copy in self.elliptical_conjuncts(dependent)]
            else:
                path = [head, *self.ancestors(head)]
                below[path[path.index(word) - 1]].append(remnant)
        for inner, own in below.items():
            daughters.append(self.copy(inner, _parts(self.arcs.labels[inner].rstrip(ELIDED))[0], own))
        return Phrase(relation, self.category(word), tuple(daughters))
