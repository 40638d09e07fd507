"""`tidy`: go through duplicates, conflicts and stale facts, and apply only what is chosen."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from ..memory import forgetting, history, revising, tidying
from ..memory.context import Context
from ..memory.tidying import Proposal
from .editing import everything_in
from .opening import opened
from .terminal import add_json_option, ask, counted, note, say, say_json

KINDS = ("duplicates", "conflict", "stale")
QUESTIONS = {
    "duplicates": "Type the id to keep, and the rest are merged into it for good",
    "conflict": "Type the id of the true one, and the other ends",
    "stale": "Type end to retire it, or forget to erase it",
}

Choices = Mapping[str, Callable[[], object]]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--only", choices=KINDS, help="one kind of proposal")
    parser.add_argument("--dry-run", action="store_true", help="list the proposals and ask nothing; --json does too")
    add_json_option(parser)


def run(args: Namespace) -> None:
    with opened(args) as context:
        found = [proposal for proposal in tidying.proposals(context) if args.only in (None, proposal.kind)]
    if args.json:
        say_json({"proposals": [_as_json(proposal) for proposal in found]})
    elif not found:
        say("Nothing to tidy.")
    elif args.dry_run:
        _list(found)
    else:
        with opened(args, "write") as context:
            say(f"Applied {_go_through(context, found):,} of {counted(len(found), 'proposal')}.")


def _go_through(context: Context, found: Sequence[Proposal]) -> int:
    applied = 0
    for at, proposal in enumerate(found):
        if not tidying.still_stands(context, proposal):
            continue
        say(*_described(proposal))
        choices = _choices(context, proposal)
        answer = _choose(f"[{at + 1}/{len(found)}] {QUESTIONS[proposal.kind]} (Enter skips, q quits):", choices)
        say("")
        if answer is None:  # Nobody is there to ask, so the rest can only be shown.
            _list(found[at + 1 :])
        if answer is None or answer == "q":
            break
        if answer and not tidying.still_stands(context, proposal):
            note("Skipped: a fact changed while the question waited.")
        elif answer and choices[answer]() is not False:
            applied += 1
    return applied


def _choose(question: str, choices: Choices) -> str | None:
    while (answer := ask(question)) and answer.removeprefix("#") not in (*choices, "q"):
        note(f"Answer {', '.join(choices)}, q or nothing.")
    return answer and answer.removeprefix("#")


def _choices(context: Context, proposal: Proposal) -> Choices:
    if proposal.kind != "stale":
        return {str(fact.fact_id): partial(tidying.keep, context, proposal, fact.fact_id) for fact in proposal.facts}
    fact_id = proposal.facts[0].fact_id
    return {"end": partial(revising.end, context, fact_id, None), "forget": partial(_forget, context, fact_id)}


def _forget(context: Context, fact_id: int) -> bool:
    """Asks again if more would go than the one text that was shown."""
    _, *unseen = everything_in(history.history(context, fact_id))
    note(*unseen)
    if unseen and ask("These go with it. Erase them all? [y/N]") not in ("y", "yes"):
        return False
    forgetting.forget(context, fact_id)
    return True


def _list(found: Sequence[Proposal]) -> None:
    for proposal in found:
        say(*_described(proposal), "")


def _described(proposal: Proposal) -> Iterator[str]:
    yield f"{proposal.kind.capitalize()}: {proposal.reason}"
    for fact in proposal.facts:
        yield f"  #{fact.fact_id} [{fact.trust_score:.2f}, {fact.updated_at[:10]}] {fact.content}"


def _as_json(proposal: Proposal) -> dict[str, object]:
    facts = [{"fact_id": fact.fact_id, "content": fact.content, "trust": fact.trust_score} for fact in proposal.facts]
    return {"kind": proposal.kind, "reason": proposal.reason, "facts": facts}
