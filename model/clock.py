"""Time as the store writes it: timestamps in UTC, days in the user's timezone."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, UTC, datetime, tzinfo

Day = str  # YYYY-MM-DD, so days compare as text
Timestamp = str  # YYYY-MM-DD HH:MM:SS in UTC

SECONDS_A_DAY = 86_400


def parse_timestamp(text: object) -> datetime | None:
    """Read a stored time; other writers leave ISO forms, NULL and junk."""
    try:
        moment = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    if not MINYEAR < moment.year < MAXYEAR:  # A placeholder, which no other timezone could express.
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def zone_named(name: str) -> tzinfo | None:
    """The IANA zone or `+HH:MM` offset of that name, if there is one."""
    if name.upper() in ("", "UTC"):
        return UTC
    try:
        if name[0] in "+-":
            return datetime.strptime(name, "%z").tzinfo
        from zoneinfo import ZoneInfo

        return ZoneInfo(name)
    except (ValueError, KeyError, OSError):
        return None


def _system_seconds() -> float:
    return time.time()


@dataclass(frozen=True, slots=True)
class Clock:
    zone: tzinfo = UTC
    seconds: Callable[[], float] = _system_seconds

    def now(self) -> Timestamp:
        return datetime.fromtimestamp(self.seconds(), UTC).strftime("%Y-%m-%d %H:%M:%S")

    def today(self) -> Day:
        return datetime.fromtimestamp(self.seconds(), self.zone).date().isoformat()

    def day_of(self, timestamp: Timestamp | None) -> Day:
        """The local day of a stored time; today if it cannot be read."""
        moment = parse_timestamp(timestamp)
        return moment.astimezone(self.zone).date().isoformat() if moment else self.today()

    def days_since(self, timestamp: Timestamp | None) -> float:
        moment = parse_timestamp(timestamp)
        return max(0.0, (self.seconds() - moment.timestamp()) / SECONDS_A_DAY) if moment else 0.0
