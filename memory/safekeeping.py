"""Backing a store up, and putting a backup back."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection

from ..model.errors import Damaged, InvalidArgument
from ..model.facts import Fact
from ..store import MemoryStore, copies, facts, integrity, schema, tombstones
from . import writing
from .context import Context


@dataclass(frozen=True, slots=True)
class Restoration:
    """What putting a backup in a store's place would do."""

    backup: Connection
    facts: int
    lost: tuple[Fact, ...] = ()  # Current facts that the backup lacks.
    unforgotten: tuple[int, ...] = ()  # Facts that were forgotten after the backup was made.
    store_is_damaged: bool = False


def back_up(context: Context, file: Path) -> int:
    """Copy the store into the empty `file`. Returns the number of current facts."""
    with copies.snapshot(context.store, file) as copy:
        integrity.refuse_foreign(copy, context.store.path)
        copies.compact(copy)
        return integrity.fact_count(copy)


@contextmanager
def scratch_copy(store: MemoryStore) -> Iterator[Connection]:
    """A copy to examine or alter, in a private folder that goes with it. Raises `Damaged` for a damaged store."""
    with (
        tempfile.TemporaryDirectory(prefix="holographic-") as folder,
        copies.snapshot(store, Path(folder, "copy.db")) as copy,
    ):
        yield copy


@contextmanager
def prepare_restore(context: Context, backup: Path) -> Iterator[Restoration]:
    """Check a backup and compare it with the store. Nothing is changed until `restore`."""
    if context.store.path.exists() and backup.samefile(context.store.path):
        raise InvalidArgument("The backup and the store are the same file.")
    with ExitStack() as stack:
        source = MemoryStore.acquire(backup)
        stack.callback(source.release)
        try:
            copy = stack.enter_context(scratch_copy(source))
        except Damaged:
            raise InvalidArgument(f"{backup} is damaged, or is not a memory store. Nothing was changed.") from None
        if not integrity.is_store(copy):
            raise InvalidArgument(f"{backup} is not a memory store. Nothing was changed.")
        with copies.in_newest_layout(copy):
            schema.refuse_newer(copy)
            restoration = _compared(context, copy)
        yield restoration


def restore(context: Context, restoration: Restoration) -> Path | None:
    """A damaged store is never overwritten: it is renamed, and its new path is returned."""
    writing.require_write(context)
    aside = None
    if restoration.store_is_damaged:
        aside = copies.set_aside(context.store, f".damaged-{context.clock.today()}")
    copies.overwrite(context.store, restoration.backup)
    return aside


def _compared(context: Context, backup: Connection) -> Restoration:
    kept = {fact.fact_id: fact.content for fact in facts.each(backup)}
    texts = set(kept.values())
    try:
        with context.store.read() as db:
            integrity.refuse_foreign(db, context.store.path)
            if not integrity.is_intact(db):
                return Restoration(backup, len(kept), store_is_damaged=True)
            lost = tuple(fact for fact in facts.each(db) if fact.content not in texts)
            forgotten = copies.forgotten_ids(db)
            unforgotten = [id_ for id_, text in kept.items() if id_ in forgotten and tombstones.of_text(db, text)]
    except Damaged:
        return Restoration(backup, len(kept), store_is_damaged=True)
    return Restoration(backup, len(kept), lost, tuple(unforgotten))
