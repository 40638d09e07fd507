"""SQLite and nothing else. Each function joins its caller's transaction and never commits."""

from .database import MemoryStore

__all__ = ["MemoryStore"]
