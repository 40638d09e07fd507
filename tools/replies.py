"""Records as the JSON that the tools answer with."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..memory import finding
from ..memory.context import Context
from ..model.facts import Fact, Provenance, Source, Version
from ..model.recall import Hit
from ..model.results import Held, Notes

Reply = dict[str, Any]


def present(**fields: object) -> Reply:
    """The fields that apply: not None, and no empty string or list."""
    return {key: value for key, value in fields.items() if value not in (None, "", (), [], {})}


def record(value: Any) -> Reply:
    return present(**asdict(value))


def source(known: Source, **more: str) -> Reply | str:
    return "unknown" if known.via in ("", "legacy") else record(known) | more


def listed(context: Context, facts: Sequence[Fact]) -> list[Reply]:
    behind = finding.provenance(context, facts)
    rows = []
    for fact in facts:
        known = behind.get(fact.fact_id)
        whence = source(known.version.source, recorded_on=known.version.recorded_on) if known else "unknown"
        rows.append(_row(fact, known) | {"source": whence})
    return rows


def found(context: Context, hits: Sequence[Hit], *, explain: bool = False) -> Reply:
    behind = finding.provenance(context, (hit.fact for hit in hits))
    rows = []
    for hit in hits:
        row = _row(hit.fact, behind.get(hit.fact.fact_id)) | {"score": round(hit.score, 4)}
        if hit.kind in ("words", "meaning"):
            row["fts_rank"] = round(hit.word_score, 4)
        if hit.kind in ("meaning", "graph"):
            row |= present(match=hit.kind, similarity=hit.similarity and round(hit.similarity, 4))
        rows.append(row | ({"why": why(hit)} if explain else {}))
    return {"results": rows, "count": len(rows)}


def why(hit: Hit) -> Reply:
    words = list(dict.fromkeys(match.word for match in hit.matches))
    return present(
        kind=hit.kind, words=words, matches=[asdict(match) for match in hit.matches], similarity=hit.similarity
    )


def _row(fact: Fact, behind: Provenance | None) -> Reply:
    row: Reply = {name: getattr(fact, name) for name in Fact.__match_args__}
    if behind:
        row |= present(origin=behind.origin, confirmations=behind.confirmations or None, expires=behind.expires)
    return row


def version(known: Version) -> Reply:
    return {
        "version": known.seq,
        "version_id": known.version_id,
        "content": known.content,
        "status": known.status,
        **_validity(known),
        "recorded_at": known.recorded_at,
        "source": source(known.source),
        **present(closed_at=known.closed_at),
    }


def versions(history: Sequence[Version]) -> list[Reply]:
    numbers = {known.version_id: known.seq for known in history}
    return [
        version(known)
        | present(
            replaces_version=numbers.get(known.supersedes or -1),
            replaced_by_version=numbers.get(known.superseded_by or -1),
        )
        for known in history
    ]


def held(entry: Held, *, plain_end: bool = False) -> Reply:
    known = entry.version
    return {
        "fact_id": known.fact_id,
        "version": known.seq,
        "content": known.content,
        "category": known.category,
        **_validity(known),
        **({"valid_to": known.valid_to} if plain_end else {}),
        "status": known.status,
        **present(score=entry.score and round(entry.score, 4), merged_into=entry.merged_into, reason=entry.doubt),
    }


def _validity(known: Version) -> Reply:
    end = known.valid_to if known.valid_to_exact or not known.valid_to else f"before {known.valid_to}"
    return {"valid_from": known.valid_from or "unknown", "valid_to": end}


def notes(written: Notes | None) -> Reply:
    if written is None:
        return {}
    unlinked = [{"index": name.position, "reason": name.reason} for name in written.entities_not_linked]
    split = dict.fromkeys(written.split, "was another entity's alias, and is now an entity of its own")
    return present(**asdict(written) | {"entities_not_linked": unlinked, "split": split})
