"""The command line. docs/commands.md describes it.

A command is a module with `configure(parser)` and `run(args)`. Small ones share a module, as `configure_NAME` and
`run_NAME`.
"""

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
    "add": ("editing", "Store a fact"),
    "search": ("reading", "Find facts by words, in any form or language"),
    "list": ("reading", "List the facts"),
    "show": ("reading", "Show one fact with its history"),
    "recall": ("reading", "Show what the agent would be given for a message, and why"),
    "change": ("editing", "Replace a fact that was true and no longer is"),
    "correct": ("editing", "Replace a fact that was never true"),
    "end": ("editing", "End a fact that nothing replaces"),
    "revert": ("editing", "Undo the latest change, correction or end of a fact"),
    "merge": ("editing", "Fold duplicates into one fact"),
    "forget": ("editing", "Erase facts and their history for good"),
    "tidy": ("tidy", "Go through duplicates, conflicts and stale facts"),
    "entities": ("reading", "List the known names"),
    "stats": ("reading", "Count what the store holds"),
    "stores": ("reading", "List the profile's store files, one for each user or chat"),
    "map": ("map", "Draw the memory as one offline page"),
    "export": ("export", "Write the facts as JSON Lines, CSV or a Markdown vault"),
    "import": ("import_", "Read facts from an export, MEMORY.md or a list"),
    "backup": ("safekeeping", "Copy the store, even while it is in use"),
    "restore": ("safekeeping", "Put a backup in the store's place"),
    "downgrade": ("safekeeping", "Ready the store for the provider bundled with Hermes"),
    "doctor": ("doctor", "Check the installation, the settings and the store"),
    "install": ("install", "Put the plugin in a Hermes home and select it"),
    "mcp": ("mcp", "Serve the memory to other agents over stdio"),
}
ROOT = Path(__file__).parent.parent
FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="holographic", description="See, mend and move your agent's long-term memory.")
    configure(parser)
    return execute(parser.parse_args(argv))


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"holographic {version()}")
    parser.set_defaults(run=lambda args: parser.print_help(), program=parser.prog, inside_hermes=False)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", parser_class=_CommandParser)
    for name, (module, summary) in COMMANDS.items():
        commands.add_parser(name, help=summary, description=f"{summary}.", module=module, command=name)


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
        return f"this command needs the module {error.name}, which {sys.executable} lacks."
    return f"{describe(error)}. Set HOLOGRAPHIC_TRACEBACK=1 to see where."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        terminal.note(f"{self.prog}: {message}. See `{self.prog} --help`.")
        raise SystemExit(MISUSED)


class _CommandParser(_Parser):
    """Imports its command only when that is the one chosen: Hermes builds this parser for other commands too."""

    def __init__(self, *, module: str, command: str, **options: Any) -> None:
        super().__init__(**options)
        self._module, self._command = module, command

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        if not self.get_default("run"):
            from .opening import add_store_options

            module = importlib.import_module(f".{self._module}", __name__)
            suffix = "" if hasattr(module, "run") else f"_{self._command}"
            getattr(module, f"configure{suffix}")(self)
            add_store_options(self)
            self.set_defaults(run=getattr(module, f"run{suffix}"))
        return super().parse_known_args(args, namespace)
