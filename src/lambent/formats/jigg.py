r"""Jigg's XML, which ccg2lambda reads: a `sentence` with its tokens, and a flat list of spans for each reading.

>>> print(entry(Record(id="a", text="", calculus="ccg", status="empty"), 2).text, end="")
<sentence id="s1" status="omitted" reason="empty: the sentence has no proof"/>
"""

import re
from collections.abc import Iterator
from itertools import count

from lambent.formats.derivations import binarised, candc_category, ccg_derivation, leaves, lemma_and_tag
from lambent.formats.elements import DECLARATION, element
from lambent.formats.entries import Entry, Omitted, entry_of, spell_readings
from lambent.logic.notation import show_type
from lambent.logic.proofs import Proof
from lambent.record import Record

HEADER, FOOTER = f"{DECLARATION}<root>\n<document>\n<sentences>\n", "</sentences>\n</document>\n</root>\n"
_FEATURES = re.compile(r"\[([^\]]+)\]")


def entry(record: Record, number: int) -> Entry:
    """Jigg counts sentences from 0."""
    name = f"s{number - 1}"
    derivations = spell_readings(record, lambda reading: binarised(ccg_derivation(record, reading)))
    held = [(rank, found) for rank, found in enumerate(derivations) if not isinstance(found, Omitted)]
    reasons = entry_of("", derivations).reasons
    children, spans = [_tokens(record, held[0][1], name)] if held else [], count()
    for rank, derivation in held:
        root, listed = _spans(derivation, name, spans)
        children.append(
            element("ccg", {"id": f"{name}_ccg{rank}", "root": root, "score": record.readings[rank].score}, listed)
        )
    status = "omitted" if not held else "glued" if record.status == "glued" else None
    attributes = {"id": name, "status": status, "reason": "; ".join(reasons) or None}
    return Entry(f"{element('sentence', attributes, children)}\n", reasons)


def _tokens(record: Record, derivation: Proof, name: str) -> str:
    listed = []
    for leaf, token in zip(leaves(derivation), record.tokens, strict=True):
        lemma, tag = lemma_and_tag(token)
        annotations = {"surf": token.form, "base": lemma, "pos": tag, "cat": show_type(leaf.type, "ccg")}
        listed.append(element("token", {"id": f"{name}_{leaf.index}", "start": leaf.index, **annotations}))
    return element("tokens", {}, listed)


def _spans(derivation: Proof, name: str, numbers: Iterator[int]) -> tuple[str, list[str]]:
    """The id of the top span, and all spans in pre-order."""
    listed: list[str] = []

    def add(step: Proof) -> tuple[str, int, int]:
        span, place = f"{name}_sp{next(numbers)}", len(listed)
        listed.append("")
        if parts := [add(part) for part in step.premises]:
            begin, end = parts[0][1], parts[-1][2]
            below = {"child": " ".join(child for child, _, _ in parts), "rule": step.rule}
        else:
            begin, end = (index := step.index or 0), index + 1
            below = {"terminal": f"{name}_{index}"}
        attributes = {"id": span, "category": _category(step), "begin": begin, "end": end, **below}
        listed[place] = element("span", {**attributes, "root": None if place else "true"})
        return span, begin, end

    return add(derivation)[0], listed


def _category(step: Proof) -> str:
    """A feature takes a value. ccg2lambda's converter gives one to the comma too, and so its templates expect it."""
    category = _FEATURES.sub(lambda found: f"[{found[1].replace(',', '_')}=true]", candc_category(step))
    return "=true," if category == "," else category
