//! How large a roster file may be.

pub const MAX_BYTES: u64 = 1024 * 1024;
pub const MAX_SPECIES: usize = 1000;
/// Any more faults than these are only counted.
pub const MAX_FAULTS: usize = 20;
