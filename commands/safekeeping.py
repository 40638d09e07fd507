"""`backup`, `restore` and `downgrade`: the commands that treat a store as a whole."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from ..config import Profile
from ..memory import safekeeping
from ..model.access import Access
from ..model.errors import HolographicError, InvalidArgument, Refused
from .files import private_draft
from .opening import context_at, opened, path, profile_of, store_path, store_paths, stores_of
from .terminal import add_json_option, add_yes_option, confirm, counted, note, progress, say, say_json

SHOWN_FACTS = 20


def configure_backup(parser: ArgumentParser) -> None:
    parser.add_argument(
        "target", metavar="PATH", nargs="?", help="a file, or a folder for a dated copy (default: backups/ in the home)"
    )
    add_yes_option(parser)
    add_json_option(parser)


def run_backup(args: Namespace) -> None:
    profile = profile_of(args)
    made, failed = [], 0
    targets = _targets(args, profile)
    if taken := [str(target) for target in targets.values() if target.exists()]:
        confirm(args, "Replace it?" if len(taken) == 1 else "Replace them?", *(f"{file} exists." for file in taken))
    for store, target in targets.items():
        try:
            with context_at(store, profile) as context, private_draft(target) as draft:
                facts = safekeeping.back_up(context, draft)
        except HolographicError as error:
            if len(targets) == 1:
                raise
            failed += 1  # One person's damaged file must not cost the others their backups.
            note(f"{store}: {error}")
            continue
        made.append({"store": str(store), "backup": str(target), "facts": facts})
        if not args.json:
            say(f"Copied {counted(facts, 'fact')} to {target}")
    if args.json:
        say_json({"backups": made})
    if failed:
        raise Refused(f"{failed} of {len(targets)} stores could not be copied.")


def _targets(args: Namespace, profile: Profile) -> dict[Path, Path]:
    """Where each store's copy goes. Several stores make a folder laid out like the home."""
    stores = store_paths(args, profile)
    if not stores:
        raise InvalidArgument(f"There is no store at {profile.store_path}.")
    target = Path(args.target).expanduser().absolute() if args.target else profile.home / "backups"
    is_single = len(stores) == 1
    if not args.target or target.is_dir() or args.target.endswith(("/", "\\")):
        stamp = datetime.now(profile.clock.zone).strftime("%Y%m%d-%H%M%S")
        target /= f"{stores[0].stem}-{stamp}.db" if is_single else f"holographic-{stamp}"
    targets = {
        store: target if is_single else target / store.relative_to(profile.store_path.parent) for store in stores
    }
    in_use = {file.resolve() for file in (*stores, *stores_of(profile))}
    for copy in map(Path.resolve, targets.values()):
        if copy in in_use or Path(f"{copy}-wal").exists():
            raise InvalidArgument(f"{copy} is a database in use, and will not be overwritten. Choose another name.")
    return targets


def configure_restore(parser: ArgumentParser) -> None:
    parser.add_argument("backup", type=path, metavar="PATH", help="a file that `backup` made, or any other store")
    add_yes_option(parser)
    add_json_option(parser)


def run_restore(args: Namespace) -> None:
    if args.backup.is_dir():
        raise InvalidArgument(f"{args.backup} is a folder. Restore its files one at a time.")
    if not args.backup.is_file():
        raise InvalidArgument(f"There is no backup at {args.backup}.")
    profile = profile_of(args)
    store = store_path(args, profile)
    with context_at(store, profile, Access.FULL) as context, safekeeping.prepare_restore(context, args.backup) as plan:
        if store.exists():
            confirm(args, f"Replace {store} with the backup?", *_at_stake(plan))
        aside = safekeeping.restore(context, plan)
    if args.json:
        outcome = {"facts": plan.facts, "lost": len(plan.lost), "unforgotten": plan.unforgotten}
        say_json({"store": str(store), **outcome, "damaged_store": aside and str(aside)})
        return
    say(f"Restored {counted(plan.facts, 'fact')} to {store}")
    if aside:
        say(f"The damaged file is now {aside}")
    if plan.unforgotten:
        ids = " ".join(map(str, plan.unforgotten))
        say(f"Facts that had been forgotten are back. To erase them again: {args.program} forget {ids}")


def _at_stake(plan: safekeeping.Restoration) -> Iterator[str]:
    yield f"The backup holds {counted(plan.facts, 'fact')}."
    if plan.store_is_damaged:
        yield "The present store is damaged. It will be kept under another name."
    if plan.lost:
        yield f"It lacks {counted(len(plan.lost), 'fact')} of the present store, which will be lost:"
        yield from (f"  #{fact.fact_id} {fact.content}" for fact in plan.lost[-SHOWN_FACTS:])
    if len(plan.lost) > SHOWN_FACTS:
        yield f"  and {len(plan.lost) - SHOWN_FACTS:,} older ones"
    if plan.unforgotten:
        yield f"It brings back {counted(len(plan.unforgotten), 'forgotten fact')}."


def configure_downgrade(parser: ArgumentParser) -> None:
    add_json_option(parser)


def run_downgrade(args: Namespace) -> None:
    from ..memory.downgrading import downgrade  # The other two commands must work without NumPy.

    with opened(args, "write") as context, progress("Readying facts") as report:
        done = downgrade(context, report)
    if args.json:
        say_json({"store": str(context.store.path), "facts": done.facts, "expiring": done.expiring})
        return
    say(
        f"Readied {counted(done.facts, 'fact')} for the bundled provider. To switch, run",
        "  hermes config set memory.provider holographic",
    )
    if done.expiring:
        note(f"The bundled provider does not let facts expire: {done.expiring:,} will stay until you remove them.")
    if context.settings.scope != "profile":
        note("The bundled provider has no scopes: it shows the file of db_path to every user and chat.")
