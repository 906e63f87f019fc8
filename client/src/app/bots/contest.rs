//! `contest`: bots in, a ranking out.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use batalha_protocol::battle::{BattleOptions, RosterKind};
use batalha_rules::battle::Roster;
use batalha_server::host::roster_file;
use futures_util::{FutureExt, StreamExt, stream};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::sync::mpsc;

use crate::bots::{self, BotSpec, Fault, Log};
use crate::cli::{ContestFlags, RosterFlag};
use crate::contest::pair::{self, Entrant};
use crate::contest::report::files;
use crate::contest::{Results, Rules, Standings, summary};
use crate::failure::Failure;
use crate::screen::plain::console::print_result;
use crate::stop;
use crate::text::{BotText, Lang};

const MOST_BOTS: usize = 128;
const BAR_WIDTH: usize = 30;
const REDRAW_EVERY: Duration = Duration::from_millis(100);

pub async fn run(flags: &ContestFlags, lang: Lang) -> Result<(), Failure> {
    let specs = BotSpec::all(&flags.bots, lang)?;
    if !(2..=MOST_BOTS).contains(&specs.len()) {
        return Err(Failure::Explained(lang.text(BotText::BotCount(MOST_BOTS))));
    }
    let rules = rules(flags, lang)?;
    let entrants =
        specs.into_iter().enumerate().map(|(index, spec)| Entrant { index, spec, log: Log::default() });
    // A seed of 32 bits is short to type, and exact in any reader of JSON.
    let seed = flags.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let mut results = Results::new(entrants.collect(), seed, flags.games);
    let folder = flags
        .out
        .as_deref()
        .map(|path| files::Folder::prepare(path, &results, flags.force, lang))
        .transpose()?;
    let say = |line: String| {
        if flags.json { drop(writeln!(io::stderr(), "{line}")) } else { drop(print_result(&line)) }
    };
    say(summary::setting(lang, &results));
    let left_out = bots::left_out(&flags.bots);
    if !left_out.is_empty() {
        say(lang.text(BotText::LeftOut(&left_out.join(", "))));
    }

    let jobs = flags.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    play(&mut results, &rules, jobs, lang).await?;
    if results.games.is_empty() {
        return Ok(());
    }

    let standings = Standings::of(&results);
    let saved = folder.map(|folder| folder.save(&results, &standings)).transpose();
    summary::interruption(lang, &results).into_iter().for_each(say);
    print_result(&match flags.json {
        true => standings.to_json(&results).to_string(),
        false => format!("\n{}\n", summary::lines(lang, &results, &standings).join("\n")),
    })?;
    match saved? {
        Some(report) => say(lang.text(BotText::SeeReport(&report.to_string_lossy()))),
        None if standings.rows.iter().any(|row| row.faults > 0) => say(lang.text(BotText::AskForReport)),
        None => {}
    }
    Ok(())
}

fn rules(flags: &ContestFlags, lang: Lang) -> Result<Rules, Failure> {
    let (mut options, mut host_roster) = (BattleOptions::default(), None);
    options.max_switches = Some(flags.max_switches);
    match &flags.roster {
        RosterFlag::Kind(RosterKind::Host) => {
            return Err(Failure::Explained(lang.text(BotText::NeedsRosterFile)));
        }
        RosterFlag::Kind(kind) => options.roster = *kind,
        RosterFlag::File(path) => {
            let file = roster_file::read(path)?;
            file.notices.iter().for_each(|notice| drop(writeln!(io::stderr(), "{}", lang.text(notice))));
            (options.roster, host_roster) = (RosterKind::Host, Some(Roster::new(file.species)));
        }
    }
    Ok(Rules {
        options,
        host_roster,
        move_time: Duration::from_millis(flags.move_ms.into()),
        games: flags.games,
    })
}

/// Plays until every battle is in, or Ctrl-C. Either way, no bot is left running.
async fn play(results: &mut Results, rules: &Rules, jobs: usize, lang: Lang) -> Result<(), Failure> {
    let stop = stop::listen().map_err(Failure::System)?;
    let (sender, mut played) = mpsc::channel(jobs);
    let (mut seeds, mut pairs) = (StdRng::seed_from_u64(results.seed), Vec::new());
    for (index, one) in results.entrants.iter().enumerate() {
        for other in &results.entrants[index + 1..] {
            pairs.push(([one.clone(), other.clone()], seeds.random(), sender.clone()));
        }
    }
    drop(sender);
    let playing = stream::iter(pairs)
        .for_each_concurrent(jobs, |(pair, seed, sender)| pair::play(pair, seed, rules, sender));
    let gathering = async {
        let mut redraw = tokio::time::interval(REDRAW_EVERY);
        loop {
            tokio::select! {
                battle = played.recv() => match battle {
                    Some(battle) if battle.faults().any(Fault::is_the_machines) => {
                        return Err(Failure::Explained(lang.text(BotText::NoRoom)));
                    }
                    Some(battle) => results.add(battle),
                    None => return Ok(()),
                },
                _ = redraw.tick() => show_progress(&bar(results.games.len(), results.planned())),
            }
        }
    };
    let outcome = stop.run_until_cancelled(async { tokio::try_join!(playing.map(Ok), gathering) }).await;
    show_progress("");
    outcome.transpose().map(drop)
}

fn bar(done: usize, all: usize) -> String {
    let filled = done * BAR_WIDTH / all;
    format!("{}{} {done}/{all}", "█".repeat(filled), "░".repeat(BAR_WIDTH - filled))
}

/// In place of the last, and only where somebody is looking.
fn show_progress(line: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{line:0$}\r", BAR_WIDTH + 24);
    }
}
