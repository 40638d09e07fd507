"""One agent's memory over its life: who is speaking, which file that means, and what happens around each turn."""

from __future__ import annotations

import contextlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from ..config import Profile
from ..model.access import Access
from ..model.errors import Busy, Unavailable
from ..model.facts import Source
from ..store import MemoryStore
from ..store.connections import JournalChooser
from . import upkeep
from .context import Context
from .conversation import Author, Conversation, Turn
from .recalling import Recall, recall
from .scopes import scoped_path
from .transcript import Transcript

OPEN_CONTEXTS = 16
OPEN_CONVERSATIONS = 32
START_SECONDS, AFTER_TURN_SECONDS = 0.25, 3.0


class Session:
    def __init__(
        self,
        profile: Profile,
        source: Source,
        access: Access,
        secret: Callable[[str], str | None],
        choose_journal: JournalChooser | None,
    ) -> None:
        self.profile, self.settings = profile, profile.settings
        self._source, self._access, self._secret, self._choose_journal = source, access, secret, choose_journal
        self._author = Author(source.user_id, source.user_name)
        self._has_seen_authors = False
        self._lock = threading.RLock()
        self._contexts: OrderedDict[Path, Context] = OrderedDict()
        self._conversations: OrderedDict[str, Conversation] = OrderedDict()
        self._closed = False

    def context(self, author: Author | None = None, session_id: str = "") -> Context:
        """The memory of this turn's author, or of `author`. Raises `Unavailable` if they have none."""
        settings = self.settings
        with self._lock:
            author = author or self._author
            if self._closed:
                raise Unavailable("it has been shut down")
            if settings.scope == "user" and author.is_bot:
                raise Unavailable("scope is user, and a bot has no memory")
            source = replace(
                self._source, user_id=author.id, user_name=author.name, session_id=session_id or self._source.session_id
            )
            path = scoped_path(self.profile.store_path, settings.scope, source)
            if path not in self._contexts:
                store = MemoryStore.acquire(path, self._choose_journal)
                self._contexts[path] = Context(store, settings, self._access, source, self.profile.clock, self._secret)
            self._contexts.move_to_end(path)
            context = replace(self._contexts[path], source=source)
            idle = self._contexts.popitem(last=False)[1] if len(self._contexts) > OPEN_CONTEXTS else None
        if idle:
            upkeep.leave(idle, wait=0)
        return context

    def start(self) -> None:
        context = self.context()
        # A person's or a chat's file is made by its first fact.
        if context.settings.scope == "profile" or context.store.path.exists():
            upkeep.start(context, START_SECONDS)

    def check(self) -> Context:
        """The present context, if its file can be read or is only busy."""
        context = self.context()
        with contextlib.suppress(Busy), context.store.read(wait=0):
            pass
        return context

    def begin_turn(self, message: str, author: Author) -> None:
        with self._lock:
            self._has_seen_authors |= author != Author()
            if self._has_seen_authors:
                self._author = author
            self._conversation().begin_turn(message, self._author)

    def recall(self, message: str, session_id: str) -> Recall:
        conversation = self._conversation(session_id)
        turn, previous = conversation.turn_to_recall(message, self._author)
        context = self.context(turn.author, session_id)
        path, journalled = context.store.path, conversation.journalled
        found = recall(
            context,
            message,
            previous=previous,
            is_repeat=lambda fact: conversation.holds(path, fact, turn),
            is_journalled=lambda fact: (path, fact.fact_id, hash(fact.content)) in journalled,
        )
        conversation.mark_sent(path, turn, zip((hit.fact for hit in found.hits), found.lines, strict=True))
        if found.attempt_id:
            journalled.update((path, hit.fact.fact_id, hash(hit.fact.content)) for hit in found.hits)
        return found

    def end_turn(self, message: str, session_id: str, messages: object, author: Author | None) -> None:
        """Runs on Hermes' worker, so the present author may be someone else by now."""
        conversation, transcript = self._conversation(session_id), Transcript(messages)
        turn = conversation.turn_to_sync(message, Author() if self._has_seen_authors else self._author)
        if author and author != Author():
            turn.author = author
        if transcript:
            conversation.observe(turn, transcript)
            self._take_back(conversation.also_undone(transcript, turn))
        context = self.context(turn.author, session_id)
        if context.settings.auto_extract and not turn.undone:
            from . import capture

            turn.captured = capture.from_messages(context, [message])
            conversation.examined.add(hash(message.strip()))
            self._take_back([turn] if turn.undone else [])  # The undo came while we were writing.
        if context.store.path.exists():
            upkeep.after_turn(context, AFTER_TURN_SECONDS)

    def review(self, messages: object, *, compacting: bool = False) -> None:
        """A last look at messages that are about to go. A transcript does not say who wrote what."""
        settings, conversation, transcript = self.settings, self._conversation(), Transcript(messages)
        undone = conversation.also_undone(transcript)
        if compacting:
            conversation.compact()
        self._take_back(undone)
        if settings.auto_extract and settings.scope != "user":
            from . import capture

            context = self.context(Author() if self._has_seen_authors else None)
            # A second reading would bring back what was stored in other words, and forgotten or changed since.
            unread = [
                text for text in transcript.said_since_revising if hash(text.strip()) not in conversation.examined
            ]
            capture.from_messages(context, unread)
        for context in list(self._contexts.values()):
            upkeep.flush(context)

    def switch(self, session_id: str, *, reset: bool, rewound: bool, compacted: bool) -> None:
        with self._lock:
            before = self._conversation()
            self._source = replace(self._source, session_id=session_id or self._source.session_id)
            if reset:
                self._conversations.pop(self._source.session_id, None)
            elif compacted:
                before.compact()
                self._conversations[self._source.session_id] = before
        if rewound:
            self._take_back(self._conversation().rewind())

    def close(self) -> None:
        with self._lock:
            self._closed = True
            contexts, self._contexts = self._contexts, OrderedDict()
        for context in contexts.values():
            upkeep.leave(context)

    def _take_back(self, turns: Iterable[Turn]) -> None:
        for turn in turns:
            if turn.captured:
                from . import capture

                capture.take_back(self.context(turn.author), turn.captured)
                turn.captured = {}

    def _conversation(self, session_id: str = "") -> Conversation:
        with self._lock:
            session_id = session_id or self._source.session_id
            if session_id not in self._conversations:
                self._conversations[session_id] = Conversation(self.settings)
            self._conversations.move_to_end(session_id)
            if len(self._conversations) > OPEN_CONVERSATIONS:
                self._conversations.popitem(last=False)
            return self._conversations[session_id]
