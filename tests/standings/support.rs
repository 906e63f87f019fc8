use batalha_protocol::Name;
use batalha_protocol::battle::BattleOptions;
use batalha_protocol::tournament::{Format, TournamentReport};
use batalha_standings::tournament::{Meeting, Outcome, Rules, Seed, Tournament};

/// "P1" is the top seed.
pub fn name(seed: Seed) -> Name {
    format!("P{}", seed + 1).parse().unwrap()
}

pub fn open(format: Format, entrants: usize, rounds: Option<u32>) -> Tournament {
    let mut tournament = Tournament::new(Rules {
        name: "Cup".into(),
        format,
        rounds,
        options: BattleOptions::default(),
        host_roster: None,
        round_seconds: None,
        break_seconds: None,
    });
    (0..entrants).for_each(|seed| tournament.enter(&name(seed)));
    tournament
}

pub fn started(format: Format, entrants: usize, rounds: Option<u32>) -> Tournament {
    let mut tournament = open(format, entrants, rounds);
    tournament.start(|_| 1500.0);
    tournament
}

/// Plays the round out as a server would, with `result` deciding each battle.
pub fn play_round(tournament: &mut Tournament, mut result: impl FnMut(Meeting) -> Outcome) {
    while let Some(table) = tournament.table_to_seat() {
        let meeting = tournament.meetings()[table];
        let outcome = tournament.walkover(meeting).unwrap_or_else(|| {
            tournament.seat(table, i64::from(tournament.round()) * 1000 + table as i64);
            result(meeting)
        });
        tournament.score(table, outcome);
    }
}

pub fn next_round(tournament: &mut Tournament) {
    tournament.begin_round(tournament.pair());
}

pub fn play_to_the_end(tournament: &mut Tournament, mut result: impl FnMut(Meeting) -> Outcome) {
    play_round(tournament, &mut result);
    while !tournament.is_last_round() {
        next_round(tournament);
        play_round(tournament, &mut result);
    }
}

pub fn better_seed_wins(meeting: Meeting) -> Outcome {
    if Some(meeting.first) < meeting.second { Outcome::FirstWon } else { Outcome::SecondWon }
}

pub fn report(tournament: &Tournament) -> TournamentReport {
    tournament.report(1, &[], &[])
}

/// The latest round, such as "1-4 2-3 5".
pub fn tables(tournament: &Tournament) -> String {
    let table = |meeting: &Meeting| {
        meeting.players().map(|seed| (seed + 1).to_string()).collect::<Vec<_>>().join("-")
    };
    tournament.meetings().iter().map(table).collect::<Vec<_>>().join(" ")
}

/// Such as "1:P2 2:P1".
pub fn ranks(tournament: &Tournament) -> String {
    tournament
        .standings(&[])
        .iter()
        .map(|row| format!("{}:{}", row.rank, row.name))
        .collect::<Vec<_>>()
        .join(" ")
}

/// How often they have had seat 1, less how often they have had seat 2.
pub fn seat_balance(tournament: &Tournament, seed: Seed) -> i32 {
    let battles =
        tournament.rounds().iter().flatten().filter(|meeting| meeting.second.is_some() && meeting.has(seed));
    battles.map(|meeting| if meeting.first == seed { 1 } else { -1 }).sum()
}
