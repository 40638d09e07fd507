"""The vocabularies, by the script that they are written in."""

from .east_asian import CHINESE, JAPANESE, KOREAN, THAI, VIETNAMESE
from .english import ENGLISH
from .germanic_slavic import DUTCH, GERMAN, POLISH, RUSSIAN
from .romance import FRENCH, ITALIAN, PORTUGUESE, SPANISH
from .south_asian import ARABIC, BENGALI, HINDI, INDONESIAN, TURKISH

__all__ = ["BY_SCRIPT", "ENGLISH", "LATIN"]

# On a tie, the earlier one reads the text.
LATIN = (ENGLISH, SPANISH, GERMAN, FRENCH, PORTUGUESE, ITALIAN, DUTCH, POLISH, TURKISH, INDONESIAN, VIETNAMESE)

# Kana come before Han, which Japanese writes too.
BY_SCRIPT = (
    (r"[\u3041-\u30ff]", JAPANESE),
    (r"[\uac00-\ud7a3]", KOREAN),
    (r"[\u3400-\u9fff]", CHINESE),
    (r"[\u0400-\u04ff]", RUSSIAN),
    (r"[\u0621-\u064a]", ARABIC),
    (r"[\u0904-\u0939]", HINDI),
    (r"[\u0985-\u09b9]", BENGALI),
    (r"[\u0e01-\u0e2e]", THAI),
)
