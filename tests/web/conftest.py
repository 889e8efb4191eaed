import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from pictures.analyses import eggs, reads

from lambent.bank import encode_record


@pytest.fixture(scope="session")
def serving():
    """Run `lambent serve` on a free port of the loopback address, and give its URL and process."""
    pytest.importorskip("fastapi", reason="the extra web is not installed")

    @contextmanager
    def started(*options):
        command = [sys.executable, "-m", "lambent", "serve", "--port", "0", *map(str, options)]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                line = process.stderr.readline()
                assert line.startswith("Serving on http://127.0.0.1:"), line + process.stderr.read()
                yield re.search(r"http\S+", line)[0], process
            finally:
                process.send_signal(signal.SIGINT)
                assert "Traceback" not in process.communicate(timeout=60)[1]

    return started


@pytest.fixture(scope="session")
def server(serving, tmp_path_factory):
    records = [eggs(id="eggs"), reads("<img/src=x>", id="<b>odd</b>"), *(reads(id=f"r{n}") for n in range(30))]
    bank = tmp_path_factory.mktemp("served") / "bank.jsonl"
    bank.write_bytes(b"".join(encode_record(record) + b"\n" for record in records))
    with serving("--bank", bank, "--time-limit", 300, "--jobs", 1) as (url, _):
        yield url
