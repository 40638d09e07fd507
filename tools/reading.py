"""The actions of `fact_store` that change nothing."""

from __future__ import annotations

from dataclasses import asdict

from ..memory import finding, history, journal, naming
from ..memory import stats as statistics
from ..memory.api import Memory
from ..memory.context import Context
from ..model.errors import InvalidArgument
from ..model.facts import Fact, Filter, Page
from ..model.results import Held, History
from ..recall.block import one_line
from . import replies
from .arguments import Arguments, required
from .replies import Reply, present

EXPORTED_CHARS = 500


def _filter(context: Context, args: Arguments, default_trust: float | None = None) -> Filter:
    min_trust = args.number("min_trust")
    return context.filter(args.category(), default_trust if min_trust is None else min_trust)


def _page(context: Context, args: Arguments, default_trust: float | None = 0) -> Page[Fact]:
    return finding.listing(
        context, _filter(context, args, default_trust), args.word("order") or "trust", *args.window()
    )


def search(context: Context, args: Arguments) -> Reply:
    query, filter = args.query(), _filter(context, args)
    if day := args.word("as_of"):
        if query:
            sure, unsure = history.search_on(context, query, day, filter, *args.window())
        else:
            sure, unsure = history.list_on(context, day, filter, *args.window())
        note = "Undetermined facts may or may not have held on that day." if unsure.total else None
        return _on_day(day, "results", sure, unsure) | {"count": len(sure)} | present(note=note)
    if not query:
        page = _page(context, args, default_trust=None)
        return {"results": replies.listed(context, page.items), "count": len(page), "total": page.total}
    hits = finding.search(context, query, filter, *args.window())
    attempt = journal.note(context, "search", hits, {"lexical_candidates": hits})
    return replies.found(context, hits, explain=args.flag("explain")) | present(memory_attempt=attempt)


def list_(context: Context, args: Arguments) -> Reply:
    if day := args.word("as_of"):
        return _on_day(day, "facts", *history.list_on(context, day, _filter(context, args, 0), *args.window()))
    page = _page(context, args)
    return {"facts": replies.listed(context, page.items), "count": len(page), "total": page.total}


def _on_day(day: str, key: str, sure: Page[Held], unsure: Page[Held]) -> Reply:
    rows = [[replies.held(entry, plain_end=key == "facts") for entry in page] for page in (sure, unsure)]
    return {
        "as_of": day,
        key: rows[0],
        "undetermined": rows[1],
        "total": sure.total,
        "undetermined_total": unsure.total,
    }


def probe(context: Context, args: Arguments) -> Reply:
    return _about(context, args, required("entity", args.lone_name() or args.names() or None))


def related(context: Context, args: Arguments) -> Reply:
    return _about(context, args, required("entity", args.lone_name() or args.names() or None), neighbours=True)


def reason(context: Context, args: Arguments) -> Reply:
    if not args.names():
        raise InvalidArgument("reason requires 'entities' list")
    return _about(context, args, args.names())


def _about(context: Context, args: Arguments, names: list[str], *, neighbours: bool = False) -> Reply:
    if args.word("as_of"):
        raise InvalidArgument("as_of works with search and list. Search for the name instead.")
    page = finding.about(context, names, _filter(context, args), *args.window(), neighbours=neighbours)
    return replies.found(context, page.items, explain=args.flag("explain")) | {"total": page.total}


def history_(context: Context, args: Arguments) -> Reply:
    past = Memory(context).history(args.fact_id())
    if past.forgotten_at:
        return {"fact_id": past.fact_id, "forgotten": True, "forgotten_at": past.forgotten_at, "versions": []}
    reply = {"fact_id": past.fact_id, "current": past.current is not None, "versions": replies.versions(past.versions)}
    if past.merge:
        reply |= {"merged_into": past.merge.into_fact_id, "merged_at": past.merge.merged_at}
    if past.copies:
        reply |= {"merged_from": list(map(_copy, past.copies)), "merged_confirmations": past.merged_confirmations}
    return reply


def _copy(past: History) -> Reply:
    merged_at = past.merge and past.merge.merged_at
    return {"fact_id": past.fact_id, "merged_at": merged_at, "versions": replies.versions(past.versions)}


def contradict(context: Context, args: Arguments) -> Reply:
    from ..memory.review import contradictions

    offset, limit = args.window()
    filter = _filter(context, args, 0)
    page = contradictions(context, filter=filter, query=args.query(), entities=args.names(), offset=offset, limit=limit)
    pairs = [asdict(conflict) for conflict in page]
    for pair in pairs:
        del pair["differ"]
        for side in ("fact_a", "fact_b"):
            del pair[side]["retrieval_count"], pair[side]["helpful_count"]
    return {"results": pairs, "count": len(pairs), "total": page.total}


def review(context: Context, args: Arguments) -> Reply:
    from ..memory.review import review

    offset, limit = args.window()
    found = review(context, query=args.query(), entities=args.names(), offset=offset, limit=limit)
    hint = "Nothing was changed. Merge duplicates, and ask the user before forgetting anything."
    return asdict(found) | {"count": len(found.candidates)} | present(hint=hint if found.candidates else None)


def entities(context: Context, args: Arguments) -> Reply:
    page, provisional = naming.listing(context, args.word("status") or "all", *args.window())
    rows = [
        {key: getattr(item.entity, key) for key in ("entity_id", "name", "declared", "aliases", "text_aliases")}
        | {"facts": item.facts, "status": "established" if item.established else "provisional"}
        for item in page
    ]
    hint = "Provisional names are guesses from one fact; delete_entity removes a wrong one." if provisional else None
    text_aliases = sum(len(item.entity.text_aliases) for item in page) or None
    reply = {"entities": rows, "count": len(rows), "total": page.total, "provisional_entities": provisional}
    return reply | present(text_aliases=text_aliases, hint=hint)


def enrich(context: Context, args: Arguments) -> Reply:
    order = args.word("order") or "most_used"
    page = finding.listing(context, _filter(context, args, 0), order, *args.window(), without_keywords=True)
    hint = "For each, call update with keywords: other words that someone might ask for it with." if page else None
    rows = [{"fact_id": fact.fact_id, "content": fact.content} for fact in page]
    return {"facts": rows, "count": len(rows), "total": page.total} | present(hint=hint)


def export(context: Context, args: Arguments) -> Reply:
    page = _page(context, args)
    names, lines = finding.names_in(context, page), [f"# Holographic facts ({len(page)} of {page.total})", ""]
    for row in replies.listed(context, page.items):
        text = row["content"] if len(row["content"]) <= EXPORTED_CHARS else row["content"][: EXPORTED_CHARS - 1] + "…"
        named = " — " + ", ".join(names[row["fact_id"]]) if row["fact_id"] in names else ""
        whence = row["source"] if isinstance(row["source"], str) else ", ".join(row["source"].values())
        lines.append(one_line(f"- #{row['fact_id']} [{row['trust_score']:.2f}, {row['category']}] {text}{named}"))
        lines.append(f"  _source: {one_line(whence)}_")
    merged = [
        {"fact_id": merge.from_fact_id, "into": merge.into_fact_id, "merged_at": merge.merged_at}
        for merge in history.copies_of(context, page)
    ]
    return {"markdown": "\n".join(lines), "count": len(page), "total": page.total} | present(merged=merged)


def stats(context: Context, args: Arguments) -> Reply:
    return statistics.stats(context)
