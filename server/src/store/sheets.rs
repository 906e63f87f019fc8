//! What only the spreadsheets read.

use batalha_protocol::{Folded, GameKind};

use super::database::Store;
use super::ratings::to_a_tenth;

impl Store {
    /// The battles, wins and points of `name`, banned or not. They outlast the matches themselves.
    pub fn battle_record(&mut self, name: &Folded) -> [u32; 3] {
        let query = "SELECT played, wins, points FROM standings WHERE game = ? AND name = ?";
        let values = [GameKind::Pokemon.as_str(), name.as_str()];
        self.find(query, values, |row| Ok([row.get(0)?, row.get(1)?, row.get(2)?])).unwrap_or_default()
    }

    /// Somebody with no rated battle has none.
    pub fn earned_rating(&mut self, name: &Folded) -> Option<f64> {
        self.find("SELECT rating FROM ratings WHERE name = ?", [name.as_str()], |row| row.get(0))
            .map(to_a_tenth)
    }
}
