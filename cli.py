"""`hermes holographic ...`: the commands of `commands/`, for Hermes' active profile.

Hermes executes this file on every load of the plugin, so it imports nothing until it is asked to.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


def register_cli(parser: ArgumentParser) -> None:
    from .commands import configure

    configure(parser)


def holographic_command(args: Namespace) -> None:
    from hermes_constants import get_hermes_home

    from .commands import execute

    args.home = getattr(args, "home", None) or get_hermes_home()
    args.inside_hermes = True
    if status := execute(args):
        raise SystemExit(status)  # Hermes ignores what a command returns.


holographic_plus_command = holographic_command
