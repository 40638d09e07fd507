"""From a tool call to its handler, and from any outcome to one JSON object."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable

from ..memory.context import Context
from ..memory.drafts import checked_choice
from ..memory.writing import require_write
from ..model.errors import HolographicError, InvalidArgument, MissingArgument, describe
from ..model.facts import ORIGINS
from ..model.text import encodable
from . import experience, names, reading, writing
from .arguments import Arguments
from .manual import STORE_ACTIONS
from .replies import Reply

Handler = Callable[[Context, Arguments], Reply]

logger = logging.getLogger(__name__)

ECHOED_CHARS = 40


class UnknownTool(InvalidArgument):
    code = "unknown_tool"


class UnknownAction(InvalidArgument):
    code = "unknown_action"


def help_(context: Context, args: Arguments) -> Reply:
    topic = args.word("query") or args.word("content") or ""
    shown = {topic: STORE_ACTIONS[topic]} if topic in STORE_ACTIONS else STORE_ACTIONS
    return {"actions": shown, "note": "Arguments before a semicolon are required."}


def _named(*handlers: Handler) -> dict[str, Handler]:
    return {handler.__name__.rstrip("_"): handler for handler in handlers}


_WRITES = _named(
    writing.add, writing.change, writing.correct, writing.end, writing.revert, writing.update, writing.merge,
    writing.forget, writing.remove, names.alias, names.rename, names.split, names.delete_entity, names.rebuild_entities,
)  # fmt: skip
_READS = _named(
    reading.search, reading.probe, reading.related, reading.reason, reading.list_, reading.history_, reading.contradict,
    reading.review, reading.enrich, reading.export, reading.entities, reading.stats, help_,
)  # fmt: skip
_FEEDBACK = _named(writing.helpful, writing.unhelpful, writing.confirmed)
TOOLS = {
    "fact_store": _WRITES | _READS,
    "fact_feedback": _FEEDBACK,
    "fact_experience": _named(experience.recent, experience.explain, experience.outcome),
}
WRITING_HANDLERS = {*_WRITES.values(), *_FEEDBACK.values(), experience.outcome}


def answer(tool: str, raw_arguments: object, open_context: Callable[[], Context]) -> Reply:
    """The reply to a call. Failures are raised."""
    if tool not in TOOLS:
        raise UnknownTool(f"Unknown tool: {str(tool)[:ECHOED_CHARS]}")
    context = open_context()
    context.store.refuse_if_damaged()
    if tool == "fact_experience" and not context.settings.experience:
        raise UnknownTool("Unknown tool: fact_experience. It needs the setting experience: on.")
    args = Arguments(raw_arguments)
    checked_choice("origin", args.word("origin"), ORIGINS)
    action, choices = args.word("action"), f"Use one of: {', '.join(TOOLS[tool])}."
    if action is None:
        raise MissingArgument("action", choices)
    if action not in TOOLS[tool]:
        raise UnknownAction(f"Unknown action: {action[:ECHOED_CHARS]}. {choices}")
    if TOOLS[tool][action] in WRITING_HANDLERS:
        require_write(context)  # Said before any missing argument, so that the model does not try again.
    return TOOLS[tool][action](context, args)


def call(tool: str, raw_arguments: object, open_context: Callable[[], Context]) -> str:
    """The reply to a call as JSON, whatever happens."""
    try:
        reply = answer(tool, raw_arguments, open_context)
        return encodable(json.dumps(reply, ensure_ascii=False, allow_nan=False))
    except HolographicError as error:
        reply = {"error": str(error), "code": error.code, **error.details}
    except Exception as error:
        logger.warning("holographic tool call: %s", describe(error))
        reply = {"error": describe(error), "code": "internal"}
    return encodable(json.dumps(reply, ensure_ascii=False))
