"""`map`: the memory as one offline page."""

from __future__ import annotations

import os
import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ..model.errors import InvalidArgument
from .files import refuse_database, write_private
from .mapping import dreaming, page, survey
from .mapping.document import Document
from .opening import opened, path
from .terminal import add_json_option, counted, note, progress, say, say_json

MOST_FACTS = 20_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("target", type=path, metavar="PATH.html", help="the page to write")
    parser.add_argument(
        "--max-facts", type=_limit, default=MOST_FACTS, metavar="N", help=f"0 for no limit (default: {MOST_FACTS})"
    )
    add_json_option(parser)


def _limit(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError("a limit is a whole number, or 0 for none")
    return int(text)


def run(args: Namespace) -> None:
    refuse_database(args.target)
    if args.target.suffix.lower() not in (".html", ".htm"):
        raise InvalidArgument("The map is a web page: give it a name that ends in .html.")
    with opened(args) as context, progress("Reading") as report:
        found = survey.take(context, report)
        document = Document(context, found, dreaming.Dreaming(), "hermes_home").build(args.max_facts, 0)
    store = f'"{context.store.path}"' if os.name == "nt" else shlex.quote(str(context.store.path))
    write_private(args.target, page.render(document, f"{args.program} {{}} --store {store}"))

    facts, names, conflicts = (len(document[key]) for key in ("FACTS", "ENT", "CONFLICTS"))
    left_out, hidden = len(found.shown) - facts, len(document["HIDDEN"])
    if args.json:
        counts = {"facts": facts, "names": names, "conflicts": conflicts, "left_out": left_out, "hidden": hidden}
        say_json({"path": str(args.target), **counts})
        return
    say(f"Wrote {args.target}: {counted(facts, 'fact')}, {counted(names, 'name')}, {counted(conflicts, 'conflict')}.")
    if left_out:
        note(f"Left out: {counted(left_out, 'older fact')}. Pass --max-facts 0 to draw them all.")
    if hidden:
        note(f"Withheld by the screen: {counted(hidden, 'fact')}.")
