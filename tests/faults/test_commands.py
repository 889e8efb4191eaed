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


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_a_shell_gets_its_script(shell):
    assert "_LAMBENT_COMPLETE" in get_completion_class(shell)(lambent, {}, "lambent", "_LAMBENT_COMPLETE").source()


def test_every_extra_that_a_message_names_exists():
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    named = set(re.findall(r'\brequire\("(\w+)"', sources))
    assert named and named <= set(metadata("lambent").get_all("Provides-Extra"))


def test_a_missing_extra_gives_the_command_that_installs_it(command, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    assert 'pip install ".[web]"' in command("serve").stderr
