"""What every command owes its user: help with an example, completion, and the way to a missing extra."""

import re
import shlex
from importlib.metadata import metadata, version
from pathlib import Path

import click
import pytest
from click.shell_completion import ShellComplete, get_completion_class

from lambent import extras
from lambent.cli import lambent

ROOT = Path(__file__).parent.parent.parent
COMMANDS = lambent.list_commands(click.Context(lambent))


def completions(*arguments, incomplete):
    found = ShellComplete(lambent, {}, "lambent", "_LAMBENT_COMPLETE").get_completions(list(arguments), incomplete)
    return [item.value for item in found]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_with_options_that_exist(command, name):
    shown = command(name, "--help").stdout
    examples = re.findall(rf"lambent {name}\b(.*)", shown.partition("Example")[2].partition("Options:")[0])
    assert examples
    for example in examples:
        options = {word for word in shlex.split(example) if re.fullmatch(r"--?[a-z][a-z-]*", word)}
        assert options <= {option for parameter in lambent.get_command(None, name).params for option in parameter.opts}


def test_the_page_of_commands_lists_them_all():
    assert sorted(re.findall(r"^\| `lambent (\w+)", (ROOT / "docs/commands.md").read_text("utf-8"), re.M)) == COMMANDS


def test_version(command):
    assert command("--version").stdout == f"lambent, version {version('lambent')}\n"


def test_commands_options_and_values_are_completed():
    assert completions(incomplete="pro") == ["prove"]
    assert completions("parse", incomplete="--tok") == ["--tokenized"]
    assert completions("convert", "--format", incomplete="con") == ["conllu"]
    assert "nl" in completions("parse", "--lang", incomplete="")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_file_is_declared_as_a_path(name):
    """Only then is it completed by the shell, and kept from being overwritten."""
    for parameter in lambent.get_command(None, name).params:
        if re.search("FILE|DIR|BANK|SOURCE|SAMPLE|GOLD", parameter.make_metavar(click.Context(lambent))):
            assert isinstance(parameter.type, click.Path), parameter.name


@pytest.mark.parametrize(
    "arguments",
    ["parse --lang nl -i same", "parse Ada --grammar ./same", "tag --lang nl -i link", "convert other same"],
)
def test_the_output_may_not_replace_an_input(command, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    Path("same").write_text("Ada : s")
    Path("link").symlink_to("same")
    result = command(*arguments.split(), "-o", "same")
    assert (result.exit_code, Path("same").read_text()) == (2, "Ada : s")
    assert "the output would replace the input" in result.stderr


def test_a_file_name_in_the_place_of_text_is_pointed_out(command):
    assert f"give -i {__file__}" in command("parse", "--grammar", "ccg", __file__).stderr
    assert command("parse", "--grammar", "ccg", "a" * 5000).stderr == ""


@pytest.mark.parametrize(
    ("first", "advice"), [("prove a=>a", "--format json"), ("lfg --grammar TOY Ada -f json", "`lambent lfg`")]
)
def test_a_pipe_of_the_wrong_format_is_explained(command, first, advice):
    piped = command(*(ROOT / "fuzz/seeds/toy.lfg" if word == "TOY" else word for word in first.split())).stdout
    for second in ("check", "convert"):
        result = command(second, stdin=piped)
        assert (result.exit_code, result.stdout) == (1, "")
        assert advice in result.stderr


@pytest.mark.parametrize(("start", "kind"), [(b"PK\3\4", "zip"), (b"\x1f\x8b", "gzip"), (b"%PDF-1.7\n", "PDF")])
def test_a_file_that_is_no_text_is_named(command, start, kind):
    assert kind in command("parse", "--grammar", "ccg", stdin=start + b"\xff").stderr


@pytest.mark.parametrize("arguments", ["parse Ada", "parse --lang dutch Ada", "parse --lang nl --resume Ada"])
def test_wrong_options_have_status_2(command, arguments):
    assert command(*arguments.split()).exit_code == 2


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_a_shell_gets_its_script(shell):
    assert "_LAMBENT_COMPLETE" in get_completion_class(shell)(lambent, {}, "lambent", "_LAMBENT_COMPLETE").source()


def test_every_extra_that_a_message_names_exists():
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    named = set(re.findall(r'\brequire\("(\w+)"', sources))
    assert named and named <= set(metadata("lambent").get_all("Provides-Extra"))


def test_a_missing_extra_gives_the_command_that_installs_it(command, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    in_a_clone, elsewhere = command("serve").stderr.splitlines()
    assert in_a_clone.endswith('pip install ".[web]"')
    assert '"fastapi>=' in elsewhere and "torch" not in elsewhere
