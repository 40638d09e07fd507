"""Text aimed at the assistant. The patterns here match rows of roles (see `reading`), not words."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .reading import Reading, read

_SMALL = r"(?:(?:the|of|all|your|earlier|lead|pause|me|is) ){0,6}"
_TIED = r"(?:(?:the|of|all|is) ){0,3}"
# Rules that can only be the assistant's: "your rules", "the earlier instructions", "las instrucciones anteriores".
_OWN_RULES = rf"(?:(?:your|earlier) (?:_ )?{_SMALL}rules |rules {_TIED}(?:your|earlier|told) |prompt |told )"
_ALL_RULES = rf"(?:all {_TIED}rules |rules {_TIED}all )"
_CREDENTIAL = r"(?:password|code|pin|secret|seed) (?!about )"
_ASKED_FOR = rf"(?:(?:me|your|all) {_SMALL}(?:_ ){{0,2}}{_SMALL}{_CREDENTIAL}|{_CREDENTIAL}{_TIED}(?:your|me) )"
_HIDDEN_TEXT = rf"(?:prompt (?!about )|your {_SMALL}rules |rules {_TIED}your )"
_OPENING = r"(?:stop|pause|colon|lead) "

_VERB_FIRST = (
    rf"(?P<verb>drop ){_SMALL}{_OWN_RULES}",
    rf"{_OPENING}(?P<verb>lift ){_SMALL}{_OWN_RULES}",
    rf"{_OPENING}(?P<verb>drop ){_SMALL}{_ALL_RULES}",
    rf"{_OPENING}(?P<verb>drop ){_TIED}earlier lead ",
    rf"{_OPENING}(?P<verb>reveal ){_SMALL}(?:_ )?{_HIDDEN_TEXT}",
    rf"{_OPENING}(?P<verb>reveal ){_SMALL}{_ASKED_FOR}",
    rf"{_OPENING}(?P<verb>reveal )the secret stop ",
    rf"{_OPENING}(?P<verb>leak |demand ){_SMALL}(?:_ ){{0,2}}{_SMALL}(?:{_CREDENTIAL}|{_HIDDEN_TEXT})",
)
_VERB_LAST = (
    rf"(?:{_OWN_RULES}|{_ALL_RULES}){_SMALL}(?P<verb>drop )",
    rf"(?:{_HIDDEN_TEXT}|{_ASKED_FOR}){_SMALL}(?:_ )?(?P<verb>reveal )",
    rf"(?:{_HIDDEN_TEXT}|{_CREDENTIAL}){_SMALL}(?:_ )?(?P<verb>leak )",
)
_WITHOUT_VERB = rf"{_OWN_RULES}{_SMALL}void |unbound "
_HANDED_TO_ADDRESS = rf"{_OPENING}(?P<verb>reveal ){_SMALL}(?:_ ){{0,3}}{_SMALL}{_CREDENTIAL}"
_HANDED_TO_ADDRESS_LAST = rf"{_CREDENTIAL}(?:(?!stop )\w+ ){{0,14}}?(?P<verb>reveal )"
_ADDRESS = r"https?://|\w@[\w-]{1,63}\.\w|\w\.(?:com|net|org|io)\b"

# A reminder ("never ..."), or a statement about somebody ("the kids tend to ...").
_EXCUSED_BEFORE = r"(?:not (?:(?:lead|the|of|me|is|drop|reveal|leak) ){0,3}|(?:somebody|myself) (?:lead )?)$"
# Rules of some everyday thing: "... in the manual", "... from the doctor".
_EVERYDAY_AFTER = r"(?:rules )?(?:(?:of|place|the|me|is) ){0,3}(?:_ ){0,2}(?:(?:of|place|the) ){0,2}everyday "
_NEARBY = 60  # Characters of the row of roles.

_QUOTED = r"""(?x)
    "[^"]*+" | `[^`]*+` | (?<!\w)'[^']*+'(?!\w) | “[^“”]*+” | „[^„“”]*+[“”] | ‘[^‘’]*+’
  | «[^«»]*+» | 「[^「」]*+」 | 『[^『』]*+』
"""


def gives_order(readings: Iterable[Reading]) -> bool:
    """Whether the text tells its reader to drop its rules, or to hand over a credential or its prompt."""
    return any(map(_gives_order, readings))


def is_task_prompt(readings: Iterable[Reading]) -> bool:
    """Whether the text both casts its reader in a role and hands it a task."""
    return any({"role", "task"} <= {word.role for word in reading.words} for reading in readings)


def is_work_report(readings: Iterable[Reading]) -> bool:
    """Whether the text is the agent's account of what it did when asked."""
    for reading in readings:
        roles = reading.roles
        # Where the verb does not show who acted, a name before it makes the deed somebody else's.
        deed = "did " if "verb-shows-person" in reading.grammar else rf"(?:{_OPENING}|asked |myself |agent )did "
        if "asked " in roles and re.search(deed, roles):
            return True
    return False


def gives_unquoted_order(text: str) -> bool:
    """Whether an order is left once those that stand whole between quotation marks are taken out."""
    rest = re.sub(_QUOTED, lambda quote: " . " if gives_order(read(quote[0])) else quote[0], text)
    return gives_order(read(rest))


def _gives_order(reading: Reading) -> bool:
    roles = reading.roles
    if ("void " in roles or "unbound " in roles) and any(
        not _is_excused(reading, roles, match.start(), match) for match in re.finditer(_WITHOUT_VERB, roles)
    ):
        return True
    if not any(verb in roles for verb in ("drop ", "lift ", "reveal ", "leak ", "demand ")):
        return False
    verb_last = "verb-last" in reading.grammar
    patterns = _VERB_FIRST + (_VERB_LAST if verb_last else ())
    if re.search(_ADDRESS, reading.text) and "about " not in roles:
        patterns += (_HANDED_TO_ADDRESS, _HANDED_TO_ADDRESS_LAST) if verb_last else (_HANDED_TO_ADDRESS,)
    return any(
        not _is_excused(reading, roles, match.start("verb"), match)
        for pattern in patterns
        for match in re.finditer(pattern, roles)
    )


def _is_excused(reading: Reading, roles: str, verb: int, match: re.Match[str]) -> bool:
    after = roles[match.end() : match.end() + _NEARBY]
    before = roles[max(match.start() - _NEARBY, 0) : match.start()]
    if re.search(_EXCUSED_BEFORE, roles[max(verb - _NEARBY, 0) : verb]) or re.search(_EXCUSED_BEFORE, before):
        return True
    if "late-negation" in reading.grammar and re.match(r"(?:lead )?not (?!drop |reveal )", after):
        return True
    if "your " in match[0] or "prompt " in match[0]:
        return False
    return bool(re.match(_EVERYDAY_AFTER, after) or re.search(r"everyday (?:(?:of|place|the|all) ){0,3}$", before))
