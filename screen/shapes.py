"""Credentials that their shape gives away, in any language."""

from __future__ import annotations

import re

_START = r"(?<![\w-])"
# Name, the substrings of which one must be present, pattern. A pattern is compiled only when its sign is seen.
_SHAPES = (
    ("private key", ("PRIVATE KEY",), r"BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-{3,5}(?:\s|\\n)*+[\w+/:-]{4}"),
    ("private key", ("AGE-SECRET-",), r"AGE-SECRET-KEY-1[0-9A-Z]{20}"),
    ("JSON web token", ("eyJ",), _START + r"eyJ[\w-]{8,}+\.[\w-]{8,}+\."),
    ("bot token", (":A",), r"(?<!\d)\d{6,12}:A[\w-]{30}"),
    (
        "webhook URL",
        ("hooks.slack",),
        r"hooks\.slack\.com/(?:services|workflows|triggers)/\w++/\w++/(?P<value>\w{12,})",
    ),
    ("webhook URL", ("/webhooks/",), r"discord(?:app)?\.com/api/(?:v\d+/)?webhooks/\d++/(?P<value>[\w-]{16,})"),
    ("webhook URL", ("webhook.office",), r"webhook\.office\.com/webhookb2/[\w@-]{20}"),
    ("webhook URL", ("hooks.zapier",), r"hooks\.zapier\.com/hooks/catch/\d++/\w{5}"),
    ("webhook URL", ("/bot/v2/hook/",), r"/bot/v2/hook/[\w-]{20}"),
    ("2FA secret", ("otpauth:",), r"(?i)otpauth://\S{0,200}?secret=[a-z2-7]{10}"),
    ("URL with a password", ("@",), r"://[^\s/:@]{0,100}+:(?P<value>[^\s/@]{1,200}+)@\w"),
)
_LONG_RUN = r"(?a)[\w.-]{18,}"
_VENDOR_KEY = r"""(?ax) (?<![A-Za-z0-9]) (?:
    (?: sk- | [sr]k_(?:live_|test_)? | gh[pousr]_ | github_pat_ | gl(?:pat|rt|dt)- | xox[abeprs]- | xapp- | hf_ | gsk_
      | xai- | pplx- | r8_ | npm_ | pypi-AgE | do[opr]_v1_ | shp(?:at|ss|ca)_ | whsec_ | tvly- | tskey- | dckr_pat_
      | lin_api_ | ntn_ | sbp_ | nvapi- | glsa_ | hvs\. | ya29\. | SG\. | AIza | GOCSPX- | ATATT )
    (?P<value> [\w-]{16,200} )
  | (?: AKIA | ASIA ) [A-Z0-9]{16} \b
  | [MNO] [\w-]{23,27} \. [\w-]{6} \. (?P<signature> [\w-]{27,40} )
)"""
# A colon followed by plain words starts a remark, not a value.
_ASSIGNMENT = r"""(?a)(?<![\w.-])([\w.-]++)["']?[ ]?(?:=|:(?!//|[ ][a-z]++[ ][a-z]))[ ]?(?=["']?([^\s"',;&]{1,200}))"""
_SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase)|[_.-](?:pass|pwd?)|secret|token"
    r"|(?:api|access|secret|private|auth|master|signing|encryption|licen[sc]e|app|account)[_.-]?key)$"
)
_SECRET_LIKE = r"""(?ix)
    authorization ["']? [ ]? [:=] [ ]? ["']? \S | \b (?:bearer|basic) [ ] (?=[a-z]{0,30}[\d=]) [\w.+/=~-]{8}
  | (?: pass(?:word|wd|phrase|code)? | pwd | secret | token | key | auth | credentials? | cookie | session (?:[_-]?id)?
      | sig(?:nature)? | salt | dsn ) (?:_\w{1,30})? ["']?
    (?: [ ]?=[ ]? ["']? [^\s"']{4} | :[ ]? ["']? \S{0,60} [\d=] \S{3} )
"""
_STAND_IN = r"""(?ix)
    ^ (?: [%<{\[(] | \$ (?: [({] | (?-i:[A-Z_][A-Z0-9_]*+|[a-z_]++) (?!\w) ) )
  | ^ (?: \.{0,2}/ | ~ | [a-z]:\\ | [a-z]{2,12}:// | (?:vault|file|keyring|ref|env): )
  | ^ (?: your[_-] | my[_-](?:api|pass|secret|token|key) )
  | ^ (?: os | process | secrets | config | settings | self | vars? | env ) \. | \w \( [\w"']{0,40} \)? $
  | x{4} | \*{3} | \.{3} | •{3} | redacted | placeholder | [_-]here$
  | ^ (?: none | null | nil | true | false | unset | todo | tbd | required | optional | string | str
        | pass | password | pwd | secret | token | key ) $
  | \. (?: pem | key | pub | txt | json | ya?ml | toml | kdbx | gpg | age | p12 | pfx | ppk | jks | crt
         | conf | cfg | ini | md | py | sh | [jt]s | csv | xlsx? | env ) $
  | \. (?: com | org | net | io | dev | local | lan | internal ) $
  | ^ id_(?:rsa|ed25519|ecdsa)
"""
_VARIABLE_NAME = r"[A-Z][A-Z0-9]*+(?:_[A-Z][A-Z0-9]*+)+"


def credential_shape(text: str) -> str | None:
    """The kind of credential that `text` holds, judged without reading its words."""
    for name, signs, pattern in _SHAPES:
        if any(sign in text for sign in signs):
            for match in re.finditer(pattern, text):
                if "value" not in match.re.groupindex or not _is_blanked(match["value"]):
                    return name
    for run in re.findall(_LONG_RUN, text):
        for match in re.finditer(_VENDOR_KEY, run):
            if match.lastgroup is None or looks_random(match[match.lastgroup]):
                return "API key or token"
    if "=" in text or ":" in text:
        for name, value in re.findall(_ASSIGNMENT, text):
            if _is_secret_variable(name, value):
                return "secret-named variable"
    return None


def has_secret_like_assignment(text: str) -> bool:
    """Too doubtful to refuse, but not worth the risk of sending."""
    return bool(re.search(_SECRET_LIKE, text))


def is_stand_in(value: str) -> bool:
    """Whether `value` is a placeholder, a reference, a variable's name or a path, and so no secret."""
    return bool(re.search(_STAND_IN, value) or re.fullmatch(_VARIABLE_NAME, value))


def looks_random(value: str) -> bool:
    """Whether some stretch of `value` is unlike the words and short numbers that names are made of."""
    for part in re.findall(r"[A-Za-z0-9+/]{8,}", value):
        changes = len(re.findall(r"[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])", part))
        if changes >= max(3, len(part) // 6) or (len(part) >= 16 and (changes or "/" not in part)):
            return not re.search(r"(?i)x{6}", part)
    return False


def _is_blanked(value: str) -> bool:
    return is_stand_in(value) or value in ("PASS", "PASSWORD")


def _is_secret_variable(name: str, value: str) -> bool:
    if name.isalpha() and name[1:].islower():
        return False  # A plain word is a label in a sentence, which `credentials` reads with more care.
    value = value.rstrip(".)")
    kind = re.search(_SECRET_NAME, name[-30:].lower())
    if not (kind or (name.endswith("_KEY") and looks_random(value))) or is_stand_in(value):
        return False
    if kind and "p" in kind[0][:2] and "key" not in kind[0]:
        return len(value) >= 4
    return len(value) >= 6 and not (value.isdigit() and len(value) < 8)
