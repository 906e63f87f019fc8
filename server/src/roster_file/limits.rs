//! How large a roster file may be.

pub const MAX_BYTES: u64 = 1024 * 1024;
pub const MAX_SPECIES: usize = 1000;
