import pytest

from hermes_holographic.data import FOLDER, word_list
from hermes_holographic.lang import analyse_fact, analyse_query
from hermes_holographic.lang.meaning import PHRASES, RELATED, meaning_keys, pivot_keys
from hermes_holographic.lang.profiles import PROFILES

TRANSLATIONS = [f"{code}-english" for code in PROFILES if code != "en"]
DOG = {
    "ar": "عندي كلب صغير",
    "bn": "আমার একটি কুকুর আছে",
    "de": "Ich habe einen Hund",
    "es": "Yo tengo un perro",
    "fr": "Nous avons un chien",
    "hi": "मेरे पास एक कुत्ता है",
    "id": "Saya punya seekor anjing",
    "it": "Io ho un cane",
    "ja": "私は犬を飼っています",
    "ko": "나는 강아지를 키운다",
    "nl": "Ik heb een hond",
    "pl": "Mamy w domu dużego psa",
    "pt": "Eu tenho um cachorro",
    "ru": "У меня есть собака",
    "th": "ฉันมีสุนัข",
    "tr": "Benim bir köpeğim var",
    "zh": "我有一只狗",
}


def links(query, fact, language="en"):
    """What the query's words mean that the fact holds, the heaviest first."""
    stored = analyse_fact(fact, language)
    known = {text for term in stored.terms for text in (*(key.text for key in term.keys), *pivot_keys(term))}
    terms = analyse_query(query, (stored.language,)).terms
    keys = [key for at, term in enumerate(terms) if not term.function for key in meaning_keys(terms, at, known)]
    assert all(key.text in known for key in keys)
    return sorted(keys, key=lambda key: -key.weight)


def strength(query, fact, language="en"):
    return max((key.weight for key in links(query, fact, language)), default=0)


@pytest.mark.parametrize(
    ("query", "fact"),
    [
        ("siblings", "brother"),
        ("pets", "beagle"),
        ("avoid eating", "allergic"),
        ("medication", "metformin"),
        ("car", "Subaru"),
        ("database", "PostgreSQL"),
        ("physician", "doctor"),
        ("k8s", "Kubernetes"),
        ("climate", "weather"),
    ],
)
def test_a_word_meets_what_answers_it(query, fact):
    best = links(query, fact)[0]
    assert best.kind == "related"
    assert best.weight >= 0.45


@pytest.mark.parametrize(("general", "particular"), [("pet", "beagle"), ("instrument", "cello"), ("city", "Lisbon")])
def test_a_class_meets_its_kinds_more_strongly_than_they_meet_it(general, particular):
    assert strength(general, particular) > strength(particular, general) > 0


@pytest.mark.parametrize(("query", "fact"), [("brother", "sister"), ("Monday", "Tuesday"), ("husband", "wife")])
def test_two_of_a_kind_meet_only_weakly(query, fact):
    assert strength(query, fact) <= 0.35


@pytest.mark.parametrize(
    ("query", "fact"), [("pet", "petrol"), ("car", "carpet"), ("ham", "hammer"), ("tax", "violin")]
)
def test_words_that_merely_start_alike_or_share_nothing_do_not_meet(query, fact):
    assert links(query, fact) == []


def test_a_phrase_means_more_than_its_words():
    assert strength("what do I do for a living?", "nurse") > 0.5
    assert strength("where am I living?", "nurse") == 0


def test_a_misspelled_word_still_meets_related_words_but_less_strongly():
    assert strength("any siblings?", "brother") > strength("any siblngs?", "brother") > 0.4


def test_a_words_own_keys_are_not_repeated():
    assert links("dogs", "dogs") == []


@pytest.mark.parametrize("language", DOG)
def test_every_language_meets_english_in_both_directions(language):
    assert strength(DOG[language], "dog") >= 0.7
    best = links("dog", DOG[language], language)[0]
    assert (best.text, best.kind) == ("~dog", "translation")


@pytest.mark.parametrize("language", DOG)
def test_related_words_work_in_every_language(language):
    assert strength(DOG[language], "beagle") >= 0.5
    assert strength("pets", DOG[language], language) >= 0.5


def test_two_foreign_languages_meet_through_english():
    assert links("Где моя собака?", DOG["es"], "es")[0].text == "~dog"


def test_words_with_one_stem_keep_their_own_translations():
    assert strength("¿está casado?", "married") > strength("¿está casado?", "house")
    assert strength("¿dónde está la casa?", "house") > strength("¿dónde está la casa?", "married")


@pytest.mark.parametrize(
    ("query", "fact"),
    [("Où est ma mère ?", "mother"), ("Gdzie jest moja żona?", "wife"), ("Qui est son mari ?", "husband")],
)
def test_a_word_is_not_lost_to_a_rarer_one_that_folds_to_the_same_key(query, fact):
    assert strength(query, fact) >= 0.7


def test_an_english_word_is_not_read_as_its_foreign_twin():
    assert strength("what is the pain like?", "bread") == 0


@pytest.mark.parametrize(
    ("foreign", "latin"),
    [("Кравченко", "Kravchenko"), ("लिंडक्विस्ट", "Lindqvist"), ("ليندبرغ", "Lindberg")],
)
def test_a_name_is_known_in_another_script(foreign, latin):
    assert strength(foreign, latin) >= 0.4
    assert strength(latin, foreign) >= 0.4


def test_names_in_one_script_do_not_meet_by_sound():
    assert links("Brandstetter", "Prendstatter") == []


def test_plain_english_words_numbers_and_identifiers_add_nothing_to_the_index():
    assert not any(pivot_keys(term) for term in analyse_fact("the ferry sails at 09:15 from pve-02").terms)


@pytest.mark.parametrize("name", [*RELATED, PHRASES, *TRANSLATIONS])
def test_a_list_is_well_formed_and_small_enough_to_install(name):
    rows = [row for _, row in word_list(name)]
    assert len(rows) > 100
    for row in rows[::20]:
        percents = [int(group.split()[0]) for group in row.split(",")]
        assert percents == sorted(percents, reverse=True)
        assert 0 < percents[-1] <= percents[0] <= 90
    assert (FOLDER / f"{name}.txt.gz").stat().st_size < 1_000_000
