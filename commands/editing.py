"""The commands that write facts. They make the agent's own calls, so `--json` prints what it would be told."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator

from ..memory import history
from ..memory.context import Context
from ..memory.timeline import UNRECORDED, head_of
from ..model.errors import MissingArgument, Refused
from ..model.facts import CATEGORIES, ORIGINS
from ..model.results import History
from ..tools import dispatch
from ..tools.replies import Reply
from .opening import fact_id, opened
from .terminal import add_json_option, add_yes_option, confirm, counted, note, say, say_json

OUTCOMES = {
    "added": "Added #{fact_id}.",
    "exists": "Already known as #{fact_id}.",
    "changed": "Changed #{fact_id}; the old text stays in its history.",
    "resumed": "Resumed #{fact_id}.",
    "corrected": "Corrected #{fact_id}.",
    "updated": "Updated #{fact_id}.",
    "unchanged": "#{fact_id} says that already.",
}
ADVICE = {"possible_conflicts": "May conflict with", "similar": "Resembles", "past_versions": "Resembles the former"}
DETAILS = ("category", "tags", "keywords", "entities", "origin", "valid_from", "expires", "dates")


def configure_add(parser: ArgumentParser) -> None:
    _add_draft(parser)


def run_add(args: Namespace) -> None:
    with opened(args, "create") as context:
        _store(args, context, "add")


def configure_change(parser: ArgumentParser) -> None:
    _add_id(parser)
    _add_draft(parser)


def run_change(args: Namespace) -> None:
    with opened(args, "write") as context:
        _store(args, context, "change", fact_id=args.fact_id)


def configure_correct(parser: ArgumentParser) -> None:
    _add_id(parser)
    _add_draft(parser, words="*")


def run_correct(args: Namespace) -> None:
    if not args.text and not args.valid_from:
        raise MissingArgument("TEXT", "Give the right text, --since with the right day, or both.")
    with opened(args, "write") as context:
        _store(args, context, "correct", fact_id=args.fact_id)


def configure_end(parser: ArgumentParser) -> None:
    _add_id(parser)
    parser.add_argument("--on", metavar="DAY", help="the first day on which it was no longer true")
    add_json_option(parser)


def run_end(args: Namespace) -> None:
    with opened(args, "write") as context:
        reply = _call(context, "end", fact_id=args.fact_id, valid_to=args.on)
    _answer(args, reply, [f"Ended #{args.fact_id}; it stays in the history, and `revert` brings it back."])


def configure_revert(parser: ArgumentParser) -> None:
    _add_id(parser)
    add_json_option(parser)


def run_revert(args: Namespace) -> None:
    with opened(args, "write") as context:
        reply = _call(context, "revert", fact_id=args.fact_id)
        _answer(args, reply, [f"Reverted to {_line(history.history(context, args.fact_id))}"])


def configure_merge(parser: ArgumentParser) -> None:
    parser.add_argument("keeper", type=fact_id, metavar="KEEPER", help="the id of the fact whose text stays")
    parser.add_argument("copies", type=fact_id, metavar="COPY", nargs="+", help="the ids of its duplicates")
    add_yes_option(parser)
    add_json_option(parser)


def run_merge(args: Namespace) -> None:
    with opened(args, "write") as context:
        keeper, *copies = shown = [history.history(context, id_) for id_ in (args.keeper, *args.copies)]
        at_stake = [f"Keep  {_line(keeper)}", *(f"Merge {_line(copy)}" for copy in copies)]
        confirm(args, "A merge cannot be undone. Go ahead?", *at_stake)
        # The agent may change one of them while the question waits. Another program's facts have no version yet.
        expect = {
            past.fact_id: now.version_id for past in shown if (now := past.current) and now.version_id != UNRECORDED
        }
        reply = _call(context, "merge", fact_id=args.keeper, expect=expect, **{"from": args.copies})
    _answer(args, reply, [f"Merged {counted(len(reply['merged']), 'fact')} into #{args.keeper}."])


def configure_forget(parser: ArgumentParser) -> None:
    parser.add_argument("fact_ids", type=fact_id, metavar="ID", nargs="+", help="the facts to erase")
    add_yes_option(parser)
    add_json_option(parser)


def run_forget(args: Namespace) -> None:
    with opened(args, "write") as context:
        doomed = [history.history(context, id_) for id_ in dict.fromkeys(args.fact_ids)]
        confirm(args, "Erase all this for good?", *(line for past in doomed for line in everything_in(past)))
        replies = [_call(context, "forget", fact_id=past.fact_id) for past in doomed]
    erased = ", ".join(f"#{past.fact_id}" for past in doomed)
    _answer(args, {"forgotten": replies}, [f"Forgot {erased}.", replies[-1]["hint"]])


def everything_in(past: History) -> Iterator[str]:
    """Each text that would go with a fact."""
    yield _line(past)
    head = head_of(past.versions)
    yield from (f"    earlier: {version.content}" for version in past.versions if version != head)
    yield from (f"    merged copy {line.strip()}" for copy in past.copies for line in everything_in(copy))


def _line(past: History) -> str:
    head = head_of(past.versions)
    if head is None:
        return f"#{past.fact_id} (already forgotten)"
    return f"#{past.fact_id} {head.content}" + ("" if head.status == "current" else f" ({head.status})")


def _add_id(parser: ArgumentParser) -> None:
    parser.add_argument("fact_id", type=fact_id, metavar="ID", help="the fact, as `list` or `search` shows it")


def _add_draft(parser: ArgumentParser, words: str = "+") -> None:
    add = parser.add_argument
    add("text", metavar="TEXT", nargs=words, help="one sentence that stands on its own")
    add("--category", choices=CATEGORIES, type=str.lower)
    add("--tags", help="labels, parted by commas")
    add("--keyword", dest="keywords", action="append", metavar="WORD", help="another word to find it by; repeatable")
    add("--entity", dest="entities", action="append", metavar="NAME", help="a name that it is about; repeatable")
    add("--origin", choices=ORIGINS, default="said", help="how it is known (default: said)")
    add("--since", dest="valid_from", metavar="DAY", help="the day on which it became true, as YYYY-MM-DD")
    add("--expires", metavar="DAY", help="the future day on which it stops being true")
    add("--keep-dates", dest="dates", action="store_const", const="keep", help='write no date after "tomorrow"')
    add_json_option(parser)


def _call(context: Context, action: str, **arguments: object) -> Reply:
    return dispatch.answer("fact_store", {"action": action, **arguments}, lambda: context)


def _store(args: Namespace, context: Context, action: str, **arguments: object) -> None:
    details = {name: getattr(args, name) for name in DETAILS}
    reply = _call(context, action, content=" ".join(args.text), **details, **arguments)
    if "duplicate_of" in reply:
        raise Refused(f"Not stored: #{reply['duplicate_of']} says that already. Merge the two, or forget this one.")
    if reply["status"] == "past_version":
        raise Refused(f"Not stored: #{reply['fact_id']} said this once, and no longer does. To renew it, use `change`.")
    _answer(args, reply, _outcome(reply))
    if not args.json:
        note(*_remarks(args, reply))


def _outcome(reply: Reply) -> Iterator[str]:
    yield OUTCOMES[reply["status"]].format_map(reply)
    if "ended" in reply:
        yield f"Ended #{reply['ended']}."


def _remarks(args: Namespace, reply: Reply) -> Iterator[str]:
    for key, relation in ADVICE.items():
        yield from (f"{relation} #{other['fact_id']} {other['content']}" for other in reply.get(key, ()))
    for name in reply.get("entities_not_linked", ()):
        yield f"Name {name['index'] + 1} of {len(args.entities)} was not linked: {name['reason']}."
    if "dates_added" in reply:
        yield f"Dates were written into the text: {', '.join(reply['dates_added'])}."
    if "forgotten_before" in reply:
        yield "This text was forgotten once, and is now stored again."
    if "keywords_dropped" in reply:
        yield f"Keywords: {reply['keywords_dropped']}."
    if "keywords_not_set" in reply:
        yield "Its keywords were left as they were."


def _answer(args: Namespace, reply: Reply, lines: Iterable[str]) -> None:
    if args.json:
        say_json(reply)
    else:
        say(*lines)
