import math

import pytest

from hermes_holographic.remote.reranker import Reranker
from support.host import sql
from support.servers import FAULTS, cohere, hang, openai, tei

LOGITS = {"Monday": -4, "Tuesday": 6, "Wednesday": 9, "Thursday": -2, "Friday": 5}
FACTS = [f"The harbour ferry timetable changes on {day}" for day in LOGITS]
OTHERS = ["Ada plays chess", "Bram bakes rye bread", "Cleo teaches violin", "Dev grows leeks", "Enzo likes jazz"]
QUESTION = "When does the harbour ferry timetable change?"
BEST_FIRST = [3, 2, 5, 4, 1]
SECRET = "the harbour ferry password is " + "Tr0ub4dor" + "&3xyz"


def logit(text):
    return LOGITS.get(text.split()[-1], 0)


@pytest.fixture
def server(serve):
    return serve(cohere(logit))


@pytest.fixture
def offline(start):
    agent = start({"prefetch_repeat_turns": 0})
    for text in FACTS + OTHERS:
        agent.add(text)
    return agent


@pytest.fixture
def connect(start, server, offline):
    usual = {"rerank": True, "rerank_url": f"{server.url}/v1", "prefetch_repeat_turns": 0}
    return lambda **settings: start({**usual, **settings})


def recalled(agent, message=QUESTION):
    return [int(line.split()[1][1:]) for line in agent.recall(message).splitlines() if line.startswith("- #")]


def test_search_is_reordered_and_recall_also_loses_its_tail(offline, connect, server):
    agent = connect()
    assert sorted(recalled(offline)) == [1, 2, 3, 4, 5]
    assert agent.found(query=QUESTION) == BEST_FIRST
    assert agent.found(query=QUESTION, limit=1) == [3]
    assert recalled(agent) == [3, 2, 5]
    request = server.requests[-1]
    assert (request.path, sorted(request.body.pop("documents"))) == ("/v1/rerank", sorted(FACTS))
    assert request.body == {"model": "local-reranker", "query": QUESTION, "top_n": 5}
    assert agent.do("stats")["rerank"] == {"status": "ready", "model": "local-reranker"}


def test_the_window_and_the_scale(connect):
    assert recalled(connect(rerank_window=0)) == BEST_FIRST
    assert recalled(connect(rerank_window=0.9)) == [3, 2, 5, 4]
    assert recalled(connect(rerank_scale="unit")) == [3, 2]


def test_a_weight_blends_the_two_orders_and_cuts_nothing(offline, connect):
    sql(offline.path, "UPDATE facts SET trust_score = 1 WHERE fact_id = 1")
    assert recalled(connect(rerank_weight=0.2)) == [1, 3, 2, 5, 4]
    assert recalled(connect(rerank_weight=1)) == BEST_FIRST


def test_facts_that_were_not_sent_follow_the_others(offline, connect, server):
    order = offline.found(query=QUESTION)
    assert connect(rerank_top_k=3).found(query=QUESTION) == sorted(order[:3], key=BEST_FIRST.index) + order[3:]
    assert len(server.requests[0].body["documents"]) == 3


def test_text_embeddings_inference_is_recognised_once(offline, connect, server):
    server.answer = tei(logit)
    agent = connect()
    assert agent.found(query=QUESTION) == BEST_FIRST
    for number in range(40):
        sql(offline.path, "INSERT INTO facts (content) VALUES (?)", f"The harbour ferry timetable changes at {number}")
    assert len(agent.found(query=QUESTION, limit=45)) == 45
    assert [len(request.body.get("texts", ())) for request in server.requests] == [0, 5, 32]
    assert server.requests[-1].body["raw_scores"] is True


def test_a_key_is_sent_only_if_its_variable_is_named(connect, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not-this-one")
    monkeypatch.setenv("RERANK_KEY", "sesame")
    recalled(connect())
    recalled(connect(rerank_key_env="RERANK_KEY"))
    assert [request.headers.get("Authorization") for request in server.requests] == [None, "Bearer sesame"]


def test_what_is_never_sent(offline, connect, server):
    agent = connect()
    for query in ("violin", f"{QUESTION} {SECRET}", f"{QUESTION} " * 12):
        assert agent.found(query=query)
        agent.recall(query)
    assert server.requests == []

    sql(offline.path, "INSERT INTO facts (content) VALUES (?), (?)", SECRET, "harbour ferry timetable " * 90)
    assert agent.found(query=QUESTION)[-1] == 11
    assert "Tr0ub4dor" not in server.received
    assert max(map(len, server.requests[0].body["documents"])) == 1000 - len(QUESTION)


def results(change):
    return lambda exchange: change(cohere(logit)(exchange)["results"])


BAD_SCORES = {
    "a bare list": results(lambda found: found),
    "too few": results(lambda found: {"results": found[1:]}),
    "one twice": results(lambda found: {"results": [found[1], *found[1:]]}),
    "NaN": results(lambda found: {"results": [{**result, "relevance_score": math.nan} for result in found]}),
    "strings": results(lambda found: {"results": [{**result, "relevance_score": "1"} for result in found]}),
}


@pytest.mark.parametrize("fault", [*FAULTS, *BAD_SCORES])
def test_a_fault_gives_the_offline_result_and_a_pause(offline, connect, server, end_pause, fault):
    server.answer, words = FAULTS.get(fault) or (BAD_SCORES[fault], "one score for each")
    agent = connect(rerank_timeout=0.5)
    assert agent.recall(QUESTION) == offline.recall(QUESTION) != ""
    asked = len(server.requests)
    assert agent.found(query=QUESTION) == offline.found(query=QUESTION)
    assert len(server.requests) == asked
    assert words in agent.do("stats")["rerank"]["status"]

    server.answer = cohere(logit)
    end_pause()
    recalled(agent)
    assert agent.do("stats")["rerank"]["status"] == "ready"


def test_a_slow_reranker_is_sent_fewer_facts(connect, server, end_pause):
    server.answer = hang
    agent = connect(rerank_timeout=0.5)
    recalled(agent)
    server.answer = cohere(logit)
    end_pause()
    assert len(recalled(agent)) == 5
    assert [len(request.body["documents"]) for request in server.requests] == [5, 2]


def test_both_calls_together_fit_hermes_limit(connect, serve, monkeypatch):
    allowed = []
    monkeypatch.setattr(Reranker, "score", lambda self, query, documents, seconds: allowed.append(seconds) or [])
    recalled(connect(rerank_timeout=10))
    recalled(connect(rerank_timeout=10, embeddings="on", embedding_url=serve(openai).url, embedding_timeout=6))
    assert allowed == [7.5, 1.5]


def test_the_journal_traces_the_reranking(connect):
    agent = connect(experience=True, experience_trace=True)
    attempt = agent.recall(QUESTION).split()[-1]
    stages = agent.do("explain", "fact_experience", attempt_id=attempt)["stages"]
    sizes = {stage["stage"]: len(stage["facts"]) for stage in stages}
    assert (sizes["rerank_union"], sizes["rerank_window_admitted"]) == (5, 3)


@pytest.mark.parametrize("key", ["rerank_model", "rerank_key_env"])
def test_a_blank_setting_turns_reranking_off(offline, connect, server, key):
    agent = connect(**{key: ""})
    assert (recalled(agent), server.requests) == (recalled(offline), [])
    assert agent.do("stats")["rerank"] == {"status": f"unavailable: {key} is blank or cannot be read"}
