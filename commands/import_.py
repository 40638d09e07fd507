"""`holographic import PATH`"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ..memory.importing import import_archive, import_entries
from ..model.archive import Archive, Imported, Outcome
from ..model.errors import InvalidArgument
from ..model.facts import CATEGORIES
from .formats import Hints, Listing, Unreadable, sources
from .opening import opened, path
from .terminal import add_json_option, counted, progress, say, say_json

STATUSES = ("added", "known", "refused")
LISTED = 20  # Lines of each kind that were not refused. Every refusal is shown.


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a file, a folder of notes, or - for standard input")
    parser.add_argument("-n", "--dry-run", action="store_true", help="report what would happen, and change nothing")
    parser.add_argument("--category", choices=CATEGORIES, help="for facts that the file gives none")
    parser.add_argument(
        "--keep-screened", action="store_true", help="from an archive, also take old facts that add would refuse"
    )
    add_json_option(parser)
    hints = parser.add_argument_group("where the file is ambiguous")
    hints.add_argument("--format", choices=sources.FORMATS, type=_format, help="hermes is the form of MEMORY.md")
    hints.add_argument("--encoding", help="such as cp1252, cp1251 or shift_jis")
    hints.add_argument(
        "--column", metavar="NAME", help="the column or key with the text; a number if there is no header"
    )
    hints.add_argument("--dates", choices=("dmy", "mdy"), help="how to read 03/04/2025")


def _format(name: str) -> str:
    return {"jsonl": "json", "tsv": "csv", "markdown": "list", "md": "list", "text": "list"}.get(name, name)


def run(args: Namespace) -> None:
    contents = _read(args)
    with opened(args, "create") as context, progress("Importing") as report:
        if isinstance(contents, Archive):
            notes = []
            imported = import_archive(
                context, contents, dry_run=args.dry_run, keep_screened=args.keep_screened, progress=report
            )
        else:
            notes = contents.notes
            entries = [it if it.category else replace(it, category=args.category) for it in contents.entries]
            imported = import_entries(context, entries, dry_run=args.dry_run, progress=report)
    if args.json:
        counts = {status: len(imported.having(status)) for status in STATUSES}
        lines = [_as_json(outcome) for outcome in imported.outcomes]
        say_json({"dry_run": args.dry_run, **counts, "tombstones": imported.tombstones, "notes": notes, "lines": lines})
    else:
        say(*notes, *_details(imported), _summary(imported, dry_run=args.dry_run))


def _read(args: Namespace) -> Archive | Listing:
    if not args.path.strip():
        raise InvalidArgument("PATH must name a file or a folder.")
    hints, source = Hints(args.format, args.encoding, args.column, args.dates), path(args.path)
    try:
        if args.path == "-":
            return sources.read("", sys.stdin.buffer.read(), hints)
        if source.is_dir():
            return sources.read_folder(source, hints)
        return sources.read(source.name, source.read_bytes(), hints)
    except Unreadable as error:
        name = "standard input" if args.path == "-" else Path(args.path).name or source
        raise InvalidArgument(f"{name}: {error}. Nothing was imported.") from None


def _as_json(outcome: Outcome) -> dict[str, object]:
    details = {"file": outcome.file, "fact_id": outcome.fact_id, "why": outcome.why}
    return {"line": outcome.line, "status": outcome.status, **{key: value for key, value in details.items() if value}}


def _details(imported: Imported) -> list[str]:
    lines = []
    for status in STATUSES:
        outcomes = [it for it in imported.having(status) if it.why or status == "known"]
        shown = outcomes if status == "refused" else sorted(outcomes, key=lambda it: not it.why)[:LISTED]
        for it in shown:
            place, fact = f"{it.file} line {it.line}".strip(), f" as #{it.fact_id}" if it.fact_id else ""
            lines.append(f"{place}: {status}{fact}" + (f": {it.why}" if it.why else ""))
        if len(shown) < len(outcomes):
            lines.append(f"… and {len(outcomes) - len(shown):,} more {status}; --json lists every line.")
    return lines


def _summary(imported: Imported, *, dry_run: bool) -> str:
    counts = [f"{len(imported.having(status)):,} {status}" for status in STATUSES]
    counts += [counted(imported.tombstones, "tombstone")] * bool(imported.tombstones)
    return f"{'Dry run, so nothing was changed: ' * dry_run}{', '.join(counts)}."
