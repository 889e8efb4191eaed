"""Tag raw French text with the formulas that the network is sure of, which is all that finding frames needs.

python scripts/french/tagged.py MODEL TEXT... > tagged.jsonl
"""

import sys
from itertools import islice

from lambent.bank import encode_record
from lambent.files import read_lines
from lambent.network.model import Model
from lambent.network.scorer import Network
from lambent.record import Record
from lambent.text.tokeniser import Tokeniser

SURE = -0.5  # in log probability

network, tokenise = Network(Model(sys.argv[1])), Tokeniser("fr", {})
lines = (line.strip() for path in sys.argv[2:] for line in read_lines(path))
while chunk := list(islice(lines, 5000)):
    records = [
        Record(id="", text=line, calculus="lambek", status="tagged", tokens=tokenise(line)) for line in chunk if line
    ]
    for batch in network.annotate(records):
        scores = batch.tags["type"]
        for row, best, sure in zip(batch.rows, scores.argmax(-1).tolist(), scores.max(-1) > SURE, strict=True):
            for token, choice, is_sure in zip(records[row].tokens, best, sure, strict=True):
                token.supertags = [(network.types[choice], 1.0)] if is_sure else None
    sys.stdout.buffer.writelines(encode_record(record) + b"\n" for record in records)
