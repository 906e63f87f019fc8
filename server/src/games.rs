//! Sets games up from what players ask for. No other part of the server knows one game from another.

use std::sync::Arc;

use batalha_protocol::battle::{BattleOptions, RosterKind};
use batalha_protocol::glori::{GloriOptions, Mode};
use batalha_protocol::{ErrorCode, GameKind, Join, Options, Refusal};
use batalha_rules::RandomDice;
use batalha_rules::battle::Roster;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{Config, ServerError, roster_file};

/// The server's defaults for each game, and its supply of dice.
pub struct Games {
    battle: BattleOptions,
    host_roster: Option<Roster>,
    seeds: StdRng,
    rolls: Arc<[u8]>,
}

impl Games {
    pub fn load(config: &Config) -> Result<Games, ServerError> {
        let mut battle = config.battle;
        let mut host_roster = None;
        if let Some(path) = &config.roster_file {
            let species = roster_file::read(path)
                .map_err(|cause| ServerError::Roster { path: path.clone(), cause: cause.to_string() })?;
            (host_roster, battle.roster) = (Some(Roster::new(species)), RosterKind::Host);
        }
        let seeds = StdRng::seed_from_u64(config.seed.unwrap_or_else(rand::random));
        Ok(Games { battle, host_roster, seeds, rolls: config.rolls.as_slice().into() })
    }

    pub fn host_roster(&self) -> Option<Roster> {
        self.host_roster.clone()
    }

    /// The options that `join` asks for, with the defaults filled in.
    pub fn options(&self, join: &Join) -> Result<Options, Refusal> {
        let given = join.options.clone().unwrap_or_default();
        match game_named(join.game.as_deref())? {
            GameKind::Pokemon => self.battle_options(given).map(Options::Pokemon),
            GameKind::Glori => glori_options(given).map(Options::Glori),
            other => Err(ErrorCode::BadOption.because(format!("this server does not host {other:?}"))),
        }
    }

    /// Each match has dice of its own, so that its rolls don't depend on the matches beside it.
    pub fn next_dice(&mut self) -> RandomDice {
        RandomDice::new(self.seeds.random()).with_fixed_rolls(self.rolls.clone())
    }

    fn battle_options(&self, mut given: Map<String, Value>) -> Result<BattleOptions, Refusal> {
        let mut options = self.battle;
        take(&mut given, "roster", &mut options.roster)?;
        take(&mut given, "first", &mut options.first)?;
        take(&mut given, "max_switches", &mut options.max_switches)?;
        if options.roster == RosterKind::Host && self.host_roster.is_none() {
            return Err(ErrorCode::BadOption.because("`roster`: this server has no roster file"));
        }
        let limits = BattleOptions::SWITCH_LIMITS;
        if options.max_switches.is_some_and(|limit| !limits.contains(&limit)) {
            let cause = format!("`max_switches` is {} to {}, or null", limits.start(), limits.end());
            return Err(ErrorCode::BadOption.because(cause));
        }
        refuse_others(&given, "`roster`, `first` and `max_switches`")?;
        Ok(options)
    }
}

fn glori_options(mut given: Map<String, Value>) -> Result<GloriOptions, Refusal> {
    let (mut mode, mut players) = (Mode::default(), None);
    take(&mut given, "mode", &mut mode)?;
    take(&mut given, "players", &mut players)?;
    refuse_others(&given, "`mode` and `players`")?;
    GloriOptions::new(mode, players)
        .ok_or_else(|| ErrorCode::BadOption.because("`players` is 2 to 4 in singles, and 4 in pairs"))
}

pub fn game_named(name: Option<&str>) -> Result<GameKind, Refusal> {
    name.map_or(Ok(GameKind::default()), |name| parse("game", name.into()))
}

fn take<T: DeserializeOwned>(
    given: &mut Map<String, Value>,
    name: &str,
    option: &mut T,
) -> Result<(), Refusal> {
    if let Some(value) = given.remove(name) {
        *option = parse(name, value)?;
    }
    Ok(())
}

fn parse<T: DeserializeOwned>(name: &str, value: Value) -> Result<T, Refusal> {
    if value.is_object() {
        // Serde would read `{"full":null}` as `"full"`.
        return Err(ErrorCode::BadOption.because(format!("`{name}` cannot be an object")));
    }
    T::deserialize(value).map_err(|error| ErrorCode::BadOption.because(format!("`{name}`: {error}")))
}

fn refuse_others(given: &Map<String, Value>, known: &str) -> Result<(), Refusal> {
    match given.keys().next() {
        Some(name) => {
            Err(ErrorCode::BadOption.because(format!("unknown option {name:?}; there are {known}")))
        }
        None => Ok(()),
    }
}
