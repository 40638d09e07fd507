"""From a command's arguments to the store that it works on."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from ..config.profile import Profile, default_home
from ..memory import upkeep
from ..memory.context import Context
from ..memory.scopes import FOLDERS, scoped_path
from ..model.access import Access
from ..model.errors import InvalidArgument
from ..model.facts import Source
from ..store import MemoryStore, integrity
from ..tools.arguments import whole

Purpose = Literal["read", "write", "create"]

SOURCE = Source(via="tool", platform="command")


def add_store_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("which memory")
    group.add_argument("--home", type=path, metavar="DIR", help="the Hermes home whose settings apply")
    which = group.add_mutually_exclusive_group()
    which.add_argument("--store", type=path, metavar="PATH", help="this file instead of the profile's store")
    for scope in ("user", "chat"):
        which.add_argument(f"--{scope}", type=_identity, metavar="PLATFORM:ID", help=f"with scope: {scope}, its store")


def path(text: str) -> Path:
    """An argument that names a file. An unset shell variable must not come to mean the default store."""
    if not text.strip():
        raise ArgumentTypeError("the path is empty")
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise ArgumentTypeError("the path names a user without a home folder") from None


def fact_id(text: str) -> int:
    try:
        return whole("it", text)
    except InvalidArgument:
        raise ArgumentTypeError("a fact's id is a whole number, such as 12") from None


def _identity(text: str) -> Source:
    platform, _, identity = text.partition(":")
    if not platform or not identity.strip():
        raise ArgumentTypeError("write it as PLATFORM:ID, such as telegram:12345")
    return Source(platform=platform.lower(), user_id=identity, chat_id=identity)


def home_of(args: Namespace) -> Path:
    return Path(args.home or _active_home()).absolute()


def _active_home() -> Path:
    """As Hermes chooses it: the profile of `hermes profile use`, if there is one."""
    home = default_home()
    with suppress(OSError, ValueError):
        name = (home / "active_profile").read_text("utf-8").strip()
        if name and (home / "profiles" / name).is_dir():
            return home / "profiles" / name
    return home


def profile_of(args: Namespace) -> Profile:
    return Profile.load(home_of(args))


def names_a_store(args: Namespace) -> bool:
    return bool(args.store or args.user or args.chat)


def store_path(args: Namespace, profile: Profile) -> Path:
    """With a scope, the profile's own file is one that no conversation uses, so it is never the default."""
    if args.store:
        return Path(args.store)
    scope = profile.settings.scope
    option = "user" if scope == "user" else "chat"
    if scope == "profile" and not names_a_store(args):
        return profile.store_path
    if scope == "profile":
        raise InvalidArgument("scope is profile, so all users and chats share one store. Leave out --user and --chat.")
    if not getattr(args, option):
        raise InvalidArgument(
            f"scope is {scope}, so each {scope} has a store. Choose one with --{option} PLATFORM:ID or --store PATH; "
            f"`{args.program} stores` lists them."
        )
    return scoped_path(profile.store_path, option, getattr(args, option))


def store_paths(args: Namespace, profile: Profile) -> list[Path]:
    """The store that the arguments name, or else every one that the profile has."""
    return [existing(store_path(args, profile))] if names_a_store(args) else stores_of(profile)


def stores_of(profile: Profile) -> list[Path]:
    own = profile.store_path
    scoped = (file for folder in FOLDERS for file in sorted(own.with_name(folder).glob("*.db")))
    return [file for file in (own, *scoped) if file.exists()]


def existing(store: Path) -> Path:
    if not store.exists():
        raise InvalidArgument(f"There is no store at {store}.")
    return store


@contextmanager
def opened(args: Namespace, purpose: Purpose = "read") -> Iterator[Context]:
    """The chosen store. Only "create" makes a missing file; a profile that has none yet reads as empty."""
    profile = profile_of(args)
    store = store_path(args, profile)
    if purpose == "write" or (purpose == "read" and (names_a_store(args) or not profile.home.is_dir())):
        existing(store)
    with context_at(store, profile, Access.READ_ONLY if purpose == "read" else Access.FULL) as context:
        with context.store.read() as db:
            integrity.refuse_foreign(db, store)
        yield context


@contextmanager
def context_at(file: Path, profile: Profile, access: Access = Access.READ_ONLY) -> Iterator[Context]:
    if file.is_dir():
        raise InvalidArgument(f"{file} is a folder. A store is a file, such as memory_store.db.")
    context = Context(MemoryStore.acquire(file), profile.settings, access, SOURCE, profile.clock)
    try:
        yield context
    finally:
        upkeep.leave(context)
