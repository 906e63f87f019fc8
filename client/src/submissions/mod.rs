//! From what a class handed in to bots that are ready to play.

mod build;
mod class;
mod find;
mod fingerprint;
mod language;
mod names;
mod ready;
mod trial;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use batalha_protocol::{Name, printable};
use batalha_server::class::Student;
use batalha_words::Sentence;
use futures_util::{StreamExt, stream};
use tokio_util::sync::CancellationToken;

use crate::bots::{BotSpec, Brain, Field, LeftOut};
use crate::contest::{Progress, Rules};
use crate::failure::Failure;
use crate::sandbox::Sandbox;
use crate::stop;
use crate::text::{BotText, Lang, SubmissionText};
pub use find::holds_files;
use find::word::Word;
use find::{Finder, Found, Kind};
use ready::Unpacked;

pub struct Options {
    pub class: Option<Vec<Student>>,
    pub no_sandbox: bool,
    /// How many are built and tried at once.
    pub jobs: usize,
    /// Where the results go, which is no part of any bot.
    pub out: Option<PathBuf>,
}

/// Finds, builds and tries every bot that the `words` name. It also gives the token that Ctrl-C cancels from then on.
pub async fn gather(
    words: &[String],
    options: &Options,
    rules: &Rules,
    lang: Lang,
) -> Result<(Field, CancellationToken), Failure> {
    let words: Vec<Word> = words.iter().map(|word| Word::parse(word, lang)).collect::<Result<_, _>>()?;
    let out = options.out.as_deref().and_then(|out| out.canonicalize().ok());
    let (finder, mut found) = (Finder { words: &words, out: out.as_deref(), lang }, Vec::new());
    for word in &words {
        found.extend(finder.bots_in(word)?);
    }
    let programs = found.iter().filter(|bot| !matches!(bot.kind, Kind::Computer(_))).count();
    let sandbox = Sandbox::choose(programs, options.no_sandbox, lang)?;
    // Not before, or Ctrl-C would do nothing at the question that `choose` may ask.
    let stop = stop::listen().map_err(Failure::System)?;
    let stopped = || Failure::Explained(lang.text(BotText::StoppedEarly));
    let names = name_all(&found, options, lang);

    // Unpacking blocks, so it is all done before any bot's time runs.
    let mut unpacked = Vec::new();
    for bot in found {
        unpacked.push(Unpacked::new(bot.kind, &words, out.as_deref(), sandbox));
        stop.run_until_cancelled(tokio::task::yield_now()).await.ok_or_else(stopped)?;
    }
    let tries = unpacked
        .into_iter()
        .enumerate()
        .map(async |(index, bot)| (index, try_out(bot, sandbox, rules, lang).await));
    let (mut tries, mut outcomes) = (stream::iter(tries).buffer_unordered(options.jobs), BTreeMap::new());
    let mut progress = Progress::new(0, names.len(), Instant::now(), lang);
    while let Some((index, outcome)) = stop.run_until_cancelled(tries.next()).await.ok_or_else(stopped)? {
        outcomes.insert(index, outcome?);
        progress.show(outcomes.len(), Instant::now());
    }

    let mut field = Field { bots: Vec::new(), left_out: Vec::new(), class: options.class.clone(), sandbox };
    for (outcome, (name, student)) in outcomes.into_values().zip(names) {
        match outcome {
            Ok(Unpacked { brain, fingerprint, .. }) => {
                field.bots.push(BotSpec { name, brain, fingerprint, student })
            }
            Err(reason) => field.left_out.push(LeftOut { name, reason, student }),
        }
    }
    Ok((field, stop))
}

/// Builds the one bot that `word` names. It is not tried, since it may be for another game.
pub async fn one(word: &str, no_sandbox: bool, lang: Lang) -> Result<(Name, Brain), Failure> {
    let words = [Word::parse(word, lang)?];
    let found = Finder { words: &words, out: None, lang }.one(&words[0])?;
    let (name, sandbox) = (names::shortened(&found.label.text), Sandbox::choose(1, no_sandbox, lang)?);
    let failure = |why: Sentence| Failure::Explained(format!("{name}: {}", lang.text(&why)));
    // Ctrl-C must unwind, or a compiler would be left running.
    stop::on_signal().map_err(Failure::System)?;
    let bot = Unpacked::new(found.kind, &words, None, sandbox).map_err(failure)?;
    bot.compile(sandbox).await.map_err(failure)?;
    Ok((name, bot.brain))
}

/// The bot, or why it is left out. A failure is the machine's.
async fn try_out(
    bot: Result<Unpacked, Sentence>,
    sandbox: Sandbox,
    rules: &Rules,
    lang: Lang,
) -> Result<Result<Unpacked, String>, Failure> {
    let bot = match bot {
        Ok(bot) if matches!(bot.brain, Brain::Computer(_)) => return Ok(Ok(bot)),
        Ok(bot) => bot,
        Err(why) => return Ok(Err(lang.text(&why))),
    };
    if let Err(why) = bot.compile(sandbox).await {
        return Ok(Err(lang.text(&why)));
    }
    match trial::first_fault(bot.brain.clone(), rules).await {
        Some(fault) if fault.is_the_machines() => Err(Failure::Explained(lang.text(BotText::NoRoom))),
        Some(fault) => Ok(Err(bot.reason(&fault, lang))),
        None => Ok(Ok(bot)),
    }
}

/// Each bot's name and student. It says what the teacher should look into.
fn name_all(found: &[Found], options: &Options, lang: Lang) -> Vec<(Name, Option<usize>)> {
    let say = |text: SubmissionText<'_>| _ = writeln!(io::stderr(), "{}", lang.text(text));
    let (mut wishes, mut students) = (Vec::new(), Vec::new());
    for Found { label, is_named, kind } in found {
        let class = options.class.as_deref().filter(|_| !matches!(kind, Kind::Computer(_)));
        let fits = class.map(|class| class::students_for(label, class)).unwrap_or_default();
        let (fitting, shown): (Vec<&Student>, _) =
            (fits.iter().filter_map(|&index| class?.get(index)).collect(), printable(&label.text));
        let full_names: Vec<&str> = fitting.iter().map(|student| student.full_name.as_str()).collect();
        let student = if let [index] = fits[..] { Some(index) } else { None };
        match fitting[..] {
            [] if class.is_some() && !is_named => say(SubmissionText::FitsNobody(&shown)),
            [author] if students.contains(&student) => {
                say(SubmissionText::HandedInTwice(&author.full_name, &shown))
            }
            [] | [_] => {}
            _ => say(SubmissionText::FitsSeveral(&shown, &full_names.join(", "))),
        }
        let name =
            if let [author] = fitting[..] { author.name.clone() } else { names::shortened(&label.text) };
        wishes.push((name, label.origin.as_str()));
        students.push(student);
    }
    names::distinct(&wishes, options.out.as_deref()).into_iter().zip(students).collect()
}
