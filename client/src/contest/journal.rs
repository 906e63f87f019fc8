//! Each result as it comes, in a file, so that a contest can go on after any interruption.
//!
//! The first line is a [`Header`], and each of the others an [`Entry`]. A line that makes no sense, such as one that a
//! kill cut short, only has its battles played again.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use batalha_protocol::to_line;
use batalha_rules::battle::Roster;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::battle::Rules;
use super::pair::{Played, mix};
use super::results::Results;
use crate::bots::BotSpec;
use crate::failure::Failure;
use crate::sandbox::Sandbox;
use crate::text::{BotText, FileText, Lang};

const FILE: &str = "results.jsonl";
const FORMAT: u32 = 1;
const LONGEST_HEADER: u64 = 1024;

#[derive(Serialize, Deserialize)]
struct Header {
    /// The file's format.
    batalha_contest: u32,
    #[serde(default)]
    seed: u64,
    /// A hash of all that the bots play under.
    #[serde(default)]
    rules: String,
}

/// A bot goes by its `id`, so an entry of a bot that has changed since is passed over.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Battle([String; 2], Box<Played>),
    Printed(String, String),
}

pub struct Journal {
    path: PathBuf,
    /// It is locked.
    file: File,
    /// `None` if there are no earlier results to go on from.
    earlier: Option<Header>,
    rules: String,
    /// By entrant: its id, and how many bytes of its log are in the file.
    bots: Vec<(String, usize)>,
}

impl Journal {
    /// Changes nothing in a file that is there.
    pub fn open(
        folder: &Path,
        rules: &Rules,
        sandbox: Sandbox,
        force: bool,
        lang: Lang,
    ) -> Result<Journal, Failure> {
        let path = folder.join(FILE);
        let (shown, failure) = (path.to_string_lossy(), |error| Failure::File(path.clone(), error));
        fs::create_dir_all(folder).map_err(|error| Failure::File(folder.to_owned(), error))?;
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(failure)?;
        // Some disks have no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Failure::Explained(lang.text(FileText::InUse(&shown))));
        }
        let mut first_line = Vec::new();
        BufReader::new((&file).take(LONGEST_HEADER)).read_until(b'\n', &mut first_line).map_err(failure)?;
        let header = serde_json::from_slice::<Header>(&first_line).ok();
        match &header {
            _ if force || first_line.is_empty() => {}
            Some(header) if header.batalha_contest == FORMAT => {}
            Some(_) => return Err(Failure::Explained(lang.text(BotText::LaterResults(&shown)))),
            None => return Err(Failure::Explained(lang.text(FileText::OfAnotherKind(&shown)))),
        }
        let roster = rules.host_roster.as_ref().map(Roster::species);
        let rules =
            json!([rules.options, roster, rules.move_time.as_millis(), rules.games, sandbox]).to_string();
        let rules = format!("{:016x}", mix(&[&rules]));
        let earlier = header.filter(|header| header.batalha_contest == FORMAT && header.rules == rules);
        Ok(Journal { path, file, earlier, rules, bots: Vec::new() })
    }

    /// That of the earlier results, if they were played under the same rules.
    pub fn seed(&self) -> Option<u64> {
        self.earlier.as_ref().map(|header| header.seed)
    }

    /// Adds the earlier results that still hold to `results`, or else starts anew. Marks may rest on the results that are
    /// there, so unless it `is_fresh` they are then set aside, in the file that it returns.
    pub fn begin(
        &mut self,
        results: &mut Results,
        rules: &Rules,
        is_fresh: bool,
    ) -> Result<Option<PathBuf>, Failure> {
        self.bots = results.entrants.iter().map(|entrant| (id_of(&entrant.spec), 0)).collect();
        let outcome = if is_fresh {
            self.start_anew(results.seed).map(|()| None)
        } else if self.seed() == Some(results.seed) {
            self.read(results, rules).map(|()| None)
        } else {
            self.set_aside().and_then(|copy| self.start_anew(results.seed).map(|()| copy))
        };
        outcome.map_err(|error| Failure::File(self.path.clone(), error))
    }

    pub fn add(&mut self, played: Played) -> Result<(), Failure> {
        let ids = played.game.seats.map(|entrant| self.bots[entrant].0.clone());
        self.write(&Entry::Battle(ids, played.into()))
    }

    /// Adds what the bots have printed since the last call.
    pub fn add_prints(&mut self, results: &Results) -> Result<(), Failure> {
        for entrant in &results.entrants {
            let (id, saved) = &mut self.bots[entrant.index];
            let printed = entrant.log.bytes_from(*saved);
            *saved += printed.len();
            if !printed.is_empty() {
                let entry = Entry::Printed(id.clone(), String::from_utf8_lossy(&printed).into_owned());
                self.write(&entry)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, entry: &Entry) -> Result<(), Failure> {
        self.file
            .write_all(to_line(entry).as_bytes())
            .map_err(|error| Failure::File(self.path.clone(), error))
    }

    fn set_aside(&mut self) -> io::Result<Option<PathBuf>> {
        let mut copies = (1..).map(|number| self.path.with_file_name(format!("results-{number}.jsonl")));
        let is_empty = self.file.metadata()?.len() == 0;
        let Some(copy) = copies.find(|copy| !copy.exists()).filter(|_| !is_empty) else { return Ok(None) };
        self.file.rewind()?;
        io::copy(&mut self.file, &mut File::create_new(&copy)?)?;
        Ok(Some(copy))
    }

    fn start_anew(&mut self, seed: u64) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()?;
        self.file.write_all(
            to_line(&Header { batalha_contest: FORMAT, seed, rules: self.rules.clone() }).as_bytes(),
        )
    }

    fn read(&mut self, results: &mut Results, rules: &Rules) -> io::Result<()> {
        let entrants: HashMap<&String, usize> = self.bots.iter().map(|(id, _)| id).zip(0..).collect();
        let mut counts: HashMap<[usize; 2], u32> = HashMap::new();
        self.file.rewind()?;
        for line in BufReader::new(&self.file).split(b'\n') {
            match serde_json::from_slice(&line?) {
                Ok(Entry::Printed(id, text)) if let Some(&entrant) = entrants.get(&id) => {
                    results.entrants[entrant].log.add(text.as_bytes());
                }
                Ok(Entry::Battle(ids, mut played))
                    if let [Some(&one), Some(&other)] = ids.each_ref().map(|id| entrants.get(id)) =>
                {
                    let (count, game) =
                        (counts.entry([one.min(other), one.max(other)]).or_default(), &mut played.game);
                    let makes_sense = one != other && game.winner.is_none_or(|seat| seat < 2);
                    if makes_sense && game.number == *count + 1 && game.number <= rules.games {
                        (*count, game.seats) = (game.number, [one, other]);
                        results.add(&mut played, rules);
                    }
                }
                _ => {}
            }
        }
        for (entrant, (_, saved)) in results.entrants.iter().zip(&mut self.bots) {
            *saved = entrant.log.bytes_from(0).len();
        }
        // The last line may have no end.
        self.file.write_all(b"\n")
    }
}

fn id_of(bot: &BotSpec) -> String {
    format!("{:016x}", mix(&[bot.name.as_str(), &bot.fingerprint]))
}
