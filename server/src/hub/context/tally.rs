//! What has happened since the server started.

use std::collections::BTreeMap;
use std::time::Instant;

use crate::allowance::Allowance;

pub struct Tally {
    pub since: Instant,
    pub moves: u64,
    pub matches_finished: u64,
    /// By their code, as it is sent.
    pub refusals: BTreeMap<String, u64>,
    pub logged_refusals: Allowance,
}

impl Tally {
    pub fn new(since: Instant) -> Tally {
        Tally {
            since,
            moves: 0,
            matches_finished: 0,
            refusals: BTreeMap::new(),
            logged_refusals: Allowance::default(),
        }
    }
}
