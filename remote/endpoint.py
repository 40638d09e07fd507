"""An endpoint as the settings describe it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from .. import screen
from ..config import Settings
from .addresses import Address, read_address
from .failures import Unusable

Secrets = Callable[[str], str | None]


@dataclass(frozen=True, slots=True)
class Endpoint:
    address: Address
    model: str
    key: str = field(repr=False)

    def post(self, ending: str, body: object, seconds: float) -> Any:
        from . import client  # With TLS, it takes longer to import than a first recall may.

        return client.post(self.address, self.address.target(ending), body, key=self.key, seconds=seconds)


def require(settings: Settings, keys: Iterable[str]) -> None:
    """A default in place of a blank or unreadable value could send facts where the user never chose."""
    for key in keys:
        if key in settings.rejected or (key in settings.given and not getattr(settings, key)):
            raise Unusable(f"{key} is blank or cannot be read")


def read_endpoint(settings: Settings, keys: tuple[str, str, str], secret: Secrets) -> Endpoint:
    """The endpoint that the settings named in `keys` give: its address, its model and its key's variable."""
    require(settings, keys)
    url, model, variable = (getattr(settings, key) for key in keys)
    address = read_address(url, keys[0])
    if not variable:
        return Endpoint(address, model, "")
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", variable) or not screen.may_send(variable):
        raise Unusable(f"{keys[2]} must be the name of an environment variable, not the key itself")
    key = (secret(variable) or "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise Unusable(f"the variable that {keys[2]} names holds spaces or other characters that no key has")
    if not key and not address.is_local:
        raise Unusable(f"the variable that {keys[2]} names is not set")
    return Endpoint(address, model, key)
