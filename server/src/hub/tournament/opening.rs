//! `open_tournament`.

use std::ops::RangeInclusive;

use batalha_protocol::battle::RosterKind;
use batalha_protocol::tournament::{
    Format, MAX_ROUNDS, MAX_SECONDS, MAX_TITLE, OpenTournament, Stage, USUAL_BREAK,
};
use batalha_protocol::{ErrorCode, Refusal, ServerMessage, check_chat};
use batalha_standings::tournament::{Rules, Tournament};

use crate::games;
use crate::hub::latest_tournament::{LatestTournament, report};
use crate::hub::peer::PeerId;
use crate::hub::state::Hub;

/// So that nobody can stall into a draw.
const USUAL_MAX_SWITCHES: u8 = 2;

impl Hub {
    pub(in crate::hub) fn open_tournament(
        &mut self,
        wanted: &OpenTournament,
    ) -> Result<ServerMessage, Refusal> {
        if self.unfinished_tournament().is_ok() {
            return Err(
                ErrorCode::OutOfPlace.because("a tournament is unfinished; `close_tournament` ends it")
            );
        }
        let tournament = Tournament::new(self.rules(wanted)?);
        let store = &mut self.context.store;
        let id = store.add_tournament(&tournament);
        let reply = report(id, &tournament, &[], store);
        self.tell_everyone(&ServerMessage::TournamentOpened { id, name: tournament.rules.name.clone() });
        self.latest = Some(LatestTournament::new(id, tournament));
        Ok(reply)
    }

    /// A screen that comes back to a match may have missed the news, and is not looking at the lobby.
    pub(in crate::hub) fn repeat_opening(&mut self, peer: PeerId) {
        if let Some(latest) = self.latest.as_ref().filter(|latest| latest.get().stage() == Stage::Open)
            && self.context.peers.get(&peer).is_some_and(|state| state.pings)
            && self
                .identities
                .behind(peer)
                .is_some_and(|holder| !holder.is_entrant && self.playing_seat(holder).is_some())
        {
            let name = latest.get().rules.name.clone();
            self.context.mail.send(peer, &ServerMessage::TournamentOpened { id: latest.id, name });
        }
    }

    pub(in crate::hub) fn unfinished_tournament(&mut self) -> Result<&mut LatestTournament, ErrorCode> {
        self.latest
            .as_mut()
            .filter(|latest| latest.get().stage() != Stage::Finished)
            .ok_or(ErrorCode::NoTournament)
    }

    fn rules(&self, wanted: &OpenTournament) -> Result<Rules, Refusal> {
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
        options.entry("max_switches").or_insert(USUAL_MAX_SWITCHES.into());
        let options = self.games.battle_options(options)?;
        let host_roster = self.games.host_roster().filter(|_| options.roster == RosterKind::Host);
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
