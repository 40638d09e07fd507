"""Settings: their one declaration, and reading them from a Hermes home."""

from .profile import Profile
from .settings import Settings

__all__ = ["Profile", "Settings"]
