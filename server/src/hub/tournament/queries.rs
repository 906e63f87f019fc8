//! `tournament` and `progress`.

use batalha_protocol::tournament::{BattleHealth, Progress, Stage};
use batalha_protocol::{ErrorCode, MatchId, Refusal, Seat, ServerMessage, TournamentId};

use crate::hub::latest_tournament::report;
use crate::hub::peer::PeerId;
use crate::hub::state::Hub;

impl Hub {
    pub(in crate::hub) fn tournament(
        &mut self,
        peer: PeerId,
        id: Option<TournamentId>,
    ) -> Result<(), Refusal> {
        self.paced_identity(peer)?;
        let store = &mut self.context.store;
        if let Some(latest) = self.latest.as_mut().filter(|latest| id.is_none_or(|id| id == latest.id)) {
            self.context.mail.send_shared(peer, latest.report(store));
        } else {
            let id = id.ok_or(ErrorCode::NoTournament)?;
            let earlier = store.tournament(id).ok_or(ErrorCode::NoTournament)?;
            self.context.mail.send(peer, &report(id, &earlier, &[], store));
        }
        Ok(())
    }

    pub(in crate::hub) fn progress(&mut self, peer: PeerId) -> Result<(), Refusal> {
        self.paced_identity(peer)?;
        let latest = self.latest.as_ref().ok_or(ErrorCode::NoTournament)?;
        let tournament = latest.get();
        let deadline = match tournament.stage() {
            _ if self.tournament_waits() => None,
            Stage::Running if tournament.is_between_rounds() => latest.break_ends,
            Stage::Running => latest.round_ends,
            Stage::Open | Stage::Finished => None,
        };
        let seconds = deadline.map(|deadline| self.context.seconds_until(deadline));
        let battles =
            tournament.meetings().iter().filter_map(|meeting| self.health(meeting.battle?)).collect();
        let progress = Progress::new(
            latest.id,
            latest.revision,
            seconds,
            battles,
            latest.offline_since.is_some(),
            tournament.is_dormant,
        );
        self.context.mail.send(peer, &ServerMessage::Progress(progress));
        Ok(())
    }

    fn health(&self, id: MatchId) -> Option<BattleHealth> {
        let battle = self.matches.get(&id)?.game()?.battle()?;
        Some(BattleHealth::new(id, Seat::BOTH.map(|seat| battle.trainer(seat).team().health())))
    }
}
