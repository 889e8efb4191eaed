"""Amounts, dates and times of day, as the meaning bank writes them.

>>> clock_time("a quarter to 2 p.m.".split()), clock_time("at 7:50 in the morning".split())
(('13:45', 0, 5), ('07:50', 1, 2))
"""

import re
from collections.abc import Sequence

from lambent.sbn.drafts import DraftNode, SequenceDraft, add_tie
from lambent.sbn.glossaries import conventions
from lambent.sbn.sequences import SequenceBox
from lambent.semantics.drs import Predication

_BOUNDED = "quantity.n.01 {} +1 quantity.n.01 EQU $".format
_AMOUNTS = {
    "Count": "quantity.n.01 EQU $",
    "exactly": "quantity.n.01 EQU $",
    "About": "quantity.n.01 APX $",
    "MoreThan": _BOUNDED("MOR"),
    "AtLeast": _BOUNDED("BOT"),
    "at_most": _BOUNDED("TOP"),
    "fewer_than": _BOUNDED("LES"),
}
_AGE = "old.a.01 Value +1 measure.n.02 Quantity $ Unit +1 year.n.01"
_VAGUE = {"Many": "+", "Several": "+", "most": "+", "few": "-"}
_DATES = {"Day": "DayOfMonth", "Month": "MonthOfYear", "Year": "YearOfCentury", "Weekday": "DayOfWeek"}
_WEEKDAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
_CLOCK = re.compile(
    r"(?<!\S)(?:(?:a )?(?P<minutes>quarter|half|\d\d?) (?:minute )?(?P<side>past|after|about|to|before|for) )?"
    r"(?P<half>half )?(?P<hour>\d\d?)(?:[:.h](?P<exact>[0-5]\d))?(?P<clock> o'clock)?(?P<hours> hour)?"
    r"(?: (?P<day>[ap])\.?m\.?)?(?!\S)"
)
_FRACTIONS = {"quarter": 15, "half": 30}


def add_amount(draft: SequenceDraft, said: Predication, head: DraftNode) -> bool:
    """Add the amount or rank that a condition gives, and say whether it was about one."""
    number = said.arguments[-1]
    if said.predicate in _VAGUE:
        head.constants.append(("Quantity", _VAGUE[said.predicate]))
        return True
    if isinstance(number, str):
        return False
    if head.kind in ("number", "fixed"):
        return True
    if head.kind == "name" and said.predicate in ("Count", "Label") and said.tokens > (head.token,):
        age = draft.add("fixed", "age", said.tokens[0], head.box, _AGE.replace("$", str(abs(number))))
        add_tie(head, "Age", age, "Attribute")
        return True
    label = _AMOUNTS.get(said.predicate, "rank.n.02 EQU $" if said.predicate == "Rank" else "number.n.02 EQU $")
    node = draft.add("fixed", said.predicate, said.tokens[0] if said.tokens else head.token, head.box, label)
    node.value, node.given = str(number) if number >= 0 else f'"{number}"', True
    add_tie(head, "Count" if said.predicate in _AMOUNTS else said.predicate, node)
    return True


def is_date(facts: Sequence[Predication]) -> bool:
    return any(map(_is_dating, facts))


def _is_dating(said: Predication) -> bool:
    return said.predicate in _DATES and not isinstance(said.arguments[-1], str)


def add_date(draft: SequenceDraft, facts: Sequence[Predication], box: SequenceBox) -> DraftNode:
    """A time for each part of a date, each equal to the next."""
    times: list[DraftNode] = []
    for said in sorted(filter(_is_dating, facts), key=lambda said: said.tokens):
        number = abs(int(said.arguments[-1]))
        label = f"time.n.08 {_DATES[said.predicate]} {_WEEKDAYS[number % 7] if said.predicate == 'Weekday' else number}"
        times.append(draft.add("fixed", said.predicate, said.tokens[0] if said.tokens else box.token, box, label))
        if len(times) > 1:
            times[-1].given = True
            add_tie(times[-2], "Date", times[-1], "EQU")
    return times[0]


def clock_time(words: Sequence[str], start: int = 0) -> tuple[str, int, int] | None:
    """The first time of day in some English words with numbers in digits, with the tokens where it starts and ends."""
    text = " ".join(words[start:])
    for found in _CLOCK.finditer(text):
        first = start + text.count(" ", 0, found.start())
        end, hour = first + found[0].count(" ") + 1, int(found["hour"])
        closed = (
            found["hours"]
            or end == len(words)
            or not words[end].isalpha()
            or words[end] in conventions()["after_clock"]
        )
        introduced = first > 0 and words[first - 1] in conventions()["before_clock"] and closed
        spelt = (
            found["minutes"] in _FRACTIONS
            or (found["minutes"] and closed and found["side"] != "for")
            or found["half"]
            or ":" in found[0]
        )
        if hour > 24 or not (found["clock"] or found["day"] or spelt or introduced):
            continue
        late = found["day"] == "p" or not set(conventions()["late"]).isdisjoint(words[end : end + 3])
        early = found["day"] == "a" or "morning" in words[end : end + 3]
        hour += 12 * (hour < 12 and (late or (hour < 7 and not early)))
        minutes = _FRACTIONS.get(found["minutes"]) or int(found["minutes"] or 0)
        time = 60 * hour + int(found["exact"] or 0) - 30 * bool(found["half"])
        time += -minutes if found["side"] in ("to", "before", "for") else minutes
        return f"{time // 60 % 24:02}:{time % 60:02}", first, end
    return None


def add_clock_times(draft: SequenceDraft, offset: int, end: int) -> None:
    """Put one node in place of all those for the words of a time of day, in the sentence between two tokens."""
    numbers = conventions()["numbers"]
    words = [str(numbers.get(gloss, gloss)).replace(" ", "_") for gloss in draft.glosses[offset:end]]
    start = 0
    while any(word[:1].isdigit() for word in words[start:]) and (found := clock_time(words, start)):
        time, first, start = found
        draft.replace(offset + first, offset + start, "fixed", "clock", f"time.n.08 ClockTime {time}")
