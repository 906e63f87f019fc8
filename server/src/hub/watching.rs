//! Looking on and talking: `players`, `list`, `watch` and `chat`.

use std::cmp::Reverse;

use batalha_protocol::hosting::{Activity, Player};
use batalha_protocol::{ErrorCode, ListedMatch, Listing, MatchId, Refusal, ServerMessage, check_chat};

use super::identities::{Identity, Place};
use super::peer::PeerId;
use super::state::Hub;

const LISTED_MATCHES: usize = 200;
const LISTED_PLAYERS: usize = 500;

impl Hub {
    pub(super) fn list(&mut self, peer: PeerId) -> Result<(), Refusal> {
        self.paced_identity(peer)?;
        let newest = self.playing.iter().rev().filter_map(|id| self.matches.get(id));
        let newest = first_of(newest, LISTED_MATCHES, |the_match| the_match.players().next().is_some());
        let mut matches: Vec<_> = newest.map(|the_match| ListedMatch::new(the_match.info())).collect();
        matches.sort_by_key(|listed| Reverse(listed.id));
        // A race may go on without a player who has been banned.
        matches.retain(|listed| {
            listed.players.len() == 2
                || !listed.players.iter().any(|name| self.context.store.is_banned(&name.folded()))
        });
        self.context.mail.send(peer, &ServerMessage::Matches(Listing::new(matches, self.lobby.listing())));
        Ok(())
    }

    pub(super) fn players(&mut self, peer: PeerId) -> Result<(), Refusal> {
        self.paced_identity(peer)?;
        let row = |identity: &Identity| Some(Player::new(identity.name.clone(), self.activity(identity)?));
        let everyone = self.identities.in_order().filter_map(row);
        let mut rows: Vec<_> =
            first_of(everyone, LISTED_PLAYERS, |row| row.state != Activity::Away).collect();
        if rows.last().is_some_and(|row| row.state == Activity::Away) {
            rows.sort_by_cached_key(|row| row.name.folded());
        }
        self.context.mail.send(peer, &ServerMessage::Players { rows });
        Ok(())
    }

    /// Gives `None` for those who are not listed: a host who is not playing, and a visitor who does nothing.
    pub(super) fn activity(&self, identity: &Identity) -> Option<Activity> {
        if identity.peer.is_none() {
            return Some(Activity::Away);
        }
        match identity.place {
            _ if self.playing_seat(identity).is_some() => Some(Activity::Playing),
            _ if identity.is_host => None,
            Place::Waiting(_) | Place::Challenging => Some(Activity::Waiting),
            Place::Watching(_) => Some(Activity::Watching),
            Place::Nowhere if identity.is_visitor => None,
            Place::Nowhere | Place::Seated(..) => Some(Activity::Idle),
        }
    }

    pub(super) fn watch(&mut self, peer: PeerId, id: MatchId) -> Result<(), Refusal> {
        let identity = self.paced_identity(peer)?.id;
        self.require_free(self.identity(peer)?)?;
        // A refusal must change nothing, so the match is looked for before the player stands up.
        self.load_match(id).ok_or(ErrorCode::NoSuchMatch)?;
        self.stand_up(identity);
        // Standing up may have emptied and unloaded that very match.
        let (watched, context) = self.load_match(id).ok_or(ErrorCode::NoSuchMatch)?;
        watched.add_watcher(peer, context);
        self.identities.set_place(identity, Place::Watching(id));
        Ok(())
    }

    pub(super) fn chat(&mut self, peer: PeerId, text: String) -> Result<(), Refusal> {
        let identity = self.paced_identity(peer)?;
        let (name, place) = (identity.name.clone(), identity.place);
        let the_match = match place {
            Place::Seated(id, _) | Place::Watching(id) => self.matches.get_mut(&id),
            Place::Nowhere | Place::Waiting(_) | Place::Challenging => None,
        };
        let Some(the_match) = the_match else {
            return Err(ErrorCode::OutOfPlace.because("`chat` is for those at a match"));
        };
        check_chat(&text).map_err(|fault| ErrorCode::BadText.because(fault))?;
        if !self.allows_chat || self.context.store.is_muted(&name.folded()) {
            return Err(ErrorCode::NoChat.into());
        }
        let message = ServerMessage::Chat { name, text };
        match place {
            Place::Watching(_) => Ok(the_match.pass_on_watchers_chat(&message, &mut self.context)?),
            _ => Ok(the_match.pass_on_players_chat(&message, &mut self.context)?),
        }
    }
}

/// As many `items` as a list holds. Those that have gone come last, so that they cannot crowd the others out.
fn first_of<T>(
    items: impl Iterator<Item = T> + Clone,
    count: usize,
    is_here: impl Fn(&T) -> bool + Copy,
) -> impl Iterator<Item = T> {
    items.clone().filter(is_here).chain(items.filter(move |item| !is_here(item))).take(count)
}
