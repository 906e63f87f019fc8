//! What stands in for iroh in a build without the feature `invite`.

use std::sync::Arc;

use batalha_protocol::invitation::Route;
use batalha_words::{InvitationText, Sentence};

use super::entrance::Entrance;
use super::outcome::{DialError, Dialled};
use crate::error::ServerError;
use crate::host::invitation::Invitation;
use crate::net::capacity::Capacity;
use crate::net::port::Port;
use crate::service::report::Reporter;

pub fn public_key(_: &[u8; 32]) -> Result<[u8; 32], Sentence> {
    Err(InvitationText::BuiltWithout.into())
}

pub async fn accept(_: Entrance, _: Capacity, _: Reporter, _: Arc<Port>) -> Result<(), ServerError> {
    Ok(())
}

pub async fn dial(_: Invitation, _: Box<dyn Fn(Option<Route>) + Send + Sync>) -> Result<Dialled, DialError> {
    Err(DialError::Failed(InvitationText::BuiltWithout.into()))
}
