//! The bracket of a knockout.

use super::entrant::Seed;
use super::meeting::{Meeting, Outcome};
use super::state::Tournament;

/// Who is on each line of one round. Lines 1 and 2 meet, then 3 and 4, and so on.
type Column = Vec<Option<Seed>>;

pub fn pair(tournament: &Tournament) -> Vec<Meeting> {
    let (bracket, seat_balance) = (bracket(tournament), tournament.seat_balance());
    let mut meetings = Vec::new();
    for lines in bracket.get(tournament.rounds.len()).into_iter().flat_map(|column| column.chunks(2)) {
        let mut players: Vec<Seed> =
            lines.iter().flatten().copied().filter(|&seed| tournament.is_playing(seed)).collect();
        players.sort();
        match players[..] {
            [better, worse] => meetings.push(Meeting::fairly_seated(better, worse, &seat_balance)),
            [alone] => meetings.push(Meeting::new(alone, None)),
            _ => {}
        }
    }
    meetings
}

/// A column for each round, and one for the winner.
pub fn bracket(tournament: &Tournament) -> Vec<Column> {
    let mut columns = vec![first_column(tournament.entrants.len())];
    while let Some(column) = columns.last().filter(|column| column.len() > 1) {
        let round = tournament.rounds.get(columns.len() - 1);
        let next = column.chunks(2).map(|lines| goes_on(lines, round?)).collect();
        columns.push(next);
    }
    columns
}

/// By seed: how many rounds they have got through.
pub fn rounds_won(tournament: &Tournament) -> Vec<u32> {
    let mut won = vec![0; tournament.entrants.len()];
    for &seed in bracket(tournament).iter().skip(1).flatten().flatten() {
        won[seed] += 1;
    }
    won
}

/// The best meets the worst, and the top two can meet only in the final. A seed that nobody has leaves a bye.
fn first_column(entrants: usize) -> Column {
    let mut seeds = vec![0];
    while seeds.len() < entrants {
        let worst = seeds.len() * 2 - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, worst - seed]).collect();
    }
    seeds.into_iter().map(|seed| (seed < entrants).then_some(seed)).collect()
}

fn goes_on(lines: &[Option<Seed>], round: &[Meeting]) -> Option<Seed> {
    // The last one, since a first draw is played again.
    let Some(meeting) = round.iter().rfind(|meeting| lines.contains(&Some(meeting.first))) else {
        // Both had withdrawn, which is as if both had dropped out.
        return lines.iter().flatten().copied().min();
    };
    match meeting.outcome? {
        Outcome::FirstWon | Outcome::Bye => Some(meeting.first),
        Outcome::SecondWon => meeting.second,
        Outcome::Draw | Outcome::BothDroppedOut => meeting.players().min(),
        Outcome::Closed => None,
    }
}
