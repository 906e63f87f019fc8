use std::collections::VecDeque;
use std::time::Instant;

use batalha_protocol::{About, ErrorCode, MatchId, Refusal};

use super::context::{Context, IdentityId, Origin, PeerId};
use super::lobby::{Challenges, Lobby};
use super::matches::{Analyses, Matches};
use super::people::{Door, Identity, People, Place};
use super::subscriptions::Subscriptions;
use super::tournament::Director;
use crate::games::Games;
use crate::host::invitation::Invitation;

pub struct Hub {
    pub(super) context: Context,
    pub(super) door: Door,
    pub(super) people: People,
    pub(super) games: Games,
    pub(super) matches: Matches,
    pub(super) analyses: Analyses,
    pub(super) lobby: Lobby,
    pub(super) challenges: Challenges,
    pub(super) tournament: Option<Director>,
    pub(super) subscriptions: Subscriptions,
    pub(super) overflow: Overflow,
    pub(super) about: About,
    pub(super) allows_chat: bool,
}

/// Those who could make way on a full server, in order.
#[derive(Default)]
pub struct Overflow {
    pub queue: VecDeque<IdentityId>,
    pub listed_at: Option<Instant>,
    /// The origin that has more than its share of the server.
    pub greedy: Option<Origin>,
    pub has_too_many_away: bool,
}

impl Hub {
    pub fn about(&self) -> About {
        About {
            password: self.door.has_password(),
            class: self.door.students.is_some(),
            roll_call: self.door.roll_call.is_some(),
            guests: self.door.takes_guests,
            ..self.about.clone()
        }
    }

    pub fn host_key(&self) -> &str {
        self.door.host_key()
    }

    /// The one that is good now. Whatever carries the invited checks its secret.
    pub fn invitation(&self) -> Option<&Invitation> {
        self.door.invitation.as_ref()
    }

    pub fn set_invitation(&mut self, invitation: Option<Invitation>) {
        self.door.invitation = invitation;
    }

    /// A span whose lines in the log name this connection, its address, its player and their match.
    pub(super) fn log_about(&self, peer: PeerId) -> tracing::Span {
        let identity = self.people.behind(peer).ok();
        let id = match identity.map(|identity| identity.place) {
            Some(Place::Seated(id, _) | Place::Watching(id)) => Some(id),
            _ => None,
        };
        let player = identity.map(|identity| identity.name.as_str());
        let from = self.context.connections.get(peer).map(|state| tracing::field::display(state.from));
        tracing::info_span!("peer", number = peer.0, from, player, "match" = id)
    }

    pub(super) fn match_watched_by(&self, peer: PeerId) -> Option<MatchId> {
        let Place::Watching(id) = self.people.behind(peer).ok()?.place else { return None };
        Some(id)
    }

    /// Gives a watcher the news so far, so that a reply comes after it.
    pub(super) fn catch_up(&mut self, peer: PeerId) {
        if let Some(id) = self.match_watched_by(peer) {
            self.context.mail.slow.hand_out(id);
        }
    }

    /// Why a player cannot begin to watch or play, if they are waiting or playing already.
    pub(super) fn why_busy(&self, identity: &Identity) -> Option<&'static str> {
        if matches!(identity.place, Place::Waiting(_) | Place::Challenging) {
            Some("this player is waiting at a table; `leave` it first")
        } else {
            self.matches.playing_seat(identity).map(|_| "this player is in a match")
        }
    }

    /// The same, or that they are an entrant who can still be paired.
    pub(super) fn why_unable_to_play(&mut self, id: IdentityId) -> Option<&'static str> {
        let identity = self.people.get(id)?;
        self.why_busy(identity).or_else(|| {
            let is_needed = self.tournament.as_mut()?.has_more_for(identity, &mut self.context);
            is_needed.then_some("this player is in the tournament; `withdraw` leaves it")
        })
    }
}

pub fn out_of_place_if(why: Option<&str>) -> Result<(), Refusal> {
    why.map_or(Ok(()), |why| Err(ErrorCode::OutOfPlace.because(why)))
}

pub fn unfinished(tournament: &mut Option<Director>) -> Result<&mut Director, ErrorCode> {
    tournament.as_mut().filter(|director| !director.is_finished()).ok_or(ErrorCode::NoTournament)
}
