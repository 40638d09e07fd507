"""The MCP server, as a process of its own, against the SDK's client."""

import asyncio
import json
import signal
import subprocess
import sys

import pytest

from support.commands import PROGRAM, holographic
from support.host import write_config

mcp = pytest.importorskip("mcp", reason="the MCP server is an extra")


def converse(home, calls, *options):
    """The tools on offer as the protocol has them, and each call's text and whether it failed."""

    async def talk():
        server = mcp.StdioServerParameters(
            command=PROGRAM[0], args=[*PROGRAM[1:], "mcp", "--home", str(home), *options]
        )
        async with mcp.stdio_client(server) as streams, mcp.ClientSession(*streams) as client:
            await client.initialize()
            tools = (await client.list_tools()).model_dump(by_alias=True)["tools"]
            results = [(await client.call_tool(*call)).model_dump(by_alias=True) for call in calls]
        return tools, [(result["content"][0]["text"], result["isError"]) for result in results]

    return asyncio.run(talk())


def test_a_client_shares_the_agents_memory_and_its_rules(home, agent):
    agent.add("The staging database listens on port 6543")

    tools, (recalled, quiet, added, rated, *failures) = converse(
        home,
        [
            ("recall", {"message": "Which port does the staging database use?"}),
            ("recall", {"message": "thanks!"}),
            ("fact_store", {"action": "add", "content": "小文喜欢绿茶"}),
            ("fact_feedback", {"action": "helpful", "fact_id": "1"}),
            ("fact_store", {"action": "add", "content": "My router password is Xk29-fjq0Lm"}),
            ("recall", {}),
            ("fact_shop", {}),
        ],
    )

    offered = {schema["name"]: schema["parameters"] for schema in agent.provider.get_tool_schemas()}
    assert {tool["name"]: tool["inputSchema"] for tool in tools if tool["name"] != "recall"} == offered
    assert "#1 [0.5] The staging database listens on port 6543" in recalled[0]
    assert quiet == ("No stored fact bears on that.", False)
    assert [failed for _, failed in (recalled, added, rated)] == [False] * 3
    assert [json.loads(text)["code"] for text, failed in failures if failed] == [
        "screened",
        "missing_argument",
        "unknown_tool",
    ]
    facts = agent.facts()
    assert (facts[2]["content"], facts[2]["source"]["platform"]) == ("小文喜欢绿茶", "mcp")
    assert (facts[1]["retrieval_count"], facts[1]["helpful_count"]) == (1, 1)


def test_a_read_only_server_refuses_writes(home):
    calls = [("fact_store", {"action": "add", "content": "Ana drinks tea"}), ("fact_store", {"action": "list"})]

    _, ((refusal, failed), (listing, _)) = converse(home, calls, "--read-only")

    assert (json.loads(refusal)["code"], failed, json.loads(listing)["total"]) == ("read_only", True, 0)
    assert list(home.iterdir()) == []


def test_ctrl_c_ends_the_server_quietly(home):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "mcp", "--home", home], **pipes) as server:
        server.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        server.stdin.flush()
        assert json.loads(server.stdout.readline())["id"] == 1

        server.send_signal(signal.SIGINT)

        assert (server.wait(timeout=30), server.stderr.read()) == (-signal.SIGINT, b"")
    assert list(home.iterdir()) == []


def test_the_server_says_what_keeps_it_from_starting(home, monkeypatch):
    write_config(home, {"scope": "user"})
    assert "--user PLATFORM:ID" in holographic("mcp", home=home).err

    monkeypatch.setitem(sys.modules, "mcp", None)
    assert 'pip install ".[mcp]"' in holographic("mcp", home=home).err
