"""Make the folder of corpora that the models are trained on, from their public sources. It needs git.

    lambent fetch all -o CORPORA
    python scripts/corpora/make.py CORPORA CLONES [PREFIX...]

CLONES keeps the repositories. With prefixes such as `nl` or `fr/text`, only those files are made. One that is there
already is left alone.
"""

import re
import sys
import tomllib
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path, PurePosixPath

import splits
import texts
from repositories import Clones
from splits import archive, joined, letters

from lambent.files import write_atomically

SOURCES = tomllib.loads(Path(__file__).with_name("sources.toml").read_text("utf-8"))
ALPINO = [f"nl/alpino/{part}.zip" for part in (*splits.SPLITS, "other", "more")]
FRENCH = ["fr/sequoia/train-ftb-xml.zip"] + [
    name.format(part)
    for name in ("fr/tlgbank/{}.txt", "fr/tlgbank/proofs-{}.zip", "fr/sequoia/{}.mrg")
    for part in splits.SPLITS
]


def concatenation(clones: Clones, source: str) -> bytes:
    return b"".join(clones.files(source).values())


def without_measured(clones: Clones, source: str, others: str) -> bytes:
    """The trees in CoNLL-U whose sentences the `others` do not have."""

    def trees(source: str) -> Iterator[tuple[str, str]]:
        for tree in concatenation(clones, source).decode().strip().split("\n\n"):
            yield letters("".join(re.findall(r"(?m)^\d+\t([^\t]*)", tree))), tree

    taken = dict(trees(others))
    return joined(f"{tree}\n" for sentence, tree in trees(source) if sentence not in taken)


def flat_archive(clones: Clones, source: str) -> bytes:
    return archive({PurePosixPath(path).name: data for path, data in clones.files(source).items()})


@cache
def measured(clones: Clones) -> set[str]:
    """The sentences of the meaning bank's dev and test sets, many of which come from Tatoeba."""
    return {letters(line.partition("\t")[0]) for line in clones.lines(SOURCES["meanings"]["measured"])}


def raw_text(clones: Clones, name: str) -> bytes:
    """Each sentence once, and none that is measured on."""
    language, most = name.partition("/")[0], SOURCES["most_words"].get(name, sys.maxsize)

    def sentences() -> Iterator[str]:
        for kind, source in SOURCES["text"][name]:
            for data in clones.files(source).values():
                yield from map(str.strip, getattr(texts, kind)(data, language))

    kept, words = {}, 0
    for sentence in sentences():
        if words < most and sentence not in kept and letters(sentence) and letters(sentence) not in measured(clones):
            kept[sentence], words = None, words + len(sentence.split())
    return joined(kept)


def recipes(clones: Clones) -> dict[str, Callable[[], bytes]]:
    """How to make each file."""
    dutch = cache(lambda: dict(splits.alpino(clones, SOURCES["alpino"])))
    french = cache(lambda: dict(splits.french(clones, SOURCES["french"])))
    return {
        **{name: partial(concatenation, clones, source) for name, source in SOURCES["joined"].items()},
        **{name: partial(without_measured, clones, *pair) for name, pair in SOURCES["filtered"].items()},
        **{name: partial(flat_archive, clones, source) for name, source in SOURCES["archived"].items()},
        **{name: partial(raw_text, clones, name) for name in SOURCES["text"]},
        **{name: lambda name=name: dutch()[name] for name in ALPINO},
        **{name: lambda name=name: french()[name] for name in FRENCH},
        "meanings/pmb-en-long-dev.tsv.gz": lambda: joined(clones.lines(SOURCES["meanings"]["long"])[::4]),
    }


def main(folder: str, clones: str, *prefixes: str) -> None:
    for name, make in sorted(recipes(Clones(Path(clones))).items()):
        if name.startswith(prefixes or "") and not (path := Path(folder, name)).exists():
            data = make()
            path.parent.mkdir(parents=True, exist_ok=True)
            with write_atomically(path) as stream:
                stream.write(data)
            print(path)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
