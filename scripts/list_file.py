"""Write a word list in the format that `data.WordList` reads."""

from __future__ import annotations

import gzip
import io
from collections.abc import Mapping
from pathlib import Path

from ..data import FOLDER


def write_list(name: str, rows: Mapping[str, str], folder: Path = FOLDER) -> Path:
    """The same rows always give the same bytes: they are sorted, and the gzip header holds no time or name."""
    text = "".join(f"{key}\t{rows[key]}\n" for key in sorted(rows, key=str.encode))
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=9, mtime=0) as file:
        file.write(text.encode())
    path = folder / f"{name}.txt.gz"
    partial = path.with_suffix(".partial")
    partial.write_bytes(packed.getvalue())
    return partial.replace(path)
