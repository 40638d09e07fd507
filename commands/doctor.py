"""`doctor`: what stands between the user and a working memory, and the cure for each thing."""

from __future__ import annotations

import os
import shlex
import stat
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from ..config import Profile, Settings
from ..config.profile import FILE_NAME, SECTION, read_config
from ..config.settings import RETIRED
from ..memory import health
from ..memory.context import Context
from ..model.access import Access
from ..model.clock import Clock
from ..model.errors import Busy, Damaged, HolographicError, NewerFormat, Refused, Unavailable
from . import ROOT, hermes, version
from .hermes import NAME, SECOND_NAME, Hermes
from .opening import context_at, home_of, names_a_store, store_paths
from .terminal import add_json_option, counted, progress, say, say_json, table

NAMED_FACTS = 10


@dataclass(frozen=True, slots=True)
class Finding:
    level: Literal["ok", "warning", "problem"]
    subject: str
    text: str
    cure: str = ""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--fix", action="store_true", help="rebuild a faulty index, and finish pending work")
    hermes.add_python_option(parser)
    add_json_option(parser)


def run(args: Namespace) -> None:
    findings = list(_findings(args))
    problems = sum(finding.level == "problem" for finding in findings)
    if args.json:
        say_json({"ok": not problems, "findings": list(map(asdict, findings))})
    else:
        say(*table((), (row for finding in findings for row in _rows(finding))))
    if problems:
        raise Refused(f"{counted(problems, 'problem')} found.")


def _rows(finding: Finding) -> Iterator[tuple[str, str, str]]:
    yield finding.level, finding.subject, finding.text
    if finding.cure:
        yield "", "", f"Cure: {finding.cure}"


def _findings(args: Namespace) -> Iterator[Finding]:
    home = home_of(args)
    try:
        profile = Profile.load(home)
    except Unavailable as error:
        yield _unreadable_config(args, home, error)
        if not args.store:
            return
        profile = Profile(home, Settings(), Clock())
    else:
        # Someone who names a file may be using it without Hermes.
        for finding in _installation(args, profile):
            yield replace(finding, level="warning") if args.store and finding.level == "problem" else finding
        yield from _settings(profile)
    stores = store_paths(args, profile)
    if not stores:
        yield Finding("ok", "store", "There is none yet; the first fact creates it.")
    for store in stores:
        yield from _store(args, profile, store)
    if profile.settings.scope != "profile" and profile.store_path in stores and not names_a_store(args):
        text = f"scope is {profile.settings.scope}, so no conversation uses {profile.store_path}."
        yield Finding("warning", "store", text, "To give its facts to someone, export it and import into their store.")


def _unreadable_config(args: Namespace, home: Path, error: Unavailable) -> Finding:
    if find_spec("yaml"):
        return Finding("problem", "settings", f"Memory is off: {error.why}.", f"Mend {home / FILE_NAME}.")
    host = hermes.find(args, home)
    cure = host.install_command if host and host.missing else f"Install pyyaml for {sys.executable}."
    return Finding("problem", "dependencies", f"{FILE_NAME} cannot be read without PyYAML.", cure)


def _installation(args: Namespace, profile: Profile) -> Iterator[Finding]:
    name, is_local = hermes.selected_provider(profile.home), profile.settings.embeddings == "local"
    requirements = hermes.REQUIREMENTS | (hermes.LOCAL_MODEL_REQUIREMENTS if is_local else {})
    # Hermes runs a plugin's commands only while that plugin is its provider.
    asked = name if name in (NAME, SECOND_NAME) and not args.inside_hermes else ""
    host = hermes.find(args, profile.home, asked, requirements)
    if host is None:
        cure = "If it is installed, name its interpreter with --python PATH."
        yield Finding("warning", "provider", "Hermes was not found, so what it loads is unknown.", cure)
        return
    if args.inside_hermes:
        host = replace(host, provider_folder=ROOT, provider_loads=True)
    yield _provider(host, profile.home, name)
    if host.missing:
        text = f"Hermes' Python cannot import {', '.join(host.missing)}."
        yield Finding("problem", "dependencies", text, host.install_command)
    else:
        yield Finding("ok", "dependencies", f"{host.python} has them all.")


def _provider(host: Hermes, home: Path, name: str) -> Finding:
    folder, cure = host.provider_folder, f"holographic install --home {shlex.quote(str(home))}"
    if name not in (NAME, SECOND_NAME):
        return Finding("problem", "provider", f"memory.provider is {name or 'not set'}.", cure)
    if folder is None:
        return Finding("problem", "provider", f"memory.provider is {name}, and Hermes finds no such plugin.", cure)
    if not hermes.is_ours(folder):
        which = "its own bundled provider" if name == NAME and host.bundles_its_own else "another plugin of that name"
        return Finding("problem", "provider", f"Hermes loads {which}, from {folder}.", cure)
    if not host.provider_loads:
        return Finding("problem", "provider", f"Hermes finds the plugin in {folder}, and fails to load it.", cure)
    if hermes.is_disabled(home, name):
        text = f"{name} is listed under plugins.disabled, which keeps a newer Hermes from loading it."
        return Finding("problem", "provider", text, f"hermes plugins enable {name}")
    text = f"Hermes loads Holographic {version(folder)} from {folder}"
    if version(folder) != version():
        return Finding("warning", "provider", f"{text}, and this command is {version()}.", cure)
    return Finding("ok", "provider", f"{text}.")


def _settings(profile: Profile) -> Iterator[Finding]:
    section = (read_config(profile.home).get("plugins") or {}).get(SECTION) or {}
    known, where = Settings.declared(), f"under plugins.{SECTION} in {profile.home / FILE_NAME}"
    findings = [Finding("warning", "settings", f"{text}.", f"Mend it {where}.") for text in profile.settings.warnings]
    for key in sorted(map(str, section.keys() - known.keys() - set(RETIRED))):
        meant = get_close_matches(key, known, n=1)
        cure = f"Write {meant[0]} instead, {where}." if meant else f"Remove it {where}."
        findings.append(Finding("warning", "settings", f"{key} is not a setting, and has no effect.", cure))
    yield from findings or [Finding("ok", "settings", f"All are valid; scope is {profile.settings.scope}.")]


def _store(args: Namespace, profile: Profile, store: Path) -> Iterator[Finding]:
    def command(words: str) -> str:
        return f"{args.program} {words} --store {shlex.quote(str(store))}"

    try:
        with context_at(store, profile, Access.FULL if args.fix else Access.READ_ONLY) as context:
            found = health.examine(context)
            if args.fix and (found.index_faults or found.has_pending_work):
                yield _fixed(context, found)
                found = health.examine(context)
    except HolographicError as error:
        why = f"{error.why.partition('. ')[0]}." if isinstance(error, Unavailable) else str(error)
        yield Finding("problem", "store", f"{store}: {why}", _cure(error, command("restore BACKUP")))
        return
    yield Finding("ok", "store", f"{store} is intact, with {counted(found.facts, 'fact')}.")
    yield from _permissions(store)
    yield from _contents(found, fix=command("doctor --fix"), forget=command("forget ID"))


def _fixed(context: Context, found: health.Health) -> Finding:
    if found.index_faults:
        health.repair(context)
    with progress("Indexing") as report:
        health.catch_up(context, report)
    return Finding("ok", "fix", "The index was rebuilt." if found.index_faults else "Pending work was done.")


def _cure(error: HolographicError, restore: str) -> str:
    if isinstance(error, Damaged):
        return f"{restore} keeps the damaged file aside. With no backup, try the sqlite3 shell's .recover on a copy."
    if isinstance(error, Busy):
        return "Try again when the other program has finished."
    if isinstance(error, NewerFormat):
        return "Install the newest release of the plugin."
    return "Check db_path, the file's owner and mode, and the free space on its disk."


def _permissions(store: Path) -> Iterator[Finding]:
    quoted = shlex.quote(str(store))
    if not (os.access(store, os.W_OK) and os.access(store.parent, os.W_OK)):
        cure = "Give the user who runs Hermes write access to both."
        yield Finding("problem", "store", "The file or its folder is read-only, so nothing can be stored.", cure)
    elif os.name != "nt" and store.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        yield Finding("warning", "store", "Its mode lets other users of this machine in.", f"chmod 600 {quoted}")


def _contents(found: health.Health, fix: str, forget: str) -> Iterator[Finding]:
    for fault in found.index_faults:
        yield Finding("problem", "index", f"{fault[0].upper()}{fault[1:]}.", fix)
    if found.unindexed or found.is_outdated:
        waiting = f"{counted(found.unindexed, 'fact')} to index" if found.unindexed else "An older index to renew"
        yield Finding("warning", "pending", f"{waiting}; Hermes does some after each turn.", fix)
    if found.scrub_is_owed:
        cure = f"Close other programs that read the store, then: {fix}"
        yield Finding("warning", "pending", "Erased text may still be on disk.", cure)
    if not found.index_faults and not found.has_pending_work:
        yield Finding("ok", "index", "It is complete, and no work is pending.")
    if found.hidden:
        ids = ", ".join(f"#{fact_id}" for fact_id in found.hidden[:NAMED_FACTS])
        more = f" and {len(found.hidden) - NAMED_FACTS:,} more" if len(found.hidden) > NAMED_FACTS else ""
        text = f"Never recalled, for holding a credential, an order to the agent or markup: {ids}{more}."
        yield Finding("warning", "screen", text, f"Reword each with `correct`, or erase it: {forget}")
