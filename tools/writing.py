"""The actions of `fact_store` and `fact_feedback` that change facts."""

from __future__ import annotations

from dataclasses import asdict

from ..memory import feedback
from ..memory.api import Memory
from ..memory.context import Context
from ..model.errors import Refused, UnknownFact
from ..model.results import Written
from . import replies
from .arguments import Arguments, required, whole
from .replies import Reply, present

NOT_STORED = {
    "past_version": "Not stored: this was true once, and has changed or ended since. If it holds again, use change.",
    "forgotten": "Not stored: this was forgotten on request, and a scheduled job may not bring it back.",
}
ADVICE = {
    "possible_conflicts": "If this replaces a possible conflict, end that fact; next time use change or supersedes.",
    "similar": "If a similar fact says the same, merge the two.",
    "past_versions": "A like fact held in the past. Check that this one is true now.",
}


def _reply(written: Written) -> Reply:
    if written.status == "duplicate":
        why = "Another fact already says that. Merge the two, or forget this one."
        return {"updated": False, "duplicate_of": written.duplicate_of, "reason": why}
    plain = ("fact_id", "status", "trust", "version", "previous_until", "expires", "ended", "merged_from")
    reply = present(**{key: getattr(written, key) for key in (*plain, "confirmations", "origin")})
    if written.status in NOT_STORED:
        forgotten_id = written.tombstone.fact_id if written.tombstone else None
        return reply | {"stored": False, "hint": NOT_STORED[written.status]} | present(forgotten_fact_id=forgotten_id)
    if written.merged_from:
        reply["hint"] = "That text was merged into this fact."
    if written.tombstone:
        reply["forgotten_before"] = asdict(written.tombstone)
    advice = {key: list(map(replies.record, items)) for key in ADVICE if (items := getattr(written.advice, key, ()))}
    return reply | advice | present(hint=" ".join(ADVICE[key] for key in advice)) | replies.notes(written.notes)


def add(context: Context, args: Arguments) -> Reply:
    content = required("content", args.text("content"))
    if replaced := args.integer("supersedes"):
        return _reply(Memory(context).change(replaced, content, **args.details())) | {"superseded": replaced}
    return _reply(Memory(context).add(content, **args.details()))


def change(context: Context, args: Arguments) -> Reply:
    return _reply(Memory(context).change(args.fact_id(), required("content", args.text("content")), **args.details()))


def correct(context: Context, args: Arguments) -> Reply:
    return _reply(Memory(context).correct(args.fact_id(), args.text("content"), **args.details()))


def update(context: Context, args: Arguments) -> Reply:
    fact_id, trust_delta = args.fact_id(), args.number("trust_delta") or 0
    try:
        written = Memory(context).update(fact_id, args.text("content"), trust_delta=trust_delta, **args.details())
    except (UnknownFact, Refused) as error:
        error.details["updated"] = False  # Callers written for the bundled provider look only at this.
        raise
    if written.status in ("duplicate", "forgotten"):
        return {"updated": False} | _reply(written)
    return {"updated": True} | present(expires=written.expires) | replies.notes(written.notes)


def end(context: Context, args: Arguments) -> Reply:
    last = Memory(context).end(args.fact_id(), on=args.word("valid_to"))
    return {"fact_id": last.fact_id, "status": "ended", "valid_to": last.valid_to, "exact": last.valid_to_exact}


def revert(context: Context, args: Arguments) -> Reply:
    version = Memory(context).revert(args.fact_id())
    standing = {"ended": version.valid_to} if version.status == "ended" else {"current_version": version.seq}
    return {"fact_id": version.fact_id, "status": "reverted", **standing}


def merge(context: Context, args: Arguments) -> Reply:
    keeper, copies = args.fact_id(), [whole("Each of from", item) for item in required("from", args.items("from"))]
    expect = {whole("expect's key", id_): whole("expect", seen) for id_, seen in (args.mapping("expect") or {}).items()}
    merged = Memory(context).merge(keeper, copies, keywords=args.texts("keywords"), expect=expect)
    return {
        "merged": merged.merged,
        "into": merged.into,
        "already": merged.already,
        "counts_added": {"retrieval": merged.retrievals_added, "helpful": merged.helpful_added},
        "merged_confirmations": merged.merged_confirmations,
        "keywords": merged.notes.keywords,
        "hint": "The copies keep their history under their own ids. A merge cannot be undone.",
    } | replies.notes(merged.notes)


def forget(context: Context, args: Arguments) -> Reply:
    gone = Memory(context).forget(args.fact_id())
    hint = "Erased from memory, though not from past conversations or backups."
    if gone.scrub == "pending":
        hint += " Another program is using the file; its last traces go when that is over."
    reply = {"fact_id": gone.fact_id, "forgotten": True, "versions": gone.versions, "scrub": gone.scrub, "hint": hint}
    return reply | present(already=gone.already or None, merged_copies=gone.merged_copies, merged_into=gone.merged_into)


def remove(context: Context, args: Arguments) -> Reply:
    try:
        gone = Memory(context).forget(args.fact_id())
    except UnknownFact:
        return {"removed": False}
    return {"removed": not gone.already} | present(scrub=gone.scrub if gone.scrub == "pending" else None)


def helpful(context: Context, args: Arguments) -> Reply:
    return asdict(Memory(context).vote(args.fact_id(), helpful=True))


def unhelpful(context: Context, args: Arguments) -> Reply:
    return asdict(Memory(context).vote(args.fact_id(), helpful=False))


def confirmed(context: Context, args: Arguments) -> Reply:
    return asdict(feedback.confirm(context, args.fact_id()))
