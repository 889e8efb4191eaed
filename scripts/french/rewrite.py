"""Rewrite French clauses as the constructions that are rare in TLGbank. The result is model-labelled.

PYTHONPATH=scripts python -m french.rewrite WORDNET COUNT BANK... > rewritten.jsonl
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

from frames import BEING, Frame, Part, Stock, Word, chance, examples, require
from french.clauses import (
    INFINITIVE,
    PARTICIPLE,
    VP,
    Clause,
    Realiser,
    Verb,
    Words,
    bracketed,
    elided,
    governed,
    is_clitic,
    is_feminine,
    over,
    word,
)
from french.harvest import Harvest

from lambent.bank import encode_record, read_bank
from lambent.bundle import language_table
from lambent.corpora.graph import spaced_tokens
from lambent.logic.notation import read_type, show_type
from lambent.parsing.supertagged import near_heads, prove_supertags
from lambent.record import Record

CLASSES = language_table("fr", "classes.toml")
BRIDGES = ("penser", "penser", "dire", "croire", "savoir", "espérer", "prétendre", "affirmer")
DE, A = r"np\s_deinf", r"np\s_ainf"
# Verbs with an infinitive, by their complements.
CONTROL = {
    (INFINITIVE,): "vouloir espérer sembler préférer souhaiter compter oser penser paraître désirer",
    (DE,): "promettre essayer décider refuser oublier accepter tenter choisir",
    (A,): "commencer chercher hésiter réussir apprendre",
    ("pp_a", DE): "promettre promettre demander ordonner permettre conseiller interdire proposer dire jurer",
    ("np", DE): "persuader convaincre empêcher prier supplier accuser charger",
    ("np", A): "forcer obliger inviter aider encourager autoriser pousser",
    ("np", INFINITIVE): "voir laisser regarder entendre",
}
LACKING = "s/<1>[1]np"


def mark(form: str = ".", sentence: str = "s") -> Word:
    return word(form, "PUNCT PONCT-PUN", sentence and rf"{sentence}\txt")


def coordinator(conjunct: str, result: str = "", form: str = "") -> Word:
    """`result` is the formula of the whole, where that is not the conjuncts'."""
    formula = over(f"{bracketed(conjunct)}\\{bracketed(result or conjunct)}", conjunct)
    return word(form or random.choice(("et", "et", "et", "et", "mais", "ou")), "CCONJ CC-KON", formula)


def est_ce_que() -> Words:
    return [word("est", "AUX V-VER:pres", "(s/s_q)/np"), word("-ce", "PRON CLS-PRO:DEM", "np"), que()]


def que() -> Word:
    return word("que", "SCONJ CS-KON", "s_q/s")


class Rewriter(Realiser):
    """Each kind of sentence is a method without arguments."""

    def any_clause(self, transitive: float = 0.6, fits: Callable[[Frame], object] = bool) -> Clause:
        return self.clause((self.stock.transitive if chance(transitive) else self.stock.intransitive).draw(fits))

    def action(self, transitive: float = 0.6) -> Clause:
        """A clause about what a person does."""
        return self.any_clause(transitive, lambda frame: not frame.subject and frame.verb not in ("être", "avoir"))

    def above(self, clause: Clause, most: int = 2) -> Clause:
        """Put a verb of control on top, with at `most` so many complements."""
        takes = random.choice([takes for takes in CONTROL if len(takes) <= most])
        after = [] if len(takes) == 1 else self.person(0) if takes[0] == "np" else governed("à", self.person(0))
        clause.verbs.insert(0, Verb(random.choice(CONTROL[takes].split()), list(takes), after and after.words))
        return clause

    def reported(self, words: Words) -> Clause:
        return Clause([Verb(random.choice(BRIDGES), ["s_q"], [que(), *words])], self.person(0.6), None)

    def far(self, clause: Clause) -> Clause:
        """A higher clause, around one that has a gap."""
        if chance(0.5):
            return self.reported(self.statement(self.compound(clause)))
        clause.verbs[-1].agreement = ""
        return self.compound(self.above(clause, 1 + chance(0.3)), 0.4)

    def about(self, noun: Part) -> Words:
        """A sentence with the noun phrase as its subject or object."""
        stock, kind = self.stock, self.stock.kind(noun)
        require(noun.top.role == "n")
        if chance(0.08):
            return [word(random.choice(("voici", "voilà")), "VERB V-VER:pres", "s/np"), *noun.words, mark()]
        if chance(0.25):
            clause = self.clause(
                stock.transitive.draw(lambda frame: stock.kind(frame.object) == kind and not frame.others), 0
            )
            clause.verbs[0].after = noun.words
        else:
            own = noun.top.lemma if noun.top.lemma in stock.by_subject.groups and chance(0.4) else None
            pool, key = (
                (stock.by_subject, own)
                if own
                else random.choice(((stock.intransitive, "être"), (stock.intransitive, None), (stock.by_subject, None)))
            )
            clause = self.clause(pool.draw(lambda frame: stock.kind(frame.subject) == kind, key))
            self.compound(clause, 0.2).subject = noun
            if clause.verbs[-1].takes == [r"n\n"]:
                adjective = next(one for one in clause.verbs[-1].after if one.role == r"n\n")
                adjective.form = (
                    adjective.form.removesuffix("s") + "s"
                    if noun.agreement == "3p" and adjective.form[-1] != "x"
                    else adjective.form
                )
        return [*self.statement(clause), mark()]

    def relative(self, noun: Part, body: Words, form: str = "que", lacking: str = LACKING) -> Words:
        noun.words += [word(form, "PRON PROREL-PRO:REL", over(r"n\n", lacking)), *body]
        return self.about(noun)

    def question(self, noun: Part, body: Words, lacking: str = LACKING, is_inverted: bool = True) -> Words:
        """`que` needs the verb next to it."""
        formula = over("s_whq", lacking)
        if noun.top.role == "n" and chance(0.65):
            form = "quel" + "le" * is_feminine(noun) + "s" * (noun.agreement == "3p")
            front = [word(form, "DET DETWH-PRO:REL", over(formula, "n")), noun.top]
        else:
            is_person = self.stock.kind(noun) == BEING
            require(noun.agreement == "3s" if lacking == VP else is_person or "-VER:" in body[0].tag)
            require(is_person or lacking != VP)
            front = [word("qui" if is_person else "que", "PRON PROWH-PRO:REL", formula)]
        return [*front, *body, mark("?", "s_whq")]

    def asked(self, clause: Clause) -> Words:
        return [*est_ce_que(), *self.statement(clause)] if chance(0.25) else self.inverted(clause)

    def plain(self) -> Words:
        clause = self.compound(self.any_clause(0.5), 0.2)
        words = self.finite(clause)
        words = [*clause.subject.words, *(self.negated(words) if chance(0.12) else words)]
        return [*(self.statement(self.reported(words)) if chance(0.1) else words), *([mark()] if chance(0.92) else [])]

    def clitic(self) -> Words:
        clause = self.any_clause(1)
        verb, plural = clause.verbs[0], clause.object.agreement == "3p"
        clause.take_out(clause.object)
        forms = ["les" if plural else "la" if is_feminine(clause.object) else "le"]
        forms += ["me", "te", "nous", "vous"] * (
            self.stock.kind(clause.object) == BEING and not is_clitic(clause.subject)
        )
        self.compound(clause, 0.25)
        host = verb if clause.verbs[0].takes == [INFINITIVE] else clause.verbs[0]
        host.clitics = [word(random.choice(forms), "PRON CLO-PRO:PER", over(VP, over(VP, "<1>[1]np")))]
        return [*self.statement(clause), mark()]

    def subject_relative(self) -> Words:
        clause = self.compound(self.any_clause(0.7))
        return self.relative(clause.subject, self.finite(clause), "qui", VP)

    def object_relative(self) -> Words:
        clause = self.compound(self.any_clause(1))
        return self.relative(clause.front_object(), self.statement(clause))

    def inverted_relative(self) -> Words:
        if chance(0.85):
            clause = self.compound(self.any_clause(1), 0.25)
            return self.relative(clause.front_object(), self.subject_last(clause))
        frame = self.stock.intransitive.draw(lambda frame: frame.others and frame.others[0].words[0].role == "pp_de/np")
        clause, noun = self.clause(frame, 0), frame.others[0].copy()
        clause.verbs[0].after, noun.words = [], noun.words[1:]
        body = self.subject_last(clause) if chance(0.5) else self.statement(clause)
        return self.relative(noun, body, "dont", "s/<1>[1]pp_de")

    def long_extraction(self) -> Words:
        noun = (clause := self.action(1)).front_object()
        clause = self.far(clause)
        return self.relative(noun, self.statement(clause)) if chance(0.55) else self.question(noun, self.asked(clause))

    def object_question(self) -> Words:
        frame = self.stock.transitive.draw()
        noun = (clause := self.compound(self.clause(frame))).front_object()
        is_clear = self.stock.is_one_way(frame) and not is_clitic(clause.subject)
        return self.question(noun, self.subject_last(clause) if is_clear and chance(0.35) else self.asked(clause))

    def subject_question(self) -> Words:
        clause = self.compound(self.any_clause(0.8))
        require(not is_clitic(clause.subject))
        return self.question(clause.subject, self.finite(clause), VP)

    def other_question(self) -> Words:
        clause = self.compound(self.any_clause())
        if chance(0.6):
            return [*self.asked(clause), mark("?")]
        adverb = word(random.choice(("pourquoi", "quand", "où", "comment")), "ADV ADVWH-ADV", "s_whq/s")
        is_bare = not clause.verbs[-1].takes and adverb.form != "pourquoi" and chance(0.5)
        return [adverb, *(self.subject_last(clause) if is_bare else self.asked(clause)), mark("?", "s_whq")]

    def control(self) -> Words:
        return [*self.statement(self.compound(self.above(self.action(0.5)), 0.25)), mark()]

    def causative(self) -> Words:
        clause, causee = self.action(0.5), self.person(0)
        require(clause.verbs[0].takes in ([], ["np"]))
        takes = ["np"]
        if clause.object:
            causee = governed(random.choice(("à", "par")), causee)
            takes = [causee.words[0].role.partition("/")[0]] * chance(0.7)
        clause.verbs.insert(
            0, Verb("faire" if chance(0.85) else "laisser", [INFINITIVE, *takes], causee.words * len(takes))
        )
        return [*self.statement(self.compound(clause)), mark()]

    def pair(self) -> tuple[Clause, Clause]:
        """Two clauses whose verbs were seen with one object, or at least with objects of one kind."""

        def fits(frame: Frame) -> bool:
            return not (frame.others or frame.subject or frame.verb == "avoir")

        second = self.stock.transitive.draw(fits)
        kind, verb = self.stock.kind(second.object), self.stock.verb_for(second.object) if chance(0.7) else None
        first = self.stock.transitive.draw(lambda frame: fits(frame) and self.stock.kind(frame.object) == kind, verb)
        require(first.verb != second.verb)
        return self.clause(first, 0), self.clause(second, 0)

    def shared_object(self) -> Words:
        (first, second), tense = self.pair(), random.choice(("pres", "pres", "pres", "impf"))
        first.take_out(first.object)
        is_one, is_perfect = chance(0.35), chance(0.25)
        if is_one and is_perfect:
            verbs = self.phrase([Verb("avoir", [PARTICIPLE], []), *first.verbs], tense + first.subject.agreement, VP)
            rest = self.phrase(second.verbs, "pper", PARTICIPLE)
            return [*first.subject.words, *verbs, coordinator(over(VP, "np")), *rest, mark()]
        if is_one:
            second.subject = first.subject
            return [*self.statement(first, tense), coordinator(over(VP, "np")), *self.finite(second, tense), mark()]
        for clause in (first, second) if is_perfect else ():
            clause.verbs.insert(0, Verb("avoir", [PARTICIPLE], []))
        return [
            *self.statement(first, tense),
            coordinator("s/<0>[0]np", "s/np"),
            *self.statement(second, tense),
            mark(),
        ]

    def two_clauses(self) -> Words:
        """With one subject or with two. An intransitive verb in the first shares no object."""
        first, second, tense = (
            self.action(0.35),
            self.compound(self.action(0.5), 0.1),
            random.choice(("pres", "pres", "impf")),
        )
        require(first.verbs[0].takes or not second.object or not self.stock.is_often_transitive(first.verbs[0].lemma))
        if chance(0.45):
            return [*self.statement(first, tense), coordinator("s"), *self.statement(second, tense), mark()]
        second.subject = first.subject
        words = self.finite(second, tense)
        return [
            *self.statement(first, tense),
            coordinator(VP),
            *(self.negated(words) if chance(0.2) else words),
            mark(),
        ]

    def parallel(self, pool_share: float, fits: Callable[[Frame], object]) -> tuple[Clause, Clause]:
        """Two clauses with one verb and one pattern of complements."""
        pool = self.stock.transitive if chance(pool_share) else self.stock.intransitive
        frame = pool.draw(lambda frame: self.stock.kind(frame.subject) == BEING and fits(frame))
        first, second = self.clause(frame, 0), self.clause(pool.draw(fits, frame.verb), 0)
        require(first.verbs[0].takes == second.verbs[0].takes)
        require(first.verbs[0].after[-1].form != second.verbs[0].after[-1].form)
        return first, second

    def gapping(self) -> Words:
        first, second = self.parallel(
            0.8, lambda frame: bool(frame.object) != bool(frame.others) and frame.verb != "être"
        )
        taken = "np" if first.object else "pp"
        verb = bracketed(over(VP, taken))
        is_perfect = first.object and chance(0.25)
        first.verbs[:0] = [Verb("avoir", [PARTICIPLE], [])] if is_perfect else []
        words = self.finite(first)
        if is_perfect:  # what the second conjunct lacks has to be one phrase
            words[0].role = over(over(VP, "np"), over(PARTICIPLE, "np"))
        between = [*([mark(",", "")] if chance(0.15) else []), coordinator(f"s/<1>[1]{verb}", f"s/[1]<1>{verb}", "et")]
        return [*first.subject.words, *words, *between, *self.person(0).words, *second.verbs[0].after, mark()]

    def cluster(self) -> Words:
        first, second = self.parallel(1, lambda frame: frame.others)
        between = coordinator("np*pp", "np*<0>[0]pp", "et")
        return [*self.statement(self.compound(first)), between, *second.verbs[0].after, mark()]

    def coordinated_objects(self) -> Words:
        """What gapping must not be taken for."""
        first, second = self.parallel(1, lambda frame: not frame.others)
        return [
            *self.statement(self.compound(first, 0.2)),
            coordinator("np", form="et"),
            *second.verbs[0].after,
            mark(),
        ]

    def command(self) -> Words:
        clause = self.action(0.8)
        verb, person = clause.verbs[0], random.choices(("1s", "2p", "1p"), (6, 3, 1))[0]
        if verb.takes == ["np", "pp_a"] and chance(0.5):
            verb.takes, verb.after = (
                ["pp_a", "np"],
                [word(random.choice(("-moi", "-lui", "-nous")), "PRON CLO-PRO:PER", "pp_a"), *clause.object.words],
            )
        elif verb.takes == ["np"] and chance(0.06):
            verb.after = [word(random.choice(("-le", "-la", "-les", "-moi")), "PRON CLO-PRO:PER", "np")]
        require(verb.lemma not in ("aller", "savoir", "vouloir", "pouvoir", "devoir"))
        words = self.phrase([verb], "pres" + person, "s")
        words[0].tag = "VERB VIMP-VER:impe"
        is_negated = chance(0.12) and not any(one.form[0] == "-" for one in words)
        return [*(self.negated(words, "s") if is_negated else words), mark(random.choice("..!"))]

    def tough(self) -> Words:
        clause = self.clause(self.stock.transitive.draw(self.stock.is_one_way), 0)
        noun, form = clause.front_object(), random.choice([form for form in CLASSES["tough"] if form[-1] == "e"])
        adjective = word(form + "s" * (noun.agreement == "3p"), "ADJ ADJ-ADJ", over(r"n\n", over(A, "<1>[1]np")))
        words = [adjective, word("à", "ADP P-PRP", over(A, INFINITIVE)), *self.phrase(clause.verbs, "infi", INFINITIVE)]
        if chance(0.2):
            noun.words += words
            return self.about(noun)
        return [*self.statement(Clause([Verb("être", [r"n\n"], words)], noun, None)), mark()]

    def kinds(self) -> dict[Callable[[], Words], int]:
        """Each with its share."""
        return {
            **{self.plain: 13, self.clitic: 4, self.command: 8, self.control: 5, self.causative: 3, self.tough: 2},
            **{self.subject_relative: 4, self.object_relative: 5, self.inverted_relative: 6, self.long_extraction: 5},
            **{self.object_question: 8, self.subject_question: 4, self.other_question: 6},
            **{
                self.shared_object: 7,
                self.two_clauses: 6,
                self.gapping: 7,
                self.cluster: 2,
                self.coordinated_objects: 3,
            },
        }


def record_of(name: str, words: Words) -> Record | None:
    """The record with the arcs of the proof that attaches each word nearest; None if there is no proof."""
    text, tokens = spaced_tokens([one.form for one in elided(words)])
    for token, one in zip(tokens, words, strict=True):
        token.pos, token.tag = one.tag.split()
        token.supertags = [(read_type(one.role, "lambek") if one.role else None, 1.0)]
    record = Record(id=name, text=text, calculus="lambek", status="tagged", tokens=tokens, logic="french")
    if not prove_supertags(record, near_heads(len(tokens))).readings:
        print("no proof:", *(f"{one.form}|{one.role}" for one in words), file=sys.stderr)
        return None
    record.status, record.readings = "tagged", []
    return record


def words_of(record: Record) -> Words:
    formulas = (token.supertags and token.supertags[0][0] for token in record.tokens)
    return [
        Word(
            token.form.replace("’", "'"),
            token.lemma or token.form,
            f"{token.pos} {token.tag}",
            show_type(formula, "lambek") if formula else "",
        )
        for token, formula in zip(record.tokens, formulas, strict=True)
    ]


def main(wordnet: str, count: str, *banks: str) -> None:
    random.seed(1)
    harvest = Harvest(words_of(record) for bank in banks for record in read_bank(bank))
    stock = Stock(harvest.frames, harvest.nouns, harvest.names, Path(wordnet), "fra")
    for number, (kind, words) in enumerate(
        examples(Rewriter(harvest, stock, CLASSES["perfect-be"]).kinds(), int(count))
    ):
        if record := record_of(f"{kind}-{number}", words):
            print(encode_record(record).decode())


if __name__ == "__main__":
    main(*sys.argv[1:])
