"""The routes: the page, its files, and the JSON API, each operation of which hands a task to a worker."""

import mimetypes
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from lambent.logic.errors import LambentError
from lambent.web import analyses, banks, views
from lambent.web.catalogue import Catalogue
from lambent.web.guards import MAX_REQUEST_BYTES, guard
from lambent.web.messages import (
    About,
    Alternative,
    Draw,
    Entail,
    Fault,
    Fetch,
    Found,
    Judged,
    Paragraph,
    Parse,
    Parsed,
    Prove,
    Search,
    Types,
    View,
)
from lambent.web.workers import TaskPool

_STATIC = Path(__file__).parent / "static"
_DESCRIPTION = f"""Parse, prove, infer, draw and search. Send JSON of at most {MAX_REQUEST_BYTES >> 20} MB. A fault is
answered with `{{"detail": "its cause"}}`: the status is 422 for bad input and 504 past the time limit."""


def create_app(catalogue: Catalogue, workers: TaskPool, local: bool = True) -> FastAPI:
    """A `local` server refuses requests that call it by any other name than this machine's."""
    app = FastAPI(title="lambent", version=version("lambent"), description=_DESCRIPTION, docs_url=None, redoc_url=None)
    app.middleware("http")(partial(guard, local=local))
    app.exception_handler(LambentError)(_bad_input)
    app.exception_handler(RequestValidationError)(_bad_request)
    app.include_router(_api(catalogue, workers))
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and browsers then refuse the scripts
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.get("/", include_in_schema=False)(lambda: FileResponse(_STATIC / "index.html"))
    app.get("/docs", include_in_schema=False)(lambda: FileResponse(_STATIC / "docs.html"))
    return app


def _api(catalogue: Catalogue, workers: TaskPool) -> APIRouter:
    api = APIRouter(prefix="/api", responses={status: {"model": Fault} for status in (422, 504)})

    async def record_of(*task: Any) -> Response:
        return Response(await workers.run(analyses.encoded, *task), media_type="application/json")

    @api.get("/about")
    def about() -> About:
        """What this server offers."""
        return catalogue.about(workers.seconds)

    @api.post("/parse", response_model=Parsed)
    async def parse(request: Parse) -> Response:
        """The record of a sentence, as `lambent parse --format json` writes it; in LFG, as `lambent lfg` does."""
        return await record_of(analyses.parse, catalogue, request)

    @api.post("/sentences")
    async def sentences(request: Paragraph) -> list[str]:
        """The sentences of a text, each of which can then be parsed."""
        return await workers.run(analyses.sentences, catalogue, request)

    @api.post("/types")
    async def types(request: Types) -> list[Alternative]:
        """The types that a word of a sentence may have, most probable first."""
        return await workers.run(analyses.alternatives, catalogue, request)

    @api.post("/prove", response_model=Parsed)
    async def prove(request: Prove) -> Response:
        """The record of a sequent, as `lambent prove --format json` writes it."""
        return await record_of(analyses.prove, request)

    @api.post("/entail")
    async def entail(request: Entail) -> Judged:
        """Whether a hypothesis follows from a premise, contradicts it or does neither, with the evidence."""
        return await workers.run(analyses.judge, request)

    @api.post("/search")
    async def search(request: Search) -> Found:
        """The counts and a part of the concordance for a query."""
        return await workers.run(banks.find, catalogue.index(request.bank), request)

    @api.post("/record", response_model=Parsed)
    async def record(request: Fetch) -> Response:
        """A record of a bank."""
        return await record_of(banks.fetch, catalogue.index(request.bank), request.number)

    @api.post("/draw")
    async def draw(request: Draw) -> View:
        """One reading of a sentence, a sequent or a bank's record, as terminal text, SVG and LaTeX."""
        return await workers.run(views.view, catalogue, request)

    return api


def _bad_input(_: Request, error: LambentError) -> Response:
    return JSONResponse(Fault(detail=str(error), line=error.line).model_dump(exclude_none=True), 422)


def _bad_request(request: Request, error: RequestValidationError) -> Response:
    faults = (f"{'.'.join(map(str, fault['loc'][1:])) or 'the request'}: {fault['msg']}" for fault in error.errors())
    return _bad_input(request, LambentError("; ".join(faults)[:1000].encode(errors="replace").decode()))
