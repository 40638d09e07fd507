"""A Hermes home's settings and timezone, from its config.yaml."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..model import limits
from ..model.clock import Clock, zone_named
from ..model.errors import Unavailable
from .settings import Settings

SECTION = "hermes-memory-store"
FILE_NAME = "config.yaml"


@dataclass(frozen=True)
class Profile:
    home: Path
    settings: Settings
    clock: Clock

    @property
    def store_path(self) -> Path:
        return self.settings.store_path(self.home)

    @classmethod
    def load(cls, home: Path, variable: Callable[[str], str | None] = os.getenv) -> Profile:
        """Raises `Unavailable` if the config cannot be read: it may be what keeps people's memories apart."""
        config = read_config(home)
        section = _mapping(_mapping(config.get("plugins"), "plugins").get(SECTION), f"plugins.{SECTION}")
        settings = Settings.read({str(key): _expanded(value, variable) for key, value in section.items()})
        zone = zone_named(str(os.getenv("HERMES_TIMEZONE") or config.get("timezone") or "").strip())
        if zone is None:
            warning = "timezone is not a known zone; days are counted in UTC"
            return cls(home, replace(settings, warnings=(*settings.warnings, warning)), Clock())
        return cls(home, settings, Clock(zone))


def default_home() -> Path:
    """Where Hermes keeps its default profile, for programs that run without it."""
    if home := os.getenv("HERMES_HOME", "").strip():
        return Path(home).expanduser()
    if os.name == "nt":
        return Path(os.getenv("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / "hermes"
    return Path.home() / ".hermes"


def read_text(path: Path) -> str:
    """A config file as editors save it; empty if there is none."""
    try:
        with path.open("rb") as file:
            raw = file.read(limits.CONFIG_BYTES + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise Unavailable(f"{path.name} cannot be read ({error.strerror})") from None
    if len(raw) > limits.CONFIG_BYTES:
        raise Unavailable(f"{path.name} is too large; the limit is {limits.CONFIG_BYTES} bytes")
    try:
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        raise Unavailable(f"{path.name} is not UTF-8; save it with that encoding") from None


def read_config(home: Path) -> Mapping[str, Any]:
    return parse(read_text(home / FILE_NAME))


def parse(text: str) -> Mapping[str, Any]:
    if not text.strip():
        return {}
    try:
        import yaml
    except ImportError:
        raise Unavailable(f"{FILE_NAME} cannot be read without PyYAML. Run `holographic doctor`") from None
    try:
        return _mapping(yaml.safe_load(text), "the top level")
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        # The parser's own message quotes the line, which may hold a key.
        mark = getattr(error, "problem_mark", None)
        raise Unavailable(f"{FILE_NAME} is not valid YAML" + (f" (line {mark.line + 1})" if mark else "")) from None


def _mapping(value: object, where: str) -> Mapping[str, Any]:
    if value and not isinstance(value, Mapping):
        raise Unavailable(f"in {FILE_NAME}, {where} must hold keys and values")
    return value if isinstance(value, Mapping) else {}


def _expanded(value: object, variable: Callable[[str], str | None]) -> object:
    """`${NAME}` as Hermes expands it. The home is left to `store_path`, since one process serves many."""
    if not isinstance(value, str):
        return value
    return re.sub(r"\$\{(?!HERMES_HOME\})(\w+)\}", lambda found: variable(found[1]) or found[0], value)
