import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermes_holographic.model.limits import QUERY_CHARS
from hermes_holographic.model.recall import Match
from hermes_holographic.recall.message import clean_message, read_message
from hermes_holographic.recall.passage import passage

ASKED = "when do the bins go out?"
CRON = (
    "[IMPORTANT: You are running as a scheduled cron job. SILENT: respond with exactly "
    '"[SILENT]" (nothing else). Never combine [SILENT] with content.]\n\n'
)


@pytest.mark.parametrize(
    "wrapped",
    [
        "{}",
        "[Rafael Duarte] {}",
        "[Tue 2026-04-28 13:40:53 CEST] [Rafael] {}",
        '[Replying to: "a [b] c\nd"]\n\n[Rafael] {}',
        "[Triggering message id: `12` — use as `message_id` for reply/react/pin via the discord tools.]\n\n{}",
        "[The user sent an image~ Here's what I can see:\nA [red] bin.]\n"
        "[If you need a closer look, use vision_analyze with image_url: /tmp/a.png ~]\n\n[Rafael] {}",
        "[The user sent a document: 'a.pdf'. It is saved at: /tmp/a.pdf.]\n\n{}",
        "[Recent channel messages]\n[Ann] my kayak leaks\n\n[New message]\n[Rafael] {}",
        "[Thread context — prior messages in this thread:]\nAnn: kayak\n[End of thread context]\n\n{}",
        "[Note: model was just switched from a to b via c. Adjust your self-identification accordingly.]\n\n{}",
        "{}\n\n[Image attached at: /tmp/a.png]",
        "{}\n\n--- Attached Context ---\n\nkayak.txt",
        CRON + "{}",
        CRON + "## Script Output\nThe following data was collected by a pre-run script.\n\n```\nkayak\n```\n\n{}",
    ],
)
def test_only_the_users_words_are_left(wrapped):
    assert clean_message(wrapped.format(ASKED)) == ASKED


@pytest.mark.parametrize(
    "notice",
    [
        "[IMPORTANT: Background process 7 completed (exit code 0).\nOutput:\n[ok]\nbins emptied]",
        "[System: Your previous response was truncated by the output length limit.]",
        "[Rafael] (The user sent a message with no text content)",
        "[The user sent a voice message: /tmp/a.ogg (duration: 0:04)]",
    ],
)
def test_a_turn_without_the_users_words_is_empty(notice):
    assert clean_message(notice) == ""


@pytest.mark.parametrize("text", ["[1, 2, 3]", "[docs](https://example.org) is down", "sort a[0] and b[1] please"])
def test_the_users_own_brackets_stay(text):
    assert clean_message(text) == text


def test_a_quote_is_kept_apart():
    assert read_message('[Replying to your previous message: "It is "due" in May"]\n\nsure?') == (
        "sure?",
        'It is "due" in May',
    )


@pytest.mark.parametrize("unit", ["a", "word ", "[", "[Note: ", '\n[Replying to: "', "[a] ", "茶"])
def test_a_huge_message_is_read_at_both_ends(unit):
    cleaned = clean_message(f"first {unit * 1_000_000} last")
    assert len(cleaned) <= QUERY_CHARS
    assert (cleaned[:5], cleaned[-4:]) == ("first", "last")


FILLER = "Nothing much happened that day. " * 15


@pytest.mark.parametrize(
    "text", [f"The kiln cracked. {FILLER}", f"{FILLER}The kiln cracked. {FILLER}", f"{FILLER}The kiln cracked."]
)
def test_a_passage_holds_the_sentence_that_matched(text):
    shown = passage(text, [Match("kilns", "form", "kiln")])
    assert "The kiln cracked." in shown
    assert (shown.startswith("…"), shown.endswith("…")) == (text.startswith("No"), text.endswith(". "))


def test_a_passage_is_where_most_of_the_words_are():
    text = f"The kiln is old. {FILLER}The kiln door cracked. {FILLER}"
    assert "kiln door" in passage(text, [Match(word, "exact", word) for word in ("kiln", "door")])


@given(st.lists(st.sampled_from(["kiln", "a", "day.", "\n", "茶。", "x" * 70]), max_size=150), st.integers(20, 300))
def test_a_passage_is_one_line_of_the_text_within_its_limit(words, limit):
    whole = " ".join(" ".join(words).split())
    shown = passage(" ".join(words), [Match("kiln", "exact", "kiln")], limit)
    assert len(shown) <= limit
    assert shown.strip("…") in whole
    assert ("kiln" in shown) == ("kiln" in words)
