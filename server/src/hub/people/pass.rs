//! The ways in that bring a device a key of its own.

use batalha_protocol::{Folded, Name, Refusal, ServerMessage};

use crate::hub::context::Context;
use crate::secret::{self, Digest};
use crate::store::{Issuer, Store};

const CODE_SECONDS: i64 = 5 * 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Code(Issuer),
    Card,
    RollCall,
}

impl Pass {
    /// Uses it up.
    pub fn redeem(self, name: &Folded, store: &mut Store) {
        if self == Pass::Code(Issuer::Host) {
            store.admit(name);
            store.void_codes(name, Issuer::Host);
        }
        // Whoever had the name before may not have been its owner.
        if matches!(self, Pass::Code(Issuer::Host) | Pass::RollCall) {
            store.release(name);
        }
        store.void_codes(name, Issuer::Player);
    }
}

pub fn new_key(name: &Folded, store: &mut Store) -> Result<String, Refusal> {
    let key = secret::generate()?;
    store.add_key(name, &Digest::of(&key));
    Ok(key)
}

pub fn new_code(name: Name, issuer: Issuer, context: &mut Context) -> Result<ServerMessage, Refusal> {
    let code = secret::generate_from("0123456789", 6)?;
    context.store.set_code(&name.folded(), issuer, &Digest::of(&code), context.date + CODE_SECONDS);
    Ok(ServerMessage::Code { name, code })
}
