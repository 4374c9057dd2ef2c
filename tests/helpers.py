"""Running the installed commands, and writing their input."""

import json
import re
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from fairseq_ccmt.cli.main import main

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent


def run(command, *args, stdin="", cwd=ROOT, ok=True):
    """Run an installed command in its own process."""
    done = subprocess.run(
        [BIN / command, *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        timeout=900,
    )
    assert (done.returncode == 0) == ok, done.stdout[-2000:] + done.stderr[-3000:]
    return done


def fairseq(command, *args, **kwargs):
    plugin = ["--user-dir", "fairseq_ccmt", "--task", "ccmt"]
    workers = [] if command == "preprocess" else ["--num-workers", 0, "--cpu"]
    return run(f"fairseq-{command}", *args, *plugin, *workers, **kwargs)


def refusal(command, *args, **kwargs):
    """The message with which a fairseq command refuses its input."""
    stderr = fairseq(command, *args, ok=False, **kwargs).stderr
    assert "Traceback" not in stderr
    return stderr.splitlines()[-1]


def printed(stdout, kind):
    """The text of fairseq's S-, T-, H- or D- lines, by id."""
    lines = re.findall(rf"^{kind}-(\d+)\t(?:.*\t)?(.*)$", stdout, re.MULTILINE)
    return {int(row): text for row, text in lines}


def scored(stdout):
    """The figures of `--scoring ccmt`."""
    return json.loads(re.search(r"^Generate .*?: (\{.*)", stdout, re.MULTILINE)[1])


def ccmt(*args, stdin=None, ok=True):
    """Run `ccmt` in this process."""
    result = CliRunner().invoke(
        main, list(map(str, args)), input=stdin, catch_exceptions=False
    )
    assert (result.exit_code == 0) == ok, result.output
    return result.stdout if ok else result.stderr


def ccmt_score(*args):
    return json.loads(ccmt("score", *args, "--format", "json"))


def write(path, *lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path
