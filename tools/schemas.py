"""The tools as the model sees them. With the prompt block they stay under 4,000 characters."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..model.facts import CATEGORIES, ORIGINS
from ..model.journal import OUTCOMES, REASONS
from .manual import STORE_ACTIONS

Schema = dict[str, Any]


def _of(kind: str, *names: str) -> Schema:
    return {name: {"type": kind} for name in names}


def _list_of(kind: str, *names: str) -> Schema:
    return {name: {"type": "array", "items": {"type": kind}} for name in names}


def _one_of(**choices: Iterable[str]) -> Schema:
    return {name: {"type": "string", "enum": list(options)} for name, options in choices.items()}


def _object(properties: Schema) -> Schema:
    """Strict servers refuse an object without `properties`, and Hermes does not mend a provider's schemas."""
    return {"type": "object", "properties": properties}


def _tool(name: str, description: str, properties: Schema, *required: str) -> Schema:
    parameters = _object(properties) | {"required": ["action", *required]}
    return {"name": name, "description": description, "parameters": parameters}


def offered(*, journal: bool) -> list[Schema]:
    store = _tool(
        "fact_store",
        "Long-term memory. add(content; entities: names it is about; keywords: other words to find it by; "
        "origin: said if the user stated it; expires). search(query; as_of). probe(entity). reason(entities): facts "
        "with all. list. When a fact stops being true: change(fact_id, content) or end(fact_id). If it never was: "
        "correct(fact_id, content). forget(fact_id) erases for good. Days are YYYY-MM-DD. "
        "help(query: an action) explains any action.",
        _one_of(action=STORE_ACTIONS, category=CATEGORIES, origin=ORIGINS)
        | _of("string", "content", "query", "entity", "tags", "valid_from", "valid_to", "as_of", "expires")
        | _of("string", "order", "status", "dates")
        | _list_of("string", "entities", "keywords")
        | _of("integer", "fact_id", "supersedes", "limit", "offset")
        | _list_of("integer", "from")
        | _of("number", "min_trust", "trust_delta")
        | _of("boolean", "explain")
        | {"expect": _object({})},
    )
    feedback = _tool(
        "fact_feedback",
        "Rate a fact you used: helpful, unhelpful, or confirmed if the user confirmed it.",
        _one_of(action=("helpful", "unhelpful", "confirmed")) | _of("integer", "fact_id"),
        "fact_id",
    )
    experience = _tool(
        "fact_experience",
        "Journal of recalls. recent; explain(attempt_id); outcome(attempt_id, event_id: a new id, outcome, reason).",
        _one_of(action=("recent", "explain", "outcome"), outcome=OUTCOMES, reason=REASONS)
        | _of("string", "attempt_id", "event_id", "correction", "task", "supersedes")
        | {"correction_refs": {"type": "array", "items": _object(_of("integer", "fact_id", "version_id"))}},
    )
    return [store, feedback, experience] if journal else [store, feedback]
