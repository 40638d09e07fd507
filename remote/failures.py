"""How a model fails, and how long it is then left alone. Every message is a clause that is safe to show."""

from __future__ import annotations

import logging
import math
from time import monotonic

from ..model.errors import HolographicError

logger = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 60.0, 900.0  # Seconds.


class ModelFailure(HolographicError):
    code = "model_failure"


class Unusable(ModelFailure):
    """A setting or the installation is wrong, so trying again would not help."""


class TimedOut(ModelFailure):
    def __init__(self) -> None:
        super().__init__("the endpoint did not answer in time")


class Rejected(ModelFailure):
    """The endpoint works, and will not take this request."""


class Choked(ModelFailure):
    """The endpoint is broken, or it is llama.cpp's, which answers HTTP 500 to a text that is too long."""


class Health:
    """One model's recent record, shared by all its users in the process."""

    def __init__(self, feature: str) -> None:
        self._feature = feature
        self._problem = ""
        self._pause = 0.0
        self._resumes_at = -math.inf

    @property
    def is_paused(self) -> bool:
        return monotonic() < self._resumes_at

    @property
    def status(self) -> str:
        if self.is_paused:
            return f"paused for {math.ceil(self._resumes_at - monotonic())} s: {self._problem}"
        return f"ready (last time, {self._problem})" if self._problem else "ready"

    def succeeded(self) -> None:
        self._problem, self._pause, self._resumes_at = "", 0.0, -math.inf

    def stumbled(self, failure: ModelFailure) -> None:
        """Keep a failure for `stats`, without a pause."""
        self._problem = str(failure)

    def failed(self, failure: ModelFailure) -> None:
        self._problem = str(failure)
        if not self.is_paused:  # Calls that were under way together count as one.
            self._pause = min(2 * self._pause or FIRST_PAUSE, LONGEST_PAUSE)
            self._resumes_at = monotonic() + self._pause
            logger.warning("holographic %s: %s", self._feature, self.status)


class Pace:
    """How many texts a model gets through in a given time, from how it has done so far."""

    def __init__(self, first: int) -> None:
        self._first = first
        self._seconds_a_text = 0.0

    def fitting(self, seconds: float) -> int:
        return int(seconds / self._seconds_a_text) if self._seconds_a_text else self._first

    def took(self, texts: int, seconds: float) -> None:
        self._seconds_a_text = max(seconds / texts, 1e-6)

    def overran(self, texts: int, seconds: float) -> None:
        """The true time is unknown, so it is taken as double."""
        self.took(texts, 2 * seconds)
