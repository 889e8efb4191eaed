"""An output file that takes its name only when it is complete, and that a broken run can go on with.

The data grows in `NAME.partial`. Every second or so `NAME.progress` records how much of it is sound, which job made
it, and a digest of the input so far.
"""

import hashlib
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from time import monotonic

import msgspec

from lambent.files import FilePath, explained, open_like, write_atomically
from lambent.logic.errors import LambentError
from lambent.run.job import Assembler, Result

FORMAT = 1
INTERVAL = 1.0  # seconds between checkpoints
_RESTS = 20  # times as long as the last one took, if that is more: a lexicon's counts can be large


class Checkpoint(msgspec.Struct, frozen=True):
    """The first `size` bytes are what `job` made of the first `items` items, whose digest is `input`.

    The `counts` are those of single batches until they are added up, which costs too much to do for each.
    """

    format: int
    job: str
    items: int = 0
    input: str = ""
    size: int = 0
    counts: tuple[Mapping[str, int], ...] = ()

    def total(self) -> Counter[str]:
        total: Counter[str] = Counter()
        for counts in self.counts:
            total.update(counts)
        return total


def working_files(path: FilePath) -> tuple[Path, Path]:
    """Where a run keeps its data and its checkpoint until it is complete."""
    target = Path(path).resolve()
    return target.with_name(f"{target.name}.partial"), target.with_name(f"{target.name}.progress")


class ResumableFile:
    """Perhaps `resume`, then `add` results, and end with `finish` or `abandon`.

    What a broken run has left stays until the first result comes, so a run that cannot start destroys nothing.
    """

    def __init__(self, path: FilePath, job: str, header: bytes) -> None:
        self.name, self.target = path, Path(path).resolve()
        self.partial, self.progress = working_files(path)
        self.reached, self.digest, self.due = Checkpoint(FORMAT, job), hashlib.sha256(), monotonic() + INTERVAL
        self.header, self.begun, self.failed = header, False, False
        with explained(path):
            self.stream = open_like(self.partial, "a+b", self.target)
        if sys.platform != "win32":
            try:
                os.lockf(self.stream.fileno(), os.F_TLOCK, 0)  # from here to the end, wherever that comes to be
            except (BlockingIOError, PermissionError):
                self.stream.close()
                raise LambentError("another run is writing this file", str(path)) from None

    def resume(self, items: Iterator[object]) -> None:
        """Take from `items` those that are done. Without a checkpoint, that is none."""
        if not self.progress.exists():
            return
        with explained(self.name):
            saved = self._saved()
            self._note(islice(items, saved.items))
            if self.digest.hexdigest() != saved.input:
                raise self._refusal("the broken run had other input")
            self.stream.truncate(saved.size)
        if saved.items:
            self.reached, self.begun = saved, True

    def add(self, batch: list[object], result: Result) -> None:
        with self._writing():
            self._begin()
            self.stream.write(result.data)
            self.stream.flush()
            self._note(batch)
            last, counts = self.reached, (*self.reached.counts, result.counts)
            done, size = last.items + len(batch), last.size + len(result.data)
            # One assignment, so that Ctrl-C finds either all of this batch recorded or none of it.
            self.reached = Checkpoint(FORMAT, last.job, done, self.digest.hexdigest(), size, counts)
            if batch and monotonic() >= self.due:
                self._save()

    def finish(self, footer: bytes, assemble: Assembler | None) -> None:
        with self._writing():
            self._begin()
            self.stream.write(footer)
            self.stream.flush()
            if assemble:
                self._assemble(assemble)
                return
            os.fsync(self.stream.fileno())
            if self.target.exists():
                self.partial.chmod(self.target.stat().st_mode)
            self.progress.unlink(missing_ok=True)
            if sys.platform == "win32":  # which cannot rename an open file; elsewhere, closing would lift the lock
                self.stream.close()
            self.partial.replace(self.target)
            self.stream.close()

    def abandon(self, keep: bool) -> bool:
        """Stop, and say whether there is something to resume. A run that has no checkpoint yet gets one if `keep`."""
        if self.reached.items and (keep or self.failed or self.progress.exists()):
            with suppress(OSError, LambentError):  # on a full disk, the last checkpoint still stands
                self._save()
        with suppress(OSError):
            self.stream.close()
        with suppress(FileNotFoundError):
            if not self.progress.exists() and (self.begun or not self.partial.stat().st_size):
                self.partial.unlink()
        return bool(self.reached.items) and self.progress.exists()

    def _begin(self) -> None:
        if not self.begun:
            self.begun = True
            self.progress.unlink(missing_ok=True)
            self.stream.truncate(0)
            self.add([], Result(self.header))

    def _assemble(self, assemble: Assembler) -> None:
        self._save()
        self.stream.seek(0)
        with write_atomically(self.name) as document:
            document.writelines(assemble(self.stream))
        self.progress.unlink()
        self.stream.close()
        self.partial.unlink()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Count a failure to write, such as a full disk, as one that is worth resuming after."""
        with explained(self.name):
            try:
                yield
            except OSError:
                self.failed = True
                raise

    def _note(self, items: Iterable[object]) -> None:
        for item in items:
            self.digest.update(f"{item!r}\n".encode(errors="backslashreplace"))

    def _save(self) -> None:
        start = monotonic()
        self.reached = msgspec.structs.replace(self.reached, counts=(self.reached.total(),))
        os.fsync(self.stream.fileno())
        with write_atomically(self.progress, like=self.partial) as stream:
            stream.write(msgspec.json.encode(self.reached))
        self.due = monotonic() + max(INTERVAL, _RESTS * (monotonic() - start))

    def _saved(self) -> Checkpoint:
        try:
            saved = msgspec.json.decode(self.progress.read_bytes(), type=Checkpoint)
        except msgspec.DecodeError:
            raise self._refusal(f"{self.progress.name} is damaged") from None
        if (saved.format, saved.job) != (FORMAT, self.reached.job):
            raise self._refusal("the broken run had other options, another model or grammar, or another lambent")
        if not 0 <= saved.size <= self.partial.stat().st_size or saved.items < 0:
            raise self._refusal(f"{self.partial.name} is missing or cut short")
        return saved

    def _refusal(self, cause: str) -> LambentError:
        return LambentError(f"cannot resume, because {cause}; run without --resume to start again", str(self.name))
