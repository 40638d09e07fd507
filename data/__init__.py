"""The bundled word lists: gzip text, a `key<TAB>value` row a line, sorted by the key's UTF-8 bytes."""

from __future__ import annotations

import zlib
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

FOLDER = Path(__file__).parent
_BLOCK_BYTES = 512


class WordList:
    """A list that is read on first use and searched as it lies.

    As a dict, the same rows take ten times the memory and the time to load.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, key: str) -> str | None:
        """The value of `key`, or None if it has no row."""
        rows, first_keys, offsets = self._content
        wanted = key.encode("utf-8", "replace")
        block = bisect_right(first_keys, wanted)
        found = rows.find(b"\n" + wanted + b"\t", offsets[block - 1], offsets[block]) if block else -1
        if found < 0:
            return None
        start = found + len(wanted) + 2
        return rows[start : rows.index(b"\n", start)].decode()

    def has_prefix(self, prefix: str) -> bool:
        """Whether any key starts with `prefix`."""
        rows, first_keys, offsets = self._content
        wanted = prefix.encode("utf-8", "replace")
        block = bisect_right(first_keys, wanted)
        return rows.find(b"\n" + wanted, offsets[max(block - 1, 0)], offsets[block] + len(wanted) + 1) >= 0

    def __iter__(self) -> Iterator[tuple[str, str]]:
        for row in self._content[0].decode().split("\n")[1:-1]:
            key, _, value = row.partition("\t")
            yield key, value

    @cached_property
    def _content(self) -> tuple[bytes, list[bytes], list[int]]:
        """The rows, then the first key and the offset of each block of them."""
        rows = b"\n" + zlib.decompress(self._path.read_bytes(), wbits=31)
        first_keys, offsets = [], []
        offset = 0
        while 0 <= offset < len(rows) - 1:
            first_keys.append(rows[offset + 1 : rows.index(b"\t", offset)])
            offsets.append(offset)
            offset = rows.find(b"\n", offset + _BLOCK_BYTES)
        return rows, first_keys, [*offsets, len(rows)]


@cache
def word_list(name: str) -> WordList:
    """The list in `data/<name>.txt.gz`; one object a process."""
    return WordList(FOLDER / f"{name}.txt.gz")
