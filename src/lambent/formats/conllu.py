"""CoNLL-U: a block for each reading. HEAD and DEPREL hold a tree, DEPS all dependencies, and MISC the type.

>>> from lambent.record import Token
>>> record = Record(id="7", text="Ja!", calculus="ccg", status="failed", tokens=[Token("Ja", 0, 2), Token("!", 2, 3)])
>>> print(entry(record, 1).text.expandtabs(4).strip())
# sent_id = 7
# text = Ja!
# status = failed
1   Ja  _   _   _   _   _   _   _   SpaceAfter=No
2   !   _   _   _   _   _   _   _   _
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from lambent.formats.characters import one_line
from lambent.formats.dependency_trees import ROOT, DependencyTree, label_of, tree_of
from lambent.formats.entries import Entry, no_reading
from lambent.logic.notation import show_type
from lambent.logic.terms import show_term
from lambent.logic.types import Type
from lambent.record import Dependency, Reading, Record

# A block needs a word, so a sentence without tokens has the one that Udapi writes for it.
_PLACEHOLDER = "1\t_\t_\t_\t_\t_\t0\troot\t_\tEmpty=Yes"


def entry(record: Record, number: int) -> Entry:
    readings: list[Reading | None] = [*record.readings] or [None]
    blocks = ([*_comments(record, reading, rank), *_rows(record, reading)] for rank, reading in enumerate(readings, 1))
    text = "".join("\n".join(block) + "\n\n" for block in blocks)
    return Entry(text, () if record.readings or record.status == "tagged" else (no_reading(record).reason,))


def _comments(record: Record, reading: Reading | None, rank: int) -> Iterator[str]:
    comments = {
        "sent_id": "_".join(record.id.replace("/", ":").split()) + (f"-reading{rank}" if rank > 1 else ""),
        "text": record.text if record.tokens else "_",
        "status": record.status,
        "reason": record.reason,
    }
    if reading:
        comments |= {
            "score": f"{reading.score:g}",
            "goal": show_type(reading.goal, record.calculus),
            "term": show_term(reading.term, [f"w{place}" for place in range(1, len(record.tokens) + 1)]),
            "meaning": reading.meaning,
        }
    return (f"# {key} = {_text(value)}" for key, value in comments.items() if value)


def _rows(record: Record, reading: Reading | None) -> Iterator[str]:
    tokens = record.tokens
    if not tokens:
        yield _PLACEHOLDER
        return
    arcs = _arcs(record, reading) if reading else [("", "", "")] * len(tokens)
    types = reading.types if reading else [token.supertags[0][0] if token.supertags else None for token in tokens]
    for (_, end), group in groupby(range(len(tokens)), lambda index: (tokens[index].start, tokens[index].end)):
        first, *later = group
        last = first + len(later)
        space = "SpaceAfter=No" * (last + 1 < len(tokens) and tokens[last + 1].start == end)
        if later:
            yield _row(f"{first + 1}-{last + 1}", tokens[first].surface, *[""] * 7, space)
        for index in (first, *later):
            token, misc = tokens[index], (space * (not later), _type(types[index], record))
            tag = "".join((token.tag or "").split())
            yield _row(
                str(index + 1), token.form, token.lemma, token.pos, tag, "", *arcs[index], "|".join(filter(None, misc))
            )


def _arcs(record: Record, reading: Reading) -> list[tuple[str, str, str]]:
    """HEAD, DEPREL and DEPS of each token."""
    tree = tree_of(record, reading)
    edges = {(head, label_of(label), dependent) for head, label, dependent in reading.dependencies if head != dependent}
    incoming = defaultdict(list)
    for head, label, dependent in sorted(_connected(edges, tree)):
        incoming[dependent].append(f"{head + 1}:{label}")
    return [(str(head + 1), label, "|".join(incoming[index])) for index, (head, label) in enumerate(tree)]


def _connected(edges: set[Dependency], tree: DependencyTree) -> set[Dependency]:
    """The edges, with the arc of the tree into each word that they do not reach from the root, highest words first."""
    below, daughters = defaultdict(list), defaultdict(list)
    for head, _, dependent in edges:
        below[head].append(dependent)
    for index, (head, _) in enumerate(tree):
        daughters[head].append(index)
    downwards, reached, added = [*daughters[ROOT]], set[int](), set[Dependency]()
    for index in downwards:
        downwards += daughters[index]
        if index not in reached:
            added.add((*tree[index], index))
            waiting = [index]
            while waiting:
                reached.add(word := waiting.pop())
                waiting += below.pop(word, ())
    return edges | added


def _type(type_: Type | None, record: Record) -> str:
    return f"Type={show_type(type_, record.calculus).replace(' ', '')}" if type_ else ""


def _row(*fields: str | None) -> str:
    return "\t".join(_text(field or "") or "_" for field in fields)


def _text(text: str) -> str:
    """The format demands composed accents."""
    return unicodedata.normalize("NFC", one_line(text))
