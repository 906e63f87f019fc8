//! Checking what a host asks for in `open_tournament`.

use std::ops::RangeInclusive;

use batalha_protocol::battle::{BattleOptions, RosterKind};
use batalha_protocol::tournament::{Format, MAX_ROUNDS, MAX_SECONDS, MAX_TITLE, OpenTournament, USUAL_BREAK};
use batalha_protocol::{ErrorCode, Refusal, check_chat};
use batalha_standings::tournament::Rules;

use crate::games::{self, Games};

pub fn rules_for(wanted: &OpenTournament, games: &Games) -> Result<Rules, Refusal> {
    let name = wanted.name.trim();
    check_chat(name).map_err(|fault| ErrorCode::BadText.because(format!("`name`: {fault}")))?;
    if name.chars().count() > MAX_TITLE {
        return Err(ErrorCode::BadText.because(format!("`name` has at most {MAX_TITLE} characters")));
    }
    let format = games::parse("format", wanted.format.as_str().into())?;
    if wanted.rounds.is_some() && format != Format::Swiss {
        return Err(ErrorCode::BadOption.because("`rounds` is only for a Swiss tournament"));
    }
    let mut options = wanted.options.clone().unwrap_or_default();
    options.entry("max_switches").or_insert(BattleOptions::USUAL_SWITCH_LIMIT.into());
    let options = games.battle_options(options)?;
    let host_roster = games.host_roster().filter(|_| options.roster == RosterKind::Host);
    Ok(Rules {
        name: name.into(),
        format,
        rounds: within("rounds", wanted.rounds, 1..=MAX_ROUNDS)?,
        options,
        host_roster: host_roster.map(|roster| roster.species().to_vec()),
        round_seconds: within("round_seconds", wanted.round_seconds, 1..=MAX_SECONDS)?,
        break_seconds: within(
            "break_seconds",
            wanted.break_seconds.unwrap_or(Some(USUAL_BREAK.into())),
            0..=MAX_SECONDS,
        )?,
    })
}

fn within(field: &str, given: Option<i64>, range: RangeInclusive<u32>) -> Result<Option<u32>, Refusal> {
    match given.map(u32::try_from) {
        None => Ok(None),
        Some(Ok(number)) if range.contains(&number) => Ok(Some(number)),
        Some(_) => {
            Err(ErrorCode::BadOption.because(format!("`{field}` is {} to {}", range.start(), range.end())))
        }
    }
}
