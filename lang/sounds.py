"""A word's consonants by sound, which stay the same when a name or a learned word moves to another script."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

# Sounds that some script cannot tell apart share a class. Vowels, h, v, w and y are written too freely to keep.
_CLASSES = {
    "p": "bpf бпф βπφ بپف पफबभ পফব บปผฝพฟภ ᄇᄈᄑᆸ バビブベボパピプペポフ",
    "t": "dt дт δτθ تثدذضط टठडढतथदध টঠডঢতথদধৎ ฎฏฐฑฒดตถทธ ᄃᄄᄐ タテトダデド",
    "k": "ckgq гк γκχ قكغگخ कखगघ কখগঘ กขคฆ ᄀᄁᄏᆨ カキクケコガギグゲゴ",
    "s": "szj жзсцчшщ ζσς جزسشصظچژ चछजझशषस চছজঝশষস จฉชซฌศษส ᄉᄊᄌᄍᄎ サシスセソザジズゼゾチツ",
    "l": "lr лр λρ رل रलृ রলৃ รลฬฤ ᄅᆯ ラリルレロ",
    "m": "m м μ م म ম ม ᄆᆷ マミムメモ",
    "n": "n н ν ن ङञणनं ঙঞণনং งณน ᄂᆫᆼ ナニヌネノン",
}
# Letters that are not said as they are written. Thai marks a silent letter; an Arabic name may open with "the".
_RESPELLINGS = (
    (r"[cg](?=[eiy])|t?s?ch(?![lr])|t(?=io)|t[sz]|дж", "s"),
    (r"x", "ks"),
    (r"gh|.\u0e4c|^ال(?=....)", ""),
)


def sound_of(word: str) -> str:
    """The classes of a folded word's consonants; a doubled one counts once.

    >>> sound_of("stockholm"), sound_of("стокгольм") == sound_of("stokgolm"), sound_of("ستوكهولم")
    ('stklm', True, 'stklm')
    """
    for pattern, said in _RESPELLINGS:
        word = re.sub(pattern, said, word)
    classes = _classes()
    letters = (unicodedata.normalize("NFD", letter) if "가" <= letter <= "힣" else letter for letter in word)
    consonants = "".join(classes.get(letter, "") for letter in "".join(letters))
    return re.sub(r"(.)\1+", r"\1", consonants)


@cache
def _classes() -> dict[str, str]:
    return {letter: sound for sound, letters in _CLASSES.items() for letter in letters if letter != " "}
