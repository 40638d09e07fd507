"""Running the command line."""

import contextlib
import io
import json
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from hermes_holographic.commands import main

# The same as a process of its own, whatever the checkout's folder is called.
LAUNCHER = """
import importlib.util, runpy, sys

spec = importlib.util.spec_from_file_location("hermes_holographic", sys.argv.pop(1))
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
runpy.run_module("hermes_holographic.commands", run_name="__main__")
"""
PROGRAM = [sys.executable, "-P", "-c", LAUNCHER, str(Path(__file__).resolve().parents[2] / "__init__.py")]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def holographic(*arguments, home, typed=""):
    """Run `holographic ARGUMENTS --home HOME` in this process, with `typed` as what the user answers."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), mock.patch("sys.stdin", io.StringIO(typed)):
        try:
            status = main([*map(str, arguments), "--home", str(home)])
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.getvalue(), err.getvalue())
