import pytest

from hermes_holographic.lang import analyse_fact, analyse_query
from hermes_holographic.lang.spelling import spelling_keys


def corrections(word, fact, language="en"):
    known = {key.text for term in analyse_fact(fact, language).terms for key in term.keys}
    (term,) = analyse_query(word, (language,)).terms
    return [key.text for key in spelling_keys(term, known)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dentsit", "dentist"),
        ("pasport", "passport"),
        ("mortgagge", "mortgage"),
        ("insurrance", "insurance"),
        ("kuberentes", "kubernetes"),
        ("landlprd", "landlord"),
        ("acomodation", "accommodation"),
        ("recieve", "receive"),
        ("Okonkow", "okonkwo"),
        ("Ingeborh", "ingeborg"),
    ],
)
def test_a_misspelling_meets_the_word_in_the_store(typed, meant):
    assert corrections(typed, f"The {meant} is on the list") == [meant]


def test_the_store_may_hold_the_word_with_another_ending():
    assert corrections("restuarants", "one restaurant") == ["restaur"]


def test_other_alphabets_are_corrected_too():
    assert corrections("паспрот", "Мой паспорт лежит в столе", "ru") == ["паспорт"]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("desert", "dessert"),
        ("trowel", "towel"),
        ("moose", "mouse"),
        ("Maria", "Mario"),
        ("10423", "10432"),
        ("pve-03", "pve-02"),
        ("user_nmae", "user_name"),
        ("teh", "tea"),
    ],
)
def test_real_words_numbers_identifiers_and_short_words_are_left_alone(typed, stored):
    assert corrections(typed, stored) == []


def test_a_word_that_the_store_holds_is_not_corrected():
    assert corrections("Zorvex", "Zorvax") == ["zorvax"]
    assert corrections("Zorvex", "Zorvex bought Zorvax") == []


def test_another_first_letter_makes_another_name():
    assert corrections("Borvax", "Zorvax") == []
