"""Dutch clauses, built from frames with their Alpino graph, and put in the order of a main or a subordinate clause."""

import random
from dataclasses import dataclass, field

from dutch.harvest import Harvest
from frames import BEING, Frame, Part, Stock, Word, chance, require

INFINITIVE, PARTICIPLE = "WW(inf,vrij,zonder)", "WW(vd,vrij,zonder)"
AUXILIARIES = ("hebben", "zijn", "worden", "zullen", "kunnen", "moeten", "mogen")
_PRONOUNS = {
    "ik": ("1s", "nomin,vol,1,ev"),
    "jij": ("2s", "nomin,vol,2v,ev"),
    "je": ("2s", "nomin,red,2v,ev"),
    "hij": ("3s", "nomin,vol,3,ev,masc"),
    "zij": ("3s", "nomin,vol,3v,ev,fem"),
    "ze": ("3p", "stan,red,3,mv"),
    "wij": ("1p", "nomin,vol,1,mv"),
    "we": ("1p", "nomin,red,1,mv"),
    "jullie": ("2p", "stan,nadr,2v,mv"),
}
# The persons of the singular, where they do not follow the rule.
_PRESENT = {
    "zijn": "ben bent is",
    "hebben": "heb hebt heeft",
    "zullen": "zal zult zal",
    "kunnen": "kan kunt kan",
    "willen": "wil wilt wil",
    "mogen": "mag mag mag",
}


def single(form: str, tag: str, category: str = "", agreement: str = "3s") -> Part:
    return Part([word := Word(form, form, tag, category=category)], word, agreement)


def pronoun(form: str = "") -> Part:
    agreement, features = _PRONOUNS[form := form or random.choice([*_PRONOUNS])]
    return single(form, f"PRON VNW(pers,pron,{features})", agreement=agreement)


def hang(dependent: Part | Word, role: str, head: Word) -> None:
    word = dependent.top if isinstance(dependent, Part) else dependent
    word.role, word.head = role, head


def words_of(*parts: Part | None) -> list[Word]:
    return [word for part in parts if part for word in part.words]


@dataclass
class Clause:
    """`verbs` run from the highest to the lowest, `middle` stands before them and `tail` after them."""

    verbs: list[Word]
    subject: Part | None
    object: Part | None
    middle: list[Part]
    tail: list[Word] = field(default_factory=list)

    def without(self, part: Part) -> Word:
        """Take a phrase out, and give its head word, which still knows its role."""
        self.subject = None if part is self.subject else self.subject
        self.middle = [other for other in self.middle if other is not part]
        return part.top

    def leave_gap(self, part: Part, filler: Word) -> None:
        gap = self.without(part)
        filler.further.append((gap.head, gap.role))


class Realiser:
    def __init__(self, harvest: Harvest, stock: Stock, perfect_be: list[str]) -> None:
        self.harvest, self.stock, self.perfect_be = harvest, stock, perfect_be

    def person(self, pronouns: float = 0.15) -> Part:
        if chance(pronouns):
            return pronoun()
        return self.stock.names.draw().copy() if chance(0.3) else self.noun(self.stock.beings.draw())

    def noun(self, part: Part) -> Part:
        """A copy, often without its adjectives, and in the plural now and then without its determiner."""
        if not part.top.form:
            hang(person := self.person(0), part.top.role, part.top)
            return person
        part = part.copy()
        if part.top.tag.startswith("NOUN"):
            dropped = {"mod"} if chance(0.5) else set()
            dropped |= {"det"} if part.agreement == "3p" and chance(0.2) else set()
            part.words = [word for word in part.words if word is part.top or word.role not in dropped]
            if part.agreement == "3p" and len(part.words) == 1 and chance(0.4):
                part.words.insert(0, Word("de", "de", "DET LID(bep,stan,rest)", "det", head=part.top))
            part.top.category = "np" if len(part.words) > 1 else ""
        return part

    def verb(self, lemma: str, governed: Word | None = None) -> Word:
        verb = Word("", lemma, "AUX " if governed and lemma in AUXILIARIES else "VERB ")
        if governed:
            hang(governed, "vc", verb)
        return verb

    def clause(self, frame: Frame, adverbs: float = 0.3) -> Clause:
        is_free = not frame.subject or (self.stock.kind(frame.subject) == BEING and chance(0.3))
        verb, object_ = self.verb(frame.verb), frame.object and self.noun(frame.object)
        others = [self.noun(part) for part in frame.others]
        middle = [part.copy() for part in frame.adverbs[:2] if chance(adverbs)]
        is_definite = object_ and (object_.words[0].lemma in ("de", "het") or object_.top.tag.startswith("PROPN"))
        if object_:
            middle.insert(0 if is_definite else len(middle), object_)
        nominal = [part for part in others if part.top.role == "obj2" and not part.top.tag.startswith("ADP")]
        middle = [*nominal, *middle, *(part for part in others if part not in nominal)]
        for part in middle:
            part.top.head = verb
        if any(part.top.role == "predc" for part in others) and frame.verb in AUXILIARIES:
            verb.tag = "AUX "
        return Clause([verb], self.person() if is_free else self.noun(frame.subject), object_, middle)

    def inflect(self, verb: Word, tag: str, category: str) -> None:
        verb.form, verb.category = self.harvest.form(verb.lemma, tag), category
        verb.tag = f"{verb.tag.split()[0]} {tag}"

    def under(self, clause: Clause, lemma: str) -> Word:
        """Put a verb with a bare infinitive on top of the cluster."""
        self.inflect(clause.verbs[0], INFINITIVE, "inf")
        clause.verbs.insert(0, self.verb(lemma, clause.verbs[0]))
        return clause.verbs[0]

    def perfect(self, clause: Clause) -> None:
        """A verb that has an infinitive under it is an infinitive too."""
        top = clause.verbs[0]
        self.inflect(top, *((INFINITIVE, "inf") if len(clause.verbs) > 1 else (PARTICIPLE, "ppart")))
        takes_be = top.lemma in self.perfect_be and not clause.object
        clause.verbs.insert(0, self.verb("zijn" if takes_be else "hebben", top))

    def compound(self, clause: Clause, share: float = 0.3) -> Clause:
        if chance(share):
            if chance(0.65):
                self.perfect(clause)
            else:
                self.under(clause, random.choice(("willen", "moeten", "zullen", "kunnen", "gaan")))
        return clause

    def finite(self, clause: Clause, category: str, past: bool | None = None, inverted: bool = False) -> Word:
        """Make the highest verb agree with the subject, and give that verb."""
        verb, (person, number) = clause.verbs[0], clause.subject.agreement
        hang(clause.subject, "su", verb)
        person = "1" if person == "2" and inverted else person
        if chance(0.4) if past is None else past:
            self.inflect(verb, "WW(pv,verl,mv)" if number == "p" else "WW(pv,verl,ev)", category)
        elif number == "p":
            self.inflect(verb, "WW(pv,tgw,mv)", category)
        elif verb.lemma in _PRESENT:
            verb.form, verb.category = _PRESENT[verb.lemma].split()[int(person) - 1], category
            verb.tag += "WW(pv,tgw,met-t)" if verb.form.endswith("t") else "WW(pv,tgw,ev)"
        else:
            ends_in_t = verb.lemma.endswith("ten")
            self.inflect(verb, "WW(pv,tgw,ev)" if person == "1" or ends_in_t else "WW(pv,tgw,met-t)", category)
        return verb

    def particle(self, verb: Word) -> list[Word]:
        form = self.harvest.particles.get(verb.lemma)
        return [Word(form, form, "ADP VZ(fin)", "svp", head=verb)] if form else []

    def cluster(self, verbs: list[Word]) -> list[Word]:
        """The verbs at the end of a clause. A participle may come first."""
        for verb in verbs:
            verb.form = self.harvest.particles.get(verb.lemma, "") + verb.form
        return verbs[::-1] if len(verbs) == 2 and verbs[1].category == "ppart" and chance(0.4) else verbs

    def second(self, clause: Clause, front: Part | None = None) -> list[Word]:
        """The finite verb first, or after the phrase in `front`."""
        if front:
            clause.without(front)
        finite, *rest = clause.verbs
        inner = words_of(clause.subject, *clause.middle)
        return [*words_of(front), finite, *inner, *self.particle(finite), *self.cluster(rest), *clause.tail]

    def final(self, clause: Clause) -> list[Word]:
        return [*words_of(clause.subject, *clause.middle), *self.cluster(clause.verbs), *clause.tail]

    def statement(self, clause: Clause, past: bool | None = None) -> list[Word]:
        self.finite(clause, "smain", past)
        return self.second(clause, clause.subject)

    def with_te(self, clause: Clause, om: bool) -> Part:
        """The clause as an infinitive with `te`, and without its subject."""
        require(len(clause.verbs) == 1)
        self.inflect(verb := clause.verbs[0], INFINITIVE, "inf")
        top = Word("te", "te", "ADP VZ(init)", category="ti")
        hang(verb, "body", top)
        words = [*words_of(*clause.middle), *self.particle(verb), top, verb, *clause.tail]
        if om:
            hang(top, "body", top := Word("om", "om", "ADP VZ(init)", category="oti"))
            words.insert(0, top)
        return Part(words, top)

    def with_dat(self, clause: Clause, matrix: Clause) -> Clause:
        """Give the matrix a clause whose verb is finite already."""
        dat = Word("dat", "dat", "SCONJ VG(onder)", "vc", "cp", matrix.verbs[-1])
        hang(clause.verbs[0], "body", dat)
        matrix.tail = [dat, *self.final(clause)]
        return matrix
