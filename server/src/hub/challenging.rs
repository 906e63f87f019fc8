//! `challenge`, `accept` and `decline`.

use std::time::Duration;

use batalha_protocol::{Challenge, ErrorCode, Folded, Join, Refusal, ServerMessage, Table};

use super::alarms::Alarm;
use super::challenges::OpenChallenge;
use super::identities::{Identity, IdentityId, Place};
use super::open_table::{Participant, Seating};
use super::peer::PeerId;
use super::state::Hub;

const TIME_TO_ANSWER: Duration = Duration::from_secs(60);

impl Hub {
    pub(super) fn challenge(&mut self, peer: PeerId, challenge: Challenge) -> Result<(), Refusal> {
        self.paced_identity(peer)?;
        let challenger = self.identity(peer)?;
        self.require_free_to_play(challenger)?;
        let (id, name) = (challenger.id, challenger.name.clone());
        let mut join = Join::default();
        (join.game, join.options) = (challenge.game, challenge.options);
        let options = self.games.options(&join)?;
        if options.seats() != 2 {
            return Err(ErrorCode::BadOption.because("a challenge is for a table of two"));
        }
        let folded = Folded::new(challenge.name.trim());
        if self.context.store.is_muted(&name.folded())
            || self.challenges.was_declined(name.folded(), folded.clone(), self.context.now)
        {
            return Err(ErrorCode::NotAvailable.into());
        }
        let is_free = |target: &&Identity| target.id != id && self.require_free_to_play(target).is_ok();
        let target = self.identities.named(&folded).filter(is_free).ok_or(ErrorCode::NotAvailable)?;
        let (target, targets_peer) = (target.id, target.peer.ok_or(ErrorCode::NotAvailable)?);
        self.leave_for_good(id);
        self.identities.set_place(id, Place::Challenging);
        self.challenges.add(id, OpenChallenge { target, options });
        self.alarms.set(Alarm::Challenge(id), self.context.now + TIME_TO_ANSWER);
        self.context.mail.send(peer, &ServerMessage::Waiting(Table { options, players: vec![name.clone()] }));
        self.context.mail.send(targets_peer, &ServerMessage::Challenged { name, options });
        Ok(())
    }

    pub(super) fn accept(&mut self, peer: PeerId, name: &str) -> Result<(), Refusal> {
        let target = self.identity(peer)?;
        let (challenger, challenge) = self.challenge_between(name, target)?;
        self.require_free_to_play(target)?;
        let players =
            [challenger, target].map(|player| (Participant::Person(player.id), player.name.clone()));
        let seating = Seating {
            options: challenge.options,
            code: None,
            is_private: true,
            tournament: None,
            players: players.into(),
        };
        self.start_match(seating, self.games.host_roster());
        Ok(())
    }

    pub(super) fn decline(&mut self, peer: PeerId, name: &str) -> Result<(), Refusal> {
        let target = self.identity(peer)?;
        let (challenger, _) = self.challenge_between(name, target)?;
        let (id, challenger, target) = (challenger.id, challenger.name.folded(), target.name.folded());
        self.challenges.note_declined(challenger, target, self.context.now);
        self.send_back(id);
        Ok(())
    }

    /// Tells a new connection of the challenges that the one it replaces had yet to answer.
    pub(super) fn repeat_challenges(&mut self, target: IdentityId, peer: PeerId) {
        for id in self.challenges.made_to(target) {
            if let (Some(challenger), Some(challenge)) = (self.identities.get(id), self.challenges.of(id)) {
                let name = challenger.name.clone();
                self.context.mail.send(peer, &ServerMessage::Challenged { name, options: challenge.options });
            }
        }
    }

    fn challenge_between(
        &self,
        challenger: &str,
        target: &Identity,
    ) -> Result<(&Identity, OpenChallenge), Refusal> {
        let challenger = self.identities.named(&Folded::new(challenger.trim()));
        match challenger.and_then(|challenger| Some((challenger, self.challenges.of(challenger.id)?))) {
            Some((challenger, challenge)) if challenge.target == target.id => Ok((challenger, challenge)),
            _ => Err(ErrorCode::NotAvailable.because("they have no challenge to you now")),
        }
    }
}
