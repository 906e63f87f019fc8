//! Who may come in: the password, the names that a lock lets by, and the codes of `reseat`.

use batalha_protocol::Folded;
use rusqlite::params;

use super::database::Store;
use crate::error::ServerError;
use crate::secret::Digest;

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

    /// Gives `name` this code, in place of any other.
    pub fn set_code(&mut self, name: &Folded, code: &Digest, expires_at: i64) {
        self.execute("REPLACE INTO codes VALUES (?, ?, ?)", params![name.as_str(), code.0, expires_at]);
    }

    pub fn is_good_code(&mut self, name: &Folded, code: &Digest, date: i64) -> bool {
        let query = "SELECT 1 FROM codes WHERE name = ? AND code = ? AND expires_at > ?";
        self.exists(query, params![name.as_str(), code.0, date])
    }
}
