"""Settings: their one declaration, and reading them from a Hermes home."""

from .settings import Settings

__all__ = ["Settings"]
