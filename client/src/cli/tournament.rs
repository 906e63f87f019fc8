//! The flags that describe a tournament.

use batalha_protocol::tournament::{Format, MAX_ROUNDS, MAX_SECONDS};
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
    /// The tournament's name [default: Championship]
    /// pt: O nome do torneio [padrão: Campeonato]
    #[arg(long, value_name = "TEXT pt: TEXTO")]
    title: Option<String>,
    /// How many rounds a swiss has [default: enough to find a winner]
    /// pt: Quantas rodadas tem um swiss [padrão: o bastante para haver um vencedor]
    #[arg(long, value_name = "N", value_parser = whole(1..=MAX_ROUNDS))]
    rounds: Option<u32>,
    /// The longest that a tournament's battle may take, or 0 for no limit [default: 360]
    /// pt: Quantos segundos pode durar uma batalha do torneio, ou 0 para não ter limite [padrão: 360]
    #[arg(long, value_name = "N", value_parser = whole(0..=MAX_SECONDS))]
    round_seconds: Option<u32>,
    /// The break between rounds [default: 20]
    /// pt: Quantos segundos dura o intervalo entre as rodadas [padrão: 20]
    #[arg(long, value_name = "N", value_parser = whole(0..=MAX_SECONDS))]
    break_seconds: Option<u32>,
    /// Start each round only when the host says so
    /// pt: Só começa cada rodada quando o anfitrião mandar
    #[arg(long, conflicts_with = "break_seconds")]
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
