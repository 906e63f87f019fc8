/// The version of the protocol that this crate speaks.
pub const VERSION: i64 = 1;
/// The port of a server that was given no other.
pub const DEFAULT_PORT: u16 = 7151;
/// The most bytes in a client's line, without its ending.
pub const MAX_CLIENT_LINE: usize = 8192;
