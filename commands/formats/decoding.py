"""From a file's bytes to its text, in whatever encoding it was saved."""

from __future__ import annotations

import codecs
import itertools
import re
import unicodedata
from typing import NamedTuple

from ...lang import analyse_fact
from . import Unreadable

LINE_END = r"\r\n|\r|\n"
COLOUR_CODE = r"\x1b\[[\d;]*m"  # In what was saved from a terminal.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"SQLite format 3\0": "it is a database. Use restore, or export it with --store and import that",
    b"PK\x03\x04": "it is a workbook or a zip file. Save the sheet as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "it is an Office file. Save it as CSV or as plain text",
    b"\x1f\x8b": "it is compressed. Unpack it first",
    b"\x89PNG": "it is a picture",
    b"\xff\xd8\xff": "it is a picture",
    b"%PDF-": "it is a PDF. Save it as plain text",
    b"{\\rtf": "it is rich text. Save it as plain text",
}


class CodePage(NamedTuple):
    """An alphabet is a character class of the letters beyond ASCII that one word may have."""

    encoding: str
    languages: tuple[str, ...] = ()  # Those whose words we know.
    alphabets: tuple[str, ...] = ()  # Theirs.
    other_alphabets: tuple[str, ...] = ()
    is_rare: bool = False


_WEST = (
    ("en", "de", "fr", "es", "pt", "it", "nl"),
    ("äöüß", "àâæçéèêëîïôœùûü", "áéíñóúüºª", "áàâãçéêíóôõúºª", "àèéìòù"),
    ("åäöé", "æøåé", "áéíóúýþæöð", "µ"),
)
_RUSSIAN = (("ru",), ("а-яё",), ("а-яёіїєґў",))
_CHINESE, _JAPANESE = (("zh",), ("一-鿿",)), (("ja",), ("ぁ-ヿ々一-鿿",))
WESTERN = CodePage("cp1252", *_WEST)
CODE_PAGES = (
    WESTERN,
    CodePage("cp1250", ("pl",), ("ąćęłńóśźż",), ("áäčďéěíľňóôřšťúůýž", "áéíóöőúüű", "ăâîşţ", "čćđšž")),
    CodePage("cp1254", ("tr",), ("çğıöşüâî\u0307",)),
    CodePage("cp1251", *_RUSSIAN),
    CodePage("cp1256", ("ar",), ("\u0621-\u0652",), ("\u0621-\u0652پچژکگ",)),
    CodePage("cp874", ("th",), ("\u0e01-\u0e4e",)),
    CodePage("gb18030", *_CHINESE),
    CodePage("cp950", *_CHINESE),
    CodePage("cp932", *_JAPANESE),
    CodePage("cp949", ("ko",), ("가-힣",)),
    CodePage("cp1253", other_alphabets=("ά-ώ",)),
    CodePage("cp1255", other_alphabets=("\u05d0-\u05ea",)),
    CodePage("cp1257", other_alphabets=("āčēģīķļņšūž", "ąčęėįšųūž")),
    CodePage("mac_roman", *_WEST, is_rare=True),
    CodePage("cp850", *_WEST, is_rare=True),
    CodePage("koi8_r", *_RUSSIAN, is_rare=True),
    CodePage("cp866", *_RUSSIAN, is_rare=True),
    CodePage("euc_jp", *_JAPANESE, is_rare=True),
)
_USUAL_SIGNS = "\u00a0‘’‚“”„«»–—…•·€£¥§°©®™×±²³½¼¾¿¡№،؛؟\u3000、。，！？：；（）「」『』《》・～"
_SIGNS_INSIDE_WORDS = "\u00a0’–—…·"
_HARDLY_WESTERN = r"[ðþý]|õ(?!e)|º[a-z]"  # More often Turkish, Hungarian or Romanian letters, misread.
SAMPLED_LINES, SAMPLED_BYTES = 60, 300
WELL_SPELLED = 0.4  # A word's score if it could be one. If we know it for a common one, it scores 1.
CLEAR_LEAD = 0.1
COMMON_ZIPF = 4


def decode(raw: bytes, encoding: str | None) -> tuple[str, str | None]:
    """The text, and the encoding if that had to be guessed."""
    for start, why in _NOT_TEXT.items():
        if raw.startswith(start):
            raise Unreadable(None, why)
    known = next((name for mark, name in _MARKS if raw.startswith(mark)), None) or encoding or _wide(raw)
    guessed = None if known or _reads_as(raw, "utf-8") else _guess(raw)
    chosen = known or guessed or "utf-8"
    try:
        text = raw.decode(chosen)
    except UnicodeDecodeError as error:
        line = len(re.split(LINE_END, raw[: error.start].decode(chosen, "replace")))
        raise Unreadable(line, f"it is not valid {chosen}. Save the file as UTF-8") from None
    except (LookupError, UnicodeError):
        raise Unreadable(None, "--encoding must name a text encoding, such as utf-8, cp1252 or shift_jis") from None
    # Joined files have a mark at the start of each part, and DOS ends a file with Ctrl-Z.
    text = re.sub(r"(?:^|(?<=[\r\n]))\ufeff+", "", text) if "\ufeff" in text else text
    text = re.sub(COLOUR_CODE, "", text) if "\x1b" in text else text
    return text.rstrip("\x1a\0"), guessed


def _wide(raw: bytes) -> str | None:
    """UTF-16 without a mark shows in its zero bytes, which nearly all fall on one side."""
    sample = raw[:4096].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    encoding = "utf-16-be" if even > odd else "utf-16-le"
    has_line_end = "\n".encode(encoding) in raw and b"\n" not in raw.replace("\n".encode(encoding), b"")[:200]
    is_wide = max(even, odd) > len(sample) / 5 or (has_line_end and b"\0" in raw and not _reads_as(raw, "utf-8"))
    return encoding if is_wide and _reads_as(raw, encoding) else None


def _reads_as(raw: bytes, encoding: str) -> bool:
    try:
        raw.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _guess(raw: bytes) -> str:
    """The code page that clearly reads best. In a close call only the Western one, by far the commonest, is taken."""
    lines = {number: line for number, line in enumerate(raw.splitlines(), 1) if not line.isascii()}
    broken = [number for number, line in lines.items() if not _reads_as(line, "utf-8")]
    if len(broken) < 0.8 * len(lines):  # A short line of a code page may be valid UTF-8 by chance.
        raise Unreadable(broken[0], "it is not UTF-8, though other lines are. Save the whole file as UTF-8")
    sample = [_around_first_accent(line) for line in itertools.islice(lines.values(), SAMPLED_LINES)]
    scores = {
        page: sum(_plausibility(line.decode(page.encoding, "ignore"), page) for line in sample) / len(sample)
        for page in CODE_PAGES
        if _reads_as(raw, page.encoding)
    }
    if scores.get(WESTERN, 0) >= 0.95 * WELL_SPELLED:
        scores = {page: score for page, score in scores.items() if not page.is_rare}
    first, *others = sorted(scores, key=lambda page: -scores[page])
    best, text = scores[first], raw.decode(first.encoding)
    close = [page for page in others if scores[page] > best - CLEAR_LEAD and raw.decode(page.encoding) != text]
    is_clear = not re.search(_HARDLY_WESTERN, text) if first is WESTERN else not close
    if is_clear and best >= 0.75 * WELL_SPELLED:
        return first.encoding
    differing = (page for page in others if raw.decode(page.encoding) != text)
    rivals = " or ".join(page.encoding for page in (first, *itertools.islice(differing, 2)))
    why = f"it is not UTF-8, and could be {rivals}" if best else "it is not in a known encoding"
    raise Unreadable(broken[0], f"{why}. Name the encoding with --encoding, or save the file as UTF-8")


def _around_first_accent(line: bytes) -> bytes:
    first = next(at for at, byte in enumerate(line) if byte > 127)
    return line[max(0, first - SAMPLED_BYTES // 3) :][:SAMPLED_BYTES]


def _plausibility(text: str, page: CodePage) -> float:
    """From 0 for noise to 1 for common words, over the characters beyond ASCII."""
    scores = {at: WELL_SPELLED * _is_usual_sign(text, at) for at, char in enumerate(text) if not char.isascii()}
    familiar = _spelled(text, page.alphabets) & scores.keys()
    scores |= dict.fromkeys(familiar | (_spelled(text, page.other_alphabets) & scores.keys()), WELL_SPELLED)
    shortest = 3 if "th" in page.languages else 2  # Nearly any two Thai letters are a word.
    for term in analyse_fact(text, page.languages[0]).terms if familiar else ():
        if term.language in page.languages and term.end - term.start >= shortest:
            score = WELL_SPELLED + (1 - WELL_SPELLED) * min(1, term.zipf / COMMON_ZIPF)
            scores |= dict.fromkeys(familiar.intersection(range(term.start, term.end)), score)
    return sum(scores.values()) / max(1, len(scores))


def _is_usual_sign(text: str, at: int) -> bool:
    is_inside = at > 0 and text[at - 1].isalpha() and text[at + 1 : at + 2].isalpha()
    return text[at] in _USUAL_SIGNS and (not is_inside or text[at] in _SIGNS_INSIDE_WORDS or text[at] >= "\u3000")


def _spelled(text: str, alphabets: tuple[str, ...]) -> set[int]:
    """The positions within words that keep to one of these alphabets, and have capitals where words do."""
    letters = "".join(char if unicodedata.category(char)[0] in "LM" else " " for char in text)
    found: set[int] = set()
    for alphabet in alphabets:
        is_latin, is_spaced = alphabet[0] < "\u0250", alphabet[0] < "\u0e00"
        # Without spaces a Latin word may touch others, but a lone character inside one is a misread accent.
        for word in re.finditer(r"\S+" if is_spaced else r"[^\0-\x7f]{2,}|(?<![A-Za-z])[^\0-\x7f](?![a-z])", letters):
            fits = re.fullmatch(f"[{'a-z' * is_latin}{alphabet}]+", word[0].lower())
            has_stray_capital = any(
                before.islower() and after.isupper() and not (before + after).isascii()
                for before, after in itertools.pairwise(word[0])
            )
            is_all_accents = is_latin and len(word[0]) > 2 and not re.search("[A-Za-z]", word[0])
            if fits and not has_stray_capital and not is_all_accents:
                found.update(range(*word.span()))
    return found
