//! What `--out` holds.

use std::fs;
use std::path::{Path, PathBuf};

use super::html;
use super::results::{FAULT, Game, LOSS, REPLAYS, Results, replay_path};
use super::standings::Standings;
use crate::failure::Failure;
use crate::sheet::{self, as_text};
use crate::text::{BotText, Lang, Reason, RoomText, decimal};

const LOGS: &str = "logs";

/// Finds a bad path before the contest rather than after it.
pub fn prepare(folder: &Path) -> Result<(), Failure> {
    let make =
        |inner| fs::create_dir_all(folder.join(inner)).and_then(|()| tempfile::tempfile_in(folder).map(drop));
    [LOGS, REPLAYS].into_iter().try_for_each(make).map_err(|error| Failure::File(folder.to_owned(), error))
}

/// Returns the report's path.
pub fn save(folder: &Path, lang: Lang, results: &Results, standings: &Standings) -> Result<PathBuf, Failure> {
    let write =
        |file: PathBuf, text: &str| fs::write(&file, text).map_err(|error| Failure::File(file, error));
    let (report, stems) = (folder.join("report.html"), file_stems(results));
    remove_earlier_replays(&folder.join(REPLAYS));
    write(report.clone(), &html::report(lang, results, standings, &stems))?;
    sheet::write(
        &folder.join("standings.csv"),
        &standings.table(lang, as_text, |figure| decimal(lang, figure)),
        lang,
    )?;
    sheet::write(&folder.join("games.csv"), &games(lang, results), lang)?;
    for ((entrant, record), stem) in results.entrants.iter().zip(&results.records).zip(&stems) {
        let cut = if entrant.log.is_full() {
            format!("\n{}\n", lang.text(BotText::LogIsCut))
        } else {
            String::new()
        };
        write(folder.join(LOGS).join(format!("{stem}.log")), &(entrant.log.text() + &cut))?;
        for (number, (_, replay)) in (1..).zip(record.first_faults.values()) {
            write(folder.join(replay_path(stem, FAULT, number)), replay)?;
        }
        for (number, replay) in (1..).zip(record.first_losses.values()) {
            write(folder.join(replay_path(stem, LOSS, number)), replay)?;
        }
    }
    Ok(report)
}

/// Or a student who has mended a bug would still find its replays. Other files are left alone.
fn remove_earlier_replays(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let kind =
            name.strip_suffix(".jsonl").map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit()));
        if kind.is_some_and(|kind| kind.ends_with(FAULT) || kind.ends_with(LOSS)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// By entrant: its name, in letters that are safe in any file's, and that no other's has.
fn file_stems(results: &Results) -> Vec<String> {
    let mut stems: Vec<String> = Vec::new();
    for entrant in &results.entrants {
        let mut stem = deunicode::deunicode(entrant.spec.name.as_str())
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        stem.truncate(60);
        while is_device(&stem) || stems.iter().any(|other| other.eq_ignore_ascii_case(&stem)) {
            stem += &format!("_{}", entrant.index + 1);
        }
        stems.push(stem);
    }
    stems
}

/// Windows takes `aux.log` for a device, and a report may be copied there from any system.
fn is_device(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

fn games(lang: Lang, results: &Results) -> Vec<Vec<String>> {
    use RoomText::{ColumnMatch, ColumnPlayer, ColumnReason, ColumnTurns, ColumnWinners};
    let columns = [ColumnPlayer(1), ColumnPlayer(2), ColumnMatch, ColumnWinners, ColumnReason, ColumnTurns];
    let mut header = columns.map(|column| lang.text(column)).to_vec();
    header.extend([1, 2].map(|seat| lang.text(BotText::ColumnFault(seat))));
    let name = |entrant: usize| as_text(results.name(entrant).as_str());
    let row = |game: &Game| {
        let mut row = game.seats.map(name).to_vec();
        row.extend([
            game.number.to_string(),
            game.winner.map(|seat| name(game.seats[seat])).unwrap_or_default(),
            game.reason.map_or_else(|| lang.text(BotText::NotPlayed), |reason| lang.text(Reason(reason))),
            game.turns.to_string(),
        ]);
        row.extend(
            game.has_fault.map(|has_fault| lang.text(if has_fault { RoomText::Yes } else { RoomText::No })),
        );
        row
    };
    let mut in_order: Vec<&Game> = results.games.iter().collect();
    in_order.sort_by_key(|game| (game.seats.into_iter().min(), game.seats.into_iter().max(), game.number));
    [header].into_iter().chain(in_order.into_iter().map(row)).collect()
}
