"""The task that gives all that the page shows of one reading."""

from typing import cast

from lambent.calculi import CALCULI
from lambent.checking import check_record
from lambent.formats import lfg
from lambent.formats.pictures.phrases import names_of
from lambent.formats.pictures.picture import KINDS, Kind, Picture, draw
from lambent.formats.pictures.trees import UNFOLDED
from lambent.lfg.analysis import Analysis
from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.logic.terms import show_term
from lambent.record import Reading, Record
from lambent.web import analyses, banks
from lambent.web.catalogue import Catalogue
from lambent.web.messages import Draw, View, Word


def view(catalogue: Catalogue, request: Draw) -> View:
    result = _result(catalogue, request)
    kinds = _kinds(result)
    shown = View(
        status=result.status,
        reason=result.reason,
        readings=len(result.readings),
        reading=max(0, min(request.reading, len(result.readings) - 1)),
        words=[Word(form=token.form) for token in result.tokens],
        typed=not isinstance(result, Analysis),
        kinds=kinds,
        kind=request.kind if request.kind in kinds else kinds[0],
    )
    if not result.readings:
        return shown
    picture: Picture | lfg.AnalysisPicture
    width = UNFOLDED if request.width == 0 else request.width
    if not isinstance(result, Analysis):
        reading = result.readings[shown.reading]
        shown.words, shown.facts = _words(result, reading), _facts(result, reading)
        picture = draw(result, cast(Kind, shown.kind), shown.reading, width)
    else:
        picture = lfg.draw(result, cast(lfg.Shown, shown.kind), shown.reading, width)
    shown.text, shown.svg, shown.latex = picture.text(), picture.svg(), picture.latex()
    return shown


def _result(catalogue: Catalogue, request: Draw) -> Record:
    match request.parse, request.prove, request.record:
        case parse, None, None if parse:
            return analyses.parse(catalogue, parse)
        case None, prove, None if prove:
            return analyses.prove(prove)
        case None, None, fetch if fetch:
            check_record(record := banks.fetch(catalogue.index(fetch.bank), fetch.number))
            return record
    raise LambentError("give exactly one of parse, prove and record")


def _kinds(result: Record) -> list[str]:
    if isinstance(result, Analysis):
        has_glue = any(reading.glue for reading in result.readings)
        return ["fstructure", "cstructure"] + ["fragments"] * (result.fragments is not None) + ["glue"] * has_glue
    return [kind for kind in KINDS if kind != "gentzen" or not CALCULI[result.calculus].combinatory]


def _words(record: Record, reading: Reading) -> list[Word]:
    return [
        Word(form=name, type=show_type(type_, record.calculus), shown=show_type(type_, record.calculus, True))
        if type_
        else Word(form=name)
        for name, type_ in zip(names_of(record), reading.types, strict=True)
    ]


def _facts(record: Record, reading: Reading) -> dict[str, str]:
    facts = {
        "Type": show_type(reading.goal, record.calculus, unicode=True),
        "Term": show_term(reading.term, names_of(record)),
        "Meaning": reading.meaning,
        "Log probability": f"{reading.score:.3g}" if reading.score else None,
    }
    return {name: fact for name, fact in facts.items() if fact}
