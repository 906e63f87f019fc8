// «Um bot para o Batalha. Mude a função choose, e teste na pasta dele com:
//     batalha contest Eu=. easy normal --out resultados
// Tudo o que você escrever com console.log aparece na sua página, ao lado de cada turno.¦A bot for Batalha.
// Change the function choose, and try it in its folder with:
//     batalha contest Me=. easy normal --out results
// Whatever you write with console.log is shown on your page, beside each turn.»

/**
 * «O slot vai de 1 a 6.¦A slot is from 1 to 6.»
 * @typedef {{ slot: number, name: string, element: string, hp: number, max_hp: number, attack: number, defense: number }} Pokemon
 */

// «A ordem do time, pelas posições na lista de espécies.¦The team's order, by places in the roster.»
const TEAM = [1, 2, 3, 4, 5, 6];
/** @type {Record<string, string>} «Cada elemento causa o dobro de dano em um outro.¦Each element deals double damage to one other.» */
const BEATS = { water: "fire", fire: "grass", grass: "water" };

/**
 * «Devolva mine para atacar, ou um de bench para trocar. Trocar gasta o turno, a não ser que mine tenha sido
 * derrotado.¦Return mine to attack, or one of bench to switch. A switch takes the turn, unless mine has fainted.»
 * @param {Pokemon} mine @param {Pokemon} foe @param {Pokemon[]} bench
 */
function choose(mine, foe, bench) {
  const strong = bench.find((pokemon) => beats(pokemon, foe));
  if (strong && (mine.hp === 0 || beats(foe, mine))) {
    console.log("«Troco: tem vantagem¦I switch: the advantage is with»", describe(strong));
    return strong;
  }
  if (mine.hp === 0 && bench[0]) {
    console.log("«Ninguém tem vantagem, então entra¦Nobody has the advantage, so in comes»", describe(bench[0]));
    return bench[0];
  }
  console.log("«Ataco: não vejo troca melhor¦I attack: I see no better switch»");
  return mine;
}

/** @param {Pokemon} one @param {Pokemon} other */
function beats(one, other) {
  return BEATS[one.element] === other.element;
}

/** @param {Pokemon} pokemon */
function describe(pokemon) {
  return `${pokemon.name} (${pokemon.element}, ${pokemon.hp} HP)`;
}

// «Daqui para baixo é a conversa com o Batalha.¦From here on, it is the conversation with Batalha.»

/** @param {{ kind: string, switch: number[], state: any }} request */
function answer(request) {
  if (request.kind === "order") return { type: "order", slots: TEAM };
  const { me, foe: other } = request.state;
  const mine = { ...me.team[me.active - 1], slot: me.active };
  const foe = { ...other.team[other.active - 1], slot: other.active };
  const bench = request.switch.map((slot) => ({ ...me.team[slot - 1], slot }));
  console.log(describe(mine), "«contra¦against»", describe(foe));
  const chosen = choose(mine, foe, bench);
  return chosen === mine ? { type: "attack" } : { type: "switch", slot: chosen.slot };
}

import("node:readline").then(async ({ createInterface }) => {
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "request") console.log(JSON.stringify(answer(message)));
  }
});
