"""Optional embeddings and reranking. No hook raises, and any failure leaves the offline result."""

from __future__ import annotations

from ..model.facts import Filter
from ..model.recall import Hit
from .context import Context


def start(context: Context) -> None:
    pass


def catch_up(context: Context) -> None:
    pass


def refine_search(context: Context, query: str, hits: list[Hit], filter: Filter, wanted: int) -> list[Hit]:
    return hits[:wanted]


def refine_recall(
    context: Context, message: str, candidates: list[Hit], filter: Filter, stages: dict[str, list[Hit]]
) -> list[Hit]:
    return [hit for hit in candidates if hit.admitted]


def status(context: Context) -> dict[str, object]:
    return {}
