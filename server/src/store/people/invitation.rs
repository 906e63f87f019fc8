//! What keeps an invitation good from one start to the next.

use rusqlite::{OptionalExtension, params};

use crate::error::ServerError;
use crate::host::invitation::Secret;
use crate::store::database::Store;

pub struct KeptInvitation {
    pub private_key: [u8; 32],
    /// It is kept whole, since each start prints it again.
    pub secret: Secret,
    /// For UDP.
    pub port: Option<u16>,
}

impl Store {
    pub fn invitation(&self) -> Result<Option<KeptInvitation>, ServerError> {
        let found = self.db.query_row("SELECT key, secret, port FROM invitation", [], |row| {
            Ok(KeptInvitation { private_key: row.get(0)?, secret: row.get(1)?, port: row.get(2)? })
        });
        found.optional().map_err(|error| self.damaged(error))
    }

    pub fn keep_invitation(&mut self, kept: &KeptInvitation) {
        self.execute("DELETE FROM invitation", []);
        self.execute(
            "INSERT INTO invitation VALUES (?, ?, ?)",
            params![kept.private_key, kept.secret, kept.port],
        );
    }

    pub fn set_invitation_secret(&mut self, secret: &Secret) {
        self.execute("UPDATE invitation SET secret = ?", [secret]);
    }
}
