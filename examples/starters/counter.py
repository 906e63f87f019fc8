"""Looks at the state of the battle, and brings in an element that beats the foe's."""

import json
import sys
from typing import Any

BEATS = {"water": "fire", "fire": "grass", "grass": "water"}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    if request["kind"] == "order":
        return {"type": "order", "slots": [1, 2, 3, 4, 5, 6]}
    me, foe = request["state"]["me"], request["state"]["foe"]
    target = foe["team"][foe["active"] - 1]  # Slots count from 1, and lists from 0.
    strong = [slot for slot in range(1, 7) if BEATS[me["team"][slot - 1]["element"]] == target["element"]]
    choices = [slot for slot in request["switch"] if slot in strong]
    if request["kind"] == "replace":
        return {"type": "switch", "slot": (choices or request["switch"])[0]}
    return {"type": "attack"}


for message in map(json.loads, sys.stdin):
    if message["type"] == "request":
        print(json.dumps(answer(message)))
