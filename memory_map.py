"""A store as JSON, for dashboards: `python memory_map.py --store PATH`, or `export_map`. docs/map.md has the fields.

Hermes executes this file on every load of the plugin, so it imports nothing until it is asked to.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from datetime import datetime, tzinfo
    from os import PathLike
    from types import ModuleType


def export_map(
    store_path: str | PathLike[str],
    *,
    hermes_home: str | PathLike[str] | None = None,
    tz: str | tzinfo | None = None,
    now: str | datetime | None = None,
    config: str | PathLike[str] | Mapping[str, Any] | None = None,
    max_facts: int = 1000,
    max_entities: int = 300,
) -> dict[str, Any]:
    """Read the store without changing it. A limit of 0 means none; a failure raises `HolographicError`."""
    document: dict[str, Any] = _exporter().export(store_path, hermes_home, tz, now, config, max_facts, max_entities)
    return document


def main(argv: Sequence[str] | None = None) -> int:
    return int(_exporter().main(argv))


def _exporter() -> ModuleType:
    """Run as a script or loaded by path, this file has no package; its folder is made one, whatever it is called."""
    import importlib
    import zlib
    from pathlib import Path
    from types import ModuleType

    root, package = Path(__file__).resolve().parent, __package__ or ""
    if root not in (Path(folder).resolve() for folder in getattr(sys.modules.get(package), "__path__", ())):
        package = f"_holographic_{zlib.crc32(bytes(root)):08x}"
        made = ModuleType(package)
        made.__path__ = [str(root)]
        sys.modules.setdefault(package, made)
    return importlib.import_module(".commands.mapping.exporter", package)


if __name__ == "__main__":
    raise SystemExit(main())
