"""A reranking endpoint, in Cohere's shape or in that of Text Embeddings Inference (TEI)."""

from __future__ import annotations

import sys
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from .endpoint import Endpoint
from .failures import Health, ModelFailure, Pace, Rejected, TimedOut

QUERY_CHARS, PAIR_CHARS = 500, 1000
FEWEST_DOCUMENTS = 2
TEI_DOCUMENTS = 32  # Its default limit for one request.


class Reranker:
    def __init__(self, endpoint: Endpoint, gives_logits: bool) -> None:
        self._endpoint, self._gives_logits = endpoint, gives_logits
        self._speaks_tei = False
        self._pace = Pace(first=sys.maxsize)
        self.health = Health("rerank")

    def score(self, query: str, documents: Sequence[str], seconds: float) -> list[float]:
        """Scores for the first documents: as many as have lately taken half of `seconds`. Nothing after a failure."""
        if self.health.is_paused or len(documents) < FEWEST_DOCUMENTS or len(query) > QUERY_CHARS:
            return []
        sent = documents[: max(FEWEST_DOCUMENTS, self._pace.fitting(seconds / 2))]
        started = time.monotonic()
        try:
            scores = self._ask(query, [text[: PAIR_CHARS - len(query)] for text in sent], started + seconds)
        except ModelFailure as failure:
            if isinstance(failure, TimedOut):
                self._pace.overran(len(sent), seconds)
            self.health.failed(failure)
            return []
        self._pace.took(len(scores), time.monotonic() - started)
        self.health.succeeded()
        return scores

    def _ask(self, query: str, documents: list[str], deadline: float) -> list[float]:
        """Both shapes live at `/rerank`, so only a rejection tells them apart."""
        usual, other = (self._as_tei, self._as_cohere) if self._speaks_tei else (self._as_cohere, self._as_tei)
        try:
            return usual(query, documents, deadline - time.monotonic())
        except Rejected:
            scores = other(query, documents, deadline - time.monotonic())
            self._speaks_tei = not self._speaks_tei
            return scores

    def _as_cohere(self, query: str, documents: list[str], seconds: float) -> list[float]:
        body = {"model": self._endpoint.model, "query": query, "documents": documents, "top_n": len(documents)}
        reply = self._endpoint.post("/rerank", body, seconds)
        return _scores(reply.get("results") if isinstance(reply, dict) else None, "relevance_score", len(documents))

    def _as_tei(self, query: str, documents: list[str], seconds: float) -> list[float]:
        texts = documents[:TEI_DOCUMENTS]
        body = {"query": query, "texts": texts, "raw_scores": self._gives_logits, "truncate": True}
        return _scores(self._endpoint.post("/rerank", body, seconds), "score", len(texts))


@lru_cache(maxsize=32)
def reranker(endpoint: Endpoint, gives_logits: bool) -> Reranker:
    """One for the process, so that a gateway's many sessions respect the same pause."""
    return Reranker(endpoint, gives_logits)


def _scores(results: Any, field: str, count: int) -> list[float]:
    try:
        placed = {result["index"]: result[field] for result in results}
        scores = [placed[index] for index in range(count)]
        if len(results) == count and all(type(score) in (int, float) and abs(score) < 1e9 for score in scores):
            return [float(score) for score in scores]
    except (LookupError, TypeError):
        pass
    raise ModelFailure("the reply does not hold one score for each document")
