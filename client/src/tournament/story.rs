//! How a tournament stands, in lines.

use batalha_protocol::printable;
use batalha_protocol::tournament::{Format, Pairing, Placing, Stage, TournamentReport};
use batalha_protocol::viewer::{EntryStatus, Participation};
use unicode_width::UnicodeWidthStr;

use super::board::Board;
use super::plan::Plan;
use super::{bracket, podium};
use crate::text::{AboutFormat, FormatName, Lang, TournamentText, fit, fit_name, join_names, spread};

/// Holds a row of the standings with the longest name.
pub const TABLE_WIDTH: usize = 50;
const PLAIN_WIDTH: usize = 78;
/// Leaves room in the headline for the round.
const TITLE_WIDTH: usize = 24;

/// Such as "6:00".
pub fn minutes(seconds: impl Into<u64>) -> String {
    let seconds = seconds.into();
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Its name, how far it has got, and its format.
pub fn headline(lang: Lang, board: &Board) -> String {
    let report = &board.report;
    let stage = match report.state {
        Stage::Open => TournamentText::TakingEntries,
        Stage::Running if report.in_break => {
            TournamentText::BreakBefore(report.round.saturating_add(1), report.rounds)
        }
        Stage::Running => TournamentText::RoundOf(report.round, report.rounds),
        Stage::Finished if report.called_off => TournamentText::CalledOff,
        Stage::Finished => TournamentText::Over,
    };
    format!(
        "{} · {} · {}",
        fit(&printable(&report.name), TITLE_WIDTH).trim_end(),
        lang.text(stage),
        lang.text(FormatName(report.format))
    )
}

pub fn clock(lang: Lang, board: &Board) -> Option<String> {
    match (board.progress.seconds.map(minutes), board.report.in_break) {
        _ if board.waits_for_host() || board.waits_for_room() => None,
        (Some(time), true) => Some(lang.text(TournamentText::NextRoundIn(&time))),
        (Some(time), false) => Some(lang.text(TournamentText::RoundEndsIn(&time))),
        (None, true) => Some(lang.text(TournamentText::HostStartsRound)),
        (None, false) => None,
    }
}

/// Why the tournament stands still, or has no result.
pub fn hold_up(lang: Lang, board: &Board) -> Option<String> {
    if board.waits_for_host() {
        Some(lang.text(TournamentText::IsDormant(&printable(&board.report.name))))
    } else if board.waits_for_room() {
        Some(lang.text(TournamentText::RoomIsOffline))
    } else {
        board.report.called_off.then(|| lang.text(TournamentText::WasCalledOff))
    }
}

/// Such as "Ana, Bia, +7".
pub fn first_few(items: &[&str], most: usize) -> String {
    match items.split_at_checked(most) {
        Some((first, rest)) if !rest.is_empty() => format!("{}, +{}", first.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

/// What is said of a tournament while it takes entries.
pub fn how_it_works(lang: Lang, report: &TournamentReport) -> Vec<String> {
    if report.state != Stage::Open {
        return Vec::new();
    }
    let mut lines = vec![lang.text(AboutFormat(report.format))];
    lines.extend(
        report.round_seconds.map(|seconds| lang.text(TournamentText::EachHas(&minutes(seconds / 2)))),
    );
    lines.extend(
        (report.standings.len() >= 2).then(|| Plan::of(report).estimate(lang, report.standings.len())),
    );
    lines
}

/// Where the viewer stands, if they have entered and it has begun.
pub fn own_place(lang: Lang, board: &Board) -> Option<String> {
    let (rank, points, entrants) = (board.own.rank?, board.own.points?, board.report.standings.len());
    Some(match board.own.status {
        EntryStatus::Won => lang.text(TournamentText::YouWon),
        EntryStatus::Finished => lang.text(TournamentText::YouFinished(rank, entrants)),
        _ if board.report.format != Format::Knockout => {
            lang.text(TournamentText::YourPlace(rank, entrants, &lang.figure(points)))
        }
        _ if board.own.is_in => lang.text(TournamentText::StillIn),
        _ => lang.text(TournamentText::KnockedOut),
    })
}

/// Why somebody who had entered is out of the running.
pub fn own_absence(lang: Lang, tournament: &Participation) -> Option<String> {
    match tournament.part.status {
        EntryStatus::KnockedOut => Some(lang.text(TournamentText::KnockedOut)),
        EntryStatus::Withdrawn => Some(lang.text(TournamentText::YouAreWithdrawn)),
        _ => None,
    }
}

/// What comes next for the viewer, if they have entered.
pub fn own_future(lang: Lang, board: &Board) -> Option<String> {
    Some(lang.text(match board.own.status {
        EntryStatus::Withdrawn if board.own.may_enter => {
            return Some(
                [TournamentText::YouAreWithdrawn, TournamentText::MayComeBack]
                    .map(|text| lang.text(text))
                    .join(" "),
            );
        }
        EntryStatus::Withdrawn => TournamentText::YouAreWithdrawn,
        EntryStatus::MeetsNext => TournamentText::YouMeet(board.own.opponent.as_ref()?),
        EntryStatus::ByeNext => TournamentText::ByeNext,
        EntryStatus::Entered => TournamentText::YouAreIn(&board.own_row()?.name),
        _ if board.waits_for_host() => return None,
        EntryStatus::Bye => TournamentText::ByeNow,
        EntryStatus::Playing | EntryStatus::OthersPlaying => TournamentText::OthersPlaying,
        _ => return None,
    }))
}

pub fn tables_title(lang: Lang, board: &Board) -> String {
    lang.text(match board.report.upcoming.first() {
        Some(next) => TournamentText::NextRound(next.round),
        None => TournamentText::Round(board.report.round),
    })
}

pub fn versus(pairing: &Pairing) -> String {
    join_names(&pairing.players, " × ")
}

/// Such as "1 - 0", or "bye". It is `None` until the result is in.
pub fn result(lang: Lang, pairing: &Pairing) -> Option<String> {
    match pairing.points.as_deref() {
        _ if pairing.players.len() == 1 => Some(lang.text(TournamentText::Bye)),
        Some([first, second]) => Some(format!("{} - {}", lang.figure(first), lang.figure(second))),
        _ => None,
    }
}

/// A row of the standings in `width` cells, with only the points.
pub fn short_row(lang: Lang, row: &Placing, width: usize) -> String {
    let rank = format!("{:>3} ", lang.text(TournamentText::Rank(row.rank)));
    let mark = if row.withdrawn { format!(" {}", lang.text(TournamentText::Left)) } else { String::new() };
    let end = format!("{mark} {}", lang.figure(row.points));
    format!("{rank}{}{end}", fit_name(&row.name, width.saturating_sub(rank.width() + end.width())))
}

/// A header and a row for each entrant, for `spread`.
pub fn standings(lang: Lang, report: &TournamentReport) -> Vec<String> {
    let row = |row: &Placing| {
        let [points, buchholz, berger] =
            [row.points, row.buchholz, row.sonneborn_berger].map(|figure| lang.figure(figure));
        let record = format!("{}-{}-{}", row.wins, row.draws, row.losses);
        format!("{}\t{points:>4} {record:>6} {buchholz:>5} {berger:>5}", rank_and_name(lang, row))
    };
    let header = format!("\t{}", lang.text(TournamentText::StandingsColumns));
    [header].into_iter().chain(report.standings.iter().map(row)).collect()
}

fn rank_and_name(lang: Lang, row: &Placing) -> String {
    let mark = if row.withdrawn { format!(" ({})", lang.text(TournamentText::Left)) } else { String::new() };
    format!("{:>3} {}{mark}", lang.text(TournamentText::Rank(row.rank)), row.name)
}

/// All of it for a plain screen, as titles with their lines.
pub fn sections(lang: Lang, board: &Board) -> Vec<(String, Vec<String>)> {
    let report = &board.report;
    if !board.has_standings() {
        let names = report.standings.iter().map(|row| row.name.to_string()).collect();
        return vec![(lang.text(TournamentText::Entered(report.standings.len())), names)];
    }
    let table = |pairing: &&Pairing| {
        let line = format!("{}\t{}", versus(pairing), result(lang, pairing).unwrap_or_default());
        spread(&line, TABLE_WIDTH + 4)
    };
    let mut sections = vec![match board.is_finished() {
        true => (lang.text(TournamentText::Podium), podium::draw(&report.standings, TABLE_WIDTH)),
        false => (tables_title(lang, board), board.tables().iter().map(table).collect()),
    }];
    if !report.bracket.is_empty() {
        let height = report.bracket[0].len();
        sections.push((lang.text(TournamentText::Bracket), bracket::draw(report, PLAIN_WIDTH, height)));
    }
    let rows = standings(lang, report).iter().map(|row| spread(row, TABLE_WIDTH)).collect();
    sections.push((lang.text(TournamentText::Standings), rows));
    sections
}
