"""The XML of the C&C parser: a `ccg` element for each reading.

Its readers count those elements, and fail on an empty one. So, as in depccg, a missing derivation is one leaf.

>>> print(entry(Record(id="a", text="", calculus="ccg", status="empty"), 2).text, end="")
<ccg sentence="2" id="1" status="omitted" reason="empty: the sentence has no proof">
<lf start="0" span="1" word="FAILED" lemma="FAILED" pos="XX" chunk="O" entity="O" cat="NP"/>
</ccg>
"""

from collections.abc import Sequence

from lambent.formats.derivations import binarised, candc_category, ccg_derivation, lemma_and_tag
from lambent.formats.elements import DECLARATION, element
from lambent.formats.entries import Entry, Omitted, entry_of, spell_readings
from lambent.logic.categories import NP
from lambent.logic.proofs import Proof, word
from lambent.record import Record, Token

HEADER, FOOTER = f"{DECLARATION}<candc>\n", "</candc>\n"


def entry(record: Record, number: int) -> Entry:
    trees = spell_readings(record, lambda reading: _tree(binarised(ccg_derivation(record, reading)), record.tokens))
    return entry_of("".join(f"{_ccg(tree, record, number, rank)}\n" for rank, tree in enumerate(trees, 1)), trees)


def _ccg(tree: str | Omitted, record: Record, number: int, rank: int) -> str:
    place = {"sentence": number, "id": rank}
    if isinstance(tree, Omitted):
        failed = _tree(word(0, NP), [Token("FAILED", 0, 0)])
        return element("ccg", {**place, "status": "omitted", "reason": tree.reason}, [failed])
    return element("ccg", {**place, "status": "glued" if record.status == "glued" else None}, [tree])


def _tree(step: Proof, tokens: Sequence[Token]) -> str:
    category = candc_category(step)
    if step.premises:
        return element("rule", {"type": step.rule, "cat": category}, [_tree(part, tokens) for part in step.premises])
    token = tokens[step.index or 0]
    lemma, tag = lemma_and_tag(token)
    annotations = {"word": token.form, "lemma": lemma, "pos": tag, "chunk": "O", "entity": "O"}
    return element("lf", {"start": step.index, "span": 1, **annotations, "cat": category})
