"""The assumptions of a problem are its theory: premises, hypothesis, and the axioms about the words in them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import Any, NamedTuple

from lambent.inference import axioms
from lambent.inference.axioms import Axiom
from lambent.inference.ellipses import with_contained, with_fulfilment, with_sluices
from lambent.inference.knowledge import Knowledge, WordFact
from lambent.inference.pronouns import with_plurals
from lambent.inference.statements import COMPARISONS, Statement, both, either, relations, word_of
from lambent.inference.thesaurus import SOURCE, Thesaurus
from lambent.inference.times import of_dates, of_order, unrealised, with_durations, with_places
from lambent.inference.translation import Translator
from lambent.inference.uniqueness import apart, distributed, implicated, narrowed, unresolved
from lambent.inference.wordings import Wording, rule, single, wordings_of
from lambent.semantics.drs import Drs, predications


class Background(NamedTuple):
    """What is taken for granted. `table` is the language's `knowledge.toml`."""

    table: Mapping[str, Any]
    thesaurus: Thesaurus | None
    knowledge: Knowledge
    same_scene: bool = False


class Assumptions:
    """`claim` is what the hypothesis says if it is true, and `goal` what must be shown for it to follow.

    In one scene, a word and its opposite compete for the same thing: `swaps` put the one for the other.
    """

    def __init__(self, premises: Sequence[Drs], hypothesis: Drs, background: Background) -> None:
        self._background = background
        if background.same_scene:
            hypothesis = unresolved(hypothesis, pronouns=True)  # each describes the picture, and not the other
        table = background.table
        for rewrite in (with_contained, with_fulfilment, with_durations, with_places):
            *premises, hypothesis = (rewrite(box, table) for box in (*premises, hypothesis))
        premises = with_plurals(with_sluices(premises))
        self._translator = translator = Translator([*premises, hypothesis], table, background.same_scene)
        self.premises, self.claim = [self._asserted(box) for box in premises], self._asserted(hypothesis)
        self.goal = either(map(self._goal, [hypothesis, unrealised(hypothesis, table)]))
        self.given = dict.fromkeys(one for box in premises for one in wordings_of(box, translator.name))
        self.asked = dict.fromkeys(wordings_of(hypothesis, translator.name))
        self.axioms: list[Axiom] = []
        self.swaps: list[Axiom] = []
        self._world = "w" if translator.is_modal else ""
        self._add_facts()
        self.axioms += self._postulates(premises, hypothesis)

    def _asserted(self, box: Drs) -> Statement:
        same_scene, box = self._background.same_scene, unrealised(box, self._background.table)
        readings = [box, narrowed(box, same_scene), None if same_scene else distributed(box), implicated(box)]
        return both(self._translator.conditions(reading) for reading in readings if reading)

    def _goal(self, box: Drs) -> Statement:
        if self._background.same_scene:
            return self._translator.closed(box)
        if every := distributed(box):
            # Of two verbs, the first may be conjoined with the second rather than part of the description.
            is_doubtful = sum(one.kind == "verb" for one in predications(box)) > 1
            return both(map(self._translator.closed, [every, box] if is_doubtful else [every]))
        # To deny something of "the wire" is to deny it of any wire, though a subject may be the one just mentioned.
        alone = unresolved(box, pronouns=False)
        readings = [narrowed(alone, subjects=False) or box, narrowed(alone), apart(box)]
        return either(self._translator.closed(reading) for reading in readings if reading)

    def _add_facts(self) -> None:
        wordings: dict[str, list[Wording]] = defaultdict(list)
        for wording in self.given | self.asked:
            wordings[wording.text].append(wording)
        self._add_spellings()
        if self._background.same_scene:
            self._add_governed()
            self._add_particles()
        for fact in self._background.knowledge.following(wordings):
            for left in list(wordings.get(fact.left, ())):
                if not wordings[fact.right]:  # for other facts to go on from
                    wordings[fact.right].append(single(fact.right, left.part))
                for right in (one for one in wordings[fact.right] if one.part == left.part):
                    self._add(fact, left, right)
        if thesaurus := self._background.thesaurus:
            words = dict.fromkeys((text, one.part) for text, alike in wordings.items() for one in alike)
            for fact, part in thesaurus.facts(words):
                for left, right in product(wordings[fact.left], wordings[fact.right]):
                    if left.part == right.part == part:
                        self._add(fact, left, right)

    def _add_spellings(self) -> None:
        """Wordings that differ only in their spaces say the same."""
        prefixes = self._background.table.get("applicatives", ()) if self._background.same_scene else ()
        spellings: dict[tuple[str, str], list[Wording]] = defaultdict(list)
        for wording in self.given | self.asked:
            for spelling in wording.spellings(prefixes):
                spellings[spelling, wording.part].append(wording)
        for left, right in (pair for alike in spellings.values() for pair in permutations(alike, 2)):
            self._add(WordFact(left.text, right.text, False, "spelling"), left, right)

    def _add_governed(self) -> None:
        """A preposition may only mark the object of a verb that has no other."""
        for side in (self.given, self.asked):
            transitive = {wording.text for wording in side if wording.part == "p"}
            for wording in (one for one in side if one.part == "v" and one.is_open):
                verb, preposition = (word_of(one.name).replace("_", " ") for one in wording.relations)
                if preposition in self._background.table["governed"] and verb not in transitive:
                    for left, right in permutations([wording, single(verb, "v")]):
                        self._add(WordFact(left.text, right.text, False, axioms.SCENE), left, right)

    def _add_particles(self) -> None:
        """A verb with a particle of direction shows the plain verb's action."""
        particles = self._background.table["particles"]
        verbs = [one for one in self.given | self.asked if one.part == "v" and len(one.relations) == 1]
        for left, right in permutations(verbs, 2):
            if left.text.replace(right.text, "", 1).strip() in particles:
                self._add(WordFact(left.text, right.text, False, axioms.SCENE), left, right)

    def _add(self, fact: WordFact, left: Wording, right: Wording) -> None:
        standards = {one.name.partition("_for_")[2] for one in (*left.relations, *right.relations)} - {""}
        if left.text == right.text and len(left.relations) == len(right.relations) == 1:
            return  # one adjective, with and without a standard
        is_trivial = set(right.relations) <= set(left.relations) and left.is_open == right.is_open
        if len(standards) > 1 or is_trivial or not (statement := rule(left, right, fact.opposed, self._world)):
            return
        if fact.opposed and fact.source == SOURCE and self._are_said_together(left, right):
            return
        self.axioms.append(Axiom(statement, fact.in_words(left.part), fact.source, fact))
        competes = fact.opposed and self._background.same_scene and fact.source != SOURCE
        for given, asked in ((left, right), (right, left)) if competes else ():
            is_changed = given not in self.asked and asked not in self.given
            if is_changed and (swap := rule(given, asked, False, self._world)):
                self.swaps.append(self.axioms[-1]._replace(statement=swap))

    def _are_said_together(self, left: Wording, right: Wording) -> bool:
        """Whether one sentence says both of one thing, as in `a black and white dog`."""
        for statement in (*self.premises, self.claim):
            said = list(relations(statement))
            ones, others = (
                {one.operands for one in said if one.name == side.relations[0].name} for side in (left, right)
            )
            if ones & others:
                return True
        return False

    def _postulates(self, premises: Sequence[Drs], hypothesis: Drs) -> Iterator[Axiom]:
        translator, table = self._translator, self._background.table
        said = [one for statement in (*self.premises, self.claim) for one in relations(statement)]
        names = dict.fromkeys(name for one in said for name in (one.name, *one.operands))
        yield from axioms.of_logic(names, table, self._world)
        yield from axioms.of_time(translator.years, names, table)
        yield from of_dates([*premises, hypothesis], translator.years, names, table)
        yield from of_order([*premises, hypothesis], translator.years, names, table)
        yield from axioms.of_persons([*premises, hypothesis], table)
        yield from axioms.of_names(names)
        yield from axioms.of_most(translator.majorities.values())
        claimed = list(relations(self.claim))
        if any(isinstance(operand, tuple) for one in claimed for operand in one.operands):
            arities = dict.fromkeys((one.name, len(one.operands)) for one in claimed if one.name not in COMPARISONS)
            yield from (axiom for box in premises for axiom in axioms.of_groups(box, arities))
        if "Among" in names:
            yield from axioms.of_parts(dict.fromkeys((one.name, len(one.operands)) for one in said))
        yield from (
            Axiom(one, "a clause of time names one event")
            for box in premises
            for one in translator.unique_times(unrealised(box, table))
        )
        if any(one.degree for one in translator.gradations):
            yield from axioms.of_degrees(translator.gradations, self._scales())
        if self._background.same_scene:
            links = dict.fromkeys(one.name for one in said if len(one.operands) == 2 and one.name not in COMPARISONS)
            yield from axioms.of_scene(links, names, table)

    def _scales(self) -> list[tuple[str, str]]:
        """Opposite adjectives: those that the language lists, and those of WordNet that are compared here."""
        listed, thesaurus = self._background.table["scales"], self._background.thesaurus
        words = dict.fromkeys(one.adjective for one in self._translator.gradations)
        unlisted = [(word, "a") for word in words if word not in listed and word not in listed.values()]
        facts = (fact for fact, _ in thesaurus.facts(unlisted)) if thesaurus else ()
        return [*listed.items(), *((fact.left, fact.right) for fact in facts if fact.opposed)]
