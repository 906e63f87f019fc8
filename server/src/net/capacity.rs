//! How many connections a server can have.

/// Descriptors that players don't get: they are for the database, and for the few connections below.
const SPARE_FILES: u64 = 48;
/// The connections that a full server takes anyway, to hear whether they hold a seat.
const FEWEST_EXTRA: usize = 12;
const MOST_EXTRA: usize = 1024;
/// The connections that it has sent away, and that have yet to close.
const CLOSING: usize = 8;

#[derive(Debug, Clone, Copy)]
pub struct Capacity {
    /// How many people may be in, counting those for whom a seat is kept.
    pub people: usize,
    /// Past this, the newcomer who came first makes way for the next.
    pub connections: usize,
}

impl Capacity {
    /// Room for `wanted` people, or for as many as the limit on open files can be raised to.
    pub fn reserve(wanted: usize) -> Capacity {
        let files_wanted = (wanted as u64).saturating_add(SPARE_FILES + MOST_EXTRA as u64);
        let files = rlimit::increase_nofile_limit(files_wanted).unwrap_or(u64::MAX);
        let allowed = usize::try_from(files.saturating_sub(SPARE_FILES)).unwrap_or(usize::MAX).max(2);
        if allowed < wanted {
            tracing::info!("the limit on open files allows {allowed} connections; `ulimit -n` raises it");
        }
        Capacity::of(wanted, allowed)
    }

    /// Room for `wanted` people, where the system allows so many connections.
    pub fn of(wanted: usize, allowed: usize) -> Capacity {
        let people = wanted.min(allowed);
        Capacity {
            people,
            connections: people.saturating_add(FEWEST_EXTRA + (allowed - people).min(MOST_EXTRA)),
        }
    }

    pub fn sockets(self) -> usize {
        self.connections.saturating_add(CLOSING)
    }
}
