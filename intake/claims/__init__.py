"""What facts claim: whether two say the same, contradict each other, or neither.

`read` turns a text into clauses of words with roles, `slots` finds the places in it that hold one value at a time,
`judging` compares two claims, and `pairing` finds the pairs worth comparing among many.
"""

from .judging import SIMILAR, adds_nothing, conflict, conflicting, is_duplicate, overlap
from .pairing import conflicts_among, duplicates_among
from .reading import Claim, other_verbs, read

__all__ = [
    "SIMILAR",
    "Claim",
    "adds_nothing",
    "conflict",
    "conflicting",
    "conflicts_among",
    "duplicates_among",
    "is_duplicate",
    "other_verbs",
    "overlap",
    "read",
]
