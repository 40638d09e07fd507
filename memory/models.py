"""Optional embeddings and reranking. No hook raises, and any failure leaves the offline result.

What needs NumPy is imported on first use: reranking, and switching embeddings off, work without it.
"""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from .. import screen
from ..config.settings import ADDRESSING
from ..lang import is_small_talk
from ..model.errors import Busy, describe
from ..model.facts import Filter
from ..model.limits import QUERY_CHARS
from ..model.recall import Hit
from ..recall import pipeline, reranking
from ..recall.message import SCANNED_CHARS, clean_message
from ..remote.endpoint import read_endpoint, require
from ..remote.failures import Unusable
from ..remote.reranker import Reranker, reranker
from ..store import embeddings
from .context import Context

if TYPE_CHECKING:
    from ..remote.encoders import Encoder

logger = logging.getLogger(__name__)

LOCAL_MODEL = "Xenova/all-MiniLM-L6-v2"
BOTH_CALLS_SECONDS = 7.5  # Hermes gives up on a recall after 8.
RERANKED_LINES = 5


def start(context: Context) -> None:
    """Begin loading a local model, or delete the vectors of a user who has switched embeddings off."""
    settings = context.settings
    with _never_raising("start"):
        if settings.embeddings == "local":
            _encoder(context).is_ready()
        elif settings.embeddings == "off" and "embeddings" in settings.given and context.access.may_write:
            with context.store.read(wait=0) as db:
                is_owed = embeddings.any_stored(db)
            if is_owed:
                with context.store.write(wait=0) as db:
                    embeddings.delete_all(db)


def wait_until_ready(context: Context, seconds: float) -> None:
    """For a command that recalls once, and would be over before a local model had loaded."""
    if context.settings.embeddings == "local":
        with _never_raising("start"):
            _encoder(context).is_ready(seconds)


def catch_up(context: Context) -> None:
    if context.settings.embeddings != "off" and context.access.may_write:
        with _never_raising("embedding"):
            encoder = _encoder(context)
            from . import embedding

            embedding.catch_up(context, encoder)


def refine_search(context: Context, query: str, hits: list[Hit], filter: Filter, wanted: int) -> list[Hit]:
    if context.settings.embeddings != "off":
        with _never_raising("search by meaning"):
            encoder = _encoder(context)
            from . import meaning

            hits = meaning.search(context, encoder, query, hits, filter)
    if scores := _reranker_scores(context, query, hits):
        hits = reranking.reorder(hits, scores, context.settings)
    return hits[:wanted]


def refine_recall(
    context: Context, message: str, candidates: list[Hit], filter: Filter, stages: dict[str, list[Hit]]
) -> list[Hit]:
    settings, text = context.settings, clean_message(message)
    admitted = [hit for hit in candidates if hit.admitted]
    # Cutting a long message may drop a secret's label and keep its value.
    is_doubtful = len(message) > QUERY_CHARS and not screen.may_send(message[: 2 * SCANNED_CHARS])
    if is_small_talk(text):
        return admitted
    if settings.embeddings == "local" or (settings.embeddings == "on" and not is_doubtful):
        with _never_raising("recall by meaning"):
            encoder = _encoder(context)
            from . import meaning

            admitted = meaning.recall(context, encoder, text, candidates, filter)
    if not is_doubtful and (scores := _reranker_scores(context, text, admitted)):
        stages["rerank_union"] = reranking.reorder(admitted, scores, settings)
        admitted = reranking.within_window(stages["rerank_union"], scores, settings)[:RERANKED_LINES]
        stages["rerank_window_admitted"] = admitted
    return admitted


def status(context: Context) -> dict[str, object]:
    figures: dict[str, object] = {}
    if context.settings.embeddings != "off":
        figures["search_by_meaning"] = _embeddings_status(context)
    if context.settings.rerank:
        try:
            figures["rerank"] = {"status": _reranker(context).health.status, "model": context.settings.rerank_model}
        except Exception as error:
            figures["rerank"] = _unavailable(error)
    return figures


def _embeddings_status(context: Context) -> dict[str, object]:
    try:
        encoder = _encoder(context)
        from . import embedding

        return {
            "status": encoder.status,
            "model": encoder.model,
            **embedding.counts(context, encoder),
            "after_turn": {"seconds": context.settings.embedding_catch_up_seconds, "last_batch": encoder.last_batch},
        }
    except Exception as error:
        return _unavailable(error)


def _unavailable(error: Exception) -> dict[str, object]:
    return {"status": f"unavailable: {describe(error)}"}


def _encoder(context: Context) -> Encoder:
    settings = context.settings
    if settings.embeddings == "local":
        require(settings, ["embedding_model"])
        model = settings.embedding_model if "embedding_model" in settings.given else LOCAL_MODEL
        _require_numpy()
        from ..remote.local import local_encoder

        return local_encoder(model, settings.embedding_dimensions, settings.embedding_space)
    endpoint = read_endpoint(settings, ADDRESSING["embeddings"], context.secret)
    _require_numpy()
    from ..remote.encoders import endpoint_encoder

    return endpoint_encoder(endpoint, settings.embedding_dimensions, settings.embedding_space)


def _require_numpy() -> None:
    if pipeline.degraded():
        raise Unusable("embeddings need NumPy, which is missing or broken")


def _reranker(context: Context) -> Reranker:
    settings = context.settings
    return reranker(read_endpoint(settings, ADDRESSING["rerank"], context.secret), settings.rerank_scale == "logit")


def _reranker_scores(context: Context, query: str, hits: list[Hit]) -> dict[int, float]:
    settings = context.settings
    with _never_raising("rerank"):
        if settings.rerank and len(hits) > 1 and screen.may_send(query):
            sent = [hit.fact for hit in hits[: settings.rerank_top_k] if screen.may_send(hit.fact.content)]
            left = BOTH_CALLS_SECONDS - (settings.embedding_timeout if settings.embeddings != "off" else 0)
            scores = _reranker(context).score(
                query, [fact.content for fact in sent], min(settings.rerank_timeout, left)
            )
            return {fact.fact_id: score for fact, score in zip(sent, scores, strict=False)}
    return {}


@contextmanager
def _never_raising(work: str) -> Iterator[None]:
    try:
        with suppress(Unusable, Busy):  # `stats` tells of the first, and the second passes.
            yield
    except Exception as error:
        logger.warning("holographic %s: %s", work, describe(error))
