import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_holographic.bench import conflicts as bench
from hermes_holographic.bench.sets import ASSISTANT, read_set
from hermes_holographic.intake import claims
from hermes_holographic.intake.claims.vocabularies import BY_SCRIPT, LATIN
from hermes_holographic.model.advice import Difference

TUNING = bench.read_pairs("tuning")


def among(*texts):
    return dict(enumerate(map(claims.read, texts)))


@pytest.mark.parametrize(
    ("a", "b", "difference"),
    [
        ("Greta lives in Oslo.", "Greta moved to Lisbon.", Difference(("oslo",), ("lisbon",), False)),
        ("The stand-up is at 9am.", "The stand-up is at 9:30.", Difference(("9am",), ("9:30",), False)),
        ("User likes olives.", "User hates olives.", Difference((), (), True)),
        ("User prefers tea over coffee.", "User prefers coffee over tea.", Difference(("tea",), ("coffee",), False)),
    ],
)
def test_a_conflict_says_where_the_facts_part(a, b, difference):
    assert claims.conflict(claims.read(a), claims.read(b)) == difference


@pytest.mark.parametrize("label", ["conflict", "duplicate"])
def test_the_tuning_pairs_stay_above_the_goal(label):
    _, precision, recall = bench.accuracy(TUNING, label)
    assert precision >= 90
    assert recall >= 75


def test_every_language_finds_a_conflict():
    found = {pair.language for pair in TUNING if pair.label == bench.verdict(pair) == "conflict"}
    assert found == {vocabulary.code for vocabulary in (*LATIN, *(each for _, each in BY_SCRIPT))}


def test_pairing_agrees_with_comparing_in_either_order():
    for pair in TUNING:
        verdict = bench.verdict(pair)
        assert bench.verdict(bench.Pair(pair.label, pair.language, pair.b, pair.a)) == verdict, pair
        assert bool(claims.conflicts_among(among(pair.a, pair.b))) == (verdict == "conflict"), pair


def test_a_consistent_store_raises_no_alarm():
    read = among(*read_set(ASSISTANT)[0].facts)
    assert (claims.conflicts_among(read), claims.duplicates_among(read)) == ({}, {})


def test_one_conflict_is_found_among_thousands_of_lookalikes():
    crowd = [text for text in bench.templated_facts(3500) if "queue" not in text]
    read = among(*crowd, "Customer 1002 lives in Bergen.", "Sensor 704 is calibrated.", "user likes album number 9")
    assert set(claims.conflicts_among(read)) == {
        (next(at for at, text in enumerate(crowd) if text.startswith("Customer 1002 ")), len(crowd)),
        (crowd.index("Sensor 704 is not calibrated."), len(crowd) + 1),
    }
    assert claims.duplicates_among(read) == {len(crowd) + 2: crowd.index("User likes album number 9.")}


def test_many_values_of_one_thing_give_a_chain_not_all_pairs():
    assert len(claims.conflicts_among(among(*(f"The queue depth is {n}." for n in range(500))))) == 499


def test_added_detail_is_news_but_less_detail_is_not():
    short, long = among("User prefers aisle seats on flights.", "User prefers aisle seats on long flights.").values()
    assert claims.adds_nothing(short, long)
    assert not claims.adds_nothing(long, short)


def scrambled(language):
    words = sorted({word for pair in TUNING if pair.language == language for word in f"{pair.a} {pair.b}".split()})
    return st.lists(st.sampled_from(words) | st.sampled_from(",;:$'ـ"), max_size=9).map(" ".join)


TEXTS = st.one_of(st.text(max_size=30), *map(scrambled, sorted({pair.language for pair in TUNING})))


@settings(max_examples=400)
@given(TEXTS, TEXTS)
def test_any_two_texts_are_judged_alike_in_either_order(one, other):
    a, b = among(one, other).values()
    assert bool(claims.conflict(a, b)) == bool(claims.conflict(b, a))
    assert claims.is_duplicate(a, b) == claims.is_duplicate(b, a)
    assert not claims.conflict(a, a)
