//! Going from place to place: to a table, to a match, to watch one, and away again.

use batalha_protocol::{
    Challenge, ErrorCode, Folded, Join, MatchId, Refusal, Seat, ServerMessage, check_chat,
};
use batalha_rules::battle::Roster;

use super::context::{IdentityId, PeerId};
use super::lobby::{Proposal, Seating, TableRequest};
use super::people::Place;
use super::state::{Hub, out_of_place_if};
use crate::games;
use crate::store::Setup;

impl Hub {
    pub(super) fn join(&mut self, identity: IdentityId, join: &Join) -> Result<(), Refusal> {
        out_of_place_if(self.why_unable_to_play(identity))?;
        let request = TableRequest::from_join(join, self.games.options(join)?)?;
        let table = self.lobby.find(&request)?;
        self.move_on(identity);
        if let Some(full) = self.lobby.sit(identity, table, request, &mut self.people, &mut self.context) {
            self.start_match(full, self.games.host_roster());
        }
        Ok(())
    }

    pub(super) fn challenge(
        &mut self,
        peer: PeerId,
        Challenge { name, game, options, best_of }: Challenge,
    ) -> Result<(), Refusal> {
        let challenger = self.people.behind(peer)?.id;
        out_of_place_if(self.why_unable_to_play(challenger))?;
        let options = self.games.options(&Join { game, options, ..Join::default() })?;
        let best_of = games::best_of(best_of)?;
        if options.seats() != 2 {
            return Err(ErrorCode::BadOption.because("a challenge is for a table of two"));
        }
        let target = self.people.named(&Folded::new(&name)).ok_or(ErrorCode::NotAvailable)?;
        let is_allowed = target.peer.is_some()
            && self.challenges.is_allowed(self.people.behind(peer)?, target, &mut self.context);
        let target = target.id;
        if !is_allowed || self.why_unable_to_play(target).is_some() {
            return Err(ErrorCode::NotAvailable.into());
        }
        self.move_on(challenger);
        self.challenges.add(
            challenger,
            Proposal { target, options, best_of },
            &mut self.people,
            &mut self.context,
        );
        Ok(())
    }

    pub(super) fn accept(&mut self, peer: PeerId, name: &str) -> Result<(), Refusal> {
        let target = self.people.behind(peer)?;
        let seating = self.challenges.accept(name, target, &self.people)?;
        out_of_place_if(self.why_unable_to_play(target.id))?;
        self.start_match(seating, self.games.host_roster());
        Ok(())
    }

    pub(super) fn watch(&mut self, peer: PeerId, id: MatchId) -> Result<(), Refusal> {
        let identity = self.people.behind(peer)?;
        out_of_place_if(self.why_busy(identity))?;
        let identity = identity.id;
        // A refusal must change nothing, so the match is looked for before the player leaves their place.
        self.matches.load(id, &mut self.context).ok_or(ErrorCode::NoSuchMatch)?;
        self.leave_place(identity);
        // Leaving may have emptied and unloaded that very match.
        let watched = self.matches.load(id, &mut self.context).ok_or(ErrorCode::NoSuchMatch)?;
        watched.add_watcher(peer, &mut self.context);
        self.people.set_place(identity, Place::Watching(id));
        Ok(())
    }

    pub(super) fn chat(&mut self, peer: PeerId, text: String) -> Result<(), Refusal> {
        let identity = self.people.behind(peer)?;
        let (Place::Seated(id, _) | Place::Watching(id)) = identity.place else {
            return Err(ErrorCode::OutOfPlace.because("`chat` is for those at a match"));
        };
        check_chat(&text).map_err(|fault| ErrorCode::BadText.because(fault))?;
        if !self.allows_chat || self.context.store.is_muted(&identity.folded) {
            return Err(ErrorCode::NoChat.into());
        }
        let message = ServerMessage::Chat { name: identity.name.clone(), text };
        let the_match = self.matches.load(id, &mut self.context).ok_or(ErrorCode::NoSuchMatch)?;
        match identity.place {
            Place::Watching(_) => Ok(the_match.pass_on_watchers_chat(&message, &mut self.context)?),
            _ => Ok(the_match.pass_on_players_chat(&message, &mut self.context)?),
        }
    }

    /// Takes somebody away from wherever they are. A seat in which they have something at stake is kept for them.
    pub(super) fn leave_place(&mut self, identity: IdentityId) {
        let Some((place, peer)) = self.people.get(identity).map(|holder| (holder.place, holder.peer)) else {
            return;
        };
        self.people.set_place(identity, Place::Nowhere);
        match (place, peer) {
            (Place::Waiting(id), _) => self.lobby.leave(id, identity, &self.people, &mut self.context),
            (Place::Challenging, _) => _ = self.challenges.remove(identity, &mut self.context),
            (Place::Seated(id, seat), _) => self.matches.leave_seat(id, seat, &mut self.context),
            (Place::Watching(id), Some(peer)) => self.matches.stop_watching(id, peer, &mut self.context),
            _ => {}
        }
    }

    /// The same, for somebody whose connection has dropped.
    pub(super) fn drop_from_place(&mut self, identity: IdentityId) {
        let Some(holder) = self.people.get(identity) else { return };
        let Place::Seated(id, seat) = holder.place else { return self.leave_place(identity) };
        if self.matches.playing_seat(holder).is_none() {
            self.people.set_place(identity, Place::Nowhere);
        }
        self.matches.drop_from_seat(id, seat, &mut self.context);
    }

    /// The same, for somebody who has seen how their last match ended, and need not be sent it again.
    pub(super) fn move_on(&mut self, identity: IdentityId) {
        if let Some(holder) = self.people.get(identity) {
            self.context.store.dismiss_seat(&holder.token);
        }
        self.leave_place(identity);
    }

    /// Starts a match for a full table. None of its people may be playing; whoever is away has the grace time to come.
    pub(super) fn start_match(&mut self, seating: Seating, host_roster: Option<Roster>) -> MatchId {
        let people = seating.people();
        people.iter().for_each(|&(_, identity)| self.leave_place(identity));
        let (table, computers) = (seating.describe(), seating.computers());
        let Seating { code, is_private, tournament, .. } = seating;
        let setup = Setup { table, code, is_private, computers, tournament, host_roster };
        let id = self.context.store.begin_match(&setup);
        let mut peers: Vec<(Seat, _)> = Vec::new();
        for (seat, identity) in people {
            self.challenges.cancel_all_to(identity, &mut self.people, &mut self.context);
            self.people.set_place(identity, Place::Seated(id, seat));
            if let Some(holder) = self.people.get(identity) {
                self.context.store.keep_identity(&holder.token, &holder.folded);
                self.context.store.set_seat(&holder.token, id, seat);
                peers.push((seat, holder.peer));
            }
        }
        self.matches.start(id, setup, &peers, &mut self.games, &mut self.context);
        id
    }
}
