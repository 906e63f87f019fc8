//! What two friends read evening after evening: series, head to head, the rules of a table and quick teams.

use batalha_protocol::Name;

catalogue! {
    pub enum SeriesText<'a>;

    // The rules of a table
    TableRules => "Regras da partida", "The rules of the match";
    OneMatch => "Uma partida só", "A single match";
    BestOf(count: u8) => "Melhor de {count}", "Best of {count}";
    ChangeARule => "Escolha uma regra para mudá-la.", "Choose a rule to change it.";
    GameIs(game: &'a str) => "Jogo: {game}", "Game: {game}";
    ChallengeName(name: &'a str) => "Desafiar {name}", "Challenge {name}";
    OpenRoom => "Abrir a sala", "Open the room";
    SatDown(name: &'a Name) => "{name} chegou à mesa.", "{name} has come to the table.";
    // With no name, since the host may just have banned it.
    ChallengeGone => "O desafio não vale mais.", "The challenge no longer stands.";

    // The score
    HeadToHead(name: &'a Name, wins: u32, losses: u32, draws: u32) =>
        "Você contra {name}: vitórias {wins}, derrotas {losses}, empates {draws}",
        "You against {name}: {wins} won, {losses} lost, {draws} drawn";
    NeverMet(name: &'a Name) => "Você ainda não batalhou com {name}.", "You have not battled {name} yet.";
    SeriesScore(count: u8, score: &'a str) => "Melhor de {count}: {score}", "Best of {count}: {score}";
    WinsSeries(name: &'a str, wins: u32, losses: u32) =>
        "{name} vence a série por {wins} × {losses}!", "{name} wins the series {wins} × {losses}!";
    NextBattle => "Próxima batalha", "Next battle";
    NextRace => "Próxima corrida", "Next race";
    // `next` is one of the two above, in small letters.
    ReadyForNext(name: &'a Name, next: &'a str) => "{name} está à espera da {next}.", "{name} is ready for the {next}.";
    NoRematch => "(O adversário saiu)", "(Your opponent has left)";
    AwayAfterMatch(name: &'a str) =>
        "{name} está sem conexão. O convite para jogar novamente continua valendo.",
        "{name}'s connection is down. Your offer to play again still stands.";
    Somebody => "Alguém", "Somebody";

    // Quick teams
    SameTeam => "O mesmo time", "The same team";
    RandomTeam => "Time sorteado", "A random team";
    NoLastTeam => "Você ainda não usou um time desta lista.", "You have no last team from this roster.";
}
