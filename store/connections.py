"""Opening connections, and saying in our words why SQLite failed."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import stat
import time
from collections.abc import Callable
from pathlib import Path

from ..model.errors import Busy, Damaged, Unavailable

JournalChooser = Callable[[sqlite3.Connection], object]

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
DAMAGED = "the store file is damaged, and was left untouched. Run `holographic doctor`, or restore a backup"
BUSY = "another program is holding the store's lock. Nothing was written; try again"
READ_ONLY = "the store file or its folder is read-only"
_WHY = {
    sqlite3.SQLITE_FULL: "the disk is full. Nothing was written",
    sqlite3.SQLITE_IOERR: "the disk reported an error and may be full",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_PERM: "the store file may not be opened",
    sqlite3.SQLITE_CANTOPEN: "the file that db_path names cannot be opened",
}


class Connection(sqlite3.Connection):
    revision = -1  # The layout that this connection last made sure of.
    reusable = True
    _wait = 0.0

    def wait_at_most(self, seconds: float) -> None:
        if seconds != self._wait:
            self.execute(f"PRAGMA busy_timeout = {max(0, int(seconds * 1000))}")
            self._wait = seconds


def explain(error: sqlite3.Error | OSError) -> Unavailable | None:
    """The expected failure behind `error`, or None if it is a bug."""
    if isinstance(error, OSError):
        return Unavailable(f"{_WHY[sqlite3.SQLITE_CANTOPEN]} ({error.strerror})")
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return Damaged(DAMAGED)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL):
        return Busy(BUSY)
    return Unavailable(_WHY[code]) if code in _WHY else None


def connect(target: str, wait: float) -> Connection:
    """Connect to a URI and read its header, so that a file that cannot be used fails here."""
    db = sqlite3.connect(target, timeout=0, uri=True, isolation_level=None, check_same_thread=False, factory=Connection)
    try:
        # One row of broken UTF-8 from another program must not make the others unreadable.
        db.text_factory = lambda raw: raw.decode(errors="replace")
        db.wait_at_most(wait)
        db.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except BaseException:
        db.close()
        raise
    return db


def open_reader(path: Path, wait: float) -> Connection:
    """A missing file reads as an empty one, and is not created."""
    if not path.exists():
        db = connect("file::memory:", wait)
    else:
        try:
            db = connect(f"{path.as_uri()}?mode=rw", wait)
        except sqlite3.OperationalError as error:
            # In a read-only folder SQLite cannot make a WAL file's sidecars. With none there, nobody is writing.
            if isinstance(explain(error), Busy) or any(Path(f"{path}-{end}").exists() for end in ("wal", "journal")):
                raise
            db = connect(f"{path.as_uri()}?immutable=1", wait)
            db.reusable = False
    db.execute("PRAGMA temp_store = MEMORY")
    return db


def create_if_missing(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        # Only ever a new file: closing a descriptor on a live database would drop this process's locks.
        with contextlib.suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, PRIVATE_FILE))


def open_writer(path: Path, wait: float, choose_journal: JournalChooser | None) -> Connection:
    """Without `choose_journal`, a file keeps its journal mode and a new one gets WAL."""
    _keep_private(path)
    db = connect(f"{path.as_uri()}?mode=rw", wait)
    try:
        db.execute("PRAGMA secure_delete = ON")
        if choose_journal or not db.execute("PRAGMA page_count").fetchone()[0]:
            _set_journal(db, choose_journal or (lambda db: db.execute("PRAGMA journal_mode = WAL").fetchall()), wait)
        db.execute("PRAGMA synchronous = FULL")
    except BaseException:
        db.close()
        raise
    return db


def _keep_private(path: Path) -> None:
    """Sidecars get the file's mode too: those made while it was read-only would keep it so."""
    mode = path.stat().st_mode & PRIVATE_FILE
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        with contextlib.suppress(OSError):  # It may be absent, or someone else's.
            if stat.S_IMODE(file.stat().st_mode) != mode:
                file.chmod(mode)


def _set_journal(db: Connection, choose: JournalChooser, wait: float) -> None:
    """When first opens race, this pragma fails at once instead of waiting its turn."""
    deadline = time.monotonic() + wait
    while True:
        try:
            choose(db)
        except sqlite3.OperationalError as error:
            if not isinstance(explain(error), Busy) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
