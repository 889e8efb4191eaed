"""An LFG analysis as one line of JSON.

>>> print(to_json(Analysis(id="1", text="", status="empty")).decode())
{"format":1,"id":"1","text":"","calculus":"lfg","status":"empty","reason":null,"tokens":[],"readings":[]}
"""

from typing import Any

import msgspec

from lambent.bank import encode_record
from lambent.lfg.analysis import Analysis, Structures
from lambent.lfg.fstructures import Constituent, FStructure, FValue, SemanticForm

FORMAT = 1


def to_json(analysis: Analysis) -> bytes:
    record: dict[str, Any] = {
        "format": FORMAT,
        "id": analysis.id,
        "text": analysis.text,
        "calculus": "lfg",
        "status": analysis.status,
        "reason": analysis.reason,
        "tokens": analysis.tokens,
        "readings": [_reading(reading) for reading in analysis.readings],
    }
    if analysis.count > len(analysis.readings) or analysis.suboptimal:
        record |= {"count": analysis.count, "suboptimal": analysis.suboptimal}
    if analysis.nearest:
        record["nearest"] = _constituent(analysis.nearest, {})
    if analysis.fragments:
        record |= {"pieces": analysis.pieces, "fragments": _value(analysis.fragments, {})}
    return msgspec.json.encode(record)


def _reading(reading: Structures) -> dict[str, Any]:
    numbers: dict[FStructure, int] = {}
    fstructure = _value(reading.fstructure, numbers)
    found = {"fstructure": fstructure, "cstructure": _constituent(reading.cstructure, numbers), "marks": reading.marks}
    if reading.scopes:
        found["scopes"] = [[numbers.get(wide), numbers.get(narrow)] for wide, narrow in reading.scopes]
    if reading.glue:
        found |= {"meanings": reading.meanings, "glue": msgspec.Raw(encode_record(reading.glue))}
    return found


def _value(value: FValue, numbers: dict[FStructure, int]) -> Any:
    """An f-structure is written out where it is first met, and is `{"ref": id}` after that."""
    if isinstance(value, str):
        return value
    if isinstance(value, SemanticForm):
        word = value.word if value.word >= 0 else None
        return {"lemma": value.lemma, "arguments": value.arguments, "nonthematic": value.nonthematic, "word": word}
    if value in numbers:
        return {"ref": numbers[value]}
    numbers[value] = number = len(numbers)
    attributes = {name: _value(inner, numbers) for name, inner in value.attributes.items()}
    members = {"members": [_value(member, numbers) for member in value.members]} if value.members else {}
    return {"id": number, "words": sorted(value.words), "attributes": attributes, **members}


def _constituent(node: Constituent, numbers: dict[FStructure, int]) -> dict[str, Any]:
    daughters = [_constituent(daughter, numbers) for daughter in node.daughters]
    return {
        "category": node.category,
        "start": node.start,
        "end": node.end,
        "fstructure": numbers.get(node.fstructure) if node.fstructure else None,
        **({"daughters": daughters} if daughters else {"form": node.form}),
    }
