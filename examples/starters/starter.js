// A first bot: it always attacks. Try it with: batalha contest starter.js easy

/** @param {{ kind: string, switch: number[] }} request */
function answer(request) {
  if (request.kind === "order") return { type: "order", slots: [1, 2, 3, 4, 5, 6] };
  if (request.kind === "replace") return { type: "switch", slot: request.switch[0] };
  return { type: "attack" };
}

import("node:readline").then(async ({ createInterface }) => {
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "request") console.log(JSON.stringify(answer(message)));
  }
});
