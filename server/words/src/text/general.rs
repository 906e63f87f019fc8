//! What the client says whatever the game.

use batalha_protocol::{MatchId, Name};

catalogue! {
    pub enum Text<'a>;

    // Menus
    MenuLabs => "Laboratórios", "The labs";
    MenuGlori => "Jogar GLORI, o jogo de tabuleiro", "Play GLORI, the board game";
    MenuHostOrInvite => "Criar um servidor ou convidar um amigo", "Host, or invite a friend";
    MenuHost => "Criar um servidor na rede local e jogar", "Host on the local network, and play";
    MenuInvite => "Convidar um amigo pela internet", "Invite a friend over the internet";
    MenuHostOnly => "Criar um servidor sem jogar (para o projetor)", "Host without playing (for a projector)";
    MenuWatch => "Assistir a uma partida", "Watch a match";
    MenuReplay => "Rever uma partida salva", "Replay a saved match";
    MenuLocalRanking => "Ranking deste computador", "This computer's ranking";
    MenuLocalHistory => "Partidas deste computador", "This computer's matches";
    MenuServerRanking => "Ranking de um servidor", "A server's ranking";
    MenuRegister => "Registrar meu nome em um servidor", "Register my name on a server";
    Title => "BATALHA POKÉMON", "POKÉMON BATTLE";
    MenuSolo => "Jogar contra o computador", "Play against the computer";
    MenuLocal => "Jogar com alguém neste terminal", "Play with someone at this terminal";
    MenuJoin => "Entrar em um servidor", "Join a server";
    MenuMore => "Mais", "More";
    MenuOptions => "Opções da batalha", "Battle options";
    MenuOtherLanguage => "English", "Português";
    Quit => "Sair", "Leave";
    Back => "Voltar", "Back";
    Choice => "Escolha: ", "Choice: ";
    ChooseFrom(numbers: &'a str) =>
        "Opção inválida. Digite um destes números: {numbers}.",
        "Invalid choice. Type one of these numbers: {numbers}.";

    // Sitting down
    AnotherName => "Outro nome", "Another name";
    LeftOut =>
        "Outros sentaram antes, e nem todos daqui couberam na mesa.",
        "Others sat down first, and not everyone here got a seat.";
    ComputerNotSeated =>
        "O servidor não pôs o computador nesta mesa: os lugares dele ficam para pessoas.",
        "The server did not seat the computer at this table, so its seats are left for people.";
    StillWaiting =>
        "Ainda aguardando: a linha foi ignorada. Para sair, digite desistir.",
        "Still waiting: that line was dropped. To leave, type forfeit.";
    AskName => "Seu nome: ", "Your name: ";
    AskNameOfSeat(seat: usize) => "Nome do jogador {seat}: ", "Name of player {seat}: ";
    NameInUse(name: &'a Name) =>
        "O nome {name} já está em uso, talvez em outro terminal. Escolha outro.",
        "The name {name} is in use, perhaps in another terminal. Choose another.";
    ComputerName => "Computador", "Computer";
    AskAddress =>
        "Endereço do servidor ou convite (Enter para localhost): ",
        "The server's address or invitation (Enter for localhost): ";
    AskRoom =>
        "Código da sala (invente um, ou use o de quem vai jogar com você): ",
        "Room code (make one up, or use your opponent's): ";
    Connected(address: &'a str, name: &'a Name) =>
        "Conectado a {address} como {name}.", "Connected to {address} as {name}.";
    Encrypted(fingerprint: &'a str) =>
        "Conexão criptografada. Impressão digital do servidor: {fingerprint}",
        "The connection is encrypted. The server's fingerprint: {fingerprint}";
    NotEncrypted =>
        "Conexão SEM criptografia: quem está na mesma rede pode ler o que você envia.",
        "The connection is NOT encrypted: others on the network can read what you send.";
    WaitingForOpponent => "Aguardando um adversário...", "Waiting for an opponent...";
    WaitingForPlayers(count: usize) =>
        "Aguardando mais {count} jogadores...", "Waiting for {count} more players...";
    WaitingInRoom(code: &'a str) =>
        "Você está na sala {code}. Passe esse código a quem vai jogar.",
        "You are in room {code}. Give that code to whoever will play.";
    WaitingFor(names: &'a str) => "Aguardando a jogada de {names}...", "Waiting for {names} to move...";
    WaitingForRematch =>
        "Aguardando a resposta ao convite para jogar novamente...",
        "Waiting for an answer to your offer to play again...";
    NotAsked =>
        "Ainda não é a sua vez: a linha foi ignorada. Para sair, digite desistir.",
        "It is not your turn yet: that line was dropped. To give up, type forfeit.";
    ForfeitHint =>
        "Digite desistir para abandonar a partida, ou /chat TEXTO para conversar.",
        "Type forfeit to give up, or /chat TEXT to talk.";
    TurnOf(name: &'a str) => "TURNO DE {name}", "{name}'S TURN";

    // The end
    Winner(names: &'a str) => "Vencedor: {names}!", "Winner: {names}!";
    VictoryOf(names: &'a str) => "Vitória de {names}!", "Victory for {names}!";
    ComputerWins => "Vitória do Computador!", "Victory for Computer!";
    Score(score: &'a str) => "Placar: {score}", "Score: {score}";
    Draw => "Empate!", "It's a draw!";
    NoWinner => "Não há vencedor.", "There is no winner.";
    WhatNext => "E agora?", "What next?";
    ShowHistory => "Ver o histórico", "Read the history";
    History => "Histórico", "History";
    PlayAgain => "Jogar novamente", "Play again";
    NewOpponent => "Outro adversário", "Find another opponent";
    RematchOffered(name: &'a Name) => "{name} quer jogar novamente.", "{name} wants to play again.";
    OpponentLeft =>
        "Não haverá revanche: o adversário saiu ou a conexão caiu.",
        "There will be no rematch: your opponent left, or a connection dropped.";
    MatchNumber(id: MatchId) => "Partida {id}", "Match {id}";
    FreeToGo =>
        "Sua corrida acabou. Fique para assistir, ou digite desistir para sair sem perder nada.",
        "Your race is over. Stay to watch, or type forfeit to leave at no cost.";
    Analysis => "Análise", "Analysis";
    TurnNumber(number: u32) => "turno {number}", "turn {number}";
    MistakesTitle => "As decisões que mais custaram:", "The decisions that cost most:";
    NoMistakes => "Nenhuma decisão fez muita diferença.", "No decision made much difference.";
    LuckTitle => "A sorte de cada um nos ataques:", "Each side's luck in its attacks:";
    Estimates =>
        "As chances são estimativas, se os dois seguissem jogando como até ali.",
        "The chances are estimates, had both gone on playing as they had so far.";
    KeyOpenReplay => "ver no replay", "see it in the replay";
    Winners(names: &'a str) => "Vencedores: {names}!", "Winners: {names}!";

    // Coming back
    AwayWithTime(name: &'a Name, seconds: u64) =>
        "{name} perdeu a conexão e tem {seconds} s para voltar.",
        "{name} lost the connection, and has {seconds} s to come back.";
    Away(name: &'a Name) => "{name} perdeu a conexão.", "{name} lost the connection.";
    Reconnecting => "A conexão caiu. Reconectando…", "The connection dropped. Reconnecting…";
    LinkLost =>
        "A conexão caiu. Tentando reconectar... (Ctrl-C sai sem desistir)",
        "The connection dropped. Trying to reconnect... (Ctrl-C leaves, keeping your seat)";
    LinkShutDown =>
        "O servidor foi desligado. Tentando reconectar... (Ctrl-C sai sem desistir)",
        "The server shut down. Trying to reconnect... (Ctrl-C leaves, keeping your seat)";
    LinkBack => "Conexão restabelecida.", "The connection is back.";
    Returned(name: &'a Name) => "{name} voltou.", "{name} is back.";
    SecondsLeft(seconds: u64) =>
        "Restam {seconds} s para a sua jogada.", "You have {seconds} s left to move.";
    InterruptedGame => "PARTIDA INTERROMPIDA", "INTERRUPTED MATCH";
    ContinueAs(names: &'a str) => "Continuar como {names}?", "Continue as {names}?";
    SomeoneElse => "Não, entrar com outro nome", "No, join under another name";
    ContinueGame(names: &'a str) => "Continuar: {names}", "Continue: {names}";
    GiveUpAndStartAnother => "Desistir dela e começar outra", "Give it up and start another";
    Resumed => "Partida retomada.", "You are back in the match.";
    WentBack =>
        "O servidor voltou a um ponto anterior da partida, e ela segue daí.",
        "The server went back to an earlier point of the match, which goes on from there.";
    InterruptedGameKept(names: &'a str) =>
        "Há uma partida interrompida ({names}), que continua guardada.",
        "There is an interrupted match ({names}), which is still kept.";
    OtherGameRunning =>
        "Outra partida está em andamento neste computador.", "Another game is running on this computer.";
    LoadedDice => "A sorte desta partida foi escolhida.", "The luck in this match has been chosen.";
    CannotKeep(cause: &'a str) =>
        "Não é possível guardar partidas: {cause}", "Matches cannot be kept: {cause}";
    PlayingInMemory =>
        "Esta partida fica só na memória: não será guardada nem entra no ranking.",
        "This match is played in memory: it will not be kept or ranked.";
    SeatNotSaved(cause: &'a str) =>
        "Seu lugar não foi salvo ({cause}): se este programa fechar, não haverá como voltar.",
        "Your seat was not saved ({cause}): if this program closes, there is no way back.";

    // Records
    NoRanking => "Ninguém terminou uma partida ainda.", "Nobody has finished a match yet.";
    ColumnName => "Nome", "Name";
    ColumnPoints => "Pontos", "Points";
    ColumnWins => "Vitórias", "Wins";
    ColumnPlayed => "Partidas", "Played";
    NameRegistered(name: &'a Name) =>
        "O nome {name} é registrado. Escolha outro, ou entre com --key.",
        "The name {name} is registered. Choose another, or join with --key.";
    Registered(name: &'a Name, key: &'a str) =>
        "O nome {name} agora é seu. Em outra máquina, use: --key {key}",
        "The name {name} is now yours. On another machine, use: --key {key}";
    KeySaved =>
        "A chave foi salva neste computador e não será mostrada de novo.",
        "The key is saved on this computer, and will not be shown again.";
    KeyNotSaved(cause: &'a str) =>
        "A chave não pôde ser salva ({cause}). Anote-a agora.",
        "The key could not be saved ({cause}). Write it down now.";

    // The network
    PlayGloriWithAnyone => "Jogar GLORI com qualquer pessoa", "Play GLORI with anyone";
    SitWith(table: &'a str) => "Entrar nesta mesa:\n{table}", "Join this table:\n{table}";
    MatchesInterrupted(count: usize) =>
        "Partidas interrompidas: {count}. Elas continuam quando o servidor voltar.",
        "Matches interrupted: {count}. They go on when the server is back.";
    MatchesLost(count: usize) =>
        "Partidas perdidas, pois estavam só na memória: {count}.",
        "Matches lost, as they were only in memory: {count}.";
    Connecting(address: &'a str) => "Conectando a {address}...", "Connecting to {address}...";
    WaitingToGetIn =>
        "Houve tentativas erradas demais a partir deste endereço. Aguardando a vez de entrar...",
        "There have been too many wrong guesses from this address. Waiting for a turn to get in...";
    Servers => "Servidores", "Servers";
    Searching => "Procurando servidores na rede local...", "Searching the local network for servers...";
    NothingFound =>
        "Nenhum servidor se anunciou. A rede pode estar bloqueando a busca (multicast): digite o endereço que aparece na tela do anfitrião.",
        "No server has announced itself. The network may be blocking the search (multicast): type the address shown on the host's screen.";
    NotAnswering =>
        "O servidor não está respondendo. Feche qualquer programa que tenha aberto o banco de dados dele.",
        "The server is not answering. Close any program that has its database open.";
    TypeAddress => "Digitar um endereço ou colar um convite", "Type an address, or paste an invitation";
    ThisMachine => "Este computador", "This computer";
    LastUsed => "Último usado", "Last used";
    NoAnswerYet => "ainda sem resposta", "no answer yet";
    MatchCount(count: usize) => "Partidas em andamento: {count}", "Matches being played: {count}";
    IsWaiting(names: &'a str) => "À espera: {names}", "Waiting: {names}";
    Tables => "Mesas", "Tables";
    PrivateRoom => "Sala privada, com código", "A private room, by code";
    Matches => "Partidas", "Matches";
    Ranking => "Ranking", "Ranking";
    HostingAt(address: &'a str) => "Servidor: {address}", "Server: {address}";
    NoNetwork => "Este computador está sem rede", "This computer is on no network";
    HowToJoin => "Para jogar, digite:  batalha join", "To play, type:  batalha join";
    Fingerprint(digits: &'a str) =>
        "Impressão digital deste servidor:  {digits}", "This server's fingerprint:  {digits}";
    OrType(addresses: &'a str) =>
        "Se a busca não achar este servidor, o endereço é:  {addresses}",
        "If the search does not find this server, its address is:  {addresses}";
    StopServer => "Desligar o servidor", "Stop the server";
    Saving => "Salvando...", "Saving...";
    Stopping => "Desligando o servidor...", "Stopping the server...";
    StopServerTitle => "Desligar o servidor?", "Stop the server?";
    KeepHosting => "Deixar ligado", "Keep it running";
    StopsForEveryone =>
        "Todos que estiverem nele perdem a conexão.", "Everyone who is on it will be disconnected.";

    // Watching, chat and replays
    ReplayIncomplete(id: MatchId) =>
        "A partida {id} não terminou, e o replay salvo está incompleto.",
        "Match {id} has not ended, so the saved replay is incomplete.";
    Watching => "Assistindo", "Watching";
    WatchHint =>
        "Você está assistindo. /chat TEXTO fala com os outros espectadores.",
        "You are watching. /chat TEXT talks to the other watchers.";
    Chat => "Conversa", "Chat";
    ChatWithKey => "Conversa (c para ocultar)", "Chat (c to hide)";
    HistoryWithChatHidden => "Histórico (c: conversa)", "History (c: chat)";
    NobodyToChat => "Ainda não há partida em que conversar.", "There is no match to chat in yet.";
    SaveReplay => "Salvar o replay", "Save the replay";
    ReplaySaved(path: &'a str) =>
        "Salvo. Para rever: batalha replay {path}", "Saved. To see it again: batalha replay {path}";
    ReplayNotSaved(cause: &'a str) =>
        "O replay não pôde ser salvo nesta pasta: {cause}",
        "The replay could not be saved in this folder: {cause}";
    Replays => "Replays desta pasta", "Replays in this folder";
    AnotherFile => "Outro arquivo", "Another file";
    AskReplayFile =>
        "Digite ou cole o caminho do replay (Enter volta): ", "Type or paste the replay's path (Enter goes back): ";
    Replay => "Replay", "Replay";
    StepOf(step: usize, last: usize) => "Passo {step} de {last}", "Step {step} of {last}";

    // The full screen
    GiveUpAs(name: &'a Name) => "Desistir ({name})", "Give up ({name})";
    MoreRoom(width: u16, height: u16) =>
        "Aumente a janela para {width}x{height}, ou use --plain.",
        "Enlarge the window to {width}x{height}, or use --plain.";
    YourTurn(name: &'a Name) => "Sua vez, {name}", "Your turn, {name}";
    TimeLeft => "Tempo", "Time";
    LeaveMatch => "Sair da partida?", "Leave the match?";
    LeaveUnsaved => "Sair sem salvar o replay?", "Leave without saving the replay?";
    Stay => "Ficar", "Stay";
    LeaveWithoutSaving => "Sair sem salvar", "Leave without saving";
    KeepPlaying => "Continuar jogando", "Keep playing";
    GiveUp => "Desistir", "Give up";
    LeaveKeepingSeat => "Sair sem desistir, para voltar depois", "Leave without giving up, to come back";
    MoreDigits(typed: usize) => "{typed}_ (outro dígito, ou Enter)", "{typed}_ (another digit, or Enter)";
    And => " e ", " and ";
    KeyMove => "mover", "move";
    KeyChoose => "escolher", "choose";
    KeyShortcut => "atalho", "shortcut";
    KeyConfirm => "confirmar", "confirm";
    KeyBack => "voltar", "back";
    KeyLeave => "sair", "leave";
    KeyScroll => "rolar", "scroll";
    KeyUndo => "desfazer", "undo";
    KeySearch => "buscar", "search";
    KeySameTeam => "mesmo time", "same team";
    KeyRandomTeam => "sortear", "random";
    KeySend => "enviar", "send";
    KeyChat => "conversa", "chat";
    KeyDesk => "ordens", "orders";
    KeyHistory => "histórico", "history";
    KeyStep => "passo", "step";
    KeyLeap => "dez passos", "ten steps";
    KeyEnds => "início e fim", "start and end";

    // On the page
    Visitor(number: u32) => "Visitante {number}", "Visitor {number}";
    WaitingRoom => "Esperando mais jogadores", "Waiting for more players";
    InRoom(code: &'a str) => "Na sala {code}", "In room {code}";
    FreeSeat => "lugar livre", "free seat";
    YourMove => "Sua vez!", "Your turn!";
    WaitingOn(name: &'a Name) => "Esperando {name}…", "Waiting for {name}…";
    HasToReturn(time: &'a str) => "Tem {time} para voltar.", "They have {time} to come back.";
    ConfirmGiveUp => "Desistir da partida?", "Give the match up?";
    NoChatYet => "Ninguém disse nada ainda.", "Nobody has said anything yet.";
    SayWhat => "Mensagem", "Message";
    YouWonMatch => "Você venceu!", "You won!";
    YouLostMatch => "Não foi dessa vez.", "Not this time.";
    MatchOver => "Fim da partida", "The match is over";
    CountsForNobody =>
        "A partida foi anulada e não conta para ninguém.", "The match was voided, and counts for nobody.";
    EndedMeanwhile(outcome: &'a str) => "Sua partida acabou. {outcome}", "Your match is over. {outcome}";
    RematchWanted => "Pediram revanche!", "They want a rematch!";
    WonBy(names: &'a str, reason: &'a str) => "Vitória de {names}: {reason}.", "{names} won: {reason}.";
    DrawnBy(reason: &'a str) => "Empate: {reason}.", "A draw: {reason}.";
    NobodyWon(reason: &'a str) => "Ninguém venceu: {reason}.", "Nobody won: {reason}.";
    Step => "Passo", "Step";
    Previous => "Anterior", "Previous";
    Next => "Próximo", "Next";
}
