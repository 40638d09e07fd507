"""Holographic: long-term memory for Hermes Agent, as a MemoryProvider and as a Python API.

The names in `__all__` are the public API. Each is imported on first use, so that loading the plugin costs little.
"""

from __future__ import annotations

import contextlib
import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .memory.api import Memory
    from .model.errors import HolographicError
    from .model.facts import Fact
    from .model.recall import Hit

__all__ = ["Fact", "Hit", "HolographicError", "Memory", "register"]

_HOMES = {"Fact": "model.facts", "Hit": "model.recall", "HolographicError": "model.errors", "Memory": "memory.api"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)


def register(ctx: Any) -> None:
    """Hermes' entry point. One process serves many agents, so each call gives it a provider of its own."""
    from .provider import HolographicProvider

    ctx.register_memory_provider(HolographicProvider())
    skill = Path(__file__).parent / "skills" / "tidy-memory" / "SKILL.md"
    if register_skill := getattr(ctx, "register_skill", None):
        with contextlib.suppress(Exception):  # Hermes may drop a plugin whose `register` raises, memory and all.
            register_skill("tidy-memory", skill, "Merge duplicates, settle conflicts and add keywords in memory")
