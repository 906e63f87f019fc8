//! Why an entrant stands where they do.

use batalha_protocol::Name;
use batalha_protocol::tournament::{Format, Pairing, Placing, TournamentReport};

use crate::text::{Lang, OrderOf, Text, TournamentText, decimal};

/// One of an entrant's results.
struct Meeting<'a> {
    pairing: &'a Pairing,
    opponent: Option<&'a Name>,
    /// What the entrant scored, and what the opponent did.
    points: Option<(f64, f64)>,
    /// What the opponent has now, unless they are hidden. A bye counts as the entrant's own points.
    opponents_total: Option<f64>,
}

/// For the entrant at `index` in the standings: each result, each sum, and what parts them from those next to them.
pub fn of(lang: Lang, report: &TournamentReport, index: usize) -> Vec<String> {
    let Some(own) = report.standings.get(index) else { return Vec::new() };
    let mut meetings: Vec<_> =
        report.pairings.iter().filter_map(|pairing| meeting(report, own, pairing)).collect();
    let mut lines: Vec<String> =
        meetings.iter().map(|meeting| in_words(lang, report.format, meeting)).collect();
    if lines.is_empty() {
        lines.push(lang.text(TournamentText::NoResults));
    }
    lines.push(String::new());
    // A last battle that is under way, or that the tournament was closed on, counts for nothing.
    meetings.truncate([own.wins, own.draws, own.losses, own.byes].iter().map(|&count| count as usize).sum());
    if report.format != Format::Knockout {
        lines.extend(sums(lang, report.format, own, &meetings));
        lines.push(String::new());
    }
    lines.push(lang.text(OrderOf(report.format)));
    if report.format != Format::Knockout {
        let neighbours = [index.checked_sub(1), Some(index + 1)].into_iter().flatten();
        let others = neighbours.filter_map(|place| report.standings.get(place));
        lines.extend(others.map(|other| compared(lang, report.format, own, other)));
    }
    lines
}

fn meeting<'a>(report: &TournamentReport, own: &Placing, pairing: &'a Pairing) -> Option<Meeting<'a>> {
    let seat = pairing.players.iter().take(2).position(|name| *name == own.name)?;
    let opponent = pairing.players.get(1 - seat);
    let counted = report.standings.iter().find(|row| row.name == *opponent.unwrap_or(&own.name));
    let points = pairing.points.as_ref().map(|points| {
        let of = |seat: usize| points.get(seat).copied().unwrap_or(0.0);
        (of(seat), of(1 - seat))
    });
    Some(Meeting { pairing, opponent, points, opponents_total: counted.map(|row| row.points) })
}

fn in_words(lang: Lang, format: Format, meeting: &Meeting<'_>) -> String {
    let what = match (meeting.opponent, meeting.points) {
        (None, _) => TournamentText::Bye,
        (Some(name), None) => TournamentText::Playing(name),
        (Some(name), Some((own, theirs))) if own > theirs => TournamentText::Won(name),
        (Some(name), Some((own, theirs))) if own < theirs => TournamentText::Lost(name),
        (Some(name), Some((0.0, _))) => TournamentText::NeitherScored(name),
        (Some(name), Some(_)) => TournamentText::Drew(name),
    };
    let mut parts = vec![lang.text(what)];
    if meeting.opponent.is_some() {
        let total = meeting.opponents_total.filter(|_| format != Format::Knockout);
        parts.extend(total.map(|total| lang.text(TournamentText::WhoHas(&decimal(lang, total)))));
        parts.extend(meeting.pairing.id.is_none().then(|| lang.text(TournamentText::WithoutBattle)));
    }
    format!("{}: {}", lang.text(TournamentText::Round(meeting.pairing.round)), parts.join(", "))
}

fn sums(lang: Lang, format: Format, own: &Placing, meetings: &[Meeting<'_>]) -> Vec<String> {
    let (mut points, mut buchholz, mut berger) = (Vec::new(), Vec::new(), Vec::new());
    for meeting in meetings {
        let Some((taken, _)) = meeting.points else { continue };
        let weighed =
            |weight: f64| meeting.opponents_total.map_or("?".into(), |total| decimal(lang, total * weight));
        points.push(decimal(lang, taken));
        buchholz.push(weighed(1.0));
        berger.push(weighed(taken));
    }
    let sum = |terms: Vec<String>, total: f64| match terms.len() {
        0 | 1 => decimal(lang, total),
        _ => format!("{} = {}", terms.join(" + "), decimal(lang, total)),
    };
    let is_swiss = format == Format::Swiss;
    let mut lines = vec![lang.text(TournamentText::PointsAre(&sum(points, own.points)))];
    lines.extend(is_swiss.then(|| lang.text(TournamentText::BuchholzIs(&sum(buchholz, own.buchholz)))));
    lines.push(lang.text(TournamentText::BergerIs(&sum(berger, own.sonneborn_berger))));
    lines.extend((is_swiss && own.byes > 0).then(|| lang.text(TournamentText::ByeCounts)));
    lines
}

/// Names the first figure in which the two differ.
fn compared(lang: Lang, format: Format, own: &Placing, other: &Placing) -> String {
    let points = (lang.text(Text::ColumnPoints).to_lowercase(), own.points, other.points);
    let wins = (lang.text(Text::ColumnWins).to_lowercase(), own.wins.into(), other.wins.into());
    let buchholz = (lang.text(TournamentText::ColumnBuchholz), own.buchholz, other.buchholz);
    let berger = (lang.text(TournamentText::ColumnBerger), own.sonneborn_berger, other.sonneborn_berger);
    let figures = if format == Format::Swiss {
        vec![points, wins, buchholz, berger]
    } else {
        vec![points, berger, wins]
    };
    let is_behind = own.rank > other.rank;
    match figures.into_iter().find(|(_, mine, theirs)| mine != theirs) {
        _ if own.rank == other.rank => lang.text(TournamentText::LevelWith(&other.name)),
        Some((figure, mine, theirs)) if (mine < theirs) == is_behind => {
            let sentence = if is_behind { TournamentText::Behind } else { TournamentText::Ahead };
            lang.text(sentence(&other.name, &figure, &decimal(lang, theirs), &decimal(lang, mine)))
        }
        // Nothing else puts somebody lower than their figures do.
        _ if is_behind => lang.text(TournamentText::BehindOneWhoPlayed(&other.name)),
        _ => lang.text(TournamentText::AheadOfOneWhoNeverPlayed(&other.name)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(rank: u32, name: &str, points: f64, wins: u32, buchholz: f64) -> Placing {
        Placing {
            rank,
            name: Name::sanitized(name),
            points,
            wins,
            draws: 0,
            losses: 0,
            byes: 0,
            buchholz,
            sonneborn_berger: 0.0,
            withdrawn: false,
        }
    }

    #[test]
    fn a_swiss_is_explained_by_battles_won_before_buchholz_and_by_who_never_played() {
        let why = |own, other| compared(Lang::En, Format::Swiss, own, other);
        let (ana, bia) = (row(1, "Ana", 2.0, 2, 1.0), row(2, "Bia", 2.0, 1, 3.0));
        assert_eq!(why(&ana, &bia), "Ahead of Bia on wins: 2 to 1.");
        let (loser, only_a_bye) = (row(3, "Caio", 0.0, 0, 2.0), row(4, "Davi", 1.0, 0, 1.0));
        assert_eq!(why(&loser, &only_a_bye), "Ahead of Davi, who never played.");
        assert_eq!(why(&only_a_bye, &loser), "Behind Caio, for never having played.");
    }
}
