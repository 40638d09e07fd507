"""`holographic export PATH`"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ..memory.archive import snapshot
from ..model.archive import ArchivedFact
from ..model.errors import InvalidArgument
from .files import private_draft, refuse_database
from .formats import archives, tables, vaults
from .opening import opened, path, profile_of, store_path
from .terminal import add_json_option, counted, progress, say, say_json

FORMATS = ("jsonl", "csv", "vault")
BY_SUFFIX = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", "": "vault"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="x.jsonl keeps everything; x.csv and a folder, the current facts")
    parser.add_argument("--format", choices=FORMATS, help="instead of going by PATH")
    add_json_option(parser)


def run(args: Namespace) -> None:
    if args.path.strip() in ("", "-"):
        raise InvalidArgument("PATH must name a file or a folder.")
    target = path(args.path)
    kind = args.format or _format_of(target, is_folder=args.path.endswith(("/", os.sep)))
    _spare_the_store(target, store_path(args, profile_of(args)))
    written: list[int] = []
    extent = {}
    with opened(args) as context, progress("Exporting") as report, snapshot(context, report) as archive:
        today = None if kind == "jsonl" else context.clock.today()
        records = _chosen(archive.facts, today, written)
        if kind == "vault":
            extent["notes"] = vaults.write(target, records, archive.names)
        else:
            with private_draft(target) as draft, draft.open("w", encoding="utf-8", newline="") as file:
                if kind == "csv":
                    tables.write(file, records, archive.names)
                else:
                    archives.write(file, replace(archive, facts=records), context.clock)
                file.flush()
                os.fsync(file.fileno())  # It may be about to replace the only other copy.
    if args.json:
        say_json({"path": str(target), "format": kind, "facts": len(written), **extent})
    else:
        what = counted(len(written), "current fact" if today else "fact")
        say(f"Wrote {what}{'' if today else ' with all history'} to {target}")


def _format_of(target: Path, *, is_folder: bool) -> str:
    if is_folder or target.is_dir():
        return "vault"
    if target.suffix.lower() not in BY_SUFFIX:
        raise InvalidArgument("PATH must end in .jsonl or .csv, or be a folder. For another name, give --format.")
    return BY_SUFFIX[target.suffix.lower()]


def _spare_the_store(target: Path, store: Path) -> None:
    own = os.path.realpath(store)
    if os.path.realpath(target) in (own, f"{own}-wal", f"{own}-shm", f"{own}-journal"):
        raise InvalidArgument(
            f"{target} belongs to the store itself, and will not be overwritten. Choose another name."
        )
    refuse_database(target)


def _chosen(records: Iterable[ArchivedFact], today: str | None, written: list[int]) -> Iterator[ArchivedFact]:
    """The facts that hold `today`, or all without one. Their ids are added to `written`."""
    for record in records:
        if today is None or (record.row and not (record.expires and record.expires <= today)):
            written.append(record.fact_id)
            yield record
