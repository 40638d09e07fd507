"""The archive: JSON Lines that keep everything. It is a released format, so a change must still read version 1."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from datetime import date
from typing import Any, TextIO

from ...model.archive import (
    Alias,
    Archive,
    ArchivedFact,
    ArchivedName,
    Confirmed,
    ForgottenFact,
    ForgottenName,
    LastIds,
    SavedNames,
)  # fmt: skip
from ...model.clock import Clock, Day, Timestamp, parse_timestamp
from ...model.facts import Fact, Merge, Source, Version
from . import Unreadable
from .documents import Record, Value

FORMAT, VERSION = "holographic-archive", 1
STATUSES = ("current", "changed", "ended", "corrected", "merged")
_SOURCE_KEYS = tuple(field.name for field in fields(Source))
_KEY, _DIGEST = "[0-9a-fA-F]{32}", "[0-9a-f]{64}"


def write(file: TextIO, archive: Archive, clock: Clock) -> None:
    for record in _records(archive, clock):
        line = json.dumps(record, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
        # Some programs end a line at these too.
        file.write(re.sub(r"[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", line) + "\n")


def _records(archive: Archive, clock: Clock) -> Iterator[Mapping[str, object]]:
    """Times that another program left unreadable are left out, so that what is written can always be read."""
    yield {
        "format": FORMAT,
        "version": VERSION,
        "tombstone_keys": archive.tombstone_keys,
        "last_ids": archive.last_ids._asdict(),
    }
    for name in archive.names.values():
        aliases = [alias._asdict() for alias in name.aliases]
        details = _present(kind=name.kind, created_at=_time(name.created_at), aliases=aliases)
        yield {"type": "name", "id": name.entity_id, "name": name.name, **details}
    for fact in archive.facts:
        yield _written_fact(fact, clock)
    for gone in archive.forgotten:
        at = _time(gone.forgotten_at) or clock.now()
        yield {"type": "forgotten", "id": gone.fact_id, "at": at, "digests": gone.digests}
    for buried in archive.forgotten_names:
        yield _present(type="forgotten_name", digest=buried.digest, at=_time(buried.forgotten_at))
    yield {"type": "end"}


def _written_fact(fact: ArchivedFact, clock: Clock) -> dict[str, object]:
    record: dict[str, object] = {"type": "fact", "id": fact.fact_id}
    record["versions"] = [_written_version(it, fact.saved_names.get(it.version_id), clock) for it in fact.versions]
    if row := fact.row:
        record |= _present(
            trust=_trust(row.trust_score),
            retrievals=max(0, row.retrieval_count),
            helpful=max(0, row.helpful_count),
            created_at=_time(row.created_at),
            updated_at=_time(row.updated_at),
            expires=_day(fact.expires),
            names=fact.names,
        )
    if merge := fact.merge:
        at = _time(merge.merged_at) or clock.now()
        record["merged_into"] = {"fact": merge.into_fact_id, "version": merge.into_version_id, "at": at}
    confirmed = (it._replace(at=_time(it.at) or clock.now()) for it in fact.confirmations)
    return record | _present(confirmations=[_present(**it._asdict()) for it in confirmed])


def _written_version(version: Version, saved: SavedNames | None, clock: Clock) -> dict[str, object]:
    return {"id": version.version_id, "seq": version.seq, "status": version.status, "content": version.content} | (
        _present(
            category=version.category,
            tags=version.tags or None,
            valid_from=_day(version.valid_from),
            valid_to=_day(version.valid_to),
            valid_to_exact=None if version.valid_to_exact else False,
            recorded_at=_time(version.recorded_at) or clock.now(),
            recorded_on=_day(version.recorded_on) or clock.day_of(version.recorded_at),
            closed_at=_time(version.closed_at),
            supersedes=version.supersedes,
            superseded_by=version.superseded_by,
            trust=None if version.trust_score is None else _trust(version.trust_score),
            source={key: str(value) for key in _SOURCE_KEYS if (value := getattr(version.source, key))},
            saved_names=saved and saved._asdict(),
        )
    )


def _present(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value not in (None, (), [], {})}


def _time(text: Timestamp | None) -> Timestamp | None:
    return str(text) if parse_timestamp(text) else None


def _day(text: Day | None) -> Day | None:
    try:
        return text and date.fromisoformat(str(text)[:10]).isoformat()
    except ValueError:
        return None


def _trust(value: float) -> float:
    return min(1.0, max(0.0, value))


def is_archive(first: object) -> bool:
    """By a file's first value. One that has lost its header is an archive still, and a malformed one."""
    return isinstance(first, dict) and (
        first.get("format") == FORMAT
        or "tombstone_keys" in first
        or (first.get("type") == "fact" and "versions" in first)
        or (first.get("type") == "name" and {"id", "name", "kind"} <= first.keys())
    )


def read(values: Iterable[Value]) -> Archive:
    """The whole archive, or `Unreadable` with the first line that is wrong."""
    records = (Record(line, value) for line, value in values)
    record = header = next(records, None) or Record(1, {})
    if not header.has("format") or header.text("format") != FORMAT:
        raise Unreadable(header.line, f'an archive starts with a header that has "format": "{FORMAT}"')
    if header.whole("version") != VERSION:
        raise Unreadable(header.line, f"the archive is not of version {VERSION}. Upgrade the plugin to read it")
    found: dict[str, dict[Any, Any]] = {kind: {} for kind in _READERS}
    for record in records:
        if (kind := record.choice("type", (*_READERS, "end"))) == "end":
            break
        identity = record.text("digest", pattern=_DIGEST) if kind == "forgotten_name" else record.whole("id")
        if identity in found[kind]:
            raise Unreadable(record.line, f"an earlier {kind} has the same id")
        found[kind][identity] = _READERS[kind](record)
    else:
        raise Unreadable(record.line, "the archive stops here without its end record, so it was cut short")
    if extra := next(records, None):
        raise Unreadable(extra.line, "it follows the archive's end record. Import one archive at a time")

    keys, last = header.texts("tombstone_keys", _KEY), header.part("last_ids") or Record(header.line, {})
    if not keys and (found["forgotten_name"] or any(gone.digests for gone in found["forgotten"].values())):
        raise Unreadable(header.line, "the archive has tombstones and no tombstone_keys")
    _check_references(found["fact"], found["name"])
    last_ids = LastIds(*(last.whole(kind, default=0, least=0) for kind in LastIds._fields))
    facts, forgotten, buried = (list(found[kind].values()) for kind in ("fact", "forgotten", "forgotten_name"))
    return Archive(keys, last_ids, found["name"], facts, forgotten, buried)


def _name(record: Record) -> ArchivedName:
    aliases = tuple(Alias(it.text("alias"), it.text("source", default="user")) for it in record.parts("aliases"))
    kind = record.text("kind", default="unknown")
    return ArchivedName(record.whole("id"), record.text("name"), kind, record.time("created_at"), aliases)


def _forgotten(record: Record) -> ForgottenFact:
    return ForgottenFact(record.whole("id"), record.needed_time("at"), record.texts("digests", _DIGEST))


def _forgotten_name(record: Record) -> ForgottenName:
    return ForgottenName(record.text("digest"), record.time("at"))


def _fact(record: Record) -> ArchivedFact:
    fact_id, parts = record.whole("id"), record.parts("versions")
    versions = tuple(sorted((_version(fact_id, part) for part in parts), key=lambda version: version.seq))
    saved = {
        part.whole("id"): SavedNames(names.whole("closed_by"), names.texts("names"))
        for part in parts
        if (names := part.part("saved_names"))
    }
    current = [version for version in versions if version.status == "current"]
    into = record.part("merged_into")
    if not versions or len(current) > 1 or len({version.seq for version in versions}) < len(versions):
        raise Unreadable(record.line, "a fact needs versions, each with its own seq, and at most one is current")
    if into and current:
        raise Unreadable(record.line, "a fact that was merged has no current version")
    pointed = {*(it.closed_by for it in saved.values()), *(id_ for v in versions for id_ in _neighbours(v))}
    if not pointed <= {version.version_id for version in versions}:
        raise Unreadable(record.line, "a version points at one that its fact does not have")
    return ArchivedFact(
        fact_id,
        versions,
        _row(record, current[0]) if current else None,
        record.day("expires"),
        record.ids("names"),
        tuple(
            Confirmed(it.needed_time("at"), *(it.text(key, default="") or None for key in Confirmed._fields[1:]))
            for it in record.parts("confirmations")
        ),
        saved,
        Merge(fact_id, into.whole("fact"), into.whole("version", least=0), into.needed_time("at")) if into else None,
        record.line,
    )


def _neighbours(version: Version) -> list[int]:
    return [id_ for id_ in (version.supersedes, version.superseded_by) if id_]


def _row(record: Record, current: Version) -> Fact:
    trust = record.fraction("trust")
    return Fact(
        current.fact_id,
        current.content,
        current.category,
        current.tags,
        0.5 if trust is None else trust,
        record.whole("retrievals", default=0, least=0),
        record.whole("helpful", default=0, least=0),
        record.time("created_at") or "",
        record.time("updated_at") or "",
    )


def _version(fact_id: int, record: Record) -> Version:
    source, recorded_at = record.part("source") or Record(record.line, {}), record.needed_time("recorded_at")
    return Version(
        record.whole("id"),
        fact_id,
        record.whole("seq"),
        record.text("content"),
        record.text("category", default="general"),
        record.text("tags", default=""),
        record.day("valid_from"),
        record.day("valid_to"),
        record.flag("valid_to_exact", default=True),
        record.choice("status", STATUSES),
        recorded_at,
        record.day("recorded_on") or Clock().day_of(recorded_at),
        record.time("closed_at"),
        record.whole("supersedes", default=0) or None,
        record.whole("superseded_by", default=0) or None,
        record.fraction("trust"),
        Source(*(source.text(key, default="") for key in _SOURCE_KEYS)),
    )


def _check_references(facts: Mapping[int, ArchivedFact], names: Mapping[int, ArchivedName]) -> None:
    version_ids: set[int] = set()
    texts: dict[str, int] = {}
    for fact in facts.values():
        expected = len(version_ids) + len(fact.versions)
        version_ids.update(version.version_id for version in fact.versions)
        if len(version_ids) < expected:
            raise Unreadable(fact.line, "an earlier version has the same id")
        if fact.row and texts.setdefault(fact.row.content, fact.fact_id) != fact.fact_id:
            raise Unreadable(fact.line, f"the fact of line {facts[texts[fact.row.content]].line} has the same text")
        if not all(entity_id in names for entity_id in fact.names):
            raise Unreadable(fact.line, "it is linked to a name that the archive does not have")
        if fact.merge and (fact.merge.into_fact_id not in facts or facts[fact.merge.into_fact_id].merge):
            raise Unreadable(fact.line, "it was merged into a fact that is missing, or is merged itself")


_READERS = {"name": _name, "fact": _fact, "forgotten": _forgotten, "forgotten_name": _forgotten_name}
