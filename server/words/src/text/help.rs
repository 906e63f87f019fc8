//! What the command lines say.

catalogue! {
    pub enum Help;

    // batalha
    Client => "Batalhas Pokémon e o jogo de tabuleiro GLORI, no terminal. Sem um comando, abre um menu.",
        "Pokémon battles and the board game GLORI, in the terminal. With no command, it opens a menu.";
    ForPlayers => "Comandos para jogadores:", "Commands for players:";
    ForHosts => "Comandos para anfitriões e professores:", "Commands for hosts and teachers:";
    ForProgrammers => "Comandos para programadores:", "Commands for programmers:";
    MoreHelp => "`batalha help COMANDO` mostra as opções de um comando.", "`batalha help COMMAND` shows a command's options.";
    Plain => "Escreve e lê linha a linha (automático quando a entrada ou a saída não é um terminal)",
        "Print lines and read lines (automatic when input or output is not a terminal)";
    Solo => "Joga contra o computador", "Play against the computer";
    SoloLevel => "O nível do computador [padrão: normal, ou a sua escolha na tela cheia]",
        "How well the computer plays [default: normal, or your choice on the full screen]";
    Against => "Joga contra um bot seu: o arquivo, a pasta ou o .zip dele, ou NOME=COMANDO",
        "Play a bot of your own: its file, folder or .zip, or NAME=COMMAND";
    Local => "Joga com todos neste terminal", "Play with everyone at this terminal";
    Names => "Os nomes dos jogadores, na ordem dos lugares", "The players' names, by seat";
    Host => "Cria um servidor na rede local e joga nele", "Start a server for the local network, and play on it";
    Join => "Joga em um servidor; sem endereço, procura um", "Play on a server; with no address, look for one";
    Address => "Um convite, ou um nome de máquina ou IP, seguido ou não de :PORTA e de #IMPRESSÃO digital",
        "An invitation, or a host name or IP, then any :PORT, then any #FINGERPRINT to insist on";
    Invite => "Mostra um convite, com o qual um amigo entra de qualquer rede",
        "Print an invitation, with which a friend comes in from any network";
    InviteRelay => "Usa um relay seu em vez dos públicos, ou nenhum com off",
        "Use a relay of your own in place of the public ones, or none with off";
    AdminInvitation => "Mostra o convite", "Print the invitation";
    AdminNewInvitation => "Cancela o convite e mostra um novo", "Void the invitation, and print a new one";
    ReseatCode => "Continua de outro computador, com os seis dígitos que o anfitrião deu",
        "Go on from another computer, with the six digits that the host gave you";
    Bot => "Põe o computador ou um bot seu para jogar em um servidor, com uma linha de resultado por partida",
        "Have the computer or your own bot play on a server, with one line of result a game";
    Contest => "Põe cada dupla de bots para jogar muitas batalhas, e os classifica",
        "Have every two bots play many battles, and rank them";
    Starter => "Cria um primeiro bot, pronto para você melhorar", "Write a first bot, ready for you to improve";
    StarterLanguage => "A linguagem de programação", "The programming language";
    StarterFolder => "A pasta do bot, que é criada se não existir", "The bot's folder, which is made if it is not there";
    Test => "Testa um servidor com conversas escritas em arquivos de texto",
        "Test a server with conversations that are written in text files";
    TestPaths => "Um arquivo .batalha, um Markdown com blocos `batalha`, ou uma pasta onde procurar os dois",
        "A .batalha file, a Markdown file with `batalha` blocks, or a folder to search for both";
    Suite => "Roda também a bateria embutida, que confere qualquer servidor com o manual",
        "Also run the built-in suite, which holds any server to the manual";
    SuiteTo => "Grava os roteiros da bateria nesta pasta, para ler e copiar",
        "Write the suite's scripts into this folder, to read and to copy";
    TestServer => "Testa outro programa; cada roteiro roda `COMANDO --port 0 OPÇÕES`",
        "Test another program; each script runs `COMMAND --port 0 FLAGS`";
    TestAgainst => "Testa um servidor que já está rodando",
        "Test a server that is running already";
    TestForce => "Roda a bateria num servidor que já está rodando, e substitui arquivos de outro tipo",
        "Run the suite against a running server, and replace files of another kind";
    Update => "Escreve as respostas num roteiro que não tem nenhuma, e conserta as linhas `<` que falham",
        "Write the replies into a script that has none, and mend the `<` lines that fail";
    Junit => "Salva os resultados em XML do JUnit",
        "Save the results as JUnit XML";
    Timeout => "Quantos segundos um servidor de fora pode levar num passo",
        "How long an outside server may take over a step";
    Watch => "Assiste a uma partida em um servidor", "Follow a match on a server";
    WatchId => "O número da partida [padrão: escolher entre as que estão em andamento]",
        "The match's number [default: a choice of those being played]";
    WatchSave => "Salva a partida como replay", "Save it as a replay";
    WatchForce => "Substitui o arquivo mesmo que não seja um replay anterior",
        "Replace the file even if it is not an earlier replay";
    Replay => "Revê uma partida salva passo a passo, conferindo as regras",
        "Step through a saved match, checking it against the rules";
    ReplayFile => "Um replay salvo", "A saved replay";
    Analyze => "Estima quanto valeu cada decisão e cada sorteio de uma batalha salva",
        "Estimate what each decision and each roll of a saved battle was worth";
    Json => "Responde em JSON", "Give it as JSON";
    Ranking => "Mostra o ranking de um servidor ou, sem endereço, o de `solo` e `local`",
        "Show a server's ranking, or with no address that of `solo` and `local`";
    Ratings => "Mostra o rating no lugar dos pontos", "Show the ratings in place of the points";
    Register => "Reserva o seu nome em um servidor", "Reserve your name on a server";
    History => "Mostra as partidas encerradas de um servidor ou, sem endereço, as de `solo` e `local`",
        "Show a server's finished matches, or with no address those of `solo` and `local`";
    HistoryName => "Só as deste jogador", "Only this player's";
    Export => "Salva os resultados de um servidor, ou as notas de uma turma, em .csv ou .xlsx",
        "Save a server's results, or a class's marks, as .csv or .xlsx";
    ExportSheet => "O que salvar", "What to save";
    ExportNumber => "Qual torneio, contando a partir do primeiro do servidor [padrão: o último que começou]",
        "Which tournament, counting from the server's first [default: the latest to begin]";
    Output => "O arquivo a gravar", "The file to write";
    ExportForce => "Substitui o arquivo mesmo que não seja uma exportação anterior desta tabela",
        "Replace the file even if it is not an earlier export of this table";
    Admin => "Dá uma ordem a um servidor, como anfitrião", "Give a server an order, as its host";
    ShowClass => "Mostra como a lista de uma turma é lida ou, sem arquivo, quais turmas existem",
        "Show how a class's list is read, or with no file which classes there are";
    ShowClassFile => "A lista de alunos (.xlsx, .ods, CSV ou um nome por linha), ou o nome de uma turma",
        "The list of students (.xlsx, .ods, CSV, or one name on each line), or a class's name";
    Cards => "Salva os cartões com que os alunos de uma turma entram", "Save the cards with which a class's students come in";
    CardsOutput => "O arquivo a gravar: .html para imprimir e recortar, ou .csv",
        "The file to write: .html to print and cut, or .csv";
    CardsForce => "Substitui o arquivo mesmo que não seja um arquivo de cartões",
        "Replace the file even if it is not an earlier file of cards";
    Roster => "Mostra como uma lista de Pokémon é lida, ou todos os erros dela",
        "Show what a roster file loads as, or all its faults";
    RosterFile => "Uma tabela de espécies, salva de uma planilha", "A table of species, saved from a spreadsheet";
    Lab => "Cinco pequenos programas de cadastro; sem um comando, cada um abre um menu",
        "Five small record-keeping tools; with no command, each opens a menu";
    Completions => "Mostra o script de autocompletar de um shell", "Print the completion script for a shell";
    Shell => "O shell que você usa", "The shell that you use";
    NoPlay => "Em vez de jogar, mostra o endereço, quem está aqui, as partidas, o ranking e as ordens",
        "Show the address, who is here, the matches, the ranking and the orders, instead of playing";
    HostTournament => "Abre as inscrições de um torneio", "Open a tournament for entries";
    BotLevel => "O nível do computador", "How well it plays";
    BotRun => "Põe um bot seu para jogar: o arquivo, a pasta ou o .zip dele, ou NOME=COMANDO",
        "Have a bot of your own play: its file, folder or .zip, or NAME=COMMAND";
    BotGames => "Quantas partidas jogar", "How many games to play";
    BotTournament =>
        "Entra no torneio do servidor, e joga até o fim", "Enter the server's tournament, and play it to the end";
    BotJson => "Dá cada resultado em JSON", "Give each result as JSON";
    JoinName => "O seu nome no jogo; em uma turma, também o nome completo ou a matrícula",
        "The name to play under; in a class, also your full name or number";
    JoinCard => "Entra em uma turma com o código do seu cartão", "Come into a class with the code on your card";
    Name => "O seu nome no jogo", "The name to play under";
    Key =>
        "A chave de um nome registrado em outra máquina", "The key of a name that was registered from another machine";
    PasswordPassword => "A senha do servidor [padrão: BATALHA_PASSWORD, ou ela é pedida]",
        "The server's password [default: BATALHA_PASSWORD, or it is asked for]";
    Lang => "O idioma [padrão: BATALHA_LANG, ou então o do sistema]",
        "The language [default: BATALHA_LANG, or else that of the locale]";
    LabJson => "Responde com um valor JSON", "Print one JSON value";
    LabData => "Onde ficam os arquivos dos laboratórios [padrão: a pasta de dados do usuário]",
        "Where the labs' files are [default: the user's data folder]";

    // Tables
    TableRoster => "Os Pokémon à escolha: classic (6), full (12), host, ou um arquivo com a sua lista",
        "The Pokémon to choose from: classic (6), full (12), host, or a roster file of your own";
    Mode => "No GLORI, cada um por si ou dois contra dois [padrão: singles]",
        "In GLORI, each for themselves or two against two [default: singles]";
    TablePlayers => "No GLORI, o tamanho da mesa: de 2 a 4, e 4 em duplas",
        "In GLORI, the size of the table: 2 to 4, and 4 for pairs";
    GameKind => "O jogo [padrão: pokemon]", "The game [default: pokemon]";
    Code => "Joga com quem der o mesmo código, e não com qualquer pessoa",
        "Meet those who give the same code, instead of anyone";
    SeriesLength => "Com --room, joga uma série melhor de 1, 3, 5 ou 7. Vale a escolha de quem abre a sala",
        "With --room, play a series, the best of 1, 3, 5 or 7. Whoever opens the room decides";

    // Tournaments
    Title => "O nome do torneio [padrão: Campeonato]", "The tournament's name [default: Championship]";
    Rounds => "Quantas rodadas tem um swiss [padrão: o bastante para haver um vencedor]",
        "How many rounds a swiss has [default: enough to find a winner]";
    RoundSeconds => "Quantos segundos pode durar uma batalha do torneio, ou 0 para não ter limite [padrão: 360]",
        "The longest that a tournament's battle may take, or 0 for no limit [default: 360]";
    BreakSeconds =>
        "Quantos segundos dura o intervalo entre as rodadas [padrão: 20]", "The break between rounds [default: 20]";
    WaitForHost => "Só começa cada rodada quando o anfitrião mandar", "Start each round only when the host says so";

    // batalha contest
    Bots => "Cada um é easy, normal ou hard; um programa; uma pasta ou .zip de entregas; NOME=PASTA; ou NOME=COMANDO",
        "Each is easy, normal or hard; a program; a folder or .zip of submissions; NAME=FOLDER; or NAME=COMMAND";
    ContestGames => "Quantas batalhas cada dupla de bots joga; um número par [padrão: 100, ou até 2000 com --compare]",
        "How many battles every two bots play; an even number [default: 100, or up to 2000 with --compare]";
    Check => "Só diz quem compila e responde, e por que os outros não", "Only say who builds and answers, and why the others don't";
    Compare => "Diz se o segundo bot é melhor que o primeiro, contra os demais", "Say whether the second bot is better than the first, against the rest";
    Fresh => "Recomeça do zero, em vez de continuar os resultados de --out", "Start anew, rather than go on from the results in --out";
    NoSandbox => "Roda os bots sem isolamento, com todas as suas permissões", "Run the bots unconfined, with all your own rights";
    ContestSeed => "Repete um campeonato, com a semente que ele mostrou [padrão: uma ao acaso]",
        "Repeat a contest, with the seed that it printed [default: a random one]";
    MoveMs => "Quantos milissegundos há para cada jogada; a primeira de um programa tem 10 s a mais",
        "The milliseconds for a move; a program's first has 10 s more";
    Jobs => "Quantas duplas jogam ao mesmo tempo [padrão: o número de núcleos]",
        "How many pairs play at once [default: the cores]";
    ContestRoster => "Os Pokémon à escolha: classic (6), full (12), ou um arquivo com a sua lista",
        "The Pokémon to choose from: classic (6), full (12), or a roster file of your own";
    ContestMaxSwitches => "Depois de tantas trocas seguidas (1 a 10), é preciso atacar",
        "After this many switches in a row (1 to 10), a trainer must attack";
    Out => "Uma pasta para o relatório, as planilhas, os logs e os replays",
        "A folder for the report, the spreadsheets, the logs and the replays";
    ContestForce => "Substitui arquivos dessa pasta mesmo que não sejam de um campeonato anterior",
        "Replace files in that folder even if they are not an earlier contest's";

    // batalha admin
    Players => "Mostra quem está no servidor, e o que cada um faz", "Show who is there, and what each is doing";
    AdminStatus => "Mostra os números do servidor, e quem está banido ou silenciado",
        "Show the server's figures, and who is banned or muted";
    Kick => "Expulsa um jogador, que perde a partida e pode voltar",
        "Remove a player, who loses any match and may come back";
    Ban => "Barra um nome, e o tira de todas as listas", "Keep a name out, and leave it out of every list";
    BanVoid => "Também anula todas as partidas dele", "Also make all its matches count for nobody";
    Pardon => "Desfaz um banimento", "Undo a ban";
    Mute => "Silencia a conversa e os desafios de um jogador", "Refuse a player's chat and challenges";
    MuteOn => "Com off, o jogador volta a poder falar", "With off, they may talk again";
    Settings => "Liga ou desliga a conversa, a tranca, a pausa dos relógios, a chamada ou os convidados",
        "Turn chat, the lock, the pause of all clocks, the roll call or guests on or off";
    Chat => "Se a conversa é permitida", "Whether anyone may chat";
    Locked => "Se só entra quem está no servidor agora", "Whether only those who are there now may come in";
    Paused => "Se todos os relógios ficam parados", "Whether every clock stands still";
    Password => "Define a senha do servidor, digitada às ocultas ou lida de um pipe",
        "Set the server's password, which is typed unseen or read from a pipe";
    PasswordRemove => "Deixa todos entrarem sem senha", "Let everyone in with no password";
    Announce => "Mostra um aviso a todos", "Show everyone a notice";
    AnnounceText => "Até 280 caracteres", "Up to 280 characters";
    Void => "Anula uma partida", "Make a match count for nobody";
    VoidId => "O número da partida", "The match's number";
    Reseat => "Dá um código com que um jogador continua em outro computador",
        "Give a code with which a player goes on from another computer";
    Format => "Quem enfrenta quem", "Who meets whom";
    NextRound => "Começa a primeira rodada do torneio, encerra um intervalo, ou deixa de esperar uma sala sem conexão",
        "Start the tournament's first round, end a break, or stop waiting for a room that is offline";
    ResumeTournament => "Continua um torneio que espera o anfitrião, depois de uma hora com o servidor desligado",
        "Go on with a tournament that waits for the host, after the server was off for an hour";
    CloseTournament => "Anula as batalhas em andamento do torneio, e o encerra como está",
        "Void the tournament's battles under way, and finish it as it stands";
    Tournament => "Mostra como está o torneio", "Show how the tournament stands";
    Page => "Abre a página do anfitrião no navegador e mostra o link dela, que contém a chave",
        "Open the host's page in a browser, and print its link, which holds the host key";
    WhomName => "O nome do jogador; em uma turma, também o nome completo ou a matrícula",
        "The player's name; in a class, also their full name or number";
    AdminRollCall => "Se cada pessoa pode entrar uma vez só com o nome", "Whether each person may come in once by name alone";
    AdminGuests => "Se uma turma deixa entrar quem não está na lista", "Whether a class lets in those who are not on its list";
    AdminAsking => "Mostra quem pede para entrar, e o número de cada pedido", "Show who is asking to come in, and their numbers";
    AdminLetIn => "Deixa entrar quem pediu", "Let in somebody who has asked";
    AdminTurnAway => "Recusa quem pediu para entrar", "Turn away somebody who has asked";
    AdminAskersNumber => "O número que aparece na tela de quem pediu", "The number that is on their screen";
    AdminRename => "Muda o nome de um jogador, que fica com os resultados", "Change the name of a player, who keeps their results";
    AdminNewName => "Um nome que não é de ninguém", "A name that is nobody's";
    AdminMerge => "Junta dois nomes da mesma pessoa; não dá para desfazer", "Join two names of one person; it cannot be undone";
    AdminMergeInto => "O nome que fica", "The name that stays";
    AdminForget => "Apaga uma pessoa de todas as listas, replays e planilhas; não dá para desfazer",
        "Erase a person from every list, replay and spreadsheet; it cannot be undone";
    AdminRoll => "Mostra quem da turma está presente e quem falta", "Show who of the class is here, and who is missing";
    AdminNewCard => "Troca o cartão de alguém da turma, e anula as chaves dessa pessoa", "Replace a student's card, and void their keys";
    AdminTournaments => "Lista todos os torneios", "List every tournament";
    AdminWhichTournament => "O número do torneio [padrão: o último]", "The tournament's number [default: the latest]";

    // batalha-server
    Server => "Hospeda as partidas do Batalha. Os jogadores entram com `batalha join ENDEREÇO`.",
        "Hosts Batalha's matches. Players come in with `batalha join ADDRESS`.";
    CliRoster => "Uma tabela de espécies com que jogar, salva de uma planilha",
        "A table of species to play with, saved from a spreadsheet";
    CliCompletions =>
        "Mostra o script de autocompletar de um shell, e sai", "Print the completion script for a shell, and exit";
    Bind => "Aceita conexões só neste endereço [padrão: 127.0.0.1, ou todos na rede local]",
        "The one address to listen on [default: 127.0.0.1, or every one on a LAN]";
    Lan => "Escuta em todas as interfaces, anuncia o servidor por mDNS e mostra os endereços dele",
        "Listen on every interface, announce the server by mDNS, and print its addresses";
    Port => "A porta do servidor; 0 escolhe uma livre", "The port to listen on; 0 picks a free one";
    ServerName => "O nome que aparece nas listas de servidores [padrão: o desta máquina]",
        "The name that lists of servers show [default: this machine's]";
    ServerPassword => "A senha que os jogadores dão para entrar [padrão: a de antes, ou uma nova em BATALHA_PASSWORD]",
        "What players must give to come in [default: the one from before, or a new BATALHA_PASSWORD]";
    NoPassword =>
        "Tira a senha de antes, e deixa todos entrarem", "Remove the password from before, and let everyone in";
    ServerData => "Onde guardar partidas e jogadores [padrão: a pasta de dados do usuário]",
        "Where matches and players are kept [default: the user's data folder]";
    ServerClass => "Só deixa entrar esta turma: o arquivo com a lista de alunos, ou o nome de uma turma já criada",
        "Let only this class in: the file that lists its students, or the name of a class that was made before";
    AcceptList => "Usa a lista mesmo que ela pareça ser de outra turma",
        "Take the list even if it looks like another class's";
    FolderData => "A pasta de dados de um servidor, ligado ou não [padrão: a que `host` usa]",
        "A server's data folder, whether or not it runs [default: the one that `host` uses]";
    FolderClass => "Uma turma, pelo nome ou pelo arquivo da lista", "A class, by its name or by its list's file";
    InMemory => "Não guarda nada depois que o servidor para", "Keep nothing once the server stops";
    KeepMatches => "Quantas partidas encerradas guardar; o ranking conta todas [padrão: 100000, ou 1000 na memória]",
        "How many finished matches to keep; rankings count them all [default: 100000, or 1000 in memory]";
    TurnSeconds =>
        "Quantos segundos há para cada jogada; 0 desliga o relógio", "How long a player has for a move; 0 is no clock";
    GraceSeconds => "Quantos segundos tem para voltar quem perde a conexão",
        "How long a player whose connection drops has to come back";
    MaxConnections => "O máximo de conexões ao mesmo tempo, se o limite de arquivos abertos permitir",
        "The most connections at once, if the limit on open files allows";
    NoChat => "Desliga a conversa", "Turn chat off";
    NoWeb => "Não serve a página nem WebSocket", "Serve no page and no WebSocket";
    AllowHost => "Outro nome pelo qual os navegadores podem pedir a página; pode ser repetido",
        "Another name by which browsers may ask for the page; it can be repeated";
    Proxy => "O endereço de um proxy seu, como o nginx, cuja palavra vale sobre quem é o visitante; pode ser repetido",
        "The address of a proxy of yours, such as nginx, which is trusted to say who a visitor is; it can be repeated";
    TlsCert => "Uma cadeia de certificados em PEM, para https na internet [padrão: uma chave que o servidor cria]",
        "A certificate chain in PEM, for https on the internet [default: a key that the server makes]";
    TlsKey => "A chave privada desse certificado, em PEM", "That certificate's private key, in PEM";
    RequireTls => "Só deixa entrar quem usa criptografia, e manda os navegadores para https",
        "Let in only those who encrypt, and send browsers to https";
    Rolls => "Para testes: os ataques de cada batalha usam estes sorteios (0 a 99), em ciclo",
        "For tests: each battle's attacks take these rolls (0 to 99), in a cycle";
    Dice => "Para testes: o dado do GLORI mostra estes números (1 a 6), em ciclo",
        "For tests: GLORI's die shows these numbers (1 to 6), in a cycle";
    Release =>
        "Libera um nome registrado cuja chave se perdeu, e sai", "Free a registered name whose key is lost, and exit";
    Backup => "Grava uma cópia inteira do banco de dados, mesmo com o servidor ligado, e sai",
        "Write a whole copy of the database, even while a server runs, and exit";
    RuleSeed => "Repete a sorte: a mesma semente e as mesmas jogadas dão a mesma partida",
        "Make chance repeat: the same seed and moves give the same match";
    First =>
        "Quem joga o primeiro turno de uma batalha [padrão: seat1]", "Who takes a battle's first turn [default: seat1]";
    RuleMaxSwitches => "Depois de tantas trocas seguidas (1 a 10), é preciso atacar [padrão: sem limite]",
        "After this many switches in a row (1 to 10), a trainer must attack [default: no limit]";
}

// These are looked up by their English, which clap takes from the names of fields.
catalogue! {
    pub enum ValueName;

    Address => "ENDEREÇO", "ADDRESS";
    Class => "ARQUIVO_OU_NOME", "FILE_OR_NAME";
    Card => "CARTÃO", "CARD";
    Code => "CÓDIGO", "CODE";
    Command => "COMANDO", "COMMAND";
    Dir => "PASTA", "DIR";
    File => "ARQUIVO", "FILE";
    Format => "FORMATO", "FORMAT";
    Game => "JOGO", "GAME";
    Key => "CHAVE", "KEY";
    Lang => "IDIOMA", "LANG";
    Language => "LINGUAGEM", "LANGUAGE";
    Level => "NÍVEL", "LEVEL";
    Match => "PARTIDA", "MATCH";
    Mode => "MODO", "MODE";
    Name => "NOME", "NAME";
    NewName => "NOVO_NOME", "NEW_NAME";
    OtherName => "OUTRO_NOME", "OTHER_NAME";
    Path => "CAMINHO", "PATH";
    Roster => "LISTA", "ROSTER";
    Seconds => "SEGUNDOS", "SECONDS";
    Table => "TABELA", "TABLE";
    Text => "TEXTO", "TEXT";
    Who => "QUEM", "WHO";
    Word => "SENHA", "WORD";
}

// What clap writes by itself, and has no setting for.
catalogue! {
    pub enum ClapText;

    Alias => "[ou: ", "[alias: ";
    Usage => "Uso:", "Usage:";
    Commands => "Comandos:", "Commands:";
    Arguments => "Argumentos:", "Arguments:";
    Options => "Opções:", "Options:";
    AnyOptions => "[OPÇÕES]", "[OPTIONS]";
    AnyCommand => "[COMANDO]", "[COMMAND]";
    OneCommand => "<COMANDO>", "<COMMAND>";
    Default => "[padrão: ", "[default: ";
    PossibleValues => "[valores possíveis: ", "[possible values: ";
    HelpCommand => "Mostra esta ajuda, ou a de um comando", "Print this message or the help of the given subcommand(s)";
    HelpFlag => "Mostra a ajuda", "Print help";
    VersionFlag => "Mostra a versão", "Print version";
}

catalogue! {
    pub enum Complaint<'a>;

    UnknownArgument(typed: &'a str) => "argumento inesperado '{typed}'", "unexpected argument '{typed}'";
    UnknownCommand(typed: &'a str) => "o comando '{typed}' não existe", "there is no command '{typed}'";
    NoCommand => "falta o comando", "a command is needed";
    Missing(arguments: &'a str) => "falta informar {arguments}", "{arguments} must be given";
    NoValue(argument: &'a str) => "falta o valor de '{argument}'", "'{argument}' needs a value";
    BadValue(typed: &'a str, argument: &'a str) =>
        "valor inválido '{typed}' para '{argument}'", "invalid value '{typed}' for '{argument}'";
    Twice(argument: &'a str) => "'{argument}' só pode vir uma vez", "'{argument}' can be given only once";
    Conflict(one: &'a str, other: &'a str) =>
        "'{one}' não pode ser usado com '{other}'", "'{one}' cannot be used with '{other}'";
    NotUtf8 => "um argumento não está em UTF-8; configure o terminal para UTF-8",
        "an argument is not UTF-8; set the terminal to UTF-8";
    Unclear => "os argumentos não fazem sentido juntos", "the arguments make no sense together";

    Choices(values: &'a str) => "escolha entre {values}", "choose among {values}";
    Suggestion(meant: &'a str) => "você quis dizer {meant}?", "did you mean {meant}?";
    NotAnAddress => "dê um nome de máquina ou IP, com ou sem porta, como localhost ou 192.168.0.7:7151",
        "give a host name or IP, with or without a port, such as localhost or 192.168.0.7:7151";
    NotAFingerprint => "depois de # dê de 16 a 64 dígitos hexadecimais da impressão digital do servidor",
        "after # give 16 to 64 hexadecimal digits of the server's fingerprint";
    NotAnIp => "dê um IP, como 127.0.0.1", "give an IP, such as 127.0.0.1";
    NotWhole(least: &'a str, most: &'a str) =>
        "dê um número inteiro de {least} a {most}", "give a whole number from {least} to {most}";
    SeeHelp => "veja --help", "see --help";
}
