"""Rewrite the clauses of Dutch banks as the constructions that are rare in them. The result is model-labelled.

PYTHONPATH=scripts python -m dutch.rewrite WORDNET COUNT BANK... > rewritten.jsonl
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

from dutch.clauses import INFINITIVE, PARTICIPLE, Clause, Realiser, hang, single, words_of
from dutch.harvest import Harvest
from frames import BEING, THING, Frame, Part, Stock, Word, chance, examples, require

from lambent.bank import encode_record, read_bank
from lambent.bundle import language_table
from lambent.corpora.graph import spaced_tokens
from lambent.record import Arcs, Record

CLASSES = language_table("nl", "classes.toml")
BRIDGES = ("denken", "denken", "zeggen", "geloven", "hopen", "weten", "beweren", "vermoeden", "horen", "willen")
# Verbs with `te`, by the role of their object.
CONTROL = {
    "": "proberen besluiten weigeren hopen vergeten beloven beginnen lijken schijnen blijken durven dreigen wensen",
    "obj1": "dwingen overtuigen verplichten helpen overhalen uitnodigen aanmoedigen oproepen aansporen",
    "obj2": "beloven beloven beloven vragen vragen verzoeken adviseren verbieden bevelen smeken toestaan aanraden",
}
IN_CLUSTERS = ("zien", "zien", "horen", "laten", "laten", "helpen", "leren")
Words = list[Word]


def mark(form: str = ".") -> Word:
    return Word(form, form, "PUNCT LET()", "punct")


def joined(*conjuncts: Word, form: str = "") -> Word:
    form = form or random.choice(("en", "en", "en", "en", "maar", "of"))
    coordinator = Word(form, form, "CCONJ VG(neven)")
    for conjunct in conjuncts:
        hang(conjunct, "cnj/crd/conj", coordinator)
    return coordinator


def is_neuter(noun: Part) -> bool:
    return ",onz" in noun.top.tag


class Rewriter(Realiser):
    """Each kind of sentence is a method without arguments."""

    def any_clause(self, transitive: float = 0.6, fits: Callable[[Frame], object] = bool) -> Clause:
        return self.clause((self.stock.transitive if chance(transitive) else self.stock.intransitive).draw(fits))

    def action(self, transitive: float = 0.6) -> Clause:
        """A clause about what a person does."""
        return self.any_clause(transitive, lambda frame: not frame.subject and frame.verb not in ("zijn", "hebben"))

    def invertible(self) -> Clause:
        """A clause that is still understood with its object first: by sense, by number or by case."""
        frame = self.stock.transitive.draw(lambda frame: frame.object.top.tag.startswith("NOUN") or chance(0.3))
        clause = self.clause(frame)
        differ = clause.subject.agreement[1] != clause.object.agreement[1]
        require(self.stock.is_one_way(frame) or differ or clause.subject.top.tag.startswith("PRON"))
        return clause

    def above(self, clause: Clause, role: str) -> Clause:
        """A verb of control over the clause, with the same subject and an object in `role`."""
        lemma = random.choice(CONTROL[role].split())
        infinitive = self.with_te(clause, chance(0.25) and lemma not in CLASSES["raising"])
        verb, object_ = self.verb(lemma, infinitive.top), self.person(0) if role else None
        if object_:
            hang(object_, role, verb)
        return Clause([verb], clause.subject, object_, [object_] if object_ else [], infinitive.words)

    def bridge(self) -> Clause:
        return Clause([self.verb(random.choice(BRIDGES))], self.person(0.6), None, [])

    def lacking(self, clause: Clause, part: Part, filler: Word, category: str, far: float) -> Clause:
        """The finite clause that is left when a part goes to the front, by chance `far` from a lower clause."""
        is_far = chance(far)
        if is_far and part is not clause.subject and chance(0.45):
            clause.leave_gap(part, filler)
            clause = self.compound(self.above(clause, random.choice(("", "", "", "obj2"))), 0.15)
            self.finite(clause, category, inverted=category == "sv1")
            return clause
        self.finite(self.compound(clause), "ssub" if is_far else category, inverted=category == "sv1" and not is_far)
        clause.leave_gap(part, filler)
        if is_far:
            clause = self.with_dat(clause, self.bridge())
            self.finite(clause, category, inverted=category == "sv1")
        return clause

    def relative(self, clause: Clause, noun: Part, far: float = 0) -> Words:
        require(noun.top.tag.startswith("NOUN"))
        form, features = ("dat", "3,ev") if is_neuter(noun) else ("die", "persoon,getal")
        filler = Word(form, form, f"PRON VNW(betr,pron,stan,vol,{features})", "mod", head=noun.top)
        clause = self.lacking(clause, noun, filler, "ssub", far)
        hang(clause.verbs[0], "body/rhd/rel", filler)
        noun.words += [filler, *self.final(clause)]
        noun.top.category = "np"
        return self.about(noun)

    def about(self, noun: Part) -> Words:
        """A sentence with the noun phrase as its subject or object."""
        stock, kind = self.stock, self.stock.kind(noun)
        if chance(0.3):
            clause = self.clause(
                stock.transitive.draw(lambda frame: stock.kind(frame.object) == kind and not frame.others)
            )
            hang(noun, "obj1", clause.verbs[0])
            clause.middle = [noun]
        else:
            own = noun.top.lemma if noun.top.lemma in stock.by_subject.groups and chance(0.5) else None
            is_copular = chance(0.5) and not own
            pool, key = (stock.intransitive, "zijn") if is_copular else (stock.by_subject, own)
            clause = self.clause(
                pool.draw(lambda frame: stock.kind(frame.subject) == kind and (frame.others or not is_copular), key)
            )
            self.compound(clause, 0.15).subject = noun
            noun.words += [mark(",")] if chance(0.2) else []
        return [*self.statement(clause), mark()]

    def question(self, clause: Clause, noun: Part, far: float = 0) -> Words:
        if noun.top.tag.startswith("NOUN") and chance(0.7):
            form, ending = ("welk", "zonder,evon") if is_neuter(noun) else ("welke", "met-e,rest")
            front = Part([], top := Word(noun.top.form, noun.top.lemma, noun.top.tag, category="np"))
            front.words = [Word(form, "welk", f"DET VNW(vb,det,stan,prenom,{ending})", "det", head=top), top]
        else:
            noun.agreement = "3s"
            form, person = ("wie", "3p,getal") if self.stock.kind(noun) == BEING else ("wat", "3o,ev")
            is_clear = clause.subject.agreement != "3s" or clause.subject.top.tag.startswith("PRON")
            require(form == "wat" or noun is clause.subject or is_clear or far)
            front = single(form, f"PRON VNW(vb,pron,stan,vol,{person})")
        clause = self.lacking(clause, noun, front.top, "sv1", far)
        hang(clause.verbs[0], "body/whd/whq", front.top)
        return [*self.second(clause, front), mark("?")]

    def ending(self, words: Words) -> Words:
        return [*words, mark()] if chance(0.93) else words

    def plain(self) -> Words:
        clause = self.compound(self.any_clause(), 0.2)
        if chance(0.2):
            self.finite(clause, "ssub")
            clause = self.with_dat(clause, self.bridge())
        if chance(0.1):
            self.finite(clause, "sv1", inverted=True)
            return [*self.second(clause), mark("?")]
        front = next((part for part in clause.middle if part.top.role == "mod" and chance(0.4)), clause.subject)
        self.finite(clause, "smain", inverted=front is not clause.subject)
        return self.ending(self.second(clause, front))

    def bare(self) -> Words:
        """A plural without its determiner, whose verb looks like an infinitive."""
        clause = self.any_clause(0.4, lambda frame: not frame.others and frame.verb != "zijn")
        subject = clause.subject
        require(subject.agreement == "3p" and subject.top.tag.startswith("NOUN"))
        subject.words, subject.top.category = [subject.top], ""
        return [*self.statement(clause, False), mark()]

    def thing_first(self) -> Words:
        """A thing that acts on a being, so that sense does not come to outweigh word order."""
        stock = self.stock
        frame = stock.transitive.draw(lambda frame: stock.lets_things_act(frame.verb) and not frame.others)
        if stock.kind(thing := frame.subject) != THING:
            thing = stock.transitive.draw(lambda other: stock.kind(other.object) == THING).object
        (being := self.person(0)).top.role = "obj1"
        clause = self.clause(Frame(frame.verb, thing, being, [], frame.adverbs))
        require(clause.subject.agreement == clause.object.agreement or chance(0.4))
        return [*self.statement(self.compound(clause, 0.2)), mark()]

    def fronted(self) -> Words:
        clause = self.invertible()
        subject, object_ = clause.subject, clause.object
        is_marked = subject.agreement[1] != object_.agreement[1] or subject.top.tag.startswith("PRON")
        require(
            object_.words[0].lemma != "geen" and (is_marked or not self.stock.lets_things_act(clause.verbs[0].lemma))
        )
        self.finite(self.compound(clause, 0.2), "smain", inverted=True)
        return [*self.second(clause, object_), mark()]

    def progressive(self) -> Words:
        clause = self.action(0.7)
        self.inflect(verb := clause.verbs[0], INFINITIVE, "inf")
        hang(verb, "body", aan := Word("aan", "aan", "ADP VZ(init)", category="ahi"))
        marker = [aan, Word("het", "het", "DET LID(bep,stan,evon)", "mwp/mwp/mwu", head=aan)]
        matrix = Clause([self.verb("zijn", aan)], clause.subject, None, clause.middle, marker + self.cluster([verb]))
        return self.ending(self.statement(matrix))

    def object_relative(self) -> Words:
        return self.relative(clause := self.invertible(), clause.object)

    def subject_relative(self) -> Words:
        return self.relative(clause := self.any_clause(0.85), clause.subject)

    def object_question(self) -> Words:
        return self.question(clause := self.invertible(), clause.object)

    def subject_question(self) -> Words:
        return self.question(clause := self.any_clause(0.85), clause.subject)

    def long_extraction(self) -> Words:
        clause = self.action(1)
        return random.choice((self.relative, self.question))(
            clause, clause.subject if chance(0.08) else clause.object, 1
        )

    def control(self) -> Words:
        clause = self.above(self.action(0.5), random.choice(("", "obj1", "obj2", "obj2")))
        return [*self.statement(self.compound(clause, 0.2)), mark()]

    def verb_cluster(self) -> Words:
        clause = self.action()
        for _ in range(1 + chance(0.12)):
            object_, clause.subject = self.person(0), self.person()
            hang(object_, "obj1", self.under(clause, random.choice(IN_CLUSTERS)))
            clause.middle.insert(0, object_)
            clause.object = object_
        self.compound(clause, 0.35)
        if chance(0.65):
            self.finite(clause, "ssub")
            clause = self.with_dat(clause, self.bridge())
        return [*self.statement(clause), mark()]

    def pair(self, fits: Callable[[Frame], object]) -> tuple[Clause, Clause]:
        """Two clauses whose verbs were seen with one object, or at least with objects of one kind."""
        first = self.stock.transitive.draw(fits)
        kind, verb = self.stock.kind(first.object), self.stock.verb_for(first.object) if chance(0.7) else None
        second = self.stock.transitive.draw(lambda frame: fits(frame) and self.stock.kind(frame.object) == kind, verb)
        require(first.verb != second.verb and not any(self.harvest.particles[frame.verb] for frame in (first, second)))
        return self.clause(second, 0), self.clause(first, 0.1)

    def shared_object(self) -> Words:
        first, second = self.pair(lambda frame: not (frame.others or frame.subject or frame.verb == "hebben"))
        is_one, past, category = chance(0.35), chance(0.4), "ssub" if chance(0.08) else "smain"
        if is_one:
            second.subject = first.subject.copy()
        first.leave_gap(first.object, second.object.top)
        coordinator = joined(*(self.finite(clause, category, past) for clause in (first, second)))
        require(category == "smain" or is_one)
        if is_one:
            second.leave_gap(second.subject, first.subject.top)
        if category == "ssub":
            dat = Word("dat", "dat", "SCONJ VG(onder)", "vc", "cp", (matrix := self.bridge()).verbs[0])
            hang(coordinator, "body", dat)
            matrix.tail = [dat, *words_of(first.subject, *second.middle), *first.verbs, coordinator, *second.verbs]
            return [*self.statement(matrix), mark()]
        return [*self.second(first, first.subject), coordinator, *self.second(second, second.subject), mark()]

    def two_clauses(self) -> Words:
        """With one subject or with two. An intransitive verb in the first shares no object."""
        first, second, past = self.action(0.35), self.compound(self.action(0.5), 0.1), chance(0.5)
        if is_one := chance(0.55):
            second.subject = first.subject.copy()
        require(first.object or not self.stock.is_often_transitive(first.verbs[0].lemma) or not second.object)
        coordinator = joined(*(self.finite(clause, "smain", past) for clause in (first, second)))
        if is_one:
            second.leave_gap(second.subject, first.subject.top)
        return [*self.second(first, first.subject), coordinator, *self.second(second, second.subject), mark()]

    def gapping(self) -> Words:
        """The second conjunct lacks its verbs; as a cluster of arguments, it lacks the subject too."""
        pool = self.stock.transitive if chance(0.8) else self.stock.intransitive
        frame = pool.draw(
            lambda frame: self.stock.kind(frame.subject) == BEING and (frame.object or frame.others or frame.adverbs)
        )
        adverbs = float(not (frame.object or frame.others) or chance(0.25))
        first = self.clause(frame, adverbs)
        second = self.clause(pool.draw(lambda other: len(other.others) == len(frame.others), frame.verb), adverbs)
        require([part.top.role for part in first.middle] == [part.top.role for part in second.middle])
        require(
            not any(
                one.words[-1].form == other.words[-1].form
                for one, other in zip(first.middle, second.middle, strict=True)
            )
        )
        require(all(part.top.role != "obj2" for part in second.middle))  # the treebank has no label for that remnant
        lowest, second.subject = first.verbs[0], self.person()
        require(second.subject.top.form not in ("je", "ze", "we") and not self.harvest.particles[frame.verb])
        finite = self.finite(self.compound(first, 0.2), "smain")
        for part in second.middle:
            hang(part, part.top.role + "*", lowest)
        hang(second.subject, "su*", finite)
        if len(second.middle) > 1 and chance(0.7):
            second.leave_gap(second.subject, first.subject.top)
        between = [*([mark(",")] if chance(0.12) else []), joined(finite, form="en" if chance(0.9) else "maar")]
        return [*self.second(first, first.subject), *between, *words_of(second.subject, *second.middle), mark()]

    def coordinated_objects(self) -> Words:
        """What gapping must not be taken for."""
        frame = self.stock.transitive.draw()
        clause, other = self.clause(frame), self.noun(self.stock.transitive.draw(key=frame.verb).object)
        require(other.top.lemma != clause.object.top.lemma)
        hang(coordinator := joined(clause.object.top, other.top, form="en"), "obj1", clause.verbs[0])
        clause.object.words += [coordinator, *other.words]
        return [*self.statement(self.compound(clause, 0.2)), mark()]

    def command(self) -> Words:
        clause = self.action(0.85)
        self.inflect(clause.verbs[0], "WW(pv,tgw,ev)", "sv1")
        clause.subject = None
        return [*self.second(clause), mark(random.choice("..!"))]

    def tough(self) -> Words:
        clause, adjective = (
            self.clause(self.stock.transitive.draw(self.stock.is_one_way), 0),
            random.choice(CLASSES["tough"]),
        )
        noun, adjective = clause.object, single(adjective, "ADJ ADJ(vrij,basis,zonder)")
        clause.without(noun)
        if om := chance(0.45) or adjective.top.form not in (
            "makkelijk",
            "gemakkelijk",
            "moeilijk",
            "lastig",
            "eenvoudig",
        ):
            require(chance(0.35))
        else:
            hang(adjective, "mod", clause.verbs[0])
            clause.middle.insert(0, adjective)
        infinitive = self.with_te(clause, om)
        matrix = Clause([self.verb("zijn", infinitive.top)], noun, None, [], infinitive.words)
        if om:
            hang(infinitive, "vc", adjective.top)
            hang(adjective, "predc", matrix.verbs[0])
            adjective.top.category, matrix.middle = "ap", [adjective]
        return [*self.statement(matrix), mark()]

    def passive(self) -> Words:
        clause = self.any_clause(1, lambda frame: frame.verb != "hebben")
        agent, verb = clause.subject, clause.verbs[0]
        require(not agent.top.tag.startswith("PRON"))
        clause.without(clause.object)
        hang(agent, "obj1", door := Word("door", "door", "ADP VZ(init)", "mod", "pp", verb))
        clause.subject, clause.middle = clause.object, [Part([door, *agent.words], door), *clause.middle]
        self.inflect(verb, PARTICIPLE, "ppart")
        clause.verbs.insert(0, self.verb(random.choice(("worden", "worden", "zijn")), verb))
        return [*self.statement(clause), mark()]

    def kinds(self) -> dict[Callable[[], Words], int]:
        """Each with its share. Subjects come first at least as often as objects do."""
        return {
            **{self.plain: 14, self.bare: 3, self.thing_first: 9, self.fronted: 6, self.passive: 1, self.command: 2},
            **{self.object_relative: 10, self.subject_relative: 9, self.object_question: 6, self.subject_question: 5},
            **{self.long_extraction: 6, self.control: 5, self.verb_cluster: 7, self.tough: 2, self.progressive: 2},
            **{self.shared_object: 7, self.two_clauses: 6, self.gapping: 8, self.coordinated_objects: 3},
        }


def record_of(name: str, words: Words) -> Record:
    text, tokens = spaced_tokens([word.form for word in words])
    place = {word: index for index, word in enumerate(words)}
    (root,) = (word for word in words if word.head not in place and word.role != "punct")
    root.role = "root"
    for token, word in zip(tokens, words, strict=True):
        token.pos, token.tag = word.tag.split()
    heads = [-1 if word is root else place[word.head or root] for word in words]
    extra = sorted((place[head], label, place[word]) for word in words for head, label in word.further)
    graph = Arcs(heads, [word.role for word in words], [word.category for word in words], extra)
    return Record(id=name, text=text, calculus="linear", status="tagged", tokens=tokens, graph=graph, scheme="alpino")


def main(wordnet: str, count: str, *banks: str) -> None:
    random.seed(1)
    harvest = Harvest(record for bank in banks for record in read_bank(bank) if record.readings)
    stock = Stock(harvest.frames, harvest.nouns, harvest.names, Path(wordnet), "nld")
    for number, (kind, words) in enumerate(
        examples(Rewriter(harvest, stock, CLASSES["perfect-be"]).kinds(), int(count))
    ):
        print(encode_record(record_of(f"{kind}-{number}", words)).decode())


if __name__ == "__main__":
    main(*sys.argv[1:])
