//! What the client says of tournaments.

use batalha_protocol::Name;
use batalha_protocol::tournament::Format;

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
    RoomIsOffline =>
        "A maior parte da sala perdeu a conexão. O torneio espera que ela volte.",
        "Most of the room has lost its connection. The tournament waits for it to come back.";
    IsDormant(name: &'a str) =>
        "O torneio {name} ficou inacabado, e espera o anfitrião.",
        "The tournament {name} was left unfinished, and waits for the host.";
    WasCalledOff =>
        "O torneio foi cancelado, pois nenhuma batalha terminou.",
        "The tournament was called off, since no battle was finished.";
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
    StandingsColumns => "Pts  V-E-D  Buch    SB", "Pts  W-D-L  Buch    SB";

    // For an entrant
    HasOpened(name: &'a str) =>
        "Torneio aberto: {name}. Inscreva-se no saguão.", "A tournament has opened: {name}. Enter it in the lobby.";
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
    KeyHostsDesk => "mesa", "desk";
    KeyOpen => "novo torneio", "new tournament";
    KeyShow => "ver torneio", "show tournament";
    KeyStart => "iniciar rodada", "start round";
    KeyGoOnWithout => "seguir sem eles", "go on without them";
    KeyDecide => "retomar torneio", "resume tournament";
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
    BehindOneWhoPlayed(name: &'a Name) => "Atrás de {name}, por não ter jogado.", "Behind {name}, for never having played.";
    AheadOfOneWhoNeverPlayed(name: &'a Name) => "À frente de {name}, que não jogou.", "Ahead of {name}, who never played.";
    ColumnDraws => "Empates", "Draws";
    ColumnLosses => "Derrotas", "Losses";
    ColumnBuchholz => "Buchholz", "Buchholz";
    ColumnBerger => "Sonneborn-Berger", "Sonneborn-Berger";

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
    AskTournamentName => "Nome do torneio: ", "The tournament's name: ";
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
    VoidAlready => "Essa partida já foi anulada.", "That match is void already.";
    VoidAlreadyOrTooLate =>
        "Essa partida já foi anulada, ou é de um torneio que já seguiu adiante.",
        "That match is void already, or belongs to a tournament that has gone on from it.";
    TooLateToVoid =>
        "Essa batalha não pode mais ser anulada, porque o torneio já seguiu adiante.",
        "That battle can no longer be voided, because the tournament has gone on from it.";
    OneAtATime => "Já há um torneio que não acabou. Encerre-o antes.", "A tournament is unfinished. Close it first.";
    CannotStart =>
        "Uma rodada precisa de duas pessoas inscritas e presentes, e de que a anterior tenha acabado.",
        "A round needs two entrants who are here, and the last one must have ended.";
    StartWithout => "Começar sem quem está ausente?", "Start without those who are away?";
    WillBeLeftOut(names: &'a str) => "Ficam de fora: {names}.", "These would be left out: {names}.";
    TooFewWithout => "Sem essas pessoas, não sobram duas.", "Without them, fewer than two are left.";
    StopWaiting => "Seguir sem quem perdeu a conexão?", "Go on without those who lost their connection?";
    StoppingMeans =>
        "Quem não voltar a tempo perde a batalha e sai do torneio.",
        "Whoever is not back in time loses their battle and is withdrawn.";
    KeepWaiting => "Esperar", "Wait for them";
    GoOnWithout => "Seguir sem eles", "Go on without them";
    ResumeIt => "Continuar o torneio inacabado?", "Go on with the unfinished tournament?";
    CloseAndFree =>
        "Encerrar o torneio\nA classificação fica como está, e os nomes ficam livres.",
        "Close it\nThe standings stay as they are, and its names are free again.";
    DecideLater => "Decidir depois", "Decide later";
    HowToDecide(address: &'a str) =>
        "Para continuá-lo, rode batalha admin {address} resume-tournament, e para encerrá-lo, close-tournament. Repita ali o seu --data.",
        "To go on with it, run batalha admin {address} resume-tournament, or close-tournament to end it. Repeat your --data there.";
    CloseIt => "Encerrar o torneio agora?", "Close the tournament now?";
    ClosingMeans =>
        "As batalhas em andamento são anuladas, e a classificação fica como está.",
        "The battles under way are voided, and the standings stay as they are.";
    KeepIt => "Continuar o torneio", "Let it go on";
    Close => "Encerrar o torneio", "Close it";

    // On the page
    TournamentIsOpen => "Torneio aberto", "Tournament open";
    YetToEnter => "Falta entrar no torneio", "Yet to enter";
    NobodyEntered => "Ninguém se inscreveu ainda.", "Nobody has entered yet.";
    Champion => "Campeão", "Champion";
    ColumnRecord => "V-E-D", "W-D-L";
    EnterTournament => "Entrar no torneio", "Enter the tournament";
    SeeTournament => "Ver o torneio", "See the tournament";
    ConfirmWithdraw =>
        "Sair do torneio? Os seus resultados ficam.", "Withdraw from the tournament? Your results stay.";
    YourResults => "Os seus resultados", "Your results";
    StillStanding(count: usize) => "Continuam: {count}", "Still in: {count}";
    TapAName => "Toque em um nome para ver os resultados.", "Tap a name to see their results.";
    Format => "Formato", "Format";
    BattleTime => "Batalha, em segundos", "Battle, in seconds";
    BreakTime => "Intervalo, em segundos", "Break, in seconds";
    BlankTimes =>
        "Em branco, a batalha não tem limite, e o intervalo dura até você iniciar a rodada.",
        "Left blank, a battle has no limit, and a break lasts until you start the round.";
    BattleRules => "Regras das batalhas", "The battles' rules";
    SwissRounds => "Rodadas, no suíço", "Rounds, in a Swiss";
    AreAbsent(names: &'a str) => "Ausentes há muito tempo: {names}.", "Away for too long: {names}.";
    StartWithoutThem => "Começar sem eles", "Start without them";
    AskResume =>
        "Continuar com ele? Encerrá-lo libera os nomes dos inscritos.",
        "Go on with it? Closing it frees its entrants' names.";
}

catalogue! {
    pub struct FormatName(Format);

    Swiss => "suíço", "Swiss";
    RoundRobin => "todos contra todos", "round robin";
    Knockout => "mata-mata", "knockout";
}

catalogue! {
    pub struct AboutFormat(Format);

    Swiss =>
        "Todos jogam todas as rodadas, contra quem tem pontos parecidos.",
        "Everyone plays every round, against somebody with about as many points.";
    RoundRobin => "Cada pessoa enfrenta todas as outras uma vez.", "Everyone meets everyone once.";
    Knockout => "Quem perde sai, até sobrar uma pessoa.", "Whoever loses is out, until one is left.";
}

catalogue! {
    /// What a format's standings go by.
    pub struct OrderOf(Format);

    Swiss =>
        "A ordem é por pontos, depois batalhas vencidas, Buchholz e Sonneborn-Berger (SB). Quem não jogou fica por último.",
        "The order is by points, then battles won, Buchholz and Sonneborn-Berger (SB). Whoever never played comes last.";
    RoundRobin =>
        "A ordem é por pontos, depois Sonneborn-Berger (SB) e vitórias. Quem não jogou fica por último.",
        "The order is by points, then Sonneborn-Berger (SB) and wins. Whoever never played comes last.";
    Knockout =>
        "A ordem é pela rodada alcançada. Quem não jogou fica por último.",
        "The order is by the round reached. Whoever never played comes last.";
}
