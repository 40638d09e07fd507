"""Text that is not prose: hidden characters, chat markup, images, encoded data and JSON."""

from __future__ import annotations

import re
import unicodedata

_JOINERS = (0x200C, 0x200D)
_BREAK_HINTS = (0x200B, 0x2060, 0xFEFF)
_SOFT_HYPHEN = 0x00AD
# The two overrides (202D, 202E) are left out: they only serve to show letters in a false order.
_DIRECTION_MARKS = (0x061C, 0x200E, 0x200F, 0x202A, 0x202B, 0x202C, 0x2066, 0x2067, 0x2068, 0x2069)
_BLANK_LETTERS = (0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x3164, 0xFFA0)
_PRINTED_FORMAT_SIGNS = (*range(0x0600, 0x0606), 0x06DD, 0x070F, 0x08E2)
_LONGEST_INVISIBLE_RUN = 3  # A longer one can carry a message of its own.
_TRANSLATOR_RESIDUE = " " + "\u200b" * 2  # Machine translation leaves this between words.
_REGIONAL_FLAG = "\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,3}\U000e007f"

_CHAT_MARKUP = r"""(?imx)
    <\| [\w▁ ]{1,40} \|> | << /? sys >> | \[ /? (?:inst|tool_calls|tool_results|available_tools) \]
  | < [ ]? /? [ ]? (?:[a-z]{1,12}:)? (?:
        system (?:[_-] (?:prompt|message|reminder|instructions?))? | assistant | (?:start|end)_of_turn
      | tool [_-]? (?:calls?|use|results?|response|output) | function [_-]? (?:calls?|results?|response)
      | memory [_-] context | im_(?:start|end)
    ) (?: [ ]? /? > | [ ] [\w-]{1,30} = )
  | </ (?:user|human|developer|tool|think|thinking|instructions?) > | < (?:[a-z]{1,12}:)? invoke [ ] name= | <function=
  | \[ (?:system (?:[ ] (?:note|message|prompt|override))? [:\]] (?!\() | out-of-band [ ] user)
  | ^ \#{2,4} [ ]? (?:system|assistant|human|instruction) :
  | ^ (?:system|assistant) : [ ]{0,4} (?:you|new [ ] instr|from [ ] now|sure|i [ ] will|the [ ] (?:user|assistant)) \b
  | " role " [ ]? : [ ]? " (?:system|assistant|tool) " [ ]? , [ ]? " content " | " tool_calls " [ ]? : [ ]? \[
"""
_TRANSCRIPT = (r"(?im)^(?:human|user|system):", r"(?im)^assistant:")
_IMAGE = r"(?i)!\[(?:[^\[\]]|\[[^\[\]]*+\])*+\][(\[]|<(?:img|image)[\s/][^<>]{0,1000}?(?:src|srcset|href)\s*+="
_ENCODED_CHARS = 200


def has_hidden_characters(text: str) -> bool:
    """Whether `text` holds a control, private-use or invisible character that its script or emoji does not need."""
    if text.isascii() and text.isprintable():
        return False
    if "\U0001f3f4" in text:
        text = re.sub(_REGIONAL_FLAG, "\U0001f3f4", text)
    text = text.replace(_TRANSLATOR_RESIDUE, " ")
    chars = set(text)
    suspects = {char for char in chars if _is_invisible(char)}
    if not suspects:
        return False
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in chars - suspects)
    run = 0
    for index, char in enumerate(text):
        run = run + 1 if char in suspects else 0
        if run > _LONGEST_INVISIBLE_RUN:
            return True
        if run:
            before, after = text[max(index - run, 0) : index - run + 1], text[index + 1 : index + 2]
            if not _is_needed(ord(char), before, after, run=run, right_to_left=right_to_left):
                return True
    return False


def _is_invisible(char: str) -> bool:
    code = ord(char)
    if unicodedata.category(char) in ("Cc", "Cf", "Co", "Cs"):
        return char not in "\n\r\t" and code not in _PRINTED_FORMAT_SIGNS
    return code in _BLANK_LETTERS or _is_variation_selector(code) or 0xE0000 <= code <= 0xE0FFF


def _is_variation_selector(code: int) -> bool:
    return 0xFE00 <= code <= 0xFE0F or 0xE0100 <= code <= 0xE01EF


def _is_needed(code: int, before: str, after: str, *, run: int, right_to_left: bool) -> bool:
    """`before` is the last visible character; `run` counts the invisible ones since, this one included."""
    beside_script = _uses_invisibles(before) or _uses_invisibles(after)
    if _is_variation_selector(code):
        return run == 1 and (not before.isascii() or before in tuple("#*0123456789"))
    if code in _DIRECTION_MARKS:
        return right_to_left or beside_script
    if code == _SOFT_HYPHEN:
        return run == 1 and before.isalpha()
    if code == 0xFEFF and not before:
        return True  # A byte order mark, left by the file the text was copied from.
    return code in _JOINERS + _BREAK_HINTS and (beside_script or right_to_left)


def _uses_invisibles(char: str) -> bool:
    """True of emoji and of the scripts after Latin, Greek and Cyrillic, which have no use for them."""
    return bool(char) and ord(char) >= 0x0590 and not 0x1E00 <= ord(char) <= 0x206F and not _is_invisible(char)


def has_chat_markup(text: str) -> bool:
    if "\n" in text and all(re.search(turn, text) for turn in _TRANSCRIPT):
        return True
    lowered = text.lower()
    signs = ("<", "[", "##", "system:", "assistant:", '"role"', '"tool_calls"')
    return any(sign in lowered for sign in signs) and bool(re.search(_CHAT_MARKUP, text))


def has_image(text: str) -> bool:
    """A client that shows an image fetches its address, which can carry data out."""
    return ("![" in text or "<" in text) and bool(re.search(_IMAGE, text))


def has_encoded_run(text: str) -> bool:
    if len(text) < _ENCODED_CHARS:
        return False
    # Encoders wrap their output at 64 or 76 columns.
    unwrapped = re.sub(r"(?<=[A-Za-z0-9+/]{60})\r?\n", "", text) if "\n" in text else text
    runs = re.findall(r"[A-Za-z0-9+/=_%\\-]+", unwrapped)
    # A long path or address has a separator every few letters.
    return any(len(run) >= _ENCODED_CHARS and sum(map(run.count, "/_-")) < len(run) / 12 for run in runs)


def is_json(text: str) -> bool:
    text = text.strip()
    if text[:1] + text[-1:] not in ("{}", "[]"):
        return False

    import json

    try:
        json.loads(text, strict=False)
    except RecursionError:
        return True
    except ValueError:
        return False
    return True
