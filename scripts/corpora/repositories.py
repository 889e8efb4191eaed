"""The files of a public repository at one commit, read from a clone that is made when it is first needed."""

import re
import subprocess
from pathlib import Path

HOST = "https://github.com"


class Clones:
    """Bare clones in `folder`, as OWNER/REPOSITORY."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def files(self, source: str) -> dict[str, bytes]:
        """For `OWNER/REPOSITORY COMMIT PATTERN`, the files whose whole path matches that regular expression."""
        repository, commit, pattern = source.split(maxsplit=2)
        clone = self.folder / repository
        if not clone.exists():
            subprocess.run(
                ["git", "clone", "--bare", "--filter=blob:limit=20m", f"{HOST}/{repository}", clone], check=True
            )
        git = ["git", "--git-dir", clone]
        listed = subprocess.check_output([*git, "ls-tree", "-rz", commit], encoding="utf-8").split("\0")[:-1]
        entries = (entry.split(maxsplit=3) for entry in listed)
        blobs = {
            path: blob for mode, _, blob, path in entries if mode.startswith("100") and re.fullmatch(pattern, path)
        }
        if not blobs:
            raise SystemExit(f"{repository} has no file like {pattern} at {commit}")
        asked = "".join(f"{blob}\n" for blob in blobs.values()).encode()
        answer, at, files = subprocess.check_output([*git, "cat-file", "--batch"], input=asked), 0, {}
        for path in blobs:
            start = answer.index(b"\n", at) + 1
            if not (size := answer[at:start].split()[-1]).isdigit():
                raise SystemExit(f"the clone {clone} lacks {path}")
            files[path], at = answer[start : start + int(size)], start + int(size) + 1
        return files

    def lines(self, source: str) -> list[str]:
        """The lines of all those files, in the order of their names."""
        return [line.decode(errors="replace") for data in self.files(source).values() for line in data.splitlines()]
