//! `contest --compare`: whether a change to a bot has helped.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use crate::contest::{Comparison, Entrant, Rules};
use crate::failure::Failure;
use crate::screen::plain::console::print_result;
use crate::submissions::{self, Options};
use crate::text::{BotText, Lang};

pub async fn run(
    words: &[String],
    options: &Options,
    rules: &Rules,
    seed: u64,
    as_json: bool,
    lang: Lang,
) -> Result<(), Failure> {
    let too_few = || Failure::Explained(lang.text(BotText::ThreeToCompare));
    let [old, new, opponents @ ..] = words else { return Err(too_few()) };
    let words = [&[as_one_bot(old), as_one_bot(new)], opponents].concat();
    let (field, stop) = submissions::gather(&words, options, rules, lang).await?;
    // Any other opponents would give another answer.
    if let Some(left_out) = field.left_out.first() {
        return Err(Failure::Explained(lang.text(BotText::CannotPlay(&left_out.name, &left_out.reason))));
    }
    let entrants = Entrant::all(field.bots);
    let (versions, opponents) =
        entrants.split_first_chunk().filter(|(_, rest)| !rest.is_empty()).ok_or_else(too_few)?;
    let _ = writeln!(io::stderr(), "{}", lang.text(field.sandbox));

    let mut comparison = Comparison::default();
    let playing = comparison.play(versions, opponents, seed, rules, options.jobs, lang);
    stop.run_until_cancelled(playing).await.transpose()?;
    match comparison.games {
        0 => Err(Failure::Explained(lang.text(BotText::StoppedEarly))),
        _ if as_json => print_result(&to_json(&comparison, versions, seed).to_string()),
        _ => print_result(&in_words(&comparison, versions, seed, lang).join("\n")),
    }
}

/// A version's folder or archive is one submission, and not a class's.
fn as_one_bot(word: &str) -> String {
    let path = Path::new(word);
    let name = path.file_stem().map_or("bot".into(), |stem| stem.to_string_lossy().replace('=', " "));
    if submissions::holds_files(path) && path.exists() { format!("{name}={word}") } else { word.to_owned() }
}

fn to_json(comparison: &Comparison, versions: &[Entrant; 2], seed: u64) -> Value {
    let verdict = match comparison.verdict() {
        Some(Ordering::Greater) => "better",
        Some(_) => "worse",
        None => "unclear",
    };
    let [old, new] = [0, 1].map(|index| {
        json!({"name": versions[index].spec.name, "points": comparison.points[index], "faults": comparison.faults[index]})
    });
    json!({"seed": seed, "verdict": verdict, "games": comparison.games, "old": old, "new": new})
}

fn in_words(comparison: &Comparison, [old, new]: &[Entrant; 2], seed: u64, lang: Lang) -> [String; 4] {
    let percents =
        comparison.points.map(|points| format!("{:.0}", points * 100.0 / f64::from(comparison.games)));
    let verdict = match comparison.verdict() {
        Some(Ordering::Greater) => BotText::ChangeHelped,
        Some(_) => BotText::ChangeHurt,
        None if comparison.differs => BotText::CannotTellYet,
        None => BotText::ChangeDidNothing,
    };
    [
        BotText::ComparedOver(comparison.games, seed),
        BotText::OldScored(&old.spec.name, &percents[0], comparison.faults[0]),
        BotText::NewScored(&new.spec.name, &percents[1], comparison.faults[1]),
        verdict,
    ]
    .map(|text| lang.text(text))
}
