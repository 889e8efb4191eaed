"""What the tokeniser and the sentence splitter know of a language: its table `tokens.toml`."""

from functools import cache

import msgspec

from lambent.bundle import language_table


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The patterns are regular expressions, matched against clean characters without regard to case.

    `abbreviations` keep their full stop, and end no sentence unless they are also `final`. Those `before_numbers`
    are otherwise words (`No. 5`). Initials end a sentence only before one of the `openers`, which start no name.
    A sentence starts in lower case only after one that did, or with a `reduced` word (`'s ochtends`).
    No abbreviation ends one before `continuations` (`3 mln. Euro`), or in an `adverbial` that opens a clause.

    A word that matches `whole` is never split. Otherwise `prefixes` (`l'`) and `suffixes` (`n't`) are split off it,
    and it is cut around each of its `infixes`. A match of `spaced` (`4 000`) is read without its spaces. Before
    one of the `conjunctions`, a word keeps a hyphen at its end (`pre- and post-war`). At the end of a line, a hyphen
    that `hyphenated` finds is the word's own.
    """

    abbreviations: frozenset[str] = frozenset()
    final: frozenset[str] = frozenset()
    before_numbers: frozenset[str] = frozenset()
    openers: frozenset[str] = frozenset()
    continuations: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()
    reduced: tuple[str, ...] = ()
    adverbial: str = ""
    hyphenated: str = ""
    spaced: str = ""
    whole: str = ""
    prefixes: str = ""
    suffixes: str = ""
    infixes: str = ""


@cache
def language(code: str) -> Language:
    """The table of a language. One without a table is split at white space and punctuation alone."""
    return msgspec.convert(language_table(code, "tokens.toml"), Language)
