"""The manual's samples of the command's output. Running this file rewrites them.

A sample is a `console` block with one command and its output, in which what follows a prompt
is typed. The samples share a folder, so one may read the files of an earlier one.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import bowers

PAGE = Path(__file__).parents[2] / "docs" / "terminal.md"
SAMPLE = re.compile(r"^(```console\n\$ (bowers .*)\n)(?!\$|```)((?:.*\n)*?)(?=```)", re.MULTILINE)
ESTIMATE = re.compile(r" *[-+]?\d+(?:\.\d+%?|%)")  # Any tuning of a bot moves these a little.


def with_true_samples(page, folder):
    build = {"PYTHONPATH": str(Path(bowers.__file__).parents[1]), "COLUMNS": "80"}

    def run(sample):
        head, line, shown = sample.groups()
        typed = "".join(re.findall(r"\S> (.+\n)", shown))
        words = [sys.executable, "-m", *shlex.split(line)]
        out = subprocess.check_output(
            words, input=typed, text=True, cwd=folder, env=os.environ | build
        )
        return head + "".join(f"{each.rstrip()}\n" for each in out.splitlines())

    return SAMPLE.sub(run, page)


def test_every_sample_is_what_the_command_prints(folder):
    """If not, run `python tests/cli/test_samples.py`."""
    page = PAGE.read_text(encoding="utf-8")
    assert set(re.findall("^```(.+)", page, re.MULTILINE)) == {"console", "python"}
    assert len(SAMPLE.findall(page)) >= 4
    assert ESTIMATE.sub(" N", page) == ESTIMATE.sub(" N", with_true_samples(page, folder))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        text = with_true_samples(PAGE.read_text(encoding="utf-8"), scratch)
    PAGE.write_text(text, encoding="utf-8", newline="\n")
