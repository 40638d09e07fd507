import random
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_holographic.config import Settings
from hermes_holographic.model.clock import Clock
from hermes_holographic.model.facts import Filter
from hermes_holographic.model.recall import Match
from hermes_holographic.recall import backlog, hrr, pipeline, postings

WORDS = ["ferry", "harbour", "ticket", "winter", "cabin", "engine", "captain", "island", "timetable", "dog"]


@pytest.mark.parametrize(
    ("query", "match"),
    [
        ("boiler", Match("boiler", "exact", "boiler")),
        ("renewing", Match("renewing", "form", "renews")),
        ("dentsit", Match("dentsit", "spelling", "dentist")),
        ("siblings", Match("siblings", "related", "brother")),
        ("hermano", Match("hermano", "translation", "brother")),
    ],
)
def test_a_hit_says_how_it_matched(household, query, match):
    assert household.hits(query)[0].matches == (match,)


def test_a_foreign_fact_is_found_in_english(household):
    household.add("Mi abuela tiene una farmacia en Sevilla.")
    assert household.found("grandmother pharmacy")[0] == "Mi abuela tiene una farmacia en Sevilla."


def test_tags_and_keywords_are_searched_but_not_their_mark(shelf):
    shelf.add("It is due on the first.", tags="housing\nkeywords: rent, landlord")
    assert [len(shelf.found(query)) for query in ("housing", "landlord", "keywords")] == [1, 1, 0]


def test_function_words_are_searched_only_when_there_are_no_others(shelf):
    shelf.add("User saw The Who in 1982.", "The ferry is late.")
    assert shelf.found("who") == ["User saw The Who in 1982."]
    assert shelf.found("who is the plumber") == []


def test_a_rare_word_outweighs_a_common_one(shelf):
    shelf.add(*(f"Meeting number {number} is planned" for number in range(30)), "The kiln is hot")
    assert shelf.found("meeting kiln")[0] == "The kiln is hot"


def test_trust_settles_a_tie_and_does_not_lift_a_poor_match(shelf):
    shelf.add("The winter ferry sails at nine", trust=0.9)
    shelf.add("The winter ferry sails at ten", trust=0.4)
    shelf.add("The ferry is blue", trust=1.0)
    assert [text[-4:] for text in shelf.found("winter ferry sails")] == ["nine", " ten", "blue"]


def test_a_score_halves_with_each_half_life(shelf):
    shelf.add("The ferry sails at nine", at="2024-01-01 00:00:00")
    now = Clock(seconds=lambda: 1704067200 + 60 * 86_400)
    fresh, aged = (
        pipeline.search(shelf.store, "ferry", settings=chosen, filter=Filter(), clock=now, limit=1)[0].score
        for chosen in (Settings(), Settings(temporal_decay_half_life=30))
    )
    assert aged == pytest.approx(fresh / 4)


@pytest.mark.parametrize("filter", [Filter(category="tool"), Filter(min_trust=0.7)])
def test_a_narrow_filter_does_not_starve_the_result(shelf, filter):
    wanted = "A ferry is mentioned in passing within this much longer sentence about islands"
    shelf.add(wanted, category="tool", trust=0.8)
    shelf.add(*(f"Ferry {number}" for number in range(1500)))
    assert shelf.found("ferry", filter=filter) == [wanted]


def test_hrr_prefers_words_that_stand_together(shelf):
    together, apart = "Ann left the garden key near old shed", "Ann left the garden near old shed key"
    shelf.add(together, apart)
    assert shelf.found("garden key") == [together, apart]
    assert len({hit.score for hit in shelf.hits("garden key", hrr_weight=0)}) == 1


@pytest.mark.parametrize("dim", [256, 1023, 16_384])
def test_hrr_prefers_a_fact_about_a_name_to_one_that_mentions_it(shelf, dim):
    shelf.add("Marta paints boats with Ivo", "Ivo paints boats with Marta")
    assert [shelf.found(name, hrr_dim=dim)[0].split()[0] for name in ("Marta", "Ivo")] == ["Marta", "Ivo"]


def test_a_trace_holds_the_pairs_bundled_in_it_and_neither_their_parts_nor_other_pairs():
    red, kite, blue, car = hrr.atoms(["red", "kite", "blue", "car"], 4096)
    trace = hrr.bundle(hrr.as_vectors(np.array([hrr.bind(red, kite), hrr.bind(blue, car)])), [1.0, 0.5])
    probes = hrr.as_vectors(np.array([hrr.bind(red, kite), hrr.bind(blue, car), hrr.bind(red, car), red]))
    assert hrr.similarity(probes, trace).tolist() == pytest.approx([1, 0.5, 0, 0], abs=0.08)


def test_past_texts_are_ranked_like_facts():
    texts = ["The boiler is new", "User lived in Porto", "User lived in a flat in Porto with Anselm"]
    ranked = pipeline.rank_texts("where did Anselm live", texts, settings=Settings())
    assert [place for place, _ in ranked] == [2, 1]


@pytest.mark.parametrize("cached_bytes", [postings.CACHED_BYTES, 1000])
def test_a_cache_that_followed_every_write_answers_like_a_new_one(shelf, monkeypatch, cached_bytes):
    monkeypatch.setattr(postings, "CACHED_BYTES", cached_bytes)
    rng, ids = random.Random(1), []
    for step in range(120):
        if ids and rng.random() < 0.4:
            shelf.delete(ids.pop(rng.randrange(len(ids))))
        else:
            ids += shelf.add(f"{' '.join(rng.sample(WORDS, 3))} {step}")
        shelf.found(rng.choice(WORDS))
    followed = [shelf.hits(word, limit=100) for word in WORDS]
    shelf.store.release_all_under(shelf.store.path.parent)
    assert followed == [shelf.hits(word, limit=100) for word in WORDS]
    assert all(followed)


def test_another_programs_insert_edit_and_delete_are_seen_at_once(household):
    assert household.found("boiler")
    with closing(sqlite3.connect(household.store.path)) as db, db:
        db.execute("INSERT INTO facts (fact_id, content) VALUES (9000000000000, 'The kilns are fired on Fridays')")
        db.execute("UPDATE facts SET content = 'The stove is serviced in May' WHERE content LIKE '%boiler%'")
        db.execute("DELETE FROM facts WHERE content LIKE '%router%'")
    assert household.found("kiln") == ["The kilns are fired on Fridays"]
    assert household.found("serviced") == ["The stove is serviced in May"]
    assert household.found("router") == []


def test_a_backlog_too_large_to_analyse_is_still_found(shelf, monkeypatch):
    monkeypatch.setattr(backlog, "ANALYSED", 5)
    oldest, chinese = shelf.add("Wilhelmina repairs harpsichords", "我的朋友陈浩住在厦门", indexed=False)
    shelf.add(*(f"Parcel {number} arrived" for number in range(20)), "User has a beagle", indexed=False)
    assert shelf.recalled("who repaired my harpsichord?") == ["Wilhelmina repairs harpsichords"]
    assert shelf.found("dog") == ["User has a beagle"]
    with shelf.store.read() as db:
        assert [pipeline.holding_words(shelf.store, db, name) for name in ("Wilhelmina", "陈浩")] == [
            [oldest],
            [chinese],
        ]


@pytest.mark.parametrize("indexed", [True, False])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Zoë Müller", "A parcel came for zoe muller's mother"),
        ("Лев", "Мы говорили со Львом о работе"),
        ("陈浩", "用户的丈夫陈浩是老师"),
        ("The Who", "User saw The Who in Leeds"),
        ("pve-02", "Backups run on pve-02."),
    ],
)
def test_the_holders_of_a_name_are_listed(household, name, text, indexed):
    ids = household.add(text, indexed=indexed)
    with household.store.read() as db:
        assert pipeline.holding_words(household.store, db, name) == ids
        assert pipeline.holding_words(household.store, db, "?!") == []


def test_readers_and_a_writer_share_the_cache(household):
    def read(_):
        return {household.found("boiler serviced")[0] for _ in range(40)}

    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(read, range(3))
        for number in range(40):
            household.add(f"Boiler note {number}")
        assert set().union(*answers) == {"The boiler is serviced every October."}
    assert len(household.found("boiler", limit=100)) == 41


def test_without_numpy_recall_goes_on_by_word_forms(household, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    monkeypatch.delitem(sys.modules, postings.__name__)
    pipeline.degraded.cache_clear()
    try:
        assert "NumPy" in pipeline.degraded()
        assert household.recalled("when does my insurance renew?") == ["The car insurance renews on 3 June."]
        assert household.recalled("how does a car engine work?") == []
        assert household.found("siblings") == []
    finally:
        pipeline.degraded.cache_clear()


def test_any_text_is_a_query_and_finds_itself(household):
    @settings(max_examples=80)
    @given(st.text(st.characters(codec="utf-8") | st.sampled_from(' "*^:()\0\n?[]'), max_size=40))
    def check(text):
        (fact_id,) = household.add(f"zeppelin {text}")
        household.recalled(text, previous=text[::-1])
        household.found(text)
        assert household.hits(f"zeppelin {text}")[0].fact.fact_id == fact_id
        household.delete(fact_id)

    check()
