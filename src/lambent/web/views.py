"""The task that gives all that the page shows of one reading."""

from lambent.calculi import CALCULI
from lambent.checking import check_record
from lambent.formats.dispatch import draw
from lambent.formats.pictures.figure import Figure
from lambent.formats.pictures.phrases import names_of
from lambent.formats.pictures.picture import KINDS
from lambent.formats.pictures.trees import UNFOLDED
from lambent.grammars.listing import first_readings
from lambent.lfg.analysis import Analysis
from lambent.limits import MAX_READINGS
from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.logic.terms import show_term
from lambent.record import Record
from lambent.web import analyses, banks
from lambent.web.catalogue import Catalogue
from lambent.web.messages import Draw, Parse, View, Word

_ALL = {"nbest": MAX_READINGS}


def view(catalogue: Catalogue, request: Draw) -> View:
    result, more = _result(catalogue, request)
    number = max(0, min(request.reading, len(result.readings) - 1))
    kinds = _kinds(result, number)
    shown = View(
        id=result.id,
        status=result.status,
        reason=result.reason,
        warnings=analyses.warnings(request.parse) if request.parse else [],
        readings=len(result.readings),
        more=more,
        reading=number,
        words=_words(result, number),
        typed=not isinstance(result, Analysis),
        facts={name: fact for name, fact in _facts(result, number).items() if fact},
        kinds=kinds,
        kind=request.kind if request.kind in kinds else kinds[0],
    )
    if result.readings or shown.kind in ("drs", "nearest"):
        for_paper = UNFOLDED if request.width == 0 else None  # a page of LaTeX is not as wide as a window
        picture = _picture(result, shown, request.width or for_paper)
        shown.text, shown.svg, shown.latex = picture.text(), picture.svg(), _picture(result, shown, for_paper).latex()
    return shown


def _result(catalogue: Catalogue, request: Draw) -> tuple[Record, bool]:
    """The record, and whether it may have further readings."""
    match request.parse, request.prove, request.record:
        case parse, None, None if parse:
            if request.count and _is_listed(parse):
                return _first(analyses.parse(catalogue, parse.model_copy(update=_ALL)), parse.nbest)
            record = analyses.parse(catalogue, parse)
            if isinstance(record, Analysis):
                return record, record.count > len(record.readings)
            return record, len(record.readings) == parse.nbest
        case None, prove, None if prove:
            if request.count:
                return _first(analyses.prove(prove.model_copy(update=_ALL)), prove.nbest)
            return (record := analyses.prove(prove)), len(record.readings) == prove.nbest
        case None, None, fetch if fetch:
            check_record(record := banks.fetch(catalogue.index(fetch.bank), fetch.number))
            return record, False
    raise LambentError("give exactly one of parse, prove and record")


def _is_listed(parse: Parse) -> bool:
    """Whether readings are counted by listing them. A model has no end of them, and LFG counts its own."""
    return parse.grammar is not None and parse.formalism != "lfg"


def _first(record: Record, nbest: int) -> tuple[Record, bool]:
    first = first_readings(record, nbest)
    return first, bool(first.readings and first.reason)


def _kinds(result: Record, number: int) -> list[str]:
    if isinstance(result, Analysis):
        if result.nearest and not result.readings:
            return ["nearest"]
        has_glue = any(reading.glue for reading in result.readings)
        return ["fstructure", "cstructure"] + ["fragments"] * (result.fragments is not None) + ["glue"] * has_glue
    if result.drs:
        return ["drs"]
    kinds: list[str] = [kind for kind in KINDS if kind != "gentzen" or not CALCULI[result.calculus].combinatory]
    return kinds + ["drs"] * bool(result.readings and result.readings[number].drs)


def _picture(result: Record, shown: View, width: float | None) -> Figure:
    if shown.kind == "nearest":  # which is what an analysis without a reading draws
        return draw(result, width=width)
    return draw(result, shown.kind, shown.reading, width)


def _words(record: Record, number: int) -> list[Word]:
    if isinstance(record, Analysis) or not record.readings:
        return [Word(form=form) for form in record.words]
    return [
        Word(form=name, type=show_type(type_, record.calculus), shown=show_type(type_, record.calculus, True))
        if type_
        else Word(form=name)
        for name, type_ in zip(names_of(record), record.readings[number].types, strict=True)
    ]


def _facts(record: Record, number: int) -> dict[str, str | None]:
    if isinstance(record, Analysis):
        return {"Meaning": "\n".join(record.readings[number].meanings) if record.readings else None}
    if not record.readings:
        return {"Meaning": record.meaning or None}
    reading, names = record.readings[number], names_of(record)
    return {
        "Meaning": reading.meaning,
        "Other scopes": "\n".join(reading.scopes),
        "Guessed": ", ".join(names[index] for index in record.guessed or ()) if number == 0 else None,
        "Type": show_type(reading.goal, record.calculus, unicode=True),
        "Term": show_term(reading.term, names),
        "Confidence": None if reading.confidence is None else f"{reading.confidence:.2f}",
        "Log probability": f"{reading.score:.3g}" if reading.score else None,
    }
