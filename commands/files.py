"""Writing files that hold someone's memory."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..model.errors import InvalidArgument

PRIVATE_FOLDER = 0o700


@contextmanager
def private_draft(target: Path) -> Iterator[Path]:
    """An empty file of mode 0600 to fill. It takes `target`'s place only if the block ends well."""
    if target.exists() and not target.is_file():
        raise InvalidArgument(f"{target} is not an ordinary file, and cannot be replaced.")
    target = Path(os.path.realpath(target))
    target.parent.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
    try:
        descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".holographic-")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_private(target: Path, content: str | bytes) -> None:
    """Text is written as UTF-8, with its line ends as they are."""
    with private_draft(target) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def refuse_database(target: Path) -> None:
    """A slip of the hand must not put an export in a store's place. Call it before any store is opened."""
    if target.is_file():
        with target.open("rb") as file:
            if file.read(16) == b"SQLite format 3\0":
                raise InvalidArgument(f"{target} is a database, and will not be overwritten. Choose another name.")
