//! Telling screens of changes. A topic is worked out afresh and compared with what was last told, so no part of the hub
//! has to report its own changes, and none can forget to. Each change is serialised once, for all who look.

mod diff;
mod state;

pub use state::Subscriptions;
