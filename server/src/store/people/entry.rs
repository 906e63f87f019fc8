//! Who may come in: the password, the names that a lock lets by, keys and codes.

use batalha_protocol::Folded;
use rusqlite::params;

use crate::error::ServerError;
use crate::secret::Digest;
use crate::store::database::Store;

/// A name keeps the keys of only this many devices, the newest.
const KEYS_KEPT: u32 = 20;

/// Who asked for a code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Issuer {
    Host,
    Player,
}

impl Store {
    /// The password's hash. One that cannot be read must not open the server to all.
    pub fn password(&self) -> Result<Option<String>, ServerError> {
        self.db
            .query_row("SELECT password FROM settings", [], |row| row.get(0))
            .map_err(|error| self.damaged(error))
    }

    pub fn set_password(&mut self, hash: Option<&str>) {
        if self.password().ok() != Some(hash.map(str::to_owned)) {
            self.execute("UPDATE settings SET password = ?", [hash]);
        }
    }

    /// The hash of the password that the environment last gave.
    pub fn standing_password(&mut self) -> Option<String> {
        self.read(|db| db.query_row("SELECT standing_password FROM settings", [], |row| row.get(0)))
    }

    pub fn set_standing_password(&mut self, hash: &str) {
        self.execute("UPDATE settings SET standing_password = ?", [hash]);
    }

    pub fn admit_only(&mut self, names: &[Folded]) {
        self.execute("DELETE FROM admitted", []);
        names.iter().for_each(|name| self.admit(name));
    }

    pub fn admit(&mut self, name: &Folded) {
        self.execute("REPLACE INTO admitted VALUES (?)", [name.as_str()]);
    }

    pub fn is_admitted(&mut self, name: &Folded) -> bool {
        self.exists("SELECT 1 FROM admitted WHERE name = ?", [name.as_str()])
    }

    /// If that cannot be read, it is taken to need a key that nobody has.
    pub fn is_registered(&mut self, name: &Folded) -> bool {
        let query = "SELECT 1 FROM keys WHERE name = ?";
        self.read(|db| db.prepare_cached(query)?.exists([name.as_str()]).map(Some)).unwrap_or(true)
    }

    pub fn has_key(&mut self, name: &Folded, key: Option<&str>) -> bool {
        let query = "SELECT 1 FROM keys WHERE name = ? AND key = ?";
        key.is_some_and(|key| self.exists(query, params![name.as_str(), Digest::of(key).0]))
    }

    pub fn add_key(&mut self, name: &Folded, key: &Digest) {
        self.execute("INSERT INTO keys (name, key) VALUES (?, ?)", params![name.as_str(), key.0]);
        let delete = "DELETE FROM keys WHERE id IN (SELECT id FROM keys WHERE name = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.execute(delete, params![name.as_str(), KEYS_KEPT]);
    }

    /// Voids every key of `name`, and says whether it had one.
    pub fn release(&mut self, name: &Folded) -> bool {
        self.execute("DELETE FROM keys WHERE name = ?", [name.as_str()]) > 0
    }

    /// Gives `name` this code, in place of any other from the same `issuer`.
    pub fn set_code(&mut self, name: &Folded, issuer: Issuer, code: &Digest, expires_at: i64) {
        let row = params![name.as_str(), issuer == Issuer::Host, code.0, expires_at];
        self.execute("REPLACE INTO codes VALUES (?, ?, ?, ?)", row);
    }

    /// Gives `None` for a code that is not good.
    pub fn issuer_of(&mut self, name: &Folded, code: &Digest, date: i64) -> Option<Issuer> {
        let query = "SELECT is_hosts FROM codes WHERE name = ? AND code = ? AND expires_at > ?";
        let is_hosts = self.find(query, params![name.as_str(), code.0, date], |row| row.get(0))?;
        Some(if is_hosts { Issuer::Host } else { Issuer::Player })
    }

    /// A player can void only their own code, and a host voids both.
    pub fn void_codes(&mut self, name: &Folded, by: Issuer) {
        // Few names have one, and any write would make a login wait for the disk.
        if self.exists("SELECT 1 FROM codes WHERE name = ?", [name.as_str()]) {
            let delete = "DELETE FROM codes WHERE name = ? AND is_hosts <= ?";
            self.execute(delete, params![name.as_str(), by == Issuer::Host]);
        }
    }

    /// Notes where the server is, and says whether any key was given out while it was somewhere else.
    pub fn note_address(&mut self, address: &str) -> bool {
        if self.exists("SELECT 1 FROM settings WHERE address = ?", [address]) {
            return false;
        }
        let has_moved = self.exists("SELECT 1 FROM settings, keys WHERE address NOT NULL", []);
        self.execute("UPDATE settings SET address = ?", [address]);
        has_moved
    }
}
