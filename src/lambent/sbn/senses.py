"""The labels that a word may have: those that it had in the meaning bank, and the senses that wordnets give it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from math import log1p
from typing import NamedTuple

from lambent.sbn.glossaries import PIVOT, conventions, glossary
from lambent.sbn.ranking import Counts, Option, SenseTables
from lambent.sbn.sequences import CONCEPT, quoted
from lambent.wordnet import HYPERNYM, INSTANCE, SIMILAR, find_wordnet, open_wordnet

PARTS = {"noun": "nva", "verb": "van", "adjective": "anvr", "adverb": "ran"}  # of speech, the usual one first
# The measures of an option.
MEASURES = 15  # and one more, where the words around it are in its definition
_OWN, _SHARE, _SEEN = 0, 1, 2  # how often the word had it in the meaning bank
_GLOSSED, _COMMON = 3, 4  # how often its gloss had, or any word
_TAGGED, _RANK, _UNIT = 5, 6, 7  # how usual it is in WordNet, and whether it is of a longer word
_TRANSLATED, _AMBIGUOUS, _LISTED, _FIRST = 8, 9, 10, 11  # whether the language's wordnet has it, or its glossary
_NAMED, _HEADED, _NOUN = 12, 13, 14  # whether WordNet has the name, or its last word, below it; or the name as a noun
_MAX_SENSES = 6  # of a word, besides those that the meaning bank has
_FAMILIAR = 4  # occurrences, from which a name or a pronoun has only the labels that it was seen with
_MAX_DEPTH = 6  # of hypernyms, from a name to its class
_MIN_HEAD = 4  # letters in the last part of a compound
_PEOPLE, _PLACES, _PERTAINS, _MEMBER = 18, 15, "\\", "#m"
_PERSONS = ("person.n.01", "male.n.02", "female.n.02")
_DEFAULTS = {"name": "entity.n.01 Name $", "tense": "time.n.08", "number": "quantity.n.01 EQU $"}
_WORD = re.compile(r"[a-z]+")
_CACHED = 1 << 15


class Profile(NamedTuple):
    """What a label is about: its main concept's word and synset, a broad `sort`, and the synsets above it."""

    word: str = ""
    synset: str = ""
    sort: str = ""
    above: tuple[str, ...] = ()
    definition: frozenset[str] = frozenset()


def unit_part(kind: str, word: str) -> str:
    """The part of speech of the longer words that a word forms: `be in love` is an adjective."""
    return "a" if word == "be" else PARTS[kind][0]


class Senses:
    """The options of one language's words. A language without a wordnet has only its glossary."""

    def __init__(self, language: str, tables: SenseTables) -> None:
        self.language, self.tables, self.glossary = language, tables, glossary(language)
        self.english, self.own = open_wordnet(PIVOT), find_wordnet(language)
        self.options, self.gloss = lru_cache(_CACHED)(self.list_options), lru_cache(_CACHED)(self._gloss)
        self.profile, self.label_of = lru_cache(_CACHED)(self._profile), lru_cache(_CACHED)(self._label_of)
        self.name_clues, self.irregular = lru_cache(_CACHED)(self._name_clues), cache(self.english.irregular)

    def seen(self, kind: str, word: str, language: str = "") -> Counts:
        return self.tables.words.get(f"{language or self.language} {kind} {word}", {})

    def list_options(self, kind: str, word: str, form: str = "", units: tuple[str, ...] = ()) -> list[Option]:
        """`units` are longer words that this one may be part of, such as `give_up`."""
        found: dict[str, list[float]] = defaultdict(lambda: [0.0] * MEASURES)
        seen = self.seen(kind, word)
        for label, count in seen.items():
            if count:
                found[label][_OWN], found[label][_SHARE] = log1p(count), count / (sum(seen.values()) + 1)
                found[label][_SEEN] = 1
        if kind in PARTS:
            self._add_senses(found, kind, word, form)
        elif sum(seen.values()) < _FAMILIAR:
            self._add_usual(found, kind, word)
        for unit in units:
            for label, measures in self._english(unit, unit_part(kind, word)):
                found[label][_UNIT], found[label][_RANK], found[label][_TAGGED] = 1, *measures
                found[label][_GLOSSED] = log1p(self.seen("unit", unit, PIVOT).get(label, 0))
        unknown = Option(self._unknown(kind, word), (), (0,) * MEASURES)
        return [self._option(kind, label, measures) for label, measures in found.items()] or [unknown]

    def _option(self, kind: str, label: str, measures: list[float]) -> Option:
        profile = self.profile(label)
        if kind == "name":
            shape = "noun" if measures[_NOUN] else "person" if profile.sort == "person" else "thing"
            return Option(label, (f"name {label}", f"name as {shape}"), tuple(measures))
        if kind not in PARTS or not label:
            return Option(label, (f"{kind} {label}",), tuple(measures))
        if self.language != PIVOT:
            measures[_COMMON] = log1p(sum(self.tables.senses.get(profile.synset, {}).values()))
        shape = f"{kind} as {profile.synset[-1:]}" + " unit" * bool(measures[_UNIT])
        return Option(label, (label, shape, profile.sort), tuple(measures))

    def _add_usual(self, found: dict[str, list[float]], kind: str, word: str) -> None:
        for label in self.tables.kinds.get(kind, ()):
            found.setdefault(label, [0.0] * MEASURES)
        for gloss in self.glossary.get(word, [word])[:1] if self.language != PIVOT else ():
            for label, count in self.seen(kind, gloss, PIVOT).items():
                found[label][_GLOSSED] = log1p(count)
        if kind == "name":
            self._add_named(found, word)

    def _add_named(self, found: dict[str, list[float]], name: str) -> None:
        """Mark the class of names that is nearest above what WordNet has for a name, or for its last word."""
        classes = {self.profile(label).synset: label for label in reversed(self.tables.kinds.get("name", {}))}
        for measure, word in ((_NAMED, name), (_HEADED, name.rpartition("_")[2])):
            for sense in self._name_senses(word)[:1]:
                above = (sense, *self._ancestors(sense, _MAX_DEPTH))
                for synset in [own for own in above if own in classes][:1]:
                    found[classes[synset]][measure] = 1
        if "_" in name and (head := self._head_noun(name)):
            found[f"{head} Name $"][_HEADED] = 1
        for sense in self._name_senses(name)[:2]:
            if not self.english.synset(sense).linked(INSTANCE):
                found[self.label_of(sense, name if self.language == PIVOT else "")][_NOUN] = 1

    def _head_noun(self, name: str) -> str | None:
        """The concept of a name's last word, if the name is made of common words, as `National Gallery` is."""
        first, last = name.partition("_")[0], name.rpartition("_")[2]
        usual = [sense for part in "na" for sense in self.english.english_senses(first, part)[:1]]
        common = any(self.english.count(first, own) and not self.english.synset(own).linked(INSTANCE) for own in usual)
        senses = self.english.english_senses(last, "n")
        return f"{last}.n.01" if common and senses and self.english.synset(senses[0]).field != _PEOPLE else None

    def _name_senses(self, name: str) -> list[str]:
        """Those that are individuals come first."""
        senses = (self.own and self.own.senses(name, "n")) or self.english.english_senses(name, "n")
        return sorted(senses, key=lambda sense: not self.english.synset(sense).linked(INSTANCE))

    def _add_senses(self, found: dict[str, list[float]], kind: str, word: str, form: str) -> None:
        glosses = [word] if self.language == PIVOT else self.glossary.get(word, [])
        translated = self._translations(kind, word, bool(glosses)) if self.language != PIVOT else ()
        for sense in translated:
            best = max(self.english.synset(sense).words, key=lambda own: self.english.count(own, sense))
            measures = found[self.label_of(sense, "", best)]
            measures[_TRANSLATED], measures[_TAGGED] = 1, log1p(self.english.count(best, sense))
            measures[_AMBIGUOUS] = log1p(self.english.number(best, sense))
        for place, gloss in enumerate(glosses or [word] * (not translated)):
            for label, (rank, tagged) in self._spellings(kind, gloss, form if self.language == PIVOT else ""):
                found[label][_RANK], found[label][_TAGGED] = max(rank, found[label][_RANK]), tagged
            for label, count in self._seen_in_english(kind, gloss).items():
                found[label][_GLOSSED] = log1p(count)
            for label, measures in found.items() if self.language != PIVOT else ():
                if self.profile(label).word == gloss:
                    measures[_LISTED], measures[_FIRST] = 1, not place

    def _seen_in_english(self, kind: str, word: str) -> Counts:
        """The labels of a gloss. An adverb may have been a noun or an adjective there, as `yesterday` is."""
        kinds = [kind] * (self.language != PIVOT) + ["noun", "adjective"] * (kind == "adverb")
        return next(filter(None, (self.seen(own, word, PIVOT) for own in kinds)), {})

    def _translations(self, kind: str, word: str, glossed: bool) -> tuple[str, ...]:
        """The senses of a word, or else of the longest word that it ends in: the head of a compound."""
        parts = "ra" if kind == "adverb" else PARTS[kind][0]
        starts = range(1 if glossed or kind != "noun" else max(1, len(word) - _MIN_HEAD + 1))
        tried = (self.own.senses(word[start:], part) for start in starts for part in parts) if self.own else ()
        return next(filter(None, tried), ())

    def _spellings(self, kind: str, word: str, form: str) -> Iterator[tuple[str, tuple[float, float]]]:
        """The senses of an English word in its own part of speech, and of its form as an adjective or a plural."""
        usual, others = PARTS[kind][0], PARTS[kind][1:]
        found = list(self._english(self._known(word, usual), usual))
        if form and form != word:
            part = "a" if kind == "verb" else usual
            yield from ((label, (rank / 2, 0)) for label, (rank, _) in self._english(form, part) if rank > 0.4)
        for part in others:
            found = found or list(self._english(self._known(word, part), part))
        yield from found

    def _known(self, word: str, part: str) -> str:
        """The spelling under which WordNet has a word."""
        if self.english.english_senses(word, part):
            return word
        stems = [word.removesuffix(end) + new for end, new in conventions()["endings"][part] if word.endswith(end)]
        others = (self.irregular(part).get(word, ""), *stems, *(word.replace("-", join) for join in ("_", "")))
        return next((own for own in others if self.english.english_senses(own, part)), word)

    def _english(self, word: str, part: str) -> Iterator[tuple[str, tuple[float, float]]]:
        for number, sense in enumerate(self.english.english_senses(word, part), 1):
            if number <= _MAX_SENSES:
                yield self.label_of(sense, word), (1 / number, log1p(self.english.count(word, sense)))

    def _label_of(self, sense: str, word: str, best: str = "") -> str:
        """A sense under one English word, or else as the bank usually has it. An occupation is a person's role."""
        usual, synset = self.tables.senses.get(sense, {}), self.english.synset(sense)
        named = [label for label, count in usual.items() if count and word in ("", self.profile(label).word)]
        if named:
            return max(named, key=usual.__getitem__)
        name = self.english.name(sense, word if word in synset.words else best or None)
        native = synset.field == _PEOPLE
        for place in map(self.english.synset, synset.linked(_MEMBER if native else _PERTAINS)):
            if place.field == _PLACES and place.linked(INSTANCE):
                return "person.n.01 Source +1 " * native + f"country.n.02 Name {quoted(place.words[0])}"
        return f"person.n.01 Role +1 {name}" if native else name

    def _unknown(self, kind: str, word: str) -> str:
        if kind in PARTS and (spelling := re.sub(r"[^\w'-]+", "_", word).strip("_-")):
            return f"{spelling}.{PARTS[kind][0]}.01"
        return _DEFAULTS.get(kind, "entity.n.01")

    def _gloss(self, kind: str, word: str) -> str:
        """A word in English, as far as that can be told without its sentence."""
        if self.language == PIVOT or word in self.glossary or kind not in PARTS:
            return self.glossary.get(word, [word])[0]
        likeliest = max(
            self.options(kind, word), key=lambda option: [option.measures[own] for own in (_OWN, _COMMON, _TAGGED)]
        )
        return self.profile(likeliest.label).word

    def _profile(self, label: str) -> Profile:
        items = label.split()
        if not items or not (name := CONCEPT.fullmatch(items[-1] if "Role" in items[1:2] else items[0])):
            return Profile()
        word, part, number = name.groups()
        senses = self.english.english_senses(word, part) if part != "x" else ()
        if not 0 < int(number) <= len(senses):
            return Profile(word, "", part)
        sense = senses[int(number) - 1]
        field = (synset := self.english.synset(sense)).field
        sort = "person" if items[0] in _PERSONS or field == _PEOPLE else word if field == 3 else f"field {field}"
        return Profile(word, sense, sort, tuple(self._ancestors(sense)), frozenset(_WORD.findall(synset.gloss)))

    def _ancestors(self, sense: str, depth: int = 3) -> Iterator[str]:
        if depth and (above := self.english.synset(sense).linked(HYPERNYM, INSTANCE, SIMILAR)):
            yield above[0]
            yield from self._ancestors(above[0], depth - 1) if sense[-1] != "a" else ()

    def _name_clues(self, name: str) -> list[str]:
        """The spelling of a name, and what the wordnets say that it names."""
        first, last = name.partition("_")[0], name.rpartition("_")[2]
        clues = [f"first {first}", f"last {last}", *(f"ends {first[-size:]}" for size in (1, 2, 3))]
        for word, prefix in {last: "last", name: "whole"}.items():
            senses = self._name_senses(word)
            clues += [f"{prefix} {above}" for sense in senses[:1] for above in self._ancestors(sense)]
            clues += [f"{prefix} field {self.english.synset(sense).field}" for sense in senses[:1]] or [prefix]
        return [*clues, f"words {min(name.count('_'), 2)}", f"common {bool(self._head_noun(name))}"]
