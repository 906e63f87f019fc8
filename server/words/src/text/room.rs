//! What the client says of a room full of people: the lobby, the records and the host's desk.

use batalha_protocol::hosting::{Activity, SecretKind};
use batalha_protocol::{EndReason, MatchId, Name};

catalogue! {
    pub enum RoomText<'a>;

    // Getting in
    AskPassword => "Senha do servidor: ", "The server's password: ";
    WrongPassword => "A senha não é essa.", "That is not the password.";
    NeedsPassword => "pede senha", "needs a password";

    // The lobby
    Lobby => "Saguão", "Lobby";
    BackToLobby => "Voltar ao saguão", "Back to the lobby";
    YouAre(name: &'a Name, server: &'a str) => "Você é {name}, em {server}.", "You are {name}, on {server}.";
    IsAnotherServer =>
        "Atenção: este é outro servidor, com outro ranking. O anterior saiu deste endereço.",
        "Note that this is another server, with another ranking. The last one has left this address.";
    PlayNow => "Jogar agora", "Play now";
    ChallengeSomeone => "Desafiar alguém", "Challenge someone";
    MyMatches => "Minhas partidas", "My matches";
    OtherTables => "GLORI, salas e mesas", "GLORI, rooms and tables";
    HostsDesk => "Mesa do anfitrião", "The host's desk";
    Here(count: usize) => "Aqui: {count}", "Here: {count}";
    ChallengeWhom => "Desafiar quem?", "Challenge whom?";
    NobodyIsFree => "Ninguém está livre agora.", "Nobody is free just now.";
    TypeName => "Digitar um nome", "Type a name";
    AskWhom => "Nome: ", "Name: ";
    ChallengesYou(name: &'a Name) => "{name} desafiou você!", "{name} has challenged you!";
    AnswerInLobby(name: &'a Name) =>
        "{name} desafiou você! Responda no saguão.", "{name} has challenged you! Answer in the lobby.";
    AnswerChallenge(name: &'a Name) => "Responder a {name}", "Answer {name}";
    Accept => "Aceitar", "Accept";
    Decline => "Recusar", "Decline";
    WaitingForAnswer(name: &'a str) => "Aguardando a resposta de {name}...", "Waiting for {name} to answer...";
    Declined(name: &'a Name) => "{name} não aceitou o desafio.", "{name} did not accept your challenge.";

    // What the host does to everyone
    Notice(text: &'a str) => "Aviso do anfitrião: {text}", "From the host: {text}";
    Paused => "O anfitrião parou os relógios.", "The host has stopped the clocks.";
    Unpaused => "Os relógios voltaram a correr.", "The clocks are running again.";
    PausedClock => "Pausa", "Paused";
    Voided => "O anfitrião anulou a partida.", "The host voided the match.";
    Removed => "O anfitrião tirou um jogador da partida.", "The host removed a player from the match.";

    // Records
    PastMatches => "Partidas encerradas", "Finished matches";
    NoPastMatches => "Nenhuma partida terminou ainda.", "No match has finished yet.";
    Older => "Mais antigas", "Older ones";
    Void => "anulada", "void";
    SeeReplay => "Rever a partida", "Replay it";
    Ratings => "Rating", "Ratings";
    NoRatings => "Nenhuma batalha valeu rating ainda.", "No battle has been rated yet.";
    UnsureRatings => "Com ?, o rating ainda é incerto.", "A rating with ? is still uncertain.";
    Exported(file: &'a str, rows: usize) => "{file} foi salvo. Linhas: {rows}.", "{file} is saved. Rows: {rows}.";
    ColumnGame => "Jogo", "Game";
    ColumnRank => "Posição", "Rank";
    ColumnRating => "Rating", "Rating";
    ColumnMatch => "Partida", "Match";
    ColumnPlayer(seat: usize) => "Jogador {seat}", "Player {seat}";
    ColumnWinners => "Vitória de", "Winners";
    ColumnReason => "Motivo", "Reason";
    ColumnTurns => "Turnos", "Turns";
    ColumnVoid => "Anulada", "Void";
    ShortColumns => "Pts  V  J", "Pts  W  P";
    Yes => "sim", "yes";
    No => "não", "no";

    // The desk
    OrderAnnounce => "avisar", "announce";
    OrderPause => "pausar", "pause";
    OrderUnpause => "continuar", "resume";
    OrderLock => "trancar", "lock";
    OrderUnlock => "destrancar", "unlock";
    OrderChatOff => "desligar conversa", "chat off";
    OrderChatOn => "ligar conversa", "chat on";
    OrderMute => "silenciar", "mute";
    OrderKick => "expulsar", "kick";
    OrderBan => "banir", "ban";
    OrderPardon => "perdoar", "pardon";
    OrderReseat => "trocar de computador", "change computer";
    OrderVoid => "anular", "void";
    OrderPassword => "senha", "password";
    OrderHistory => "histórico", "history";
    OrderExport => "exportar", "export";
    OrderQrCode => "código QR", "QR code";
    OrderOtherAddress => "outro endereço", "next address";
    OrderBrowser => "abrir no navegador", "open in a browser";
    OpenedInBrowser => "A mesa foi aberta no navegador.", "The desk has been opened in your browser.";
    NoBrowser =>
        "Nenhum navegador abriu. Em outro terminal, batalha admin ENDEREÇO page mostra o link; repita ali o seu --data.",
        "No browser opened. In another terminal, batalha admin ADDRESS page gives the link; repeat your --data there.";
    PageNeedsEncryption(address: &'a str) =>
        "A conexão com {address} não é criptografada, e o link levaria a chave do anfitrião às claras. Abra a página na máquina do servidor, com batalha admin localhost page.",
        "The connection to {address} is not encrypted, and the link would send the host key in the clear. Open the page on the server's own machine, with batalha admin localhost page.";
    NewDataFolder(path: &'a str) => "A pasta de dados é nova: {path}", "The data folder is new: {path}";
    IsPaused => "Os relógios estão parados.", "The clocks are stopped.";
    IsLocked => "O servidor está trancado.", "The server is locked.";
    AreNotLooking(count: usize, names: &'a str) => "Fora da tela ({count}): {names}.", "Not looking ({count}): {names}.";
    ChatIsOff => "A conversa está desligada.", "Chat is off.";
    HasPassword => "O servidor pede senha.", "The server needs its password.";
    ChangePassword => "Trocar a senha", "Change the password";
    RemovePassword => "Tirar a senha\nQualquer pessoa na rede poderá entrar.", "Remove the password\nAnyone on the network can then come in.";
    AskNewPassword => "Nova senha do servidor: ", "The server's new password: ";
    AskPasswordAgain => "Digite-a de novo: ", "Type it again: ";
    PasswordsDiffer => "As duas senhas são diferentes. Nada mudou.", "The two passwords differ. Nothing has changed.";
    BadPassword(why: &'a str) => "Senha inválida: {why}. Nada mudou.", "Invalid password: {why}. Nothing has changed.";
    PasswordSet => "Feito. Quem chegar precisa da nova senha.", "Done. Whoever comes now needs the new password.";
    PasswordRemoved => "Feito. O servidor não pede mais senha.", "Done. The server no longer needs a password.";
    Guessing(secret: &'a str, addresses: &'a str) =>
        "Alguém tenta adivinhar {secret}, de {addresses}.", "Somebody is guessing {secret}, from {addresses}.";
    AskAnnouncement => "Aviso para todos: ", "Tell everyone: ";
    MuteWhom => "Silenciar quem?", "Mute whom?";
    Unmute(name: &'a Name) => "{name}: deixar falar de novo", "{name}: let them talk again";
    KickWhom => "Expulsar quem?", "Kick whom?";
    BanWhom => "Banir qual nome?", "Ban which name?";
    ConfirmBan(name: &'a Name) => "Banir {name}?", "Ban {name}?";
    BanOnly => "Só banir\nOs adversários ficam com os resultados.", "Only ban\nThe opponents keep their results.";
    BanAndVoid =>
        "Banir e anular as partidas\nElas deixam de valer para todos. Não dá para desfazer.",
        "Ban, and void the matches\nThey then count for nobody. It cannot be undone.";
    PardonWhom => "Perdoar quem?", "Pardon whom?";
    ReseatWhom => "Quem vai trocar de computador?", "Who is changing computer?";
    VoidWhich => "Anular qual partida?", "Void which match?";
    BeingPlayed => "em andamento", "being played";
    ConfirmVoid(id: MatchId) =>
        "Anular a partida {id}? Não dá para desfazer.", "Void match {id}? It cannot be undone.";
    KeepMatch => "Manter a partida", "Keep it";
    VoidMatch => "Anular a partida", "Void it";
    Kicked(name: &'a str) => "Feito. {name} saiu do servidor.", "Done. {name} is off the server.";
    Banned(name: &'a str) => "Feito. O nome {name} está banido.", "Done. The name {name} is banned.";
    BannedStranger =>
        "Ninguém com esse nome está aqui nem jogou aqui: confira a grafia.",
        "Nobody of that name is here or has played here: check the spelling.";
    BannedAndVoided(name: &'a str) =>
        "Feito. O nome {name} está banido, e as partidas dele foram anuladas.",
        "Done. The name {name} is banned, and its matches are void.";
    Muted(name: &'a str) => "Feito. {name} não pode mais falar.", "Done. {name} is muted.";
    Done => "Feito.", "Done.";
    Code(name: &'a Name, code: &'a str) =>
        "Código de {name}: {code}. Vale uma vez, por 5 minutos: no outro computador, digite o nome e depois o código.",
        "{name}'s code is {code}. It works once, for 5 minutes: on the other computer, type the name and then the code.";
    DeskHint => "Digite /host para ir à mesa do anfitrião.", "Type /host for the host's desk.";

    // On the page
    Hello(name: &'a Name) => "Olá, {name}!", "Hello, {name}!";
    Play => "Jogar", "Play";
    PlayNowAbout => "Contra quem chegar primeiro", "Against whoever comes first";
    InAMatch =>
        "Você está em uma partida, e o relógio continua correndo.",
        "You are in a match, and its clock is still running.";
    BackToMatch => "Voltar à partida", "Back to the match";
    Challenge => "Desafiar", "Challenge";
    WhoIsHere => "Quem está aqui", "Who is here";
    NobodyHere => "Ninguém entrou ainda.", "Nobody has come in yet.";
    You => "você", "you";
    OpenTables => "Mesas abertas", "Open tables";
    NoOpenTables => "Ninguém está esperando agora.", "Nobody is waiting just now.";
    SitDown => "Sentar", "Sit down";
    LiveMatches => "Partidas ao vivo", "Live matches";
    NoLiveMatches => "Nenhuma partida em andamento.", "No match is being played.";
    Watch => "Assistir", "Watch";
    Projector => "Projetor", "Projector";
    ScanToPlay => "Aponte a câmera para jogar", "Point your camera to play";
    QrCode => "Código QR do endereço", "The address as a QR code";
    OnlyThisMachine =>
        "Só este computador alcança o servidor. Inicie-o com --lan para os outros entrarem.",
        "Only this computer can reach the server. Start it with --lan to let others in.";
    AndMore(count: usize) => "e mais {count}", "and {count} more";
    TheRoom => "A sala", "The room";
    PauseSwitch => "Relógios parados", "Clocks stopped";
    LockSwitch => "Trancada para quem chega", "Locked to newcomers";
    ChatSwitch => "Conversa ligada", "Chat on";
    SetPassword => "Definir", "Set";
    NeedsNoPassword => "O servidor não pede senha.", "The server needs no password.";
    ConfirmNoPassword =>
        "Tirar a senha? Qualquer pessoa que alcance o servidor poderá entrar, e ver os nomes e os resultados.",
        "Remove the password? Anyone who can reach the server can then come in, and see the names and results.";
    UnmuteButton => "Deixar falar", "Unmute";
    GiveCode => "Dar código", "Give code";
    NotLooking => "fora da tela", "not looking";
    NotifyMe => "Manter a tela acesa e me avisar", "Keep the screen on, and notify me";
    KeyFingerprint => "Impressão digital do servidor", "The server's fingerprint";
    CopyInvitation => "Copiar o convite", "Copy the invitation";
    Newest => "Mais recentes", "Newest ones";
    PageOf(page: usize, pages: usize) => "{page} de {pages}", "{page} of {pages}";
    StatusUptime(days: u64, hours: u64, minutes: u64) =>
        "No ar há: {days} d {hours} h {minutes} min", "Running for: {days} d {hours} h {minutes} min";
    StatusPeople(connections: u64, players: u64) =>
        "Conexões: {connections}. Pessoas: {players}", "Connections: {connections}. People: {players}";
    StatusMatches(playing: u64, finished: u64) =>
        "Partidas: {playing} em andamento, e {finished} até o fim desde que o servidor começou",
        "Matches: {playing} being played, and {finished} finished since the server started";
    StatusMoves(moves: u64) => "Jogadas: {moves}", "Moves: {moves}";
    StatusCommits(commits: u64, milliseconds: &'a str) =>
        "Gravações no disco: {commits}, de {milliseconds} ms em média", "Writes to disk: {commits}, of {milliseconds} ms on average";
    StatusRefusals(list: &'a str) => "Recusas: {list}", "Refusals: {list}";
    StatusBanned(names: &'a str) => "Banidos: {names}", "Banned: {names}";
    StatusMuted(names: &'a str) => "Silenciados: {names}", "Muted: {names}";
    NoneOfThem => "não há", "none";
    IsMuted => "silenciado", "muted";
    IsBanned => "banido", "banned";
    ConfirmKick(name: &'a Name) =>
        "Expulsar {name}? A partida em andamento conta como derrota.",
        "Kick {name}? A match under way counts as a loss.";
    ExplainBan(name: &'a Name) =>
        "Banir o nome {name}? Ele some de todas as listas. Se você também anular as partidas dele, elas deixam de contar para os adversários, e isso não dá para desfazer.",
        "Ban the name {name}? It goes from every list. If you also void its matches, they no longer count for its opponents, and that cannot be undone.";
    Spreadsheets => "Planilhas", "Spreadsheets";
}

catalogue! {
    pub struct Doing(Activity);

    Waiting => "esperando", "waiting";
    Playing => "jogando", "playing";
    Watching => "assistindo", "watching";
    Away => "ausente", "away";
    _ => "livre", "free";
}

catalogue! {
    pub struct Secret(SecretKind);

    Password => "a senha", "the password";
    Code => "um código", "a code";
    Card => "um cartão", "a card";
    HostKey => "a chave do anfitrião", "the host key";
    MetricsKey => "a chave das métricas", "the key for the metrics";
}

catalogue! {
    /// Why a match ended, in a word or two.
    pub struct Reason(EndReason);

    Knockout => "nocaute", "knockout";
    Forfeit => "desistência", "forfeit";
    Timeout => "tempo esgotado", "timeout";
    Abandoned => "abandono", "abandoned";
    EndlessSwitching => "trocas sem fim", "endless switching";
    TurnLimit => "limite de turnos", "turn limit";
    _ => "chegada", "finished";
}
