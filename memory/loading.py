"""Writing the facts that an import has accepted, a batch at a time, inside its transaction."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection

from .. import screen
from ..intake import names
from ..model.archive import Archive, ArchivedFact, ArchivedName, ForgottenFact, Progress, SavedNames
from ..model.facts import Merge, Version
from ..store import archive, entities, merges, tombstones, versions
from . import catching_up, linking
from .archive import BATCH
from .context import Context

NO_VERSION = 0  # For a copy that was merged into a wording which this store does not have.


class Loader:
    """`exact` keeps an archive's ids and links as they are. Otherwise both are made to fit the store."""

    def __init__(
        self, context: Context, db: Connection, progress: Progress, *, exact: bool = False, screens: bool = True
    ) -> None:
        self._context, self._db, self._progress = context, db, progress
        self._exact, self._screens = exact, screens
        # The id here of each id in the archive.
        self._fact_ids: dict[int, int] = {}
        self._version_ids: dict[int, int] = {}
        self._name_ids: dict[int, int] = {}

    def put_new(self, records: Iterable[tuple[ArchivedFact, Sequence[str]]], total: int) -> None:
        """Write facts that have their final ids, each with the names declared for it."""
        remaining, done = iter(records), 0
        while batch := list(itertools.islice(remaining, BATCH)):
            archive.put_facts(self._db, [record for record, _ in batch])
            for record, declared in batch:
                self._link(record, declared)
            catching_up.reindex(self._db, [record.fact_id for record, _ in batch])
            self._progress(done := done + len(batch), total)

    def identify(self, record: ArchivedFact, fact_id: int, version_id: int) -> None:
        """Note that the store has this fact already, so that its copies find their keeper."""
        merge = merges.of_copies(self._db, [fact_id]).get(fact_id)  # Merges never chain.
        self._fact_ids[record.fact_id] = merge.into_fact_id if merge else fact_id
        self._version_ids[record.head.version_id] = merge.into_version_id if merge else version_id

    def put_archived(
        self, contents: Archive, added: Sequence[ArchivedFact], forgotten: Sequence[ForgottenFact]
    ) -> Mapping[int, int]:
        """Write the part of an archive that is new. Returns the id here of each fact."""
        db, last = self._db, archive.last_ids(self._db)
        fact_ids, version_ids = itertools.count(last.fact + 1), itertools.count(last.version + 1)
        self._fact_ids |= self._allotted((record.fact_id for record in added), fact_ids)
        self._version_ids |= self._allotted((it.version_id for record in added for it in record.versions), version_ids)
        for name in self._needed_names(contents, added):
            self._put_name(name)
        linking.adopt_names(db)

        buried = self._allotted((fact.fact_id for fact in forgotten), fact_ids)
        buried_names = list(contents.forgotten_names)
        archive.put_forgotten(db, {buried[fact.fact_id]: fact for fact in forgotten}, buried_names)
        if forgotten or buried_names:
            tombstones.add_keys(db, contents.tombstone_keys)
        self.put_new(((self._renumbered(record), ()) for record in added), len(added))
        if not self._exact:
            linking.drop_unsupported_aliases(db, self._name_ids.values())
        archive.reserve_ids(db, contents.last_ids if self._exact else last)
        return self._fact_ids

    def _allotted(self, ids: Iterable[int], fresh: Iterable[int]) -> dict[int, int]:
        return {id_: id_ for id_ in ids} if self._exact else dict(zip(sorted(ids), fresh, strict=False))

    def _needed_names(self, contents: Archive, added: Sequence[ArchivedFact]) -> list[ArchivedName]:
        """A name that only a refused fact has must stay out with it."""
        linked = {entity_id for record in contents.facts for entity_id in record.names}
        needed = {entity_id for record in added for entity_id in record.names}
        return [
            name
            for id_, name in contents.names.items()
            if self._exact or id_ in needed or (id_ not in linked and any(it.source != "aka" for it in name.aliases))
        ]

    def _put_name(self, name: ArchivedName) -> None:
        db, key = self._db, names.name_key(name.name) or f"#{name.entity_id}"
        entity_id = self._owner(key)
        if entity_id is None or (self._exact and entities.with_key(db, key) is None):
            if not self._is_welcome(name.name):
                return
            entity_id = archive.put_name(db, name, key, name.entity_id if self._exact else None)
        elif name.kind == "declared":
            entities.declare(db, entity_id)
        for alias, source in name.aliases:
            if (alias_key := names.name_key(alias)) and self._owner(alias_key) is None and self._is_welcome(alias):
                entities.put_alias(db, entity_id, alias, alias_key, source)
        self._name_ids[name.entity_id] = entity_id

    def _owner(self, key: str) -> int | None:
        owner = entities.alias_owner(self._db, key)
        return entities.with_key(self._db, key) or (owner[0] if owner else None)

    def _is_welcome(self, name: str) -> bool:
        """A name that was deleted here does not come back with a file."""
        if self._screens and screen.refusal(name):
            return False
        return self._exact or not tombstones.name_is_buried(self._db, linking.tombstone_keys(name))

    def _link(self, record: ArchivedFact, declared: Sequence[str]) -> None:
        context, db = self._context, self._db
        if record.row:
            linked = {*record.names, *(linking.declare(context, db, it)[0] for it in declared if self._is_welcome(it))}
            mentioned = () if self._exact else linking.mentioned_in(context, db, record.row.content)
            entities.link(db, record.fact_id, sorted({*linked, *mentioned}))
        for version_id, (closed_by, saved) in record.saved_names.items():
            rows = [
                (name, names.name_key(name), *tombstones.name_digests(db, linking.tombstone_keys(name)))
                for name in saved
                if self._is_welcome(name)
            ]
            versions.save_names(db, version_id, closed_by, rows)

    def _renumbered(self, record: ArchivedFact) -> ArchivedFact:
        named = tuple(self._name_ids[id_] for id_ in record.names if id_ in self._name_ids)
        if self._exact:
            return replace(record, names=named)
        fact_id, ids, merge = self._fact_ids[record.fact_id], self._version_ids, record.merge

        def moved(version: Version) -> Version:
            before, after = (id_ and ids[id_] for id_ in (version.supersedes, version.superseded_by))
            own = ids[version.version_id]
            return replace(version, version_id=own, fact_id=fact_id, supersedes=before, superseded_by=after)

        if merge:
            keeper, wording = self._fact_ids[merge.into_fact_id], ids.get(merge.into_version_id, NO_VERSION)
            merge = Merge(fact_id, keeper, wording, merge.merged_at)
        return replace(
            record,
            fact_id=fact_id,
            versions=tuple(map(moved, record.versions)),
            row=record.row and replace(record.row, fact_id=fact_id),
            names=named,
            saved_names={ids[id_]: SavedNames(ids[it.closed_by], it.names) for id_, it in record.saved_names.items()},
            merge=merge,
        )
