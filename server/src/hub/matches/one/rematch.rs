//! After the end: the score, and whether the same people will play again.

use std::time::Instant;

use batalha_protocol::viewer::Rematch;
use batalha_protocol::{EndReason, ErrorCode, Seat, Series, ServerMessage};

use super::seat::Occupant;
use super::state::Match;
use crate::hub::context::Context;
use crate::store::{RematchOffer, Store};

impl Match {
    /// A match that a host has voided counts for nobody.
    pub fn score(&self, store: &mut Store) -> Series {
        self.info.table.score_after(if self.is_void(store) { &[] } else { &self.winners })
    }

    pub fn is_void(&self, store: &mut Store) -> bool {
        store.result(self.info.id).is_some_and(|(_, is_void)| is_void)
    }

    pub fn rematch(&self, seat: Seat) -> Rematch {
        match &self.offer {
            None => Rematch::Off,
            Some(offer) if offer.asked.is_empty() => Rematch::Possible,
            Some(offer) if !offer.asked.contains(&seat) => Rematch::Offered,
            Some(_) if self.lacks_somebody() => Rematch::Away,
            Some(_) => Rematch::Asked,
        }
    }

    pub fn ask_rematch(&mut self, seat: Seat, context: &mut Context) -> Result<(), ErrorCode> {
        let offer = self.offer.as_mut().ok_or(ErrorCode::OpponentLeft)?;
        if offer.asked.contains(&seat) {
            return Ok(());
        }
        offer.asked.push(seat);
        context.store.keep_rematch_offer(self.info.id, offer);
        if !self.have_all_asked() {
            for peer in self.players().filter(|&peer| Some(peer) != self.peer_in(seat)) {
                context.mail.send(peer, &ServerMessage::RematchOffered { seat });
            }
        }
        Ok(())
    }

    /// Once every person has asked and is here, this closes the offer and returns it.
    pub fn take_agreed_rematch(&mut self, store: &mut Store) -> Option<RematchOffer> {
        if !self.have_all_asked() || self.lacks_somebody() {
            return None;
        }
        store.drop_rematch_offer(self.info.id);
        self.offer.take()
    }

    pub fn call_rematch_off(&mut self, context: &mut Context) {
        let Some(offer) = self.offer.take() else { return };
        self.offer_ends = None;
        context.store.drop_rematch_offer(self.info.id);
        for peer in offer.asked.into_iter().filter_map(|seat| self.peer_in(seat)) {
            context.mail.send(peer, &ServerMessage::Error(ErrorCode::OpponentLeft.into()));
        }
    }

    /// Empties the seat of somebody whose connection has dropped after the end. They may yet come back.
    pub fn drop_from_ended(&mut self, seat: Seat, context: &mut Context) {
        let Some(state) = self.seats.get_mut(seat.index()) else { return };
        state.occupant = Occupant::Person(None);
        self.wait_for_missing(context);
    }

    pub fn end_offer_if_late(&mut self, now: Instant, context: &mut Context) {
        if self.offer_ends.is_some_and(|deadline| deadline <= now) {
            self.call_rematch_off(context);
        }
    }

    /// Opens the offer as the match ends, unless somebody has gone for good.
    pub(super) fn open_offer(&mut self, reason: EndReason, context: &mut Context) {
        let mut computers = Vec::new();
        for (seat, state) in self.numbered_seats() {
            let may_come_back = state.is_away() && (!reason.is_drop_out() || self.winners.contains(&seat));
            match state.occupant {
                Occupant::Computer(level, _) => computers.push((seat, level)),
                Occupant::Person(None) if !may_come_back => return,
                Occupant::Person(_) => {}
            }
        }
        self.offer = Some(RematchOffer { is_private: self.is_private, computers, asked: Vec::new() });
        self.wait_for_missing(context);
    }

    /// Tells somebody who has come back to `seat` who else has asked.
    pub(super) fn repeat_offer(&mut self, seat: Seat, context: &mut Context) {
        self.wait_for_missing(context);
        if let (Some(offer), Some(peer), false) = (&self.offer, self.peer_in(seat), self.have_all_asked()) {
            for &asker in offer.asked.iter().filter(|&&asker| asker != seat) {
                context.mail.send(peer, &ServerMessage::RematchOffered { seat: asker });
            }
        }
    }

    /// Those who are here wait one grace time for those who are not. With nobody here, the store keeps the offer.
    fn wait_for_missing(&mut self, context: &mut Context) {
        let deadline = self.offer_ends.or(context.deadline(context.grace_time));
        self.offer_ends = deadline.filter(|_| self.lacks_somebody() && self.players().next().is_some());
        self.end_offer_if_late(context.game_time(), context);
    }

    fn have_all_asked(&self) -> bool {
        self.offer.as_ref().is_some_and(|offer| offer.asked.len() + offer.computers.len() >= self.seats.len())
    }

    fn lacks_somebody(&self) -> bool {
        let people_here = self.players().count();
        self.offer.as_ref().is_some_and(|offer| people_here + offer.computers.len() < self.seats.len())
    }
}
