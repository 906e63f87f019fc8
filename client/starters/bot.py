# «Um bot para o Batalha. Mude a função choose, e teste na pasta dele com:
#     batalha contest Eu=. easy normal --out resultados
# Tudo o que você escrever com print aparece na sua página, ao lado de cada turno.¦A bot for Batalha.
# Change the function choose, and try it in its folder with:
#     batalha contest Me=. easy normal --out results
# Whatever you print is shown on your page, beside each turn.»

import json
import sys
from typing import Any

# «Tem slot (de 1 a 6), name, element, hp, max_hp, attack e defense.¦It has slot (1 to 6), name, element,
# hp, max_hp, attack and defense.»
Pokemon = dict[str, Any]

# «A ordem do time, pelas posições na lista de espécies.¦The team's order, by places in the roster.»
TEAM = [1, 2, 3, 4, 5, 6]
# «Cada elemento causa o dobro de dano em um outro.¦Each element deals double damage to one other.»
BEATS = {"water": "fire", "fire": "grass", "grass": "water"}


def choose(mine: Pokemon, foe: Pokemon, bench: list[Pokemon]) -> Pokemon:
    # «Devolva mine para atacar, ou um de bench para trocar. Trocar gasta o turno, a não ser que mine tenha
    # sido derrotado.¦Return mine to attack, or one of bench to switch. A switch takes the turn, unless mine
    # has fainted.»
    strong = [pokemon for pokemon in bench if beats(pokemon, foe)]
    if strong and (mine["hp"] == 0 or beats(foe, mine)):
        print("«Troco: tem vantagem¦I switch: the advantage is with»", describe(strong[0]))
        return strong[0]
    if mine["hp"] == 0:
        print("«Ninguém tem vantagem, então entra¦Nobody has the advantage, so in comes»", describe(bench[0]))
        return bench[0]
    print("«Ataco: não vejo troca melhor¦I attack: I see no better switch»")
    return mine


def beats(one: Pokemon, other: Pokemon) -> bool:
    return bool(BEATS[one["element"]] == other["element"])


def describe(pokemon: Pokemon) -> str:
    return f"{pokemon['name']} ({pokemon['element']}, {pokemon['hp']} HP)"


# «Daqui para baixo é a conversa com o Batalha.¦From here on, it is the conversation with Batalha.»
def answer(request: dict[str, Any]) -> dict[str, Any]:
    if request["kind"] == "order":
        return {"type": "order", "slots": TEAM}
    me, other = request["state"]["me"], request["state"]["foe"]
    team = [{**pokemon, "slot": slot} for slot, pokemon in enumerate(me["team"], start=1)]
    mine, foe = team[me["active"] - 1], {**other["team"][other["active"] - 1], "slot": other["active"]}
    print(describe(mine), "«contra¦against»", describe(foe))
    chosen = choose(mine, foe, [team[slot - 1] for slot in request["switch"]])
    return {"type": "attack"} if chosen is mine else {"type": "switch", "slot": chosen["slot"]}


for message in map(json.loads, sys.stdin):
    if message["type"] == "request":
        print(json.dumps(answer(message)), flush=True)
