"""The garbage collector's settings, for processes that are lambent's own and not a caller's."""

import gc


def collect_rarely() -> None:
    """Look at young objects while they are still in the processor's cache, and hardly ever at the large tables.

    By default, looking for cycles takes up to a quarter of a parser's time.
    """
    gc.set_threshold(3000, 300, 10)
