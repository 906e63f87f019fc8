//! The limits that the system itself holds each process to.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::sandbox::limits::FILE_SIZE;

const OPEN_FILES: u64 = 256;

pub fn limit_files() -> io::Result<()> {
    // Whatever started Batalha may have left it an open file, or a terminal.
    close_fds::set_fds_cloexec(3, &[]);
    lower(Resource::Fsize, FILE_SIZE)?;
    lower(Resource::Nofile, OPEN_FILES)?;
    lower(Resource::Core, 0)
}

/// For good: the process cannot raise it again.
pub fn lower(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(getrlimit(resource).maximum.map_or(most, |already| already.min(most)));
    Ok(setrlimit(resource, Rlimit { current: most, maximum: most })?)
}
