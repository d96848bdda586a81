"""Running a benchmark's measurement in another build of bowers, in a process of its own."""

import importlib
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def build_in(folder=None):
    """Yield `call(function, *arguments)` for the `bowers` in a folder, or for this one."""
    environment = os.environ | {"PYTHONPATH": folder} if folder else None
    with subprocess.Popen(
        [sys.executable, "-u", __file__],
        env=environment,
        text=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:

        def call(function, *arguments):
            module = Path(function.__code__.co_filename).stem
            print(
                json.dumps([module, function.__name__, arguments]), file=process.stdin, flush=True
            )
            return json.loads(process.stdout.readline())

        yield call


def folder_with_bowers(text):
    """Check an argument, since Python would quietly import the installed build instead."""
    if not Path(text, "bowers").is_dir():
        sys.exit(f"there is no bowers in {text}: make one with `pip install --target FOLDER`")
    return text


if __name__ == "__main__":
    for module, name, arguments in map(json.loads, sys.stdin):
        print(json.dumps(getattr(importlib.import_module(module), name)(*arguments)))
