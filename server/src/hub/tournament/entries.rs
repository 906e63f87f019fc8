//! Entering and withdrawing, and holding the entrants' names.

use batalha_protocol::tournament::Stage;
use batalha_protocol::{ErrorCode, Name, Refusal};
use batalha_standings::tournament::{Entrant, Status};

use super::director::Director;
use crate::hub::context::{Context, PeerId};
use crate::hub::matches::Matches;
use crate::hub::people::{Identity, People};

impl Director {
    /// If it is full, somebody who is absent makes way.
    pub fn enter(
        &mut self,
        peer: PeerId,
        people: &mut People,
        matches: &Matches,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        if let Err(refusal) = self.get().check_entry(&people.behind(peer)?.name) {
            let absent = self.absent_entrants(people, context).into_iter().next();
            let absent = absent.filter(|_| refusal.code == ErrorCode::TournamentFull).ok_or(refusal)?;
            self.leave_out(&absent, people, matches, context);
        }
        let identity = people.behind(peer)?;
        self.change().enter(&identity.name);
        context.store.keep_entrant(&identity.token, &identity.folded);
        people.set_entrant(identity.id, true);
        Ok(())
    }

    /// It leaves any battle of theirs to be forfeited.
    pub fn withdraw(
        &mut self,
        peer: PeerId,
        people: &mut People,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let identity = people.behind(peer)?;
        let seed = self.get().seed_of(&identity.name).filter(|&seed| self.get().is_playing(seed));
        let seed =
            seed.ok_or_else(|| ErrorCode::OutOfPlace.because("this player is not in the tournament"))?;
        self.change().withdraw(seed, Status::Withdrawn);
        if self.get().stage() == Stage::Open {
            context.store.release_entrant(&identity.token);
            people.set_entrant(identity.id, false);
        }
        Ok(())
    }

    /// Withdraws somebody who is being kicked, and stops holding their name.
    pub fn expel(&mut self, name: &Name, people: &mut People) {
        if let Some(seed) = self.get().seed_of(name).filter(|_| !self.is_finished()) {
            self.change().withdraw(seed, Status::Withdrawn);
        }
        if let Some(holder) = people.named(&name.folded()) {
            people.set_entrant(holder.id, false);
        }
    }

    /// Whether they can still be paired, and so may play nothing else.
    pub fn has_more_for(&mut self, identity: &Identity, context: &mut Context) -> bool {
        identity.is_entrant
            && self.summarise(context).1.get(&identity.folded).is_some_and(|part| part.is_busy)
    }

    /// Those who have yet to be paired, and have been away for longer than the grace time.
    pub fn absent_entrants(&self, people: &People, context: &Context) -> Vec<Name> {
        let is_absent = |holder: &Identity| {
            holder.peer.is_none()
                && context.grace_time.is_some_and(|grace| context.now - holder.left_at > grace)
        };
        let seeds =
            self.get().never_paired().filter(|&seed| self.entrant(seed, people).is_none_or(is_absent));
        seeds.map(|seed| self.get().entrants()[seed].name.clone()).collect()
    }

    /// Frees the place and the name of an entrant who is absent.
    pub(super) fn leave_out(
        &mut self,
        name: &Name,
        people: &mut People,
        matches: &Matches,
        context: &mut Context,
    ) {
        self.change().leave_out(name);
        if let Some(holder) = people.named(&name.folded()) {
            let identity = holder.id;
            context.store.release_entrant(&holder.token);
            people.set_entrant(identity, false);
            matches.free_name_if_unneeded(identity, people);
        }
    }

    /// Holds every entrant's name while it is unfinished, as after a restart or a void that reopens it.
    pub fn hold_names(&self, people: &mut People, context: &mut Context) {
        for Entrant { name, .. } in self.get().entrants().iter().filter(|_| !self.is_finished()) {
            let Some(token) = context.store.entrant_token(&name.folded()) else { continue };
            let identity = match people.named(&name.folded()) {
                // They have come in afresh since it ended.
                Some(holder) if holder.token != token => {
                    context.store.release_entrant(&token);
                    context.store.keep_entrant(&holder.token, &holder.folded);
                    holder.id
                }
                Some(holder) => holder.id,
                None => people.add(name.clone(), token, context.now),
            };
            people.set_entrant(identity, true);
        }
    }
}
