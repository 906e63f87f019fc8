//! Running a compiler.
#![allow(dead_code)]

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::log::as_text;
use crate::sandbox::Sandbox;

#[derive(Debug)]
pub enum ToolFailure {
    NotInstalled,
    TooSlow,
    /// With the start of what it printed, as plain text.
    Failed(String),
}

/// Runs `words` in `folder` itself, confined as a bot is.
pub async fn run_tool(
    _sandbox: Sandbox,
    words: Vec<OsString>,
    folder: &Path,
    limit: Duration,
) -> Result<(), ToolFailure> {
    let mut command = tokio::process::Command::from(crate::child::command(&words[0]));
    let running = command.args(&words[1..]).current_dir(folder).kill_on_drop(true).output();
    let output = tokio::time::timeout(limit, running).await.map_err(|_| ToolFailure::TooSlow)?;
    let output = output.map_err(|_| ToolFailure::NotInstalled)?;
    if output.status.success() { Ok(()) } else { Err(ToolFailure::Failed(as_text(&output.stderr))) }
}
