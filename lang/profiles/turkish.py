"""Turkish."""

import re
from collections.abc import Iterator
from itertools import islice

from .profile import Frequency, Profile

_HARDENED = {"ğ": "k", "b": "p", "c": "ç", "d": "t"}
# Every inflection that can follow a stem opens in one of these ways.
_SUFFIX_STARTS = (*"aeıiuüymn", "la", "le", "da", "de", "ta", "te", "dı", "di", "du", "dü", "tı", "ti", "tu", "tü", "s")
# Voice, negation and ability, then a tense or a participle; e and i stand for the vowels they alternate with.
_ONE_HARMONY = str.maketrans("aıuütğ", "eiiidk")
_VERB_SUFFIXES = (
    r"(?:dir|il|in){0,2}(?:y?ebil|y?eme|me)?"
    r"(?:m?i?yor|di|mi[şy]|y?ecek|y?ip$|y?erek|y?ince|y?en|me[klsydnm]|mez|se[ymnk]|[ei]r(?:d|s|l|ken|i[mz]|$))"
)
_RARE = 4.0


def lower_turkish(word: str) -> str:
    """Keep dotted and dotless i apart.

    >>> lower_turkish("IŞIK"), lower_turkish("İzmir")
    ('ışık', 'izmir')
    """
    return word.replace("I", "ı").replace("İ", "i").lower()


def turkish_lemmas(word: str, frequency: Frequency) -> Iterator[str]:
    """Suffixes pile up beyond any list, so find the listed words that a rare one extends."""
    zipf = frequency(word)
    yield word if zipf else next(_shorter_forms(word, frequency), word)
    if zipf < _RARE:
        yield from islice(_verb_roots(word, frequency), 2)


def _shorter_forms(word: str, frequency: Frequency) -> Iterator[str]:
    for end in range(len(word) - 1, max(3, len(word) - 14), -1):
        if word.startswith(_SUFFIX_STARTS, end):
            base = word[:end]
            yield from filter(frequency, (base, base[:-1] + _HARDENED.get(base[-1], base[-1])))


def _verb_roots(word: str, frequency: Frequency) -> Iterator[str]:
    """Longest first: açtır, then aç, of açtırıp."""
    for end in range(min(len(word) - 2, 12), 1, -1):
        root = word[:end]
        if re.match(_VERB_SUFFIXES, word[end:].translate(_ONE_HARMONY)):
            # The present tense swallows a root's last vowel: bekle, bekliyor.
            roots = (root, root + "a", root + "e") if word[end + 1 :].startswith("yor") else (root,)
            yield from (root for root in roots if frequency(root + "mak") or frequency(root + "mek"))


TURKISH = Profile(
    code="tr",
    script="LATIN",
    stemmer="turkish",
    lower=lower_turkish,
    guess_lemmas=turkish_lemmas,
    function_words="""
        sen seni sana senin sende siz sizi size sizin o onu ona onun onda ondan onlar onları onlara onların bu bunu buna
        bunun bunda bundan bunlar şu şunu kendi kendisi bir biri her hep tüm bütün bazı hiç hiçbir diğer başka şey ne
        neyi neye neyin neyle neler nelerdir nedir neydi neden niye niçin nasıl nasıldır nerede nerededir nereye nereden
        neresi neresidir kim kimi kime kimin kimle kimler kimdir kimdi hangi hangisi hangisidir kaç kaçtır mı mi mu mü
        mıdır midir mudur müdür mıydı miydi misin mısın musun müsün var vardır vardı yok değil idi ise olan olarak olur
        oldu olduğu olduğunu olmuştur ile için gibi kadar göre karşı rağmen beri sonra önce tarafından hakkında arasında
        ve veya ya yahut ama fakat ancak çünkü eğer ki de da hem yani diye bile daha en çok sadece yine artık böyle öyle
        burada orada evet hayır acaba lütfen
    """,
    self_words="ben beni bana benim bende benden benimle biz bizi bize bizim bizde bizden miyim mıyım muyum müyüm",
    self_suffixes="""
        m ım im um üm mız miz muz müz ımız imiz umuz ümüz mın min mun mün ımın imin umun ümün ımı imi umu ümü ıma ime
        uma üme
    """,
    small_talk="""
        merhaba, selam, selamlar, günaydın, iyi günler, iyi akşamlar, iyi geceler, nasılsın, nasılsınız, naber,
        ne haber, teşekkürler, teşekkür ederim, sağ ol, sağol, rica ederim, evet, hayır, tamam, tamamdır, peki, olur,
        güzel, harika, süper, anladım, anlaşıldı, devam, devam et, özür dilerim, görüşürüz, hoşça kal, güle güle,
        kolay gelsin
    """,
)
