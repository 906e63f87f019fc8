//! Portuguese. The battle's lines are the course's, and are fixed.

use batalha_protocol::battle::{Element, First, RosterKind};
use batalha_protocol::glori::{Colour, Effect, Mode};
use batalha_protocol::{BadText, EndReason, ErrorCode};

use super::Text;
use crate::replay::Flaw;
use batalha_computer::Level;

pub fn translate(text: Text<'_>) -> String {
    match text {
        // Menus
        Text::MenuLabs => "Laboratórios",
        Text::MenuGlori => "Jogar GLORI, o jogo de tabuleiro",
        Text::MenuHost => "Criar um servidor na rede local e jogar",
        Text::MenuHostOnly => "Criar um servidor sem jogar (para o projetor)",
        Text::MenuWatch => "Assistir a uma partida",
        Text::MenuReplay => "Rever uma partida salva",
        Text::MenuLocalRanking => "Ranking deste computador",
        Text::MenuServerRanking => "Ranking de um servidor",
        Text::MenuRegister => "Registrar meu nome em um servidor",
        Text::Title => "BATALHA POKÉMON",
        Text::MenuSolo => "Jogar contra o computador",
        Text::MenuLocal => "Jogar com alguém neste terminal",
        Text::MenuJoin => "Entrar em um servidor",
        Text::MenuMore => "Mais",
        Text::MenuOptions => "Opções da batalha",
        Text::MenuOtherLanguage => "English",
        Text::Quit => "Sair",
        Text::Back => "Voltar",
        Text::Choice => "Escolha: ",
        Text::ChooseFrom(numbers) => return format!("Opção inválida. Digite um destes números: {numbers}."),
        Text::OptionLevel(Level::Easy) => "Computador: fácil",
        Text::OptionLevel(Level::Hard) => "Computador: difícil",
        Text::OptionLevel(Level::Normal) => "Computador: normal",
        Text::OptionRoster(RosterKind::Full) => "Pokémon: escolher 6 entre 12",
        Text::OptionRoster(RosterKind::Host) => "Pokémon: a lista do anfitrião",
Text::OptionRoster(_) => "Pokémon: os 6 clássicos",
        Text::OptionFirst(First::Random) => "Quem começa: sorteio",
        Text::OptionFirst(_) => "Quem começa: o primeiro jogador",
        Text::OptionMaxSwitches(None) => "Trocas seguidas: sem limite",
        Text::OptionMaxSwitches(Some(limit)) => return format!("Trocas seguidas: no máximo {limit}"),

        // Sitting down
        Text::AnotherName => "Outro nome",
        Text::LeftOut => "Outros sentaram antes, e nem todos daqui couberam na mesa.",
        Text::StillWaiting => "Ainda aguardando: a linha foi ignorada. Para sair, digite desistir.",
        Text::AskName => "Seu nome: ",
        Text::AskNameOfSeat(seat) => return format!("Nome do jogador {seat}: "),
        Text::BadName(fault) => return format!("Nome inválido: {}.", text_fault(fault)),
        Text::NameInUse(name) => {
            return format!("O nome {name} já está em uso, talvez em outro terminal. Escolha outro.");
        }
        Text::ComputerName => "Computador",
        Text::AskAddress => "Endereço do servidor (Enter para localhost): ",
        Text::BadAddress => "Endereço inválido. Exemplos: localhost, 192.168.0.7, 192.168.0.7:7151.",
        Text::AskRoom => "Código da sala (invente um, ou use o de quem vai jogar com você): ",
        Text::BadRoom(fault) => return format!("Código inválido: {}.", text_fault(fault)),
        Text::Connected(address, name) => return format!("Conectado a {address} como {name}."),
        Text::WaitingForPlayers(1) => "Aguardando um adversário...",
        Text::WaitingForPlayers(count) => return format!("Aguardando mais {count} jogadores..."),
        Text::WaitingInRoom(code) => {
            return format!("Você está na sala {code}. Passe esse código a quem vai jogar.");
        }
        Text::WaitingFor(names) => return format!("Aguardando a jogada de {names}..."),
        Text::WaitingForOrder(names) => return format!("Aguardando {names} escolher a ordem do time..."),
        Text::WaitingForRematch => "Aguardando a resposta ao convite para jogar novamente...",
        Text::NotAsked => "Ainda não é a sua vez: a linha foi ignorada. Para sair, digite desistir.",
        Text::ForfeitHint => "A qualquer momento: desistir abandona a partida, e /chat TEXTO conversa.",

        // Choosing a team
        Text::NothingMatches => "Nenhum Pokémon com esse nome.",
        Text::SearchHint(shown, all) => return format!("Mostrando {shown} de {all}. Digite parte de um nome para procurar."),
        Text::TakeKeyboard(name) => return format!("É a vez de {name} escolher o time, em segredo. Com o teclado em mãos, pressione Enter."),
        Text::TeamOf(name) => return format!("Time de {name}"),
        Text::ConfirmOrder => "Time completo. Enter confirma.",
        Text::TeamIsSecret => "O time ainda é segredo.",
        Text::Roster => "Time disponível:",
        Text::OrderHint => "Digite um número, um nome ou a ordem toda (3 1 6 2 4 5).",
        Text::ChoosesOrder(name) => return format!("{name} escolhe a ordem do time."),
        Text::HandOver(name) => {
            return format!(
                "Pressione Enter para esconder a sua ordem e depois passe o teclado para {name}. "
            );
        }
        Text::AskPosition(position) => return format!("Escolha o Pokémon para a posição {position}: "),
        Text::AlreadyPicked => "Esse Pokémon já foi selecionado.",
        Text::NoSuchPokemon(count) => {
            return format!("Esse Pokémon não existe. Digite um número de 1 a {count} ou um nome da lista.");
        }
        Text::WrongCount(count) => {
            return format!(
                "Digite um Pokémon por vez, ou preencha de uma vez as posições restantes, que são {count}."
            );
        }
        Text::OrderTitle => "ORDEM DO TIME",

        // The battle
        Text::Element(Element::Water) => "Água",
        Text::Element(Element::Fire) => "Fogo",
        Text::Element(Element::Grass) => "Grama",
        Text::BattleBegins => "INÍCIO DA BATALHA",
        Text::ActivePokemon(name) => return format!("Pokémon ativo: {name}"),
        Text::CoinChose(name) => return format!("Pelo sorteio, {name} começa."),
        Text::TurnOf(name) => return format!("TURNO DE {name}"),
        Text::Active => "Ativo:",
        Text::Opponent => "Adversário:",
        Text::ChooseAction => "Escolha uma ação:",
        Text::Attack => "Atacar",
        Text::Switch => "Trocar Pokémon",
        Text::NobodyToSwitch => "Não há outro Pokémon em condições de lutar.",
        Text::SelectPokemon => "SELECIONE UM POKÉMON",
        Text::TagActive => "ATIVO",
        Text::TagFainted => "DERROTADO",
        Text::ChooseNext(name) => return format!("{name}, escolha o próximo Pokémon:"),
        Text::Attacked(attacker, target) => return format!("{attacker} atacou {target}!"),
        Text::BaseDamage(damage) => return format!("Dano base: {damage}"),
        Text::Advantage(strong, weak) => return format!("Vantagem: {strong} > {weak}"),
        Text::Multiplier(factor) => return format!("Multiplicador: x{factor}"),
        Text::Critical => "ATAQUE CRÍTICO!",
        Text::Missed => "Falha crítica! O ataque não acertou.",
        Text::FinalDamage(damage) => return format!("Dano final: {damage}"),
        Text::TookDamage(name, damage) => return format!("{name} recebeu {damage} de dano."),
        Text::Fainted(name) => return format!("{name} foi derrotado!"),
        Text::Switched(trainer, old, new) => return format!("{trainer} trocou {old} por {new}."),
        Text::SentOut(trainer, new) => return format!("{trainer} enviou {new}."),
        Text::SwitchWarning(count, limit) => {
            return format!("Atenção: {count} trocas seguidas sem ataque. Com {limit}, a batalha empata.");
        }
        Text::BriefHit(attacker, target, damage) => {
            return format!("{attacker} causou {damage} de dano a {target}.");
        }
        Text::BriefCritical(attacker, target, damage) => {
            return format!("Crítico! {attacker} causou {damage} de dano a {target}.");
        }
        Text::BriefMiss(attacker, target) => return format!("{attacker} errou o ataque a {target}."),

        // The end
        Text::BattleOver => "FIM DA BATALHA",
        Text::AllFainted(name) => return format!("Todos os Pokémon de {name} foram derrotados."),
        Text::Forfeited(names) => return format!("{names} desistiu."),
        Text::TimedOut(names) => return format!("Acabou o tempo de {names}."),
        Text::Abandoned(names) => return format!("Partida abandonada por {names}."),
        Text::EndlessSwitching(count) => {
            return format!(
                "Regra das trocas sem fim: {count} trocas seguidas sem ataque encerram a batalha."
            );
        }
        Text::TurnLimit(count) => {
            return format!("Regra do limite de turnos: {count} turnos sem vencedor encerram a batalha.");
        }
        Text::Winner(names) => return format!("Vencedor: {names}!"),
        Text::Draw => "Empate!",
        Text::NoWinner => "Não há vencedor.",
        Text::TotalTurns(count) => return format!("Total de turnos: {count}"),
        Text::Criticals(count) => return format!("Quantidade de críticos: {count}"),
        Text::Misses(count) => return format!("Quantidade de falhas críticas: {count}"),
        Text::TopDamage(who) => return format!("Pokémon que mais causou dano: {who}"),
        Text::Nobody => "nenhum",
        Text::WhatNext => "E agora?",
        Text::ShowHistory => "Ver o histórico",
        Text::History => "Histórico",
        Text::PlayAgain => "Jogar novamente",
        Text::NewOpponent => "Outro adversário",
        Text::PlayWithLimit(limit) => {
            return format!("Nova batalha com max_switches {limit}");
        }
        Text::RematchOffered(name) => return format!("{name} quer jogar novamente."),
        Text::OpponentLeft => "Não haverá revanche: o adversário saiu ou a conexão caiu.",
        Text::MatchNumber(id) => return format!("Partida {id}"),

        // Coming back
        Text::Away(name, Some(seconds)) => {
            return format!("{name} perdeu a conexão e tem {seconds} s para voltar.");
        }
        Text::Away(name, None) => return format!("{name} perdeu a conexão."),
        Text::LinkLost(false) => "A conexão caiu. Tentando reconectar... (Ctrl-C sai sem desistir)",
        Text::LinkLost(true) => "O servidor foi desligado. Tentando reconectar... (Ctrl-C sai sem desistir)",
        Text::LinkBack => "Conexão restabelecida.",
        Text::Returned(name) => return format!("{name} voltou."),
        Text::SecondsLeft(seconds) => return format!("Restam {seconds} s para a sua jogada."),
        Text::InterruptedGame => "PARTIDA INTERROMPIDA",
        Text::ContinueAs(names) => return format!("Continuar como {names}?"),
        Text::SomeoneElse => "Não, entrar com outro nome",
        Text::ContinueGame(names) => return format!("Continuar: {names}"),
        Text::GiveUpAndStartAnother => "Desistir dela e começar outra",
        Text::Resumed => "Partida retomada.",
        Text::InterruptedGameKept(names) => {
            return format!("Há uma partida interrompida ({names}), que continua guardada.");
        }
        Text::OtherGameRunning => "Outra partida está em andamento neste computador.",
        Text::CannotKeep(cause) => return format!("Não é possível guardar partidas: {cause}"),
        Text::PlayingInMemory => "Esta partida fica só na memória: não será guardada nem entra no ranking.",
        Text::SeatNotSaved(cause) => {
            return format!(
                "Seu lugar não foi salvo ({cause}): se este programa fechar, não haverá como voltar."
            );
        }

        // Records
        Text::NoRanking => "Ninguém terminou uma partida ainda.",
        Text::ColumnName => "Nome",
        Text::ColumnPoints => "Pontos",
        Text::ColumnWins => "Vitórias",
        Text::ColumnPlayed => "Partidas",
        Text::NameRegistered(name) => {
            return format!("O nome {name} é registrado. Escolha outro, ou entre com --key.");
        }
        Text::Registered(name, key) => {
            return format!("O nome {name} agora é seu. Em outra máquina, use: --key {key}");
        }
        Text::KeySaved => "A chave foi salva neste computador e não será mostrada de novo.",
        Text::KeyNotSaved(cause) => return format!("A chave não pôde ser salva ({cause}). Anote-a agora."),

        // The network
        Text::Released(name) => return format!("O nome {name} não precisa mais de chave."),
        Text::PlayGloriWithAnyone => "Jogar GLORI com qualquer pessoa",
        Text::SitWith(table) => return format!("Entrar nesta mesa:\n{table}"),
        Text::StillWaitingAtTables(count) => return format!("Atenção: ainda há mesas à espera de jogadores ({count})."),
        Text::MatchesInterrupted(count, true) => return format!("Partidas em andamento foram interrompidas ({count}). Elas continuam quando o servidor voltar."),
        Text::MatchesInterrupted(count, false) => return format!("Partidas em andamento foram perdidas ({count}), pois estavam só na memória."),
        Text::Connecting(address) => return format!("Conectando a {address}..."),
        Text::Servers => "Servidores",
        Text::Searching => "Procurando servidores na rede local...",
        Text::NothingFound => "Nenhum servidor se anunciou. A rede pode estar bloqueando a busca (multicast): digite o endereço que aparece na tela do anfitrião.",
        Text::TypeAddress => "Digitar um endereço",
        Text::ThisMachine => "Este computador",
        Text::LastUsed => "Último usado",
        Text::NoAnswerYet => "ainda sem resposta",
        Text::MatchCount(count) => return format!("Partidas em andamento: {count}"),
        Text::IsWaiting(names) => return format!("À espera: {names}"),
        Text::Tables => "Mesas",
        Text::PlayAnyone => "Batalhar com qualquer pessoa",
        Text::PrivateRoom => "Sala privada, com código",
        Text::Matches => "Partidas",
        Text::Ranking => "Ranking",
        Text::HostingAt(address) => return format!("Servidor: {address}"),
        Text::NoNetwork => "Este computador está sem rede",
        Text::HowToJoin => "Para jogar, digite:  batalha join",
        Text::OrType(addresses) => return format!("Se a busca não achar este servidor, o endereço é:  {addresses}"),
        Text::StopServer => "Desligar o servidor",
        Text::StopServerTitle => "Desligar o servidor?",
        Text::KeepHosting => "Mantê-lo ligado",
        Text::StillBeingPlayed(count) => return format!("Atenção: ainda há partidas em andamento ({count})."),

        // Watching, chat and replays
        Text::ReplayIncomplete(id) => return format!("A partida {id} não terminou, e o replay salvo está incompleto."),
        Text::ReplayFlaw(line, flaw) => return format!("linha {line}: {}", replay_flaw(line, flaw)),
        Text::Watching => "Assistindo",
        Text::WatchHint => "Você está assistindo. /chat TEXTO fala com os outros espectadores.",
        Text::Chat => "Conversa",
        Text::HistoryAndChat => "Histórico e conversa",
        Text::NobodyToChat => "Ainda não há partida em que conversar.",
        Text::SaveReplay => "Salvar o replay",
        Text::ReplaySaved(path) => return format!("Salvo. Para rever: batalha replay {}", path.display()),
        Text::ReplayNotSaved(cause) => return format!("O replay não pôde ser salvo nesta pasta: {cause}"),
        Text::AskReplayFile => "Arquivo do replay, como batalha-1.jsonl (Enter volta): ",
        Text::Replay => "Replay",
        Text::StepOf(step, last) => return format!("Passo {step} de {last}"),
        Text::BadChat(fault) => return format!("Mensagem não enviada: {}.", text_fault(fault)),

        // The full screen
        Text::GiveUpAs(name) => return format!("Desistir ({name})"),
        Text::MoreRoom(width, height) => return format!("Aumente a janela para {width}x{height}, ou use --plain."),
        Text::TurnNumber(number) => return format!("turno {number}"),
        Text::YourTurn(name) => return format!("Sua vez, {name}"),
        Text::TimeLeft => "Tempo",
        Text::Deals => "causa",
        Text::Takes => "recebe",
        Text::FlashMiss => "errou!",
        Text::FlashCritical => "CRÍTICO",
        Text::LeaveMatch => "Sair da partida?",
        Text::KeepPlaying => "Continuar jogando",
        Text::GiveUp => "Desistir",
        Text::LeaveKeepingSeat => "Sair sem desistir, para voltar depois",
        Text::KeyMove => "mover",
        Text::KeyChoose => "escolher",
        Text::KeyShortcut => "atalho",
        Text::KeyConfirm => "confirmar",
        Text::KeyBack => "voltar",
        Text::KeyLeave => "sair",
        Text::KeyScroll => "rolar",
        Text::KeyUndo => "desfazer",
        Text::KeySearch => "buscar",
        Text::KeySend => "enviar",
        Text::KeyChat => "conversa",
        Text::KeyHistory => "histórico",
        Text::KeyStep => "passo",
        Text::KeyLeap => "dez passos",
        Text::KeyEnds => "início e fim",

        // GLORI
        Text::NotRanked => "Esta corrida não conta para o ranking.",
        Text::ComputersStillPlaying => "O computador ainda joga a partir daqui. Espere o fim, ou saia com Ctrl-C.",
        Text::RaceTable(Mode::Singles, players) => return format!("Individual, {players} jogadores"),
        Text::RaceTable(Mode::Pairs, _) => "Duplas, 2 contra 2",
        Text::Colour(Colour::White) => "branco",
        Text::Colour(Colour::Purple) => "roxo",
        Text::Colour(Colour::Brown) => "marrom",
        Text::Colour(Colour::Pink) => "rosa",
        Text::Colour(Colour::Red) => "vermelho",
        Text::Colour(Colour::Blue) => "azul",
        Text::Colour(Colour::Yellow) => "amarelo",
        Text::Colour(Colour::Green) => "verde",
        Text::Place(place) => return format!("{place}º"),
        Text::RollOutcome(Effect::None, to) => return format!("Vai para a casa {to}."),
        Text::RollOutcome(Effect::Overshoot, to) => return format!("Passou do FIM: fica na casa {to}."),
        Text::RollOutcome(Effect::Back, to) => return format!("Casa roxa: volta para a {to}."),
        Text::RollOutcome(Effect::Forward, to) => return format!("Casa marrom: avança para a {to}."),
        Text::RollOutcome(Effect::Restart, _) => "Casa rosa: volta ao INÍCIO!",
        Text::RollOutcome(Effect::Again, to) => return format!("A casa {to} é da sua cor, ou da dupla: joga de novo!"),
        Text::RollOutcome(Effect::LoseTurn, to) => return format!("A casa {to} é da cor de um rival: perde a próxima vez."),
        Text::RaceEnded(EndReason::Forfeit) => "A corrida acabou por uma desistência.",
        Text::RaceEnded(EndReason::Timeout) => "A corrida acabou porque o tempo de alguém se esgotou.",
        Text::RaceEnded(EndReason::Abandoned) => "A corrida acabou por abandono.",
        Text::RaceEnded(_) => "A corrida chegou ao fim.",
        Text::Glori => "GLORI",
        Text::WhoPlays => "Quem joga?",
        Text::SeatsHint => "Escolha um peão para mudar quem joga com ele.",
        Text::PairsHint => "A e B jogam contra C e D.",
        Text::PersonHere => "Uma pessoa neste terminal",
        Text::PersonOnNetwork => "Uma pessoa pela rede",
        Text::Begin => "Começar",
        Text::Players => "Jogadores",
        Text::StartSquare => "INÍCIO",
        Text::FinishSquare => "FIM",
        Text::LegendBack => "roxo: volta",
        Text::LegendForward => "marrom: avança",
        Text::LegendRestart => "rosa: início",
        Text::LegendColours => "Sua cor: joga de novo. De rival: perde a vez.",
        Text::OnSquare(square) => return format!("casa {square}"),
        Text::OnSquareLosingTurn(square) => return format!("{square}, sem a vez"),
        Text::RollsForOrder => "Dados para decidir a ordem:",
        Text::RaceOrder(names) => return format!("Ordem de jogo: {names}."),
        Text::RollDie => "Rolar o dado",
        Text::RollOrEnter => "Rolar o dado (ou só Enter)",
        Text::Rolled(name, die) => return format!("{name} tirou {die}."),
        Text::NeedsExactly(die) => return format!("Precisa tirar {die} para chegar."),
        Text::Skipped(name) => return format!("{name} perde esta vez."),
        Text::Arrived(name, place) => return format!("{name} chegou ao FIM em {place} lugar!"),
        Text::LeftRace(name, place) => return format!("{name} saiu da corrida e fica em {place} lugar."),
        Text::TakesPlace(name, place) => return format!("{name} fica em {place} lugar."),
        Text::FreeToGo => "Seu lugar está definido. Fique para assistir, ou digite desistir para sair sem perder nada.",
        Text::RaceOver => "FIM DA CORRIDA",
        Text::Winners(names) => return format!("Vencedores: {names}!"),
        Text::RaceRow(name, points, speed) => return format!("{name}: {points} pt, {speed} casas por jogada"),
        Text::MeanRolls(mean) => return format!("Média de jogadas por jogador: {mean}"),

        // Analysis
        Text::AnalyseBattle => "Analisar a batalha",
        Text::Analysis => "Análise",
        Text::Analysing(percent) => return format!("Analisando... {percent}%"),
        Text::ChartTitle(below, above) => return format!("Chance de vencer, turno a turno: █ {below}, ░ {above}"),
        Text::ChancesAt(turn, one, first, other, second) => return format!("  Turno {turn}: {one} {first}%, {other} {second}%"),
        Text::MistakesTitle => "As decisões que mais custaram:",
        Text::NoMistakes => "Nenhuma decisão custou 5 pontos percentuais ou mais.",
        Text::Mistake(turn, name, foe) => return format!("  Turno {turn}: {name}, diante de {foe}"),
        Text::BetterMove(played, left, better, best) => return format!("    {played} deixou {left}% de chance; {better} daria {best}%"),
        Text::ToAttackWith(name) => return format!("atacar com {name}"),
        Text::ToBringIn(name) => return format!("pôr {name}"),
        Text::LuckTitle => "O que os dados deram a cada um, nos próprios ataques:",
        Text::Luck(name, points) => return format!("  {name}: {points:+} p.p. de chance"),
        Text::Estimates => "As chances são estimativas.",
        Text::EstimatesMethod => "Elas supõem que cada um siga jogando no estilo que mostrou.",

        // Failures
        Text::NoSuchFile(path) => return format!("{}: o arquivo, ou a pasta dele, não existe.", path.display()),
        Text::BattleFlags => "--roster, --first e --max-switches não valem para GLORI.",
        Text::NotABattle => "Só uma batalha Pokémon que chegou a começar pode ser analisada.",
        Text::BadTableSize => "Não há mesa desse tamanho: GLORI tem de 2 a 4 jogadores, e exatamente 4 em duplas.",
        Text::GloriFlags => "--mode e --players só valem para --game glori.",
        Text::NothingToWatch => "Não há partida em andamento. Para ver uma que já terminou, dê o número dela.",
        Text::RosterFileElsewhere => "Só quem cria o servidor escolhe um arquivo de Pokémon. Aqui, --roster é classic, full ou host.",
        Text::MatchGone => "O servidor não tem mais aquela partida.",
        Text::AlreadyRegistered(name) => {
            return format!("O nome {name} já está registrado, e a chave é sua.");
        }
        Text::RepeatedName(name) => {
            return format!("--names repete o nome {name}. Dê um nome diferente a cada jogador.");
        }
        Text::Refused(code, message) => return refusal(code, message),
        Text::UnknownHost(host) => {
            return format!("O nome {host} não foi encontrado. Confira a grafia ou use o IP do servidor.");
        }
        Text::NothingListens(address) => {
            return format!(
                "Não há servidor em {address}. Confira o endereço e a porta, ou inicie um com batalha-server (com --lan, se for em outra máquina)."
            );
        }
        Text::NoAnswer(address) => {
            return format!("{address} não respondeu. Causas prováveis: o firewall do anfitrião, um Wi-Fi que isola os aparelhos, ou um servidor iniciado sem --lan.");
        }
        Text::NotBatalha(address) => {
            return format!(
                "O programa em {address} não responde como um servidor do Batalha. Confira a porta."
            );
        }
        Text::ConnectionLost(address) => {
            return format!(
                "A conexão com {address} caiu. Quando ela voltar, entre de novo com o mesmo nome."
            );
        }
        Text::BrokenRules => {
            "O servidor enviou algo que as regras não permitem. Use a mesma versão nas duas máquinas."
        }
        Text::TooManyNames(seats) => return format!("--names tem nomes demais: a mesa tem {seats} lugares."),
    }
    .to_owned()
}

fn text_fault(fault: BadText) -> String {
    match fault {
        BadText::TooLong(limit) => format!("use no máximo {limit} caracteres"),
        BadText::Forbidden(_) => "não use caracteres de controle ou invisíveis".to_owned(),
        _ => "digite ao menos um caractere visível".to_owned(),
    }
}

fn refusal(code: ErrorCode, message: &str) -> String {
    match code {
        ErrorCode::Fainted => "Esse Pokémon foi derrotado e não pode lutar. Escolha outro da lista.",
        ErrorCode::AlreadyActive => "Esse Pokémon já está em batalha.",
        ErrorCode::MustAttack => "Você chegou ao limite de trocas seguidas: agora é preciso atacar.",
        ErrorCode::NameTaken => "Esse nome já está em uso neste servidor. Escolha outro com --name.",
        ErrorCode::RoomFull => "Já há uma partida nessa sala. Espere o fim dela ou use outro código.",
        ErrorCode::BadKey => {
            "Esse nome é registrado. Dê a chave certa com --key, ou escolha outro com --name."
        }
        ErrorCode::ServerFull => "O servidor está lotado. Tente de novo daqui a pouco.",
        ErrorCode::Replaced => "Outra conexão assumiu o seu lugar, e a partida continua por lá.",
        ErrorCode::SlowDown => "Mensagens demais em pouco tempo. Espere um instante.",
        ErrorCode::NoSuchMatch => "O servidor não tem partida com esse número.",
        ErrorCode::NoChat => "A conversa está desligada neste servidor.",
        ErrorCode::ShuttingDown => "O servidor foi desligado.",
        ErrorCode::BadProtocol => "O servidor é de outra versão do Batalha. Use a mesma nas duas máquinas.",
        _ => return format!("O servidor recusou: {message}"),
    }
    .to_owned()
}

fn replay_flaw(line: usize, flaw: &Flaw) -> String {
    match flaw {
        Flaw::NotAReplay => "um replay começa com uma mensagem `watching`",
        Flaw::LaterFormat(version) => {
            return format!("o formato {version} é de uma versão mais nova do Batalha");
        }
        Flaw::NotAnEvent => "isto não é um evento",
        Flaw::OutOfSequence { expected } => return format!("deveria vir o evento de seq {expected}"),
        Flaw::AgainstRules(None) => "as regras não permitem este evento",
        Flaw::AgainstRules(Some(event)) => return format!("as regras dão {event}"),
        Flaw::AfterTheEnd => "a partida já tinha terminado",
        Flaw::Cut => return format!("falta; o arquivo acaba na linha {}, antes do fim da partida", line - 1),
    }
    .to_owned()
}
