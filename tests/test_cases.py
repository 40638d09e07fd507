"""Black-box cases of faults that memories are known for, and of basic promises: samples/cases.json."""

import json

import pytest

from support.host import SAMPLES

CASES = json.loads((SAMPLES / "cases.json").read_text(encoding="utf-8"))


def strings_in(value):
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in strings_in(item)]
    return [value] if isinstance(value, str) else []


def resolved(value, bound):
    if isinstance(value, dict):
        return {key: resolved(item, bound) for key, item in value.items()}
    if isinstance(value, list):
        return [resolved(item, bound) for item in value]
    return bound.get(value, value)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, start):
    agent, bound = start(case.get("config", {})), {}
    for step in case["steps"]:
        shown = ""
        if "tool" in step:
            reply = json.loads(agent.provider.handle_tool_call(step["tool"], resolved(step.get("args", {}), bound)))
            assert step.get("ok", "error" not in reply) == ("error" not in reply), (step, reply)
            if "as" in step:
                bound |= {f"${step['as']}": reply["fact_id"], f"${{{step['as']}}}": str(reply["fact_id"])}
            shown = "\n".join([json.dumps(reply, ensure_ascii=False), *strings_in(reply)])
        elif "prefetch" in step:
            shown = agent.recall(step["prefetch"])
            assert step.get("empty", not shown) == (not shown), (step, shown)
        elif "turn" in step:
            agent.sync(step["turn"][0])
        elif "session_end" in step:
            agent.provider.on_session_end(step["session_end"])
        elif "memory_write" in step:
            agent.provider.on_memory_write(*step["memory_write"])
        else:
            agent.close()
            agent = start(step["restart"].get("config"), **step["restart"].get("init", {}))
        assert [text for text in step.get("has", []) if text not in shown] == [], (step, shown)
        assert [text for text in step.get("lacks", []) if text in shown] == [], (step, shown)
