"""The figures of docs/figures/formats.md: how much of a bank each format holds, and how much its consumer loads.

    python benchmarks/consumers.py BANK FORMAT...

The consumers are those of the tests: lambeq, depccg, conllu and SWI-Prolog must be installed for their formats.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from lambent.bank import read_bank
from lambent.formats.registry import FORMATS, entry, frame

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from formats import consumers, modal_logic


def diagrams(path):
    """Each tree that lambeq turns into a diagram; its errors are printed."""
    for number, tree in enumerate(consumers.lambeq_trees(path), 1):
        try:
            yield tree and tree.to_diagram() is not None
        except Exception as error:
            print(f"  line {number}: {type(error).__name__}: {str(error)[:100]}")


def measure(records, name, folder):
    started = time.process_time()
    entries = [entry(record, number, name) for number, record in enumerate(records, 1)]
    seconds = time.process_time() - started
    header, footer = frame(name)
    path = folder / f"bank{FORMATS[name].suffix}"
    path.write_bytes(header + b"".join(data for data, _ in entries) + footer)
    load = {"lambeq": diagrams, "aethel": modal_logic.aethel}.get(name) or getattr(consumers, name)
    loaded = sum(map(bool, load(path)))
    readings = sum(len(record.readings) for record in records)
    print(f"{name}: {len(records)} sentences, {readings} readings, {loaded} loaded; {len(records) / seconds:,.0f}/s")
    for reason, count in Counter(reason for _, reasons in entries for reason in reasons).most_common():
        print(f"  {count} left out: {reason}")


if __name__ == "__main__":
    bank = list(read_bank(sys.argv[1]))
    with tempfile.TemporaryDirectory() as temporary:
        for format_ in sys.argv[2:]:
            measure(bank, format_, Path(temporary))
