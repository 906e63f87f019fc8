//! What comes from the host and from other players, wherever the members are.

use batalha_protocol::{ServerMessage, printable};
use tokio::time::Instant;

use super::effect::{Effect, Notice};
use super::machine::State;
use crate::text::{RoomText, TournamentText};

impl State {
    pub(super) fn take_room_news(&mut self, message: ServerMessage, now: Instant) {
        let line = match message {
            ServerMessage::Notice { text } => self.lang.text(RoomText::Notice(&printable(&text))),
            ServerMessage::Challenged { name, .. } if self.takes_keys => {
                self.effects.push(Effect::Call(self.lang.text(RoomText::ChallengesYou(&name))));
                self.lang.text(RoomText::AnswerInLobby(&name))
            }
            ServerMessage::Paused { on } if on != self.are_clocks_stopped() => {
                self.set_clocks_stopped(on, now);
                self.lang.text(if on { RoomText::Paused } else { RoomText::Unpaused })
            }
            ServerMessage::TournamentOpened { id, name } if self.known_tournament != Some(id) => {
                self.known_tournament = Some(id);
                self.lang.text(TournamentText::HasOpened(&printable(&name)))
            }
            ServerMessage::Hidden { name } => {
                let is_in_match = self.view.as_mut().is_some_and(|view| view.hide(&name));
                self.after.head_to_head.take_if(|_| is_in_match);
                return self.show(Notice::Hidden { name, is_in_match });
            }
            _ => return,
        };
        self.show(Notice::News(line));
    }

    /// When they run again, every deadline is later by as long as they stood.
    fn set_clocks_stopped(&mut self, on: bool, now: Instant) {
        let Some(since) = std::mem::replace(&mut self.clocks_stopped_at, on.then_some(now)) else { return };
        let requests =
            self.members.iter_mut().filter_map(|member| member.request.as_mut()?.deadline.as_mut());
        for deadline in requests.chain(self.back_by.values_mut()) {
            *deadline = deadline.checked_add(now - since).unwrap_or(*deadline);
        }
    }
}
