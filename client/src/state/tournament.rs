//! What an entrant is told of their tournament, wherever they are.

use batalha_protocol::Name;

use super::effect::{Effect, Notice};
use super::machine::{Phase, State};
use crate::failure::Failure;
use crate::text::TournamentText;

impl State {
    pub(super) fn paired(&mut self, index: usize, round: u32, opponent: Option<Name>) -> Result<(), Failure> {
        let is_repeated = self.members[index].is_catching_up;
        let is_waiting = self.phase == Phase::Joining && self.members[index].has_joined;
        if self.is_watching() || is_waiting {
            // The server has ended their watching or waiting.
            return if is_repeated && self.is_watching() { Ok(()) } else { Err(Failure::Seated) };
        }
        self.is_entrant = true;
        if !is_repeated {
            let news = opponent
                .as_ref()
                .map_or(TournamentText::ByeNow, |name| TournamentText::PairedWith(round, name));
            self.show(Notice::News(self.lang.text(news)));
            self.go_back_to_tournament_soon();
        }
        Ok(())
    }

    pub(super) fn placed(&mut self, rank: u32) {
        // It comes again with each reconnection, for as long as the tournament is the latest.
        if self.is_entrant && self.rank.replace(rank).is_none() {
            self.show(Notice::News(self.lang.text(TournamentText::Placed(rank))));
        }
    }

    /// An entrant does nothing but play, so the result of a battle gives way by itself.
    pub(super) fn go_back_to_tournament_soon(&mut self) {
        if self.is_entrant && self.has_ended() && self.takes_keys {
            self.effects.push(Effect::LeaveSoon);
        }
    }
}
