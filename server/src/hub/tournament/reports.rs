//! What screens and scripts are told of the tournament.

use std::collections::HashMap;

use batalha_protocol::tournament::{BattleHealth, Progress, RoundResult, Stage, TournamentReport};
use batalha_protocol::viewer::{Part, Participation};
use batalha_protocol::{ErrorCode, Folded, Name, Seat, ServerMessage, to_line};
use tokio_util::bytes::Bytes;

use super::director::Director;
use crate::hub::context::Context;
use crate::hub::matches::Matches;
use crate::hub::people::{Identity, People};

impl Director {
    pub fn report(&mut self, context: &mut Context) -> ServerMessage {
        ServerMessage::Tournament(Box::new(self.summarise(context).0.clone()))
    }

    /// It is written once, since a whole room of bots may ask for it together.
    pub fn report_line(&mut self, context: &mut Context) -> Bytes {
        let line = self.report_line.take().unwrap_or_else(|| to_line(&self.report(context)).into());
        self.report_line.insert(line).clone()
    }

    pub fn progress(&self, people: &People, matches: &Matches, context: &Context) -> Progress {
        let deadline = match self.get().stage() {
            Stage::Running if self.waits() => None,
            Stage::Running if self.get().is_between_rounds() => self.break_ends,
            Stage::Running => self.round_ends,
            Stage::Open | Stage::Finished => None,
        };
        let health = |id| {
            let battle = matches.get(id)?.game()?.battle()?;
            Some(BattleHealth { id, hp: Seat::BOTH.map(|seat| battle.trainer(seat).team().health()) })
        };
        Progress {
            tournament: self.id,
            revision: self.revision,
            seconds: deadline.map(|deadline| context.seconds_until(deadline)),
            battles: self.get().meetings().iter().filter_map(|meeting| health(meeting.battle?)).collect(),
            room_offline: self.offline_since.is_some(),
            dormant: self.get().is_dormant,
            takes_next_round: !self.is_finished() && self.check_next_round(people, context).is_ok(),
        }
    }

    pub fn participation(&mut self, viewer: &Identity, context: &mut Context) -> Participation {
        let (dormant, outsider) = (self.get().is_dormant, self.get().outsiders_part());
        let (report, parts) = self.summarise(context);
        let &TournamentReport { id, format, state, round, rounds, in_break, called_off, .. } = report;
        let part = parts.get(&viewer.folded).cloned().unwrap_or(outsider);
        let (name, entrants) = (report.name.clone(), report.standings.len());
        Participation {
            id,
            name,
            format,
            state,
            round,
            rounds,
            round_seconds: report.round_seconds,
            in_break,
            called_off,
            dormant,
            entrants,
            part,
        }
    }

    pub fn results(&self, name: &str, context: &mut Context) -> Result<Vec<RoundResult>, ErrorCode> {
        let hidden = context.store.banned_entrants(self.get());
        let seed = self.get().seed_of(&Name::sanitized(name)).filter(|seed| !hidden.contains(seed));
        Ok(self.get().results_of(seed.ok_or(ErrorCode::NoSuchPlayer)?, &hidden))
    }

    /// For an entrant who has just come back: their part in this round, unless they have gone on to other things.
    pub fn pairing_to_repeat(
        &self,
        identity: &Identity,
        matches: &Matches,
        context: &mut Context,
    ) -> Option<ServerMessage> {
        let tournament = self.get();
        let seed = identity.is_entrant.then(|| tournament.seed_of(&identity.name))??;
        let is_elsewhere =
            matches.playing_seat(identity).is_some_and(|(id, _)| tournament.table_of(id).is_none());
        let has_part = tournament.is_playing(seed) || tournament.meeting_of(seed)?.battle.is_some();
        self.pairing(seed, &context.store.banned_entrants(tournament)).filter(|_| has_part && !is_elsewhere)
    }

    /// Likewise the news that they may have missed: their rank once it is over, or that it has opened.
    pub fn news_to_repeat(
        &mut self,
        identity: &Identity,
        is_at_a_screen_in_a_match: bool,
        context: &mut Context,
    ) -> Option<ServerMessage> {
        match self.get().stage() {
            Stage::Finished if context.store.entrant_token(&identity.folded) == Some(identity.token) => {
                self.placing(&identity.folded, context)
            }
            Stage::Open if is_at_a_screen_in_a_match && !identity.is_entrant => Some(self.opening()),
            _ => None,
        }
    }

    pub fn opening(&self) -> ServerMessage {
        ServerMessage::TournamentOpened { id: self.id, name: self.get().rules.name.clone() }
    }

    pub(super) fn pairing(&self, seed: usize, hidden: &[usize]) -> Option<ServerMessage> {
        let meeting = self.get().meeting_of(seed)?;
        let is_played = meeting.battle.is_some() || meeting.outcome.is_none();
        let opponent = meeting.opponent_of(seed).filter(|_| is_played);
        let opponent = opponent.map(|other| self.get().shown_name(other, hidden));
        Some(ServerMessage::Paired { round: self.get().round(), opponent })
    }

    pub(super) fn placing(&mut self, name: &Folded, context: &mut Context) -> Option<ServerMessage> {
        let (report, parts) = self.summarise(context);
        let rank = report.standings.get(parts.get(name)?.row?)?.rank;
        Some(ServerMessage::Placed { rank, called_off: report.called_off })
    }

    pub(super) fn summarise(&mut self, context: &mut Context) -> &(TournamentReport, HashMap<Folded, Part>) {
        let summary = self.summary.take().unwrap_or_else(|| {
            let (upcoming, hidden) =
                (self.upcoming.as_deref().unwrap_or_default(), context.store.banned_entrants(self.get()));
            let report = self.get().report(self.id, upcoming, &hidden);
            let parts = self.get().parts(&report, upcoming, &hidden);
            (report, parts)
        });
        self.summary.insert(summary)
    }
}
