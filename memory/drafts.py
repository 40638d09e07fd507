"""What a caller wants stored, checked before anything is written."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from sqlite3 import Connection
from typing import TypedDict

from .. import screen
from ..intake.dates import with_absolute_dates
from ..intake.names import invalid_name
from ..model import limits
from ..model.clock import Day
from ..model.errors import InvalidArgument, Screened, TooLarge
from ..model.facts import CATEGORIES, ORIGINS, join_tags, split_tags
from ..model.results import Notes, Unlinked
from . import linking
from .context import Context


class Details(TypedDict, total=False):
    """What may be said about a text that is being stored. None, like absence, leaves things as they are."""

    category: str | None
    tags: str | None
    keywords: Sequence[str] | None
    entities: Sequence[str] | None
    origin: str | None
    valid_from: Day | None
    expires: Day | None
    keep_dates: bool


@dataclass(frozen=True)
class Draft:
    content: str | None = None
    category: str | None = None
    tags: str | None = None
    keywords: Sequence[str] | None = None
    entities: Sequence[str] | None = None
    origin: str | None = None
    valid_from: Day | None = None
    expires: Day | None = None
    keep_dates: bool = False
    notes: Notes = field(default_factory=Notes)

    @property
    def text(self) -> str:
        if self.content is None:
            raise InvalidArgument("content is needed: the fact, as one sentence.")
        return self.content

    def stored_tags(self, before: str = "") -> str:
        """The `tags` column: tags and keywords each replace their part of `before` if they were given."""
        tags, keywords = split_tags(before)
        if self.tags is None and self.keywords is None:
            return before
        return join_tags(tags if self.tags is None else self.tags, keywords if self.keywords is None else self.keywords)


def checked(context: Context, draft: Draft, refusal: str) -> Draft:
    """The draft, tidied. `refusal` opens the message if the screen turns it down."""
    origin = checked_choice("origin", draft.origin, ORIGINS)
    content = None if draft.content is None else _checked_text("content", draft.content, limits.CONTENT_CHARS, refusal)
    if content == "":
        raise InvalidArgument("content is blank. Send the fact as one sentence.")
    if draft.tags:  # Rows show keywords inside `tags`, and callers send them back that way.
        plain, inline = split_tags(_checked_text("tags", draft.tags, limits.TAGS_CHARS, refusal))
        draft = replace(draft, tags=plain, keywords=(inline or None) if draft.keywords is None else draft.keywords)
    tags = draft.tags and " ".join(draft.tags.split())
    keywords, dropped = kept_keywords(draft.keywords or ())
    for text in filter(None, (content, tags, *keywords)):
        if why := screen.refusal(text, origin=origin or ""):
            raise Screened(f"{refusal}: {why}.")

    names, unlinked = _checked_names(draft.entities or ())
    dates_added: tuple[str, ...] = ()
    if content and context.settings.absolute_dates and context.source.via == "tool" and not draft.keep_dates:
        content, dates_added = with_absolute_dates(content, context.clock.today())
    return Draft(
        content=content,
        category=checked_choice("category", draft.category, CATEGORIES),
        tags=tags,
        keywords=None if draft.keywords is None else keywords,
        entities=None if draft.entities is None else names,
        origin=origin,
        valid_from=checked_day(context, "valid_from", draft.valid_from),
        expires=checked_day(context, "expires", draft.expires, future=True),
        notes=Notes(keywords, dropped, entities_not_linked=unlinked, dates_added=dates_added),
    )


def declare_names(context: Context, db: Connection, draft: Draft) -> tuple[set[int], Notes]:
    """The entities that the draft names, and its notes with any that were split off an alias."""
    declared = {name: linking.declare(context, db, name) for name in draft.entities or ()}
    split = tuple(name for name, (_, was_split) in declared.items() if was_split)
    return {entity_id for entity_id, _ in declared.values()}, replace(draft.notes, split=split)


def checked_choice(name: str, value: str | None, options: Sequence[str]) -> str | None:
    choice = (value or "").strip().lower()
    if choice and choice not in options:
        raise InvalidArgument(f"{name} must be one of: {', '.join(options)}.")
    return choice or None


def checked_day(context: Context, name: str, value: Day | None, *, future: bool = False) -> Day | None:
    if not value:
        return None
    try:
        if not re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            raise ValueError
        date.fromisoformat(value)
    except ValueError:
        raise InvalidArgument(f"{name} must be a real day, written YYYY-MM-DD.") from None
    today = context.clock.today()
    if future and value <= today:
        raise InvalidArgument(f"{name} must be after today, {today}. Use end for what is already over.")
    if not future and value > today:
        raise InvalidArgument(f"{name} is in the future (today is {today}). For a planned end, use expires.")
    return value


def _checked_text(name: str, text: str, limit: int, refusal: str) -> str:
    text = text.strip()
    if len(text) > limit:
        raise TooLarge(f"{refusal}: {name} is too long; the limit is {limit} characters. Store one short fact a call.")
    if re.search(r"[\ud800-\udfff]", text):
        raise InvalidArgument(f"{refusal}: {name} is not valid Unicode.")
    return text


def _checked_count(name: str, items: Sequence[str]) -> None:
    if isinstance(items, str):
        raise InvalidArgument(f"{name} must be a list of strings.")
    if len(items) > limits.LIST_ITEMS:
        raise TooLarge(f"{name} is too long: send at most {limits.LIST_ITEMS}.")


def kept_keywords(given: Sequence[str]) -> tuple[tuple[str, ...], str | None]:
    """The keywords that fit the format, and a note if some did not."""
    _checked_count("keywords", given)
    distinct: dict[str, str] = {}
    for part in (part for keyword in given for part in keyword.split(",", limits.LIST_ITEMS)):
        if word := " ".join(part.split(maxsplit=limits.KEYWORD_CHARS)):
            distinct.setdefault(word.casefold(), word)
    kept = tuple(word for word in distinct.values() if len(word) <= limits.KEYWORD_CHARS)[: limits.KEYWORDS]
    dropped = len(distinct) - len(kept)
    rule = f"a fact keeps {limits.KEYWORDS} keywords of up to {limits.KEYWORD_CHARS} characters"
    return kept, f"{dropped} dropped: {rule}" if dropped else None


def name_problem(name: str) -> str | None:
    return invalid_name(name) or screen.refusal(name)


def _checked_names(given: Sequence[str]) -> tuple[tuple[str, ...], tuple[Unlinked, ...]]:
    _checked_count("entities", given)
    problems = [name_problem(name) for name in given]
    names = tuple(" ".join(name.split()) for name, problem in zip(given, problems, strict=True) if not problem)
    return names, tuple(Unlinked(position, problem) for position, problem in enumerate(problems) if problem)
