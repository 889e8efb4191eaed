"""The clauses of a CCG bank as trees of words, and the ways in which a clause can change.

A word keeps its category when a phrase is taken from it, so a rewritten tree still says what its derivation is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from lambent.calculi.ccg.derivations import head_side
from lambent.calculi.ccg.notation import category
from lambent.corpora.graph import spaced_tokens
from lambent.corpora.penn_tags import universal_tag
from lambent.logic.categories import NP, PP, N, featureless, is_modifier
from lambent.logic.proofs import Proof
from lambent.logic.types import Arrow, Type, arrows, over
from lambent.parsing.supertagged import prove_supertags
from lambent.record import Record, Token

SHORT = {"VP": r"(S[dcl]\NP)", "AP": r"(S[adj]\NP)", "TO": r"(S[to]\NP)", "ADV": r"((S\NP)\(S\NP))", "DET": "NP[nb]/N"}


def spelt(text: str) -> Type:
    for name, long in SHORT.items():
        text = text.replace(name, long)
    return category(text)


VP, ADVERBIAL, DETERMINER = map(spelt, ("VP", "ADV", "DET"))


class Node(NamedTuple):
    """A word with its category and its dependents. `phrase` is the category that its head takes it with."""

    token: Token
    type: Type | None
    left: tuple["Node", ...] = ()
    right: tuple["Node", ...] = ()
    phrase: Type | None = None

    def before(self, *others: "Node") -> "Node":
        return self._replace(right=(*self.right, *others))

    def after(self, *others: "Node") -> "Node":
        return self._replace(left=(*others, *self.left))

    def walk(self) -> list["Node"]:
        """In word order."""
        return [
            *(word for one in self.left for word in one.walk()),
            self,
            *(w for one in self.right for w in one.walk()),
        ]

    def swap(self, old: "Node", *new: "Node") -> "Node":
        """The tree with other phrases, or none, in the place of one."""
        if self is old:
            return new[0]

        def side(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
            return tuple(part for one in nodes for part in (new if one is old else [one.swap(old, *new)]))

        left, right = side(self.left), side(self.right)
        is_same = [*map(id, left + right)] == [*map(id, self.left + self.right)]
        return self if is_same else self._replace(left=left, right=right)

    @property
    def lemma(self) -> str:
        return (self.token.lemma or self.token.form).lower()

    @property
    def arguments(self) -> list["Node"]:
        """Those on its right."""
        return [one for one in self.right if one.phrase and not is_modifier(one.phrase)]

    @property
    def is_auxiliary(self) -> bool:
        return self.token.tag == "MD" or self.lemma == "be" or (self.token.pos == "AUX" and len(self.chain()) > 1)

    def chain(self) -> list["Node"]:
        """A verb and those that it governs."""
        last = self.arguments[-1] if self.arguments else None
        is_verbal = last and featureless(last.phrase) is featureless(VP) and last.phrase is not spelt("AP")
        return [self, *last.chain()] if is_verbal else [self]


def word(text: str, type_: str | None, lemma: str | None = None) -> Node:
    """A word that is written `form/TAG`."""
    form, tag = text.split("/")
    pos = "PRON" if tag == "WDT" and type_ and "/N" not in type_.replace("/NP", "") else universal_tag(tag, form)
    return Node(Token(form, 0, 0, lemma or form, pos, tag), spelt(type_) if type_ else None)


def tree_of(record: Record) -> Node:
    tokens = [replace(token, supertags=None, surface=None) for token in record.tokens]
    first = next((token for token in tokens if token.form.isalnum()), tokens[0])
    if not (first.tag or "").startswith("NNP") and first.form != "I":
        first.form = first.form.lower()

    def node(step: Proof) -> Node:
        if len(step.premises) < 2:
            found = node(step.premises[0]) if step.premises else Node(tokens[step.index], step.type)
            return found._replace(phrase=step.type)
        left, right = map(node, step.premises)
        if step.rule in ("lp", "rp"):
            left, right = (
                (left._replace(type=None, phrase=None), right)
                if step.rule == "lp"
                else (left, right._replace(type=None, phrase=None))
            )
        whole = right.after(left) if head_side(step.rule, *(one.type for one in step.premises)) else left.before(right)
        return whole._replace(phrase=step.type)

    return node(record.readings[0].derivation)


def record_of(sentence: Node, name: str) -> Record:
    """The record with the derivation that the tree's categories have, and whose arcs are nearest to the tree's."""
    words: list[Node] = []
    arcs: list[tuple[int, int]] = []

    def place(node: Node) -> int:
        left = [*map(place, node.left)]
        words.append(node)
        own = len(words) - 1
        arcs.extend([(other, own) for other in [*left, *map(place, node.right)]])
        return own

    root = place(sentence)
    forms = [one.token.form for one in words]
    text, spaced = spaced_tokens([forms[0][0].upper() + forms[0][1:], *forms[1:]])
    tokens = [
        replace(one.token, form=own.form, start=own.start, end=own.end, supertags=[(one.type, 1.0)])
        for one, own in zip(words, spaced, strict=True)
    ]
    heads = np.full((len(words), len(words) + 1), -8.0)
    for dependent, head in [(root, -1), *arcs]:
        heads[dependent, head + 1] = 0
    record = prove_supertags(Record(id=name, text=text, calculus="ccg", status="tagged", tokens=tokens), heads)
    wanted = dict([(root, -1), *arcs])
    if record.readings and any(
        wanted[place] != head for place, head in enumerate(record.graph.heads) if words[place].type
    ):
        record.readings = []
    return record


class Clause(NamedTuple):
    """A statement: its subject, and its finite verb with all the rest."""

    subject: Node
    verb: Node

    @property
    def whole(self) -> Node:
        return self.verb.after(self.subject)

    @property
    def main(self) -> Node:
        return self.verb.chain()[-1]

    def swap(self, old: Node, *new: Node) -> "Clause":
        return Clause(self.subject.swap(old, *new), self.verb.swap(old, *new))


def clauses_of(sentence: Node, longest: int = 12) -> Iterator[Clause]:
    """The short statements in a sentence, without their marks, their conjuncts and what stands before the subject."""
    for verb in sentence.walk():
        subject = next((one for one in verb.left if one.phrase is NP), None)
        if subject and verb.type and result_of(verb.type) is VP and verb.token.pos in ("VERB", "AUX"):
            start = [*map(id, verb.left)].index(id(subject))
            right = [one for one in verb.right if one.type and (one.phrase is ADVERBIAL or not is_modifier(one.phrase))]
            clause = Clause(subject, verb._replace(left=verb.left[start + 1 :], right=tuple(right)))
            words = clause.whole.walk()
            is_whole = all(len(one.arguments) == len(taken_by(one.type)) for one in clause.verb.chain())
            is_plain = all(one.token.form.isalpha() or one.token.tag in ("POS", "CD") for one in words)
            if is_whole and is_plain and len(words) <= longest and not any(one.token.tag[0] == "W" for one in words):
                yield clause


def taken_by(type_: Type) -> list[Type]:
    """The arguments on the right of a verb, from the nearest."""
    return [arrow.argument for arrow in arrows(type_) if arrow.direction == "/"]


def result_of(type_: Type) -> Type:
    while isinstance(type_, Arrow) and type_.direction == "/":
        type_ = type_.result
    return type_


def taking(result: Type, arguments: list[Type]) -> Type:
    for argument in reversed(arguments):
        result = over(result, argument)
    return result


def gaps_in(verb: Node) -> Iterator[tuple[Node, Node]]:
    """Each object that can be taken from a verb phrase, and what is left. A stranded preposition is an argument."""
    for host in verb.chain():
        for place, one in enumerate(host.right):
            if one.phrase is NP and host.lemma != "be" and (host is verb.chain()[-1] or place == len(host.right) - 1):
                if NP not in [later.phrase for later in host.right[place + 1 :]]:
                    yield one, verb.swap(one)
            elif one.token.pos == "ADP" and not one.left and [inner.phrase for inner in one.right] == [NP]:
                stranded = one._replace(type=over(PP, NP), right=(), phrase=PP)
                if one.phrase is PP:
                    yield one.right[0], verb.swap(one, stranded)
                elif one.phrase is ADVERBIAL and place == len(host.arguments) and one.lemma in STRANDED:
                    selecting = host._replace(type=taking(result_of(host.type), [*taken_by(host.type), PP]))
                    yield one.right[0], verb.swap(host, selecting.swap(one, stranded))


STRANDED = {"in", "on", "with", "at", "for", "by", "through", "under", "over", "across", "behind", "along"}


def noun_of(phrase: Node) -> Node | None:
    """A common noun with the words before it, but for its determiner."""
    if phrase.type is N and phrase.token.tag in ("NN", "NNS") and phrase.token.pos == "NOUN" and not phrase.right:
        left = tuple(one for one in phrase.left if one.type is over(N, N) and one.token.tag in ("JJ", "NN"))
        return phrase._replace(left=left)
    return None


class Inflections:
    """The forms of verbs, as the banks have them."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._forms: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for token in (token for record in records for token in record.tokens):
            if token.pos == "VERB" and token.lemma and token.form.isalpha():
                self._forms[token.lemma.lower(), token.tag.replace("VBP", "VB")][token.form.lower()] += 1

    def inflect(self, verb: Node, tag: str, feature: str) -> Node:
        """The verb in another form. `LookupError` if the banks lack it."""
        forms = self._forms.get((verb.lemma, tag.replace("VBP", "VB")))
        if verb.lemma == "be" or not forms:
            raise LookupError(verb.lemma)
        result = category(rf"S[{feature}]\NP")
        token = replace(verb.token, form=forms.most_common(1)[0][0], tag=tag)
        return verb._replace(token=token, type=taking(result, taken_by(verb.type)), phrase=result)
