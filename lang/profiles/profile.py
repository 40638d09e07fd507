"""What the analyser needs to know of a language."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

Frequency = Callable[[str], float]


@dataclass(frozen=True, eq=False)
class Profile:
    """A language as data. Words are separated by white space, phrases by commas."""

    code: str  # Also names its lists: data/<code>-frequency.txt.gz, and those in `lists`.
    script: str  # The first word of its letters' Unicode names.
    function_words: str = ""
    self_words: str = ""  # I, my, we, our. They are function words too.
    small_talk: str = ""
    stemmer: str | Callable[[str], str] | None = None  # The name of a Snowball algorithm, or a function.
    lists: tuple[str, ...] = ("frequency", "lemmas")  # May also hold roots and parts.
    lower: Callable[[str], str] = str.lower  # May also drop marks that tell no words apart.
    # Guesses the dictionary forms of a word that the list of lemmas lacks, given a way to ask how common one is.
    guess_lemmas: Callable[[str, Frequency], Iterable[str]] | None = None
    self_suffixes: str = ""  # Endings that mean "my" or "our".
    articles: str = ""  # Those written onto a word, which then cannot take such an ending.
    namesakes: str = ""  # Function words that are names when written like this: US, May.
    endings: str = ""  # In a script cut by dictionary: pieces that are function words unless they open a word.
