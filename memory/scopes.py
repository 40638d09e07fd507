"""Which file a conversation's memory is in."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path

from ..model.errors import Unavailable
from ..model.facts import Source

KEY_CHARS = 60
FOLDERS = USERS, CHATS = "holographic-users", "holographic-chats"


def scoped_path(profile_store: Path, scope: str, source: Source) -> Path:
    """Without the identity that the scope needs there is no memory: the profile's file is someone else's."""
    if scope == "profile":
        return profile_store
    identity = (source.user_id if scope == "user" else source.chat_id).strip()
    if not identity:
        whose = "user" if scope == "user" else "chat"
        raise Unavailable(f"scope is {scope}, and this turn has no {whose} to keep a memory for")
    key = f"{source.platform or 'unknown'}-{identity}"
    if scope == "thread" and source.thread_id.strip():
        key += f"-t{source.thread_id.strip()}"
    return profile_store.with_name(USERS if scope == "user" else CHATS) / f"{_file_name(key)}.db"


def _file_name(key: str) -> str:
    """As the community plugin names them; the digest keeps apart keys that would otherwise become one."""
    safe = re.sub(r"[^A-Za-z0-9_.-]", "_", key)[:KEY_CHARS]
    return safe if safe == key else f"{safe}-{hashlib.sha256(key.encode()).hexdigest()[:10]}"
