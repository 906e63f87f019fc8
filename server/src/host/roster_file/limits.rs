//! How large a roster file may be.

pub const MAX_MIB: u64 = 16;
pub const MAX_BYTES: u64 = MAX_MIB << 20;
pub const MAX_SPECIES: usize = 1000;
/// Any more faults than these are only counted.
pub const MAX_FAULTS: usize = 20;
/// After this many more, the rest of the file is not read.
pub const MAX_COUNTED_FAULTS: usize = 10_000;
/// How many of the names that were left out a notice lists.
pub const MAX_LISTED_NAMES: usize = 100;
