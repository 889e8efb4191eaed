"""Model-labelled examples of rare constructions, made by rewriting the clauses of banks.

Clauses are joined where they have a noun or a verb in common, so that the words stay plausible. Each kind is a method
of `Rewriter`, which raises `LookupError` if the clauses that it drew do not fit.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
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
    record_of,
    spelt,
    taken_by,
    taking,
    tree_of,
    word,
)
from nltk.corpus import wordnet

from lambent.bundle import language_table
from lambent.calculi.coindexation import gapping_category
from lambent.logic.categories import NP, PP, N
from lambent.logic.types import over
from lambent.record import Record

# How many examples there are of each kind. The plain ones keep the rare ones in proportion.
KINDS = {
    **{"statement": 3500, "progressive": 900, "passive": 700, "command": 400, "polar": 500, "joined": 1300},
    **{"relative": 2200, "subject_relative": 900, "reduced": 500, "question": 1500, "free_relative": 400},
    **{"tough": 600, "infinitival": 200, "topic": 500, "shared": 1100, "gapping": 1300, "cluster": 800},
    **{"existential": 700, "controlled": 1000},
}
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


class Rewriter:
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

    # Clauses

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

    # The kinds

    def statement(self) -> Node:
        subject, verb = self.clause(12)
        if not verb.arguments and self.sometimes(0.5):
            verb = verb._replace(right=())
        return verb.after(subject).before(*[STOP] * self.sometimes(0.9))

    def progressive(self) -> Node:
        subject, verb = self.clause(11)
        participle = self.inflections.inflect(verb, "VBG", "ng")
        require(not verb.is_auxiliary and not set(taken_by(verb.type)) & set(CLAUSES))
        participle = participle._replace(
            right=tuple(self.shortened(one) if one.phrase is NP else one for one in participle.right)
        )
        subject = self.determined(noun_of(subject)) if noun_of(subject) else subject
        finite = self.be(subject, participle, r"S[ng]\NP")
        if self.sometimes(0.15):
            finite = finite._replace(right=(word("not/RB", "ADV"), *finite.right))
        return finite.after(subject).before(*[STOP] * self.sometimes(0.5))

    def existential(self) -> Node:
        subject, verb = self.clause(10)
        require(
            noun_of(subject) and verb.right and not verb.is_auxiliary and not set(taken_by(verb.type)) & set(CLAUSES)
        )
        verb = verb._replace(right=tuple(self.shortened(one) if one.phrase is NP else one for one in verb.right))
        determiner = self.one_of("no/DT some/DT" if is_many(subject) else "no/DT no/DT a/DT", "DET")
        require(determiner.lemma != "a" or noun_of(subject).walk()[0].lemma[0] not in "aeiou")
        phrase = noun_of(subject).after(determiner).before(self.inflections.inflect(verb, "VBG", "ng"))
        finite = self.be(subject, phrase, "NP")._replace(type=spelt(r"(S[dcl]\NP[thr])/NP"))
        return finite.after(word("there/EX", "NP[thr]")).before(*[STOP] * self.sometimes(0.5))

    def controlled(self) -> Node:
        """A clause below a verb or an adjective that gives it its subject."""
        subject, verb = self.clause()
        require(subject.type is N and (subject.token.tag == "NNP" or self.is_person(subject)))
        frame = self.chance.choice([*GOVERNORS, "TO NP", "TO NP"])
        lemma = self.chance.choice(GOVERNORS.get(frame, "").split() or self.controlling)
        body = self.infinitive(verb)
        if frame == "AP":
            return self.be(subject, word(f"{lemma}/JJ", "AP/TO").before(body), "AP").after(subject).before(STOP)
        if frame == "ng":
            type_, right = r"VP/(S[ng]\NP)", [self.inflections.inflect(verb, "VBG", "ng")]
        elif frame == "TO NP":
            type_, right, subject = "(VP/TO)/NP", [subject, body], self.person(False)
        else:
            type_, right, subject = (
                "(VP/TO)/PP",
                [word(f"{frame}/IN", "PP/NP").before(subject), body],
                self.person(False),
            )
        governor = self.inflections.inflect(word(f"{lemma}/VB", type_), "VBD", "dcl")
        return governor.after(subject).before(*right, STOP)

    def passive(self) -> Node:
        subject, participle = self.passive_of(self.clause())
        subject = self.shortened(subject)
        finite = self.be(subject, participle, r"S[pss]\NP")
        if self.sometimes(0.2):
            being = word("being/VBG", r"(S[ng]\NP)/(S[pss]\NP)", "be").before(participle)
            finite = self.be(subject, being, r"S[ng]\NP")
        return finite.after(subject).before(*[STOP] * self.sometimes(0.7))

    def command(self) -> Node:
        verb = self.clause().verb
        require(not verb.is_auxiliary and not verb.left and verb.right)
        return self.inflections.inflect(verb, "VB", "b").before(self.one_of("./. ./. !/.", None))

    def polar(self) -> Node:
        return self.inverted(self.clause()).before(QUERY)

    def joined(self) -> Node:
        """Whole clauses and verb phrases, which look like those that share an object or lack a verb."""
        first, second = self.clause(7), self.clause(7)
        match self.chance.randrange(5):
            case 0 | 1:
                require(first.verb.token.tag == second.verb.token.tag)
                return first.whole.before(second.verb.after(self.joins()), STOP)
            case 2 | 3:
                return first.whole.before(*[COMMA] * self.sometimes(0.3), second.whole.after(self.joins()), STOP)
        condition = self.one_of("if/IN if/IN because/IN while/IN", "(S/S)/S[dcl]").before(first.whole)
        return second.whole.after(condition, COMMA).before(STOP)

    def relative(self) -> Node:
        taken, clause = self.gapped()
        noun, body = noun_of(taken), clause.whole
        if self.sometimes(0.08):
            body = body.before(self.sharing(taken).whole.after(self.joins()))
        if self.sometimes(0.07):
            require(noun)
            whose = word("whose/WP$", r"((NP\NP)/(S[dcl]/NP))/N").before(noun, body)
            return self.inside(self.chance.choice(self.persons["NN"]), whose)
        noun = noun or self.chance.choice(self.persons["NN"] if taken.token.tag == "NNP" else [])
        if self.sometimes(0.45):
            return self.inside(noun, body)
        pronouns = "who/WP who/WP whom/WP" if self.is_person(noun) else "which/WDT which/WDT"
        return self.inside(
            noun, self.one_of(f"that/WDT that/WDT that/WDT {pronouns}", r"(NP\NP)/(S[dcl]/NP)").before(body)
        )

    def is_person(self, noun: Node) -> bool:
        return noun.lemma in self.animate

    def subject_relative(self) -> Node:
        subject, verb = self.clause()
        require(noun := noun_of(subject))
        if self.sometimes(0.12):
            whose = word("whose/WP$", r"((NP\NP)/VP)/N").before(noun, verb)
            return self.inside(self.chance.choice(self.persons["NN"]), whose)
        pronouns = "that/WDT who/WP who/WP" if self.is_person(noun) else "that/WDT that/WDT which/WDT"
        return self.inside(noun, self.one_of(pronouns, r"(NP\NP)/VP").before(verb))

    def reduced(self) -> Node:
        clause = self.clause()
        if self.sometimes(0.5):
            noun, participle = self.passive_of(clause)
        else:
            noun, participle = clause.subject, self.inflections.inflect(clause.verb, "VBG", "ng")
        require(noun_of(noun) and participle.right and not clause.verb.is_auxiliary)
        return self.inside(noun, participle)

    def question(self) -> Node:
        is_direct = self.sometimes(0.75)
        if self.sometimes(0.27):
            (taken, body), wanted = self.clause(), "VP"
            require(body.token.tag != "VBP" or noun_of(taken))
        else:
            taken, clause = self.gapped()
            body, wanted = (self.inverted(clause), "(S[q]/NP)") if is_direct else (clause.whole, "(S[dcl]/NP)")
        type_, noun = f"S[{'wq' if is_direct else 'qem'}]/{wanted}", noun_of(taken)
        if not noun or self.sometimes(0.1):
            asked = self.one_of("who/WP" if taken.token.tag == "NNP" else "what/WP", type_)
            require(taken.type is N)
        elif noun.token.tag == "NNS" and self.sometimes(0.4):
            asked = word("how/WRB", f"(({type_})/N)/(NP/N)").before(word("many/JJ", "NP/N"), noun)
        else:
            asked = self.one_of("which/WDT " * 4 + "what/WDT what/WDT whose/WP$", f"({type_})/N").before(noun)
        if is_direct:
            return asked.before(body, QUERY)
        verb = self.chance.choice(self.asking)
        subject = self.person(verb.token.tag == "VBP")
        return verb._replace(left=(subject,), right=(asked.before(body), STOP))

    def free_relative(self) -> Node:
        taken, clause = self.gapped(0.15)
        require(noun_of(taken) and not self.is_person(taken))
        host = self.chance.choice(self.with_noun[taken.token.form])
        place = next(one for one in self.hosts(host) if one.token.form == taken.token.form)
        require(host.main.lemma != clause.main.lemma and (place is not host.subject or not is_many(place)))
        free = self.one_of("what/WP " * 5 + "whatever/WP", "NP/(S[dcl]/NP)").before(clause.whole)
        return self.varied(host.swap(place, free)).whole.before(STOP)

    def infinitive(self, verb: Node) -> Node:
        require(not verb.is_auxiliary and not verb.left)
        return word("to/TO", r"TO/(S[b]\NP)").before(self.inflections.inflect(verb, "VB", "b"))

    def tough(self) -> Node:
        clause = self.clause()
        taken, rest = self.chance.choice([*gaps_in(clause.verb)])
        is_extraposed, has_subject = self.sometimes(0.2), clause.subject.type is N and self.sometimes(0.25)
        body, type_ = self.infinitive(clause.verb if is_extraposed else rest), "TO"
        if has_subject:
            body, type_ = word("for/IN", "(S[for]/TO)/NP").before(clause.subject, body), "S[for]"
        form = self.chance.choice(self.tough_words if self.sometimes(0.5) else self.tough_words[:5])
        adjective = word(f"{form}/JJ", "AP" if is_extraposed else f"AP/({type_}/NP)")
        if self.sometimes(0.2):
            adjective = adjective.after(self.one_of("very/RB too/RB quite/RB so/RB", "AP/AP"))
        if is_extraposed:
            copula = word(self.chance.choice(["is/VBZ", "was/VBD"]), rf"((S[dcl]\NP[expl])/{type_})/AP", "be")
            return copula.after(word("it/PRP", "NP[expl]")).before(adjective, body, STOP)
        return self.be(taken, adjective.before(body), "AP").after(taken).before(STOP)

    def infinitival(self) -> Node:
        taken, rest = self.chance.choice([*gaps_in(self.clause().verb)])
        require(noun_of(taken))
        return self.inside(taken, self.infinitive(rest))

    def topic(self) -> Node:
        taken, clause = self.gapped(0.15)
        require(taken.type is N and len(taken.walk()) < 5)
        return clause.whole.after(self.shortened(taken), *[COMMA] * self.sometimes(0.7)).before(
            self.one_of("./.", None)
        )

    def shortened(self, phrase: Node) -> Node:
        """Remnants and topics are often bare nouns, which are the easiest to mistake."""
        is_bare = noun_of(phrase) and self.sometimes(0.45 if phrase.token.tag == "NNS" else 0.15)
        return noun_of(phrase)._replace(phrase=NP) if is_bare else phrase

    def sharing(self, taken: Node) -> Clause:
        """Another clause that ends in this noun, without it."""
        other = self.chance.choice(self.with_object[taken.lemma])
        require(len(other.whole.walk()) < 9)
        return self.varied(Clause(other.subject, self.last_gaps(other)[0][1]))

    def shared(self) -> Node:
        first = self.clause()
        taken, rest = self.last_gaps(first)[0]
        second = self.sharing(taken)
        require(taken.type is N and first.main.lemma != second.main.lemma)
        if self.sometimes(0.45):
            comma = [COMMA] * self.sometimes(0.25)
            conjunct = second.whole.after(self.joins())
            return rest.after(first.subject).before(*comma, conjunct, *comma, taken, STOP)
        verb = second.verb
        if verb.token.tag != rest.token.tag and not (verb.is_auxiliary or rest.is_auxiliary):
            verb = self.inflections.inflect(verb, rest.token.tag, "dcl")
        require(verb.token.tag == rest.token.tag)
        if not verb.left and self.sometimes(0.3):
            verb = verb.after(self.one_of("then/RB then/RB later/RB never/RB also/RB", r"(S\NP)/(S\NP)"))
        verb = verb.after(self.joins())
        if self.sometimes(0.12):
            middle = self.sharing(taken).verb
            require(middle.token.tag == rest.token.tag and middle.lemma not in (rest.lemma, verb.lemma))
            verb = middle.after(word(",/,", ",")).before(verb)
        return rest.after(first.subject).before(verb, taken, STOP)

    def parallel(self, count: int) -> tuple[Clause, list[Clause]]:
        """A clause whose main verb has so many phrases after it, and others with the same verb and the like phrases."""
        first = self.clause(10)
        require(len(first.main.right) == count and all(one.is_auxiliary for one in first.verb.chain()[:-1]))
        require(all(len(one.right) == 1 for one in first.verb.chain()[:-1]))
        alike = self.with_frame[frame_of(first.main)]
        others = [self.varied(one) for one in self.chance.choices(alike, k=1 + self.sometimes(0.12))]
        require(len({one.main.right[-1].walk()[-1].lemma for one in (first, *others)}) > len(others))
        phrases = [phrase for one in (first, *others) for phrase in one.main.right]
        require(all(len(one.walk()) < 5 and (one.type is N or one.phrase is not NP) for one in phrases))
        require(all(one.token.pos != "VERB" and one.token.tag != "RP" for phrase in phrases for one in phrase.walk()))
        return first, others

    def gapping(self) -> Node:
        first, others = self.parallel(1)
        [last] = first.main.right
        require(last.phrase in (NP, PP, ADVERBIAL, spelt("AP")) and (last.phrase is NP or self.sometimes(0.6)))
        require(all(len(one.subject.walk()) < 4 and one.subject.type is N for one in others))
        type_, whole = gapping_category(last.phrase), self.shortened(last)
        for other in others:
            is_word = other is others[-1] and self.sometimes(0.93)
            comma = [COMMA] * (is_word and self.sometimes(0.3))
            coordinator = (self.one_of("and/CC " * 9 + "but/CC", None) if is_word else COMMA)._replace(type=type_)
            pause = [COMMA] * self.sometimes(0.06)
            whole = whole.before(*comma, coordinator.before(other.subject, *pause, self.shortened(other.main.right[0])))
        return first.swap(last, whole).whole.before(STOP)

    def cluster(self) -> Node:
        first, (other, *_) = self.parallel(2)
        one, two = first.main.right
        require(one.phrase in (NP, PP) and (two.phrase is NP or self.sometimes(0.35)))
        conjunct = other.main.right[0].after(self.joins()).before(other.main.right[1])
        main = first.main._replace(right=(one.before(two, *[COMMA] * self.sometimes(0.15), conjunct),))
        return first.swap(first.main, main).whole.before(STOP)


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


def rewrite(records: list[Record], seed: int = 0) -> Iterator[Record]:
    rewriter = Rewriter(records, seed)
    for kind, count in KINDS.items():
        made: set[str] = set()
        while len(made) < count:
            with suppress(LookupError):
                record = record_of(getattr(rewriter, kind)(), f"{kind}:{len(made) + 1}")
                if record.readings and record.text not in made:
                    made.add(record.text)
                    yield record
