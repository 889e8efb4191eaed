"""`lambent serve`: the web page and its JSON API."""

import os
import socket
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from lambent.cli._files import FILE
from lambent.extras import require
from lambent.logic.errors import LambentError


@click.command()
@click.option("--bank", "banks", type=FILE, multiple=True, metavar="FILE", help="A bank to search; may be repeated.")
@click.option("--model", "models", type=FILE, multiple=True, metavar="DIR", help="A further model; may be repeated.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 86400, min_open=True),
    default=20,
    show_default=True,
    metavar="SECONDS",
    help="For one request.",
)
@click.option("-j", "--jobs", type=click.IntRange(1, 1024), default=2, show_default=True, help="Worker processes.")
def serve(banks: tuple[str, ...], models: tuple[str, ...], host: str, port: int, time_limit: float, jobs: int) -> None:
    """Serve a page on which to parse text, test entailments, prove sequents, try grammars and search banks.

    \b
    Example:
      lambent serve --bank bank.jsonl
    """
    require("web", "fastapi", "uvicorn")
    import uvicorn

    from lambent.api.source import Source
    from lambent.web.app import create_app
    from lambent.web.catalogue import Catalogue
    from lambent.web.guards import is_loopback
    from lambent.web.workers import TaskPool

    with _listen(host, port) as listener, TemporaryDirectory(prefix="lambent-") as spare:
        folders = _by_name(models)
        for folder in folders.values():
            Source(model=folder).tokeniser()  # so that a broken model is reported now
        indexes = {name: _index(bank, Path(spare)) for name, bank in _by_name(banks).items()}
        address, port = listener.getsockname()[:2]
        if not (local := is_loopback(address)):
            click.echo("Warning: anyone who can reach this address can use the server and read its banks.", err=True)
        app = create_app(Catalogue(folders, indexes), TaskPool(jobs, time_limit), local)
        click.echo(
            f"Serving on http://{f'[{address}]' if ':' in address else address}:{port}/ (Ctrl-C stops)", err=True
        )
        try:
            uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "the address is not known"
        raise LambentError(f"cannot listen on {host}, port {port}: {cause}; see --host and --port") from None


def _by_name(paths: Iterable[str]) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for path in map(Path, paths):
        if named.setdefault(path.resolve().name, path) != path:
            raise LambentError(f"the page could not tell this from {named[path.resolve().name]}: rename one", str(path))
    return named


def _index(bank: Path, spare: Path) -> Path:
    """Index a bank now, since that may take longer than a request may."""
    from lambent.cli.search import indexing
    from lambent.search.index import open_index, usual_place

    if not bank.is_file():
        raise LambentError("there is no such file", str(bank))
    path = usual_place(bank) or spare / bank.name
    open_index(bank, path, indexing(bank)).close()
    return path
