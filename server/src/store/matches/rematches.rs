//! The rematches that may still happen.

use batalha_computer::Level;
use batalha_protocol::{MatchId, Seat};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::store::database::{Store, from_json, to_json};

/// What a rematch needs to know, beyond the table of the match that it repeats.
#[derive(Serialize, Deserialize)]
pub struct RematchOffer {
    pub is_private: bool,
    pub computers: Vec<(Seat, Level)>,
    /// The people who have asked for it.
    pub asked: Vec<Seat>,
}

impl Store {
    pub fn rematch_offer(&mut self, id: MatchId) -> Option<RematchOffer> {
        // A row that makes no sense counts as gone.
        self.find("SELECT offer FROM rematches WHERE match = ?", [id], |row| Ok(from_json(row, 0).ok()))?
    }

    /// It does nothing for a match that has been forgotten already.
    pub fn keep_rematch_offer(&mut self, id: MatchId, offer: &RematchOffer) {
        let replace = "REPLACE INTO rematches SELECT match, ? FROM finished WHERE match = ?";
        self.write(|db| db.prepare_cached(replace)?.execute(params![to_json(offer)?, id]));
    }

    pub fn drop_rematch_offer(&mut self, id: MatchId) {
        self.execute("DELETE FROM rematches WHERE match = ?", [id]);
    }
}
