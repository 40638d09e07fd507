"""How large each input may be. docs/tools.md lists these for users."""

CONTENT_CHARS = 1000
QUERY_CHARS = 4000  # A longer search is refused; a longer message is read in part.
TAGS_CHARS = 1000
NAME_CHARS = 60
KEYWORDS = 12
KEYWORD_CHARS = 40
LIST_ITEMS = 100  # Names or keywords in one call.
MERGED_AT_ONCE = 20
PAGE_ROWS = 100
CONFIG_BYTES = 2_000_000
