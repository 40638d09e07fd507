import pytest

from hermes_holographic.bench import signals
from hermes_holographic.bench.recall import percentages
from hermes_holographic.bench.sets import ASSISTANT, read_set
from hermes_holographic.recall import gate
from hermes_holographic.scripts import fit_gate

BROTHER = "User's brother Anselm lives in Porto."
DENTIST = "User's dentist is Dr Okafor on Quay Street."
BOILER = "The boiler is serviced every October."
ROUTER = "The router is in the hall cupboard."


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("do I have any siblings?", [BROTHER]),
        ("who is my dentsit", [DENTIST]),
        ("¿dónde vive mi hermano?", [BROTHER]),
        ("when is the boiler due?", [BOILER]),
        ("where's the router?", [ROUTER]),
        ("good morning!", []),
        ("write a haiku about rain", []),
        ("explain how a router forwards packets", []),
        ("why is the sky blue?", []),
        ("who wrote The Brothers Karamazov?", []),
    ],
)
def test_a_question_about_the_users_life_is_answered_and_a_general_one_is_not(household, message, expected):
    assert household.recalled(message) == expected


def test_a_store_of_one_fact_is_enough(shelf):
    shelf.add(BROTHER)
    assert (shelf.recalled("do I have any siblings?"), shelf.recalled("tell me a joke")) == ([BROTHER], [])


@pytest.mark.parametrize(
    "message",
    [
        "Who is my dentist? And where is the router?",
        "who's my dentist and where's the router",
        "where is the router, also remind me who my dentist is",
    ],
)
def test_each_of_two_questions_gets_its_answer(household, message):
    assert set(household.recalled(message)) == {DENTIST, ROUTER}


@pytest.mark.parametrize("shape", ["{paste}\n\n{question}", "{question}\n\n{paste}"])
@pytest.mark.parametrize("lines", [12, 5000])
def test_a_question_is_not_drowned_by_a_paste(household, shape, lines):
    words = ["scheduler", "worker", "socket", "parser", "mutex", "buffer", "kernel"]
    paste = "\n".join(f"12:{n:02} WARN {words[n % 7]} stalled behind {words[n % 5]} id={n}" for n in range(lines))
    assert household.recalled(shape.format(paste=paste, question="where did we put the router?")) == [ROUTER]


class TestFollowUps:
    ATLAS, ORION = "If the Atlas launch slips, tell Dana.", "If the Orion launch slips, tell Piet."

    @pytest.fixture(autouse=True)
    def projects(self, household):
        household.add(self.ATLAS, self.ORION, "Atlas is due on 4 May.", "Anselm's birthday is 2 April.")

    @pytest.mark.parametrize(("project", "expected"), [("Atlas", ATLAS), ("Orion", ORION)])
    def test_the_subject_is_borrowed_from_the_turn_before(self, household, project, expected):
        assert household.recalled("and who do I tell if it slips?", previous=f"[Ann] how is {project} going?") == [
            expected
        ]

    def test_a_new_subject_that_meets_the_last_answer_in_passing_borrows_nothing(self, household):
        assert household.recalled("why do rockets launch eastwards?", previous="what if Atlas slips?") == []

    def test_a_quote_gives_the_subject(self, household):
        message = '[Replying to: "Orion looks shaky"]\n\nwho do I tell if it slips?'
        assert household.recalled(message, previous="how is Atlas going?") == [self.ORION]

    def test_a_bare_question_about_a_quote_is_about_the_quote(self, household):
        assert household.recalled('[Replying to: "The boiler gets serviced in June"]\n\nis that true?') == [BOILER]

    @pytest.mark.parametrize(
        ("message", "expected"),
        [
            ("who is my dentist?", [DENTIST]),
            ("thanks!", []),
            ("when is Anselm's birthday?", ["Anselm's birthday is 2 April."]),
        ],
    )
    def test_a_message_with_its_own_subject_borrows_nothing(self, household, message, expected):
        assert household.recalled(message, previous="where does Anselm live?") == expected


def test_a_higher_min_coverage_recalls_less(household):
    messages = ["who is my dentist?", "any pets?", "is tea healthy?", "explain how a router forwards packets"]
    counts = [sum(len(household.recalled(text, prefetch_min_coverage=c)) for text in messages) for c in (0, 0.3, 1)]
    assert counts[0] > counts[1] > counts[2]


def test_the_gate_holds_on_a_set_that_it_was_not_fitted_on():
    (store,) = read_set(ASSISTANT)
    index = signals.index_of(signals.entries_for(store.facts))
    figures, plain = (
        percentages(signals.examine(index, store.queries, v)) for v in ("everything", "exact words alone")
    )
    floors = {"found": 90, "recalled": 80, "quiet": 86, "precision": 60}
    assert {metric: figures[metric] for metric in floors if figures[metric] < floors[metric]} == {}
    assert figures["recalled"] > plain["recalled"] + 20


def test_fitting_recovers_the_odds_of_its_examples():
    examples = [((0.0,), n % 10 == 0) for n in range(2000)] + [((1.0,), n % 10 != 0) for n in range(2000)]
    model = fit_gate.fit_model(examples)
    assert [gate.sigmoid(model.odds((value,))) for value in (0, 1)] == pytest.approx([0.1, 0.9], abs=0.01)
    weights = fit_gate.fit_cues([({"my": 1.0, "is": 1.0}, True), ({"why": 1.0, "is": 1.0}, False)] * 20)
    assert weights["my"] > 1 > abs(weights["is"]) > -1 > weights["why"]
