//! One run of a program. Dropping it ends the program and all that it has started, and removes its copy.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use batalha_scripts::child;
use process_wrap::tokio::ChildWrapper;
use tempfile::TempDir;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};

use super::choice::Sandbox;
use super::limits::Ending;
use super::{folders, runtimes};

/// How long it may take to kill a program with many processes.
const TIME_TO_DIE: Duration = Duration::from_secs(5);

/// What to run, where, and how far confined.
#[derive(Debug, Clone)]
pub struct Task {
    pub words: Vec<OsString>,
    pub place: Place,
    pub sandbox: Sandbox,
}

#[derive(Debug, Clone)]
pub enum Place {
    /// A fresh copy of these files.
    CopyOf(Arc<TempDir>),
    /// This very folder, which it may write in.
    Inside(PathBuf),
    /// The user's current folder, which it may only read.
    Current,
}

pub struct Run {
    /// On Unix, this is its warden.
    child: Box<dyn ChildWrapper>,
    /// It holds the copy.
    folder: TempDir,
}

impl Run {
    pub async fn start(task: &Task) -> io::Result<(Run, ChildStdin, ChildStdout, ChildStderr)> {
        let task = task.clone();
        // A large copy must not use up another bot's time.
        let (folder, mut command) = tokio::task::spawn_blocking(move || prepare(&task)).await??;
        command.envs([("PYTHONUNBUFFERED", "1"), ("PYTHONUTF8", "1"), ("PYTHONIOENCODING", "utf-8")]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut run = Run { child: child::spawn_group(command)?, folder };
        match (run.child.stdin().take(), run.child.stdout().take(), run.child.stderr().take()) {
            (Some(input), Some(output), Some(errors)) => Ok((run, input, output, errors)),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    /// Waits for the program itself, and not for what it has started. Gives `None` if it was killed from here.
    pub async fn ending(&mut self) -> Option<Ending> {
        let _status = self.child.inner_mut().wait().await;
        #[cfg(unix)]
        return super::plan::Note::read(self.folder.path());
        #[cfg(not(unix))]
        _status.ok().map(Ending::Exited)
    }

    /// As Ctrl-C would. Gives whether the system can.
    pub fn interrupt(&mut self) -> bool {
        #[cfg(unix)]
        return self.is_running() && self.child.signal(signal_hook::consts::SIGINT).is_ok();
        #[cfg(not(unix))]
        false
    }

    /// Gives its ending, if it had one of its own first.
    pub async fn kill(&mut self) -> Option<Ending> {
        let was_running = self.is_running();
        self.start_killing();
        let ending = tokio::time::timeout(TIME_TO_DIE, self.ending()).await.ok().flatten();
        // With no warden, the kill itself would look like a crash.
        ending.filter(|_| cfg!(unix) || !was_running)
    }

    fn start_killing(&mut self) {
        #[cfg(unix)]
        let _ = self.is_running() && self.child.signal(signal_hook::consts::SIGTERM).is_ok();
        #[cfg(not(unix))]
        let _ = self.child.start_kill();
    }

    fn is_running(&mut self) -> bool {
        matches!(self.child.inner_mut().try_wait(), Ok(None))
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.start_killing();
        let start = std::time::Instant::now();
        while self.is_running() && start.elapsed() < TIME_TO_DIE {
            std::thread::sleep(Duration::from_millis(1));
        }
        folders::remove(self.folder.path());
    }
}

fn prepare(task: &Task) -> io::Result<(TempDir, Command)> {
    let folder = folders::private_folder()?;
    let copy = folder.path().join("copy");
    fs::create_dir(&copy)?;
    let (starts_in, writable) = match &task.place {
        Place::CopyOf(files) => folders::copy(files.path(), &copy).map(|()| (copy.clone(), copy))?,
        Place::Inside(own) => std::path::absolute(own).map(|own| (own.clone(), own))?,
        Place::Current => (std::env::current_dir()?, copy),
    };
    let words = runtimes::complete(&task.words, &starts_in, task.sandbox != Sandbox::None);
    let command = command(task, words, starts_in, &writable, folder.path())?;
    Ok((folder, command))
}

#[cfg(unix)]
fn command(
    task: &Task,
    words: Vec<OsString>,
    starts_in: PathBuf,
    writable: &Path,
    folder: &Path,
) -> io::Result<Command> {
    use super::plan::{Plan, WARDEN, batalha_as};
    use super::readable;

    let mut plan = Plan {
        parent: std::process::id(),
        words,
        starts_in: starts_in.into(),
        is_confined: task.sandbox != Sandbox::None,
        writable: writable.canonicalize()?.into(),
        readable: Vec::new(),
        listable: None,
    };
    let mut warden = batalha_as(WARDEN, child::command)?;
    if plan.is_confined {
        runtimes::settle_in(&mut warden, &task.words.first().cloned().unwrap_or_default(), writable);
        plan.readable.extend(readable::INSTALLED.iter().map(OsString::from));
        if matches!(task.place, Place::Current)
            && let Some((current, parts)) = readable::current_folder()
        {
            plan.listable = Some(current.into());
            plan.readable.extend(parts.into_iter().map(OsString::from));
        }
    }
    plan.write(folder)?;
    // Among the program's files, a `.` in LD_LIBRARY_PATH would load its code into the warden.
    warden.current_dir(folder);
    Ok(warden)
}

#[cfg(windows)]
fn command(task: &Task, words: Vec<OsString>, starts_in: PathBuf, _: &Path, _: &Path) -> io::Result<Command> {
    use std::os::windows::process::CommandExt;

    let (program, rest) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = child::command(program);
    match task.place {
        // `cmd` does not undo the usual escaping of quotes.
        Place::Current => command.raw_arg(rest.join(" ".as_ref())),
        _ => command.args(rest),
    };
    command.current_dir(starts_in);
    Ok(command)
}
