//! Entering and withdrawing, and what an entrant is told on coming back.

use batalha_protocol::tournament::Stage;
use batalha_protocol::{EndReason, ErrorCode, Name, Refusal, ServerMessage};
use batalha_standings::tournament::{Entrant, Status};

use crate::hub::identities::Identity;
use crate::hub::peer::PeerId;
use crate::hub::state::Hub;

impl Hub {
    pub(in crate::hub) fn enter(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let identity = self.paced_identity(peer)?;
        let (id, name, token) = (identity.id, identity.name.clone(), identity.token);
        if let Err(refusal) = self.unfinished_tournament()?.get().check_entry(&name) {
            let absent = self.absent_entrants().into_iter().next();
            self.leave_out(&absent.filter(|_| refusal.code == ErrorCode::TournamentFull).ok_or(refusal)?);
        }
        self.unfinished_tournament()?.change().enter(&name);
        self.identities.set_entrant(id, true);
        self.context.store.keep_entrant(&token, &name.folded());
        self.context.mail.send(peer, &ServerMessage::Done);
        Ok(())
    }

    pub(in crate::hub) fn withdraw(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let identity = self.identity(peer)?;
        let (id, name, token, seat) =
            (identity.id, identity.name.clone(), identity.token, self.playing_seat(identity));
        let latest = self.unfinished_tournament()?;
        let seed = latest.get().seed_of(&name).filter(|&seed| latest.get().is_playing(seed));
        let seed =
            seed.ok_or_else(|| ErrorCode::OutOfPlace.because("this player is not in the tournament"))?;
        latest.change().withdraw(seed, Status::Withdrawn);
        let battle = seat.filter(|&(battle, _)| latest.get().table_of(battle).is_some());
        if latest.get().stage() == Stage::Open {
            self.identities.set_entrant(id, false);
            self.context.store.release_entrant(&token);
        }
        self.context.mail.send(peer, &ServerMessage::Done);
        if let Some((battle, seat)) = battle {
            self.drop_out(battle, &[seat], EndReason::Forfeit);
        }
        Ok(())
    }

    /// Before the first round, the entrants who have been away for longer than the grace time.
    pub(in crate::hub) fn absent_entrants(&self) -> Vec<Name> {
        let open = self.latest_tournament().filter(|tournament| tournament.stage() == Stage::Open);
        let is_absent = |holder: &Identity| {
            holder.peer.is_none()
                && self.context.grace_time.is_some_and(|grace| self.context.now - holder.left_at > grace)
        };
        let names = open.iter().flat_map(|tournament| tournament.entrants()).map(|entrant| &entrant.name);
        names.filter(|name| self.identities.named(&name.folded()).is_none_or(is_absent)).cloned().collect()
    }

    /// Frees the place and the name of an entrant who is absent.
    pub(super) fn leave_out(&mut self, name: &Name) {
        self.expel(name);
        if let Some(holder) = self.identities.named(&name.folded()) {
            self.context.store.release_entrant(&holder.token);
            self.forget_if_unneeded(holder.id);
        }
    }

    /// Holds every entrant's name while the tournament is unfinished, as after a restart or a void that reopens it.
    pub(in crate::hub) fn hold_entrants_names(&mut self) {
        let Some(latest) = self.latest.as_ref().filter(|latest| latest.get().stage() != Stage::Finished)
        else {
            return;
        };
        for Entrant { name, .. } in latest.get().entrants() {
            let Some(token) = self.context.store.entrant_token(&name.folded()) else { continue };
            let identity = match self.identities.named(&name.folded()) {
                // They have come in afresh since it ended.
                Some(holder) if holder.token != token => {
                    self.context.store.release_entrant(&token);
                    self.context.store.keep_entrant(&holder.token, &name.folded());
                    holder.id
                }
                Some(holder) => holder.id,
                None => self.identities.add(name.clone(), token, self.context.now),
            };
            self.identities.set_entrant(identity, true);
        }
    }

    /// Withdraws somebody who is being kicked, and stops holding their name.
    pub(in crate::hub) fn expel(&mut self, name: &Name) {
        if let Ok(latest) = self.unfinished_tournament()
            && let Some(seed) = latest.get().seed_of(name)
        {
            latest.change().withdraw(seed, Status::Withdrawn);
        }
        if let Some(holder) = self.identities.named(&name.folded()) {
            self.identities.set_entrant(holder.id, false);
        }
    }

    /// Tells an entrant who has just come back their part in this round, unless they have gone on to other things.
    pub(in crate::hub) fn repeat_pairing(&mut self, peer: PeerId) {
        if let Some(holder) = self.identities.behind(peer).filter(|holder| holder.is_entrant)
            && let Some(tournament) = self.latest_tournament()
            && let Some(seed) = tournament.seed_of(&holder.name)
            && self.playing_seat(holder).is_none_or(|(id, _)| tournament.table_of(id).is_some())
            && (tournament.is_playing(seed)
                || tournament.meeting_of(seed).is_some_and(|met| met.battle.is_some()))
        {
            self.tell_pairing(seed);
        }
    }

    /// Tells an entrant of a finished tournament their rank. They may have been away, or never have read it.
    pub(in crate::hub) fn repeat_placing(&mut self, peer: PeerId) {
        let store = &mut self.context.store;
        if let (Some(holder), Some(latest)) = (self.identities.behind(peer), &self.latest)
            && latest.get().stage() == Stage::Finished
            && store.entrant_token(&holder.name.folded()) == Some(holder.token)
        {
            let standings = latest.get().standings(&store.banned_entrants(latest.get()));
            if let Some(row) = standings.iter().find(|row| row.name.folded() == holder.name.folded()) {
                self.context.mail.send(
                    peer,
                    &ServerMessage::Placed { rank: row.rank, called_off: latest.get().is_called_off() },
                );
            }
        }
    }
}
