//! What only the page says.

use batalha_protocol::ErrorCode;

catalogue! {
    pub enum PageText<'a>;

    NotSent =>
        "Sem conexão agora. Tente de novo quando ela voltar.",
        "There is no connection just now. Try again when it is back.";
    PageConnecting => "Conectando…", "Connecting…";
    NoServer =>
        "O servidor não responde. Veja se você está na mesma rede que ele, e se ele ainda está ligado.",
        "The server is not answering. Check that you are on its network, and that it is still running.";
    SocketBlocked =>
        "O servidor responde, mas algo bloqueia a conexão do jogo (WebSocket). Desligue a VPN, o proxy ou a Retransmissão Privada do iCloud, ou tente outro navegador ou outra rede.",
        "The server answers, but something blocks the game's connection (a WebSocket). Turn off any VPN, proxy or iCloud Private Relay, or try another browser or network.";
    MayBeTheCertificate =>
        "Se o navegador avisou sobre o certificado, a causa pode ser essa: avise o anfitrião.",
        "If the browser warned you about the certificate, that may be the cause: tell the host.";
    ScreenNotLoaded => "Esta tela não carregou.", "This screen did not load.";
    ReloadPage => "Recarregar a página", "Reload the page";
    Loading => "Carregando…", "Loading…";
    Dismiss => "Fechar", "Close";
    Cancel => "Cancelar", "Cancel";
    NoSuchScreen => "Esta página não existe.", "There is no such page.";
    OpenElsewhere =>
        "O jogo está aberto em outra aba ou em outro aparelho.",
        "The game is open in another tab, or on another device.";
    Welcome => "Entre na batalha", "Join the battle";
    CodeOrKey => "Código ou chave, se você tem", "A code or your key, if you have one";
    TellYourNumber => "Diga este número ao anfitrião", "Tell the host this number";
    KeyIsVoid =>
        "O acesso deste aparelho não vale mais. Entre de novo.", "This device's key no longer works. Come in again.";
    ComeInToWatch => "Só a turma vê esta partida. Entre para vê-la.", "Only the class sees this match. Come in to see it.";
    ProjectorOfAClass =>
        "Em uma turma, só o anfitrião abre o projetor.", "In a class, only the host opens the projector.";
    TypeYourCard => "Depois digite o código do seu cartão.", "Then type the code on your card.";
    TypeYourName => "Depois digite seu nome completo ou matrícula.", "Then type your full name or number.";
    AboutRollCall =>
        "Abra se alguém trocou de aparelho e não consegue usar o próprio nome.",
        "Open it if somebody has changed device, and cannot use their own name.";
    CodeForDevice => "Código para outro aparelho", "A code for another device";
    WayIn => "Acesso ao servidor", "Access to the server";
    WhoIsAsking => "Pedidos para entrar", "Who is asking to come in";
    HereAlready => "já na sala!", "here already!";
    LetWhomIn => "Deixar quem entrar?", "Let whom in?";
    OnlyMissing => "Só quem não está aqui", "Only those who are not here";
    NobodyIsMissing => "Não falta ninguém.", "Nobody is missing.";
    SomebodyAbsent => "Alguém que não está aqui", "Somebody who is not here";
    MoreOrders => "Mais…", "More…";
    OpenIt => "Abrir", "Open";
    HostKey => "Chave do anfitrião", "The host key";
    WhereHostKey =>
        "Tecle w na mesa do anfitrião, no terminal, ou copie a chave do arquivo host.key na pasta de dados.",
        "Press w at the host's desk in the terminal, or copy the key from host.key in the data folder.";
    ComeIn => "Entrar", "Come in";
    ChangeName => "Trocar de nome", "Change name";
    ConfirmChangeName =>
        "Sair deste nome? Você perde qualquer partida ou lugar no torneio.",
        "Leave this name? You lose any match, and any place in the tournament.";
    LimitOnSwitches => "Limite de trocas", "Limit on switches";
    SeriesLength => "Duração", "Length";
    WaitingHere(names: &'a str) => "À sua espera: {names}", "Waiting for you: {names}";
    MatchBegins => "A partida começou!", "The match has begun!";
    TypeThePassword => "Falta a senha do servidor. Peça ao anfitrião.", "The server's password is missing. Ask the host.";
    Slogan => "Monte um time, role o dado e desafie a turma.", "Pick a team, roll the die and take on your friends.";
    AboutBattle => "Água, fogo e grama, em times de seis", "Water, fire and grass, in teams of six";
    AboutGlori => "Uma corrida de dados, de 2 a 4 jogadores", "A race with a die, for 2 to 4";
    SetUpBattle => "Montar uma batalha", "Set up a battle";
    SetUpRace => "Montar uma corrida", "Set up a race";
    FirstTurn => "Primeiro turno", "First turn";
    ComputersLevel => "Nível do computador", "The computer's level";
    WhoIsPaired => "Você e o jogador 2 jogam contra o 3 e o 4.", "You and player 2 play against 3 and 4.";
    ReserveName => "Reservar meu nome", "Reserve my name";
    NameIsYours(name: &'a str, key: &'a str) =>
        "O nome {name} agora é seu. Este navegador guarda a chave, que não será mostrada de novo: {key}",
        "The name {name} is now yours. This browser keeps its key, which will not be shown again: {key}";
    MatchesOf(name: &'a str) => "Partidas de {name}", "{name}'s matches";
    EveryonesMatches => "De todos", "Everyone's";
    ComputerIsNotRanked => "Partidas contra o computador não contam.", "Games against the computer do not count.";
    FanProject => "Projeto de fãs, não oficial.", "An unofficial fan project.";
}

catalogue! {
    /// A refusal whose usual sentence speaks of the terminal's flags, or asks for what the page does by itself.
    pub struct PageRefused<'a>(ErrorCode, usual: &'a str);

    BadPassword => "A senha não é essa. Peça ao anfitrião.", "That is not the password. Ask the host.";
    BadName =>
        "Esse nome está em branco, é longo demais ou tem um caractere invisível. Escolha outro.",
        "That name is blank, too long, or has an invisible character. Choose another.";
    BadOption =>
        "Essa mesa não pode ser aberta. Confira o código e as opções.",
        "That table cannot be set up. Check the code and the options.";
    HelloTimeout =>
        "Ainda não foi possível entrar. Tentando de novo…", "Not in yet. Trying again…";
    ServerFull =>
        "O servidor está lotado. Tentando de novo…", "The server is full. Trying again…";
    ShuttingDown =>
        "O servidor foi desligado. Esperando ele voltar…",
        "The server was shut down. Waiting for it to come back…";
    TlsRequired =>
        "Este servidor agora exige https. Recarregue a página.",
        "This server now requires https. Reload the page.";
    _ => "{usual}", "{usual}";
}
