"""The statistics of an extracted lexicon: how frequent its types are, and how ambiguous its words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from lambent.logic.notation import show_type
from lambent.record import Record

COUNTED_TREES = 100_000  # from the start of a bank; a lexicon keeps growing, and memory must not
_SHOWN = 10
_FREQUENCIES = ((1, 1), (2, 9), (10, 99), (100, None))
_AMBIGUITIES = ((1, 1), (2, 2), (3, 9), (10, None))


def count_entries(records: Iterable[Record]) -> Counter[str]:
    """How often each word, in lower case, has each type. A key is the word, a tab and the type."""
    return Counter(
        f"{token.form.lower()}\t{show_type(type_, record.calculus)}"
        for record in records
        for reading in record.readings[:1]
        for token, type_ in zip(record.tokens, reading.types, strict=True)
        if type_
    )


def describe_lexicon(entries: Mapping[str, int]) -> Iterator[str]:
    r"""The lines of a report on counted entries.

    >>> next(describe_lexicon({"de\tn -invdet-> np": 3, "kat\tn": 1, "kat\tnp": 2}))
    'Lexicon: 6 tokens, 2 words, 3 types; 1.50 types a word, 1.50 a token.'
    """
    types: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    ambiguity: Counter[str] = Counter()
    for entry, count in entries.items():
        word, _, type_ = entry.rpartition("\t")
        types[type_] += count
        uses[word] += count
        ambiguity[word] += 1
    if not (tokens := types.total()):
        return
    a_token = sum(ambiguity[word] * count for word, count in uses.items()) / tokens
    sizes = f"{tokens:,} tokens, {len(uses):,} words, {len(types):,} types"
    yield f"Lexicon: {sizes}; {len(entries) / len(uses):.2f} types a word, {a_token:.2f} a token."
    yield f"Types by frequency: {_bins(types, _FREQUENCIES)}."
    yield f"Words by number of types: {_bins(ambiguity, _AMBIGUITIES)}."
    yield (
        "Most ambiguous: " + ", ".join(f"{word} ({count})" for word, count in ambiguity.most_common(_SHOWN // 2)) + "."
    )
    yield "Most frequent types:"
    for type_, count in types.most_common(_SHOWN):
        yield f"  {count:>9,}  {count / tokens:6.1%}  {type_}"


def _bins(counts: Counter[str], bins: Iterable[tuple[int, int | None]]) -> str:
    return "; ".join(
        f"{low}{'' if low == high else f'-{high}' if high else '+'}: "
        f"{sum(low <= count <= (high or count) for count in counts.values()):,}"
        for low, high in bins
    )
