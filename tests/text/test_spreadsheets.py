import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lambent import LambentError
from lambent.files import read_lines
from lambent.text.spreadsheets import is_table, table_rows

ROWS = [("17", 'He said "no", twice; then left.'), ("a8", "No cat sleeps.")]


def read(text, column="text"):
    return [(row.id, *row.cells) for row in table_rows(text.split("\n"), "table", [column])]


@pytest.mark.parametrize(
    "text",
    [
        'id,text\n17,"He said ""no"", twice; then left."\na8,No cat sleeps.',
        'sep=;\nOur text;;\n\n" Text ";ID;\n"He said ""no"", twice; then left.";17;\n;;\nNo cat sleeps.;a8;',
        'id\tnote\ttext\n17\t\tHe said "no", twice; then left.\nid\tnote\ttext\na8\t"x\tNo cat sleeps.',
        '```json\n# Our text\n{"ID": 17, "Text": "He said \\"no\\", twice; then left."}\n\n'
        '{"text": "No cat sleeps.", "id": "a8", "x": [1]}',
    ],
)
def test_ways_to_save_a_table(text):
    assert read(text) == ROWS


@given(st.lists(st.text('ab ,;"\n\t', min_size=1).map(lambda text: f"x{text}x"), max_size=4), st.sampled_from(",;"))
def test_what_the_csv_module_writes(cells, separator):
    csv.writer(out := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(
        [("n", "text"), *enumerate(cells)]
    )
    assert read(out.getvalue()) == [(str(number), cell) for number, cell in enumerate(cells, 1)]


def test_quotes_in_plain_tsv_swallow_no_row():
    texts = ['"Stop," he said.', '"It is late.', "It is cold.", 'Go home."']
    assert read("id\ttext\n" + "\n".join(f"7\t{text}" for text in texts)) == [("7", text) for text in texts]
    assert read('id\ttext\n7\t"two\nlines"\n8\t') == [("7", "two\nlines"), ("8", "")]


def test_one_column_needs_no_quotes():
    assert read('text\nYes, he did.\n"No, never."') == [("1", "Yes, he did."), ("2", "No, never.")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\nid,sentence\n1,Hi", "line 2: the table has no column `text`; it has `id`, `sentence`"),
        ("id,text\n1,Yes, he did.", "line 2: the row has 3 cells"),
        ('id,text\n1,"Yes\n2,No', "line 2: a cell that opens with a double quote"),
        ("text,Text\na,b", "two columns `text`"),
        ('{"text": "a"}\n{"txt": "b"}', "line 2: the table has no column `text`"),
        ('[{"text": "a"}]', "line 1: expected one JSON object"),
        ("\n", "empty"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(LambentError, match=message):
        read(text)


def test_a_packed_file_from_windows(tmp_path):
    (path := tmp_path / "Pairs.CSV.gz").write_bytes(gzip.compress("\ufeffPremise,Hypothesis\r\nA,B\r\n".encode()))
    assert is_table(path)
    assert list(table_rows(read_lines(path), path.name, ["premise", "hypothesis"], ["label"])) == [
        (2, "1", ("A", "B", ""))
    ]
