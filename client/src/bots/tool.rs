//! Running a compiler.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::timeout;

use super::log::as_text;
use crate::sandbox::{Ending, Limit, Place, Run, Sandbox, Task};

/// Of each stream. A compiler's first errors are the ones that matter.
const KEPT_BYTES: u64 = 16 << 10;

#[derive(Debug)]
pub enum ToolFailure {
    NotInstalled,
    TooSlow,
    Met(Limit),
    /// With the start of what it printed, as plain text.
    Failed(String),
}

/// Runs `words` in `folder` itself, confined as a bot is.
pub async fn run_tool(
    sandbox: Sandbox,
    words: Vec<OsString>,
    folder: &Path,
    limit: Duration,
) -> Result<(), ToolFailure> {
    let task = Task { words, place: Place::Inside(folder.to_owned()), sandbox };
    let (mut run, input, output, errors) = Run::start(&task).await.map_err(never_started)?;
    drop(input);
    let running = async { tokio::join!(run.ending(), start_of(errors), start_of(output)) };
    match timeout(limit, running).await.map_err(|_| ToolFailure::TooSlow)? {
        (Some(Ending::Exited(status)), ..) if status.success() => Ok(()),
        (Some(Ending::NeverStarted(error)), ..) => Err(never_started(error)),
        (Some(Ending::Met(limit)), ..) => Err(ToolFailure::Met(limit)),
        (_, errors, output) => Err(ToolFailure::Failed(as_text(&[errors, output].concat()))),
    }
}

fn never_started(error: io::Error) -> ToolFailure {
    if error.kind() == io::ErrorKind::NotFound {
        ToolFailure::NotInstalled
    } else {
        ToolFailure::Failed(error.to_string())
    }
}

/// It reads the rest too, or the compiler would wait for ever.
async fn start_of(mut stream: impl AsyncRead + Unpin) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = (&mut stream).take(KEPT_BYTES).read_to_end(&mut start).await;
    let _ = tokio::io::copy(&mut stream, &mut tokio::io::sink()).await;
    start
}
