"""What a text's terms say of it, for any text."""

import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_holographic.lang import analyse_fact, analyse_query, fold, is_small_talk, means_self, name_form
from hermes_holographic.lang.profiles import PROFILES

# In each: a question about the writer's own dog, its word for dog, and small talk.
SAMPLES = {
    "en": ("Where is my dog?", "dog", "Thanks so much, that's perfect!"),
    "es": ("¿Dónde está mi perro?", "perro", "Hola, buenos dias"),
    "fr": ("Où est mon chien ?", "chien", "Merci beaucoup !"),
    "pt": ("Onde está o meu cachorro?", "cachorro", "Bom dia, tudo bem?"),
    "de": ("Wo ist mein Hund?", "hund", "Guten Morgen! Wie geht's?"),
    "it": ("Dove è il mio cane?", "cane", "Grazie mille"),
    "id": ("Di mana anjing saya?", "anjing", "Terima kasih banyak"),
    "tr": ("Köpeğim nerede?", "kopegim", "Çok teşekkürler"),
    "pl": ("Gdzie jest mój pies?", "pies", "Dzień dobry"),
    "nl": ("Waar is mijn hond?", "hond", "Dank je wel"),
    "ru": ("Где моя собака?", "собака", "Ok, спасибо большое"),
    "ar": ("أين كلبي؟", "كلبي", "شكراً جزيلاً"),
    "hi": ("मेरा कुत्ता कहाँ है?", "कुत्ता", "बहुत धन्यवाद"),
    "bn": ("আমার কুকুর কোথায়?", "কুকুর", "অনেক ধন্যবাদ"),
    "zh": ("我的狗在哪里？", "狗", "好的，謝謝你"),
    "ja": ("私の犬はどこですか", "犬", "ありがとうございます！"),
    "ko": ("내 강아지는 어디에 있어?", "강아지", "네, 감사합니다"),
    "th": ("หมาของฉันอยู่ที่ไหน", "หมา", "ขอบคุณมากครับ"),
}
AWKWARD = "aZ09 -_.:/\\@'’+#,&\x00\ud800\u0301\u200d\u0640ßİя中アｶﾞ가เก้ำकि্ﷺ½🦊\n"
texts = st.text(AWKWARD, max_size=30) | st.text(st.characters(), max_size=30)


def content_words(text):
    return [term.word for term in analyse_query(text).terms if not term.function]


def speaks_of_self(text):
    return any(means_self(term, text) for term in analyse_query(text).terms)


def loaded_lists(code):
    """The lists that a new process has read after running `code`."""
    script = f"""
import sys
sys.addaudithook(lambda event, args: event == "open" and str(args[0]).endswith(".gz") and print(args[0]))
from hermes_holographic.lang import *
{code}
"""
    return {line.replace("\\", "/").rpartition("/")[2].partition(".")[0] for line in run(script).splitlines()}


def run(script):
    tests = str(Path(__file__).parents[1])
    loader = f"import sys; sys.path.insert(0, {tests!r}); import conftest"
    command = [sys.executable, "-P", "-X", "utf8", "-c", f"{loader}\n{script}"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.mark.parametrize("code", PROFILES)
def test_a_question_is_read_in_its_own_language(code):
    question, dog, small_talk = SAMPLES[code]
    analysis = analyse_query(question)

    assert analysis.language == code
    assert [(term.word, 2 < term.zipf < 6) for term in analysis.terms if not term.function] == [(dog, True)]
    assert speaks_of_self(question)
    assert not is_small_talk(question)
    assert is_small_talk(small_talk)


@pytest.mark.parametrize("text", ["hi, who am I", "ok, and when?", "thanks, Marisol", "good restaurants", "42", "who"])
def test_a_greeting_does_not_hide_a_question(text):
    assert not is_small_talk(text)


@pytest.mark.parametrize(
    "text",
    ["Is the US big?", "I cani sono in giardino", "Eğitim nedir?", "ما هو التاريخ العربي؟", "제18대 대통령은 누구인가"],
)
def test_look_alikes_of_my_are_not_about_the_writer(text):
    assert not speaks_of_self(text)


def test_everyday_words_and_namesakes_are_not_function_words():
    assert content_words("what is my home number at work") == ["home", "number", "work"]
    assert content_words("May I ask if Will is in the US in May?") == ["ask", "will", "us", "may"]
    assert content_words("¿Te gusta el té?") == ["gusta", "te"]
    assert analyse_fact("Elle aime le thé").terms[-1].language == "fr"


def test_a_fact_that_could_be_in_either_language_is_taken_in_the_main_one():
    assert [analyse_fact("Hotel Central", main).language for main in ("en", "es", "de")] == ["en", "es", "de"]
    assert analyse_fact("Der Hund schläft im Garten", "en").language == "de"


def test_each_word_of_a_mixed_sentence_is_read_in_its_own_language():
    terms = analyse_fact("Серверы with backups 在机房 and Bücher", "ru").terms
    stems = {term.stem: term.language for term in terms if not term.function}
    assert stems == {"сервер": "ru", "backup": "en", "机房": "zh", "buch": "de"}


def test_only_real_words_have_a_frequency():
    known = [term.zipf > 0 for term in analyse_query("is the physiotherapist a physiotherapsit").terms]
    assert known == [True, True, True, True, False]


def test_english_loads_only_english_lists():
    code = """
analyse_fact("Zoe's flat in Krakow has a Synology NAS")
for text in ("who is my physiotherapsit", "is pve-02 up?", "thanks!"):
    is_small_talk(text), [means_self(term, text) for term in analyse_query(text).terms]
"""
    assert loaded_lists(code) == {"en-frequency", "en-lemmas", "en-roots"}


def test_the_pure_python_stemmer_gives_the_same_keys():
    facts = [question for question, _, _ in SAMPLES.values()]
    script = f"from hermes_holographic.lang import analyse_fact\nprint([analyse_fact(fact) for fact in {facts!r}])"
    assert run(f"import sys\nsys.modules['Stemmer'] = None\n{script}") == f"{[analyse_fact(fact) for fact in facts]}\n"


@settings(max_examples=400, derandomize=True, deadline=None)
@given(texts)
def test_any_text_gives_clean_terms_in_order(text):
    is_small_talk(text), speaks_of_self(text), name_form(text)
    for analysis in (analyse_fact(text), analyse_query(text, PROFILES)):
        position = 0
        for term in analysis.terms:
            assert position <= term.start < term.end <= len(text)
            position = term.end
            assert term.keys[0] == (term.word, 1.0, "exact")
            assert len({key.text for key in term.keys}) == len(term.keys)
            for letter in "".join(key.text for key in term.keys):
                assert not letter.isspace() and unicodedata.category(letter) not in ("Cc", "Cs")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(texts, st.sampled_from(list(PROFILES)), st.sampled_from(["cat", "кот", "猫", "7"]))
def test_a_fact_with_a_word_is_found_by_its_own_text(noise, main_language, word):
    fact = analyse_fact(f"{noise} {word}", main_language)
    indexed = {key.text for term in fact.terms for key in term.keys}
    query = analyse_query(f"{noise} {word}", [fact.language])

    assert query.terms
    assert all(any(key.text in indexed for key in term.keys) for term in query.terms)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("éÅñёйがパ한글ज़ড়أ ab", max_size=20))
def test_composed_and_decomposed_text_read_the_same(text):
    composed, decomposed = (unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
    assert fold(composed) == fold(decomposed)
    assert content_words(composed) == content_words(decomposed)


@pytest.mark.parametrize("unit", ["a", "a-", "Am-", "1.", "a'", "\u0301\u0316", "\ud800", "\x00"])
def test_a_megabyte_without_a_space_gives_few_short_keys(unit):
    text = "e" + unit * (1_000_000 // len(unit))
    keys = [key.text for term in analyse_fact(text).terms for key in term.keys]
    assert 0 < len(keys) < 500
    assert max(map(len, keys)) <= 100
    assert fold(text).startswith("e")


@pytest.mark.parametrize("unit", ["中", "ア", "가", "ก", "เ"])
def test_a_long_unspaced_run_is_cut_into_short_words(unit):
    terms = analyse_fact(unit * 10_000).terms
    assert "".join(term.word for term in terms) == unit * 10_000
    assert max(len(term.word) for term in terms) <= 30
