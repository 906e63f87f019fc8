//! Who each token belongs to, and where each token last sat.

use batalha_protocol::{Folded, MatchId, Name, Seat};
use rusqlite::{OptionalExtension, params};

use crate::error::ServerError;
use crate::secret::Digest;
use crate::store::database::{Store, from_json};

impl Store {
    /// The server's own identity.
    pub fn server_id(&self) -> Result<String, ServerError> {
        self.db.query_row("SELECT id FROM server", [], |row| row.get(0)).map_err(|error| self.damaged(error))
    }

    /// The certificate that the server made for itself and its key, if it has made them yet.
    pub fn certificate(&self) -> Result<Option<[Vec<u8>; 2]>, ServerError> {
        let found =
            self.db.query_row("SELECT der, key FROM certificate", [], |row| Ok([row.get(0)?, row.get(1)?]));
        found.optional().map_err(|error| self.damaged(error))
    }

    pub fn keep_certificate(&mut self, der: &[u8], key: &[u8]) {
        self.execute("INSERT INTO certificate (der, key) VALUES (?, ?)", [der, key]);
    }

    /// Makes `token` good for `name` after its connection has closed.
    pub fn keep_identity(&mut self, token: &Digest, name: &Folded) {
        let insert = "INSERT OR IGNORE INTO identities (token, name) VALUES (?, ?)";
        self.execute(insert, params![token.0, name.as_str()]);
    }

    /// The name that the owner of this token or key has now, if they once had `former`.
    pub fn renamed(&mut self, former: &Folded, [token, key]: [Option<Digest>; 2]) -> Option<Name> {
        token.or(key)?;
        let query = "SELECT shown FROM former_names WHERE former = ?
            AND name IN (SELECT name FROM identities WHERE token = ? UNION SELECT name FROM keys WHERE keys.name = former_names.name AND key = ?)";
        let values = params![former.as_str(), token.map(|token| token.0), key.map(|key| key.0)];
        self.find(query, values, |row| Ok(Name::sanitized(row.get_ref(0)?.as_str()?)))
    }

    pub fn has_identity(&mut self, token: &Digest, name: &Folded) -> bool {
        self.exists("SELECT 1 FROM identities WHERE token = ? AND name = ?", params![token.0, name.as_str()])
    }

    /// Notes where an identity that is kept sits now.
    pub fn set_seat(&mut self, token: &Digest, id: MatchId, seat: Seat) {
        self.execute(
            "INSERT INTO seats (token, match, seat, dismissed) VALUES (?1, ?2, ?3, 0)
                 ON CONFLICT DO UPDATE SET match = ?2, seat = ?3, dismissed = 0",
            params![token.0, id, seat.index() as i64 + 1],
        );
    }

    /// Notes that the holder of `token` has moved on, and need not be sent their last match again.
    pub fn dismiss_seat(&mut self, token: &Digest) {
        self.execute("UPDATE seats SET dismissed = 1 WHERE token = ? AND NOT dismissed", [token.0]);
    }

    /// Where `token` last sat, unless its holder has moved on.
    pub fn last_seat(&mut self, token: &Digest) -> Option<(MatchId, Seat)> {
        let query = "SELECT match, CAST(seat AS TEXT) FROM seats WHERE token = ? AND NOT dismissed";
        self.find(query, [token.0], |row| Ok((row.get(0)?, from_json(row, 1)?)))
    }

    /// Where `name` last sat, under any token, unless they have moved on.
    pub fn last_seat_of(&mut self, name: &Folded) -> Option<(MatchId, Seat)> {
        let query =
            "SELECT token FROM identities CROSS JOIN seats USING (token) WHERE name = ? ORDER BY match DESC";
        let token = self.find(query, [name.as_str()], |row| row.get(0).map(Digest));
        self.last_seat(&token?)
    }

    /// The token that sits in `seat` of match `id`.
    pub fn token_in(&mut self, id: MatchId, seat: Seat) -> Option<Digest> {
        let query = "SELECT token FROM seats WHERE match = ? AND seat = ?";
        self.find(query, params![id, seat.index() as i64 + 1], |row| row.get(0).map(Digest))
    }

    /// Cancels every token of `name`, but for one that is `spared`.
    pub fn void_tokens(&mut self, name: &Folded, spared: Option<&Digest>) {
        let delete = "DELETE FROM identities WHERE name = ? AND token IS NOT ?";
        self.execute(delete, params![name.as_str(), spared.map(|token| token.0)]);
    }
}
