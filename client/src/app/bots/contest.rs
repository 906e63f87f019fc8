//! `contest`: bots in, a ranking out.

use std::io::{self, Write};
use std::time::Duration;

use batalha_protocol::battle::{BattleOptions, RosterKind};
use batalha_rules::battle::Roster;
use batalha_server::class::enrolment;
use batalha_server::host::roster_file;

use super::{check, compare};
use crate::cli::{ContestFlags, RosterFlag};
use crate::contest::report::files;
use crate::contest::{Journal, Results, Rules, Standings, round_robin, summary};
use crate::failure::Failure;
use crate::screen::plain::console::print_result;
use crate::submissions::{self, Options};
use crate::text::{BotText, Lang};

const MOST_BOTS: usize = 128;
const USUAL_GAMES: u32 = 100;
/// A comparison stops as soon as it can tell.
const MOST_GAMES_TO_COMPARE: u32 = 2000;

pub async fn run(flags: &ContestFlags, lang: Lang) -> Result<(), Failure> {
    let (rules, options) = (rules(flags, lang)?, options(flags)?);
    // A seed of 32 bits is short to type, and exact in any reader of JSON.
    let new_seed = flags.seed.unwrap_or_else(|| rand::random::<u32>().into());
    if flags.compare {
        return compare::run(&flags.bots, &options, &rules, new_seed, flags.json, lang).await;
    }
    let (field, stop) = submissions::gather(&flags.bots, &options, &rules, lang).await?;
    if flags.check {
        return check::print(&field, flags.json, lang);
    }
    if !(2..=MOST_BOTS).contains(&field.bots.len()) {
        let reasons = field.left_out.iter().map(|bot| lang.text(BotText::CannotPlay(&bot.name, &bot.reason)));
        let lines: Vec<String> =
            [lang.text(BotText::BotCount(MOST_BOTS))].into_iter().chain(reasons).collect();
        return Err(Failure::Explained(lines.join("\n")));
    }
    let out = flags.out.as_deref();
    let mut journal =
        out.map(|out| Journal::open(out, &rules, field.sandbox, flags.force, lang)).transpose()?;
    let earlier_seed =
        journal.as_ref().and_then(Journal::seed).filter(|_| !flags.fresh && flags.seed.is_none());
    let mut results = Results::new(field, earlier_seed.unwrap_or(new_seed), rules.games);
    let folder = out.map(|path| files::Folder::prepare(path, &results, flags.force, lang)).transpose()?;
    let set_aside =
        journal.as_mut().map(|journal| journal.begin(&mut results, &rules, flags.fresh)).transpose()?;
    let say = |line: String| {
        if flags.json { drop(writeln!(io::stderr(), "{line}")) } else { drop(print_result(&line)) }
    };
    say(summary::setting(lang, &results));
    if let Some(file) = set_aside.flatten() {
        say(lang.text(BotText::StartedAnew(&file.to_string_lossy())));
    } else if !results.games.is_empty() {
        say(lang.text(BotText::GoingOn(results.games.len(), results.planned())));
    }

    let playing = round_robin::play(&mut results, journal.as_mut(), &rules, options.jobs, lang);
    stop.run_until_cancelled(playing).await.transpose()?;
    journal.iter_mut().try_for_each(|journal| journal.add_prints(&results))?;
    if results.games.is_empty() {
        return Err(Failure::Explained(lang.text(BotText::StoppedEarly)));
    }

    let standings = Standings::of(&results);
    let saved = match folder {
        Some(folder) => folder.save(&results, &standings, options.jobs, &stop).await.map(Some),
        None => Ok(None),
    };
    summary::interruption(lang, &results).into_iter().for_each(say);
    if journal.is_some() && results.games.len() < results.planned() {
        say(lang.text(BotText::SameCommandGoesOn));
    }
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
        games: flags.games.unwrap_or(if flags.compare { MOST_GAMES_TO_COMPARE } else { USUAL_GAMES }),
    })
}

fn options(flags: &ContestFlags) -> Result<Options, Failure> {
    let class = flags.folder.chosen_class(false)?.map(|class| enrolment::preview(&class)).transpose()?;
    Ok(Options {
        class: class.map(|roll| roll.students),
        no_sandbox: flags.no_sandbox,
        jobs: flags.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from)),
        out: flags.out.clone(),
    })
}
