import contextlib

import pytest

from hermes_holographic.remote import encoders, failures, reranker
from support.servers import Server


@pytest.fixture(autouse=True)
def fresh_endpoints(monkeypatch):
    """A port may come round again, and must not bring an earlier test's pause with it."""
    encoders.endpoint_encoder.cache_clear()
    reranker.reranker.cache_clear()
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)


@pytest.fixture
def serve():
    with contextlib.ExitStack() as running:
        yield lambda answer: running.enter_context(Server(answer))


@pytest.fixture
def end_pause(monkeypatch):
    def skip_ahead():
        before = failures.monotonic
        monkeypatch.setattr(failures, "monotonic", lambda: before() + failures.LONGEST_PAUSE)

    return skip_ahead
