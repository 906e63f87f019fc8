//! What every part of the hub works with: the time, the connections, the mail and the store.

mod alarms;
mod connections;
mod mail;
mod origin;
mod peer;
mod slow_mail;
mod state;
mod tally;

pub use alarms::{Alarm, LOOK_AGAIN};
pub use origin::Origin;
pub use peer::{IdentityId, PeerId};
pub use slow_mail::{Audience, Letter};
pub use state::Context;
