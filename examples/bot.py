"""Plays one battle, and prints how it went: python3 bot.py HOST:PORT NAME"""

import json
import socket
import sys
from typing import Any

Message = dict[str, Any]


def answer(request: Message) -> Message:
    """The strategy: lead with the strongest attackers, and never switch by choice."""
    if request["kind"] == "order":
        attack = {n: species["attack"] for n, species in enumerate(request["roster"], 1)}
        return {"type": "order", "slots": sorted(attack, key=lambda n: -attack[n])[:6]}
    if request["kind"] == "replace":
        return {"type": "switch", "slot": request["switch"][0]}
    return {"type": "attack"}


def play(host: str, port: int, name: str) -> str:
    with socket.create_connection((host, port)) as server:

        def send(message: Message) -> None:
            server.sendall(json.dumps(message).encode() + b"\n")

        send({"type": "hello", "name": name})
        for line in server.makefile(encoding="utf-8"):
            message = json.loads(line)
            if message["type"] == "welcome":
                send({"type": "join"})
            elif message["type"] == "matched":
                seat = message["seat"]
            elif message["type"] == "request":
                send(answer(message) | {"id": message["id"]})
            elif message["type"] == "ended":
                winners = message["winners"]
                return "won" if seat in winners else "lost" if winners else "drew"
            elif message["type"] == "error":
                sys.exit(f"{message['code']}: {message['message']}")
    sys.exit("the server closed the connection")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    host, _, port = sys.argv[1].rpartition(":")
    print(play(host.strip("[]"), int(port), sys.argv[2]))
