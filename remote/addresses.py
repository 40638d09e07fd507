"""Which addresses may be sent facts. Decided from the text alone: nothing here looks a name up."""

from __future__ import annotations

import hashlib
import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from .failures import Unusable

LOCAL_SUFFIXES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")
PRIVATE_NETWORKS = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")


@dataclass(frozen=True, slots=True)
class Address:
    scheme: str
    host: str  # In lower case, and without an IPv6 address's brackets.
    given_port: int | None
    path: str  # Without a final slash.
    query: str

    @property
    def port(self) -> int:
        return self.given_port or (443 if self.scheme == "https" else 80)

    @property
    def bracketed_host(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    @property
    def authority(self) -> str:
        return self.bracketed_host + (f":{self.given_port}" if self.given_port else "")

    @property
    def is_local(self) -> bool:
        return is_local(self.host)

    @property
    def label(self) -> str:
        """The address as the file records it. A query may hold a key, so only its digest is kept."""
        digest = "?" + hashlib.sha256(self.query.encode()).hexdigest()[:8] if self.query else ""
        return f"{self.scheme}://{self.authority}{self.path}{digest}"

    def target(self, ending: str) -> str:
        """What to request: the path, with `ending` unless it has it, and the query."""
        return self.path.removesuffix(ending) + ending + (f"?{self.query}" if self.query else "")


def read_address(url: str, setting: str) -> Address:
    """Raises `Unusable`, naming `setting` and never its value."""
    try:
        parts = urlsplit(url)
        address = Address(parts.scheme, parts.hostname or "", parts.port, parts.path.rstrip("/"), parts.query)
    except ValueError:
        raise Unusable(f"{setting} is not a valid address") from None
    if address.scheme not in ("http", "https"):
        raise Unusable(f"{setting} must start with https:// or http://")
    if "@" in parts.netloc:
        raise Unusable(f"{setting} must not hold a user name or password")
    if not re.fullmatch(r"[!-~]+", url) or not re.fullmatch(r"[\w.:-]+", address.host) or address.given_port == 0:
        raise Unusable(f"{setting} is not a valid address")
    if address.scheme == "http" and not address.is_local:
        raise Unusable(f"{setting} must use https, since its host is outside the local network")
    return address


def is_local(host: str) -> bool:
    """Whether `host` is this machine or on its own network.

    >>> [is_local(host) for host in ("::1", "192.168.1.9", "ollama", "nas.lan", "example.com")]
    [True, True, True, True, False]
    """
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        name = host.removesuffix(".")
        # The resolver reads a bare number, decimal or hexadecimal, as any IPv4 address.
        is_bare_name = not re.search(r"[.:]", host) and not re.fullmatch(r"\d+|0x[0-9a-f]*", host)
        return is_bare_name or name == "localhost" or name.endswith(LOCAL_SUFFIXES)
    number = getattr(number, "ipv4_mapped", None) or number
    is_private = any(number in ipaddress.ip_network(network) for network in PRIVATE_NETWORKS)
    return number.is_loopback or number.is_link_local or is_private
