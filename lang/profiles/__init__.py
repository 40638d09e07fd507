"""One profile a language. To add one, see docs/languages.md."""

from .arabic import ARABIC
from .east_asian import CHINESE, JAPANESE, KOREAN, THAI
from .germanic import DUTCH, ENGLISH, GERMAN
from .indic import BENGALI, HINDI
from .indonesian import INDONESIAN
from .profile import Profile
from .romance import FRENCH, ITALIAN, PORTUGUESE, SPANISH
from .slavic import POLISH, RUSSIAN
from .turkish import TURKISH

__all__ = ["PROFILES", "Profile"]

# Of two languages that fit a text equally well, the earlier is taken.
PROFILES = {
    profile.code: profile
    for profile in (
        *(ENGLISH, SPANISH, FRENCH, PORTUGUESE, GERMAN, ITALIAN, INDONESIAN, TURKISH, POLISH, DUTCH),
        *(RUSSIAN, ARABIC, HINDI, BENGALI, CHINESE, JAPANESE, KOREAN, THAI),
    )
}
