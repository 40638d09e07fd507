"""`install`: put this copy of the plugin in a Hermes home, and select it."""

from __future__ import annotations

import re
import shutil
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..config.editing import set_values
from ..model.errors import InvalidArgument, Refused
from . import ROOT, hermes, version
from .hermes import NAME, SECOND_NAME, Hermes
from .opening import home_of, names_a_store
from .terminal import say

# Named one by one, since Hermes executes every Python file at the top of a plugin.
FILES = (
    "__init__.py", "provider.py", "cli.py", "memory_map.py",
    "plugin.yaml", "pyproject.toml", "py.typed", "README.md", "LICENSE",
)  # fmt: skip
DEVELOPMENT_PACKAGES = ("bench", "scripts", "tests")
REPLACED_FOLDER = "plugins-replaced"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--name", choices=(NAME, SECOND_NAME), help="default: the first that Hermes will load")
    hermes.add_python_option(parser)


def run(args: Namespace) -> None:
    if names_a_store(args):
        raise InvalidArgument("install does not choose a store. Set db_path and scope with `hermes memory setup`.")
    home = home_of(args)
    previous = hermes.selected_provider(home)  # First, so that an unreadable config stops us before any change.
    host = hermes.find(args, home)
    name = args.name or (NAME if host and not host.bundles_its_own else SECOND_NAME)
    folder = home / "plugins" / name
    if folder.resolve() != ROOT.resolve():
        _put_in_place(folder, home)
    set_values(home, {("memory", "provider"): name})
    instead = f" in place of {previous}" if previous and previous != name else ""
    say(f"Installed Holographic {version()} in {folder}", f"Selected it as memory.provider: {name}{instead}")
    say(*_advice(args, home, name, host))
    former = home / "plugins" / SECOND_NAME
    if name == NAME and host and not host.bundles_its_own and _is_plain_copy(former) and former != ROOT:
        shutil.rmtree(former)
        say(f"Removed {former}, which this Hermes no longer needs.")


def _put_in_place(folder: Path, home: Path) -> None:
    """The copy is made aside and renamed, so that Hermes never finds half a plugin."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.parent.mkdir(exist_ok=True)
    if not folder.is_symlink() and any(folder.rglob("*.db")):
        raise Refused(f"{folder} holds a database. Move it out, and set db_path to its new place; then install again.")
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".installing-") as scratch:
        draft = Path(scratch, folder.name)
        _copy_plugin(draft)
        if _is_plain_copy(folder):
            folder.rename(Path(scratch, "previous"))
        elif folder.exists() or folder.is_symlink():
            say(f"Moved what was in {folder} to {_set_aside(folder, home)}")
        draft.rename(folder)


def _copy_plugin(draft: Path) -> None:
    draft.mkdir()
    for entry in ROOT.iterdir():
        if entry.name in FILES:
            shutil.copyfile(entry, draft / entry.name)
        elif entry.name == "skills" or (entry.name not in DEVELOPMENT_PACKAGES and (entry / "__init__.py").is_file()):
            _copy_folder(entry, draft / entry.name)
    manifest = draft / "plugin.yaml"
    manifest.write_text(re.sub(r"(?m)^name:.*", f"name: {draft.name}", manifest.read_text("utf-8")), "utf-8")


def _copy_folder(source: Path, target: Path) -> None:
    """Without `copytree`, which would carry over the read-only modes of a system-wide installation."""
    target.mkdir()
    for entry in source.iterdir():
        if not entry.name.startswith(".") and entry.name != "__pycache__":
            (_copy_folder if entry.is_dir() else shutil.copyfile)(entry, target / entry.name)


def _is_plain_copy(folder: Path) -> bool:
    """One of ours that holds nothing of the user's: no clone, no link and no store."""
    is_users = folder.is_symlink() or (folder / ".git").exists() or any(folder.rglob("*.db"))
    return hermes.is_ours(folder) and not is_users


def _set_aside(folder: Path, home: Path) -> Path:
    """Out of plugins/, where Hermes would still execute it."""
    aside, number = home / REPLACED_FOLDER / folder.name, 1
    aside.parent.mkdir(exist_ok=True)
    while aside.exists() or aside.is_symlink():
        number += 1
        aside = aside.with_name(f"{folder.name}-{number}")
    return Path(shutil.move(folder, aside))


def _advice(args: Namespace, home: Path, name: str, host: Hermes | None) -> Iterator[str]:
    if host is None:
        yield "Hermes was not found, so its dependencies were not checked. To check them, pass --python PATH."
        if not args.name:
            yield f"The name {SECOND_NAME} works whether or not Hermes bundles its own {NAME}."
    elif host.bundles_its_own and name == NAME:
        yield f"This Hermes bundles its own {NAME}, and will load that one until it is updated."
    elif host.bundles_its_own:
        yield f"This Hermes bundles its own {NAME}, which always wins that name, so ours is called {SECOND_NAME}."
    if host and host.missing:
        yield from ("Hermes' Python lacks packages that memory needs. Run:", f"  {host.install_command}")
    if hermes.is_disabled(home, name):
        yield f"{name} is listed under plugins.disabled. Run: hermes plugins enable {name}"
    for profile in sorted((home / "profiles").glob("*/")):
        if not any(hermes.is_ours(profile / "plugins" / known) for known in (NAME, SECOND_NAME)):
            yield f"The profile {profile.name} has its own plugins. To install there too, pass --home {profile}"
    yield f"Restart Hermes and its gateway, then check with: hermes {name} doctor"
