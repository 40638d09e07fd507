import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermes_holographic.bench.extraction import outcomes, score
from hermes_holographic.intake.extraction import Extracted, extract


def contents(message):
    return [found.content for found in extract(message)]


@pytest.mark.parametrize(
    ("personal", "project"),
    [
        ("I always take my coffee black.", "We've settled on Tailwind for styling."),
        ("Я больше не пью кофе.", "Мы используем Docker для деплоя."),
        ("我不喜欢吃辣。", "我们团队用飞书沟通。"),
        ("Vivo en México desde 2019.", "Usamos Docker en producción."),
        ("Je n’aime pas la coriandre.", "On utilise Docker en production."),
        ("Ich lebe seit 2019 in Wien.", "Wir nutzen Docker in Produktion."),
    ],
)
def test_each_lasting_sentence_is_kept_with_its_category(personal, project):
    assert extract(f"{personal} {project}") == [Extracted(personal, "user_pref"), Extracted(project, "project")]


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("I prefer metric units in recipes. Anyway, what's the weather in Turin?", "I prefer metric units in recipes."),
        ("I'm vegetarian what should I cook tonight", "I'm vegetarian"),
        ("Thanks for that, and remember I'm left-handed.", "I'm left-handed."),
        ("Find me a snack, I have a nut allergy", "I have a nut allergy"),
        ("My dentist is Dr. Okonjo. Book a visit.", "My dentist is Dr. Okonjo."),
        ('My favourite film is "Stop. Look. Listen." by far.', 'My favourite film is "Stop. Look. Listen." by far.'),
        ("I live in Ghent. Translate this: I live in Lyon. I love cheese.", "I live in Ghent."),
        ("I use Helix.\n```\nI prefer vim.\n```\n> I love emacs.", "I use Helix."),
        ('[Replying to: "I love rain"]\n\n[Ann] I prefer snow to rain.', "I prefer snow to rain."),
        ("[The user sent an image~ Here's what I can see:\nI love Paris.]\n\nI live in Delft.", "I live in Delft."),
        ("I moved to Delft. I moved to Delft.", "I moved to Delft."),
    ],
)
def test_only_the_users_own_statement_is_kept(message, kept):
    assert contents(message) == [kept]


@pytest.mark.parametrize(
    "message",
    [
        "",
        "I need you to rename that file real quick",
        "I like that, go ahead",
        "I like the structure but make it shorter.",
        "Should I use Redis for this?",
        "when do I usually do my baking",
        "welches Betriebssystem nutze ich",
        "我每个月定投多少基金",
        "I used to live in Paris.",
        "I use git pull and get a conflict.",
        "Assume I live in Texas. I have two kids. What's my tax?",
        'He wrote "No. I hate jazz. Sorry." and left.',
        "Ann: hi\nI love jazz.\nBob: hello\nAnn: bye",
        "You are a travel agent. I prefer trains.",
        "I love " + "very " * 70 + "long books.",
        "[CONTEXT COMPACTION — REFERENCE ONLY] Summary.\nWe decided to retry the job.",
        "[IMPORTANT: You are running as a scheduled cron job. Report.]\n\nI prefer five headlines.",
        "[Continuing toward your standing goal]\nGoal: tidy up.\nI prefer small commits.",
        '[IMPORTANT: The user has invoked the "notes" skill.]\n\nI prefer short notes.',
        "[Content of cv.txt]:\nI work as a nurse.",
    ],
)
def test_requests_questions_and_other_peoples_words_leave_nothing(message):
    assert extract(message) == []


def test_a_huge_message_is_read_at_its_ends():
    paste = "The log goes on. I love pasted text. " * 300_000

    assert contents(f"I moved to Delft. Here is the log.\n{paste}\nI prefer short answers.") == [
        "I moved to Delft.",
        "I prefer short answers.",
    ]


@given(
    st.lists(st.sampled_from(["I love jazz", "btw", "我住在成都", ". ", ", ", "\n", '"', "İ"]) | st.text(max_size=5))
)
def test_what_is_kept_stands_in_the_message_word_for_word(parts):
    message = " ".join(parts)

    assert all(content in message and 6 <= len(content) <= 300 for content in contents(message))


def test_the_held_out_messages_meet_the_aim():
    result = score(outcome for outcome in outcomes() if outcome.held_out)

    assert result.precision >= 0.9
    assert result.recall >= 0.7
