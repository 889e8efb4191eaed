"""Long Polish sentences with dependency trees, grown from the short ones of a treebank.

python scripts/polish/long_sentences.py TRAIN.conllu COUNT > long.conllu

UD Polish-LFG has eight words a sentence, and hardly a relative clause, a participial phrase, a date or a bracket. Here
its clauses and noun phrases are inflected by Morfeusz and put into each other. The results agree as Polish must, but
mean nothing.
"""

import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache

import morfeusz2

from lambent.corpora.conllu import Sentence, read_sentences
from lambent.files import read_lines

MORFEUSZ = morfeusz2.Morfeusz(expand_tags=True)
LONGEST = 45  # words
CONJUNCTIONS = ["i", "i", "i", ", a", ", a", ", ale", ", ale", "oraz", ", natomiast", ",", ",", ";"]
COMPLEMENTISERS = ["gdy", "gdy", "ponieważ", "jeśli", "chociaż", "choć", "gdyż", "zanim", "bo", "że"]
REPORTING = ["powiedzieć", "stwierdzić", "dodać", "napisać", "uznać", "ogłosić", "podkreślić", "przyznać", "wyjaśnić"]
MONTHS = ["styczeń", "luty", "marzec", "kwiecień", "maj", "czerwiec", "lipiec", "sierpień", "wrzesień", "listopad"]
DATING = [("w", "loc"), ("w", "loc"), ("w", "loc"), ("od", "gen"), ("do", "gen"), ("po", "loc")]
AGREEING = ("amod", "det", "flat", "acl", "conj", "appos")


class Unfit(Exception):
    """A change does not suit the phrases that were drawn for it."""


@dataclass(eq=False)
class Node:
    """A word with its dependents on either side, in order."""

    form: str
    lemma: str
    upos: str
    xpos: str
    relation: str
    left: list["Node"] = field(default_factory=list)
    right: list["Node"] = field(default_factory=list)

    @property
    def dependents(self) -> list["Node"]:
        return self.left + self.right

    @property
    def kind(self) -> str:
        return self.xpos.partition(":")[0]

    @property
    def agreement(self) -> list[str]:
        """Number, case and gender."""
        return self.xpos.split(":")[1:4]

    def words(self) -> Iterator["Node"]:
        for node in self.left:
            yield from node.words()
        yield self
        for node in self.right:
            yield from node.words()

    def has(self, *relations: str) -> bool:
        return any(node.relation.partition(":")[0] in relations for node in self.dependents)

    def without(self, *relations: str) -> "Node":
        for side in (self.left, self.right):
            side[:] = [node for node in side if node.relation.partition(":")[0] not in relations]
        return self

    def having(self, relation: str, before: str = "", after: str = "") -> "Node":
        """The node with this relation, between these conjunctions and marks of punctuation."""
        self.relation = relation
        self.left[:0] = map(marker, before.split())
        self.right += map(marker, after.split())
        return self


def marker(form: str) -> Node:
    if form in COMPLEMENTISERS:
        return Node(form, form, "SCONJ", "comp", "mark")
    return Node(form, form, *(("CCONJ", "conj", "cc") if form.isalpha() else ("PUNCT", "interp", "punct")))


def tree_of(sentence: Sentence) -> Node | None:
    """None if arcs cross. The first word loses its capital."""
    nodes = [Node(word.form, word.lemma, word.upos, word.xpos, word.relation) for word in sentence.words]
    for position, word in enumerate(sentence.words):
        if word.head >= 0:
            (nodes[word.head].left if position < word.head else nodes[word.head].right).append(nodes[position])
    first = next((node for node in nodes if node.upos != "PUNCT"), nodes[0])
    first.form = first.form.lower() if first.lemma.islower() else first.form
    root = next(node for node in nodes if node.relation == "root")
    return root if list(root.words()) == nodes else None


@cache
def forms_of(lemma: str) -> list[tuple[str, str]]:
    forms = MORFEUSZ.generate(lemma) if " " not in lemma else []
    return [(tag, form) for form, _, tag, _, qualifiers in forms if not qualifiers]


def inflected(lemma: str, xpos: str) -> str:
    if form := next((form for tag, form in forms_of(lemma) if f"{tag}:".startswith(f"{xpos}:")), None):
        return form
    raise Unfit


def declined(phrase: Node, case: str) -> Node:
    """A noun phrase in another case."""
    if len(phrase.agreement) < 3 or phrase.kind == "num":
        raise Unfit
    kind, number, old, *rest = phrase.xpos.split(":")
    if old != case:
        phrase.xpos = ":".join([kind, number, case, *rest])
        phrase.form = inflected(phrase.lemma, phrase.xpos)
        for node in phrase.dependents:
            if node.relation in AGREEING and node.agreement[1:2] == [old]:
                declined(node, case)
    return phrase


class Grower:
    """Each method that takes a clause changes it in place, or raises `Unfit`."""

    def __init__(self, trees: list[Node]) -> None:
        self.chance = random.Random(1)
        statements = [tree for tree in trees if list(tree.words())[-1].form == "." and not tree.has("vocative")]
        clauses = [deepcopy(tree).without("punct", "cc") for tree in statements if not tree.has("mark", "discourse")]
        finite = [tree for tree in clauses if tree.kind in ("fin", "praet", "imps") or tree.has("cop", "aux")]
        # Reports and reference works speak of third persons.
        self.clauses = [tree for tree in finite if ":pri" not in tree.xpos and ":sec" not in tree.xpos]
        self.clauses = [tree for tree in self.clauses if all(node.kind != "aglt" for node in tree.words())]
        self.simple = [tree for tree in self.clauses if not tree.has("conj", "advcl", "ccomp")]
        self.verbal = [tree for tree in self.simple if tree.kind in ("fin", "praet") and not tree.has("aux")]
        nouns = [node for tree in trees for node in tree.words() if is_noun(node) and not node.has("cop", "punct")]
        self.modifiers = [node for node in nouns if node.relation == "nmod" and node.has("case")]
        self.obliques = [node for node in nouns if node.relation == "obl" and node.has("case")]
        self.phrases = [
            deepcopy(node).without("case", "cc", "advmod", "mark") for node in nouns if not node.has("conj")
        ]
        self.names = [phrase for phrase in self.phrases if phrase.upos == "PROPN"]
        self.people = [phrase for phrase in self.phrases if phrase.agreement[2] == "m1"]
        self.changes = {
            self.genitive: 10,
            self.prepositional: 4,
            self.oblique: 3,
            self.date: 3,
            self.conjuncts: 3,
            self.apposition: 2,
            self.title: 1,
            self.quoted: 1,
            self.relative: 3,
            self.participle: 4,
        }

    def draw(self, pool: list[Node]) -> Node:
        if not pool:
            raise Unfit
        return deepcopy(self.chance.choice(pool))

    def sentence(self) -> Node:
        root = self.clause(self.clauses, 6)
        joins = [self.coordinated, self.coordinated, self.subordinated, self.converb, self.reported]
        for join in self.chance.sample(joins, self.chance.choice([0, 0, 0, 1, 1, 2])):
            with suppress(Unfit):
                root = join(root)
        return root.having("root", after=".")

    def clause(self, pool: list[Node], changes: int) -> Node:
        return self.grown(self.draw(pool), changes)

    def grown(self, clause: Node, changes: int) -> Node:
        for change in self.chance.choices(list(self.changes), self.changes.values(), k=self.chance.randint(1, changes)):
            with suppress(Unfit):
                change(clause)
        return clause

    def noun(self, clause: Node, may_go_on: bool = True) -> Node:
        """A noun that no clause follows yet, and if it `may_go_on` no nominal either."""
        closing = ("acl", "conj", "appos", "punct", "cop") + (() if may_go_on else ("nmod", "flat"))
        nouns = [node for node in clause.words() if is_noun(node) and not node.has(*closing)]
        if not (nouns := [node for node in nouns if node.relation not in ("flat", "fixed") and node.lemma != "rok"]):
            raise Unfit
        return self.chance.choice(nouns)

    def common_noun(self, clause: Node) -> Node:
        if (noun := self.noun(clause, may_go_on=False)).upos != "NOUN":
            raise Unfit
        return noun

    # Changes within a clause

    def genitive(self, clause: Node) -> None:
        self.common_noun(clause).right.append(declined(self.draw(self.phrases), "gen").having("nmod:poss"))

    def prepositional(self, clause: Node) -> None:
        if (noun := self.noun(clause)).upos == "NOUN":
            noun.right.append(self.draw(self.modifiers))

    def oblique(self, clause: Node) -> None:
        self.add_oblique(clause, self.draw(self.obliques))

    def add_oblique(self, clause: Node, phrase: Node) -> None:
        if clause.has("conj", "ccomp", "advcl") or self.chance.random() < 0.7:
            clause.left.insert(0, phrase)
        else:
            clause.right.append(phrase)

    def date(self, clause: Node) -> None:
        """`w 1912 r.`, `od 1912 roku` or `3 lipca 1987 roku`."""
        if any(node.lemma == "rok" for node in clause.words()):
            raise Unfit
        preposition, case = self.chance.choice(DATING)
        has_day = self.chance.random() < 0.3
        case = "gen" if has_day else case
        year = Node(self.chance.choice(["r.", "roku"]), "rok", "NOUN", f"subst:sg:{case}:m3", "obl")
        year.left = [ordinal(self.chance.randint(1200, 2020), case)]
        if has_day:
            month = self.chance.choice(MONTHS)
            phrase = Node(inflected(month, "subst:sg:gen:m3"), month, "NOUN", "subst:sg:gen:m3", "nmod:poss")
            phrase.right = [year.having("nmod:poss")]
            year = ordinal(self.chance.randint(1, 30), case).having("obl")
            year.right = [phrase]
        else:
            year.left.insert(0, Node(preposition, preposition, "ADP", f"prep:{case}", "case"))
        self.add_oblique(clause, year)

    def conjuncts(self, clause: Node) -> None:
        noun = self.noun(clause)
        if noun.relation.startswith("nsubj") and noun.agreement[0] == "sg":
            raise Unfit
        separators = [","] * self.chance.choice([0, 0, 0, 1, 2]) + [self.chance.choice(["i", "i", "oraz", "lub"])]
        noun.right += [self.like(noun, self.phrases).having("conj", separator) for separator in separators]

    def like(self, noun: Node, pool: list[Node]) -> Node:
        return declined(self.draw(pool), noun.agreement[1])

    def apposition(self, clause: Node) -> None:
        noun = self.noun(clause)
        if self.chance.random() < 0.5:
            noun.right.append(declined(self.draw(self.phrases), "nom").having("appos", "(", ")"))
        elif noun.upos == "PROPN":
            noun.right.append(self.like(noun, self.people).having("appos", ",", ","))

    def title(self, clause: Node) -> None:
        """A name after its noun: a person's agrees, and any other stays in the nominative."""
        noun = self.common_noun(clause)
        names = [name for name in self.names if name.agreement[::2] == noun.agreement[::2]]
        is_person = noun.agreement[2] == "m1"
        name = self.like(noun, names) if is_person else declined(self.draw(self.names), "nom")
        noun.right.append(name.having("appos", *(() if is_person or self.chance.random() < 0.5 else "„”")))

    def quoted(self, clause: Node) -> None:
        noun = self.noun(clause)
        noun.left.insert(sum(node.relation in ("case", "cc", "punct") for node in noun.left), marker("„"))
        noun.right.append(marker("”"))

    def relative(self, clause: Node) -> None:
        noun, inner = self.noun(clause), self.draw(self.simple)
        number, _, gender = noun.agreement
        gaps = [node for node in inner.dependents if is_noun(node) and not node.has("conj")]
        gaps = [node for node in gaps if "subj" not in node.relation or node.agreement[::2] == [number, gender]]
        if not gaps:
            raise Unfit
        gap = self.chance.choice([node for node in gaps if "subj" in node.relation] or gaps)
        xpos = f"adj:{number}:{gap.agreement[1]}:{gender}:pos"
        pronoun = Node(inflected("który", xpos), "który", "DET", xpos, gap.relation)
        pronoun.left = [node for node in gap.left if node.relation == "case"]
        (inner.left if gap in inner.left else inner.right).remove(gap)
        self.grown(inner, 2).left.insert(0, pronoun)
        noun.right.append(inner.having("acl:relcl", ",", ","))

    def participle(self, clause: Node) -> None:
        noun, verb = self.noun(clause), self.predicate()
        agreement, aspect = ":".join(noun.agreement), verb.xpos.split(":")[3]
        kind = "ppas" if verb.has("obj") and (aspect == "perf" or self.chance.random() < 0.3) else "pact"
        verb.upos, verb.xpos = "ADJ", f"{kind}:{agreement}:{aspect}:aff"
        verb.form = inflected(verb.lemma, verb.xpos)
        if kind == "ppas":
            objects = [node for node in verb.dependents if node.relation == "obj" and is_noun(node)]
            verb.without("obj", "expl")
            if objects and self.chance.random() < 0.4:
                agent = declined(self.draw(self.people), "acc").having("obl:agent")
                agent.left.insert(0, Node("przez", "przez", "ADP", "prep:acc:nwok", "case"))
                verb.right.insert(0, agent)
        verb.right = verb.right or [self.draw(self.obliques)]
        if self.chance.random() < 0.25:
            noun.left.insert(sum(node.relation in ("case", "cc", "punct") for node in noun.left), verb.having("acl"))
        else:
            noun.right.append(verb.having("acl", *self.chance.choice(["", "", ",,"])))

    def predicate(self) -> Node:
        """A verb without its subject, and with its other dependents after it."""
        verb = self.draw(self.verbal).without("nsubj", "csubj", "advmod")
        verb.left, verb.right = [], sorted(verb.right + verb.left, key=lambda node: node.kind != "qub")
        return verb

    # Joining clauses

    def coordinated(self, clause: Node) -> Node:
        other = self.clause(self.simple, 3)
        conjunction = self.chance.choice(CONJUNCTIONS)
        if conjunction in ("i", "oraz") and other.xpos.split(":")[:3] == clause.xpos.split(":")[:3]:
            other.without("nsubj")
        clause.right.append(other.having("conj", conjunction))
        return clause

    def subordinated(self, clause: Node) -> Node:
        return self.set_off(clause, self.clause(self.simple, 2), self.chance.choice(COMPLEMENTISERS[:-1]))

    def converb(self, clause: Node) -> Node:
        verb = self.predicate()
        verb.form, verb.xpos = inflected(verb.lemma, "pcon:imperf"), "pcon:imperf"
        return self.set_off(clause, verb, "")

    def set_off(self, clause: Node, adverbial: Node, complementiser: str) -> Node:
        if self.chance.random() < 0.4:
            clause.left.insert(0, adverbial.having("advcl", complementiser, ","))
        else:
            clause.right.append(adverbial.having("advcl", f", {complementiser}"))
        return clause

    def reported(self, clause: Node) -> Node:
        speaker, lemma = declined(self.draw(self.people), "nom").having("nsubj"), self.chance.choice(REPORTING)
        xpos = f"praet:{speaker.agreement[0]}:m1:perf"
        verb = Node(inflected(lemma, xpos), lemma, "VERB", xpos, "root")
        if self.chance.random() < 0.7:
            verb.left = [speaker]
            self.grown(verb, 2).right.append(clause.having("ccomp", ", że"))
        else:
            verb.right = [speaker]
            verb.left = [clause.having("ccomp", *self.chance.choice([("„", "” –"), ("", "–"), ("–", "–")]))]
        return verb


def is_noun(node: Node) -> bool:
    numeral = any(dependent.kind == "num" for dependent in node.dependents)
    return node.kind in ("subst", "ger") and node.upos in ("NOUN", "PROPN") and not numeral


def ordinal(number: int, case: str) -> Node:
    return Node(str(number), str(number), "ADJ", f"adj:sg:{case}:m3:pos", "amod")


def rows(root: Node) -> list[str]:
    """The rows of CoNLL-U. A comma is left out beside other punctuation."""
    words = list(root.words())
    following = [word.form for word in words[1:]] + [""]
    words = [word for word, after in zip(words, following, strict=True) if word.form != "," or after not in ",.;)”–"]
    first = next(word for word in words if word.upos != "PUNCT")
    first.form = first.form[0].upper() + first.form[1:]
    numbers = {word: number for number, word in enumerate(words, 1)}
    heads = {dependent: numbers[word] for word in words for dependent in word.dependents}
    cells = ((numbers[w], w.form, w.lemma, w.upos, w.xpos, "_", heads.get(w, 0), w.relation, "_", "_") for w in words)
    return ["\t".join(map(str, row)) for row in cells]


def main(path: str, count: int) -> None:
    grower = Grower([tree for tree in map(tree_of, read_sentences(read_lines(path), path)) if tree])
    while count:
        if 12 <= len(sentence := rows(grower.sentence())) <= LONGEST:
            print(f"# sent_id = long-{count}", *sentence, "", sep="\n")
            count -= 1


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
