"""Texts to vectors: what every encoder offers, and the one that asks an endpoint."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .. import screen
from .endpoint import Endpoint
from .failures import Health, ModelFailure, Pace

if TYPE_CHECKING:
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"

TEXT_CHARS = 2000
FIRST_BATCH, LARGEST_BATCH = 4, 32
LARGEST_VECTOR = 65_536
OLLAMA_PATH = "/api/embed"


class Encoder(ABC):
    def __init__(self, place: str, model: str, dimensions: int | None, label: str) -> None:
        self.model, self.dimensions = model, dimensions
        # Stored beside each vector: only vectors of one space can be compared.
        self.space = f"{place}/{model}" + (f"@{dimensions}" if dimensions else "") + (f"#{label}" if label else "")
        self.health = Health("embeddings")
        self.pace = Pace(FIRST_BATCH)
        self.slow_batches = 0  # In a row.
        self.last_batch = 0
        self.backdrop: Vectors | None = None  # Of unrelated texts, where making them costs nothing.

    @property
    def status(self) -> str:
        return self.health.status

    def is_ready(self, wait: float = 0) -> bool:
        """Whether `encode` may be called, after waiting up to `wait` seconds for a model that is loading."""
        return not self.health.is_paused

    def may_read(self, text: str) -> bool:
        return screen.may_send(text)

    def encode(self, texts: Sequence[str], seconds: float, dimensions: int | None = None) -> Vectors:
        """One unit vector for each text, of the size of those that are stored, if that is given."""
        vectors = unit_vectors(self._encode([text[:TEXT_CHARS] for text in texts], seconds), len(texts))
        size = vectors.shape[1]
        if self.dimensions not in (None, size):
            raise ModelFailure(f"the model gave {size} dimensions, which is not embedding_dimensions")
        if dimensions not in (None, size):
            advice = "change embedding_space to remake them"
            raise ModelFailure(f"the model gave {size} dimensions and the stored vectors have {dimensions}; {advice}")
        return vectors

    @abstractmethod
    def _encode(self, texts: list[str], seconds: float) -> Any:
        """Rows of numbers, not yet checked."""


class EndpointEncoder(Encoder):
    """OpenAI's `/embeddings`, or Ollama's own path."""

    def __init__(self, endpoint: Endpoint, dimensions: int | None, label: str) -> None:
        super().__init__(endpoint.address.label, endpoint.model, dimensions, label)
        self._endpoint = endpoint

    def _encode(self, texts: list[str], seconds: float) -> Any:
        body = {"model": self.model, "input": texts, **({"dimensions": self.dimensions} if self.dimensions else {})}
        is_ollama = self._endpoint.address.path.endswith(OLLAMA_PATH)
        reply = self._endpoint.post(OLLAMA_PATH if is_ollama else "/embeddings", body, seconds)
        try:
            return reply["embeddings"] if is_ollama else _in_order(reply["data"])
        except (LookupError, TypeError):
            raise ModelFailure("the reply does not hold one vector for each text") from None


@lru_cache(maxsize=32)
def endpoint_encoder(endpoint: Endpoint, dimensions: int | None, label: str) -> Encoder:
    """One for the process, so that a gateway's many sessions respect the same pause."""
    return EndpointEncoder(endpoint, dimensions, label)


def _in_order(items: Any) -> list[Any]:
    if not any("index" in item for item in items):
        return [item["embedding"] for item in items]
    # Servers built on Protocol Buffers leave out an index of 0.
    placed = {item["index"] if "index" in item else 0: item["embedding"] for item in items}  # noqa: SIM401
    return [placed[index] for index in range(len(items))]


def unit_vectors(rows: Any, count: int) -> Vectors:
    try:
        vectors = np.asarray(rows)
    except ValueError:
        raise ModelFailure("the vectors differ in size") from None
    if vectors.ndim != 2 or len(vectors) != count or vectors.dtype.kind not in "fi":
        raise ModelFailure("the reply does not hold one vector for each text")
    with np.errstate(all="ignore"):
        lengths = np.linalg.norm(vectors.astype(np.float64), axis=1, keepdims=True)
    if vectors.shape[1] > LARGEST_VECTOR or not np.all(np.isfinite(lengths) & (lengths > 0)):
        raise ModelFailure("a vector is empty, too long, zero or not finite")
    unit: Vectors = (vectors / lengths).astype(np.float32)
    return unit
