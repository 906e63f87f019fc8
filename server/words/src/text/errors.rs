//! What the client says when something is wrong.

use batalha_protocol::{ErrorCode, Name};

catalogue! {
    pub enum ErrorText<'a>;

    // What is wrong with something typed
    BadName(why: &'a str) => "Nome inválido: {why}.", "Invalid name: {why}.";
    BadAddress =>
        "Endereço inválido. Exemplos: localhost, 192.168.0.7, 192.168.0.7:7151. Depois de um # vêm de 16 a 64 dígitos da impressão digital.",
        "Invalid address. Examples: localhost, 192.168.0.7, 192.168.0.7:7151. After a # come 16 to 64 digits of the fingerprint.";
    NotUtf8 =>
        "O texto digitado não veio em UTF-8. Configure o terminal (ou o arquivo) para UTF-8, ou digite sem acentos.",
        "What was typed did not come as UTF-8. Set the terminal (or the file) to UTF-8, or type without accents.";
    BadRoom(why: &'a str) => "Código inválido: {why}.", "Invalid code: {why}.";
    BadChat(why: &'a str) => "Mensagem não enviada: {why}.", "Not sent: {why}.";

    // What is wrong with a replay
    AtLine(line: usize, flaw: &'a str) => "linha {line}: {flaw}", "line {line}: {flaw}";
    NotAReplay => "um replay começa com uma mensagem `watching`", "a replay begins with a `watching` message";
    LaterFormat(version: i64) =>
        "o formato {version} é de uma versão mais nova do Batalha",
        "format {version} is from a later version of Batalha";
    LineTooLong(kib: usize) =>
        "tem mais de {kib} KiB, e um replay tem uma mensagem curta por linha",
        "it is over {kib} KiB long, and a replay has one short message a line";
    UnknownGame(game: &'a str) =>
        "esta versão do Batalha não conhece o jogo {game}; use uma mais nova",
        "this version of Batalha does not know the game {game}; use a later one";
    NotAnEvent => "isto não é um evento", "this is not an event";
    OutOfSequence(expected: usize) =>
        "deveria vir o evento de seq {expected}", "the event with seq {expected} should come here";
    AgainstRules => "as regras não permitem este evento", "the rules do not allow this event";
    RulesGive(event: &'a str) => "as regras dão {event}", "the rules give {event}";
    AfterTheEnd => "a partida já tinha terminado", "the match had already ended";
    Cut(last: usize) =>
        "falta; o arquivo acaba na linha {last}, antes do fim da partida",
        "missing; the file stops at line {last}, before the match ends";

    // Why a command stopped
    NoSuchFile(path: &'a str) =>
        "{path}: o arquivo, ou a pasta dele, não existe.", "{path}: there is no such file or folder.";
    NoSuchRoster =>
        "esse arquivo não existe; dê classic, full, host ou um arquivo com a sua lista",
        "there is no such file; give classic, full, host or a roster file";
    BattleFlags =>
        "--roster, --first e --max-switches não valem para GLORI.",
        "--roster, --first and --max-switches are not for GLORI.";
    NotABattle =>
        "Só uma batalha Pokémon que chegou a começar pode ser analisada.",
        "Only a Pokémon battle that got started can be analysed.";
    BadTableSize =>
        "Não há mesa desse tamanho: GLORI tem de 2 a 4 jogadores, e exatamente 4 em duplas.",
        "There is no table of that size: GLORI has 2 to 4 players, and exactly 4 in pairs.";
    RoundsFlag => "--rounds só vale para o formato swiss.", "--rounds is only for the swiss format.";
    TournamentOfBattles =>
        "Um torneio é de batalhas Pokémon, e não de GLORI.", "A tournament is of Pokémon battles, and not of GLORI.";
    GloriFlags =>
        "--mode e --players só valem para --game glori.", "--mode and --players are only for --game glori.";
    BestOfNeedsRoom =>
        "--best-of só vale com --room. Para uma série por desafio, escolha as regras no saguão.",
        "--best-of needs --room. For a series by challenge, pick the rules in the lobby.";
    BadBestOf => "uma série é melhor de 1, 3, 5 ou 7", "a series is the best of 1, 3, 5 or 7";
    NothingToWatch =>
        "Não há partida em andamento. Para ver uma que já terminou, dê o número dela.",
        "No match is being played. To see one that has ended, give its number.";
    LoadedDiceElsewhere =>
        "Só quem cria o servidor pode usar --rolls e --dice.", "Only the host can give --rolls and --dice.";
    RosterFileElsewhere =>
        "Só quem cria o servidor escolhe um arquivo de Pokémon. Aqui, --roster é classic, full ou host.",
        "Only the host can choose a roster file. Here, --roster is classic, full or host.";
    NoHostKey =>
        "Falta a chave do anfitrião deste servidor. Dê a pasta de dados dele com --data, ou a chave em BATALHA_HOST_KEY.",
        "This server's host key is missing. Give its data folder with --data, or the key in BATALHA_HOST_KEY.";
    WrongHostKey => "Essa não é a chave do anfitrião deste servidor.", "That is not this server's host key.";
    NotProvedYours =>
        "Este servidor diz que é o seu, mas não provou isso, e por isso não recebeu a chave do anfitrião. Use o endereço do próprio servidor, sem proxy e sem #plain.",
        "This server says that it is yours, but has not proved it, so it was not sent the host key. Use the server's own address, with no proxy and no #plain.";
    MatchGone => "O servidor não tem mais aquela partida.", "The server no longer has that match.";
    AlreadyRegistered(name: &'a Name) =>
        "O nome {name} já está registrado, e a chave é sua.",
        "The name {name} is registered already, and the key is yours.";
    RepeatedName(name: &'a Name) =>
        "--names repete o nome {name}. Dê um nome diferente a cada jogador.",
        "--names repeats the name {name}. Give each player a different one.";
    UnknownHost(host: &'a str) =>
        "O nome {host} não foi encontrado. Confira a grafia ou use o IP do servidor.",
        "The name {host} was not found. Check its spelling, or use the server's IP.";
    NothingListens(address: &'a str) =>
        "Não há servidor em {address}. Confira o endereço e a porta, ou inicie um com batalha-server (com --lan, se for em outra máquina).",
        "There is no server at {address}. Check the address and port, or start one with batalha-server (with --lan, if on another machine).";
    NoAnswer(address: &'a str) =>
        "{address} não respondeu. Causas prováveis: o firewall do anfitrião, um Wi-Fi que isola os aparelhos, ou um servidor iniciado sem --lan.",
        "{address} did not answer. Likely causes: the host's firewall, Wi-Fi client isolation, or a server started without --lan.";
    NotBatalha(address: &'a str) =>
        "O programa em {address} não responde como um servidor do Batalha. Confira a porta.",
        "The program at {address} does not answer as a Batalha server. Check the port.";
    AnotherServer(address: &'a str) =>
        "Agora há outro servidor em {address}. Escolha o servidor de novo.",
        "Another server is at {address} now. Choose the server again.";
    TooOld(address: &'a str) =>
        "O servidor em {address} é antigo demais para este programa: peça ao anfitrião que atualize o Batalha.",
        "The server at {address} is too old for this program: ask its host to update Batalha.";
    NoTls(address: &'a str) =>
        "O servidor em {address} não criptografa, então nada foi enviado. Se ele é antigo demais, peça ao anfitrião que atualize o Batalha. Se é outro programa, use {address}#plain, que qualquer pessoa na rede pode ler.",
        "The server at {address} does not encrypt, so nothing was sent. If it is too old, ask its host to update Batalha. If it is another program, use {address}#plain, which anyone on the network can read.";
    NoHandshake(address: &'a str) =>
        "Não foi possível criptografar a conexão com {address}, então nada foi enviado. O servidor pode estar lotado, ou ser antigo demais: tente de novo, ou peça ao anfitrião que atualize o Batalha.",
        "The connection to {address} could not be encrypted, so nothing was sent. The server may be full, or too old: try again, or ask its host to update Batalha.";
    KeyChanged(address: &'a str, new: &'a str) =>
        "A chave do servidor em {address} mudou, e alguém pode estar se passando por ele. Nada foi enviado. Se o anfitrião confirmar a impressão digital {new}, use uma vez o endereço {address}#{new}",
        "The key of the server at {address} has changed, and somebody may be posing as it. Nothing was sent. If the host confirms the fingerprint {new}, use this address once: {address}#{new}";
    KnownElsewhere(address: &'a str, file: &'a str) =>
        "O servidor em {address} diz ser um que você conhece de outro endereço, mas não mostra a chave dele. Nada foi enviado. Só se o anfitrião daquele servidor confirmar a mudança, apague {file}",
        "The server at {address} claims to be one that you know from another address, but does not show its key. Nothing was sent. Only if that server's host confirms the change, delete {file}";
    OtherKey(address: &'a str, other: &'a str) =>
        "O servidor em {address} tem a impressão digital {other}, e não a que vem depois do #. Nada foi enviado. Confira com o anfitrião.",
        "The server at {address} has the fingerprint {other}, not the one after the #. Nothing was sent. Check with the host.";
    DamagedPin(file: &'a str) =>
        "O arquivo {file}, que guarda a chave deste servidor, está danificado. Apague-o, e entre com # e a impressão digital depois do endereço.",
        "The file {file}, which holds this server's key, is damaged. Delete it, and come in with # and the fingerprint after the address.";
    ConnectionLost(address: &'a str) =>
        "A conexão com {address} caiu. Quando ela voltar, entre de novo com o mesmo nome.",
        "The connection to {address} was lost. Once it is back, join again under the same name.";
    BrokenRules =>
        "O servidor enviou algo que as regras não permitem. Use a mesma versão nas duas máquinas.",
        "The server sent something that the rules don't allow. Use the same version on both machines.";
    TooManyNames(seats: usize) =>
        "--names tem nomes demais: a mesa tem {seats} lugares.",
        "--names has too many names: the table has {seats} seats.";

    // On the page
    NotSaved =>
        "Não foi possível salvar a planilha. Tente de novo.",
        "The spreadsheet could not be saved. Try again.";
    NoKeyHere =>
        "Esta página não aceita a chave do anfitrião aqui: sem https, outras pessoas na rede poderiam lê-la.",
        "This page does not take the host key here: without https, others on the network could read it.";
    WhereToHost(address: &'a str) =>
        "Abra {address} no computador que roda o servidor. De outro, use batalha admin em um terminal, ou https com um certificado de verdade.",
        "Open {address} on the computer that runs the server. From another, use batalha admin in a terminal, or https with a real certificate.";
}

catalogue! {
    /// The code of a refusal, and the server's own message, for a code that has no sentence here.
    pub struct Refused<'a>(ErrorCode, message: &'a str);

    Fainted =>
        "Esse Pokémon foi derrotado e não pode lutar. Escolha outro da lista.",
        "That Pokémon has fainted and cannot fight. Choose another from the list.";
    AlreadyActive =>
        "Esse Pokémon já está em batalha.", "That Pokémon is already in battle.";
    MustAttack =>
        "Você chegou ao limite de trocas seguidas: agora é preciso atacar.",
        "You have reached the limit of switches in a row: now you must attack.";
    NameTaken =>
        "Esse nome já está em uso neste servidor. Escolha outro com --name.",
        "That name is in use on this server. Choose another with --name.";
    RoomFull =>
        "Já há uma partida nessa sala. Espere o fim dela ou use outro código.",
        "A match is being played in that room. Wait for its end, or use another code.";
    BadKey =>
        "Esse nome é registrado. Dê a chave certa com --key, ou escolha outro com --name.",
        "That name is registered. Give the right key with --key, or choose another with --name.";
    ServerFull =>
        "O servidor está lotado. Tente de novo daqui a pouco.", "The server is full. Try again in a while.";
    Replaced =>
        "Outra conexão assumiu o seu lugar, e a partida continua por lá.",
        "Another connection has taken your seat, and the match goes on there.";
    SlowDown =>
        "Mensagens demais em pouco tempo. Espere um instante.",
        "Too many messages in a short time. Wait a moment.";
    NoSuchMatch =>
        "O servidor não tem partida com esse número.", "The server has no match with that number.";
    NoChat =>
        "A conversa está desligada neste servidor, ou para você.", "Chat is turned off on this server, or for you.";
    ShuttingDown => "O servidor foi desligado.", "The server was shut down.";
    BadProtocol =>
        "O servidor é de outra versão do Batalha. Use a mesma nas duas máquinas.",
        "The server is of another version of Batalha. Use the same on both machines.";
    BadOption =>
        "O servidor não tem esse jogo, essa lista de Pokémon ou essas opções. Tente sem elas.",
        "The server does not have that game, roster or option. Try without it.";
    BadName | BadText =>
        "O servidor não aceita esse texto. Tente outro.", "The server does not take that text. Try another.";
    BadToken =>
        "O servidor não conhece mais este jogador. Entre de novo.",
        "The server no longer knows this player. Join again.";
    HelloTimeout =>
        "A entrada demorou demais. Tente de novo.", "Getting in took too long. Try again.";
    BadPassword =>
        "Este servidor pede senha. Dê a senha certa com --password.",
        "This server needs its password. Give the right one with --password.";
    TlsRequired =>
        "Este servidor só aceita conexões criptografadas. Tire o #plain do endereço.",
        "This server takes only encrypted connections. Leave #plain out of the address.";
    BadCode =>
        "Esse código não vale para esse nome. Peça outro ao anfitrião.",
        "That code is not good for that name. Ask the host for another.";
    Banned => "O anfitrião baniu esse nome.", "The host has banned that name.";
    Locked =>
        "O anfitrião trancou o servidor: só entra quem já estava nele, com o mesmo nome.",
        "The host has locked the server: only those who were on it get in, under the same name.";
    Kicked => "O anfitrião tirou você do servidor.", "The host has removed you from the server.";
    NoSuchPlayer =>
        "O servidor não conhece ninguém com esse nome.", "The server knows nobody of that name.";
    NotAvailable =>
        "Não dá para jogar com essa pessoa agora.", "You cannot play that person just now.";
    NoTournament =>
        "Não há torneio para isso neste servidor. O anfitrião pode abrir um.",
        "This server has no tournament for that. Its host can open one.";
    TournamentFull => "O torneio está lotado.", "The tournament is full.";
    OutOfPlace =>
        "Isso não pode ser feito agora, ou já foi feito.", "That cannot be done now, or has been done already.";
    _ => "O servidor recusou: {message}", "The server refused: {message}";
}

// Why a file is not replaced
catalogue! {
    pub enum FileText<'a>;

    OfAnotherKind(file: &'a str) =>
        "{file}: esse arquivo já existe, e tem algo que este comando não grava. Dê outro nome, ou use --force para substituí-lo.",
        "{file}: that file exists, and holds something that this command does not write. Give another name, or use --force to replace it.";
    Database(file: &'a str) =>
        "{file}: esse arquivo pertence a um banco de dados, e nunca é substituído. Dê outro nome.",
        "{file}: that file belongs to a database, and is never replaced. Give another name.";
    InUse(file: &'a str) =>
        "{file}: outro programa, ou o sistema, está usando esse arquivo. Dê outro nome.",
        "{file}: another program, or the system, is using that file. Give another name.";
}
