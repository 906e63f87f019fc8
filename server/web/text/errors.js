// What goes wrong. A refusal's entry has the name of its code.

/** @satisfies {Record<string, [string, string]>} */
export const ERRORS = {
  refused: ["O servidor recusou: {0}", "The server refused: {0}"],
  notSent: [
    "Sem conexão agora. Tente de novo quando ela voltar.",
    "There is no connection just now. Try again when it is back.",
  ],
  notSaved: ["Não foi possível salvar a planilha. Tente de novo.", "The spreadsheet could not be saved. Try again."],
  matchGone: ["O servidor não tem mais aquela partida.", "The server no longer has that match."],
  heldBack: [
    "Houve muitas tentativas erradas nesta rede. Esperando a vez de entrar…",
    "There have been many wrong guesses from this network. Waiting for a turn to come in…",
  ],
  noKeyHere: [
    "Esta página não aceita a chave do anfitrião aqui: sem https, outras pessoas na rede poderiam lê-la.",
    "This page does not take the host key here: without https, others on the network could read it.",
  ],
  whereToHost: [
    "Abra {0} no computador que roda o servidor. De outro, use batalha admin em um terminal, ou https com um certificado de verdade.",
    "Open {0} on the computer that runs the server. From another, use batalha admin in a terminal, or https with a real certificate.",
  ],
  badHostKey: ["Essa não é a chave do anfitrião deste servidor.", "That is not this server's host key."],

  hello_timeout: ["Ainda não foi possível entrar. Tentando de novo…", "Not in yet. Trying again…"],
  bad_name: [
    "Use um nome de 1 a 24 caracteres, sem nenhum invisível.",
    "Use a name of 1 to 24 characters, with no invisible one.",
  ],
  name_taken: [
    "Esse nome está em uso. Escolha outro ou, se é você, peça um código ao anfitrião.",
    "That name is in use. Choose another, or if it is you, ask the host for a code.",
  ],
  bad_key: [
    "Esse nome é registrado. Digite a chave dele, ou escolha outro.",
    "That name is registered. Type its key, or choose another.",
  ],
  bad_password: ["A senha não é essa. Peça ao anfitrião.", "That is not the password. Ask the host."],
  bad_code: [
    "Esse código não vale para esse nome. Peça outro ao anfitrião.",
    "That code is not good for that name. Ask the host for another.",
  ],
  banned: ["O anfitrião baniu esse nome.", "The host has banned that name."],
  locked: [
    "O anfitrião trancou o servidor: só entra quem já estava nele, com o mesmo nome.",
    "The host has locked the server: only those who were on it get in, under the same name.",
  ],
  kicked: ["O anfitrião tirou você do servidor.", "The host has removed you from the server."],
  server_full: ["O servidor está lotado. Tentando de novo…", "The server is full. Trying again…"],
  shutting_down: [
    "O servidor foi desligado. Esperando ele voltar…",
    "The server was shut down. Waiting for it to come back…",
  ],
  slow_down: ["Foi muita coisa em pouco tempo. Espere um instante.", "That was a lot in a short time. Wait a moment."],
  out_of_place: [
    "Isso não pode ser feito agora, ou já foi feito.",
    "That cannot be done now, or has been done already.",
  ],
  bad_option: [
    "Essa mesa não pode ser aberta. Confira o código e as opções.",
    "That table cannot be set up. Check the code and the options.",
  ],
  room_full: [
    "Já há uma partida nessa sala. Espere o fim dela, ou use outro código.",
    "A match is being played in that room. Wait for its end, or use another code.",
  ],
  no_such_match: ["O servidor não tem partida com esse número.", "The server has no match with that number."],
  no_such_player: ["O servidor não conhece ninguém com esse nome.", "The server knows nobody of that name."],
  not_available: ["Essa pessoa está ocupada, ou recusou há pouco.", "That person is busy, or said no a moment ago."],
  bad_text: ["O servidor não aceita esse texto. Tente outro.", "The server does not take that text. Try another."],
  no_chat: [
    "A conversa está desligada neste servidor, ou para você.",
    "Chat is turned off on this server, or for you.",
  ],
  tournament_full: ["O torneio está lotado.", "The tournament is full."],
  tls_required: [
    "Este servidor agora exige https. Recarregue a página.",
    "This server now requires https. Reload the page.",
  ],
};
