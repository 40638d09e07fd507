"""Stores a few facts through the real provider, in a temporary home, and shows what each message recalls."""

from __future__ import annotations

import json
import tempfile

from ..provider import HolographicProvider

FACTS = (
    "User's brother Tomas is a vet in Ghent",
    "User is allergic to walnuts",
    "User has a beagle called Biscuit",
    "Host pve-02 runs the media containers",
    "The Kubernetes cluster has three worker nodes",
    "User's dentist is Dr Okonjo on Mill Lane",
    "Rent for the flat is due on the 3rd of each month",
    "用户的女儿每周六上午上钢琴课",
)
MESSAGES = (
    ("other words", "do I have any siblings?"),
    ("a kind of thing", "what's my dog's name?"),
    ("a misspelling", "how big is the kuberentes cluster?"),
    ("an identifier", "anything important on pve-02?"),
    ("another language", "¿quién es mi dentista?"),
    ("no spaces", "我女儿的钢琴课是什么时候？"),
    ("small talk", "good morning!"),
    ("nothing personal", "write a haiku about rain"),
)


def main() -> None:
    provider = HolographicProvider()
    with tempfile.TemporaryDirectory() as home:
        provider.initialize("demo", hermes_home=home, platform="cli")
        print("Stored:")
        for content in FACTS:
            reply = json.loads(provider.handle_tool_call("fact_store", {"action": "add", "content": content}))
            print(f"  #{reply['fact_id']} {content}")
        for number, (what, message) in enumerate(MESSAGES):
            lines = provider.prefetch(message, session_id=f"conversation {number}").splitlines()[1:]
            print(f"\n> {message}  ({what})", *(lines or ["(nothing)"]), sep="\n  ")
        provider.shutdown()


if __name__ == "__main__":
    main()
