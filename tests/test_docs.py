"""The examples of the manual run, and print what it shows. `sh` blocks need corpora or time, and are left out."""

import doctest
import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from lambent.wordnet import find_wordnet

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("docs/tutorials/*.md"))]
COMMAND = re.compile(
    r"^\$ ((?:[^\n]*<<-? ?'?(\w+)'?[^\n]*\n.*?^\2$)|(?:[^\n]*\\\n)*[^\n]*)\n(.*?)(?=^\$ |\Z)", re.M | re.S
)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "(?:console|python|pycon)")],
    ids=lambda p: f"{p.parent.name}/{p.stem}",
)
def test_examples(page, tmp_path, monkeypatch):
    if re.search(
        r"(?:\$ lambent |>>> .*lambent\.)entail|\$ .*--format sbn", page.read_text("utf-8")
    ) and not find_wordnet("en"):
        pytest.skip("NLTK_DATA has no WordNet")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for command, _, shown in (found for block in blocks(page, "console") for found in COMMAND.findall(block)):
        if "lfg --lang pl" in command and not find_spec("morfeusz2"):  # it has no wheel for Linux on Arm
            continue
        done = subprocess.run(["bash", "-c", command], capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
        output = done.stdout + done.stderr
        assert "Traceback" not in output, output
        assert done.returncode == 0 or shown.strip(), f"{command}\n{output}"
        for line in filter(None, map(str.strip, shown.splitlines())):
            assert re.search(".*".join(map(re.escape, re.split(r"\.\.\.|…", line))), output), f"{command}\n{output}"
    examples = "\n".join(blocks(page, "(?:python|pycon)"))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test).failed == 0


@pytest.mark.parametrize(
    "page", [*PAGES, *sorted(ROOT.glob("docs/figures/*.md"))], ids=lambda p: str(p.relative_to(ROOT))
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_notebook_runs_and_has_the_code_of_its_page(tmp_path):
    notebook = nbformat.read(ROOT / "docs/tutorials/meanings.ipynb", 4)
    shown = re.findall(r"^>>> (.*)", (ROOT / "docs/tutorials/meanings.md").read_text("utf-8"), re.M)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [line for cell in cells for line in cell.source.splitlines() if line] == shown
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert cells[-1].outputs[0].data["text/plain"] == "'entailment'"
