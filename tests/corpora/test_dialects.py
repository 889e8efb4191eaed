import pytest

from lambent import LambentError
from lambent.corpora.sources import read_trees

PLAIN = """# text = "Hens" lay
1 " _ PUNCT _ _ 2 punct _ _
2 Hens _ NOUN _ _ 4 nsubj _ _
3 " _ PUNCT _ _ 2 punct _ _
4 lay _ VERB _ _ 0 root _ _"""
COMMENT, *ROWS = [line.split() if line[0] != "#" else [line] for line in PLAIN.splitlines()]


def trees(tmp_path, rows):
    (path := tmp_path / "trees.conll").write_text("".join("\t".join(row) + "\r\n" for row in rows))
    return list(read_trees(path))


def saved(row, everything):
    cells = [*row, *[""] * (10 - len(row))]
    return ['"' + cell.replace('"', '""') + '"' if cell and (everything or '"' in cell) else cell for cell in cells]


@pytest.mark.parametrize(
    "rows",
    [
        [COMMENT, *([*row[:8], *row[6:8]] for row in ROWS)],
        [
            ["# global.columns = ID FORM DEPREL HEAD UPOS X:Y"],
            COMMENT,
            *([*r[:2], r[7], r[6], r[3], "*"] for r in ROWS),
        ],
        [saved(row, False) for row in (COMMENT, *ROWS, [])],
        [saved(row, True) for row in (COMMENT, *ROWS, [])],
    ],
)
def test_dialects_of_conll_read_as_the_plain_file(tmp_path, rows):
    assert trees(tmp_path, rows) == trees(tmp_path, [COMMENT, *ROWS])


def test_columns_without_a_tree_are_named(tmp_path):
    with pytest.raises(LambentError, match="line 1: a tree needs the column HEAD"):
        trees(tmp_path, [["# global.columns = ID FORM"], ["1", "Hens"]])


def test_both_versions_of_the_meaning_bank(tmp_path):
    rows = [["Hens", "hen", "CON", "n", "hen.n.01", "[]"], ["lay", "lay", "ENS", r"s:dcl\np", "O", "[Agent]"]]
    [third], [fourth] = trees(tmp_path, rows), trees(tmp_path, [[row[0], *row] for row in rows])
    assert third == fourth
    assert [(token.lemma, token.tag) for token in third.tokens] == [("hen", "CON"), ("lay", "ENS")]
