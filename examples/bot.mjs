// Plays one battle over the WebSocket, and prints `won`, `lost` or `drew`: node bot.mjs HOST:PORT NAME
// It needs Node 22, or Node 20 with --experimental-websocket.

const [address = "127.0.0.1:7151", name = "Bot"] = process.argv.slice(2);
const socket = new WebSocket(`ws://${address}/ws`);
let seat = 0;

/** @param {object} message */
function send(message) {
  socket.send(JSON.stringify(message));
}

/** The strategy. @param {{ kind: string, switch: number[] }} request */
function answer(request) {
  if (request.kind === "order") return { type: "order", slots: [1, 2, 3, 4, 5, 6] };
  if (request.kind === "replace") return { type: "switch", slot: request.switch[0] };
  return { type: "attack" };
}

socket.onopen = () => send({ type: "hello", name });
socket.onerror = () => console.error(`cannot reach ${address}`);
socket.onmessage = (frame) => {
  const message = JSON.parse(frame.data);
  if (message.type === "welcome") send({ type: "join" });
  if (message.type === "matched") seat = message.seat;
  if (message.type === "request") send({ ...answer(message), id: message.id });
  if (message.type === "error") throw new Error(message.message);
  if (message.type === "ended") {
    console.log(message.winners.includes(seat) ? "won" : message.winners.length > 0 ? "lost" : "drew");
    socket.close();
  }
};
