"""The advice on add, `contradict` and `review`, on a real file."""

import time
from dataclasses import replace

import pytest

from hermes_holographic.bench.conflicts import filled, templated_facts
from hermes_holographic.memory import adding, advice, feedback, merging, review, revising
from hermes_holographic.memory.drafts import Draft
from hermes_holographic.model.advice import Advice, Neighbour, PastVersion
from hermes_holographic.model.clock import SECONDS_A_DAY, Clock
from hermes_holographic.store import facts


@pytest.fixture
def context():
    with filled([]) as context:
        yield context


def add(context, content, **details):
    return adding.add(context, Draft(content, **details))


def pairs(context, **arguments):
    arguments = {"filter": context.filter(min_trust=0), "offset": 0, "limit": 10, **arguments}
    return [(pair.fact_a.fact_id, pair.fact_b.fact_id) for pair in review.contradictions(context, **arguments)]


def later(context, days):
    return replace(context, clock=Clock(seconds=lambda: time.time() + days * SECONDS_A_DAY))


def bury(context):
    for n in range(30):
        add(context, f"Crate {n} holds spare parts.")


def test_add_names_the_fact_it_contradicts_and_the_one_it_repeats(context):
    oslo = add(context, "Greta Lindqvist lives in Oslo.").fact_id
    seats = add(context, "User prefers aisle seats on flights.").fact_id
    bury(context)

    assert add(context, "Greta Lindqvist plays the oboe.").advice == Advice()
    assert add(context, "Greta Lindqvist moved to Lisbon.").advice == Advice(
        possible_conflicts=(Neighbour(oslo, "Greta Lindqvist lives in Oslo.", 0.6),)
    )
    assert add(context, "On flights the user prefers an aisle seat.").advice == Advice(
        similar=(Neighbour(seats, "User prefers aisle seats on flights.", 1.0),)
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("User lives in Leeds.", "User has moved to York."),
        ("User drinks coffee.", "User no longer drinks coffee."),
        ("Анна живёт в Казани.", "Анна переехала в Самару."),
        ("王明住在北京。", "王明住在上海。"),
    ],
)
def test_add_finds_a_conflict_in_a_crowded_store(old, new):
    with filled([old, *templated_facts(700)]) as context:
        assert [found.content for found in add(context, new).advice.possible_conflicts] == [old]


def test_advice_shows_three_at_most(context):
    for port in range(8000, 8006):
        written = add(context, f"The proxy listens on port {port}.")
    assert len(written.advice.possible_conflicts) == 3


def test_facts_that_are_not_indexed_yet_are_seen(context):
    with context.store.write() as db:
        for text in ("Peter Aldous is the user's manager.", "Ann is 30.", "Ann is 31.", "Bo is 5.", "Cy is 6."):
            facts.insert(db, text, "general", "", 0.5, context.clock.now())
    with context.store.read() as db:
        found = advice.advise(context, db, "User's manager is Dana Whitlock.", fact_id=0)
    assert [neighbour.fact_id for neighbour in found.possible_conflicts] == [1]
    assert pairs(context) == [(2, 3)]


def test_add_recognises_a_past_version_in_other_words(context):
    ended = add(context, "User keeps a tortoise called Biscuit.", valid_from="2020-01-01").fact_id
    revising.end(context, ended, "2023-01-01")
    keeper = add(context, "Billing day is the first Monday.").fact_id
    copy = add(context, "Invoices go out monthly.").fact_id
    merging.merge(context, keeper, [copy])
    bury(context)

    assert add(context, "The user keeps a tortoise named Biscuit.").advice.past_versions == (
        PastVersion(ended, "User keeps a tortoise called Biscuit.", 1.0, "ended", until="2023-01-01"),
    )
    assert add(context, "Our invoices go out monthly.").advice.past_versions == (
        PastVersion(copy, "Invoices go out monthly.", 1.0, "merged", merged_into=keeper),
    )


def test_only_a_text_that_adds_nothing_has_a_near_duplicate(context):
    add(context, "User prefers metric units in recipes.")
    with context.store.read() as db:
        assert advice.has_near_duplicate(context, db, "I prefer metric units in recipes")
        assert not advice.has_near_duplicate(context, db, "I prefer imperial units in recipes")
        assert not advice.has_near_duplicate(context, db, "I prefer metric units in cake recipes")


def test_contradict_describes_each_pair_and_can_be_narrowed(context):
    add(context, "Greta Lindqvist lives in Oslo.")
    add(context, "Greta Lindqvist lives in Lisbon.")
    add(context, "The staging proxy listens on port 80.", category="tool")
    add(context, "The staging proxy listens on port 81.", category="tool")
    add(context, "Greta Lindqvist plays the oboe.")

    page = review.contradictions(context, filter=context.filter(), offset=1, limit=1)
    assert page.total == 2
    assert [(pair.shared_entities, pair.entity_overlap, pair.differ.b) for pair in page] == [
        (("greta lindqvist",), 1.0, ("lisbon",))
    ]
    assert pairs(context, filter=context.filter("tool")) == [(3, 4)]
    assert pairs(context, query="which proxies?") == [(3, 4)]
    assert pairs(context, query="Oslo") == pairs(context, entities=["greta"]) == [(1, 2)]
    assert pairs(context, query="zebra") == pairs(context, entities=["Quillfeather"]) == []


def test_review_gives_each_reason_in_order(context):
    original = add(context, "Bins are collected on Tuesday.").fact_id
    copy = add(context, "The bins are collected on Tuesdays.").fact_id
    guessed = add(context, "User may be a cyclist.", origin="inferred").fact_id
    confirmed = add(context, "User may be a baker.", origin="inferred").fact_id
    unused = add(context, "The shed is locked.").fact_id
    doubted = add(context, "The ferry is slow.").fact_id
    feedback.confirm(context, confirmed)
    with context.store.write() as db:
        facts.adjust(db, doubted, trust=-0.3)
        for fact_id in (original, copy, guessed, confirmed):
            facts.adjust(db, fact_id, retrievals=1)

    def reasons(days, **arguments):
        found = review.review(later(context, days), **{"offset": 0, "limit": 10, **arguments})
        return [(candidate.fact_id, candidate.reason) for candidate in found.candidates]

    low, repeated = (doubted, "low trust (0.20)"), (copy, f"near-duplicate of #{original}")
    assert reasons(59) == [low, repeated]
    assert reasons(61) == [
        low,
        (unused, "never recalled in 60 days or more"),
        (guessed, "an inference nobody confirmed in 60 days or more"),
        repeated,
    ]
    assert reasons(61, offset=3) == reasons(61, query="bins") == [repeated]


def test_review_lists_names_and_aliases_that_nobody_vouched_for(context):
    add(context, "Bread comes from Harbour Bakery.")
    add(context, "Tea comes from Leaf House.", entities=["Leaf House"])
    witness = add(context, "Robert Hale aka Bob fixes boilers.").fact_id

    now, then = (review.review(later(context, days), offset=0, limit=10) for days in (0, 61))
    assert now.entity_candidates == ()
    assert [(found.entity, found.facts) for found in then.entity_candidates] == [
        ("Harbour Bakery", 1),
        ("Robert Hale", 1),
    ]
    assert [(found.entity, found.alias, found.facts) for found in now.alias_candidates] == [
        ("Robert Hale", "Bob", (witness,))
    ]
    narrowed = review.review(later(context, 61), query="bread", offset=0, limit=10)
    assert ([found.entity for found in narrowed.entity_candidates], narrowed.alias_candidates) == (
        ["Harbour Bakery"],
        (),
    )


def test_a_question_about_one_name_in_a_large_store_reads_only_its_neighbours(context, monkeypatch):
    add(context, "The archive is stored in Oslo.", entities=["Greta"])
    add(context, "The archive is stored in Lisbon.")
    bury(context)
    monkeypatch.setattr(review, "READ_WHOLE", 0)
    monkeypatch.delattr(facts, "each")

    assert pairs(context, entities=["Greta"]) == [(1, 2)]
    assert review.review(context, entities=["Greta"], offset=0, limit=10).candidates == ()


def test_a_long_fact_meets_its_long_partner_and_not_one_that_only_opens_alike(context):
    opening = "The nightly backup of the billing database"
    partner = add(context, f"{opening} on the Frankfurt cluster is kept for 30 days.").fact_id
    add(context, f"{opening} wakes the whole house, annoys both cats, heats the cellar and rattles every window.")
    bury(context)

    found = add(context, f"{opening} on the Frankfurt cluster is kept for 90 days.").advice

    assert ([item.fact_id for item in found.possible_conflicts], found.similar) == ([partner], ())
