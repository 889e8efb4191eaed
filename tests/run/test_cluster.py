import os
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner
from run import shouting

from lambent.cli import lambent
from lambent.logic.errors import LambentError
from lambent.run import Plan, map_batches, run

distributed = pytest.importorskip("distributed")
LINES = [f"line {number}" for number in range(60)]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """A real scheduler and two worker processes on loopback, in a folder of their own."""
    folder, processes = tmp_path_factory.mktemp("cluster"), []

    def launch(name, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{name}", "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json", *arguments]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
        processes.append(subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL))

    try:
        launch("scheduler", "--port", "0")
        for _ in range(2):
            launch("worker", "--nthreads", "1", "--no-nanny", "--local-directory", ".")
        with distributed.Client(scheduler_file=str(folder / "scheduler.json"), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_both_workers_start_the_job_once(address):
    places = {place for _, place in map_batches(shouting.whereabouts, range(60), Plan(cluster=address), size=1)}
    assert len(places) == len(dict(places)) == 2


def test_a_model_travels_to_workers_that_cannot_see_it(address, tmp_path, monkeypatch):
    (tmp_path / "model/data").mkdir(parents=True)
    (tmp_path / "model/data/prefix.txt").write_text("> ")
    monkeypatch.chdir(tmp_path)
    job = partial(shouting.start, Path("model"))
    assert run(job, LINES, Plan(output="far", cluster=address), size=4) == {"lines": 60}
    assert Path("far").read_text() == "".join(f"> {line.upper()}\n" for line in LINES)


@pytest.mark.parametrize(
    ("command", "files"),
    [
        (
            "parse --grammar toy.grammar --lines -i input --format json",
            {"toy.grammar": "Ada : np\nreads : np\\s\n", "input": "Ada reads\n\nreads Ada\n" * 40},
        ),
        (
            "extract input --tables toy.toml",
            {"toy.toml": '[atoms]\nINTJ = "cry"\n', "input": "1 Oh oh INTJ _ _ 0 root _ _\n\n1 broken\n\n" * 300},
        ),
    ],
    ids=["parse", "extract"],
)
def test_a_command_writes_the_same_on_a_cluster(address, tmp_path, monkeypatch, command, files):
    monkeypatch.chdir(tmp_path)
    for name, text in files.items():
        Path(name).write_text(text)
    here = CliRunner().invoke(lambent, [*command.split(), "--jobs", "1"])
    there = CliRunner().invoke(lambent, [*command.split(), "--cluster", address])
    assert (there.exit_code, there.stdout, there.stderr) == (0, here.stdout, here.stderr)
    assert '"status":"proved"' in there.stdout


def test_an_error_comes_back_as_it_was_raised(address):
    with pytest.raises(LambentError) as caught:
        run(shouting.start, ["refuse"], Plan(cluster=address))
    assert str(caught.value) == "input, line 3: refused"


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr("lambent.run.cluster.PATIENCE", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(LambentError, match="no Dask scheduler at 127"):
            run(shouting.start, LINES, Plan(cluster=f"127.0.0.1:{deaf.getsockname()[1]}"))


@pytest.mark.parametrize("mistyped", ["foo://127.0.0.1:1", "127.0.0.1", "127.0.0.1:port"])
def test_a_mistyped_address_is_refused_at_once(mistyped):
    with pytest.raises(LambentError, match="expected a scheduler's address"):
        run(shouting.start, LINES, Plan(cluster=mistyped))


def test_one_killed_worker_is_survived_and_the_last_leaves_a_run_to_resume(address, tmp_path, monkeypatch):
    """This ends the cluster's workers, so it comes last."""
    monkeypatch.setattr("lambent.run.cluster.PATIENCE", 3)
    fuse, output = tmp_path / "fuse", tmp_path / "out"
    lines = [*LINES, f"die {fuse}", *LINES]
    expected = "".join(f"{line.upper()}\n" for line in lines)
    fuse.touch()
    run(shouting.start, lines, Plan(output=output, cluster=address), size=4)
    assert (fuse.exists(), output.read_text()) == (False, expected)
    output.unlink()
    fuse.touch()
    with pytest.raises(LambentError, match="has had no workers"):
        run(shouting.start, lines, Plan(output=output, cluster=address), size=4)
    assert (tmp_path / "out.progress").exists()
    run(shouting.start, lines, Plan(output=output, jobs=1, resume=True), size=4)
    assert output.read_text() == expected
