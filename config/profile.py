"""A Hermes home's settings and timezone, from its config.yaml."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from ..model import limits
from ..model.clock import Clock, zone_named
from ..model.errors import Unavailable
from .settings import ADDRESSING, VITAL, Settings

SECTION = "hermes-memory-store"
FILE_NAME = "config.yaml"
UNSEEN = {"\t": "a tab", "\N{NO-BREAK SPACE}": "a no-break space", "\N{NARROW NO-BREAK SPACE}": "a no-break space"}
VARIABLE = r"\$\{(?!HERMES_HOME\})(\w+)\}"


@dataclass(frozen=True)
class Profile:
    home: Path
    settings: Settings
    clock: Clock

    @cached_property
    def store_path(self) -> Path:
        return self.settings.store_path(self.home)

    @classmethod
    def load(cls, home: Path, variable: Callable[[str], str | None] = os.getenv) -> Profile:
        """Raises `Unavailable` if the config cannot be read: it may be what keeps people's memories apart."""
        config = read_config(home)
        plugins = _mapping(config.get("plugins"), "plugins")
        section = _mapping(plugins.get(SECTION), f"plugins.{SECTION}")
        _refuse_disguised(map(str, (*config, *plugins, *section)))
        settings = Settings.read({str(key): _expanded(value, variable) for key, value in section.items()})
        if re.search(VARIABLE, settings.db_path):  # Taken as it stands, it would start a second, empty memory.
            raise Unavailable("the setting db_path names a variable that is not set")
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
        raise Unavailable(f"{FILE_NAME} is not valid YAML{_whereabouts(text, error)}") from None


def _whereabouts(text: str, error: Exception) -> str:
    """The line at fault, and its cause if an editor would not show it."""
    problem = getattr(error, "problem_mark", None)
    if problem is None:
        return ""
    # The parser often fails a line after the key that it misread.
    marks = (problem.line, (getattr(error, "context_mark", None) or problem).line, problem.line - 1)
    lines = dict(enumerate(text.splitlines()))
    for number in marks:
        for character, name in UNSEEN.items():
            if character in lines.get(number, "").partition("#")[0]:
                return f" (line {number + 1} has {name}; use plain spaces)"
    return f" (line {problem.line + 1})"


def _mapping(value: object, where: str) -> Mapping[str, Any]:
    if value and not isinstance(value, Mapping):
        cause = next((f", and has {name}" for character, name in UNSEEN.items() if character in str(value)), "")
        raise Unavailable(f"in {FILE_NAME}, {where} must hold keys and values{cause}")
    return value if isinstance(value, Mapping) else {}


def _refuse_disguised(keys: Iterable[str]) -> None:
    """YAML takes a no-break space for part of the key, so a pasted `scope: user` would be passed over unnoticed."""
    needed = {"plugins", SECTION, *VITAL, *chain.from_iterable(ADDRESSING.values())}
    for key in keys:
        if key != key.strip() and key.strip() in needed:
            raise Unavailable(f"in {FILE_NAME}, the line of {key.strip()} has a no-break space; use plain spaces")


def _expanded(value: object, variable: Callable[[str], str | None]) -> object:
    """`${NAME}` as Hermes expands it. The home is left to `store_path`, since one process serves many."""
    if not isinstance(value, str):
        return value
    return re.sub(VARIABLE, lambda found: variable(found[1]) or found[0], value)
