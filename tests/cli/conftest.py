import io
import os
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import bowers
from bowers._cli.main import main
from bowers._cli.terminal import Terminal

BOTS = """
import asyncio, atexit, os, signal, sys, time

def first(view, rng):
    return view.legal_moves[0]

class Last:
    def __call__(self, view, rng):
        return str(view.legal_moves[-1])

def chatty(view, rng):
    print("hmm")
    return view.legal_moves[0]

def slow(view, rng):
    os.write(2, b"pondering\\n")
    time.sleep(60)

def tiring(view, rng, moves=iter(range(100))):
    return first(view, rng) if next(moves, None) is not None else slow(view, rng)

class Insistent:
    def __init__(self):  # One more Ctrl-C comes as the process exits.
        atexit.register(os.kill, os.getpid(), signal.SIGINT)

    def __call__(self, view, rng):
        slow(view, rng)

def broken(view, rng):
    raise KeyError(view.hand)

def cancelled(view, rng):
    raise asyncio.CancelledError

def cheat(view, rng):
    return f"play {view.hand[0]}"

def quitter(view, rng):
    sys.exit()

def fatal(view, rng):
    os._exit(3)

nameless = lambda view, rng: view.legal_moves[0]
number = 3
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Run in an empty folder that has some bots, with the build that is under test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("PYTHONPATH", str(Path(bowers.__file__).parent.parent), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "80")
    (tmp_path / "mine.py").write_text(BOTS)
    handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
    yield tmp_path
    for number, handler in handlers.items():  # A game that ends badly leaves its own in place.
        if signal.getsignal(number) != handler:
            signal.signal(number, handler)
    for module in ("mine", "plug_in"):
        sys.modules.pop(module, None)


@pytest.fixture
def command(monkeypatch, capsys):
    """Run a command line in this process, with lines for it to read."""

    def run(line, *typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{text}\n" for text in typed)))
        try:
            status = main(line.split() if isinstance(line, str) else line)
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def at_a_keyboard(monkeypatch):
    """Make the command wait, as it does for a person."""
    start = Terminal.__init__

    def interactive(self, **options):
        start(self, **options)
        self.interactive = True

    monkeypatch.setattr(Terminal, "__init__", interactive)
