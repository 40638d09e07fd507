"""The commands that only look. None creates a store, and none counts as a use of the facts that it shows."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..memory import finding, health, history, naming, recalling
from ..memory.context import Context
from ..memory.stats import stats
from ..model.errors import InvalidArgument, Unavailable
from ..model.facts import Fact, Filter, Page, Version
from ..model.recall import Hit
from ..model.results import Held, History
from ..model.text import encodable
from ..tools import dispatch, replies
from ..tools.replies import Reply
from .opening import context_at, fact_id, opened, profile_of, store_paths
from .terminal import add_json_option, counted, note, say, say_json, table

EVERYTHING = sys.maxsize // 2  # Leaves room for an offset in SQLite's integers.
MODEL_SECONDS = 60
FACT_HEADER = ("ID", "TRUST", "USED", "CATEGORY", "FACT")


def configure_search(parser: ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORDS", nargs="+", type=encodable, help="what to look for")
    parser.add_argument("--explain", action="store_true", help="say how each fact matched")
    _add_filters(parser, limit=10)


def run_search(args: Namespace) -> None:
    query = " ".join(args.words)
    with opened(args) as context:
        _wait_for_models(context)
        window = (_filter(args, context), args.offset, args.limit)
        if args.as_of:
            _show_day(args, "results", *history.search_on(context, query, args.as_of, *window))
            return
        hits = finding.search(context, query, *window)
        if args.json:
            say_json(replies.found(context, hits, explain=args.explain))
        elif not hits:
            note("No fact matches.")
        else:
            say(*table(FACT_HEADER, (row for hit in hits for row in _hit_rows(hit, explain=args.explain))))


def configure_list(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--order", choices=finding.ORDERS, help="default: oldest")
    which.add_argument(
        "--about", action="append", type=encodable, metavar="NAME", help="only facts with this name; repeatable"
    )
    _add_filters(parser, limit=EVERYTHING)


def run_list(args: Namespace) -> None:
    if args.as_of and (args.about or args.order):
        raise InvalidArgument("--as-of lists by id, and takes neither --about nor --order.")
    with opened(args) as context:
        filter = _filter(args, context)
        if args.as_of:
            _show_day(args, "facts", *history.list_on(context, args.as_of, filter, args.offset, args.limit))
            return
        if args.about:
            hits = finding.about(context, args.about, filter, args.offset, args.limit)
            page = Page(tuple(hit.fact for hit in hits), hits.total)
        else:
            page = finding.listing(context, filter, args.order or "oldest", args.offset, args.limit)
        if args.json:
            say_json({"facts": replies.listed(context, page.items), "count": len(page), "total": page.total})
        else:
            _show_page(FACT_HEADER, list(map(_fact_row, page)), page.total, "fact")


def configure_show(parser: ArgumentParser) -> None:
    parser.add_argument("fact_id", type=fact_id, metavar="ID", help="a current, ended or merged fact")
    add_json_option(parser)


def run_show(args: Namespace) -> None:
    with opened(args) as context:
        past, fact = history.history(context, args.fact_id), finding.get(context, args.fact_id)
        row: Reply = {}
        if fact:
            names = finding.names_in(context, [fact]).get(fact.fact_id, [])
            row = replies.listed(context, [fact])[0] | {"entities": names}
        if args.json:
            call = {"action": "history", "fact_id": args.fact_id}
            say_json(row | dispatch.answer("fact_store", call, lambda: context))
        else:
            say(*_dossier(past, row))


def configure_recall(parser: ArgumentParser) -> None:
    parser.add_argument("message", metavar="MESSAGE", nargs="+", type=encodable, help="what you might say to the agent")
    add_json_option(parser)


def run_recall(args: Namespace) -> None:
    with opened(args) as context:
        _wait_for_models(context)
        recall = recalling.recall(context, " ".join(args.message))
    if args.json:
        say_json(_recalled(recall))
    elif not recall.hits:
        note("Nothing would be recalled. `search` also shows weaker matches.")
    else:
        reasons = ((hit.fact.fact_id, f"{hit.relevance:.0%}", _why(hit)) for hit in recall.hits)
        say(*recall.text.split("\n"), "", *table(("ID", "RELEVANCE", "WHY"), reasons))


def _recalled(recall: recalling.Recall) -> Reply:
    facts = [
        {"fact_id": hit.fact.fact_id, "content": hit.fact.content, "relevance": round(hit.relevance, 3)}
        | {"why": replies.why(hit)}
        for hit in recall.hits
    ]
    return {"block": recall.text, "facts": facts}


def configure_entities(parser: ArgumentParser) -> None:
    parser.add_argument("--status", choices=("all", "established", "provisional"), default="all")
    _add_window(parser, limit=EVERYTHING)


def run_entities(args: Namespace) -> None:
    with opened(args) as context:
        page, _ = naming.listing(context, args.status, args.offset, args.limit)
    names: list[Reply] = [
        {"entity_id": item.entity.entity_id, "name": item.entity.name, "aliases": item.entity.names[1:]}
        | {"facts": item.facts, "status": "established" if item.established else "provisional"}
        for item in page
    ]
    if args.json:
        say_json({"entities": names, "count": len(page), "total": page.total})
    else:
        rows = [(name["name"], name["facts"], name["status"], _spelled_out(name["aliases"])) for name in names]
        _show_page(("NAME", "FACTS", "STATUS", "ALSO KNOWN AS"), rows, page.total, "name")


def configure_stats(parser: ArgumentParser) -> None:
    add_json_option(parser)


def run_stats(args: Namespace) -> None:
    with opened(args) as context:
        figures = stats(context)
    if args.json:
        say_json(figures)
    else:
        say(*table((), ((key.replace("_", " "), _spelled_out(value)) for key, value in figures.items())))


def configure_stores(parser: ArgumentParser) -> None:
    add_json_option(parser)


def run_stores(args: Namespace) -> None:
    profile = profile_of(args)
    stores: list[Reply] = []
    for file in store_paths(args, profile):
        with context_at(file, profile) as context:
            store: Reply = {"path": str(file), "bytes": file.stat().st_size}
            try:
                stores.append(store | {"facts": health.fact_count(context), "people": health.authors(context)})
            except Unavailable as error:
                stores.append(store | {"facts": None, "people": [], "error": error.why})
    if args.json:
        say_json({"scope": profile.settings.scope, "stores": stores})
    else:
        rows = [("?" if "error" in one else one["facts"], ", ".join(one["people"]), one["path"]) for one in stores]
        _show_page(("FACTS", "WRITTEN BY", "STORE"), rows, len(rows), "store")


def _add_filters(parser: ArgumentParser, limit: int) -> None:
    parser.add_argument("--category", type=encodable, help="only facts of this category")
    parser.add_argument("--min-trust", type=_share, default=0.0, metavar="0..1", help="leave out less trusted facts")
    parser.add_argument("--as-of", metavar="DAY", help="what held on that day, as YYYY-MM-DD")
    _add_window(parser, limit)


def _add_window(parser: ArgumentParser, limit: int) -> None:
    default = "all" if limit == EVERYTHING else limit
    parser.add_argument("--limit", type=_count, default=limit, metavar="N", help=f"rows to show (default: {default})")
    parser.add_argument("--offset", type=_count, default=0, metavar="N", help="rows to skip")
    add_json_option(parser)


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError("it must be a whole number, 0 or more")
    return min(int(text), EVERYTHING)


def _share(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) > 1:
        raise ArgumentTypeError("it must be a number from 0 to 1")
    return float(text)


def _wait_for_models(context: Context) -> None:
    if context.uses_models:
        from ..memory import models

        models.wait_until_ready(context, MODEL_SECONDS)


def _filter(args: Namespace, context: Context) -> Filter:
    return context.filter(args.category, args.min_trust)


def _show_page(header: Sequence[str], rows: Sequence[Sequence[object]], total: int, noun: str) -> None:
    if rows:
        say(*table(header, rows))
    if len(rows) < total or not rows:
        note(f"{len(rows):,} of {counted(total, noun)}." if total else f"No {noun}s.")


def _show_day(args: Namespace, key: str, sure: Page[Held], unsure: Page[Held]) -> None:
    if args.json:
        held, doubted = (list(map(replies.held, page)) for page in (sure, unsure))
        totals = {"total": sure.total, "undetermined_total": unsure.total}
        say_json({"as_of": args.as_of, key: held, "undetermined": doubted, **totals})
        return
    rows = [
        (entry.version.fact_id, "maybe" if entry.doubt else "yes", *_validity(entry.version), entry.version.content)
        for entry in (*sure, *unsure)
    ]
    _show_page(("ID", "HELD", "FROM", "UNTIL", "FACT"), rows, sure.total + unsure.total, "fact")


def _fact_row(fact: Fact) -> Sequence[object]:
    return fact.fact_id, f"{fact.trust_score:.2f}", fact.retrieval_count, fact.category, fact.content


def _hit_rows(hit: Hit, *, explain: bool) -> Iterator[Sequence[object]]:
    yield _fact_row(hit.fact)
    if explain:
        yield "", "", "", "", f"  why: {_why(hit)}"


def _why(hit: Hit) -> str:
    words = (
        match.word if match.by == "exact" else f"{match.word} -> {match.found} ({match.by})" for match in hit.matches
    )
    reasons = list(dict.fromkeys(words))
    reasons += [f"similar meaning ({hit.similarity:.2f})"] if hit.similarity is not None else []
    return ", ".join(reasons) or "a connected name"


def _dossier(past: History, row: Reply) -> Iterator[str]:
    if past.forgotten_at:
        yield f"#{past.fact_id} was forgotten on {past.forgotten_at} UTC."
        return
    gone = f"was merged into #{past.merge.into_fact_id}." if past.merge else "has ended."
    yield f"#{past.fact_id} {row.get('content', gone)}"
    details = {key: value for key, value in row.items() if key not in ("fact_id", "content") and value not in ("", [])}
    yield from table((), (("  " + key.replace("_", " "), _spelled_out(value)) for key, value in details.items()))
    yield ""
    yield from _versions(past.versions)
    for copy in past.copies:
        yield from ("", f"Merged from #{copy.fact_id}", *_versions(copy.versions))


def _versions(versions: Iterable[Version]) -> list[str]:
    rows = ((known.seq, known.status, *_validity(known), known.recorded_on, known.content) for known in versions)
    return table(("VERSION", "STATUS", "FROM", "UNTIL", "RECORDED", "TEXT"), rows)


def _validity(version: Version) -> tuple[str, str]:
    until = version.valid_to or ""
    return version.valid_from or "?", f"by {until}" if until and not version.valid_to_exact else until


def _spelled_out(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key.replace('_', ' ')} {_spelled_out(part)}" for key, part in value.items()) or "none"
    if isinstance(value, list | tuple):
        return "; ".join(map(_spelled_out, value))
    return f"{value:.2f}" if isinstance(value, float) else str(value)
