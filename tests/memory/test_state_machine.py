"""Every writing action, mixed with the bundled provider's writes, against a model small enough to trust."""

import contextlib
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from support.host import Agent, bundled_agent, sql
from support.invariants import assert_sound

WORDS = ["walnut", "ferry", "oboe", "glacier", "turbine", "sonnet", "cactus", "anvil"]
TEXTS = st.sampled_from(WORDS).map(lambda word: f"Greta Lindqvist has a {word}")
NAMES = st.sampled_from(["Greta Lindqvist", "Atlas", "Bia", "Otto Brandt"])
PICK = st.integers(0, 20)


@dataclass(frozen=True)
class Span:
    """A text, and the days on which it held."""

    text: str
    recorded: date
    start: date | None
    end: date | None = None
    exact: bool = True

    def on(self, day):
        if (self.start and day < self.start) or (self.end and day >= self.end):
            return None
        doubtful = (self.start is None and day < self.recorded) or (not self.exact and day > self.recorded)
        return "undetermined" if doubtful else "facts"


@dataclass(frozen=True)
class Life:
    """A fact: its spans, and itself as it was before the last step that can be reverted."""

    spans: tuple[Span, ...]
    before: "Life | None" = None
    keeper: int | None = None

    @property
    def text(self):
        return self.spans[-1].text if self.spans[-1].end is None else None

    def ended(self, day, exact):
        return (*self.spans[:-1], replace(self.spans[-1], end=day, exact=exact)) if self.text else self.spans


def machine_for(monkeypatch, set_time, done):
    class Machine(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.stack = contextlib.ExitStack()
            home = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
            self.today = date(2024, 1, 1)
            set_time(f"{self.today} 12:00")
            self.agent = self.stack.enter_context(Agent(home, {}))
            self.bundled = self.stack.enter_context(bundled_agent(home, monkeypatch))
            self.lives, self.last_id = {}, 0

        def teardown(self):
            self.stack.close()

        def current(self):
            return {life.text: fact_id for fact_id, life in self.lives.items() if life.text}

        def pick(self, number, ids):
            self.today += timedelta(days=2)
            set_time(f"{self.today} 12:00")
            return sorted(ids)[number % len(ids)] if ids else None

        def unmerged(self):
            return [fact_id for fact_id, life in self.lives.items() if life.keeper is None]

        def span(self, text, dated):
            return Span(text, self.today, self.today if dated else None)

        def born(self, fact_id, span):
            assert fact_id > self.last_id
            self.lives[fact_id], self.last_id = Life((span,)), fact_id

        def erased(self, fact_id):
            self.lives = {id_: life for id_, life in self.lives.items() if fact_id not in (id_, life.keeper)}

        @rule(text=TEXTS, dated=st.booleans(), names=st.lists(NAMES, max_size=2))
        def add(self, text, dated, names):
            self.pick(0, [])
            reply = self.agent.do("add", content=text, entities=names, valid_from=str(self.today) if dated else None)
            known = any(span.text == text for life in self.lives.values() for span in life.spans)
            assert (reply["status"] == "added") == (not known)
            if not known:
                self.born(reply["fact_id"], self.span(text, dated))

        @precondition(lambda self: self.unmerged())
        @rule(number=PICK, text=TEXTS, dated=st.booleans())
        def change(self, number, text, dated):
            fact_id = self.pick(number, self.unmerged())
            life, holder = self.lives[fact_id], self.current().get(text)
            reply = self.agent.call(
                "change", fact_id=fact_id, content=text, valid_from=str(self.today) if dated else None
            )
            assert ("error" in reply) == (holder == fact_id)
            if holder is None:
                self.lives[fact_id] = Life((*life.ended(self.today, dated), self.span(text, dated)), life)
            elif holder != fact_id and life.text:
                self.lives[fact_id] = Life(life.ended(self.today, dated), life)
            done[reply.get("status")] += 1

        @precondition(lambda self: self.current())
        @rule(number=PICK, text=TEXTS, action=st.sampled_from(["correct", "update"]))
        def correct(self, number, text, action):
            fact_id = self.pick(number, self.current().values())
            life = self.lives[fact_id]
            self.agent.do(action, fact_id=fact_id, content=text, tags=action, keywords=[action])
            if text not in self.current():
                corrected = replace(life.spans[-1], text=text, recorded=self.today)
                self.lives[fact_id] = Life((*life.spans[:-1], corrected), life)
                done["corrected"] += 1

        @precondition(lambda self: self.current())
        @rule(number=PICK, dated=st.booleans())
        def end(self, number, dated):
            fact_id = self.pick(number, self.current().values())
            self.agent.do("end", fact_id=fact_id, valid_to=str(self.today) if dated else None)
            self.lives[fact_id] = Life(self.lives[fact_id].ended(self.today, dated), self.lives[fact_id])
            done["ended"] += 1

        @precondition(lambda self: self.unmerged())
        @rule(number=PICK)
        def revert(self, number):
            fact_id = self.pick(number, self.unmerged())
            before = self.lives[fact_id].before
            possible = before is not None and self.current().get(before.text, fact_id) == fact_id
            assert ("error" not in self.agent.call("revert", fact_id=fact_id)) == possible
            if possible:
                self.lives[fact_id] = before
                done["reverted"] += 1

        @precondition(lambda self: len(self.current()) > 1)
        @rule(first=PICK, second=PICK)
        def merge(self, first, second):
            keeper = self.pick(first, self.current().values())
            copy = self.pick(second, set(self.current().values()) - {keeper})
            self.agent.do("merge", fact_id=keeper, **{"from": [copy]})
            self.lives[copy] = Life(self.lives[copy].ended(self.today, exact=True), keeper=copy)
            self.lives = {
                id_: replace(life, keeper=keeper) if life.keeper == copy else life for id_, life in self.lives.items()
            }
            done["merged"] += 1

        @precondition(lambda self: len(self.lives) > 2)
        @rule(number=PICK, action=st.sampled_from(["forget", "remove"]))
        def forget(self, number, action):
            fact_id = self.pick(number, self.lives)
            self.agent.do(action, fact_id=fact_id)
            self.erased(fact_id)
            done["forgotten"] += 1

        @rule(
            action=st.sampled_from(["alias", "rename", "split", "delete_entity", "rebuild_entities"]),
            name=NAMES,
            other=NAMES,
            vote=st.sampled_from(["helpful", "unhelpful", "confirmed"]),
        )
        def work_that_changes_no_text(self, action, name, other, vote):
            for reply in (self.agent.call(action, entity=name, content=other), self.agent.rate(vote, self.last_id)):
                assert reply.get("code") != "internal"

        @rule(number=PICK, text=TEXTS, action=st.sampled_from(["add", "update", "remove"]))
        def the_bundled_provider_writes(self, number, text, action):
            fact_id = self.pick(number, self.current().values())
            if text in self.current() or (action != "add" and fact_id is None):
                return
            fact_id = self.bundled.do(action, fact_id=fact_id, content=text).get("fact_id", fact_id)
            sql(self.agent.path, "UPDATE facts SET updated_at = ? WHERE fact_id = ?", f"{self.today} 12:00:00", fact_id)
            if action == "add":
                self.born(fact_id, self.span(text, dated=False))
            elif action == "update":
                life = self.lives[fact_id]
                self.lives[fact_id] = Life((*life.ended(self.today, exact=False), self.span(text, dated=False)), life)
            else:
                self.erased(fact_id)
            self.reads_agree()  # Even before we have caught up.
            self.agent.sync()
            done[f"bundled {action}"] += 1

        @invariant()
        def the_file_is_sound(self):
            assert_sound(self.agent.path)

        @invariant()
        def reads_agree(self):
            assert {row["content"]: id_ for id_, row in self.agent.facts().items()} == self.current()
            for text, fact_id in self.current().items():
                assert self.agent.found(query=text.split()[-1], min_trust=0, limit=1) == [fact_id]
            for back in (0, 1, 2, 5, 11):
                day, expected = self.today - timedelta(days=back), {"facts": {}, "undetermined": {}}
                for fact_id, life in self.lives.items():
                    sure = [span for span in life.spans if span.on(day) == "facts"]
                    if spans := sure[-1:] or [span for span in life.spans if span.on(day)]:
                        expected[spans[0].on(day)][fact_id] = spans[0].text
                reply = self.agent.do("list", as_of=str(day), limit=100)
                assert {key: {row["fact_id"]: row["content"] for row in reply[key]} for key in expected} == expected

    return Machine


def test_any_sequence_of_writes_keeps_the_file_sound_and_agrees_with_the_model(monkeypatch, set_time):
    pytest.importorskip("plugins.memory.holographic")
    done = Counter()

    run_state_machine_as_test(
        machine_for(monkeypatch, set_time, done),
        settings=settings(max_examples=15, stateful_step_count=40, phases=[Phase.generate]),
    )

    reached = {"changed", "resumed", "corrected", "ended", "reverted", "merged", "forgotten", "bundled update"}
    assert reached <= set(done)
