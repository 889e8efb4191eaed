r"""The arcs of a Lambek proof as the chart scores them: one head for each word.

A functor heads its arguments, except that a modifier, a determiner or a full stop depends on its argument.
A functor that a non-logical rule has made is a modifier.

>>> from lambent.calculi.lambek.supertags import formula
>>> from lambent.logic.terms import App
>>> tags = [formula(text) for text in ("np/n", "n", r"np\s")]
>>> attachments(App(Word(2), App(Word(0), Word(1))), [*tags, None])
[1, 2, -1, 2]
"""

from collections.abc import Sequence
from itertools import zip_longest

from lambent.calculi.lambek.supertags import passes_head, scheme
from lambent.logic.terms import Rule, Term, Word, parts, spine
from lambent.logic.types import Type, arrows


def attachments(term: Term, tags: Sequence[Type | None]) -> list[int]:
    """The head of each token, given its supertag; -1 for the root."""
    heads: list[int | None] = [None] * len(tags)

    def head_of(part: Term) -> int | None:
        functor, arguments = spine(part)
        head, tag = (functor.index, tags[functor.index]) if isinstance(functor, Word) else (None, None)
        slots = list(arrows(scheme(tag)))[: len(arguments)] if tag else []
        for argument, arrow in zip_longest([*parts(functor), *arguments], slots):
            if (dependent := head_of(argument)) is None or heads[dependent] is not None:
                continue
            if head is None or (passes_head(arrow) if arrow else isinstance(functor, Rule)):
                head, dependent = dependent, head
            if dependent is not None and dependent != head:
                heads[dependent] = head
        return head

    if (root := head_of(term)) is not None:
        heads[root] = -1
    return with_punctuation(heads)


def with_punctuation(heads: Sequence[int | None]) -> list[int]:
    """Attach each token that has no head, such as skipped punctuation, to the word before it or else to the first."""
    last = next((index for index, head in enumerate(heads) if head is not None), -1)
    filled = []
    for index, head in enumerate(heads):
        filled.append(last if head is None else head)
        last = last if head is None else index
    return filled
