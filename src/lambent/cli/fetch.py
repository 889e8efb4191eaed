"""`lambent fetch`: download open corpora."""

from collections.abc import Collection
from pathlib import Path

import click


@click.command()
@click.argument("names", metavar="[CORPUS]...", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="corpora",
    envvar="LAMBENT_CORPORA",
    help="The folder to fill. [default: $LAMBENT_CORPORA, or corpora]",
)
@click.option("--mirror", metavar="URL", help="A server with the same files, at URL/OWNER/REPOSITORY/COMMIT/PATH.")
def fetch(names: tuple[str, ...], output: Path, mirror: str | None) -> None:
    """Download open corpora from pinned sources, and check their checksums.

    CORPUS is a name such as pl/ud-lfg, a language such as pl, or `all`. Without one, the corpora are listed.
    `wordnet` goes where NLTK keeps its data ($NLTK_DATA, or ~/nltk_data); with -o or `all`, into nltk_data there.

    \b
    Example:
      lambent fetch pl/ud-lfg -o corpora
    """
    from tqdm import tqdm

    from lambent.corpora.fetching import HOST, catalogue, fetch_file

    corpora = catalogue()
    if not names:
        for name, corpus in corpora.items():
            megabytes = sum(file.size for file in corpus.files) / 1e6
            click.echo(f"{name:14} {megabytes:5.1f} MB  {corpus.licence:13} {corpus.about}")
    for name in dict.fromkeys([found for wanted in names for found in _matching(wanted, corpora)]):
        corpus = corpora[name]
        folder = _nltk_data(output, names) / "corpora" if corpus.for_nltk else output / name
        size = sum(file.size for file in corpus.files)
        with tqdm(desc=name, total=size, unit="B", unit_scale=True, leave=False, disable=None) as bar:
            fetched = sum(fetch_file(corpus, file, folder, mirror or HOST, bar.update) for file in corpus.files)
        present = len(corpus.files) - fetched
        click.echo(f"{folder}: {fetched} fetched, {present} already there. Licence: {corpus.licence}.", err=True)


def _nltk_data(output: Path, names: Collection[str]) -> Path:
    from lambent.wordnet import data_folders

    is_named = click.get_current_context().get_parameter_source("output") is click.core.ParameterSource.COMMANDLINE
    return output / "nltk_data" if is_named or "all" in map(str.lower, names) else data_folders()[0]


def _matching(wanted: str, names: Collection[str]) -> list[str]:
    key = wanted.lower().strip("/")
    if found := [name for name in names if key in ("all", name, *name.split("/"))]:
        return found
    raise click.UsageError(f"there is no corpus `{wanted}`; there are {', '.join(names)}")
