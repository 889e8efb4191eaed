import gzip
import os
import resource
import signal
import subprocess
import sys
from functools import partial
from itertools import count, islice
from pathlib import Path

import pytest
from run import shouting

from lambent.logic.errors import LambentError
from lambent.run import Plan, checkpoints, machine, map_batches, run, scheduling
from lambent.run.batches import FULL_BYTES
from lambent.run.shipping import fingerprint, pack, unpack

COMMAND = [sys.executable, "-m", "run.shouting"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
LINES = [f"line {number}" for number in range(200)]


def shout(*arguments, **options):
    """Run the command in a process group of its own. This returns only when its workers have closed their streams."""
    options |= {"env": ENVIRONMENT, "capture_output": True, "text": True, "start_new_session": True, "timeout": 120}
    return subprocess.run([*COMMAND, *map(str, arguments)], **options)


def shouted(lines):
    return "<\n" + "".join(f"{line.upper()}\n" for line in lines) + ">\n"


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def broken_after(lines, error):
    yield from lines
    raise error


@pytest.mark.parametrize("jobs", [None, 1, 3])
def test_results_keep_their_order(jobs, capsysbinary):
    counts = run(shouting.start, [*LINES, "note this"], Plan(jobs=jobs), header=b"<\n", footer=b">\n", size=3)
    assert counts == {"lines": 201}
    assert capsysbinary.readouterr() == (shouted([*LINES, "note this"]).encode(), b"note this\n")


def test_no_input_gives_the_header_and_footer(tmp_path):
    run(shouting.start, [], Plan(output=tmp_path / "out"), header=b"<", footer=b">")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "<>"}


def test_one_batch_stays_in_this_process():
    assert {pid for _, (pid, _) in map_batches(shouting.whereabouts, range(50))} == {os.getpid()}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize("prompt", [False, True])
def test_two_batches_go_to_copies_of_the_process_that_loaded_the_job(prompt):
    script = f"""
import os, time
from lambent.run import map_batches, scheduling
scheduling.count_cores = lambda: 8
def job():
    print("loaded", flush=True)
    time.sleep(0.1)
    return lambda batch: os.getpid()
print(os.getpid() in [pid for _, pid in map_batches(job, range(100), prompt={prompt})])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "loaded\nFalse\n"


@pytest.mark.parametrize(("start_up", "stays"), [(1000, True), (-1000, False)])
def test_new_processes_start_once_the_work_has_taken_longer_than_they_do(monkeypatch, start_up, stays):
    for name, value in {"can_fork": bool, "count_cores": lambda: 2, "NEW_PROCESS": start_up, "_BUSY": 1e9}.items():
        monkeypatch.setattr(scheduling, name, value)
    pids = [pid for _, (pid, _) in map_batches(shouting.whereabouts, range(20), size=2)]
    assert (pids[0], pids[-1] == os.getpid()) == (os.getpid(), stays)


@pytest.mark.parametrize(("quota", "most"), [("50000 100000", 1), ("max 100000", 8), ("250000 100000", 3)])
def test_a_container_limits_the_cores(tmp_path, monkeypatch, quota, most):
    monkeypatch.setattr(machine, "CGROUP", write(tmp_path / "cpu.max", [quota]).parent)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    assert machine.count_cores() == most


def test_each_worker_starts_the_job_once():
    places = {place for _, place in map_batches(shouting.whereabouts, range(100), Plan(jobs=2), size=2)}
    assert len(places) == 2
    assert os.getpid() not in dict(places)


@pytest.mark.parametrize("prompt", [False, True])
def test_an_endless_input_is_read_only_a_little_ahead(prompt):
    numbers = count()
    batches = map_batches(shouting.whereabouts, numbers, Plan(jobs=2), size=2, prompt=prompt)
    done = sum(len(batch) for batch, _ in islice(batches, 100))
    batches.close()
    assert next(numbers) < done + 40


@pytest.mark.parametrize("prompt", [False, True])
def test_large_items_make_small_batches_and_are_not_read_far_ahead(prompt):
    numbers = count()
    items = ("x" * (FULL_BYTES // 2) for _ in numbers)
    batches = map_batches(lambda: len, items, Plan(jobs=1), size=500, prompt=prompt)
    assert max(length for _, length in islice(batches, 10)) <= 2
    batches.close()
    assert next(numbers) < 25


def test_a_large_input_stays_in_this_process_if_it_may_use_one_core(monkeypatch):
    monkeypatch.setattr("lambent.run.scheduling.count_cores", lambda: 1)
    assert {pid for _, (pid, _) in map_batches(shouting.whereabouts, range(100), size=2)} == {os.getpid()}


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_came_before_bad_input_is_written(jobs, capsys):
    with pytest.raises(LambentError, match="not UTF-8"):
        run(shouting.start, broken_after(LINES[:50], LambentError("not UTF-8")), Plan(jobs=jobs), size=4)
    assert capsys.readouterr().out.lower().splitlines() == LINES[:50]


def test_an_error_in_a_worker_keeps_its_place_and_leaves_the_old_file(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "INTERVAL", 1000)
    output = write(tmp_path / "out", ["old"])
    with pytest.raises(LambentError) as caught:
        run(shouting.start, [*LINES, "refuse"], Plan(output=output, jobs=2))
    assert str(caught.value) == "input, line 3: refused"
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old\n"}


def test_a_line_is_answered_before_the_next_comes_and_ctrl_c_is_quiet():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "-"], env=ENVIRONMENT, text=True, bufsize=1, **pipes) as process:
        process.stdin.write("one\n")
        assert [process.stdout.readline(), process.stdout.readline()] == ["<\n", "ONE\n"]
        process.stdin.write("two\n")
        assert process.stdout.readline() == "TWO\n"
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "Interrupted.\n")


@pytest.mark.parametrize(
    ("order", "status", "message"),
    [("interrupt", 130, "Interrupted."), ("die", 1, "killed by signal 9"), ("kill-caller", -9, "")],
)
def test_a_broken_run_resumes(tmp_path, order, status, message):
    lines = [*LINES[:150], f"{order} {tmp_path / 'fuse'}", *LINES[150:]]
    source, output = write(tmp_path / "in", lines), tmp_path / "out"
    broken = shout(source, "-o", output, "--jobs", 2, "--fuse", tmp_path / "fuse")
    assert (broken.returncode, output.exists()) == (status, False)
    assert message in broken.stderr
    assert "Traceback" not in broken.stderr
    # A mark in the part that is done shows that it is not done again.
    partial_file = tmp_path / "out.partial"
    partial_file.write_bytes(partial_file.read_bytes().replace(b"LINE 7\n", b"MARK 7\n") + b"half a li")
    resumed = shout(source, "-o", output, "--jobs", 1, "--resume")
    assert resumed.stderr == "{'lines': 201}\n"
    assert output.read_text() == shouted(lines).replace("LINE 7\n", "MARK 7\n")
    assert {path.name for path in tmp_path.iterdir()} == {"in", "out"}


def test_a_run_resumes_after_a_full_disk_with_the_same_packed_bytes(tmp_path):
    source, output, whole = write(tmp_path / "in", LINES), tmp_path / "out.gz", tmp_path / "whole.gz"
    small_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1000, 1000))
    broken = shout(source, "-o", output, "--jobs", 1, preexec_fn=small_disk)
    assert broken.stderr.splitlines() == [
        "The work so far is kept in out.gz.partial: add --resume to go on.",
        f"Error: {output}: File too large",
    ]
    shout(source, "-o", output, "--jobs", 1, "--resume")
    shout(source, "-o", whole, "--jobs", 1)
    assert output.read_bytes() == whole.read_bytes()
    assert gzip.decompress(output.read_bytes()).decode() == shouted(LINES)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda folder, lines: lines.insert(0, "new"), "other input"),
        (lambda folder, lines: lines.clear(), "other input"),
        (lambda folder, lines: write(folder / "model/data/prefix.txt", ["new"]), "another model"),
        (lambda folder, lines: (folder / "out.partial").unlink(), "missing or cut short"),
        (lambda folder, lines: write(folder / "out.progress", ["{"]), "damaged"),
    ],
)
def test_resuming_something_else_is_refused(tmp_path, change, cause):
    write(tmp_path / "model/data/prefix.txt", ["old"])
    job, lines = partial(shouting.start, tmp_path / "model"), list(LINES)
    with pytest.raises(KeyboardInterrupt):
        run(job, broken_after(lines, KeyboardInterrupt()), Plan(output=tmp_path / "out", jobs=1))
    change(tmp_path, lines)
    with pytest.raises(LambentError, match=cause):
        run(job, lines, Plan(output=tmp_path / "out", jobs=1, resume=True))
    assert (tmp_path / "out.progress").exists()
    assert run(job, lines, Plan(output=tmp_path / "out", jobs=1)).total() == len(lines)


def counted_lines(spool):
    """A document that, like an image, starts with its size."""
    yield b"%d\n" % sum(1 for _ in spool)
    spool.seek(0)
    yield from spool


def test_an_assembled_document_is_resumed_and_is_the_same_on_standard_output(tmp_path, capsys):
    plan = Plan(output=tmp_path / "out.gz", jobs=1, resume=True)
    with pytest.raises(KeyboardInterrupt):
        run(shouting.start, broken_after(LINES[:150], KeyboardInterrupt()), plan, assemble=counted_lines)
    (tmp_path / "out.gz.partial").write_text((tmp_path / "out.gz.partial").read_text().replace("LINE 7", "MARK 7", 1))
    run(shouting.start, LINES, plan, assemble=counted_lines)
    run(shouting.start, LINES, Plan(jobs=1), assemble=counted_lines)
    expected = "200\n" + "".join(f"{line.upper()}\n" for line in LINES)
    assert capsys.readouterr().out == expected
    assert gzip.decompress(plan.output.read_bytes()).decode() == expected.replace("LINE 7", "MARK 7", 1)
    assert list(tmp_path.iterdir()) == [plan.output]


def test_resuming_needs_a_file():
    with pytest.raises(LambentError, match="name it with -o"):
        run(shouting.start, LINES, Plan(resume=True))


def test_two_runs_cannot_write_one_file(tmp_path):
    def lines():
        yield from LINES
        second = shout(write(tmp_path / "in", ["other"]), "-o", tmp_path / "out")
        assert "another run is writing this file" in second.stderr

    run(shouting.start, lines(), Plan(output=tmp_path / "out", jobs=1), header=b"<\n", footer=b">\n")
    assert (tmp_path / "out").read_text() == shouted(LINES)


def test_a_path_that_is_no_file_is_left_for_the_job_to_explain(tmp_path):
    assert unpack(pack(partial(str, Path("bundled-name"))), tmp_path)() == "bundled-name"


def test_files_and_folders_travel_with_a_job(tmp_path):
    grammar = write(tmp_path / "home/toy.grammar", ["John : np"])
    write(tmp_path / "home/model/data/weights", ["1"])
    job = partial(dict, grammar=grammar, deep=[(tmp_path / "home/model",)])
    message = pack(job)
    (tmp_path / "away").mkdir()
    arrived = unpack(message, tmp_path / "away")
    assert fingerprint(arrived.keywords["grammar"]) == fingerprint(grammar)
    (tmp_path / "home").rename(tmp_path / "gone")
    assert arrived()["grammar"].read_text() == "John : np\n"
    assert (arrived()["deep"][0][0] / "data/weights").read_text() == "1\n"
    assert (arrived()["grammar"].parent / "model/data/weights").exists()


@pytest.mark.parametrize("resume", [False, True])
def test_a_run_that_cannot_start_leaves_a_broken_one_as_private_as_its_file(tmp_path, resume):
    plan = Plan(output=write(tmp_path / "out", ["old"]), jobs=1)
    plan.output.chmod(0o600)
    with pytest.raises(KeyboardInterrupt):
        run(shouting.start, broken_after(LINES, KeyboardInterrupt()), plan)
    left = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    again = Plan(output=plan.output, jobs=1, resume=resume)
    for job, lines in (
        (shouting.start, broken_after([], LambentError("no file"))),
        (partial(shouting.obey, "refuse"), LINES),
    ):
        with pytest.raises(LambentError):
            run(job, lines, again)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == left
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600] * 3
