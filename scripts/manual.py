"""Hooks for MkDocs: the README is the front page, and the files of the repository that a page links to come along."""

import os
import re
from pathlib import Path

from mkdocs.structure.files import File

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
LINK = re.compile(r"(?<=\]\()(?!https?:|#)[^)#\s]+")


def place_of(path):
    """Where a file of the repository stands in the site."""
    if path.is_relative_to(DOCS):
        return path.relative_to(DOCS).as_posix()
    return "index.md" if path == ROOT / "README.md" else f"repository/{path.relative_to(ROOT).as_posix()}"


def source_of(place):
    if place.startswith("repository/"):
        return ROOT / place.removeprefix("repository/")
    return ROOT / "README.md" if place == "index.md" else DOCS / place


def linked_files(page):
    targets = ((page.parent / link).resolve() for link in LINK.findall(page.read_text("utf-8")))
    return [target for target in targets if target.is_file()]


def on_files(files, config):
    paths = [ROOT / "README.md", *DOCS.rglob("*.md")]
    for path in paths:
        if not path.is_relative_to(DOCS):
            files.append(File.generated(config, place_of(path), abs_src_path=str(path)))
        if path.suffix == ".md":
            paths += [target for target in dict.fromkeys(linked_files(path)) if target not in paths]
    return files


def on_page_markdown(markdown, page, **_):
    source, folder = source_of(page.file.src_uri), Path(page.file.src_uri).parent

    def moved(link):
        target = (source.parent / link[0]).resolve()
        return Path(os.path.relpath(place_of(target), folder)).as_posix() if target.is_file() else link[0]

    return LINK.sub(moved, markdown)
