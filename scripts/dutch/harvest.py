"""The frames, noun phrases and verb forms in Dutch banks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from frames import Frame, Part, UnfitError, Word

from lambent.record import Record

NAME = "PROPN N(eigen,ev,basis,zijd,stan)"
_PERSONS = frozenset({"ik", "jij", "je", "u", "hij", "zij", "ze", "wij", "we", "jullie", "men", "iemand", "hem", "mij"})
_COMPLEMENTS = ("obj2", "predc", "ld", "pc")
_ROLES = frozenset({"su", "obj1", "svp", "mod", "punct", *_COMPLEMENTS})
_NOT_ALONE = frozenset({"er", "daar", "waar", "hoe", "zo", "maar", "wanneer", "waarom", "dus", "toen", "dan", "meer"})
_SUREST = -1.0  # the least score of a parse that is believed


class Sentence:
    """A record's graph, from which phrases are cut."""

    def __init__(self, record: Record) -> None:
        self.tokens, self.graph = record.tokens, record.graph
        self.below = defaultdict(list)
        for word, (head, label) in enumerate(zip(self.graph.heads, self.graph.labels, strict=True)):
            self.below[head].append((label, word))
        for head, _, _ in self.graph.extra:
            self.below[head].append(("gap", -1))

    def role(self, head: int, wanted: str) -> int | None:
        return next((word for label, word in self.below[head] if label == wanted), None)

    def part(self, top: int, places: Iterable[int]) -> Part:
        words = {}
        for place in places:
            token = self.tokens[place]
            form = token.form if place or token.pos == "PROPN" else token.form.lower()
            tag = f"{token.pos} {token.tag}"
            words[place] = Word(form, token.lemma, tag, self.graph.labels[place], self.graph.categories[place])
        for place, word in words.items():
            word.head = words.get(self.graph.heads[place])
        if len(words) == 1:
            words[top].category = ""
        return Part([*words.values()], words[top], "3p" if ",mv" in words[top].tag else "3s")

    def noun_phrase(self, noun: int) -> list[int] | None:
        """The places of a common noun, and of the determiner and adjectives before it."""
        before = [word for label, word in self.below[noun] if word < noun and label in ("det", "mod")]
        is_plain = all(self.tokens[word].pos != "ADV" and not self.below[word] for word in before)
        places = [*range(noun - len(before), noun + 1)]
        is_plain &= all(self.tokens[word].form.isalpha() and self.tokens[word].lemma != "welk" for word in places)
        is_whole = all(label in ("det", "mod", "punct") for label, _ in self.below[noun])
        return (
            places
            if self.tokens[noun].tag.startswith("N(soort") and is_plain and is_whole and before == places[:-1]
            else None
        )

    def is_person(self, word: int) -> bool:
        return self.tokens[word].form.lower() in _PERSONS or self.is_name(word)

    def is_name(self, word: int) -> bool:
        return f"{self.tokens[word].pos} {self.tokens[word].tag}" == NAME and not self.below[word]

    def phrase(self, word: int) -> Part:
        """A noun phrase, a preposition with one, or a single adverb or adjective."""
        token, below = self.tokens[word], self.below[word]
        if places := self.noun_phrase(word):
            return self.part(word, places)
        if token.tag == "VZ(init)" and len(below) == 1 and below[0][0] == "obj1":
            places = [below[0][1]] if self.is_name(below[0][1]) else self.noun_phrase(below[0][1])
            if places and places[0] == word + 1:
                return self.part(word, [word, *places])
        is_adverb = token.tag in ("BW()", "ADJ(vrij,basis,zonder)") and token.lemma not in _NOT_ALONE
        if not below and (is_adverb or self.is_name(word)):
            return self.part(word, [word])
        raise UnfitError

    def subject(self, verb: int) -> int | None:
        """Its own, or that of the modal or `hebben` above it."""
        above = self.graph.heads[verb]
        if self.graph.labels[verb] == "vc" and self.tokens[above].lemma in (
            "hebben",
            "willen",
            "zullen",
            "kunnen",
            "moeten",
        ):
            return self.subject(above)
        return self.role(verb, "su")

    def frame(self, verb: int) -> Frame:
        subject, roles = self.subject(verb), [label for label, _ in self.below[verb]]
        object_ = self.role(verb, "obj1")
        if subject is None or not _ROLES.issuperset(roles) or (object_ is not None and object_ < subject):
            raise UnfitError
        if any(label == "svp" and not self.is_particle(word) for label, word in self.below[verb]):
            raise UnfitError
        frame = Frame(self.tokens[verb].lemma, None if self.is_person(subject) else self.phrase(subject), None, [], [])
        for label, word in self.below[verb]:
            if label in ("obj1", "obj2") and self.is_person(word):
                part = Part([person := Word("", "", NAME, label)], person)
            elif label in ("obj1", *_COMPLEMENTS):
                part = self.phrase(word)
            else:
                frame.adverbs += self.adverb(word) if label == "mod" else []
                continue
            if label == "obj1":
                frame.object = part
            else:
                frame.others.append(part)
        if any(part and not part.top.tag.startswith(("NOUN", "PROPN")) for part in (frame.subject, frame.object)):
            raise UnfitError
        return frame

    def is_particle(self, word: int) -> bool:
        return not self.below[word] and self.tokens[self.graph.heads[word]].lemma.startswith(self.tokens[word].form)

    def adverb(self, word: int) -> list[Part]:
        try:
            return [self.phrase(word)] if self.tokens[word].pos in ("ADV", "ADJ", "ADP") else []
        except UnfitError:
            return []


class Harvest:
    """`particles` has the verbs that were seen in second place, each with its separable particle or with none."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.frames, self.nouns, self.names = [], [], []
        self._forms, particles = defaultdict(Counter), defaultdict(Counter)
        common = set()
        for record in records:
            sentence, is_sure = Sentence(record), record.readings[0].score >= _SUREST
            common.update(token.form for token in record.tokens if token.form.islower())
            for word, token in enumerate(record.tokens):
                if token.tag.startswith("WW") and token.form.isalpha():
                    self._forms[token.lemma, token.tag][token.form.lower()] += 1
                    particle = sentence.role(word, "svp")
                    if particle is not None and sentence.is_particle(particle):
                        particles[token.lemma][record.tokens[particle].form] += 5
                    elif record.graph.categories[word] in ("smain", "sv1"):
                        particles[token.lemma][""] += 1
                if is_sure:
                    self._take(sentence, word)
        self.particles = {verb: seen.most_common(1)[0][0] for verb, seen in particles.items()}
        self.frames = [frame for frame in self.frames if frame.verb in self.particles and frame.verb[-1] == "n"]
        self.frames = [frame for frame in self.frames if frame.others or frame.verb not in ("zijn", "worden")]
        self.names = [name for name in self.names if name.top.form.lower() not in common]

    def _take(self, sentence: Sentence, word: int) -> None:
        token = sentence.tokens[word]
        if token.tag.startswith("WW"):
            self.frames += _if_fit(sentence, word)
        elif (places := sentence.noun_phrase(word)) and (len(places) > 1 or ",mv" in token.tag):
            self.nouns.append(sentence.part(word, places))
        elif word and token.form.istitle() and token.form.isalpha() and token.pos == "PROPN":
            starts_name = sentence.role(word, "mwp/mwp/mwu") == word + 1 and len(token.form) > 2
            if sentence.graph.labels[word] in ("su", "obj2", "app") and (starts_name or sentence.is_name(word)):
                self.names.append(Part([name := Word(token.form, token.form, NAME)], name))

    def form(self, verb: str, tag: str) -> str:
        """A form of a verb, without its particle."""
        particle = self.particles.get(verb, "")
        stem = verb.removeprefix(particle)
        seen = self._forms.get((stem, tag)) or self._forms.get((verb, tag))
        if tag in ("WW(inf,vrij,zonder)", "WW(pv,tgw,mv)"):
            return stem
        if not seen:
            raise UnfitError
        return seen.most_common(1)[0][0].removeprefix(particle)


def _if_fit(sentence: Sentence, verb: int) -> Iterator[Frame]:
    try:
        yield sentence.frame(verb)
    except UnfitError:
        return
