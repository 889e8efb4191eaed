"""The LEXICON sections: for each headword its subentries, after later sections have edited those of earlier ones.

>>> from lambent.lfg.notation.sections import read_sections
>>> sections = read_sections("A B LEXICON (1.0) saw V *; N *. ---- C D LEXICON (1.0) saw -N; +A *; ETC. ----")
>>> [entry.category for entry in read_lexicon(sections, Definitions({}, {}, []), []).entries["saw"]]
['V', 'A']
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lambent.lfg.notation.cursor import Definitions
from lambent.lfg.notation.expressions import ExpressionReader
from lambent.lfg.notation.lexical_rules import without_lexical_rules
from lambent.lfg.notation.schemata import Schemata
from lambent.lfg.notation.sections import Section, XleToken
from lambent.logic.errors import LambentError, NotationError

_ADD, _REMOVE, _REPLACE, _RETAIN = "+", "-", "!", "="


class Subentry(NamedTuple):
    """One category of a headword. An entry for a `stem` (morphcode XLE) applies to what the morphology finds."""

    category: str
    schemata: Schemata
    stem: bool
    place: XleToken


class Headwords(NamedTuple):
    """Those that are `open` end in ETC, and also have the subentries of `-unknown`. The `faulty` have their faults."""

    entries: dict[str, list[Subentry]]
    open: set[str]
    faulty: dict[str, str]


def read_lexicon(sections: Iterable[Section], definitions: Definitions, warnings: list[LambentError]) -> Headwords:
    """A fault costs only its own entry."""
    found = Headwords({}, set(), {})
    for section in sections:
        seen: dict[str, int] = {}
        for statement in section.statements:
            headword, faults = statement[0], definitions._replace(bad_calls=[])
            try:
                _enter(found, headword.text, list(_edits(statement, faults)), is_repeated=headword.text in seen)
            except NotationError as error:
                faults.bad_calls.append(error)
            if headword.text in seen:
                cause = f"{headword.text} has another entry in line {seen[headword.text]}; both are used"
                warnings.append(headword.fault(cause))
            if faults.bad_calls:
                found.faulty[headword.text] = str(faults.bad_calls[0])
            seen[headword.text] = headword.line
            warnings += faults.bad_calls
    return found


def _enter(found: Headwords, headword: str, edits: list[tuple[str, Subentry]], is_repeated: bool) -> None:
    """An entry replaces the earlier one, but for what its signs keep; after ETC it keeps all that it does not name."""
    endings = [entry.category for sign, entry in edits if not sign]
    edits = [(sign, entry) for sign, entry in edits if sign]
    signs = {entry.category: sign for sign, entry in edits}
    keeps_rest = "ETC" in endings

    def is_kept(entry: Subentry) -> bool:
        return signs[entry.category] in (_ADD, _RETAIN) if entry.category in signs else keeps_rest

    earlier = found.entries.get(headword, [])
    if keeps_rest and headword not in found.entries and _REMOVE not in signs.values():
        found.open.add(headword)
    elif not keeps_rest:
        found.open.discard(headword)
    new = [entry for sign, entry in edits if sign in (_ADD, _REPLACE)]
    found.entries[headword] = [entry for entry in earlier if is_repeated or is_kept(entry)] + new


def _edits(statement: list[XleToken], definitions: Definitions) -> Iterator[tuple[str, Subentry]]:
    """`headword CATEGORY MORPHCODE schemata; CATEGORY ...`, each with its sign. ETC and ONLY have none."""
    headword, reader = statement[0], ExpressionReader(statement, definitions)
    reader.advance()
    while True:
        place = reader.token
        sign, category = _signed_category(reader, headword)
        if category in ("ETC", "ONLY") and reader.sees("", ";"):
            yield "", Subentry(category, (), False, place)
        elif sign in (_REMOVE, _RETAIN) and reader.sees("", ";"):
            yield sign, Subentry(category, (), False, place)
        else:
            stem = not reader.takes("*")
            if stem and reader.name(f"the morphcode * or XLE after {category}").upper() != "XLE":
                headword.fail(f"expected the morphcode * or XLE after {category}")
            yield sign, Subentry(category, without_lexical_rules(reader.schemata(), headword), stem, place)
        if not reader.takes(";") or reader.sees(""):
            reader.expect("")
            return


def _signed_category(reader: ExpressionReader, headword: XleToken) -> tuple[str, str]:
    sign = reader.advance().text if reader.sees(_ADD, _REPLACE, _RETAIN) else ""
    is_escaped, category = reader.token.escaped, reader.name(f"a category for {headword.text}")
    if not (sign or is_escaped) and category[0] in (_ADD, _REMOVE) and category[1:]:
        return category[0], category[1:]
    return sign or _REPLACE, category
