"""Deciding what an import adds. It never changes or removes a fact that the store already has."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from .. import screen
from ..model import limits
from ..model.archive import Archive, ArchivedFact, Entry, ForgottenFact, Imported, Outcome, Progress
from ..model.errors import InvalidArgument, Refused
from ..model.facts import CATEGORIES, Fact, Version, split_tags
from ..store import archive, index, meta, tombstones, versions
from . import catching_up, linking, writing
from .archive import BATCH, batches, removed_by_others, unwatched
from .context import Context
from .drafts import Draft, checked
from .loading import Loader
from .timeline import timelines

T = TypeVar("T")

CHECKING_SHARE = 0.2  # Of an import's time.
FORGOTTEN = "it was forgotten on request, and only add brings it back"
_REFUSAL = "Refused"
_STANDING = {"current": 3, "merged": 2, "changed": 1, "ended": 1}


class Held(NamedTuple):
    fact_id: int
    version_id: int
    status: str

    @property
    def remark(self) -> str | None:
        return None if self.status == "current" else f"fact #{self.fact_id} had this text, and it was {self.status}"


class Holdings:
    """Which of some texts a store has, had or forgot, read once so that each look-up is quick."""

    def __init__(self, context: Context, db: Connection, texts: Iterable[str]) -> None:
        removed = removed_by_others(db)
        self.digests = {digest for fact in archive.forgotten(db) for digest in fact.digests}
        self._keys = tombstones.all_keys(db)
        self.digests.update(tombstones.digests_under(self._keys[:1], (v.content for h in removed.values() for v in h)))
        self._texts: dict[str, Held] = {}
        for batch in batches([fact_id for fact_id in versions.possible_holders(db, texts) if fact_id not in removed]):
            for version in itertools.chain.from_iterable(timelines(db, batch, context.clock).values()):
                other = self._texts.get(text := versions.canonical(version.content))
                if other is None or _STANDING.get(version.status, 0) > _STANDING.get(other.status, 0):
                    self._texts[text] = Held(version.fact_id, version.version_id, version.status)

    def holder(self, text: str) -> Held | None:
        return self._texts.get(versions.canonical(text))

    def has_forgotten(self, text: str) -> bool:
        return bool(self.digests) and not self.digests.isdisjoint(tombstones.digests_under(self._keys, [text]))


def import_entries(
    context: Context, entries: Sequence[Entry], *, dry_run: bool = False, progress: Progress = unwatched
) -> Imported:
    """Add the facts of a list or table under the rules of `add`, in one transaction."""
    context = replace(context, source=replace(context.source, via="tool", platform="import"))
    checking, loading = _stages(progress, len(entries), dry_run=dry_run)
    entries = [_checked(context, entry) for entry in _reported(entries, checking)]  # Slow, so before the lock is taken.
    outcomes: list[Outcome] = []
    new: dict[str, tuple[int, Entry]] = {}
    with _opened(context, dry_run=dry_run) as db:
        holdings, last = Holdings(context, db, (entry.content for entry in entries)), archive.last_ids(db)
        for entry in entries:
            fact_id, status, why = None, "refused", entry.fault
            if held := holdings.holder(entry.content):
                fact_id, status, why = held.fact_id, "known", held.remark
            elif twin := new.get(text := versions.canonical(entry.content)):
                fact_id, status = None if dry_run else last.fact + twin[0], "known"
                why = f"it repeats line {twin[1].line}" if twin[1].file == entry.file else None
            elif holdings.has_forgotten(entry.content):
                why = FORGOTTEN
            elif not entry.fault:
                new[text] = (len(new) + 1, entry)
                fact_id, status, why = None if dry_run else last.fact + len(new), "added", entry.remark
            outcomes.append(Outcome(entry.line, status, fact_id, why, entry.file))
        if not dry_run:
            records = (
                (_record(context, entry, last.fact + number, last.version + number), entry.entities)
                for number, entry in new.values()
            )
            Loader(context, db, loading).put_new(records, len(new))
    return Imported(tuple(outcomes))


def _checked(context: Context, entry: Entry) -> Entry:
    """The entry as `add` would store it, or with the reason why it would not."""
    if entry.fault:
        return entry
    draft = Draft(
        entry.content, entry.category, entry.tags, entry.keywords, entry.entities, entry.origin, entry.valid_from,
        entry.expires, keep_dates=True,
    )  # fmt: skip
    try:
        draft = checked(context, draft, _REFUSAL)
    except (InvalidArgument, Refused) as error:
        return replace(entry, fault=str(error).removeprefix(f"{_REFUSAL}: ").partition(". ")[0].rstrip("."))
    unlinked = [f"a name was not linked: {name.reason}" for name in draft.notes.entities_not_linked]
    dropped = draft.notes.keywords_dropped and f"keywords {draft.notes.keywords_dropped}"
    return replace(
        entry,
        content=draft.text,
        category=draft.category,
        tags=draft.stored_tags(),
        entities=tuple(draft.entities or ()),
        origin=draft.origin,
        remark="; ".join(filter(None, [entry.remark, dropped, *unlinked])) or None,
    )


def _record(context: Context, entry: Entry, fact_id: int, version_id: int) -> ArchivedFact:
    now, category, tags = context.clock.now(), entry.category or "general", entry.tags or ""
    trust = writing.starting_trust(context, entry.origin) if entry.trust is None else entry.trust
    version = Version(
        version_id, fact_id, 1, entry.content, category, tags, entry.valid_from, valid_to=None, valid_to_exact=True,
        status="current", recorded_at=now, recorded_on=context.clock.today(), closed_at=None, supersedes=None,
        superseded_by=None, trust_score=None, source=replace(context.source, origin=entry.origin or ""),
    )  # fmt: skip
    row = Fact(fact_id, entry.content, category, tags, trust, 0, 0, now, now)
    return ArchivedFact(fact_id, (version,), row, entry.expires)


def import_archive(
    context: Context,
    contents: Archive,
    *,
    dry_run: bool = False,
    keep_screened: bool = False,
    progress: Progress = unwatched,
) -> Imported:
    """Add an archive's facts with their history, in one transaction.

    An unused store becomes an exact copy, ids included. That is a restore, so it also keeps what an earlier provider
    let in and `add` would refuse, just as opening the old file would. Any other store does so only if `keep_screened`.
    """
    records = sorted(contents.facts, key=lambda record: record.merge is not None)  # Keepers decide for their copies.
    checking, loading = _stages(progress, len(records), dry_run=dry_run)
    objections = {record.fact_id: why for record in _reported(records, checking) if (why := _objection(record))}
    with context.store.read() as db:
        is_keyless = meta.get(db, tombstones.OWN_KEY) is None
    with _opened(context, dry_run=dry_run) as db:
        texts = (version.content for record in records for version in record.versions)
        holdings, exact = Holdings(context, db, texts), archive.is_unused(db)
        outcomes: dict[int, Outcome] = {}
        for record in records:
            keeper = outcomes[record.merge.into_fact_id] if record.merge else None
            objection = objections.get(record.fact_id)
            outcomes[record.fact_id] = _judge(record, holdings, keeper, objection, lenient=exact or keep_screened)
        forgotten = [fact for fact in contents.forgotten if exact or not holdings.digests.issuperset(fact.digests)]
        if not dry_run:
            if exact and is_keyless and contents.tombstone_keys:
                # The file has just been given its first key, and other providers read no other.
                meta.put(db, tombstones.OWN_KEY, contents.tombstone_keys[0])
            loader = Loader(context, db, loading, exact=exact, screens=not (exact or keep_screened))
            _load(loader, replace(contents, facts=records), forgotten, outcomes, holdings)
    return Imported(tuple(sorted(outcomes.values(), key=lambda outcome: outcome.line)), len(forgotten))


def _load(
    loader: Loader,
    contents: Archive,
    forgotten: Sequence[ForgottenFact],
    outcomes: dict[int, Outcome],
    holdings: Holdings,
) -> None:
    """Write what was judged new, and give its outcomes their ids."""
    added = []
    for record in contents.facts:
        if outcomes[record.fact_id].status == "added":
            added.append(record)
        elif held := holdings.holder(record.head.content):
            loader.identify(record, held.fact_id, held.version_id)
    fact_ids = loader.put_archived(contents, added, forgotten)
    for record in added:
        outcomes[record.fact_id] = replace(outcomes[record.fact_id], fact_id=fact_ids[record.fact_id])


def _judge(
    record: ArchivedFact, holdings: Holdings, keeper: Outcome | None, objection: str | None, *, lenient: bool
) -> Outcome:
    if held := holdings.holder(record.head.content):
        why = held.remark if record.row else None
        if held.status == "current" and record.head.status == "ended":
            why = f"it has ended in the archive, and fact #{held.fact_id} is still current"
        return Outcome(record.line, "known", held.fact_id, why)
    if any(holdings.has_forgotten(version.content) for version in record.versions):
        return Outcome(record.line, "refused", why=FORGOTTEN)
    if keeper and keeper.status == "refused":
        return Outcome(record.line, "refused", why=f"it was merged into the fact of line {keeper.line}")
    if objection and not lenient:
        return Outcome(record.line, "refused", why=f"{objection} (--keep-screened takes it all the same)")
    if objection:
        is_hidden = record.row and screen.hidden(record.row.content)
        return Outcome(record.line, "added", why=f"kept{', hidden from recall,' * bool(is_hidden)} though {objection}")
    earlier = (holdings.holder(version.content) for version in record.versions)
    stale = next((held for held in earlier if held and held.status == "current"), None)
    return Outcome(record.line, "added", why=stale and f"fact #{stale.fact_id} still has an earlier wording of it")


def _objection(record: ArchivedFact) -> str | None:
    """Why `add` would have refused this fact, in any of its wordings."""
    for version in record.versions:
        tags, keywords = split_tags(version.tags)
        labels = [tags, *keywords, version.source.user_name, "" if version.category in CATEGORIES else version.category]
        if not version.content.strip():
            why: str | None = "it is blank"
        elif len(version.content) > limits.CONTENT_CHARS or len(tags) > limits.TAGS_CHARS:
            why = f"it is longer than {limits.CONTENT_CHARS} characters"
        else:
            refusals = (
                screen.refusal(text, origin=version.source.origin) for text in (version.content, *labels) if text
            )
            why = next(filter(None, refusals), None)
        if why:
            return why.partition(";")[0] + ("" if version is record.head else ", in an earlier wording")
    return None


def _stages(progress: Progress, total: int, *, dry_run: bool) -> tuple[Progress, Progress]:
    """Checking and then writing, reported as one count up to `total`."""
    first = total if dry_run else int(total * CHECKING_SHARE)
    return (
        lambda done, of: progress(first * done // of, total),
        lambda done, of: progress(first + (total - first) * done // of, total),
    )


def _reported(items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items, 1):
        yield item
        progress(done, len(items))


@contextmanager
def _opened(context: Context, *, dry_run: bool) -> Iterator[Connection]:
    """A snapshot for a dry run; otherwise a transaction on a store that has taken in all that others wrote."""
    with context.store.read() if dry_run else writing.transaction(context) as db:
        if not dry_run:
            linking.adopt_names(db)
            while backlog := index.backlog(db, BATCH):
                catching_up.catch_up(context, db, backlog)
        yield db
