//! What `--out` holds.

use std::fs;
use std::path::{Path, PathBuf};

use batalha_protocol::Name;
use batalha_server::class::is_a_device_on_windows;
use batalha_server::spreadsheet::{as_text, has_only, to_csv, yes_or_no};
use tokio_util::sync::CancellationToken;

use super::html::{self, STUDENTS};
use super::{review, student};
use crate::contest::pair::{Game, mix};
use crate::contest::results::{FAULT, LOSS, MOST_KEPT, REPLAYS, Results, replay_path};
use crate::contest::standings::Standings;
use crate::failure::Failure;
use crate::play::replay::is_replay;
use crate::saved::output_file::{OutputFile, holds};
use crate::text::{BotText, Lang, Reason, RoomText};

const REPORT: &str = "report.html";
const STANDINGS: &str = "standings.csv";
const GAMES: &str = "games.csv";
const LOGS: &str = "logs";

pub struct Folder {
    path: PathBuf,
    force: bool,
    lang: Lang,
    /// A bot may print anything, so only an earlier report shows that the logs beside it are a contest's.
    had_report: bool,
}

impl Folder {
    /// Finds a file that cannot be written before the contest rather than after it.
    pub fn prepare(path: &Path, results: &Results, force: bool, lang: Lang) -> Result<Folder, Failure> {
        for inner in [LOGS, REPLAYS, STUDENTS] {
            fs::create_dir_all(path.join(inner)).map_err(|error| Failure::File(path.to_owned(), error))?;
        }
        let had_report = holds(&path.join(REPORT), html::is_report);
        let folder = Folder { path: path.to_owned(), force, lang, had_report };
        folder.report()?;
        folder.standings()?;
        folder.games()?;
        let stems = file_stems(results);
        stems.iter().try_for_each(|stem| folder.page(stem).map(drop))?;
        for stem in &stems[..results.entrants.len()] {
            folder.log(stem)?;
            for number in 1..=MOST_KEPT {
                folder.replay(stem, FAULT, number)?;
                folder.replay(stem, LOSS, number)?;
            }
        }
        Ok(folder)
    }

    /// Returns the report's path. After a `stop`, the pages have no analysis, which would take time.
    pub async fn save(
        &self,
        results: &Results,
        standings: &Standings,
        jobs: usize,
        stop: &CancellationToken,
    ) -> Result<PathBuf, Failure> {
        let (lang, stems, report) = (self.lang, file_stems(results), self.report()?);
        report.write(html::report(lang, results, standings, &stems))?;
        self.standings()?.write(to_csv(&standings.sheet(lang, results), lang))?;
        self.games()?.write(to_csv(&games(lang, results), lang))?;
        if self.had_report {
            remove_earlier_replays(&self.path.join(REPLAYS));
        }
        for ((entrant, record), stem) in results.entrants.iter().zip(&results.records).zip(&stems) {
            let mut log = entrant.log.text();
            if entrant.log.is_full() {
                log += &format!("\n{}\n", lang.text(BotText::LogIsCut));
            }
            self.log(stem)?.write(&log)?;
            for (number, battle) in (1..).zip(record.first_faults.values()) {
                self.replay(stem, FAULT, number)?.write(battle.replay())?;
            }
            for (number, battle) in (1..=MOST_KEPT).zip(record.first_losses.values()) {
                self.replay(stem, LOSS, number)?.write(battle.replay())?;
            }
        }

        let reviews = review::of_losses(results, jobs, stop, lang).await;
        remove_pages_but(&self.path.join(STUDENTS), &stems);
        for row in &standings.rows {
            let (stem, reviews) = (&stems[row.entrant], reviews.as_ref().map(|all| &*all[row.entrant]));
            self.page(stem)?.write(student::of_entrant(lang, results, row, reviews, stem))?;
        }
        for (bot, stem) in results.left_out.iter().zip(&stems[results.entrants.len()..]) {
            self.page(stem)?.write(student::of_left_out(lang, results, bot, stem))?;
        }
        Ok(report.path)
    }

    fn report(&self) -> Result<OutputFile, Failure> {
        self.file(REPORT, html::is_report)
    }

    fn page(&self, stem: &str) -> Result<OutputFile, Failure> {
        self.file(&html::page_path(stem), |text| student::stem_of(text).is_some())
    }

    fn standings(&self) -> Result<OutputFile, Failure> {
        self.file(STANDINGS, |text| {
            has_only(text, Standings::header) || has_only(text, Standings::class_header)
        })
    }

    fn games(&self) -> Result<OutputFile, Failure> {
        self.file(GAMES, |text| has_only(text, games_header))
    }

    fn log(&self, stem: &str) -> Result<OutputFile, Failure> {
        let had_report = self.had_report;
        self.file(&format!("{LOGS}/{stem}.log"), move |_| had_report)
    }

    fn replay(&self, stem: &str, kind: &str, number: usize) -> Result<OutputFile, Failure> {
        self.file(&replay_path(stem, kind, number), is_replay)
    }

    fn file(
        &self,
        name: &str,
        is_own_kind: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Result<OutputFile, Failure> {
        OutputFile::new(&self.path.join(name), is_own_kind, self.force, self.lang)
    }
}

/// Or a student who has mended a bug would still find its replays. Other files are left alone.
fn remove_earlier_replays(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let kind =
            name.strip_suffix(".jsonl").map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit()));
        if kind.is_some_and(|kind| kind.ends_with(FAULT) || kind.ends_with(LOSS))
            && holds(&entry.path(), is_replay)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Those of bots that have gone. A page that somebody has copied or renamed is theirs, and stays.
fn remove_pages_but(folder: &Path, stems: &[String]) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if let Some(stem) = name.strip_suffix(".html")
            && !stems.iter().any(|kept| kept == stem)
            && holds(&entry.path(), |text| student::stem_of(text) == Some(stem))
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// For each entrant and then each that was left out: its name, in letters that are safe in any file's, and that no
/// other's has. `Inês` and `Ines` both get an ending, so that a late submission never moves a page to another student.
fn file_stems(results: &Results) -> Vec<String> {
    let entrants = results.entrants.iter().map(|entrant| &entrant.spec.name);
    let names: Vec<&str> =
        entrants.chain(results.left_out.iter().map(|bot| &bot.name)).map(Name::as_str).collect();
    let plain = |name: &&str| {
        let letters = deunicode::deunicode(name).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        letters.chars().take(60).collect()
    };
    let stems: Vec<String> = names.iter().map(plain).collect();
    let distinct = |(name, stem): (&&str, &String)| {
        let is_shared = stems.iter().filter(|other| other.eq_ignore_ascii_case(stem)).count() > 1;
        // A report may be copied to Windows from any system.
        match is_shared || stem.is_empty() || is_a_device_on_windows(stem) {
            true => format!("{stem}-{:08x}", mix(&[name]) as u32),
            false => stem.clone(),
        }
    };
    names.iter().zip(&stems).map(distinct).collect()
}

fn games_header(lang: Lang) -> Vec<String> {
    use RoomText::{ColumnMatch, ColumnPlayer, ColumnReason, ColumnTurns, ColumnWinners};
    let columns = [ColumnPlayer(1), ColumnPlayer(2), ColumnMatch, ColumnWinners, ColumnReason, ColumnTurns];
    let mut header = columns.map(|column| lang.text(column)).to_vec();
    header.extend([1, 2].map(|seat| lang.text(BotText::ColumnFault(seat))));
    header
}

fn games(lang: Lang, results: &Results) -> Vec<Vec<String>> {
    let name = |entrant: usize| as_text(results.name(entrant).as_str());
    let row = |game: &Game| {
        let mut row = game.seats.map(name).to_vec();
        row.extend([
            game.number.to_string(),
            game.winner.map(|seat| name(game.seats[seat])).unwrap_or_default(),
            game.reason.map_or_else(|| lang.text(BotText::NotPlayed), |reason| lang.text(Reason(reason))),
            game.turns.to_string(),
        ]);
        row.extend(game.has_fault.map(|has_fault| yes_or_no(lang, has_fault)));
        row
    };
    let mut in_order: Vec<&Game> = results.games.iter().collect();
    in_order.sort_by_key(|game| (game.seats.into_iter().min(), game.seats.into_iter().max(), game.number));
    [games_header(lang)].into_iter().chain(in_order.into_iter().map(row)).collect()
}
