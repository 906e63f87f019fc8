//! A match being played or watched, whichever screen shows it.

pub mod party;
pub mod replay;
pub mod state;
pub mod timing;
pub mod view;
