"""Hermes' hooks, turned into calls on a `Session`.

Hermes executes every module in this folder to list its providers, so the rest is imported when a session starts.
"""

from __future__ import annotations

import contextvars
import functools
import logging
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from .config.profile import Profile, default_home
from .config.settings import Settings
from .model.access import Access
from .model.errors import Unavailable, describe
from .model.facts import Source
from .model.text import encodable

try:
    from agent import memory_provider
except ImportError:  # Without Hermes the hooks still work, for the demo and for Pythons that it does not support.
    memory_provider = None

if TYPE_CHECKING:
    from .memory.conversation import Author
    from .memory.session import Session

P = ParamSpec("P")
R = TypeVar("R")

logger = logging.getLogger(__name__)

NAMES = ("holographic", "holographic_plus")  # The second is for a Hermes that bundles its own under the first.
NOT_STARTED = Unavailable("it has not been started")
ASKED_IN_SETUP = ("db_path", "scope", "auto_extract", "mirror_memory_writes", "default_trust")


def _never_raises(hook: Callable[P, R]) -> Callable[P, R | None]:
    @functools.wraps(hook)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R | None:
        try:
            return hook(*args, **kwargs)
        except Exception as error:
            _report(hook.__name__, error)
            return None

    return guarded


def _report(hook: str, error: Exception) -> None:
    logger.warning("holographic %s: %s", hook, describe(error))


class HolographicProvider(memory_provider.MemoryProvider if memory_provider else object):  # type: ignore[misc]
    def __init__(self) -> None:
        self._opened: Session | Unavailable = NOT_STARTED
        self._recalled = 0

    @property
    def name(self) -> str:
        folder = Path(__file__).parent.name
        return folder if folder in NAMES else NAMES[0]

    @property
    def _session(self) -> Session:
        if isinstance(self._opened, Unavailable):
            raise Unavailable(self._opened.why)
        return self._opened

    def is_available(self) -> bool:
        return True  # What is wrong with a config or a file is told in the prompt, where someone will see it.

    @_never_raises
    def initialize(self, session_id: str = "", **kwargs: Any) -> None:
        from .memory.session import Session

        self.shutdown()
        given = {key: _text(value) for key, value in kwargs.items() if isinstance(value, str | int | Path)}
        variable = _variable_reader()
        try:
            profile = Profile.load(Path(given.get("hermes_home") or _active_home()), variable)
        except Exception as error:
            self._opened = error if isinstance(error, Unavailable) else Unavailable(describe(error))
            raise
        for warning in profile.settings.warnings:
            logger.warning("holographic: %s", warning)
        source = Source(
            via="tool",
            session_id=_text(session_id),
            user_id=given.get("user_id") or given.get("user_id_alt", ""),
            **{key: given.get(key, "") for key in ("platform", "chat_type", "chat_id", "thread_id", "user_name")},
        )
        access = Access.of(given.get("agent_context", ""), source.platform, cron_writes=profile.settings.cron_writes)
        self._opened = Session(profile, source, access, variable, _journal_chooser())
        self._opened.start()

    @_never_raises
    def shutdown(self, **kwargs: Any) -> None:
        if not isinstance(self._opened, Unavailable):
            self._opened.close()

    def system_prompt_block(self, **kwargs: Any) -> str:
        from .tools import prompt

        try:
            return prompt.block(self._session.check())
        except Exception as error:
            return prompt.unavailable(error.why if isinstance(error, Unavailable) else describe(error))

    def get_tool_schemas(self, **kwargs: Any) -> list[dict[str, Any]]:
        from .tools import schemas

        # Hermes routes tools by what we say before `initialize`, and offers the model what we say after.
        if isinstance(self._opened, Unavailable):
            return schemas.offered(journal=self._opened is NOT_STARTED)
        return schemas.offered(journal=self._opened.settings.experience)

    def handle_tool_call(self, tool_name: str, args: Any, **kwargs: Any) -> str:
        from .tools import dispatch

        return dispatch.call(tool_name, args, lambda: self._session.context())

    @_never_raises
    def on_turn_start(self, turn_number: int = 0, message: Any = "", **kwargs: Any) -> None:
        author = _author(kwargs.get("author_id"), kwargs.get("author_name"), kwargs.get("author_is_bot"))
        self._session.begin_turn(_text(message), author)

    def prefetch(self, query: Any, *, session_id: str = "", **kwargs: Any) -> str:
        self._recalled = 0
        try:
            recall = self._session.recall(_text(query), _text(session_id))
        except Exception as error:
            _report("prefetch", error)
            return ""
        self._recalled = len(recall.hits)
        return recall.text

    @_never_raises
    def recall_status(self, **kwargs: Any) -> Any:
        status = getattr(memory_provider, "RecallStatus", None)  # Only newer Hermes has it.
        if status and self._recalled and self._session.settings.recall_indicator:
            return status(provider_label="Holographic", count=self._recalled, glyph="🧠")
        return None

    @_never_raises
    def sync_turn(self, user_content: Any, assistant_content: Any = "", *, session_id: str = "", **kwargs: Any) -> None:
        by = kwargs.get("turn_author")
        author = _author(by.get("id"), by.get("name"), by.get("is_bot")) if isinstance(by, Mapping) else None
        self._session.end_turn(_text(user_content), _text(session_id), kwargs.get("messages"), author)

    @_never_raises
    def on_session_end(self, messages: Any = (), **kwargs: Any) -> None:
        self._session.review(messages)

    def on_pre_compress(self, messages: Any = (), **kwargs: Any) -> str:
        try:
            self._session.review(messages, compacting=True)
        except Exception as error:
            _report("on_pre_compress", error)
        return ""

    @_never_raises
    def on_session_switch(self, new_session_id: str = "", **kwargs: Any) -> None:
        self._session.switch(
            _text(new_session_id),
            reset=bool(kwargs.get("reset")),
            rewound=bool(kwargs.get("rewound")),
            compacted=kwargs.get("reason") == "compression",
        )

    @_never_raises
    def on_memory_write(self, action: str, target: str, content: Any, metadata: Any = None, **kwargs: Any) -> None:
        if self._session.settings.mirror_memory_writes:
            from .memory.capture import mirror

            previous, fragment = (_text((metadata or {}).get(key)) for key in ("previous_content", "old_text"))
            mirror(self._session.context(), action, target, _text(content), previous=previous, fragment=fragment)

    def get_config_schema(self, **kwargs: Any) -> list[dict[str, Any]]:
        from .config.editing import wizard_field

        return [wizard_field(key, Settings.declared()[key]) for key in ASKED_IN_SETUP]

    def save_config(self, values: Mapping[str, object], hermes_home: str, **kwargs: Any) -> None:
        from .config.editing import save_settings

        save_settings(Path(hermes_home), values)

    def backup_paths(self, **kwargs: Any) -> list[str]:
        """Stores outside the home, which `hermes backup` would otherwise miss."""
        from .memory.scopes import FOLDERS

        try:
            profile = Profile.load(_active_home()) if isinstance(self._opened, Unavailable) else self._opened.profile
        except Unavailable:
            return []
        store, home = profile.store_path.resolve(), profile.home.resolve()
        paths = [store, *(folder for name in FOLDERS if (folder := store.with_name(name)).exists())]
        return [str(path) for path in paths if not path.is_relative_to(home)]


def _text(value: object) -> str:
    from .memory.transcript import text_of

    return encodable(str(value) if isinstance(value, int | Path) else text_of(value))


def _author(author_id: object, name: object, is_bot: object) -> Author:
    from .memory.conversation import Author

    return Author(_text(author_id).strip(), _text(name), bool(is_bot))


def _active_home() -> Path:
    try:
        from hermes_constants import get_hermes_home
    except ImportError:
        return default_home()
    return Path(get_hermes_home())


def _variable_reader() -> Callable[[str], str | None]:
    """Reads this profile's variables from any thread: Hermes keeps them in context variables."""
    context = contextvars.copy_context()

    def read(name: str) -> str | None:
        try:
            from agent.secret_scope import get_secret
        except ImportError:
            return os.getenv(name)
        value: str | None = context.copy().run(get_secret, name)
        return value

    return read


def _journal_chooser() -> Callable[..., object] | None:
    """Hermes knows the file systems and the SQLite builds on which WAL is unsafe."""
    for module in ("hermes_state", "sqlite_support"):
        try:
            return functools.partial(__import__(module).apply_wal_with_fallback, db_label="memory_store.db")
        except (ImportError, AttributeError):
            continue
    return None
