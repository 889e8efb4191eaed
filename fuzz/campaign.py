"""Fuzz the readers with atheris, and print a table of what was tried and found.

    python fuzz/campaign.py [TARGET...] [--seconds 10] [--seed 1] [--found FOLDER]

Each kind of fault is reported once, and the input that showed it is saved. An input that takes more than `--patience`
seconds of CPU counts as a fault. `--replay FILE` runs a saved input again, with its traceback.
"""

import argparse
import os
import random
import signal
import sys
import time
import traceback
from pathlib import Path

import atheris
from mutations import mutate

with atheris.instrument_imports(include=["lambent"]):
    from targets import TARGETS, attempt

_LONGEST = 100_000  # bytes of an input


class TooSlowError(BaseException):
    """Not an `Exception`, so that no reader can catch it."""


def give_up(*_):
    raise TooSlowError


def fuzz(name, options):
    """Run one target until its time is up. libFuzzer never returns, so this ends the process."""
    target, kinds, counts = TARGETS[name], set(), {"tried": 0, "read": 0}
    with atheris.instrument_imports(include=["lambent"]):  # readers and writers are imported on first use
        for seed in target.seeds:
            attempt(target, seed)
    signal.signal(signal.SIGVTALRM, give_up)
    end = time.process_time() + options.seconds

    def test(data):
        counts["tried"] += 1
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, options.patience)
            counts["read"] += attempt(target, data)
        except (Exception, TooSlowError) as error:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            report(error, data)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.process_time() > end:
            print(f"| {name} | {counts['tried']:,} | {counts['read']:,} | {len(kinds)} |", flush=True)
            os._exit(bool(kinds))

    def report(error, data):
        *_, (frame, line) = (f for f in traceback.walk_tb(error.__traceback__) if f[0].f_code.co_name != "give_up")
        place = f"{Path(frame.f_code.co_filename).name}:{line}"
        if (kind := (type(error), "" if isinstance(error, RecursionError | TooSlowError) else place)) not in kinds:
            kinds.add(kind)
            options.found.mkdir(exist_ok=True)
            (path := options.found / f"{name}-{len(kinds)}").write_bytes(data)
            print(f"{path}: {type(error).__name__} at {place}: {str(error)[:150]!r}", flush=True)

    def mutator(data, longest, seed):
        rng = random.Random(seed)
        data = data if data and rng.random() < 0.6 else rng.choice(target.seeds)
        return (atheris.Mutate(data, len(data) + 20) if rng.random() < 0.2 else mutate(data, rng))[:longest]

    flags = [f"-seed={options.seed}", f"-max_len={_LONGEST}", "-len_control=0", "-verbosity=0", "-close_fd_mask=2"]
    atheris.Setup([sys.argv[0], *flags], test, custom_mutator=mutator)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=10, help="of CPU, for each target")
    parser.add_argument("--patience", type=float, default=3, help="seconds of CPU, for one input")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--found", type=Path, default=Path("found"))
    parser.add_argument("--replay", type=Path)
    options = parser.parse_args()
    if options.replay:
        attempt(TARGETS[options.replay.name.rpartition("-")[0]], options.replay.read_bytes())
        return 0
    if unknown := set(options.targets) - TARGETS.keys():
        parser.error(f"there is no target {min(unknown)}")
    print("| Reader | Inputs | Of which read | Kinds of fault |\n|---|---|---|---|", flush=True)
    failed = False
    for name in options.targets or TARGETS:
        if not os.fork():
            fuzz(name, options)
        failed |= bool(os.wait()[1])
    return failed


if __name__ == "__main__":
    sys.exit(main())
