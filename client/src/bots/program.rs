//! What a `BOT` on the command line stands for.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use std::ffi::OsString;
use std::sync::Arc;
use tempfile::TempDir;

use crate::child;
use crate::sandbox::Sandbox;

#[allow(dead_code)]
#[derive(Debug, Clone)]
pub enum Program {
    File(PathBuf),
    Copied(Arc<TempDir>, Vec<OsString>),
    /// A command, as its user would type it into the system's shell.
    Typed(String),
}

#[allow(dead_code)]
impl Program {
    pub fn copy_of(files: Arc<TempDir>, words: Vec<OsString>, _sandbox: Sandbox) -> Program {
        Program::Copied(files, words)
    }

    pub fn typed(line: String, _sandbox: Sandbox) -> Program {
        Program::Typed(line)
    }

    pub fn command(&self) -> Command {
        match self {
            Program::Typed(line) => in_shell(line),
            Program::Copied(files, words) => {
                let mut command = child::command(&words[0]);
                command.args(&words[1..]).current_dir(files.path());
                command
            }
            Program::File(file) => {
                let [interpreter, flags @ ..] = interpreter(file) else { return child::command(file) };
                let mut command = child::command(interpreter);
                command.args(flags).arg(file);
                command
            }
        }
    }

    pub fn interpreter(&self) -> Option<&'static str> {
        let Program::File(file) = self else { return None };
        interpreter(file).first().copied()
    }
}

#[cfg(unix)]
fn in_shell(line: &str) -> Command {
    let mut command = child::command("sh");
    command.args(["-c", line]);
    command
}

/// `cmd` does not undo the usual escaping of quotes. With `/S` it strips the outer pair, and takes the rest as typed.
#[cfg(windows)]
fn in_shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = child::command("cmd");
    command.raw_arg(format!("/S /C \"{line}\""));
    command
}

fn interpreter(file: &Path) -> &'static [&'static str] {
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("py") if cfg!(unix) => &["python3"],
        // The usual installer for Windows puts only `py` on the PATH, where `python` then opens the Store.
        Some("py") if is_on_path("py.exe") => &["py"],
        Some("py") => &["python"],
        Some("js") => &["node"],
        Some("jar") => &["java", "-jar"],
        Some("java") => &["java"],
        _ => &[],
    }
}

fn is_on_path(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(program).exists())
}
