"""The actions of `fact_experience`."""

from __future__ import annotations

from dataclasses import asdict

from ..memory import journal
from ..memory.context import Context
from ..model.journal import Attempt, Outcome, Reference
from . import replies
from .arguments import Arguments, required
from .replies import Reply, present

INTERPRETATION = "This shows what memory offered, not what the answer used. Outcomes are the agent's own reports."


def recent(context: Context, args: Arguments) -> Reply:
    rows = [{key: getattr(one, key) for key in ("attempt_id", "kind", "created_at")} for one in journal.recent(context)]
    return {"attempts": rows, "error_kind": "not_written" if context.pending.attempts else None}


def explain(context: Context, args: Arguments) -> Reply:
    found = journal.explain(context, args.name("attempt_id"))
    if isinstance(found, str):
        return {"status": found}
    attempt, emitted = found.attempt, []
    for reference, why in zip(attempt.emitted, attempt.why, strict=True):
        version = found.versions[reference.version_id]
        known = {"origin": version.source.origin or None, "source": replies.source(version.source)}
        emitted.append(
            reference._asdict() | {"version_status": version.status} | known | present(why=present(kind=why))
        )
    return {
        "status": "ok",
        "schema": 1,
        "attempt_id": attempt.attempt_id,
        "kind": attempt.kind,
        "trace_status": "not_recorded" if attempt.stages is None else "recorded",
        "stages": [asdict(stage) | {"facts": [ref._asdict() for ref in stage.facts]} for stage in attempt.stages or ()],
        "decisions": [ref._asdict() | {"decision": _decision(attempt, ref)} for ref in sorted(attempt.references)],
        "emitted": emitted,
        "outcomes": [_outcome(outcome, active=outcome is found.outcomes[-1]) for outcome in found.outcomes],
        "interpretation": INTERPRETATION,
    }


def _decision(attempt: Attempt, reference: Reference) -> str:
    if reference in attempt.emitted:
        return "emitted"
    passed = {stage.stage: reference in stage.facts for stage in attempt.stages or ()}
    if rejection := next((name for name, is_in in passed.items() if is_in and name.startswith("rejected_")), None):
        return rejection
    return "coverage_rejected" if passed.get("coverage_admitted") is False else "not_emitted_reason_not_recorded"


def _outcome(outcome: Outcome, *, active: bool) -> Reply:
    references = [reference._asdict() for reference in outcome.correction_refs]
    return asdict(outcome) | {
        "correction_refs": references,
        "actor": "agent",
        "human_verified": False,
        "active": active,
    }


def outcome(context: Context, args: Arguments) -> Reply:
    attempt_id, references = args.name("attempt_id"), map(Arguments, args.items("correction_refs") or ())
    reported = Outcome(
        event_id=args.name("event_id"),
        outcome=required("outcome", args.word("outcome")),
        reason=required("reason", args.word("reason")),
        correction=args.text("correction") or "",
        task=args.text("task") or "",
        supersedes=args.text("supersedes"),
        correction_refs=tuple(
            Reference(one.fact_id(), required("version_id", one.integer("version_id"))) for one in references
        ),
    )
    if journal.record_outcome(context, attempt_id, reported):
        return {"recorded": True, "event_id": reported.event_id, "human_verified": False}
    return {"recorded": True, "already": True, "event_id": reported.event_id}
