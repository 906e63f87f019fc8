//! The thread on which connections run, so that a screen which is thinking, or cannot print, holds up no ping.

use std::sync::OnceLock;
use std::{future, io, thread};

use tokio::runtime::{Builder, Handle};

/// Starts the thread at the first call.
pub fn runtime() -> io::Result<&'static Handle> {
    static HANDLE: OnceLock<Handle> = OnceLock::new();
    if let Some(handle) = HANDLE.get() {
        return Ok(handle);
    }
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    thread::Builder::new().name("links".into()).spawn(move || runtime.block_on(future::pending::<()>()))?;
    Ok(HANDLE.get_or_init(|| handle))
}
