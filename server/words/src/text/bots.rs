//! What the client says of piped bots and their contests.

use batalha_protocol::{ErrorCode, Name};

catalogue! {
    pub enum BotText<'a>;

    // What is wrong with the bots that were named
    NoSuchBot(typed: &'a str) =>
        "{typed}: não é easy, normal nem hard, não é um arquivo ou uma pasta, e não tem a forma NOME=CAMINHO ou NOME=COMANDO.",
        "{typed}: it is not easy, normal or hard, nor a file or a folder, nor of the form NAME=PATH or NAME=COMMAND.";
    NoBotsIn(folder: &'a str) =>
        "{folder}: não há nenhuma entrega aí: nenhum programa, pasta ou .zip.",
        "{folder}: it has no submission in it: no program, folder or .zip.";
    BotCount(most: usize) => "Um campeonato de bots precisa de 2 a {most} bots.", "A contest needs 2 to {most} bots.";
    NoRoom => "Esta máquina não tem espaço para tantos processos. Use um --jobs menor.", "This machine has no room for so many processes. Use a lower --jobs.";
    GamesGoInTwos => "precisa ser par, pois as batalhas vão de duas em duas", "it must be even, since battles go in twos";
    NeedsRosterFile =>
        "Aqui, --roster é classic, full ou um arquivo com a sua lista.", "Here, --roster is classic, full or a roster file.";
    ForTwo => "--against só vale para uma mesa de dois.", "--against is only for a table of two.";

    // Faults
    NotInstalled(program: &'a str) =>
        "Não pôde ser iniciado, porque {program} não está instalado, ou não está no PATH.",
        "It could not be started, because {program} is not installed, or is not on the PATH.";
    CannotStart(cause: &'a str) =>
        "Não pôde ser iniciado: {cause}. Um arquivo que não é .py, .js nem .jar precisa ser executável, e o interpretador na primeira linha dele precisa existir. Para outro comando, use NOME=COMANDO.",
        "It could not be started: {cause}. A file that is not .py, .js or .jar must be executable, and any interpreter on its first line must exist. For another command, use NAME=COMMAND.";
    Crashed(status: &'a str) => "O programa parou com um erro ({status}).", "The program stopped with an error ({status}).";
    Ended =>
        "O programa terminou, ou fechou a saída, sem responder. Ele deve jogar uma batalha após a outra, até a entrada acabar.",
        "The program ended, or closed its output, with no answer. It must play one battle after another, until its input ends.";
    Late(millis: u128) => "Não respondeu em {millis} ms.", "It gave no move in {millis} ms.";
    LoopOrFlush =>
        "Pode estar em um laço sem fim, ou ter escrito a jogada sem a quebra de linha ou sem esvaziar a saída: em Java, chame flush() depois de cada jogada.",
        "It may be in an endless loop, or have written its move with no line break or no flush: in Java, call flush() after each move.";
    NotAlone =>
        "A jogada saiu na mesma linha que outro texto, e contou como depuração. Ela precisa de uma linha só para ela.",
        "Its move shared a line with other text, and so counted as a debugging print. It needs a line of its own.";
    WasInterrupted =>
        "O KeyboardInterrupt veio do Batalha, e mostra onde o programa estava.",
        "The KeyboardInterrupt came from Batalha, and shows where the program was.";
    NotJson =>
        "Ele escreveu uma linha que começa com {{ mas não é JSON, e que contou como depuração. JSON usa aspas duplas: em Python, use json.dumps.",
        "It wrote a line that begins with {{ but is not JSON, and so counted as a debugging print. JSON has double quotes: in Python, use json.dumps.";
    LineTooLong(bytes: usize) =>
        "Escreveu uma linha de mais de {bytes} bytes. Escreva a depuração na saída de erro.",
        "It wrote a line of over {bytes} bytes. Write debugging prints to standard error.";
    Refused(why: &'a str) => "A jogada foi recusada: {why}.", "Its move was refused: {why}.";
    Allowed(slots: &'a str) => "Este pedido permitia trocar para: {slots}.", "This request allowed a switch to: {slots}.";
    TheRequest => "O pedido", "The request";
    ItsAnswer => "A resposta", "Its answer";
    ItsOutput => "O fim da saída de erro e da depuração", "The end of its standard error and its prints";
    MoreOnLeaving => "Os detalhes aparecem quando você sair.", "The details are shown when you leave.";
    GaveUp(name: &'a Name) => "{name} falhou, e perde esta partida.", "{name} had a fault, and loses this match.";

    // The contest
    Contest => "Campeonato de bots", "Bot contest";
    Setting(bots: usize, games: u32, seed: u64) =>
        "{bots} bots, {games} batalhas por dupla, semente {seed}", "{bots} bots, {games} battles a pair, seed {seed}";
    StoppedEarly => "Interrompido antes da primeira batalha.", "Stopped before the first battle.";
    Interrupted(played: usize, all: usize) =>
        "Interrompido após {played} de {all} batalhas. Os resultados são parciais.",
        "Stopped after {played} of {all} battles. These are the results so far.";
    ColumnBot => "Bot", "Bot";
    ColumnMargin => "Margem", "Margin";
    ColumnFaults => "Falhas", "Faults";
    ColumnFault(seat: usize) => "Falha do jogador {seat}", "Fault of player {seat}";
    NotPlayed => "não jogada", "not played";
    Strengths => "Força, com o intervalo de 95%", "Strength, with its 95% interval";
    TooClose(one: &'a Name, other: &'a Name) =>
        "Não dá para dizer se {one} é mais forte que {other}.", "{one} and {other} cannot be told apart.";
    MoreGames => "Mais batalhas, com --games, estreitam as margens.", "More battles, with --games, narrow the margins.";
    CrossTable =>
        "Confrontos: quanto cada linha fez contra cada coluna, em %", "Cross-table: what each row scored against each column, in %";
    NoFaults => "Nenhum bot falhou.", "No bot had a fault.";
    FaultsOf(name: &'a Name, count: u32) => "{name}, falhas: {count}", "{name}, faults: {count}";
    Unplayed(chances: u32, count: u32) =>
        "Depois de falhar nas {chances} primeiras batalhas com um adversário, deixou de jogar outras {count}.",
        "After a fault in each of its first {chances} battles with an opponent, it missed {count} more.";
    InBattle(number: u32, other: &'a Name) => "Batalha {number} contra {other}", "Battle {number} against {other}";
    ToReplay => "Para rever a batalha", "To see the battle";
    SeeReport(file: &'a str) => "O relatório completo está em {file}.", "The whole report is in {file}.";
    AskForReport =>
        "Com --out PASTA, há um relatório com cada pedido, os logs e replays.",
        "With --out DIR, there is a report with each request, and logs and replays.";
    GoingOn(kept: usize, all: usize) =>
        "{kept} das {all} batalhas já foram jogadas, e continuam valendo. --fresh recomeça do zero.",
        "{kept} of the {all} battles have been played already, and still count. --fresh starts anew.";
    StartedAnew(file: &'a str) =>
        "Os resultados dessa pasta eram de outra semente ou de outras opções, então o campeonato recomeça. Eles foram guardados em {file}. Para voltar a eles, dê a esse arquivo o nome results.jsonl e use as opções de antes.",
        "That folder's results had another seed or other flags, so the contest starts anew. They are kept in {file}. To go back to them, call that file results.jsonl, and use the flags from before.";
    SameCommandGoesOn => "O mesmo comando continua de onde parou.", "The same command goes on from here.";
    LaterResults(file: &'a str) =>
        "{file}: esses resultados são de uma versão mais nova do Batalha. Use essa versão, ou outra pasta.",
        "{file}: those results are from a later version of Batalha. Use that version, or another folder.";
    SecondsLeft(seconds: u64) => "faltam uns {seconds} s", "about {seconds} s left";
    MinutesLeft(minutes: u64) => "faltam uns {minutes} min", "about {minutes} min left";

    // Comparing two versions
    ThreeToCompare =>
        "--compare precisa da versão antiga, da nova e de pelo menos um adversário, como em: velho.py novo.py normal",
        "--compare needs the old version, the new one and at least one opponent, as in: old.py new.py normal";
    CannotPlay(name: &'a Name, reason: &'a str) => "{name} não pode jogar: {reason}", "{name} cannot play: {reason}";
    OldScored(name: &'a Name, percent: &'a str, faults: u32) =>
        "Antes ({name}): {percent}% dos pontos, falhas: {faults}", "Before ({name}): {percent}% of the points, faults: {faults}";
    NewScored(name: &'a Name, percent: &'a str, faults: u32) =>
        "Depois ({name}): {percent}% dos pontos, falhas: {faults}", "After ({name}): {percent}% of the points, faults: {faults}";
    ComparedOver(games: u32, seed: u64) =>
        "Cada versão jogou {games} batalhas, com os mesmos dados. Semente {seed}.",
        "Each version played {games} battles, with the same dice. Seed {seed}.";
    ChangeHelped => "A mudança ajudou.", "The change helped.";
    ChangeHurt => "A mudança piorou o bot.", "The change made it worse.";
    ChangeDidNothing =>
        "As duas versões tiveram o mesmo resultado em todas as batalhas. Veja se o código novo chega a rodar.",
        "Both versions had the same result in every battle. Check that the new code is reached.";
    CannotTellYet =>
        "Não dá para dizer: a diferença pode ser sorte. Mais batalhas, com --games, acham uma diferença menor.",
        "It cannot be told: the difference may be luck. More battles, with --games, find a smaller difference.";

    LogIsCut => "[O resto não coube neste log.]", "[The rest did not fit in this log.]";
}

catalogue! {
    /// Why a bot's move was refused: the code, and the server's own message.
    pub struct WhyRefused<'a>(ErrorCode, message: &'a str);

    BadSlot =>
        "as posições do time vão de 1 a 6, e não de 0 a 5", "a team's slots are 1 to 6, and not 0 to 5";
    BadOrder =>
        "slots são seis posições diferentes da lista, contadas a partir de 1",
        "slots must be six different positions in the roster, counted from 1";
    Fainted =>
        "esse Pokémon já foi derrotado, e as posições contam a partir de 1", "that Pokémon has fainted, and slots count from 1";
    AlreadyActive =>
        "esse Pokémon já está em batalha, e as posições contam a partir de 1",
        "that Pokémon is already active, and slots count from 1";
    MustAttack =>
        "o limite de trocas seguidas chegou, e é preciso atacar", "the limit of switches in a row is reached, so it must attack";
    MustReplace =>
        "um pedido replace se responde com switch. Se o bot faz isso, veja se não escreveu duas jogadas para um pedido anterior", "a replace request must be answered with switch. If the bot does so, check that it did not write two moves for an earlier request";
    WrongMove | StaleRequest =>
        "ela não responde a este pedido. Veja se o bot escreve uma só jogada por pedido",
        "it does not answer this request. Check that the bot writes just one move for each";
    _ =>
        "todo objeto JSON na saída conta como jogada, e este não é uma ({message})",
        "every JSON object on its output counts as a move, and this is none ({message})";
}
