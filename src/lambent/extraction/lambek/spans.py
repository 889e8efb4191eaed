r"""A graph of Universal Dependencies whose phrases are spans, as an analysis for the Lambek walk.

A function word takes the span around its content word, and heads what is left of the phrase.

>>> from lambent.extraction.linear.tables import tables_of
>>> graph = sketch("part(nsubj:Ada/X aux:has/s hd:slept/part obl:NOUN(case:in hd:bed/NOUN))")
>>> print(Analyser(tables_of("ud"), {}, {}).phrase(graph))
s(arg:Ada/np hd:has/s arg:np\s_ppart(hd:slept/np\s_ppart adv:pp(hd:in/np arg:bed/np)))
"""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from lambent.corpora.graph import HEAD, Phrase
from lambent.extraction.linear.tables import Tables
from lambent.extraction.universal.coordination import wide_function_words
from lambent.extraction.universal.relations import CLAUSE, NOMINAL, SUBJECTS, VERBAL, base, level

_FORMULAS = {"VERB": "s", "AUX": "s", "s": "s", "ADJ": "ap", "ADV": "advp", "ADP": "pp", "PART": "prt"}
_NON_FINITE = {"inf": "s_inf", "part": "s_ppart", "ger": "s_ppres", "conv": "s_ppres", "sup": "s_ppart"}
_MARKED = {r"np\s_inf": r"np\s_markedinf"}
# A noun with one of these relations and no adposition is an argument, so that a chain of genitives keeps small types.
_OBLIQUES = frozenset({"nmod", "obl"})


class Filler(NamedTuple):
    """What a relative pronoun takes, and the word whose argument is then a gap, if there is one."""

    formula: str
    governor: int = -1


class Analyser:
    """`fillers` are by the position of a fronted phrase's head, and `commas` are the forms of idle ones."""

    def __init__(self, tables: Tables, fillers: Mapping[int, Filler], commas: Mapping[int, str]) -> None:
        self.roles, self.fillers, self.commas = tables.roles, fillers, commas

    def phrase(self, phrase: Phrase) -> Phrase:
        """The analysis of a phrase, with its formula as its category."""
        daughters = [daughter for daughter in phrase.daughters if not daughter.is_gap] or [phrase.as_(HEAD)]
        return self.span(_demote_clitics(daughters), phrase.category).as_(phrase.relation)

    def span(self, daughters: list[Phrase], category: str) -> Phrase:
        relations = [daughter.relation for daughter in daughters]
        head = relations.index(HEAD)
        if "conj" in relations[head:]:
            return self.coordination(daughters, category, head, relations.index("conj", head))
        if functors := [at for at, relation in enumerate(relations) if level(relation)]:
            edges = [functors[0]] * (functors[0] < head) + [functors[-1]] * (functors[-1] > head)
            return self.function_word(daughters, category, head, max(edges, key=lambda at: level(relations[at])))
        word = daughters[head]
        gaps = [
            Phrase("arg", "np", index=at + 1) for at, it in self.fillers.items() if it.governor == word.position >= 0
        ]
        formula = _formula(category, daughters)
        return self.around([word.of(formula), *gaps], daughters[:head], daughters[head + 1 :], formula)

    def around(self, core: list[Phrase], before: Sequence[Phrase], after: Sequence[Phrase], formula: str) -> Phrase:
        """The phrase of analysed daughters `core` between others that are still to be given their roles."""
        if len(core) == 1 and not (before or after):
            return core[0]
        modifier = "adv" if formula.rpartition("\\")[2].partition("_")[0] == CLAUSE else "mod"
        daughters = (*(self.role(d, "mod") for d in before), *core, *(self.role(d, modifier) for d in after))
        return Phrase(HEAD, formula, daughters)

    def role(self, daughter: Phrase, modifier: str) -> Phrase:
        analysed, role = self.phrase(daughter), self.roles[daughter.relation]
        if base(daughter.relation) in _OBLIQUES and daughter.category in NOMINAL and analysed.category == "np":
            return analysed.as_("arg")
        if role.modifies or level(daughter.relation):
            return analysed.as_(modifier)
        return analysed.as_("arg").of(str(role.atom) if role.atom else analysed.category)

    def function_word(self, daughters: list[Phrase], category: str, head: int, place: int) -> Phrase:
        """Let the function word at `place` take its span. A verb leaves the subject out of that, and takes it too."""
        word, kind = daughters[place], base(daughters[place].relation)
        bounds = [-1, place, len(daughters)]
        if kind in ("aux", "cop"):
            bounds += [at for at, daughter in enumerate(daughters) if base(daughter.relation) in SUBJECTS]
        start, end = max(at for at in bounds if at < head) + 1, min(at for at in bounds if at > head)
        inner = self.span(daughters[start:end], category).as_("arg")
        formula = {"det": "np", "case": "pp", "mark": _MARKED.get(inner.category, "s_q")}.get(kind)
        formula = formula or _formula(word.category if word.category in VERBAL else CLAUSE, daughters)
        if kind == "det":
            inner = inner.of("n")
        elif filler := self.fillers.get(position := _head_position(word)):
            index = position + 1 if filler.governor >= 0 else 0
            inner = Phrase("arg", filler.formula, (inner.as_(HEAD),), index=index)
        first, last = min(place, start), max(place + 1, end)
        core = [
            inner if at == head else self.phrase(word).as_(HEAD) if at == place else self.role(daughters[at], "mod")
            for at in range(first, last)
            if at == head or not start <= at < end
        ]
        return self.around(core, daughters[:first], daughters[last:], formula)

    def coordination(self, daughters: list[Phrase], category: str, head: int, place: int) -> Phrase:
        """Make one head of the first conjunct and those from `place` on. What they share stays outside it."""
        later = [*takewhile(lambda daughter: daughter.relation == "conj", daughters[place:])]
        wide = wide_function_words(daughters[:place], later, category)
        shared = set.intersection(*({gap.index for gap in other.daughters if gap.is_gap} for other in later))
        start = max((at + 1 for at, d in enumerate(daughters[:head]) if d in wide or d.index in shared), default=0)
        first = self.span(daughters[start:place], category)
        joined = Phrase(HEAD, first.category, (first.as_(HEAD), *map(self.conjunct, later)))
        rest = [*daughters[:start], joined, *daughters[place + len(later) :]]
        if len(rest) == 1:
            return joined
        has_verb = any(base(daughter.relation) in ("aux", "cop") for daughter in daughters[start:place])
        return self.span(rest, CLAUSE if has_verb else category)

    def conjunct(self, phrase: Phrase) -> Phrase:
        """A later conjunct as a modifier of the first, headed by its coordinator or else by the comma before it."""
        daughters = [daughter for daughter in phrase.daughters if not daughter.is_gap]
        if daughters and daughters[0].relation == "cc":
            parts = self.phrase(daughters[0]).as_(HEAD), self.phrase(phrase.over(daughters[1:]))
        elif daughters and daughters[-1].relation == "cc":
            parts = self.phrase(phrase.over(daughters[:-1])), self.phrase(daughters[-1]).as_(HEAD)
        elif (comma := phrase.positions()[0] - 1) in self.commas:
            parts = Phrase(HEAD, "let", position=comma, form=self.commas[comma]), self.phrase(phrase)
        else:
            return self.phrase(phrase).as_("mod")
        return Phrase("mod", "", parts)


def _demote_clitics(daughters: list[Phrase]) -> list[Phrase]:
    """Beside a finite verb, an auxiliary that is no verb form, such as a clitic for person or mood, only modifies."""
    if not any(
        daughter.category == CLAUSE and base(daughter.relation) in (HEAD, "aux", "cop") for daughter in daughters
    ):
        return daughters
    return [d.as_("advmod") if base(d.relation) == "aux" and d.category == "AUX" else d for d in daughters]


def _formula(category: str, daughters: Sequence[Phrase]) -> str:
    has_subject = any(base(daughter.relation) in SUBJECTS for daughter in daughters)
    if category in _NON_FINITE:
        return _NON_FINITE[category] if has_subject else rf"np\{_NON_FINITE[category]}"
    return CLAUSE if has_subject else _FORMULAS.get(category, "np")


def _head_position(phrase: Phrase) -> int:
    while head := phrase.daughter(HEAD):
        phrase = head
    return phrase.position
