"""Running the command line in this process."""

import contextlib
import io
import json
from typing import NamedTuple
from unittest import mock

from hermes_holographic.commands import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def holographic(*arguments, home, typed=""):
    """Run `holographic ARGUMENTS --home HOME`, with `typed` as what the user answers."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), mock.patch("sys.stdin", io.StringIO(typed)):
        try:
            status = main([*map(str, arguments), "--home", str(home)])
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.getvalue(), err.getvalue())
