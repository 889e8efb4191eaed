"""Polish morphology from Morfeusz: the analyses of a word, and the clitics that are written as part of it.

>>> kind, values = read_tag("subst:sg:nom.acc:m3")
>>> kind, sorted(values["case"])
('subst', ['acc', 'nom'])
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from lambent.extras import require
from lambent.record import Token, is_word
from lambent.text.cleaning import clean_word

FEATURES = {
    "number": ("sg", "pl"),
    "case": ("nom", "gen", "dat", "acc", "inst", "loc", "voc"),
    "gender": ("m1", "m2", "m3", "f", "n"),
    "person": ("pri", "sec", "ter"),
    "aspect": ("imperf", "perf"),
    "degree": ("pos", "com", "sup"),
    "negation": ("aff", "neg"),
    "accommodability": ("congr", "rec"),
    "form": ("npraep", "praep"),
}
PROPER = "proper"
MAX_LETTERS = 100  # in a word that is analysed

_FEATURE_OF = {value: feature for feature, values in FEATURES.items() for value in values}
_PERSONS = {"pri": "1", "sec": "2", "ter": "3"}
_ANY = {feature: frozenset(FEATURES[feature]) for feature in ("number", "case", "gender")}
_CLITICS = {
    **dict.fromkeys(("m", "em"), ("być", "aglt:sg:pri")),
    **dict.fromkeys(("ś", "eś"), ("być", "aglt:sg:sec")),
    **dict.fromkeys(("śmy", "eśmy"), ("być", "aglt:pl:pri")),
    **dict.fromkeys(("ście", "eście"), ("być", "aglt:pl:sec")),
    "ń": ("on", "ppron3:sg:gen.acc:m1.m2.m3:ter:praep"),
}
_RARE = re.compile(r"\b(daw|przest|gwar|rzad|reg|arch|indyw|środ|hist)\.")
_COMMON_NOUN = "nazwa_pospolita"
_VERBS_FIRST = ("miałem", "brałem", "padłem", "jadłem", "piłem")  # which are also the instrumental of a rare noun


class Morph(NamedTuple):
    """An analysis. Every choice of one from each of its `values` is a reading; `rarity` is a cost."""

    lemma: str
    kind: str
    values: Mapping[str, frozenset[str]]
    rarity: float = 0.0


class _Segment(NamedTuple):
    start: int
    end: int
    form: str
    lemma: str
    tag: str
    names: list[str]
    qualifiers: list[str]


class Morphology:
    def __init__(self) -> None:
        require("polish", "morfeusz2")
        import morfeusz2

        self._morfeusz = morfeusz2.Morfeusz(generate=False)
        self._lattice = lru_cache(maxsize=1 << 12)(self._read_lattice)
        self.analyses = lru_cache(maxsize=1 << 13)(self._analyses)
        self.segments = lru_cache(maxsize=1 << 14)(self._segments)

    def segmented(self, tokens: Iterable[Token]) -> list[Token]:
        """The tokens with their clitics split off, as the treebank has them."""
        found = []
        for token in tokens:
            start = token.start
            for form in self.segments(token.form):
                found.append(Token(form, start, start := start + len(form)))
        return found

    def _read_lattice(self, form: str) -> list[_Segment]:
        if len(form) > MAX_LETTERS or re.search(r"[\ud800-\udfff\ufffd]", form):
            return []
        return [_Segment(start, end, *rest) for start, end, rest in self._morfeusz.analyse(form)]

    def _segments(self, form: str) -> tuple[str, ...]:
        if not (normal := unicodedata.normalize("NFC", form)).lower().endswith((*_CLITICS, "by")):
            return (form,)
        lattice = self._lattice(normal)
        last = max((segment.end for segment in lattice), default=0)
        if not any(s.end == last and s.start and (s.form.lower() in _CLITICS or s.lemma == "by:T") for s in lattice):
            return (form,)
        whole = [s for s in lattice if (s.start, s.end) == (0, last) and not _is_rare(s) and not _is_name(s)]
        is_name = form[0].isupper() and not any(s.tag.startswith(("praet", "winien", "comp")) for s in lattice)
        if (whole and form.lower() not in _VERBS_FIRST) or (is_name and any(s.end - s.start == last for s in lattice)):
            return (form,)
        parts: list[str] = []
        while last:
            segment = max((s for s in lattice if s.end == last), key=lambda s: s.start)
            parts.append(segment.form if normal == form else unicodedata.normalize("NFD", segment.form))
            last = segment.start
        return tuple(parts[::-1]) if "".join(parts[::-1]) == form else (form,)

    def _analyses(self, form: str, following: str = "") -> list[Morph]:
        """`following` is the next token if it is a clitic or a full stop, since those are part of the written word."""
        form = clean_word(form) if form[0].isdigit() else unicodedata.normalize("NFC", form)
        if re.fullmatch(r"[.!?…]+", form):
            return [Morph(form, "stop", {})]
        if form[1:] == "." and form.isupper():  # an initial
            return [name(form)]
        has_stop = form.endswith(".") or following == "."
        lattice = self._lattice(form.removesuffix(".") + "." * has_stop)  # it knows an abbreviation only by its stop
        last = max((segment.start if has_stop else segment.end for segment in lattice), default=0)
        segments = [s for s in lattice if (s.start, s.end) == (0, last) and s.tag != "ign"]
        if form.endswith("."):
            segments = [s for s in segments if s.tag.startswith("brev")] or segments
        if following.lower() in _CLITICS:
            segments += [s for s in self._lattice(form + following) if s.start == 0 and s.form == form]
        found = [_morph(s) for s in segments if not s.tag.startswith(("brev", "interp"))]
        for segment in segments:
            if segment.tag == "brev:npun" or (segment.tag == "brev:pun" and has_stop):
                found += self._abbreviated(segment, 0.0 if form.endswith(".") or not found else 2.0)
        if form.lower() in _CLITICS:
            found.append(_morph(_Segment(0, 1, form, *_CLITICS[form.lower()], [], [])))
        return _packed(found) or self._guessed(form)

    def _abbreviated(self, segment: _Segment, rarity: float) -> Iterator[Morph]:
        """An abbreviation stands for any form of its lemma."""
        lemma = segment.lemma.partition(":")[0].replace("_", " ")
        rarity += 2.0 * _is_rare(segment)
        full = [_morph(s) for s in self._lattice(lemma.split()[-1]) if s.lemma.partition(":")[0] == s.form]
        full = [morph for morph in full if morph.kind != "ign"]
        for morph in full:
            if morph.kind == "adj" or (morph.kind == "subst" and " " not in lemma):
                own = {"gender": morph.values["gender"]} if morph.kind == "subst" else {}
                yield Morph(lemma, morph.kind, _ANY | own, rarity)
            elif " " not in lemma:
                yield morph._replace(rarity=rarity)
        if " " in lemma or not full:
            yield Morph(lemma, "part", {}, rarity)
            yield Morph(lemma, "subst", _ANY, rarity + 1.0)  # as `ds.` and `im.` are, which take a genitive

    def _guessed(self, form: str) -> list[Morph]:
        """A compound inflects as its last part; any other unknown word is a noun or an adjective in any form."""
        first, hyphen, rest = form.rpartition("-")
        if hyphen and first and len(rest) > 3 and rest.isalpha():
            return [morph._replace(lemma=f"{first}-{morph.lemma}") for morph in self.analyses(rest)]
        if not is_word(form):
            return []
        if form[0].isdigit():
            return [Morph(form, "dig", {})]
        return [name(form), Morph(form, "adj", _ANY, 1.0)] if form.islower() else [name(form)]


def name(form: str, rarity: float = 0.0) -> Morph:
    """A name that does not inflect."""
    return Morph(form, "subst", {**_ANY, PROPER: frozenset([PROPER])}, rarity)


def is_bound(form: str) -> bool:
    """Whether a token may be part of the written word before it."""
    return form == "." or form.lower() in _CLITICS


def _is_rare(segment: _Segment) -> bool:
    return bool(segment.qualifiers) and all(map(_RARE.search, segment.qualifiers))


def _is_name(segment: _Segment) -> bool:
    return bool(segment.names) and not any(_COMMON_NOUN in kind for kind in segment.names)


def _morph(segment: _Segment) -> Morph:
    kind, values = read_tag(segment.tag)
    if _is_name(segment) and kind in ("subst", "depr"):
        values = {**values, PROPER: frozenset([PROPER])}
    is_unusual = kind == "depr" or (kind == "subst" and values.get("case") == _ANY["case"])
    return Morph(segment.lemma.partition(":")[0] or segment.lemma, kind, values, 2.0 * _is_rare(segment) + is_unusual)


@lru_cache(maxsize=1 << 12)
def read_tag(tag: str) -> tuple[str, Mapping[str, frozenset[str]]]:
    """The class and values of a tag in the tagset of the National Corpus of Polish."""
    kind, *fields = tag.split(":")
    choices = (field.split(".") for field in fields)
    return kind, {_FEATURE_OF[c[0]]: frozenset(_PERSONS.get(v, v) for v in c) for c in choices if c[0] in _FEATURE_OF}


def _packed(morphs: Sequence[Morph]) -> list[Morph]:
    """Analyses that differ in one feature of agreement are one analysis. A preposition keeps one for each case."""
    found = list(morphs)
    for feature in ("gender", "case", "number") if len(found) > 1 else ():
        groups: dict[object, Morph] = {}
        for morph in found:
            varies = feature in morph.values and morph.kind != "prep"
            rest = frozenset(item for item in morph.values.items() if not (varies and item[0] == feature))
            earlier = groups.setdefault(key := (morph.lemma, morph.kind, morph.rarity, rest), morph)
            if varies and earlier is not morph:
                union = earlier.values[feature] | morph.values[feature]
                groups[key] = morph._replace(values={**morph.values, feature: union})
        found = list(groups.values())
    return found
