"""A credential's value next to its label. Talk about a credential, with no value in it, passes."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable

from .reading import UNKNOWN, Reading, Word
from .shapes import is_stand_in, looks_random

_LABELS = {
    "password": "password",
    "code": "password",
    "pin": "PIN",
    "secret": "key or token",
    "key": "key or token",
    "seed": "seed phrase",
}
_LINKS = ("is", "colon")
_LONGEST_GAP = 8  # Words between a label and its value: "password for the guest network at the cabin is".
_SEED_WORDS = 12
_VALUE = re.compile(r"""[\s:=>-]{0,8}+(?P<quote>["'`“„«‘「]\ ?)?(?P<value>[!#-&(-_a-~¡-ª¬-º¼-ԯ]{1,200})""")
_CLAUSE_END = re.compile(r"""["'`”»’」]|\ ?(?:$|[.,;!\n。、।)(]|[^\x00-\u052f])""")
# Dates, times, versions, amounts with a unit, and the names of algorithms.
_MEASURE = re.compile(
    r"""(?ix) \d{1,4} (?:[-./:]\d{1,4}){1,3} | v\d[\d.]* | \d{1,3} (?:,\d{3})+ | \d{1,4} (?:\+|st|nd|rd|th|[kmdhs])
    | \d{1,4} (?:-\d{1,3})? -? (?:char|digit|bit|byte|word|day|month|year|hour|min|letter|stellig|zeichen) [\w-]*
    | (?:sha|aes|rsa|md|argon|pbkdf|base|utf|ed|wpa|oauth|fido|[hre]s|x) -? \d{1,5} (?:id|-[a-z]{2,10})? | 2fa"""
)
_ENGLISH_STATE = re.compile(r"[a-z-]+(?:ed|ing|[ai]ble|ive|ory|ly|less|ful|ous|ent|ant|ic|al)")


def labelled_credential(readings: Iterable[Reading]) -> str | None:
    """The kind of the first label that comes with a value."""
    for reading in readings:
        for index, word in enumerate(reading.words):
            labelled = word.role in _LABELS and _names_a_credential(reading, index)
            if labelled and (_value_follows(reading, index) or _value_precedes(reading, index)):
                return _LABELS[word.role]
    return None


def _names_a_credential(reading: Reading, index: int) -> bool:
    """False of "token-service", "password manager" and "gestor de contraseñas"."""
    label = reading.words[index]
    if re.match(r"[-_./@][A-Za-z0-9]", reading.text[label.end : label.end + 2]):
        return False
    before = " ".join(word.role for word in reading.words[max(index - 3, 0) : index])
    subject = r"about(?: of| the){0,2}$" if "head-first" in reading.grammar else r"about of(?: the)?$"
    return not re.search(subject, before)


def _value_follows(reading: Reading, index: int) -> bool:
    label = reading.words[index]
    if _holds_value(reading, label.role, label.end, linked=False):
        return True
    gap: list[Word] = []
    for word in reading.words[index + 1 : index + 2 + _LONGEST_GAP]:
        # Only "for the router" may stand between a label and a value that is a mere word.
        direct = all(word.role in (*_LINKS, "lead") for word in gap) or gap[0].role == "of"
        if word.role in ("stop", "state") or (word.role == "about" and not (gap and direct)):
            return False
        # "In the office is" can still lead to a value; "kept in the vault:" and a new clause cannot.
        if word.role in ("colon", "pause") and any(word.role == "place" for word in gap):
            return False
        if gap and gap[-1].role == "pause" and word.role not in _LINKS:
            return False
        if word.role in _LINKS or (word.role == "lead" and gap and gap[-1].role in _LINKS):
            if _holds_value(reading, label.role, word.end, linked=direct):
                return True
        elif gap and gap[-1].role in _LINKS and word.role != "lead":
            return False
        elif "no-copula" in reading.grammar and gap and _closes_label(reading, label.role, gap, word):
            return True
        gap.append(word)
    return False


def _closes_label(reading: Reading, kind: str, gap: list[Word], word: Word) -> bool:
    """Whether `word` is the value in a clause with no "is": "пароль от роутера qwerty123"."""
    if word.role != UNKNOWN or gap[-1].role == "of" or any(word.role == "place" for word in gap):
        return False
    match = _VALUE.match(reading.text, word.start)
    if not (match and match["value"].isascii() and _ends_clause(reading.text, match)):
        return False
    return _holds_value(reading, kind, word.start, linked=False)


def _value_precedes(reading: Reading, index: int) -> bool:
    """As in "hunter2 is the wifi password"."""
    label = reading.words[index]
    if index + 1 < len(reading.words) and reading.words[index + 1].role not in ("stop", "pause", "of"):
        return False
    for position in range(index - 2, max(index - 5, 0), -1):
        link = reading.words[position]
        if link.role == "is" and reading.words[position + 1].role in ("the", "me", "your"):
            before = reading.text[max(link.start - 200, 0) : link.start].split()
            return bool(before) and _is_secret(label.role, before[-1].strip("\"'`"))
    return False


def _holds_value(reading: Reading, kind: str, start: int, *, linked: bool) -> bool:
    """Whether a value stands at `start`. After "is" or a colon (`linked`) even a plain word can be a password."""
    if kind == "seed":
        return _is_seed(reading, start)
    match = _VALUE.match(reading.text, start)
    if not match:
        return False
    value = match["value"].rstrip(".,;:)")
    roles = _roles_between(reading, match.start("value"), match.start("value") + len(value))
    if kind == "password" and linked and _is_passphrase(reading, match.start("value")):
        return True
    if roles in (["place"], ["state"]):
        return False
    if _is_secret(kind, value) or (kind == "pin" and re.match(r"\d\d?(?:[ -]\d\d?){3}|\d{3} \d{3}", _from(match))):
        return True
    if kind == "secret" and re.match(r"(?:[A-Z2-7]{4} ){3}[A-Z2-7]{4}|(?=.{0,20}\d)(?:[a-z2-7]{4} ){4}", _from(match)):
        return True
    if kind != "password" or len(value) < 4 or is_stand_in(value) or _MEASURE.fullmatch(value):
        return False
    if match["quote"]:
        return linked or _ends_clause(reading.text, match)
    plain_word = roles[:1] == [UNKNOWN] and not _ENGLISH_STATE.fullmatch(value)
    humped = bool(re.search(r"[a-z][A-Z]", value))
    return linked and plain_word and (humped or _ends_clause(reading.text, match))


def _is_secret(kind: str, value: str) -> bool:
    """Whether `value` is a secret of this kind, whatever the sentence around it."""
    if len(value) < 4 or is_stand_in(value) or _MEASURE.fullmatch(value):
        return False
    if kind == "pin":
        return value.isdigit() and len(value) <= 12
    if kind in ("password", "code"):
        return bool(re.search(r"\d|\w[!@#$%^&*+?]", value)) and not re.fullmatch(r"(?:19|20)\d\d|\w+\?", value)
    if not value.isascii() or (value.isdigit() and len(value) < 10):
        return False
    if kind == "secret":
        named = re.fullmatch(r"(?:[a-z]{3,}[-_]){2,}\d{1,4}", value)  # As in "work-laptop-2024".
        mixed = re.search(r"\d\d\d|\d[A-Za-z]|[a-z]\d", value)
        return len(value) >= 8 and not named and (looks_random(value) or bool(mixed))
    return looks_random(value) and (len(value) >= 16 or len(re.findall(r"\d[a-z]", value)) >= 3) and not value.isalpha()


def _is_passphrase(reading: Reading, start: int) -> bool:
    """Four or more lower-case words to the end of the text, none of which is part of a sentence."""
    rest = reading.text[start : start + 100]
    if not re.fullmatch(r"[a-z]{4,9}(?: [a-z]{4,9}){3,7}\.?", rest) or _ENGLISH_STATE.fullmatch(rest.split()[0]):
        return False
    return set(_roles_between(reading, start, len(reading.text))) <= {UNKNOWN, "state", "stop"}


def _is_seed(reading: Reading, start: int) -> bool:
    """Wallets draw their words from a list of 3- to 8-letter nouns, verbs and adjectives."""
    pattern = rf"""[\s:="'`-]{{0,4}}(?:(?:\d\d?[.)] ?)?[a-z]{{3,8}}\b[,\s]{{0,3}}){{{_SEED_WORDS}}}"""
    match = re.match(pattern, reading.text[start : start + 300])
    return match is not None and not re.search(r"\b(?:the|and|with|for|und|der|het|que|les|los|che|yang)\b", match[0])


def _from(match: re.Match[str]) -> str:
    return match.string[match.start("value") : match.start("value") + 40]


def _ends_clause(text: str, match: re.Match[str]) -> bool:
    return match["value"][-1] in ".,;!)" or bool(_CLAUSE_END.match(text, match.end()))


def _roles_between(reading: Reading, start: int, end: int) -> list[str]:
    first = bisect_left(reading.words, start, key=lambda word: word.start)
    last = bisect_left(reading.words, end, key=lambda word: word.start)
    return [word.role for word in reading.words[first:last]]
