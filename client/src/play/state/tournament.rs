//! What an entrant is told of their tournament, wherever they are.

use batalha_protocol::Name;

use super::effect::{Effect, Notice};
use super::machine::{Exit, Phase, State};
use crate::text::TournamentText;

impl State {
    pub(super) fn paired(&mut self, index: usize, round: u32, opponent: Option<Name>) {
        let is_repeated = self.members[index].is_catching_up;
        let is_waiting = self.phase == Phase::Joining && self.members[index].has_joined;
        if self.is_watching() || is_waiting {
            // The server has ended their watching or waiting.
            self.exit = (!is_repeated).then_some(Exit::Called);
            return;
        }
        self.is_entrant = true;
        // A void may have reopened a tournament that had ended.
        self.rank = None;
        match opponent {
            _ if is_repeated => {}
            Some(name) => {
                // The screen of the match that made way is about to go.
                let was_cut_short = self.view.as_ref().is_some_and(|view| view.verdict.is_some());
                let news = [
                    was_cut_short.then_some(TournamentText::LastWasVoided),
                    Some(TournamentText::PairedWith(round, &name)),
                ];
                self.pairing_news = Some(
                    news.into_iter().flatten().map(|text| self.lang.text(text)).collect::<Vec<_>>().join(" "),
                );
            }
            None => {
                self.show(Notice::News(self.lang.text(TournamentText::ByeNow)));
                self.go_back_to_tournament_soon();
            }
        }
    }

    pub(super) fn placed(&mut self, rank: u32, called_off: bool) {
        // It comes again with each reconnection, for as long as the tournament is the latest.
        if self.is_entrant && self.rank.replace(rank) != Some(rank) {
            self.is_called_off = called_off;
            let text = if called_off { TournamentText::WasCalledOff } else { TournamentText::Placed(rank) };
            self.show(Notice::News(self.lang.text(text)));
        }
    }

    /// An entrant does nothing but play, so the result of a battle gives way by itself.
    pub(super) fn go_back_to_tournament_soon(&mut self) {
        if self.is_entrant && self.has_ended() && self.takes_keys {
            self.effects.push(Effect::LeaveSoon);
        }
    }
}
