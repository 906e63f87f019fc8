//! Registered names and rankings.

use batalha_protocol::{ErrorCode, Refusal, ServerMessage};

use super::peer::Player;
use super::{Hub, PeerId};
use crate::games;
use crate::secret::{self, Digest};

impl Hub {
    pub(super) fn register(&mut self, peer: PeerId) -> Result<(), Refusal> {
        let player = self.paced_player(peer)?;
        let (name, token) = (player.name.folded(), player.token);
        if self.context.store.key(&name).is_some() {
            return Err(ErrorCode::OutOfPlace.because("this name is registered already"));
        }
        let key = secret::generate()?;
        self.context.store.register(&name, &Digest::of(&key), &token);
        self.context.mail.send(peer, &ServerMessage::Registered { key });
        Ok(())
    }

    pub(super) fn ranking(&mut self, peer: PeerId, game: Option<&str>) -> Result<(), Refusal> {
        let name = self.paced_player(peer)?.name.clone();
        let rows = self.context.store.ranking(games::game_named(game)?, Some(&name));
        self.context.mail.send(peer, &ServerMessage::Ranking { rows });
        Ok(())
    }

    /// The player behind a costly message, unless they have sent too many.
    pub(super) fn paced_player(&mut self, peer: PeerId) -> Result<&Player, ErrorCode> {
        let state =
            self.peers.get_mut(&peer).filter(|state| state.player.is_some()).ok_or(ErrorCode::HelloFirst)?;
        state.spend_allowance(self.context.now)?;
        self.player(peer)
    }
}
