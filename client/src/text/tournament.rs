//! What the client says of tournaments.

use batalha_protocol::Name;
use batalha_protocol::tournament::Format;
use batalha_words::{catalogue, translate};

catalogue! {
    pub enum TournamentText<'a>;

    // How it stands
    Tournament => "Torneio", "Tournament";
    TakingEntries => "inscrições abertas", "open for entries";
    RoundOf(round: u32, rounds: u32) => "rodada {round} de {rounds}", "round {round} of {rounds}";
    BreakBefore(round: u32, rounds: u32) =>
        "antes da rodada {round} de {rounds}", "before round {round} of {rounds}";
    Over => "encerrado", "finished";
    CalledOff => "cancelado", "called off";
    RoundEndsIn(time: &'a str) => "A rodada acaba em até {time}", "The round ends within {time}";
    NextRoundIn(time: &'a str) => "Próxima rodada em {time}", "Next round in {time}";
    HostStartsRound => "O anfitrião começa a rodada", "The host starts the round";
    Entered(count: usize) => "Inscritos: {count}", "Entered: {count}";
    Round(round: u32) => "Rodada {round}", "Round {round}";
    NextRound(round: u32) => "A seguir: rodada {round}", "Next: round {round}";
    Standings => "Classificação", "Standings";
    Bracket => "Chave", "Bracket";
    Podium => "Pódio", "Podium";
    HowItWorks => "Como funciona", "How it works";
    Rank(rank: u32) => "{rank}º", "#{rank}";
    Bye => "folga", "bye";
    Left => "saiu", "left";
    ShortColumns => "Pts  V-E-D  Buch    SB", "Pts  W-D-L  Buch    SB";

    // For an entrant
    EnterIt(name: &'a str) => "Entrar no torneio: {name}", "Enter the tournament: {name}";
    SeeIt(name: &'a str) => "Ver o torneio: {name}", "See the tournament: {name}";
    YouAreIn(name: &'a Name) =>
        "{name}, você está no torneio. Fique aqui: a sua batalha começa sozinha.",
        "{name}, you are in. Stay here, and your battle will start by itself.";
    YourPlace(rank: u32, entrants: usize, points: &'a str) =>
        "Sua posição: {rank} de {entrants}. Pontos: {points}.", "Your place: {rank} of {entrants}. Points: {points}.";
    StillIn => "Você continua no torneio.", "You are still in.";
    KnockedOut => "Você está fora do mata-mata.", "You are out of the knockout.";
    YouMeet(name: &'a Name) => "Na próxima rodada você enfrenta {name}.", "Next you play {name}.";
    ByeNext => "Na próxima rodada você folga.", "You have a bye in the next round.";
    ByeNow => "Nesta rodada você não joga.", "You do not play in this round.";
    OthersPlaying => "Outras batalhas ainda não acabaram.", "Other battles are still going.";
    YouAreWithdrawn => "Você está fora do torneio.", "You are out of the tournament.";
    MayComeBack => "Tecle t para voltar.", "Press t to come back.";
    YouFinished(rank: u32, entrants: usize) =>
        "Você terminou em {rank}º, de {entrants}.", "You finished in place {rank} of {entrants}.";
    YouWon => "Você venceu o torneio!", "You won the tournament!";
    PairedWith(round: u32, name: &'a Name) =>
        "Torneio, rodada {round}: você enfrenta {name}.", "Tournament, round {round}: you play {name}.";
    LastWasVoided => "A partida anterior foi anulada.", "The last match was voided.";
    Placed(rank: u32) => "O torneio acabou. Sua posição: {rank}.", "The tournament is over. Your place: {rank}.";
    BackToTournament => "Voltar ao torneio", "Back to the tournament";
    VoidedForRound =>
        "A partida foi anulada, porque uma rodada do torneio começou.",
        "The match is void, because a round of the tournament has begun.";
    Leave => "Sair", "Leave";
    LeaveIt => "Sair do torneio?", "Leave the tournament?";
    StayIn => "Continuar no torneio", "Stay in it";
    Withdraw => "Desistir do torneio\nOs seus resultados ficam.", "Withdraw\nYour results stay.";
    QuitForNow =>
        "Fechar o programa\nVolte com o mesmo nome antes da sua batalha, ou você a perde.",
        "Close the program\nJoin again under the same name before your battle, or you lose it.";
    TooLateToEnter => "Não dá mais para entrar neste torneio.", "It is too late to enter this tournament.";

    // Letters
    KeyEnter => "entrar no torneio", "enter";
    KeyStandings => "classificação", "standings";
    KeyWatch => "assistir a uma batalha", "watch a battle";
    KeyPractise => "treinar com o computador", "practise with the computer";
    KeyDesk => "mesa", "desk";
    KeyOpen => "novo torneio", "new tournament";
    KeyShow => "ver torneio", "show tournament";
    KeyStart => "iniciar rodada", "start round";
    KeyClose => "encerrar torneio", "close tournament";

    // Why somebody stands where they do
    WhoseResults => "Ver os resultados de quem?", "Whose results?";
    Won(name: &'a Name) => "venceu {name}", "beat {name}";
    Drew(name: &'a Name) => "empatou com {name}", "drew with {name}";
    Lost(name: &'a Name) => "perdeu para {name}", "lost to {name}";
    NeitherScored(name: &'a Name) => "ninguém pontuou contra {name}", "no points for either, against {name}";
    Playing(name: &'a Name) => "jogando com {name}", "playing {name}";
    WithoutBattle => "por W.O.", "by walkover";
    WhoHas(points: &'a str) => "que tem {points}", "who has {points}";
    NoResults => "Nenhuma rodada ainda.", "No round yet.";
    PointsAre(sum: &'a str) => "Pontos: {sum}", "Points: {sum}";
    BuchholzIs(sum: &'a str) =>
        "Buchholz, os pontos dos adversários: {sum}", "Buchholz, the opponents' points: {sum}";
    BergerIs(sum: &'a str) =>
        "Sonneborn-Berger, os de quem venceu, e metade nos empates: {sum}",
        "Sonneborn-Berger, those of the beaten, and half for a draw: {sum}";
    ByeCounts => "Uma folga conta como vitória sobre alguém com os mesmos pontos.", "A bye counts as a win over somebody with the same points.";
    Behind(name: &'a Name, figure: &'a str, theirs: &'a str, own: &'a str) =>
        "Atrás de {name} em {figure}: {own} contra {theirs}.", "Behind {name} on {figure}: {own} to {theirs}.";
    Ahead(name: &'a Name, figure: &'a str, theirs: &'a str, own: &'a str) =>
        "À frente de {name} em {figure}: {own} contra {theirs}.", "Ahead of {name} on {figure}: {own} to {theirs}.";
    LevelWith(name: &'a Name) => "Igual a {name} em tudo.", "Level with {name} in everything.";
    ColumnDraws => "Empates", "Draws";
    ColumnLosses => "Derrotas", "Losses";
    ColumnByes => "Folgas", "Byes";
    ColumnBuchholz => "Buchholz", "Buchholz";
    ColumnBerger => "Sonneborn-Berger", "Sonneborn-Berger";
    ColumnWithdrawn => "Desistiu", "Withdrawn";

    // For a host
    NewTournament => "Novo torneio", "New tournament";
    UsualName => "Campeonato", "Championship";
    OpenEntries => "Abrir as inscrições", "Open it for entries";
    FormatIs(format: &'a str, about: &'a str) => "Formato: {format}\n{about}", "Format: {format}\n{about}";
    NameIs(name: &'a str) => "Nome: {name}", "Name: {name}";
    ClockIs(time: &'a str) => "Tempo por batalha: {time}", "Time for a battle: {time}";
    NoClock => "sem limite", "no limit";
    BreakIs(time: &'a str) => "Intervalo: {time}", "Break: {time}";
    UntilIStart => "até eu iniciar a rodada", "until I start the round";
    RoundsAre(rounds: &'a str) => "Rodadas: {rounds}", "Rounds: {rounds}";
    ByEntries => "conforme as inscrições", "to suit the entries";
    AskName => "Nome do torneio: ", "The tournament's name: ";
    AtMost(entrants: usize, rounds: u32, minutes: u64) =>
        "Com {entrants} pessoas, o torneio leva até {minutes} min. Rodadas: {rounds}.",
        "With {entrants} people it takes up to {minutes} min. Rounds: {rounds}.";
    About(entrants: usize, rounds: u32, minutes: u64) =>
        "Com {entrants} pessoas, o torneio leva cerca de {minutes} min. Rodadas: {rounds}.",
        "With {entrants} people it takes about {minutes} min. Rounds: {rounds}.";
    TakesAtMost(entrants: usize) => "Cabem até {entrants} pessoas.", "It takes at most {entrants} people.";
    EachHas(time: &'a str) =>
        "Cada lado tem {time} para a batalha inteira. Quem gasta tudo perde.",
        "Each side has {time} for the whole battle. Whoever uses it up loses.";
    Opened(name: &'a str) => "As inscrições de {name} estão abertas.", "{name} is open for entries.";
    StartHint => "Quando todos tiverem entrado, tecle i.", "Once everyone has entered, press i.";
    GoesOn(name: &'a str) =>
        "O torneio {name} não tinha acabado, e continua.", "The tournament {name} had not finished, and goes on.";
    OneAtATime => "Já há um torneio que não acabou. Encerre-o antes.", "A tournament is unfinished. Close it first.";
    CannotStart =>
        "Uma rodada precisa de duas pessoas inscritas, e de que a anterior tenha acabado.",
        "A round needs two entrants, and the last one must have ended.";
    CloseIt => "Encerrar o torneio agora?", "Close the tournament now?";
    ClosingMeans =>
        "As batalhas em andamento são anuladas, e a classificação fica como está.",
        "The battles under way are voided, and the standings stay as they are.";
    KeepIt => "Continuar o torneio", "Let it go on";
    Close => "Encerrar o torneio", "Close it";
}

pub struct FormatName(pub Format);

translate! {
    for FormatName;
    FormatName(Format::Swiss) => "suíço", "Swiss";
    FormatName(Format::RoundRobin) => "todos contra todos", "round robin";
    FormatName(Format::Knockout) => "mata-mata", "knockout";
}

pub struct AboutFormat(pub Format);

translate! {
    for AboutFormat;
    AboutFormat(Format::Swiss) =>
        "Todos jogam todas as rodadas, contra quem tem pontos parecidos.",
        "Everyone plays every round, against somebody with about as many points.";
    AboutFormat(Format::RoundRobin) => "Cada pessoa enfrenta todas as outras uma vez.", "Everyone meets everyone once.";
    AboutFormat(Format::Knockout) => "Quem perde sai, até sobrar uma pessoa.", "Whoever loses is out, until one is left.";
}

/// What a format's standings go by.
pub struct OrderOf(pub Format);

translate! {
    for OrderOf;
    OrderOf(Format::Swiss) =>
        "A ordem é por pontos, depois Buchholz, Sonneborn-Berger (SB) e vitórias.",
        "The order is by points, then Buchholz, Sonneborn-Berger (SB) and wins.";
    OrderOf(Format::RoundRobin) =>
        "A ordem é por pontos, depois Sonneborn-Berger (SB) e vitórias.",
        "The order is by points, then Sonneborn-Berger (SB) and wins.";
    OrderOf(Format::Knockout) => "A ordem é pela rodada alcançada.", "The order is by the round reached.";
}
