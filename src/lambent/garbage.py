"""The garbage collector's settings, for processes that are lambent's own and not a caller's."""

import gc


def collect_rarely() -> None:
    """Parsers make many objects and few cycles. By default, looking for cycles takes up to a quarter of their time."""
    gc.set_threshold(300_000, 10, 10)
