//! The flags that describe a tournament.

use batalha_protocol::tournament::{Format, MAX_ROUNDS, MAX_SECONDS};
use batalha_words::Help;
use batalha_words::command_line::whole;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::table::TableFlags;
use crate::failure::Failure;
use crate::text::{ErrorText, Lang};
use crate::tournament::Plan;

#[derive(Debug, Default, Args)]
#[group(requires = "format", multiple = true)]
pub struct PlanFlags {
    #[arg(long, value_name = "TEXT", help = Help::Title)]
    title: Option<String>,
    #[arg(long, value_name = "N", value_parser = whole(1..=MAX_ROUNDS), help = Help::Rounds)]
    rounds: Option<u32>,
    #[arg(long, value_name = "N", value_parser = whole(0..=MAX_SECONDS), help = Help::RoundSeconds)]
    round_seconds: Option<u32>,
    #[arg(long, value_name = "N", value_parser = whole(0..=MAX_SECONDS), help = Help::BreakSeconds)]
    break_seconds: Option<u32>,
    #[arg(long, conflicts_with = "break_seconds", help = Help::WaitForHost)]
    wait_for_host: bool,
}

impl PlanFlags {
    pub fn plan(&self, lang: Lang, format: Format, table: &TableFlags) -> Result<Plan, Failure> {
        if self.rounds.is_some() && format != Format::Swiss {
            return Err(Failure::Usage(ErrorText::RoundsFlag));
        } else if table.game().is_some_and(|game| game != Default::default()) {
            return Err(Failure::Usage(ErrorText::TournamentOfBattles));
        }
        let usual = Plan::usual(lang, format);
        Ok(Plan {
            name: self.title.clone().unwrap_or(usual.name),
            format,
            rounds: self.rounds,
            round_seconds: self.round_seconds.or(usual.round_seconds).filter(|&seconds| seconds > 0),
            break_seconds: self.break_seconds.or(usual.break_seconds).filter(|_| !self.wait_for_host),
            options: table.join(&Default::default())?.options,
        })
    }
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    let words = [
        PossibleValue::new("swiss"),
        PossibleValue::new("round_robin").alias("round-robin"),
        PossibleValue::new("knockout"),
    ];
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(word.replace('-', "_").into()))
}
