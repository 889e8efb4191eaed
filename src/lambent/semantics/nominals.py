"""What the marks and modifiers of a noun phrase come to: its number and gender, its size, and whether it is a name."""

import re

from msgspec.structs import replace

from lambent.semantics.degrees import intensify
from lambent.semantics.forms import ANIMATE, BOUNDS, QUANTIFIERS, Entity, Fact, Phrase
from lambent.semantics.values import Occurrence
from lambent.semantics.vocabulary import total

_AGREEMENT = frozenset({"singular", "plural", "masculine", "feminine", "neuter"})
_PLURAL = frozenset({"plural"})
_COMMON = frozenset({"Indefinite", "Counted", "Every", "No", "Most", "Few", "Any"})  # after these, a name is a noun
_DOWNWARD = frozenset({"AtMost", "FewerThan", "Exactly"})
_YEARS = range(1000, 2200)
_CLOCK = re.compile(r"([01]?[0-9]|2[0-4])[_hu]([0-5][0-9])")


def settle_nominal(phrase: Phrase) -> None:
    entity = phrase.entity
    marks, noun = entity.marks, entity.noun()
    if len(marks.get("Named", ())) > 1:
        marks["Named"] = _joined_names(marks["Named"])
    if "Named" in marks and not noun:
        noun = _settle_name(phrase)
    if not noun and entity.facts and "Named" not in marks:
        noun = _settle_partitive(phrase)
        if not noun and entity.facts[0].word.pos == "VERB" and entity.facts[0].kind == "adjective":
            noun, entity.facts[0].kind = entity.facts[0], "noun"  # its type counts for more than its tag
    words = marks.get("Pronoun") or marks.get("Named")
    entity.classes = words[0].classes if words else noun.word.classes if noun else entity.classes
    if words and noun:
        entity.classes |= noun.word.classes & ANIMATE
    for word in marks.get("Definite") or marks.get("Indefinite") or ():
        if agreement := word.classes & _AGREEMENT:
            entity.classes |= agreement
    if len(entity.facts) > 1:
        intensify(entity)
    if "Dated" in marks:
        _settle_date(phrase)
    elif "Counted" in marks:
        _settle_count(phrase, noun)
    elif "duration" in entity.classes and "Indefinite" in marks and "plural" not in entity.classes:
        _say(phrase, "Count", marks["Indefinite"][0], 1)
    if "Few" in marks and "Definite" in marks and noun and marks["Definite"][0].tokens < marks["Few"][0].tokens:
        _say(phrase, "Several", marks.pop("Few")[0], None)  # `the past few years`
    for word in marks.get("Ranked", ()):
        _say(phrase, "Rank" if word.number is not None else word.symbol, word, word.number)
    if entity.number is None and not _DOWNWARD.isdisjoint(marks):
        entity.marks = {mark: words for mark, words in marks.items() if mark not in _DOWNWARD}
    if entity.members:
        _settle_members(entity)
    if (link := entity.link) and link.predicate == "Related" and ("temporal" in entity.classes or "Dated" in marks):
        link.predicate = "Time"


def link_inversely(phrase: Phrase) -> None:
    """A quantifier in a definite description takes scope over it: `every man's dog`, `the mayor of each town`."""
    for place, inner in enumerate(phrase.restrictor):
        if type(inner) is not Phrase or inner.entity.marks.keys().isdisjoint(("Every", "No")):
            continue
        if all(type(item) is Fact for item in inner.scope):  # so it is in no relative clause
            restrictor = [*phrase.restrictor[:place], *inner.scope, *phrase.restrictor[place + 1 :]]
            described = Phrase(phrase.entity, restrictor, phrase.scope)
            phrase.entity, phrase.restrictor, phrase.scope = inner.entity, inner.restrictor, [described]
            return


def _say(phrase: Phrase, predicate: str, word: Occurrence, number: float | None) -> None:
    phrase.restrictor.append(Fact(predicate, [phrase.entity], word, number=number))


def _add_noun(phrase: Phrase, predicate: str, word: Occurrence) -> Fact:
    phrase.entity.facts.insert(0, noun := Fact(predicate, [phrase.entity], word, "noun"))
    phrase.restrictor.insert(0, noun)
    return noun


def _joined_names(words: list[Occurrence]) -> list[Occurrence]:
    """Words of names that stand side by side are one name."""
    names: list[Occurrence] = []
    for word in sorted({word.tokens: word for word in words}.values(), key=lambda word: word.tokens):
        if names and names[-1].tokens[-1:] == (word.tokens[0] - 1,):
            names[-1] = _joined(names[-1], word)
        else:
            names.append(word)
    return names


def _joined(name: Occurrence, word: Occurrence) -> Occurrence:
    return replace(name.beside(word), symbol=f"{name.symbol.strip('_')}_{word.symbol.strip('_')}")


def _settle_name(phrase: Phrase) -> Fact | None:
    """A numeral after a name is part of it (`Apollo 11`), and `an Italian` and `Europeans` name nobody."""
    marks = phrase.entity.marks
    name, numerals = marks["Named"][0], marks.get("Counted", ())
    if numerals and numerals[0].tokens > name.tokens:
        marks["Named"][0] = _joined(name, marks.pop("Counted")[0])
    elif not _COMMON.isdisjoint(marks) or (len(name.tokens) == 1 and ("plural" in name.classes or "Owned" in marks)):
        return _add_noun(phrase, name.symbol, marks.pop("Named")[0])
    return None


def _settle_partitive(phrase: Phrase) -> Fact | None:
    """`Two of the dogs` are dogs."""
    for fact in phrase.entity.facts:
        if fact.kind == "preposition" and "partitive" in fact.word.classes and fact.arguments[1].sort == "x":
            fact.predicate, fact.kind = "Among", "logic"
            noun = fact.arguments[1].noun()
            return noun and _add_noun(phrase, noun.predicate, replace(noun.word, classes=noun.word.classes - _PLURAL))
    return None


def _settle_count(phrase: Phrase, noun: Fact | None) -> None:
    entity = phrase.entity
    marks = entity.marks
    words = sorted({word.tokens: word for word in marks["Counted"]}.values(), key=lambda word: word.tokens)
    row = words[:1]
    for word in words[1:]:  # `two hundred and five`, but not `5 and 6`
        if word.tokens[0] - row[-1].tokens[0] <= 2 and not word.symbol.lstrip("_")[:1].isdigit():
            row.append(word)
    numbers = [word.number for word in row if word.number is not None]
    for word in words:
        if word.number is None or word not in row:
            _say(phrase, "Label", word, word.number) if word.number is not None else _add_label(phrase, word)
    if not numbers:
        return
    number, word = total(numbers), replace(row[0], tokens=tuple(word.tokens[0] for word in row))
    after_noun = noun and noun.word.tokens < word.tokens and "unit" not in noun.word.classes
    if (not noun or after_noun) and number in _YEARS and word.symbol.strip("_").isdigit():
        marks["Dated"] = marks.pop("Counted")
        _say(phrase, "Year", word, number)
    elif after_noun and noun and not entity.filler("Among"):
        _say(phrase, "Label", word, number)
    else:
        entity.number, entity.classes = number, entity.classes | _PLURAL if number > 1 else entity.classes - _PLURAL
        if "Only" in marks:
            marks["Exactly"] = marks.pop("Only")
        if QUANTIFIERS.keys().isdisjoint(marks) or "No" in marks:
            _say(phrase, next((bound for bound in BOUNDS if bound in marks), "Count"), word, number)


def _add_label(phrase: Phrase, word: Occurrence) -> None:
    if clock := _CLOCK.fullmatch(word.symbol.lstrip("_")):
        _say(phrase, "Hour", word, int(clock[1]))
        _say(phrase, "Minute", word, int(clock[2]))
    else:
        phrase.restrictor.append(Fact(word.symbol, [phrase.entity], word, "adjective"))


def _settle_date(phrase: Phrase) -> None:
    marks = phrase.entity.marks
    for word in sorted([*marks["Dated"], *marks.get("Counted", ())], key=lambda word: word.tokens):
        if word.number is None:
            _add_label(phrase, word)
        elif "month" in word.classes or "weekday" in word.classes:
            _say(phrase, "Month" if "month" in word.classes else "Weekday", word, word.number)
        else:
            _say(phrase, "Year" if word.number > 31 else "Day", word, word.number)


def _settle_members(group: Entity) -> None:
    """`The cats and dogs` share their article, and `every cat and every dog` their quantifier."""
    members = [member.entity for member in group.members]
    for member in members:
        member.link = group.link
    if not group.disjunctive:
        group.classes |= _PLURAL
    for mark in ("Every", "No"):
        if all(mark in member.marks for member in members) and not group.disjunctive:
            group.marks[mark] = [member.marks.pop(mark)[0] for member in members]
    if article := group.marks.get("Definite") or members[0].marks.get("Definite"):
        for member in members:
            if not member.marks:
                member.marks["Definite"] = article
