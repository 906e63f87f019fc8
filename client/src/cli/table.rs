//! The flags that describe a table.

use std::path::PathBuf;

use batalha_protocol::battle::RosterKind;
use batalha_protocol::glori::{GloriOptions, Mode};
use batalha_protocol::{BadText, GameKind, Join, Options, RoomCode, Series};
use batalha_server::Config;
use batalha_server::host::flags::RuleFlags;
use batalha_words::command_line::whole;
use batalha_words::{Help, Sentence};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::DeserializeOwned;
use serde_json::{Map, json};

use crate::failure::Failure;
use crate::text::ErrorText;

/// The table to ask for. What is left out is the server's choice.
#[derive(Debug, Clone, Default, Args)]
pub struct TableFlags {
    #[command(flatten)]
    pub game: GameFlag,
    #[arg(long, value_name = "ROSTER", value_parser = roster, help = Help::TableRoster)]
    pub roster: Option<RosterFlag>,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[arg(long, value_parser = one_of::<Mode>(&["singles", "pairs"]), help = Help::Mode)]
    pub mode: Option<Mode>,
    #[arg(long, value_name = "N", value_parser = whole(0..=u8::MAX), help = Help::TablePlayers)]
    pub players: Option<u8>,
}

#[derive(Debug, Clone, Copy, Default, Args)]
pub struct GameFlag {
    #[arg(long = "game", value_name = "GAME", value_parser = one_of::<GameKind>(&GameKind::ALL.map(GameKind::as_str)))]
    #[arg(help = Help::GameKind)]
    pub kind: Option<GameKind>,
}

#[derive(Debug, Clone, Default, Args)]
pub struct RoomFlag {
    #[arg(long = "room", value_name = "CODE", value_parser = room_code, help = Help::Code)]
    pub code: Option<String>,
    #[arg(long, value_name = "N", value_parser = series_length, help = Help::SeriesLength)]
    pub best_of: Option<u8>,
}

#[derive(Debug, Clone)]
pub enum RosterFlag {
    Kind(RosterKind),
    File(PathBuf),
}

impl TableFlags {
    /// The game, which GLORI's own flags are enough to name.
    pub fn game(&self) -> Option<GameKind> {
        if self.game.kind.is_none() && self.has_glori_flags() {
            Some(GameKind::Glori)
        } else {
            self.game.kind
        }
    }

    fn has_glori_flags(&self) -> bool {
        self.mode.is_some() || self.players.is_some()
    }

    fn has_battle_flags(&self) -> bool {
        self.roster.is_some() || self.rules.first.is_some() || self.rules.max_switches.is_some()
    }

    /// How many play, unless the flags describe no table.
    pub fn seats(&self) -> Result<usize, Failure> {
        match self.game().unwrap_or_default() {
            GameKind::Pokemon if self.has_glori_flags() => Err(Failure::Usage(ErrorText::GloriFlags)),
            GameKind::Pokemon => Ok(Options::Pokemon(Default::default()).seats()),
            GameKind::Glori if self.has_battle_flags() => Err(Failure::Usage(ErrorText::BattleFlags)),
            GameKind::Glori => match GloriOptions::new(self.mode.unwrap_or_default(), self.players) {
                Some(options) => Ok(Options::Glori(options).seats()),
                None => Err(Failure::Usage(ErrorText::BadTableSize)),
            },
        }
    }

    /// Makes this roster the default of a server in this program.
    pub fn set_default_roster(&self, config: &mut Config) {
        match &self.roster {
            Some(RosterFlag::Kind(kind)) => config.battle.roster = *kind,
            Some(RosterFlag::File(path)) => config.roster_file = Some(path.clone()),
            None => {}
        }
    }

    /// The table to ask of somebody else's server, which cannot be sent a file.
    pub fn join_elsewhere(&self, room: &RoomFlag) -> Result<Join, Failure> {
        if matches!(self.roster, Some(RosterFlag::File(_))) {
            Err(Failure::Usage(ErrorText::RosterFileElsewhere))
        } else if !self.rules.rolls.is_empty() || !self.rules.dice.is_empty() {
            Err(Failure::Usage(ErrorText::LoadedDiceElsewhere))
        } else {
            self.join(room)
        }
    }

    /// The `join` that asks for this table.
    pub fn join(&self, room: &RoomFlag) -> Result<Join, Failure> {
        self.seats()?;
        if room.best_of.is_some() && room.code.is_none() {
            return Err(Failure::Usage(ErrorText::BestOfNeedsRoom));
        }
        let roster = self.roster.as_ref().map(|roster| match roster {
            RosterFlag::Kind(kind) => *kind,
            RosterFlag::File(_) => RosterKind::Host,
        });
        let options = match self.game().unwrap_or_default() {
            GameKind::Glori => vec![("mode", json!(self.mode)), ("players", json!(self.players))],
            GameKind::Pokemon => vec![
                ("roster", json!(roster)),
                ("first", json!(self.rules.first)),
                ("max_switches", json!(self.rules.max_switches)),
            ],
        };
        let given: Map<_, _> = options
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| (name.into(), value))
            .collect();
        let mut join = Join {
            game: self.game().map(|game| game.as_str().to_owned()),
            room: room.code.clone(),
            best_of: room.best_of.map(i64::from),
            options: Some(given).filter(|given| !given.is_empty()),
            ..Join::default()
        };
        if join.room.is_some() && join.game.is_none() && join.options.is_none() {
            // Whoever types a friend's code need not know which game is behind it.
            join.any_game = Some(true);
        }
        Ok(join)
    }
}

/// Takes one of `words`, which are the type's names on the wire.
fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: &[&'static str],
) -> impl TypedValueParser<Value = T> + use<T> {
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(word.into()))
}

pub fn roster(typed: &str) -> Result<RosterFlag, Sentence> {
    match serde_json::from_value(typed.into()) {
        Ok(kind) => Ok(RosterFlag::Kind(kind)),
        Err(_) if PathBuf::from(typed).exists() => Ok(RosterFlag::File(typed.into())),
        Err(_) => Err(ErrorText::NoSuchRoster.into()),
    }
}

fn series_length(typed: &str) -> Result<u8, Sentence> {
    typed.parse().ok().filter(|length| Series::LENGTHS.contains(length)).ok_or(ErrorText::BadBestOf.into())
}

fn room_code(typed: &str) -> Result<String, BadText> {
    typed.parse::<RoomCode>().map(|_| typed.trim().to_owned())
}
