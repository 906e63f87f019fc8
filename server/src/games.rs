//! Sets games up from what players ask for. No other part of the server knows one game from another.

use std::sync::Arc;

use batalha_computer::{Computer, Level};
use batalha_protocol::battle::{BattleOptions, RosterKind};
use batalha_protocol::glori::{GloriOptions, Mode};
use batalha_protocol::{ErrorCode, GameKind, Join, MatchId, Options, Refusal, Series};
use batalha_rules::RandomDice;
use batalha_rules::battle::Roster;
use batalha_words::Sentence;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::config::Config;
use crate::error::ServerError;
use crate::host::roster_file;

/// The server's defaults for each game, and its supply of dice.
pub struct Games {
    battle: BattleOptions,
    host_roster: Option<Roster>,
    /// What was left out of its file.
    pub notices: Vec<Sentence>,
    seed: Option<u64>,
    dice_seeds: StdRng,
    first_match: Option<MatchId>,
    rolls: Arc<[u8]>,
    dice: Arc<[u8]>,
}

impl Games {
    pub fn load(config: &Config) -> Result<Games, ServerError> {
        let mut battle = config.battle;
        let (mut host_roster, mut notices) = (None, Vec::new());
        if let Some(path) = &config.roster_file {
            let file = roster_file::read(path)?;
            host_roster = Some(Roster::new(file.species));
            notices = file.notices;
            battle.roster = RosterKind::Host;
        }
        let dice_seeds = dice_seeds(config.seed);
        Ok(Games {
            first_match: None,
            battle,
            host_roster,
            notices,
            seed: config.seed,
            dice_seeds,
            rolls: config.rolls.as_slice().into(),
            dice: config.dice.as_slice().into(),
        })
    }

    pub fn host_roster(&self) -> Option<Roster> {
        self.host_roster.clone()
    }

    pub fn default_battle(&self) -> BattleOptions {
        self.battle
    }

    pub fn rosters(&self) -> Vec<RosterKind> {
        let hosts = self.host_roster.as_ref().map(|_| RosterKind::Host);
        [RosterKind::Classic, RosterKind::Full].into_iter().chain(hosts).collect()
    }

    /// The options that `join` asks for, with the defaults filled in.
    pub fn options(&self, join: &Join) -> Result<Options, Refusal> {
        let given = join.options.clone().unwrap_or_default();
        match game_named(join.game.as_deref())? {
            GameKind::Pokemon => self.battle_options(given).map(Options::Pokemon),
            GameKind::Glori => glori_options(given).map(Options::Glori),
        }
    }

    /// Each match has dice of its own, so that its rolls don't depend on the matches beside it.
    pub fn next_dice(&mut self, id: MatchId) -> RandomDice {
        self.first_match.get_or_insert(id);
        RandomDice::new(self.dice_seeds.random()).loaded(self.rolls.clone(), self.dice.clone())
    }

    /// Makes the next match the first again, for a seed.
    pub fn restart_dice(&mut self) {
        (self.dice_seeds, self.first_match) = (dice_seeds(self.seed), None);
    }

    /// It takes nothing from the dice, so a seed gives the same rolls with the computer as without.
    pub fn computer(&self, level: Level) -> Computer {
        Computer::new(level, self.seed).counting_from(self.first_match.unwrap_or(1))
    }

    pub fn battle_options(&self, mut given: Map<String, Value>) -> Result<BattleOptions, Refusal> {
        let mut options = self.battle;
        take_option(&mut given, "roster", &mut options.roster)?;
        take_option(&mut given, "first", &mut options.first)?;
        take_option(&mut given, "max_switches", &mut options.max_switches)?;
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

/// Checks the length of a series.
pub fn best_of(given: Option<i64>) -> Result<Option<u8>, Refusal> {
    let Some(given) = given else { return Ok(None) };
    let length = Series::LENGTHS.into_iter().find(|&length| i64::from(length) == given);
    length.map(Some).ok_or_else(|| ErrorCode::BadOption.because("`best_of` is 1, 3, 5 or 7"))
}

fn dice_seeds(seed: Option<u64>) -> StdRng {
    StdRng::seed_from_u64(seed.unwrap_or_else(rand::random))
}

fn glori_options(mut given: Map<String, Value>) -> Result<GloriOptions, Refusal> {
    let (mut mode, mut players) = (Mode::default(), None);
    take_option(&mut given, "mode", &mut mode)?;
    take_option(&mut given, "players", &mut players)?;
    refuse_others(&given, "`mode` and `players`")?;
    GloriOptions::new(mode, players)
        .ok_or_else(|| ErrorCode::BadOption.because("`players` is 2 to 4 in singles, and 4 in pairs"))
}

pub fn game_named(name: Option<&str>) -> Result<GameKind, Refusal> {
    name.map_or(Ok(GameKind::default()), |name| parse("game", name.into()))
}

fn take_option<T: DeserializeOwned>(
    given: &mut Map<String, Value>,
    name: &str,
    option: &mut T,
) -> Result<(), Refusal> {
    if let Some(value) = given.remove(name) {
        *option = parse(name, value)?;
    }
    Ok(())
}

/// Reads the value of the field or option `name`.
pub fn parse<T: DeserializeOwned>(name: &str, value: Value) -> Result<T, Refusal> {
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
