//! Losing the link, and carrying on when it is back.

use batalha_protocol::{ClientMessage, Event};

use super::effect::{Effect, Notice};
use super::machine::{Phase, State};
use crate::failure::Failure;
use crate::text::Text;

impl State {
    pub(super) fn link_lost(&mut self, index: usize, shut_down: bool) {
        self.members[index].events_known = self.view.as_ref().map_or(0, |view| view.events().len());
        if matches!(self.phase, Phase::Joining | Phase::AskedRematch) {
            // The server may have started a match that nobody here has heard of.
            self.effects.push(Effect::SaveSeats);
        }
        if index == 0 {
            let text = if shut_down { Text::LinkShutDown } else { Text::LinkLost };
            self.show(Notice::Trouble(None, self.lang.text(text)));
        }
    }

    pub(super) fn link_back(&mut self, index: usize, token: String, is_another: bool) -> Result<(), Failure> {
        if index == 0 {
            // The server says so again if they still are.
            self.clocks_stopped_at = None;
        }
        let member = &mut self.members[index];
        member.is_catching_up = true;
        member.awaits_match = true;
        member.awaits_request = true;
        member.events_resent = 0;
        if member.token != token {
            member.token = token;
            // The server knows nothing of this player, and may be counting matches from 1 again.
            self.left_behind = None;
            if self.is_unfinished() && (is_another || !self.is_watching()) {
                // The seats stay saved: the host may yet start the server on the right data.
                return Err(Failure::MatchGone);
            }
            self.effects.push(Effect::ForgetSeats);
        }
        if index == 0 {
            self.show(Notice::TroubleOver(None, self.lang.text(Text::LinkBack)));
        }
        Ok(())
    }

    /// Checks an event that the server sends again against the one that it sent before.
    pub(super) fn compare_resent(&mut self, index: usize, event: &Event) {
        let position = self.members[index].events_resent;
        let known = self.view.as_ref().and_then(|view| view.events().get(position));
        if known.is_some_and(|known| known != event) {
            self.go_back(index);
        }
        self.members[index].events_resent += 1;
    }

    /// Forgets the events that the server no longer has, as when its host has restored a backup.
    fn go_back(&mut self, index: usize) {
        let member = &mut self.members[index];
        member.events_known = 0;
        if member.awaits_request {
            member.request = None;
        }
        self.view = self.view.take().map(|view| view.up_to(member.events_resent));
        self.phase = Phase::AtMatch;
        self.effects.push(Effect::SaveSeats);
        self.pause();
        self.show(Notice::Resumed);
        self.show(Notice::News(self.lang.text(Text::WentBack)));
    }

    /// Now that the server has said where a member is, sends again whatever the old link swallowed.
    pub(super) fn caught_up(&mut self, index: usize) -> Result<(), Failure> {
        let member = &self.members[index];
        if self.is_in_view(member) && !member.awaits_match && member.events_resent < member.events_known {
            self.go_back(index);
        }
        let member = &mut self.members[index];
        member.is_catching_up = false;
        member.awaits_request = false;
        let (has_joined, has_place, own_seat) = (member.has_joined, member.place.is_some(), member.seat());
        if let Some(id) = self.watched {
            self.send(index, ClientMessage::Watch { id });
            return Ok(());
        }
        if self.stays_entered && self.rank.is_none() {
            self.send(index, ClientMessage::Enter);
        }
        // An entrant's last battle is not sent again after a bye. A person goes to the standings, and a bot waits.
        if self.has_lost_match(index) && (self.takes_keys || !self.is_entrant) {
            return Err(Failure::MatchGone);
        }
        match self.phase {
            Phase::Resuming if !has_place => {
                self.effects.push(Effect::ForgetSeats);
                return Err(Failure::MatchGone);
            }
            Phase::Resuming if self.members.iter().all(|member| !member.is_catching_up) => {
                self.phase = Phase::AtMatch;
                self.show(Notice::Resumed);
                if self.has_ended() {
                    self.match_ended();
                }
                if let Some(seat) = self.after.offered_by {
                    self.rematch_offered(seat);
                }
            }
            Phase::Joining if has_joined => {
                self.send_join(index);
                self.effects.push(Effect::ForgetSeats);
            }
            Phase::AskedRematch => {
                self.send(index, ClientMessage::Rematch);
                self.keep_seats_for_rematch();
            }
            Phase::GivingUp(seat) if own_seat == Some(seat) => self.send(index, ClientMessage::Forfeit),
            _ => {}
        }
        Ok(())
    }

    fn is_unfinished(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.ending().is_none())
    }

    /// Whether the server took a member back but sent no match, as when it has set a damaged one aside.
    fn has_lost_match(&self, index: usize) -> bool {
        let member = &self.members[index];
        // Somebody who is out of a race must not end it for the others at this keyboard.
        let is_out = self.is_playing() && !self.seats_at_stake().any(|seat| member.seat() == Some(seat));
        member.awaits_match && self.is_unfinished() && !is_out
    }
}
