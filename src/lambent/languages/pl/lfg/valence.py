"""Polish valence: for each verb, with and without `się`, the slots that it may fill.

A slot is a function (`OBL-GEN`), a function with a detail (`OBJ:gen`; `XCOMP:object` for object control;
`OBJ-TH:transitive` if it needs an OBJ beside it) or a preposition with its case (`do+gen`). Polish can leave any of
them empty, so a set of slots stands for all the frames that are subsets of it.

>>> frame = frame_of(frozenset({"OBJ:structural", "OBJ-TH"}), "ppas", reflexive=False)
>>> [argument.attributes[0] for argument in frame.schemata[0].right.arguments]
['SUBJ', 'OBJ-TH', 'OBL-INST', 'OBL-AG']
"""

import gzip
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path as FileName
from typing import Any, NamedTuple

from lambent.lfg.notation.schemata import UP, Equation, Form, Governed, Path, Schemata

BUNDLED = FileName(__file__).with_name("valence.tsv.gz")
REFLEXIVE = "się"

Slots = frozenset[str]
Valence = Mapping[str, str]
"""The slots, between spaces, by lemma, or by lemma, space and `się`."""

_FUNCTIONS = ("OBJ", "OBL-STR", "OBJ-TH", "OBL-GEN", "OBL-INST", "OBL", "OBL-AG", "COMP", "XCOMP", "XCOMP-PRED")
_NAMES = {
    "%object": "OBJ",
    "%preposition": "OBL",
    "%control": "XCOMP",
    "%predicative": "XCOMP-PRED",
    "%dative": "OBJ-TH",
    "%instrumental": "OBL-INST",
}
_DIRECT = frozenset({"OBJ", "OBL-STR"})
_UNKNOWN = frozenset({"OBJ:structural", "OBJ-TH:transitive", "OBL-INST", "COMP"})


class _Voice(NamedTuple):
    """What a class of verb forms does with the slots. Some forms go with either kind of frame, `się` or not."""

    needs_subject: bool = True
    loses: Slots = frozenset()
    gains: Slots = frozenset()
    either: bool = False


VOICES = {
    **dict.fromkeys(("fin", "bedzie", "praet", "winien", "impt", "imps", "inf", "pcon", "pant"), _Voice()),
    **dict.fromkeys(("pact", "pred"), _Voice(needs_subject=False)),
    "ppas": _Voice(False, _DIRECT, frozenset({"OBL-AG", "OBL-INST"}), either=True),
    "ger": _Voice(False, _DIRECT, either=True),
}


class Frame(NamedTuple):
    """The PRED of a verb, and the values of the local names through which the grammar sees the rest."""

    schemata: Schemata
    bindings: Mapping[str, Any]


def frames(valence: Valence, lemma: str, kind: str, has_reflexive: bool) -> Iterator[Frame]:
    """The frames of a verb form, in a sentence that has a `się` or not."""
    listed = valence.get(lemma), valence.get(f"{lemma} {REFLEXIVE}")
    plain, reflexive = (None if slots is None else frozenset(slots.split()) for slots in listed)
    if plain is None and reflexive is None:
        plain = _UNKNOWN
    if VOICES[kind].either:
        yield frame_of((plain or frozenset()) | (reflexive or frozenset()), kind, False)
        return
    if reflexive is None and plain and "OBJ:structural" in plain:  # `się` may stand for any direct object
        reflexive = frozenset(slot.removesuffix(":transitive") for slot in plain if not slot.startswith("OBJ:"))
    if has_reflexive and reflexive is not None:
        yield frame_of(reflexive, kind, True)
    if plain is not None:
        yield frame_of(plain, kind, False)


@lru_cache(maxsize=1 << 13)
def frame_of(slots: Slots, kind: str, reflexive: bool) -> Frame:
    voice = VOICES[kind]
    details: dict[str, set[str]] = {}
    for slot in slots | voice.gains:
        function, _, detail = ("OBL", "", slot) if "+" in slot else slot.partition(":")
        details.setdefault(function, set()).add(detail)
    functions = [function for function in _FUNCTIONS if function in details and function not in voice.loses]
    arguments = (
        Governed(("SUBJ",), optional=not voice.needs_subject),
        *(Governed((f,), optional=True) for f in functions),
    )
    for function in ("OBJ-TH", "OBL-INST"):
        if voice.loses or "" in details.get(function, ()):
            details[function] = {"free"}
    bindings = {name: binding(frozenset(details.get(function, ["none"]))) for name, function in _NAMES.items()}
    predicate = Equation(Path(UP, ("PRED",)), Form(Path("%stem"), arguments))
    return Frame((predicate,), bindings | {"%reflexive": "+" if reflexive else "-"})


def binding(values: frozenset[str]) -> str | frozenset[str]:
    return values if len(values) > 1 else next(iter(values))


@cache
def bundled_valence() -> Valence:
    """After a header, a line is a verb, a tab, and its slots."""
    return dict(line.partition("\t")[::2] for line in gzip.decompress(BUNDLED.read_bytes()).decode().splitlines()[1:])
