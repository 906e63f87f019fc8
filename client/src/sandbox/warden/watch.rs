//! A warden ends its program, and all that the program has started, at a limit, when told to, or when Batalha is gone.

use std::fs::File;
use std::io;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, wait, waitpid};
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::{Instant, MissedTickBehavior, interval_at};

use super::usage::{Meter, children_of};
use crate::sandbox::plan::{LAUNCHER, Note, Plan, WARDEN, batalha_as};
use crate::sandbox::system;

const LOOKS_EVERY: Duration = Duration::from_millis(50);

/// Is a warden or a launcher, if Batalha was started as one.
pub fn play_hidden_part() -> Option<ExitCode> {
    let part = match std::env::args_os().nth(1)?.to_str()? {
        WARDEN => guard,
        LAUNCHER => launch,
        _ => return None,
    };
    let (Ok(plan), Ok(file)) = (Plan::read(), Note::file()) else { return Some(ExitCode::FAILURE) };
    let note =
        part(&plan).unwrap_or_else(|error| Some(Note::NeverStarted(error.raw_os_error(), error.to_string())));
    if let Some(note) = note {
        let _ = serde_json::to_writer(file, &note);
    }
    Some(ExitCode::SUCCESS)
}

/// Becomes the program, and so returns only if it cannot be confined or started.
fn launch(plan: &Plan) -> io::Result<Option<Note>> {
    let (program, rest) = plan.words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    std::env::set_current_dir(&plan.starts_in)?;
    let mut command = if plan.is_confined { system::confine(plan, program)? } else { Command::new(program) };
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    Err(command.args(rest).exec())
}

fn guard(plan: &Plan) -> io::Result<Option<Note>> {
    // A process whose parent dies is then handed to the warden, so none can hide.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(getpid()))?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(watch(plan))
}

async fn watch(plan: &Plan) -> io::Result<Option<Note>> {
    let mut deaths = signal(SignalKind::child())?;
    let mut interrupts = signal(SignalKind::interrupt())?;
    let mut orders_to_kill = signal(SignalKind::terminate())?;
    let mut looks = interval_at(Instant::now() + LOOKS_EVERY, LOOKS_EVERY);
    looks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut meter = plan.is_confined.then(|| Meter::new(Path::new(&plan.writable)));
    let nothing = File::open("/dev/null")?;

    let program = Pid::from_child(&batalha_as(LAUNCHER, Command::new)?.process_group(0).spawn()?);
    // Batalha can then tell when the program closes its pipes.
    let _ = (rustix::stdio::dup2_stdin(&nothing), rustix::stdio::dup2_stdout(&nothing));
    let note = loop {
        tokio::select! {
            biased;
            _ = orders_to_kill.recv() => break ending_of(program),
            _ = interrupts.recv() => drop(kill_process_group(program, Signal::INT)),
            _ = looks.tick() => {
                if parent_id() != plan.parent {
                    break None;
                } else if let Some(limit) = meter.as_mut().and_then(Meter::limit_passed) {
                    break Some(Note::Met(limit));
                }
            }
            _ = deaths.recv() => if let Some(note) = ending_of(program) {
                break Some(note);
            },
        }
    };
    kill_all(program);
    Ok(note)
}

/// It also clears away any other child that has died.
fn ending_of(program: Pid) -> Option<Note> {
    let mut dead = std::iter::from_fn(|| wait(WaitOptions::NOHANG).ok().flatten());
    dead.find(|&(child, _)| child == program).map(|(_, status)| Note::Exited(status.as_raw()))
}

fn kill_all(program: Pid) {
    let _ = kill_process_group(program, Signal::KILL);
    // An unconfined process can leave the group. Each that dies hands over its own children.
    let end = |&child: &Pid| {
        kill_process(child, Signal::KILL).and_then(|()| waitpid(Some(child), WaitOptions::empty())).is_ok()
    };
    while children_of(getpid()).into_iter().filter(end).count() > 0 {}
}
