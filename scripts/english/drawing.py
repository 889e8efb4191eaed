"""Clauses drawn from banks at random, and the changes that several kinds of example have in common.

A method raises `LookupError` if what it drew does not fit.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import accumulate

from clauses import (
    ADVERBIAL,
    VP,
    Clause,
    Inflections,
    Node,
    clauses_of,
    gaps_in,
    noun_of,
    spelt,
    taken_by,
    taking,
    tree_of,
    word,
)
from nltk.corpus import wordnet

from lambent.bundle import language_table
from lambent.logic.categories import NP, N
from lambent.logic.types import over
from lambent.record import Record

PERSONAL = {"i", "you", "he", "she", "we", "they"}
QUANTIFIERS = {"NN": "every a no some each the the", "NNS": "all no some most few many several the two three"}
# Beside the verbs of `classes.toml`: adjectives, verbs with a gerund, and verbs whose controller has a preposition.
GOVERNORS = {
    "AP": "eager able ready willing happy glad likely reluctant anxious afraid keen unable sure free",
    "ng": "stop finish keep start begin continue resume avoid enjoy hate regret try consider",
    "to": "appeal signal shout yell gesture motion",
    "on": "rely count depend call",
}
CLAUSES = (spelt("S[dcl]"), spelt("S[em]"))
NO_INFINITIVE = ("deter", "discourage", "dissuade", "keep", "plead", "prevail", "prevent", "prohibit", "stop", "wait")
STOP, QUERY, COMMA = word("./.", None), word("?/.", None), word(",/,", None)


class Drawer:
    def __init__(self, records: list[Record], seed: int) -> None:
        self.chance, self.inflections = random.Random(seed), Inflections(records)
        trees = [tree_of(record) for record in records if record.readings]
        found = {" ".join(one.token.form for one in c.whole.walk()): c for tree in trees for c in clauses_of(tree)}
        self.clauses = list(found.values())
        counts = Counter(clause.main.lemma for clause in self.clauses)
        self.weights = [*accumulate(counts[clause.main.lemma] ** -0.5 for clause in self.clauses)]
        words = [one for tree in trees for one in tree.walk() if one.type is N and one.token.form.isalpha()]
        names = {one.token.form: one for one in words if one.token.tag == "NNP" and one.token.form.istitle()}
        forms = {token.form for record in records for token in record.tokens}
        self.names = [one._replace(left=(), right=(), phrase=NP) for one in names.values() if one.lemma not in forms]
        self.names = [
            one for one in self.names if all(sense.instance_hypernyms() for sense in wordnet.synsets(one.lemma))
        ]
        self.persons = persons_among(words)
        self.animate = {one.lemma for nouns in self.persons.values() for one in nouns}
        self.bridges = [one for one in self.clauses if taken_by(one.verb.type) in ([CLAUSES[0]], [CLAUSES[1]])]
        self.bridges = [one for one in self.bridges if len(one.verb.right) == 1 and not one.verb.is_auxiliary]
        self.asking = [one for tree in trees for one in tree.walk() if one.type is spelt("VP/S[qem]")]
        self.asking = [one for one in self.asking if not one.is_auxiliary]
        self.with_noun = self.index(lambda clause: [one.token.form for one in self.hosts(clause)])
        self.with_object = self.index(lambda clause: [one.lemma for one, _ in self.last_gaps(clause)])
        self.with_frame = self.index(lambda clause: [frame_of(clause.main)])
        classes = language_table("en", "classes.toml")
        indirect = {*GOVERNORS["to"].split(), *GOVERNORS["on"].split(), *NO_INFINITIVE}
        self.controlling = [name for name in classes["object-control"] if name not in indirect] + ["promise", "expect"]
        self.tough_words = [name for name in classes["tough"] if not name.endswith(("er", "est"))]

    def index(self, keys: Callable[[Clause], list[Hashable]]) -> dict[Hashable, list[Clause]]:
        found = defaultdict(list)
        for clause in self.clauses:
            for key in keys(clause):
                found[key].append(clause)
        return dict(found)

    def sometimes(self, probability: float) -> bool:
        return self.chance.random() < probability

    def one_of(self, words: str, type_: str | None) -> Node:
        return word(self.chance.choice(words.split()), type_)

    def clause(self, longest: int = 9) -> Clause:
        [clause] = self.chance.choices(self.clauses, cum_weights=self.weights)
        require(len(clause.whole.walk()) <= longest)
        return self.varied(clause)

    def varied(self, clause: Clause) -> Clause:
        """Most clauses of everyday text are about "I" or "Tom", and in the past. These are about anyone."""
        subject, verb = clause
        is_person = subject.token.form.lower() in PERSONAL or (subject.token.tag == "NNP" and not subject.left)
        if is_person and not subject.right and verb.token.form != "am" and self.sometimes(0.8):
            is_plural = verb.token.tag == "VBP" or verb.token.form == "were"
            subject = self.person(
                is_plural or (verb.token.tag != "VBZ" and verb.lemma != "be" and self.sometimes(0.25))
            )
        if verb.token.tag == "VBD" and subject.type is N and not verb.is_auxiliary and self.sometimes(0.35):
            with suppress(LookupError):
                verb = self.inflections.inflect(verb, "VBP" if is_many(subject) else "VBZ", "dcl")
        for one in verb.walk():
            is_alone = one.phrase is NP and not (one.left or one.right)
            if is_alone and one.token.form in ("me", "him", "us", "them", "you", "Tom", "Mary") and self.sometimes(0.7):
                verb = verb.swap(one, self.person(self.sometimes(0.2)))
        return Clause(subject, verb)

    def person(self, is_plural: bool) -> Node:
        if not is_plural and self.sometimes(0.55):
            return self.chance.choice(self.names)._replace()
        return self.determined(self.chance.choice(self.persons["NNS" if is_plural else "NN"]))

    def is_person(self, noun: Node) -> bool:
        return noun.lemma in self.animate

    def determined(self, noun: Node) -> Node:
        form = self.chance.choice(QUANTIFIERS[noun.token.tag].split()) if self.sometimes(0.45) else "the"
        if noun.token.tag == "NNS" and self.sometimes(0.25):
            return noun._replace(phrase=NP)
        form = "an" if form == "a" and noun.walk()[0].token.form[0] in "aeiou" else form
        tag = {"most": "JJS", "few": "JJ", "many": "JJ", "several": "JJ", "two": "CD", "three": "CD"}.get(form, "DT")
        return noun.after(word(f"{form}/{tag}", "DET" if tag == "DT" else "N/N"))._replace(phrase=NP)

    def hosts(self, clause: Clause) -> list[Node]:
        """The noun phrases of a short clause that can take a relative clause."""
        phrases = [clause.subject, *clause.main.right[-1:], *(one for one, _ in self.last_gaps(clause))]
        return [one for one in phrases if one.phrase is NP and noun_of(one)] if len(clause.whole.walk()) < 8 else []

    def last_gaps(self, clause: Clause) -> list[tuple[Node, Node]]:
        return [(one, rest) for one, rest in gaps_in(clause.verb) if one.walk()[-1] is clause.verb.walk()[-1]]

    def gapped(self, far: float = 0.3) -> tuple[Node, Clause]:
        """A noun phrase, and the clause from which it is taken, which may be inside another or have a conjunct."""
        clause = self.clause()
        if self.sometimes(far / 2):
            bridge = self.bridge(clause.verb, VP)
            return clause.subject, bridge._replace(verb=bridge.verb._replace(type=spelt("(VP/NP)/VP")))
        taken, rest = self.chance.choice([*gaps_in(clause.verb)])
        clause = Clause(clause.subject, rest)
        if self.sometimes(far * 0.7):
            is_marked = self.sometimes(0.35)
            that = word("that/IN", "S[em]/S[dcl]").before(clause.whole)
            clause = self.bridge(that if is_marked else clause.whole, CLAUSES[is_marked])
        return taken, clause

    def bridge(self, complement: Node, type_: object) -> Clause:
        subject, verb = self.varied(self.chance.choice(self.bridges))
        require(len(subject.walk()) < 4)
        return Clause(subject, verb._replace(type=over(VP, type_), right=(complement._replace(phrase=type_),)))

    def inverted(self, clause: Clause) -> Node:
        subject, verb = clause
        if not verb.is_auxiliary:
            support = word({"VBD": "did/VBD", "VBZ": "does/VBZ", "VBP": "do/VBP"}[verb.token.tag], None, "do")
            verb = support._replace(type=spelt(r"VP/(S[b]\NP)"), right=(self.inflections.inflect(verb, "VB", "b"),))
        require(
            not verb.left and len(taken_by(verb.type)) == 1 and verb.right and verb.right[0].phrase is not ADVERBIAL
        )
        return verb._replace(type=taking(spelt("S[q]"), [NP, *taken_by(verb.type)]), right=(subject, *verb.right))

    def inside(self, noun: Node, modifier: Node) -> Node:
        """A sentence about the noun, in which it has the modifier."""
        host = self.chance.choice(self.with_noun[noun.token.form])
        place = self.chance.choice([one for one in self.hosts(host) if one.token.form == noun.token.form])
        require(host.main.lemma not in [one.lemma for one in modifier.walk()] or host.main.lemma == "be")
        require(place is host.subject or self.sometimes(0.5))
        is_possessed = any(one.token.tag in ("PRP$", "POS") for one in place.left)
        phrase = self.determined(noun_of(place)) if is_possessed or self.sometimes(0.3) else place
        return self.varied(host.swap(place, phrase.before(modifier))).whole.before(STOP)

    def be(self, subject: Node, complement: Node, type_: str) -> Node:
        forms = "are/VBP are/VBP were/VBD" if is_many(subject) else "is/VBZ is/VBZ was/VBD"
        require(subject.type is N)
        return word(self.chance.choice(forms.split()), f"VP/({type_})", "be").before(
            complement._replace(phrase=spelt(type_))
        )

    def passive_of(self, clause: Clause) -> tuple[Node, Node]:
        """The object of a clause, and the participle that is said of it."""
        subject, verb = clause
        require(not verb.is_auxiliary and verb.lemma != "have" and verb.right and verb.right[0].phrase is NP)
        participle = self.inflections.inflect(verb, "VBN", "pss")
        participle = participle._replace(type=participle.type.result, right=verb.right[1:])
        if subject.type is N and self.sometimes(0.75):
            participle = participle.before(word("by/IN", "ADV/NP").before(subject)._replace(phrase=ADVERBIAL))
        return verb.right[0], participle

    def joins(self, type_: str = "conj") -> Node:
        return self.one_of("and/CC " * 6 + "but/CC or/CC", type_)


def require(condition: object) -> None:
    if not condition:
        raise LookupError


def is_many(phrase: Node) -> bool:
    return phrase.token.tag in ("NNS", "NNPS") or any(
        one.left and one.left[0].token.tag == "CC" for one in phrase.right
    )


def frame_of(verb: Node) -> Hashable:
    return verb.lemma, tuple((one.phrase, one.token.pos == "ADP" and one.lemma) for one in verb.right)


def persons_among(nouns: list[Node]) -> dict[str, list[Node]]:
    """The nouns whose first sense is a person or an animal, in the singular and the plural."""
    common = {one.token.form: one for one in nouns if one.token.pos == "NOUN" and one.token.form.islower()}
    senses = {
        form: wordnet.synsets(one.lemma, "n") for form, one in common.items() if not form.endswith(("one", "body"))
    }
    forms = [form for form, own in senses.items() if own and own[0].lexname() in ("noun.person", "noun.animal")]
    bare = [common[form]._replace(left=(), right=()) for form in forms if not senses[form][0].instance_hypernyms()]
    return {tag: [one for one in bare if one.token.tag == tag] for tag in QUANTIFIERS}
