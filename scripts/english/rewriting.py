"""Model-labelled examples of rare constructions, made by rewriting the clauses of banks.

Clauses are joined where they have a noun or a verb in common, so that the words stay plausible. Each kind is a method
of `Rewriter`, which is tried until it has given enough sentences whose categories and arcs have a checked proof.
"""

from collections.abc import Iterator
from contextlib import suppress

from clauses import (
    ADVERBIAL,
    Clause,
    Node,
    gaps_in,
    noun_of,
    record_of,
    spelt,
    taken_by,
    word,
)
from drawing import CLAUSES, COMMA, GOVERNORS, QUERY, STOP, Drawer, frame_of, is_many, require

from lambent.calculi.coindexation import gapping_category
from lambent.logic.categories import NP, PP, N
from lambent.record import Record

# How many examples there are of each kind. The plain ones keep the rare ones in proportion.
KINDS = {
    **{"statement": 3500, "progressive": 900, "passive": 700, "command": 400, "polar": 500, "joined": 1300},
    **{"relative": 2200, "subject_relative": 900, "reduced": 500, "question": 1500, "free_relative": 400},
    **{"tough": 600, "infinitival": 200, "topic": 500, "shared": 1100, "gapping": 1300, "cluster": 800},
    **{"existential": 700, "controlled": 1000},
}


class Rewriter(Drawer):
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
