"""A word meets its other forms, and not its look-alikes."""

import pytest

from hermes_holographic.lang import analyse_fact, analyse_query, fold, name_form, read_word


def strength(query, fact, language="en"):
    """The weight of the best key by which a word of the query meets the fact."""
    indexed = {key.text for term in analyse_fact(fact, language).terms for key in term.keys}
    keys = [key for term in analyse_query(query, [language]).terms for key in term.keys]
    return max((key.weight for key in keys if key.text in indexed), default=0)


def pairs(table):
    return [(language, *pair.split("/")) for language, listed in table.items() for pair in listed.split()]


FORMS = {
    "en": "walnuts/walnut deploying/deployed people/person went/go children/child mice/mouse colours/color skies/sky",
    "de": "ging/gehen Häuser/Haus gegessen/essen ließ/lassen Bücher/Buch Straße/STRASSE Mueller/Müller",
    "nl": "kinderen/kind liep/lopen huizen/huis gekocht/kopen",
    "es": "fui/ir canciones/canción cancion/canción hecho/hacer tiene/tener",
    "fr": "chevaux/cheval allait/aller pris/prendre yeux/œil l'école/écoles",
    "pt": "cães/cão fiz/fazer escrito/escrever informacao/informações",
    "it": "uomini/uomo andato/andare scritto/scrivere dell'anno/anni",
    "pl": "psa/pies ludzie/człowiek książki/książka Łodzi/lodzi",
    "tr": "IŞIK/ışıklar İZMİR/İzmir'de kitabı/kitap geliyorum/gelmek kitaplarımızdakilerden/kitap",
    "id": "membeli/beli makanannya/makan anak-anak/anak",
    "ru": "люди/человек шёл/идти ёлка/елки дети/ребёнок за\u0301мок/замки Льва/Лев Аней/Аня",
    "ar": "وبالسيارة/سيارة كِتَاب/الكتاب أحمد/احمد يكتب/كتب",
    "hi": "किताबें/किताब बच्चों/बच्चा ज़रूरत/जरूरत",
    "bn": "ছেলেগুলোকে/ছেলে বইটি/বই লিখছি/লেখা গেল/যাওয়া পড়েছে/পড়া",
    "zh": "電腦/电脑 過敏/过敏",
    "ja": "サーバ/サーバー 引越し/引っ越し ねこ/猫 食べた/食べる ｻｰﾊﾞｰ/サーバー",
    "ko": "고양이를/고양이가 서울에서/서울",
}
LOOK_ALIKES = {
    "en": "bottle/bottom stove/stave offer/off opera/opus university/universe",
    "de": "Regime/Region",
    "es": "cuero/cuerpo parar/para",
    "ru": "Аня/Анна Ане/Анне голос/гольф",
    "hi": "काम/कम",
    "bn": "শহর/শহ",
}


@pytest.mark.parametrize(("language", "one", "other"), pairs(FORMS))
def test_forms_meet_in_both_directions(language, one, other):
    assert strength(one, other, language) >= 0.8
    assert strength(other, one, language) >= 0.8


@pytest.mark.parametrize(("language", "query", "fact"), pairs(LOOK_ALIKES))
def test_look_alikes_stay_apart(language, query, fact):
    assert strength(query, fact, language) == 0


@pytest.mark.parametrize(
    ("language", "query", "fact"),
    pairs(
        {
            "en": "decision/decided marriage/married",
            "ru": "дружба/дружить",
            "de": "Hund/Hundefutter Hundefutter/Futter Allergie/Erdnussallergie"
            " Versicherung/Krankenversicherungskarte Maschine/Waschmaschinen",
            "nl": "verzekering/fietsverzekering",
        }
    ),
)
def test_relatives_and_compound_parts_meet_at_a_lower_weight(language, query, fact):
    assert 0.3 <= strength(query, fact, language) <= 0.7


@pytest.mark.parametrize(
    ("query", "fact"),
    [
        ("1.2.3", "Release v1.2.3"),
        ("v1.2.3", "Release 1.2.3"),
        ("pve02", "Host pve-02 is up"),
        ("pve-02", "ssh to root@pve-02.lan"),
        ("3300", "Grafana is on 192.168.7.9:3300."),
        ("192.168.7.9", "Grafana is on 192.168.7.9:3300."),
        ("5432", "db-host:5432"),
        ("retry", "Set MAX_RETRY_COUNT"),
        ("maxRetryCount", "Set MAX_RETRY_COUNT"),
        ("server", "parseHTTPServer"),
        ("backup", "/srv/backups/pg_main"),
        ("example.com", "Write to ann+bills@example.com."),
        ("ann+bills@example.com", "Write to ann+bills@example.com."),
        ("scans", "D:\\Archive\\Scans"),
        ("C++", "It is in C/C++."),
        ("Disney", "pays for Disney+"),
        ("nodejs", "Node.js"),
        ("email", "by e-mail"),
        ("1000", "1,000 euros"),
        ("9:15", "at 09:15"),
        ("14", "the 14th"),
        ("BLUE42", "ＢＬＵＥ４２"),
        ("1989", "১৯৮৯"),
        ("Tobias", "Tobias’s flat"),
        ("Marisol's", "Marisol"),
        ("OBrien", "O’Brien's car"),
        ("🦊", "reacts with 🦊"),
    ],
)
def test_identifiers_and_names_are_found_as_people_type_them(query, fact):
    assert strength(query, fact) >= 0.9


@pytest.mark.parametrize(
    ("query", "fact"),
    [("C++", "C#"), ("C", "C++"), ("C#", "C."), ("192.168.7.41", "192.168.7.14"), ("v1.2.3", "v1.3.2"), ("15", "1.5")],
)
def test_different_identifiers_do_not_meet(query, fact):
    assert strength(query, fact) == 0


def test_an_identifier_that_shares_only_a_part_is_a_weak_match():
    assert 0 < strength("pve-02", "pve-03") <= 0.5


@pytest.mark.parametrize(
    ("language", "query", "fact"),
    [
        ("zh", "花生", "用户对花生过敏"),
        ("zh", "猫", "她养了两只小猫咪"),
        ("zh", "大学", "他在北京大学读书"),
        ("zh", "nas", "照片存在NAS上"),
        ("zh", "8080", "端口是8080号"),
        ("ja", "jellyfin", "自宅サーバーではJellyfinを使っている"),
        ("ja", "散歩", "毎朝七時に犬の散歩をする"),
        ("ko", "땅콩", "사용자는 땅콩알레르기가 있다"),
        ("th", "กาแฟ", "ผู้ใช้ชอบดื่มกาแฟดำทุกเช้า"),
        ("en", "ສະບາຍດີ", "ສະບາຍດີເພື່ອນ"),
        ("en", "καλημέρα", "ΚΑΛΗΜΕΡΑ κόσμε"),
        ("en", "שלום", "שָׁלוֹם עולם"),
    ],
)
def test_a_word_is_found_inside_any_script(language, query, fact):
    assert strength(query, fact, language) == 1


@pytest.mark.parametrize(
    "cases",
    [
        "Лев Льва Льву Львом",
        "Анна Анны Анне Анну",
        "Любовь Любови",
        "Роман Романа",
        "Петров Петрову Петровым",
        "Zoë ZOE",
    ],
)
def test_a_name_has_one_form(cases):
    assert len({name_form(case) for case in cases.split()}) == 1


def test_different_names_keep_different_forms():
    names = ["Аня", "Анна", "Александр", "Александра", "Иван", "Иванов", "Лев", "Левый"]
    assert len({name_form(name) for name in names}) == len(names)


def test_folding_keeps_letters_that_a_reader_tells_apart():
    assert fold("Ｚoe\u0308’s Straße, Ёлка, 電腦") == "zoe's strasse, елка, 电脑"
    assert fold("мой が कि") == "мой が कि"


def test_forms_share_a_stem():
    assert {read_word(word, "de").stem for word in ("gehen", "ging", "gegangen")} == {"geh"}
