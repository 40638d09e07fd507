"""Measure Holographic beside the provider bundled in Hermes Agent. docs/benchmarks.md gives the method."""

from __future__ import annotations

import argparse
import importlib.util
import json
import os
import platform
import sqlite3
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from . import growth, recall, speed
from .host import BUNDLED, OURS, BenchmarkError, Json
from .sets import ASSISTANT, note_paths, persona_paths, read_set
from .workload import own_corpus

PARTS = ("recall", "speed", "growth")
DEFAULT_PARTS = ("recall", "speed")
SMALLEST_SIZE = 200  # Below it, most messages would find nothing to recall.


def settings(text: str) -> Json:
    config = json.loads(text)
    if not isinstance(config, dict):
        raise argparse.ArgumentTypeError("must be a JSON object")
    return config


def set_file(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"no such file: {text}")
    return Path(text).absolute()


def store_size(text: str) -> int:
    if int(text) < SMALLEST_SIZE:
        raise argparse.ArgumentTypeError(f"must be at least {SMALLEST_SIZE}")
    return int(text)


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -P -m hermes_holographic.bench", description=__doc__)
    parser.add_argument("parts", metavar="PART", nargs="*", help="recall, speed or growth (default: the first two)")
    parser.add_argument("--sets", metavar="FILE", type=set_file, nargs="+", help="labelled sets in place of our own")
    parser.add_argument("--corpus", metavar="FILE", type=set_file, nargs="+", help="sets to make the speed stores from")
    parser.add_argument("--sizes", metavar="N", type=store_size, nargs="+", help="facts in the speed and growth stores")
    parser.add_argument("--config", metavar="JSON", type=settings, default={}, help="our provider's settings")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, not wall time: for a busy machine")
    arguments = parser.parse_args(argv)
    if unknown := set(arguments.parts).difference(PARTS):
        parser.error(f"unknown part {min(unknown)!r}: choose from {', '.join(PARTS)}")
    if "db_path" in arguments.config:
        parser.error("db_path cannot be set: the benchmarks would fill that memory with invented facts")
    return arguments


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(argv)
    if importlib.util.find_spec("hermes_cli") is None:
        print("The benchmarks need Hermes Agent: install requirements-dev.txt.", file=sys.stderr)
        return 1
    ours = replace(OURS, config=arguments.config)
    clock = time.process_time if arguments.cpu else time.perf_counter
    corpus = [store for path in arguments.corpus for store in read_set(path)] if arguments.corpus else own_corpus()
    reports = {
        "recall": lambda: recall.report(
            [ours, BUNDLED], arguments.sets or [ASSISTANT, *persona_paths(), *note_paths()]
        ),
        "speed": lambda: speed.report(ours, corpus, arguments.sizes or speed.SIZES, clock),
        "growth": lambda: growth.report(ours, arguments.sizes or growth.SIZES, clock),
    }
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()},",
        f"SQLite {sqlite3.sqlite_version}, {'CPU' if arguments.cpu else 'wall'} time",
    )
    for part in arguments.parts or DEFAULT_PARTS:
        print(f"\n## {part.capitalize()}\n", flush=True)
        try:
            print(reports[part](), flush=True)
        except BenchmarkError as error:
            print(f"Not measured: {error}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
