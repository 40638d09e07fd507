import pytest

from hermes_holographic.intake.dates import with_absolute_dates

TODAY = "2026-12-31"


@pytest.mark.parametrize(
    ("text", "dated"),
    [
        ("Tomorrow the plumber comes.", "Tomorrow (2027-01-01) the plumber comes."),
        ("It broke the day before yesterday.", "It broke the day before yesterday (2026-12-29)."),
        ("Вчера заказал, послезавтра привезут.", "Вчера (2026-12-30) заказал, послезавтра (2027-01-02) привезут."),
        ("Ann's flight and Bo's are today", "Ann's flight and Bo's are today (2026-12-31)"),
    ],
)
def test_a_nearby_day_gets_its_date_once(text, dated):
    assert with_absolute_dates(text, TODAY)[0] == dated
    assert with_absolute_dates(dated, "2030-01-01") == (dated, ())


def test_each_date_is_reported():
    assert with_absolute_dates("Due today, or tomorrow.", TODAY)[1] == ("today → 2026-12-31", "tomorrow → 2027-01-01")


@pytest.mark.parametrize(
    "text",
    [
        'Her motto is "start today".',
        "Run `date -d tomorrow` first.",
        "See https://a.example/?day=x&tomorrow and today.md",
        "User reads USA Today.",
        "Пользователь любит завтрак.",
        "x" * 990 + " today",
    ],
)
def test_quotes_code_names_and_full_texts_are_left_alone(text):
    assert with_absolute_dates(text, TODAY) == (text, ())
