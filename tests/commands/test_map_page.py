"""The page in real Chromium."""

import json
import shlex
import sqlite3
from contextlib import closing

import pytest

from hermes_holographic.bench.workload import make_facts, own_corpus
from support.browser import DOWN, ENTER, ESCAPE, RIGHT, Browser
from support.commands import holographic
from support.host import sql

PICTURE = "return document.querySelector('canvas').toDataURL()"
INKED_SHARE = """
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, at) => at % 4 === 3 && value).length / (data.length / 4);
"""


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with closing(Browser(tmp_path_factory.mktemp("chromium"))) as browser:
        yield browser


@pytest.fixture
def show(chromium, home):
    """Makes the map and opens it. Whatever the test then does, the page must ask for nothing and not fail."""
    page = home / "map.html"

    def opened(scheme="light"):
        assert holographic("map", page, home=home).status == 0
        chromium.prefer(scheme)
        chromium.open(page)
        return chromium

    yield opened
    assert {url for url in chromium.requests() if not url.startswith("data:")} == {page.as_uri()}
    assert chromium.complaints() == []


@pytest.fixture
def farm(agent):
    wage = agent.add("Sadie Nguyen earns $26 an hour", entities=["Sadie Nguyen"])
    agent.do("change", fact_id=wage, content="Sadie Nguyen earns $82 an hour")
    agent.do("correct", fact_id=wage, content="Sadie Nguyen earns $28 an hour")
    agent.add("Fresh chèvre is made on Mondays")
    agent.add("The bulk tank holds 400 gallons")
    agent.add("The bulk tank holds 600 gallons")
    agent.do("update", fact_id=agent.add("The barn roof leaks"), trust_delta=-0.3)
    return agent


def test_search_ignores_case_and_accents_and_reads_past_wordings(farm, show):
    page = show()
    assert len(page.texts("#list .row")) == 5

    page.press("/CHEVRE mond")
    assert page.texts("#list mark") == ["chèvre", "Mond"]
    page.press(ESCAPE + "$26")
    assert page.texts("#list .text") == ["Sadie Nguyen earns $28 an hour"]
    page.press(ESCAPE + "#5")
    assert page.texts("#list .text") == ["The barn roof leaks"]
    page.press("x")
    assert page.texts("#list strong") == ["Nothing matches"]


def test_the_keyboard_reaches_a_history_and_comes_back(farm, show):
    page = show()

    page.press("/sadie" + DOWN + ENTER)

    assert page.texts(".history p") == [
        "Sadie Nguyen earns $28 an hour",
        "A wording that was corrected",
        "Sadie Nguyen earns $26 an hour",
    ]
    assert page.run("return document.activeElement.id") == "detail"
    page.press(ESCAPE)
    assert page.texts("#detail") == []
    assert "Sadie Nguyen" in page.run("return document.activeElement.textContent")


def test_conflicts_and_weak_facts_have_their_tabs(farm, show):
    page = show()

    page.click("#tab-conflicts")
    assert page.texts(".pair mark") == ["400", "600"]
    page.press(RIGHT)
    assert page.texts("#list .text, #list .flag") == ["The barn roof leaks", "Low trust"]


def test_a_name_leads_to_its_facts_and_back(farm, show):
    page = show()
    page.press("/#1" + ENTER)

    page.click("#detail .chip")
    assert page.texts("#detail h2, #detail .row .text") == ["Sadie Nguyen", "Sadie Nguyen earns $28 an hour"]
    page.back()
    assert page.texts("#detail h2") == ["Sadie Nguyen earns $28 an hour"]


def test_the_command_that_the_page_hands_over_works(farm, show):
    page = show()
    page.press("/roof" + ENTER)

    page.click("#detail .chips:last-of-type .chip:last-child")

    program, *arguments = shlex.split(page.texts("#detail code")[0])
    assert (program, holographic(*arguments, home=farm.home, typed="y\n").status) == ("holographic", 0)
    assert list(farm.facts()) == [4, 3, 2, 1]


def test_the_graph_answers_the_mouse(agent, show):
    agent.add("Sadie Nguyen makes the cheese")
    agent.add("Sadie Nguyen is away in February")
    page = show()
    box = page.run("return document.querySelector('canvas').getBoundingClientRect().toJSON()")
    x, y = round(box["x"] + box["width"] / 2), round(box["height"] / 2) - 32

    page.point(x, y)
    assert page.texts("#tip") == ["Sadie Nguyen2 facts"]
    page.point(x, y, drag_to=(x - 200, y + 100))
    page.point(x, y, click=True)
    assert page.texts("#detail h2") == []
    page.point(x - 200, y + 100, click=True)
    assert page.texts("#detail h2") == ["Sadie Nguyen"]


def test_stored_text_stays_text(agent, show):
    texts = [
        "</script><script>document.title = 'ran'</script>",
        "<b onmouseover=\"document.title = 'ran'\">bold</b> &amp; <!-- $script ${data} {}",
        "שלום <style>body { display: none }</style> \U0001f600",
    ]
    agent.add("The shed is locked", entities=["<u>Shed</u> Co"])
    sql(agent.path, "UPDATE entities SET name = '<u>Shed</u>', entity_type = 'declared'")
    for text in texts:
        sql(agent.path, "INSERT INTO facts (content, category, tags) VALUES (?, '<i>a</i>', '<s>b</s>')", text)
    page = show()
    elements = "return document.querySelectorAll('script, style, u, i, s, [onmouseover]').length"

    assert sorted(page.texts("#list .text")) == sorted([*texts, "The shed is locked"])
    page.press("/")
    for fact_id, text in enumerate(texts, 2):
        page.press(f"#{fact_id}{ENTER}")
        assert page.texts("#detail h2") == [text]
        assert page.run(elements) == 3
        page.press(ESCAPE * 2)
    assert page.run("return document.title") == "Memory map"


def test_the_policy_lets_nothing_else_load_or_run(farm, show):
    page = show()

    assert page.run("return fetch('data:,hello').then(() => 'loaded', () => 'refused')") == "refused"
    assert page.run("try { document.body.innerHTML = '<b></b>' } catch (error) { return error.name }") == "TypeError"
    assert "Content Security Policy" in json.dumps(page.complaints())


def test_it_follows_the_system_theme_and_has_a_switch(farm, show):
    page = show("dark")
    scheme = "return getComputedStyle(document.documentElement).colorScheme"
    assert page.run(scheme) == "dark"
    dark = page.run(PICTURE)

    page.click("#theme")

    assert page.run(scheme) == "light"
    assert page.run(PICTURE) != dark


def test_an_empty_memory_says_how_to_begin_and_no_store_is_made(show, home):
    page = show()
    page.press("+0")

    assert page.texts("#blank h2, #list strong") == ["No facts yet", "Nothing to draw yet"]
    assert not (home / "memory_store.db").exists()


def test_five_thousand_facts_are_drawn_listed_by_the_page_and_found(agent, show):
    agent.add("The zeppelin is moored in the orchard")
    with closing(sqlite3.connect(agent.path)) as db, db:
        db.executemany("INSERT INTO facts (content) VALUES (?)", zip(make_facts(own_corpus(), 5000)))
    page = show()

    assert page.run(INKED_SHARE) > 0.1
    assert len(page.texts("#list .row")) == 60
    page.click(".more")
    assert len(page.texts("#list .row")) == 120
    page.press("/zeppelin" + ENTER)
    assert page.texts("#detail h2") == ["The zeppelin is moored in the orchard"]
