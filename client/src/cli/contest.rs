//! What follows `batalha contest`.

use std::path::PathBuf;

use batalha_protocol::battle::BattleOptions;
use batalha_words::command_line::whole;
use batalha_words::in_both;
use clap::Args;
use clap::builder::TypedValueParser;

use super::table::{self, RosterFlag};
use crate::text::BotText;

#[derive(Debug, Args)]
pub struct ContestFlags {
    /// Each is easy, normal or hard; a .py, .js, .jar or executable file; a folder of those; or NAME=COMMAND
    /// pt: Cada um é easy, normal ou hard; um arquivo .py, .js, .jar ou executável; uma pasta deles; ou NOME=COMANDO
    #[arg(value_name = "BOT", required = true)]
    pub bots: Vec<String>,
    /// How many battles every two bots play; an even number
    /// pt: Quantas batalhas cada dupla de bots joga; um número par
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = whole(2..=100_000_u32).try_map(even))]
    pub games: u32,
    /// Repeat a contest, with the seed that it printed [default: a random one]
    /// pt: Repete um campeonato, com a semente que ele mostrou [padrão: uma ao acaso]
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX))]
    pub seed: Option<u64>,
    /// The milliseconds for a move; a program's first has 10 s more
    /// pt: Quantos milissegundos há para cada jogada; a primeira de um programa tem 10 s a mais
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = whole(1..=u32::MAX))]
    pub move_ms: u32,
    /// How many pairs play at once [default: the cores]
    /// pt: Quantas duplas jogam ao mesmo tempo [padrão: o número de núcleos]
    #[arg(long, value_name = "N", value_parser = whole(1..=128_usize))]
    pub jobs: Option<usize>,
    /// The Pokémon to choose from: classic (6), full (12), or a roster file of your own
    /// pt: Os Pokémon à escolha: classic (6), full (12), ou um arquivo com a sua lista
    #[arg(long, value_name = "ROSTER pt: LISTA", default_value = "classic", value_parser = table::roster)]
    pub roster: RosterFlag,
    /// After this many switches in a row (1 to 10), a trainer must attack
    /// pt: Depois de tantas trocas seguidas (1 a 10), é preciso atacar
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = whole(BattleOptions::SWITCH_LIMITS))]
    pub max_switches: u8,
    /// A folder for the report, the spreadsheets, the logs and the replays
    /// pt: Uma pasta para o relatório, as planilhas, os logs e os replays
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace files in that folder even if they are not an earlier contest's
    /// pt: Substitui arquivos dessa pasta mesmo que não sejam de um campeonato anterior
    #[arg(long, requires = "out")]
    pub force: bool,
    /// Give it as JSON
    /// pt: Responde em JSON
    #[arg(long)]
    pub json: bool,
}

fn even(games: u32) -> Result<u32, String> {
    if games.is_multiple_of(2) { Ok(games) } else { Err(in_both(BotText::GamesGoInTwos)) }
}
