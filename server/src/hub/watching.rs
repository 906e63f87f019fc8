//! Looking on and talking: `list`, `watch` and `chat`.

use batalha_protocol::{ErrorCode, ListedMatch, Listing, MatchId, Refusal, ServerMessage, check_chat};

use super::identities::Place;
use super::peer::PeerId;
use super::state::Hub;

const LISTED_MATCHES: usize = 200;

impl Hub {
    pub(super) fn list(&mut self, peer: PeerId) -> Result<(), Refusal> {
        self.paced_identity(peer)?;
        let newest = self.playing.iter().rev().take(LISTED_MATCHES).filter_map(|id| self.matches.get(id));
        let matches = newest.map(|the_match| ListedMatch::new(the_match.info())).collect();
        self.context.mail.send(peer, &ServerMessage::Matches(Listing::new(matches, self.lobby.listing())));
        Ok(())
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
            Place::Nowhere | Place::Waiting(_) => None,
        };
        let Some(the_match) = the_match else {
            return Err(ErrorCode::OutOfPlace.because("`chat` is for those at a match"));
        };
        check_chat(&text).map_err(|fault| ErrorCode::BadText.because(fault))?;
        if !self.allows_chat {
            return Err(ErrorCode::NoChat.into());
        }
        let message = ServerMessage::Chat { name, text };
        match place {
            Place::Watching(_) => Ok(the_match.pass_on_watchers_chat(&message, &mut self.context)?),
            _ => Ok(the_match.pass_on_players_chat(&message, &mut self.context)?),
        }
    }
}
