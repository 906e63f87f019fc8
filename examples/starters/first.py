import json
import sys

for message in map(json.loads, sys.stdin):
    if message.get("kind") == "order":
        print(json.dumps({"type": "order", "slots": [1, 2, 3, 4, 5, 6]}))
    elif message.get("kind") == "replace":
        print(json.dumps({"type": "switch", "slot": message["switch"][0]}))
    elif message.get("kind") == "action":
        print(json.dumps({"type": "attack"}))
