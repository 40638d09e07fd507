"""Who may write."""

from __future__ import annotations

from enum import Enum


class Access(Enum):
    FULL = "full"  # A person's own conversation, or their own command.
    SCHEDULED = "scheduled"  # A cron job: it writes, but within limits, and nothing is learned from its prompt.
    READ_ONLY = "read-only"

    @property
    def may_write(self) -> bool:
        return self is not Access.READ_ONLY

    @classmethod
    def of(cls, agent_context: str, platform: str, *, cron_writes: bool) -> Access:
        """Hermes called its cron runs "primary" for a while, so the platform counts too."""
        if agent_context not in ("", "primary", "cron"):
            return cls.READ_ONLY
        if "cron" in (agent_context, platform):
            return cls.SCHEDULED if cron_writes else cls.READ_ONLY
        return cls.FULL
