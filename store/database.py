"""An open store: one writing connection, a few reading ones, and whatever is cached about the file."""

from __future__ import annotations

import contextlib
import errno
import os
import sqlite3
import stat
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from ..model.errors import Busy, Damaged
from . import connections, schema
from .connections import Connection, JournalChooser

T = TypeVar("T")

WRITE_WAIT, READ_WAIT = 10.0, 5.0  # Seconds.
IDLE_READERS = 2
CONNECTED_FILES = 24  # A gateway may have a file for each of thousands of people; the least used are closed.
DAMAGE_RECHECK_SECONDS = 30


class _OpenFile:
    """Everything that belongs to one file in one process, and is dropped if the file is replaced."""

    def __init__(self, inode: tuple[int, int] | None) -> None:
        self.inode = inode
        self.pid = os.getpid()
        self.writer: Connection | None = None
        self.write_lock = threading.Lock()
        self.readers: list[Connection] = []
        self.shared: dict[object, Any] = {}
        self.closed = False
        self.used_at = time.monotonic()

    def close_writer(self) -> None:
        if self.writer is not None:
            self.writer.close()
            self.writer = None

    def close(self, *, replaced: bool = False) -> None:
        """Connections that are in use close themselves when their work ends."""
        self.closed = True
        if replaced and (db := next(iter(self.readers), None) or self.writer):
            # SQLite leaves the log of a moved file behind, and would replay it into the new one.
            with contextlib.suppress(sqlite3.Error):
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        while self.readers:
            self.readers.pop().close()
        if self.write_lock.acquire(blocking=False):
            self.close_writer()
            self.write_lock.release()


class MemoryStore:
    """One SQLite file, shared by all its users in this process and closed by the last of them.

    Nothing is opened until it is needed, and a failure is never final: the next use tries again.
    """

    _stores: ClassVar[dict[tuple[int, Path], MemoryStore]] = {}
    _stores_lock: ClassVar[threading.Lock] = threading.Lock()
    _inherited: ClassVar[list[_OpenFile]] = []  # A parent's connections: a forked child may not even close them.

    def __init__(self, path: Path) -> None:
        self.path = path
        self.write_fault: str | None = None  # Why the last write failed, until one succeeds.
        self._choose_journal: JournalChooser | None = None
        self._users = 0
        self._lock = threading.RLock()
        self._file: _OpenFile | None = None
        self._damage: tuple[object, float] | None = None  # How the file looked, and when.

    @classmethod
    def acquire(cls, path: Path, choose_journal: JournalChooser | None = None) -> MemoryStore:
        """The store at `path`. Pair each call with one `release`."""
        path = Path(os.path.realpath(path))
        with cls._stores_lock:
            store = cls._stores.setdefault((os.getpid(), path), cls(path))
            store._users += 1
            store._choose_journal = choose_journal or store._choose_journal
        return store

    def release(self) -> None:
        with self._stores_lock:
            self._users -= 1
            if self._users > 0:
                return
            self._stores.pop((os.getpid(), self.path), None)
        self._disconnect()

    @classmethod
    def release_all_under(cls, directory: str | os.PathLike[str]) -> int:
        """Close every store beneath `directory`, so that it can be deleted. Returns how many were open."""
        root = Path(os.path.realpath(directory))
        with cls._stores_lock:
            stores = [store for store in cls._stores.values() if store.path.is_relative_to(root)]
        return sum(store._disconnect() for store in stores)

    def refuse_if_damaged(self) -> None:
        """Raise `Damaged` if an earlier use found the file so. A sound file is not touched."""
        if self._damage:
            with self._explained(), self._lock:
                self._check_damage()

    def shared(self, factory: Callable[[], T]) -> T:
        """The one object that `factory` made for this file, such as a cache."""
        self._make_room()
        with self._explained(), self._lock:
            made = (self._file or self._current()).shared
            if factory not in made:
                made[factory] = factory()
            value: T = made[factory]
            return value

    @contextmanager
    def read(self, wait: float = READ_WAIT) -> Iterator[sqlite3.Connection]:
        """A consistent snapshot in the newest layout, whatever the file's own. It never writes to the file."""
        self._make_room()
        with self._explained():
            with self._lock:
                file = self._current()
                idle = file.readers.pop() if file.readers else None
            db = idle or connections.open_reader(self.path, wait)
            try:
                db.wait_at_most(wait)
                db.execute("BEGIN")
                if (revision := schema.revision(db)) != db.revision:
                    schema.stand_in(db)
                    db.revision = revision
                yield db
            except sqlite3.Error:
                db.reusable = False
                raise
            finally:
                self._put_back(file, db)

    @contextmanager
    def write(self, wait: float = WRITE_WAIT) -> Iterator[sqlite3.Connection]:
        """One transaction, on disk when the block ends. The first one creates or migrates the file."""
        with self.outside_transaction(wait) as db:
            db.execute("BEGIN IMMEDIATE")
            if schema.revision(db) != db.revision:
                schema.migrate(db)
                revision = schema.revision(db)
                db.execute("COMMIT")
                db.revision = revision
                db.execute("BEGIN IMMEDIATE")
            schema.refuse_newer(db)
            yield db
            db.execute("COMMIT")
            self.write_fault = None

    @contextmanager
    def outside_transaction(self, wait: float = WRITE_WAIT) -> Iterator[Connection]:
        """The writing connection, for what cannot run in a transaction."""
        self._make_room()
        with self._explained():
            with self._lock:
                if self.write_fault == connections.READ_ONLY:
                    self._disconnect()  # Connections that were opened on a read-only file would keep it so.
                connections.create_if_missing(self.path)
                file = self._current()
            started = time.monotonic()
            if not file.write_lock.acquire(timeout=wait):
                raise Busy(connections.BUSY)
            try:
                wait = round(max(0.0, wait - (time.monotonic() - started)), 2)
                db = file.writer = file.writer or connections.open_writer(self.path, wait, self._choose_journal)
                db.wait_at_most(wait)
                try:
                    yield db
                finally:
                    db.rollback()
            except sqlite3.Error as error:
                if not isinstance(fault := connections.explain(error), Busy):
                    self.write_fault = fault.why if fault else type(error).__name__
                    file.close_writer()
                raise
            finally:
                with self._lock:
                    if file.closed or not self._users:
                        file.close_writer()
                    file.write_lock.release()

    def _put_back(self, file: _OpenFile, db: Connection) -> None:
        with contextlib.suppress(sqlite3.Error):
            db.commit()  # Only the stand-ins can have changed.
        with self._lock:
            wanted = self._users and not file.closed and len(file.readers) < IDLE_READERS
            if wanted and db.reusable and not db.in_transaction:
                file.readers.append(db)
                return
        db.close()

    def _current(self) -> _OpenFile:
        """The open file, after making sure that it is still the one at our path."""
        self._check_damage()
        status = self._status()
        if status and not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "it is not a regular file")
        inode = (status.st_dev, status.st_ino) if status else None
        if self._file and (self._file.inode, self._file.pid) != (inode, os.getpid()):
            self._disconnect(replaced=True)
        self._file = self._file or _OpenFile(inode)
        self._file.used_at = time.monotonic()
        return self._file

    def _make_room(self) -> None:
        if self._file is None:
            with self._stores_lock:
                used = {store: file.used_at for store in self._stores.values() if (file := store._file)}
            for store in sorted(used, key=used.__getitem__, reverse=True)[CONNECTED_FILES - 1 :]:
                store._disconnect()

    def _disconnect(self, *, replaced: bool = False) -> bool:
        with self._lock:
            file, self._file = self._file, None
            if file is None:
                return False
            if file.pid != os.getpid():
                self._inherited.append(file)
                return False
            file.close(replaced=replaced)
            return True

    def _status(self) -> os.stat_result | None:
        try:
            return self.path.stat()
        except FileNotFoundError:
            return None

    def _appearance(self) -> object:
        status = self._status()
        return status and (status.st_ino, status.st_size, status.st_mtime_ns)

    def _check_damage(self) -> None:
        """Writing to the sound pages of a damaged file makes it worse, so one finding stops all use."""
        if self._damage is None:
            return
        appearance, found_at = self._damage
        if appearance != self._appearance() or time.monotonic() - found_at > DAMAGE_RECHECK_SECONDS:
            with contextlib.closing(connections.open_reader(self.path, wait=0)) as db:
                sound = db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
            self._damage = None if sound else (self._appearance(), time.monotonic())
        if self._damage:
            raise Damaged(connections.DAMAGED)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            explained = connections.explain(error)
            if explained is None:
                raise
            if isinstance(explained, Damaged):
                self._disconnect()
                self._damage = (self._appearance(), time.monotonic())
            raise explained from None
