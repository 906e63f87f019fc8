//! Why an entrant stands where they do.

use batalha_protocol::tournament::{
    Figure, Format, Pairing, Placing, RoundOutcome, RoundResult, TournamentReport,
};

use crate::text::{Lang, OrderOf, Text, TournamentText};

/// For the entrant at `index` in the standings: their `results`, each sum, and what parts them from those next to them.
pub fn of(lang: Lang, report: &TournamentReport, index: usize, results: &[RoundResult]) -> Vec<String> {
    let Some(own) = report.standings.get(index) else { return Vec::new() };
    let pairings = report.pairings.iter().filter(|pairing| pairing.players.contains(&own.name));
    let rounds: Vec<_> = results.iter().zip(pairings).collect();
    let mut lines: Vec<_> =
        rounds.iter().map(|(result, pairing)| in_words(lang, report.format, result, pairing)).collect();
    if lines.is_empty() {
        lines.push(lang.text(TournamentText::NoResults));
    }
    lines.push(String::new());
    if report.format != Format::Knockout {
        lines.extend(sums(lang, report.format, own, &rounds));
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

fn in_words(lang: Lang, format: Format, result: &RoundResult, pairing: &Pairing) -> String {
    let what = match (&result.opponent, result.outcome) {
        (None, _) | (_, RoundOutcome::Bye) => TournamentText::Bye,
        (Some(name), RoundOutcome::Playing) => TournamentText::Playing(name),
        (Some(name), RoundOutcome::Won) => TournamentText::Won(name),
        (Some(name), RoundOutcome::Lost) => TournamentText::Lost(name),
        (Some(name), RoundOutcome::NoResult) => TournamentText::NeitherScored(name),
        (Some(name), RoundOutcome::Drew) => TournamentText::Drew(name),
    };
    let mut parts = vec![lang.text(what)];
    if result.opponent.is_some() {
        let total = result.buchholz.filter(|_| format != Format::Knockout);
        parts.extend(total.map(|total| lang.text(TournamentText::WhoHas(&lang.figure(total)))));
        parts.extend(pairing.id.is_none().then(|| lang.text(TournamentText::WithoutBattle)));
    }
    format!("{}: {}", lang.text(TournamentText::Round(result.round)), parts.join(", "))
}

fn sums(lang: Lang, format: Format, own: &Placing, rounds: &[(&RoundResult, &Pairing)]) -> Vec<String> {
    let (mut points, mut buchholz, mut berger) = (Vec::new(), Vec::new(), Vec::new());
    for (result, pairing) in rounds.iter().filter(|(result, _)| result.buchholz.is_some()) {
        let taken =
            pairing.players.iter().zip(pairing.points.iter().flatten()).find(|(name, _)| **name == own.name);
        points.extend(taken.map(|(_, taken)| lang.figure(taken)));
        buchholz.extend(result.buchholz.map(|term| lang.figure(term)));
        berger.extend(result.sonneborn_berger.map(|term| lang.figure(term)));
    }
    let sum = |terms: Vec<String>, total: f64| match terms.len() {
        0 | 1 => lang.figure(total),
        _ => format!("{} = {}", terms.join(" + "), lang.figure(total)),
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
    let mut figures = format.figures().iter().map(|figure| match figure {
        Figure::Points => (lang.text(Text::ColumnPoints).to_lowercase(), own.points, other.points),
        Figure::Wins => (lang.text(Text::ColumnWins).to_lowercase(), own.wins.into(), other.wins.into()),
        Figure::Buchholz => (lang.text(TournamentText::ColumnBuchholz), own.buchholz, other.buchholz),
        Figure::SonnebornBerger => {
            (lang.text(TournamentText::ColumnBerger), own.sonneborn_berger, other.sonneborn_berger)
        }
    });
    let is_behind = own.rank > other.rank;
    match figures.find(|(_, mine, theirs)| mine != theirs) {
        _ if own.rank == other.rank => lang.text(TournamentText::LevelWith(&other.name)),
        Some((figure, mine, theirs)) if (mine < theirs) == is_behind => {
            let sentence = if is_behind { TournamentText::Behind } else { TournamentText::Ahead };
            lang.text(sentence(&other.name, &figure, &lang.figure(theirs), &lang.figure(mine)))
        }
        // Nothing else puts somebody lower than their figures do.
        _ if is_behind => lang.text(TournamentText::BehindOneWhoPlayed(&other.name)),
        _ => lang.text(TournamentText::AheadOfOneWhoNeverPlayed(&other.name)),
    }
}

#[cfg(test)]
mod tests {
    use batalha_protocol::Name;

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
            never_played: false,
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
