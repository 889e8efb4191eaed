r"""French clauses, built from frames with TLGbank's formulas.

A verb's formula is written last, when it is known what the verb is to give: `np\s`, `np\s_inf`, or `s` in a command.
"""

import random
from dataclasses import dataclass, field
from itertools import pairwise

from frames import BEING, Frame, Part, Stock, Word, chance, require
from french.harvest import FEMININE, NAME, PERSONS, Harvest

VP, INFINITIVE, PARTICIPLE = r"np\s", r"np\s_inf", r"np\s_ppart"
_VOWELS = "aeiouéèêàâîôœhAEIOUÉ"
_ELIDED = {"que": "qu'", "de": "d'", "ne": "n'", "je": "j'", "le": "l'", "la": "l'", "me": "m'", "te": "t'"}
_CONTRACTED = {("à", "le"): "au", ("à", "les"): "aux", ("de", "le"): "du", ("de", "les"): "des"}
_SELECTED = {"à": "pp_a", "de": "pp_de", "par": "pp_par"}
Words = list[Word]


def over(result: str, *arguments: str) -> str:
    r"""The formula that takes the arguments on its right, in their order.

    >>> over(VP, "np", "pp_a")
    '((np\\s)/pp_a)/np'
    """
    for argument in reversed(arguments):
        result = f"{bracketed(result)}/{bracketed(argument)}"
    return result


def bracketed(formula: str) -> str:
    return formula if formula.replace("_", "").isalpha() or formula[0] == "<" else f"({formula})"


def word(form: str, tag: str, formula: str) -> Word:
    return Word(form, form, tag, formula)


def pronoun(form: str = "") -> Part:
    form = form or random.choice([form for form in PERSONS if form.isalpha()])
    return Part([top := word(form, "PRON CLS-PRO:PER", "np")], top, PERSONS[form])


def is_clitic(part: Part) -> bool:
    return part.top.tag.startswith("PRON")


def is_feminine(noun: Part) -> bool:
    return noun.top.category == FEMININE or noun.top.form in ("elle", "elles")


def governed(preposition: str, noun: Part) -> Part:
    """A preposition with its noun phrase, contracted where French does that."""
    first, *rest = noun.words
    require(preposition != "de" or first.form not in ("du", "des"))
    if form := _CONTRACTED.get((preposition, first.form)):
        return Part([Word(form, preposition, "ADP P+D-PRP:det", f"{_SELECTED[preposition]}/n"), *rest], noun.top)
    return Part([word(preposition, "ADP P-PRP", f"{_SELECTED[preposition]}/np"), *noun.words], noun.top)


def formula_of(part: Part) -> str:
    """What a verb asks for to take this complement."""
    first = part.words[0].role
    if first.startswith("pp"):
        return kind if (kind := first.partition("/")[0]) in _SELECTED.values() else "pp"
    return first if first == r"n\n" else "np"


def elided(words: Words) -> Words:
    """Before a name, people do not always elide."""
    for one, following in pairwise(words):
        short = not one.tag.startswith("DET") and _ELIDED.get(one.form.lower())
        if short and following.form[0] in _VOWELS and (following.tag != NAME or chance(0.7)):
            one.form = short.capitalize() if one.form.istitle() else short
    return words


@dataclass
class Verb:
    """A verb with the formulas and the words of what follows it. `clitics` stand before it."""

    lemma: str
    takes: list[str]
    after: Words
    clitics: Words = field(default_factory=list)
    agreement: str = ""  # the ending that a participle takes from an object before it


@dataclass
class Clause:
    """`verbs` run from the highest to the lowest. `object` is among the words after the lowest."""

    verbs: list[Verb]
    subject: Part
    object: Part | None

    def take_out(self, part: Part) -> None:
        self.verbs[-1].after = [word for word in self.verbs[-1].after if word not in part.words]

    def front_object(self) -> Part:
        self.take_out(self.object)
        self.verbs[-1].agreement = "e" * is_feminine(self.object) + "s" * (self.object.agreement == "3p")
        return self.object


class Realiser:
    def __init__(self, harvest: Harvest, stock: Stock, perfect_be: list[str]) -> None:
        self.harvest, self.stock, self.perfect_be = harvest, stock, perfect_be

    def person(self, pronouns: float = 0.2) -> Part:
        if chance(pronouns):
            return pronoun()
        return (self.stock.names if chance(0.35) else self.stock.beings).draw().copy()

    def noun(self, part: Part) -> Part:
        """A copy, often without its adjective. A name is replaced, since a few names are very common."""
        if part.top.tag == NAME and len(part.words) == 1:
            return self.person(0)
        part = part.copy()
        if part.words[-1] is not part.top and chance(0.5):
            part.words.pop()
        return part

    def clause(self, frame: Frame, adverbs: float = 0.3) -> Clause:
        is_free = not frame.subject or (self.stock.kind(frame.subject) == BEING and chance(0.3))
        object_ = frame.object and self.noun(frame.object)
        parts = [*filter(None, [object_]), *(part.copy() for part in frame.others)]
        after = [word for part in parts for word in part.words]
        for adverb in (part.copy().words for part in frame.adverbs if chance(adverbs)):
            after = adverb + after if len(adverb) == 1 and chance(0.7) else after + adverb
        verb = Verb(frame.verb, [formula_of(part) for part in parts], after)
        return Clause([verb], self.person() if is_free else self.noun(frame.subject), object_)

    def compound(self, clause: Clause, share: float = 0.3) -> Clause:
        if chance(share):
            is_perfect = chance(0.7) and clause.verbs[0].lemma not in self.perfect_be
            modal = random.choice(("vouloir", "devoir", "pouvoir", "aller", "sembler"))
            clause.verbs.insert(0, Verb("avoir", [PARTICIPLE], []) if is_perfect else Verb(modal, [INFINITIVE], []))
        return clause

    def inflected(self, verb: Verb, kind: str, formula: str) -> Word:
        require(form := self.harvest.form(verb.lemma, kind))
        tag = {"infi": "VINF", "pper": "VPP"}.get(kind, "V")
        pos = "AUX" if verb.lemma == "être" or verb.takes == [PARTICIPLE] else "VERB"
        ending = verb.agreement if kind == "pper" and not (form.endswith("s") and verb.agreement == "s") else ""
        return Word(form + ending, verb.lemma, f"{pos} {tag}-VER:{kind[:4]}", formula)

    def phrase(self, verbs: list[Verb], kind: str, result: str) -> Words:
        """The words from the first of the verbs on, which has the form `kind` and gives the `result`."""
        top, *lower = verbs
        words = [*top.clitics, self.inflected(top, kind, over(result, *top.takes))]
        if not lower:
            return [*words, *top.after]
        wanted = next(formula for formula in top.takes if formula.startswith(VP))
        marker = {r"np\s_deinf": "de", r"np\s_ainf": "à"}.get(wanted)
        markers = [word(marker, "ADP P-PRP", over(wanted, INFINITIVE))] if marker else []
        below = self.phrase(lower, "pper" if wanted == PARTICIPLE else "infi", INFINITIVE if marker else wanted)
        return (
            [*words, *markers, *below, *top.after] if wanted == top.takes[0] else [*words, *top.after, *markers, *below]
        )

    def finite(self, clause: Clause, tense: str = "") -> Words:
        tense = tense or random.choices(("pres", "impf", "futu"), (8, 1.5, 0.5))[0]
        return self.phrase(clause.verbs, tense + clause.subject.agreement, VP)

    def statement(self, clause: Clause, tense: str = "") -> Words:
        return [*clause.subject.words, *self.finite(clause, tense)]

    def negated(self, words: Words, result: str = VP) -> Words:
        """`words` start with a finite verb, or with its clitics."""
        after = next(place for place, one in enumerate(words) if "-VER:" in one.tag) + 1
        second = word(random.choice(("pas", "pas", "jamais", "plus")), "ADV ADV-ADV", r"s\1s")
        return [word("ne", "ADV ADV-ADV", over(result, result)), *words[:after], second, *words[after:]]

    def inverted(self, clause: Clause) -> Words:
        """A pronoun follows the finite verb. A noun phrase stays in front, and a pronoun repeats it."""
        (verb, *rest), subject = self.finite(clause), clause.subject
        require(not clause.verbs[0].clitics and subject.top.form != "je")
        form = (
            subject.top.form
            if is_clitic(subject)
            else ("elle" if is_feminine(subject) else "il") + "s" * (subject.agreement == "3p")
        )
        hyphen = "-t-" if verb.form[-1] in "ae" and form[0] in "ieo" else "-"
        if not is_clitic(subject):
            return [*subject.words, verb, word(hyphen + form, "PRON CLS-PRO:PER", r"s\1s"), *rest]
        verb.role = over("s", "np", *clause.verbs[0].takes)
        return [verb, word(hyphen + form, "PRON CLS-PRO:PER", "np"), *rest]

    def subject_last(self, clause: Clause) -> Words:
        """Stylistic inversion, where no object is left. A single verb takes its subject first, and then the gap."""
        require(not is_clitic(clause.subject) and len(clause.verbs[-1].after) <= 1 and len(clause.verbs[-1].takes) <= 1)
        words, takes = self.finite(clause), clause.verbs[0].takes
        words[0].role = over("s", "np", *takes) if takes == ["np"] else over("s", *takes, "np")
        return [*words, *clause.subject.words]
