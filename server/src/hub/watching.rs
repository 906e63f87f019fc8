//! Looking on and talking: `list`, `watch` and `chat`.

use batalha_protocol::{ErrorCode, ListedMatch, Listing, MatchId, Refusal, ServerMessage, check_chat};

use super::peer::Place;
use super::{Hub, PeerId};

const LISTED_MATCHES: usize = 200;

impl Hub {
    pub(super) fn list(&mut self, peer: PeerId) -> Result<(), Refusal> {
        self.paced_player(peer)?;
        let newest = self.playing.iter().rev().take(LISTED_MATCHES).filter_map(|id| self.rooms.get(id));
        let listing =
            Listing::new(newest.map(|room| ListedMatch::new(room.info())).collect(), self.lobby.listing());
        self.context.mail.send(peer, &ServerMessage::Matches(listing));
        Ok(())
    }

    pub(super) fn watch(&mut self, peer: PeerId, id: MatchId) -> Result<(), Refusal> {
        self.paced_player(peer)?;
        self.require_free(peer)?;
        // A refusal must change nothing, so the match is looked for before the player stands up.
        self.load_room(id).ok_or(ErrorCode::NoSuchMatch)?;
        self.stand_up(peer);
        // Standing up may have emptied and closed that very room.
        let (room, context) = self.load_room(id).ok_or(ErrorCode::NoSuchMatch)?;
        room.add_watcher(peer, context);
        self.set_place(peer, Place::Watching(id));
        Ok(())
    }

    pub(super) fn chat(&mut self, peer: PeerId, text: String) -> Result<(), Refusal> {
        let player = self.paced_player(peer)?;
        let (name, place) = (player.name.clone(), player.place);
        let room = match place {
            Place::Seated(id, _) | Place::Watching(id) => self.rooms.get(&id),
            Place::Nowhere | Place::Waiting(_) => None,
        };
        let room = room.ok_or_else(|| ErrorCode::OutOfPlace.because("`chat` is for those at a match"))?;
        check_chat(&text).map_err(|fault| ErrorCode::BadText.because(fault))?;
        if !self.chat {
            return Err(ErrorCode::NoChat.into());
        }
        let message = ServerMessage::Chat { name, text };
        match place {
            // Watchers cannot coach or heckle the players.
            Place::Watching(_) => self.context.mail.broadcast(room.watchers(), &message),
            _ => self.context.mail.broadcast(room.audience(), &message),
        }
        Ok(())
    }
}
