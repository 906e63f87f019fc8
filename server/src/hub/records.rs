//! Registered names and rankings.

use batalha_protocol::{ErrorCode, Refusal, ServerMessage};

use super::peer::PeerId;
use super::state::Hub;
use crate::games;
use crate::secret::{self, Digest};

impl Hub {
    pub(super) fn register(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let identity = self.paced_identity(peer)?;
        let (name, token) = (identity.name.folded(), identity.token);
        if self.context.store.key(&name).is_some() {
            return Err(ErrorCode::OutOfPlace.because("this name is registered already"));
        }
        let key = secret::generate()?;
        self.context.store.register(&name, &Digest::of(&key), &token);
        self.context.mail.send(peer, &ServerMessage::Registered { key });
        Ok(())
    }

    pub(super) fn ranking(&mut self, peer: PeerId, game: Option<&str>) -> Result<(), Refusal> {
        let name = self.paced_identity(peer)?.name.clone();
        let rows = self.context.store.ranking(games::game_named(game)?, Some(&name));
        self.context.mail.send(peer, &ServerMessage::Ranking { rows });
        Ok(())
    }
}
