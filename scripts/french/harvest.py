"""The frames, noun phrases and verb forms in French sentences, found by the formulas of their words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from frames import Frame, Part, Word

NAME, FEMININE = "PROPN NPP-NAM", "feminine"
PERSONS = {"je": "1s", "j'": "1s", "tu": "2s", "il": "3s", "elle": "3s", "on": "3s", "nous": "1p", "vous": "2p"}
PERSONS |= {"ils": "3p", "elles": "3p"}
TENSES = ("pres", "impf", "futu")
# A sentence is matched as a string with a letter for each word, which is the first here whose pattern fits.
_LETTERS = {
    "S": r"PRON CLS-PRO:PER np",
    "M": r"PROPN NPP-NAM np",
    "D": r"DET DET-(DET:ART|DET:POS|PRO:DEM|PRO:IND|PRP:det) np/n",
    "N": r"NOUN NC-NOM n",
    "a": r"ADJ ADJ-ADJ n/n",
    "b": r"ADJ ADJ-ADJ n\\n",
    "P": r"ADP P-PRP pp_\w+/np",
    "Q": r"ADP P\+D-PRP:det pp_\w+/n",
    "p": r"ADP P-PRP \(s\\1s\)/np",
    "r": r"ADV ADV-ADV s\\1s",
    "x": r"\w+ V\S* \(np\\s\)/\(np\\s_(ppart|inf)\)",
    "I": r"VERB V\S* np\\s(_ppart|_inf)?",
    "T": r"VERB V\S* \(np\\s(_ppart|_inf)?\)/np",
    "O": r"VERB V\S* \(np\\s(_ppart|_inf)?\)/pp\w*",
    "B": r"VERB V\S* \(\(np\\s(_ppart|_inf)?\)/pp\w*\)/np",
    "C": r"\w+ V\S* \(np\\s\)/\(n\\n\)",
    ".": r"(PUNCT|CCONJ) .*",
    "_": r".*",
}
_NOUN = r"(?:Da?Nb?|M)"
_GOVERNED = rf"(?:P{_NOUN}|Qa?Nb?)"
_CLAUSE = re.compile(
    rf"(?:^|(?<=\.)|(?=S))(?P<subject>S|{_NOUN})x?(?P<verb>[ITOBC])(?P<early>r)?"
    rf"(?P<object>{_NOUN})?(?P<other>{_GOVERNED}|b)?(?P<late>r|p{_NOUN})?"
)
_SHAPES = {"I": (0, 0), "T": (1, 0), "O": (0, 1), "B": (1, 1), "C": (0, 1)}  # has an object, has another complement
_PLURAL = frozenset(
    {"les", "des", "ces", "mes", "tes", "ses", "nos", "vos", "leurs", "plusieurs", "quelques", "certains", "certaines"}
)
_GENDERS = dict.fromkeys(("la", "une", "cette", "ma", "ta", "sa"), 1) | dict.fromkeys(("le", "un", "ce", "cet"), -1)
_NEGATIVE = frozenset(
    {"pas", "plus", "jamais", "que", "qu'", "guère", "point", "aucun", "aucune", "de", "d'", "tout", "nul"}
)


class Harvest:
    """The words of the sentences have their formula as their `role`, or "" where that is in doubt."""

    def __init__(self, sentences: Iterable[Sequence[Word]]) -> None:
        self.frames, self.nouns, self.names = [], [], []
        self._forms, self._letters, common = defaultdict(Counter), {}, set()
        for words in sentences:
            letters = "".join(map(self._letter, words))
            common.update(word.form for word in words[1:] if word.form.islower())
            self._note_forms(words)
            self.frames += filter(None, (_frame(words, letters, match) for match in _CLAUSE.finditer(letters)))
            self.nouns += (_part(words[slice(*match.span())]) for match in re.finditer("Da?Nb?", letters))
            self.names += (_part([words[match.start()]]) for match in re.finditer("(?<![DPp])M(?=[xITOB])", letters))
        self._note_genders()
        self.nouns = [noun for noun in self.nouns if noun.words[0].form not in _NEGATIVE]
        self.names = [name for name in self.names if name.top.form.istitle() and name.top.form.lower() not in common]

    def _letter(self, word: Word) -> str:
        if (key := f"{word.tag} {word.role}") not in self._letters:
            self._letters[key] = next(letter for letter, pattern in _LETTERS.items() if re.fullmatch(pattern, key))
        return self._letters[key]

    def _note_forms(self, words: Sequence[Word]) -> None:
        """The tags have no person, so a finite form counts only next to its pronoun."""
        for earlier, before, word in zip([words[0], *words], words, words[1:], strict=False):
            kind = word.tag.partition("-VER:")[2]
            if kind == "infi" or (kind == "pper" and before.lemma == "avoir"):
                self._forms[word.lemma, kind][word.form] += 1
            elif kind in TENSES and (person := PERSONS.get(before.form.lower())) and before.role == "np":
                is_simple_past = kind == "pres" and word.lemma.endswith("er") and word.form.endswith(("a", "ai"))
                if earlier.lemma != "que" and (word.lemma == "aller" or not is_simple_past):  # the tagger's usual slips
                    self._forms[word.lemma, kind + person][word.form] += 1

    def _note_genders(self) -> None:
        """Give each feminine noun that `category`, by the determiners that it was seen with."""
        votes = Counter()
        for noun in self.nouns:
            votes[noun.top.lemma] += _GENDERS.get(noun.words[0].form, 0)
        for part in (*self.nouns, *(part for frame in self.frames for part in (frame.subject, frame.object) if part)):
            part.top.category = FEMININE if votes[part.top.lemma] > 0 else ""

    def form(self, verb: str, kind: str) -> str | None:
        """`kind` is `infi`, `pper`, or a tense with a person, as in `pres3s`."""
        if seen := self._forms.get((verb, kind)):
            return seen.most_common(1)[0][0]
        stem = verb.endswith("er") and verb != "aller" and kind.startswith("pres") and self._forms.get((verb, "pres3s"))
        ending = {"pres1s": "", "pres2s": "s", "pres3p": "nt"}.get(kind)
        return stem.most_common(1)[0][0] + ending if stem and ending is not None else None


def _part(words: Sequence[Word]) -> Part:
    top = next((word for word in words if word.role in ("n", "np")), words[0])
    part = Part(list(words), top, "3p" if words[0].form.lower() in _PLURAL else "3s").copy()
    if part.words[0].tag != NAME:
        part.words[0].form = part.words[0].form.lower()
    return part


def _frame(words: Sequence[Word], letters: str, match: re.Match[str]) -> Frame | None:
    parts = {name: _part(words[slice(*match.span(name))]) for name, found in match.groupdict().items() if found}
    is_whole = _SHAPES[match["verb"]] == ("object" in parts, "other" in parts)
    is_whole &= bool(match["object"]) or letters[match.end() : match.end() + 1] in (".", "")
    if not is_whole or (match["other"] == "b") != (match["verb"] == "C"):
        return None
    if any(part.words[0].form in _NEGATIVE and name != "other" for name, part in parts.items()):
        return None
    verb, others = parts["verb"].top, [parts["other"]] if "other" in parts else []
    if verb.lemma in ("falloir", "pleuvoir", "neiger") or (verb.lemma == "être") != (match["verb"] == "C"):
        return None
    subject = parts["subject"] if len(match["subject"]) > 1 else None
    return Frame(
        verb.lemma, subject, parts.get("object"), others, [parts[name] for name in ("early", "late") if name in parts]
    )
