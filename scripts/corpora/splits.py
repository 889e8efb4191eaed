"""The training, development and test parts of the Dutch and French treebanks, which have no official ones."""

import html
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from repositories import Clones

Files = Iterator[tuple[str, bytes]]
SPLITS = ("train", "dev", "test")
BRACKETS = {"-LRB-": "(", "-RRB-": ")"}


def split_of(number: int) -> str:
    return {0: "test", 1: "dev"}.get(number % 10, "train")


def letters(sentence: str) -> str:
    """What two copies of a sentence have in common, however they were tokenised."""
    return re.sub(r"[\W_]", "", sentence).lower()


def archive(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as out:
        for name, data in files.items():
            out.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def joined(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def alpino_sentence(tree: bytes) -> str:
    found = re.search(rb"<sentence[^>]*>(.*?)</sentence>", tree, re.DOTALL)
    encoding = "latin-1" if b"8859" in tree[:60] else "utf-8"
    return html.unescape(found[1].decode(encoding)) if found else ""


def alpino(clones: Clones, sources: dict[str, Any]) -> Files:
    """The news is split by the numbers of its files. No other part repeats a sentence of dev or test."""
    parts: dict[str, dict[str, bytes]] = {part: {} for part in (*SPLITS, "other", "more")}
    for path, tree in clones.files(sources["news"]).items():
        parts[split_of(int(PurePosixPath(path).stem))][path] = tree
    measured = {letters(alpino_sentence(tree)) for part in ("dev", "test") for tree in parts[part].values()}
    for part, trees in parts.items():
        for source in sources.get(part, ()):
            trees |= clones.files(source)
        kept = (
            path for path in trees if part in ("dev", "test") or letters(alpino_sentence(trees[path])) not in measured
        )
        yield f"nl/alpino/{part}.zip", archive({path.removeprefix("Treebank/"): trees[path] for path in kept})


def french(clones: Clones, sources: dict[str, str]) -> Files:
    """TLGbank is split by number, and every twentieth sentence is left out. Sequoia follows by its text."""
    formulas = {part: list[str]() for part in (*SPLITS, "")}
    for number, line in enumerate((line for line in clones.lines(sources["formulas"]) if "|" in line), 1):
        formulas["" if number % 20 == 5 else split_of(number)].append(line)
    parts = {_tagged_letters(line): part for part in ("train", "", "dev", "test") for line in formulas[part]}
    trees = clones.lines(sources["brackets"])
    proofs = {name: re.split(r"(?m)^(?=% \d+\. )", text) for name, text in _texts(clones, sources["proofs"]).items()}
    for part in SPLITS:
        lines = (line for line in formulas[part] if part != "train" or parts[_tagged_letters(line)] == part)
        yield f"fr/tlgbank/{part}.txt", joined(lines)
        yield (
            f"fr/sequoia/{part}.mrg",
            joined(tree for tree in trees if parts.get(_tree_letters(tree), "train") == part),
        )
        kept = {
            name: "".join(
                proof for proof in listed if proof and parts.get(_proof_letters(proof), "train") == part
            ).encode()
            for name, listed in proofs.items()
        }
        yield f"fr/tlgbank/proofs-{part}.zip", archive(kept)

    def in_train(sentence: re.Match[str]) -> str:
        words = letters(html.unescape(re.sub("<[^>]*>", "", sentence[0])))
        return sentence[0] if parts.get(words, "train") == "train" else ""

    xml = _texts(clones, sources["xml"])
    kept = {name: re.sub(r"(?s)<SENT\b.*?</SENT>\s*", in_train, text).encode() for name, text in xml.items()}
    yield "fr/sequoia/train-ftb-xml.zip", archive(kept)


def _texts(clones: Clones, source: str) -> dict[str, str]:
    return {PurePosixPath(path).name: data.decode() for path, data in clones.files(source).items()}


def _tagged_letters(line: str) -> str:
    return letters("".join(BRACKETS.get(word := item.partition("|")[0], word) for item in line.split()))


def _tree_letters(tree: str) -> str:
    return letters("".join(BRACKETS.get(word, word) for word in re.findall(r"([^\s()]+)\)", tree)))


def _proof_letters(proof: str) -> str:
    return letters(proof.partition("\n")[0].partition(". ")[2])
