"""Every expected failure: a message for people and a `code` for programs.

No message quotes stored text or a setting's value, so any of them may be logged.
"""

from __future__ import annotations


class HolographicError(Exception):
    """Base of the family. `details` are extra keys for the JSON reply."""

    code = "error"

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details


class InvalidArgument(HolographicError):
    code = "invalid_argument"


class MissingArgument(InvalidArgument):
    code = "missing_argument"

    def __init__(self, name: str, advice: str = "") -> None:
        super().__init__(f"Missing required argument: '{name}'" + (f". {advice}" if advice else ""))


class TooLarge(InvalidArgument):
    code = "too_large"


class UnknownFact(HolographicError):
    code = "unknown_fact"

    def __init__(self, fact_id: int) -> None:
        super().__init__(f"fact #{fact_id} does not exist. Find its id with search or list.")


class UnknownEntity(HolographicError):
    code = "unknown_entity"


class Refused(HolographicError):
    """The call is well formed, but what is stored does not allow it."""

    code = "refused"


class Screened(Refused):
    """The text is of a kind that memory must not hold."""

    code = "screened"


class ReadOnly(HolographicError):
    code = "read_only"


class Unavailable(HolographicError):
    """Memory cannot be reached at all. `why` is a clause without a full stop."""

    code = "unavailable"

    def __init__(self, why: str) -> None:
        super().__init__(f"Holographic memory is unavailable: {why}")
        self.why = why


class Damaged(Unavailable):
    code = "damaged"


class Busy(Unavailable):
    code = "busy"


class NewerFormat(HolographicError):
    code = "newer_format"


def describe(error: Exception) -> str:
    """A failure in words that are safe to show or log: any other library's message may quote stored text."""
    return str(error) if isinstance(error, HolographicError) else f"Unexpected {type(error).__name__}"
