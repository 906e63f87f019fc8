//! Between one match and the next with the same people. The server keeps the score and the offer.

use batalha_protocol::records::Versus;
use batalha_protocol::viewer::{Rematch, Viewer};
use batalha_protocol::{ClientMessage, GameKind, Seat, Series};

use super::effect::{Effect, Notice};
use super::machine::{Phase, State};
use crate::games::{series, ui_of};
use crate::play::view::View;
use crate::text::{RoomText, SeriesText, Text};

impl State {
    /// The score as far as `view` has got, in a series or from the first rematch on.
    pub fn score_line(&self, view: &View) -> Option<String> {
        let reader = self.seats().next().unwrap_or(Seat::FIRST);
        Some(series::score(self.lang, &view.info().table, &self.score_at(view)?, reader))
    }

    /// Whether the match has ended, and its series has yet to be won.
    pub fn is_mid_series(&self) -> bool {
        let score = self.view().filter(|_| self.has_ended()).and_then(|view| self.score_at(view));
        score.is_some_and(|score| score.best_of.is_some() && score.winner().is_none())
    }

    /// Whether somebody elsewhere may be waiting to hear if there will be a rematch.
    pub fn may_be_awaited(&self) -> bool {
        let has_ended = self.view.as_ref().is_some_and(|view| view.ending().is_some());
        has_ended && !self.is_watching() && !self.is_entrant && !self.is_rematch_off && !self.fills_table()
    }

    fn score_at(&self, view: &View) -> Option<Series> {
        let table = &view.info().table;
        let before = table.series.clone()?;
        let Some(ending) = view.ending() else { return Some(before) };
        // A watcher is told no score.
        Some(self.after.score.clone().unwrap_or_else(|| table.score_after(&ending.winners)))
    }

    /// A person who is cut off now may come back for the rematch. A script's next run expects a new match.
    pub(super) fn keep_seats_for_rematch(&mut self) {
        let keeps = self.takes_keys && self.may_be_awaited();
        self.effects.push(if keeps { Effect::SaveSeats } else { Effect::ForgetSeats });
    }

    pub(super) fn take_viewer(&mut self, viewer: Viewer) {
        // Nobody should have to ask for another match in order to learn that there is none.
        let expects_another = self.may_be_awaited();
        self.is_rematch_off = viewer.rematch == Some(Rematch::Off);
        if self.is_rematch_off && expects_another && self.takes_keys {
            self.show(Notice::News(self.lang.text(Text::OpponentLeft)));
        }
        let is_void = viewer.score.as_ref().is_some_and(|score| score.void);
        // A match that was voided while it went on has said so in its result.
        if is_void && !self.after.is_void && self.view().is_some_and(|view| view.verdict.is_none()) {
            self.show(Notice::News(self.lang.text(RoomText::Voided)));
        }
        self.after.is_void = is_void;
        self.after.score = viewer.score.map(|score| score.series);
        self.after.is_somebody_away = viewer.rematch == Some(Rematch::Away);
        match viewer.rematch {
            _ if !self.has_ended() => {}
            Some(Rematch::Off) => self.effects.push(Effect::ForgetSeats),
            // They asked before this program was started again.
            Some(Rematch::Asked | Rematch::Away) => self.phase = Phase::AskedRematch,
            _ => {}
        }
    }

    pub(super) fn rematch_offered(&mut self, seat: Seat) {
        self.after.offered_by = Some(seat);
        let Some(view) = self.view() else { return };
        let news = if self.is_mid_series() {
            let next = ui_of(view.kind()).next_in_series(self.lang).to_lowercase();
            self.lang.text(SeriesText::ReadyForNext(view.name(seat), &next))
        } else {
            self.lang.text(Text::RematchOffered(view.name(seat)))
        };
        self.call(Effect::CallAfterWait(news.clone()));
        self.show(Notice::News(news));
    }

    pub(super) fn waiting_for_rematch(&self, view: &View) -> String {
        if !self.after.is_somebody_away {
            return self.lang.text(Text::WaitingForRematch);
        }
        let others: Vec<Seat> = view.seats().filter(|&seat| self.is_elsewhere(seat)).collect();
        let who = if others.len() == 1 { view.names(others) } else { self.lang.text(SeriesText::Somebody) };
        self.lang.text(SeriesText::AwayAfterMatch(&who))
    }

    pub(super) fn rematch_is_off(&mut self) {
        if self.fills_table() {
            // Only a dropped link can have spoilt it, and everyone is still here.
            self.join_table(self.join.clone());
        } else {
            (self.phase, self.is_rematch_off) = (Phase::AtMatch, true);
            self.show(Notice::News(self.lang.text(Text::OpponentLeft)));
        }
    }

    /// Not for a script, whose output must not depend on when the answer comes.
    pub(super) fn ask_head_to_head(&mut self) {
        let own_seat = self.seats().next();
        if let (Some(view), Some(seat)) = (self.view(), own_seat)
            && view.kind() == GameKind::Pokemon
            && self.takes_keys
            && !self.fills_table()
        {
            self.send(0, ClientMessage::Versus { name: view.name(seat.opponent()).to_string() });
        }
    }

    /// It is all zeros after a battle that did not count.
    pub(super) fn take_head_to_head(&mut self, versus: &Versus) {
        if self.has_ended() && [versus.wins, versus.losses, versus.draws] != [0; 3] {
            self.after.head_to_head = Some(series::head_to_head(self.lang, versus));
            self.show(Notice::HeadToHead);
        }
    }
}
