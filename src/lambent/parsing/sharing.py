"""The further arcs of a graph: where a binder's gap is, and what conjuncts share.

The network gives odds for each such arc alone. The tree says which are needed and which are possible: a binder has a
gap in its body, a finite conjunct has a subject, and nothing else can be withdrawn but by a coordinator.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lambent.corpora.graph import CONJUNCT
from lambent.extraction.ancestry import lineage
from lambent.extraction.linear.arcs import ELIDED
from lambent.extraction.linear.tables import Tables
from lambent.network.scorer import Floats, Indices

# The log odds above which a further arc is given: to any word, to a binder, and as a conjunct's missing subject.
_SHARED, _BOUND, _SUBJECT = -0.5, -12.0, -9.0
FREE = -1  # the label of an arc is still to be chosen
_CONJUNCT, _BODY, _REMNANT = 1, 2, 4


class Further(NamedTuple):
    """An arc that gives a word a second role. As in the network's scores, head 0 is the root."""

    sentence: int
    word: int
    head: int
    label: int


class Sharing:
    def __init__(self, labels: list[str], tables: Tables) -> None:
        self._kinds = np.array([_kind(label, tables) for label in labels])
        numbers = {label: number for number, label in enumerate(labels)}
        self._subject = numbers.get(tables.dependencies.subject, FREE) if tables.dependencies else FREE
        self._elided = [numbers.get(label + ELIDED, FREE) for label in labels]
        self._is_free = not self._kinds.any()  # the scheme's labels show no coordinators or binders

    def arcs(self, odds: Floats, heads: Indices, labels: Indices, finite: Indices) -> list[Further]:
        """`odds` is [b, n, 1 + n]; the others are [b, n], and `finite` marks the verbs of finite clauses."""
        if self._is_free:
            likely = (odds > 0) & (np.arange(odds.shape[2]) != heads[..., None])
            return [Further(row, word, head, FREE) for row, word, head in np.argwhere(likely).tolist() if head]
        kinds = self._kinds[labels]
        found: list[Further] = []
        for row in np.flatnonzero(kinds.any(1)).tolist():
            tree = _Tree((heads[row] - 1).tolist(), labels[row].tolist(), kinds[row].tolist(), odds[row, :, 1:])
            arcs = {(word, head): FREE for word, head in (*tree.gaps(), *tree.shared()) if head != tree.heads[word]}
            lent = ((word, self._elided[tree.labels[word]]) for word in tree.lent())
            arcs |= {(word, tree.heads[word]): label for word, label in lent if label != FREE}
            if self._subject != FREE:
                arcs |= dict.fromkeys([*tree.subjects(self._subject, finite[row].tolist(), arcs)], self._subject)
            found += (Further(row, word, head + 1, label) for (word, head), label in sorted(arcs.items()))
        return found


def _kind(label: str, tables: Tables) -> int:
    relation, own, *_ = *label.split("/"), ""
    is_body = own in tables.binders and not tables.roles[relation].modifies
    return _CONJUNCT * (relation == CONJUNCT) + _BODY * is_body + _REMNANT * label.endswith(ELIDED)


class _Tree:
    """The first arcs of one sentence. `odds` is [n, n], by word and further head."""

    def __init__(self, heads: list[int], labels: list[int], kinds: list[int], odds: Floats) -> None:
        self.heads, self.labels, self.kinds, self.odds = heads, labels, kinds, odds
        self.likely: list[list[int]] = np.argwhere(odds > _SHARED).tolist()

    def gaps(self) -> Iterator[tuple[int, int]]:
        """For each binder the likeliest place in its body, and any other likely one there."""
        for body in (word for word, kind in enumerate(self.kinds) if kind & _BODY and self.heads[word] >= 0):
            odds = self.odds[binder := self.heads[body]]
            least = _BOUND
            for head in np.argsort(-odds, kind="stable").tolist():
                if odds[head] < least:
                    break
                if body in lineage(self.heads, head):
                    yield binder, head
                    least = _SHARED

    def shared(self) -> Iterator[tuple[int, int]]:
        """The likely arcs between two conjuncts of one coordination."""
        for word, head in self.likely:
            mine, other = lineage(self.heads, word), lineage(self.heads, head)
            common = len(set(mine) & set(other))
            branches = (*mine[-common - 1 : -common], *other[-common - 1 : -common])
            if word not in other and any(self.kinds[top] & (_CONJUNCT | _REMNANT) for top in branches):
                yield word, head

    def lent(self) -> list[int]:
        """The words that have their own role again in a conjunct without a head."""
        has_remnant = any(kind & _REMNANT for kind in self.kinds)
        return [word for word, head in self.likely if has_remnant and head == self.heads[word]]

    def subjects(self, subject: int, finite: list[bool], arcs: dict[tuple[int, int], int]) -> Iterator[tuple[int, int]]:
        """For a finite conjunct that lacks a subject, that of the conjunct for which this is likeliest."""
        conjuncts = [word for word, kind in enumerate(self.kinds) if kind & _CONJUNCT and finite[word]]
        if not conjuncts:
            return
        own = {self.heads[word]: word for word, label in enumerate(self.labels) if label == subject}
        for verb in conjuncts:
            coordinator = self.heads[verb]
            sisters = [coordinator, *(other for other in conjuncts if self.heads[other] == coordinator)]
            candidates = [own[sister] for sister in sisters if sister in own]
            candidates += (word for word, head in arcs if head in sisters and head not in own and head != verb)
            is_served = verb in own or any(head == verb and word not in own.values() for word, head in arcs)
            if candidates and not is_served:
                word = max(candidates, key=lambda word: self.odds[word, verb])
                if self.odds[word, verb] > _SUBJECT and word in own.values():
                    yield word, verb
