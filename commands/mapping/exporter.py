"""The arguments and exit statuses of `memory_map.py`."""

from __future__ import annotations

import json
import sys
import time
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from datetime import datetime, tzinfo
from os import PathLike
from pathlib import Path
from typing import Any

from ...config import Profile, Settings
from ...config.profile import FILE_NAME, SECTION, parse, read_text
from ...model.clock import Clock, zone_named
from ...model.errors import HolographicError, InvalidArgument, Unavailable, describe
from ...store import integrity
from ..opening import context_at, existing
from ..terminal import note
from . import dreaming, survey
from .document import Document, Json

Location = str | PathLike[str]

UNREADABLE, MISUSED = 1, 2


def main(argv: Sequence[str] | None) -> int:
    parser = ArgumentParser(prog="memory_map.py", description="Print a store as JSON, without changing it.")
    parser.add_argument("--store", required=True, metavar="PATH", help="the store's file")
    parser.add_argument("--hermes-home", metavar="DIR", help="where to find settings and pending questions")
    parser.add_argument("--tz", metavar="ZONE", help="an IANA name or +HH:MM (default: UTC)")
    parser.add_argument("--now", metavar="ISO", help="the moment to take as the present")
    parser.add_argument("--config", metavar="YAML", help="a file of settings, in place of the home's")
    parser.add_argument("--max-facts", type=int, default=1000, metavar="N", help="0 for no limit (default: 1000)")
    parser.add_argument("--max-entities", type=int, default=300, metavar="N", help="0 for no limit (default: 300)")
    parser.add_argument("--json", action="store_true", help="no effect: the answer is always JSON")
    args = parser.parse_args(_with_zone_attached(sys.argv[1:] if argv is None else argv))
    try:
        found = export(args.store, args.hermes_home, args.tz, args.now, args.config, args.max_facts, args.max_entities)
        print(json.dumps(found))
    except Exception as error:
        note(f"memory_map.py: {describe(error)}")
        return MISUSED if isinstance(error, InvalidArgument) else UNREADABLE
    return 0


def _with_zone_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take the offset in `--tz -05:00` for an option."""
    rest = iter(arguments)
    return [f"--tz={next(rest, '?')}" if argument == "--tz" else argument for argument in rest]


def export(
    store_path: Location,
    hermes_home: Location | None,
    tz: str | tzinfo | None,
    now: str | datetime | None,
    config: Location | Mapping[str, Any] | None,
    max_facts: int,
    max_entities: int,
) -> Json:
    if not all(isinstance(limit, int) and limit >= 0 for limit in (max_facts, max_entities)):
        raise InvalidArgument("A limit is a whole number; 0 means none.")
    store, home = existing(Path(store_path).expanduser()), Path(hermes_home).expanduser() if hermes_home else None
    settings, source = _settings(config, home)
    with context_at(store, Profile(home or store.parent, settings, _clock(tz, now))) as context:
        with context.store.read() as db:
            try:
                integrity.refuse_foreign(db, store)
            except InvalidArgument as error:
                raise HolographicError(str(error)) from None  # The argument is sound, but the file is unreadable.
        return Document(context, survey.take(context), dreaming.read(home), source).build(max_facts, max_entities)


def _clock(tz: str | tzinfo | None, now: str | datetime | None) -> Clock:
    """Stopped, so that the whole map is of one moment."""
    zone = tz if isinstance(tz, tzinfo) else zone_named((tz or "").strip())
    if zone is None:
        raise InvalidArgument("tz must be a name such as Europe/Berlin, or an offset such as +02:00.")
    if now is None:
        seconds = time.time()
    else:
        try:
            moment = datetime.fromisoformat(str(now))
            seconds = moment.replace(tzinfo=moment.tzinfo or zone).timestamp()
        except (ValueError, OverflowError):
            raise InvalidArgument("now must be an ISO time such as 2025-06-10T15:00:00Z.") from None
    return Clock(zone, lambda: seconds)


def _settings(config: Location | Mapping[str, Any] | None, home: Path | None) -> tuple[Settings, str | None]:
    """The settings and their source. A config that was asked for must be readable; the home's need not be."""
    try:
        if isinstance(config, Mapping):
            return _section_of(config), "config"
        if config:
            if not (file := Path(config).expanduser()).is_file():
                raise InvalidArgument(f"There is no config at {file}.")
            return _section_of(parse(read_text(file))), "config"
        if home and (home / FILE_NAME).is_file():
            return Profile.load(home).settings, "hermes_home"
    except Unavailable as error:
        if config:
            raise InvalidArgument(f"The config cannot be used: {error.why}.") from None
    return Settings(), None


def _section_of(config: Mapping[str, Any]) -> Settings:
    """From a whole Hermes config, or from our section alone."""
    for key in ("plugins", SECTION):
        if isinstance(inner := config.get(key), Mapping):
            config = inner
    return Settings.read(config)
