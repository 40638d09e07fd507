"""The command line. A command is a module with `configure(parser)` and `run(args)`; docs/commands.md describes them."""

from __future__ import annotations

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from ..model.errors import HolographicError, describe
from . import terminal

COMMANDS = {
    "add": "Store a fact",
    "search": "Find facts by words, in any form or language",
    "list": "List the facts",
    "show": "Show one fact with its history",
    "recall": "Show what the agent would be given for a message, and why",
    "change": "Replace a fact that was true and no longer is",
    "correct": "Replace a fact that was never true",
    "end": "End a fact that nothing replaces",
    "revert": "Undo the latest change, correction or end of a fact",
    "merge": "Fold duplicates into one fact",
    "forget": "Erase facts and their history for good",
    "tidy": "Go through duplicates, conflicts and stale facts",
    "entities": "List the known names",
    "stats": "Count what the store holds",
    "stores": "List the profile's store files, one for each user or chat",
    "map": "Draw the memory as one offline page",
    "export": "Write the facts as JSON Lines, CSV or a Markdown vault",
    "import": "Read facts from an export, MEMORY.md or a list",
    "backup": "Copy the store, even while it is in use",
    "restore": "Put a backup in the store's place",
    "downgrade": "Ready the store for the provider bundled with Hermes",
    "doctor": "Check the installation, the settings and the store",
    "install": "Put the plugin in a Hermes home and select it",
    "mcp": "Serve the memory to other agents over stdio",
}
MODULES = {"import": "import_", "list": "list_"}
ROOT = Path(__file__).parent.parent
FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="holographic", description="See, mend and move your agent's long-term memory.")
    configure(parser)
    return execute(parser.parse_args(argv))


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"holographic {version()}")
    parser.set_defaults(run=lambda args: parser.print_help(), program=parser.prog)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", parser_class=_CommandParser)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary, description=f"{summary}.", module=MODULES.get(name, name))


def execute(args: argparse.Namespace) -> int:
    """Run the parsed command, and turn any failure into one line and an exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every console can show eighteen languages.
    try:
        args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Or Python's own last flush would fail again, aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except Exception as error:
        if os.environ.get("HOLOGRAPHIC_TRACEBACK"):
            raise
        terminal.note(f"holographic: {_explained(error)}")
        return FAILED
    return 0


def version(plugin: Path = ROOT) -> str:
    """From the manifest, since a plugin folder has no package metadata."""
    found = re.search(r"^version: *(\S+)", (plugin / "plugin.yaml").read_text("utf-8"), re.MULTILINE)
    return found[1] if found else "unknown"


def _explained(error: Exception) -> str:
    if isinstance(error, HolographicError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, ModuleNotFoundError):
        return f"the module {error.name} is missing. Run `holographic doctor`."
    return f"{describe(error)}. Set HOLOGRAPHIC_TRACEBACK=1 to see where."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        terminal.note(f"{self.prog}: {message}. See `{self.prog} --help`.")
        raise SystemExit(MISUSED)


class _CommandParser(_Parser):
    """Imports its command only when that is the one chosen: Hermes builds this parser for other commands too."""

    def __init__(self, *, module: str, **options: Any) -> None:
        super().__init__(**options)
        self._module = module

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        if not self.get_default("run"):
            from .opening import add_store_options

            command = importlib.import_module(f".{self._module}", __name__)
            command.configure(self)
            add_store_options(self)
            self.set_defaults(run=command.run)
        return super().parse_known_args(args, namespace)
