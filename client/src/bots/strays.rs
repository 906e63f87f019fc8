//! A bot's child can leave its process group. On Linux it is then handed to this program when its parent dies, and is
//! killed here.

use std::collections::HashMap;
use std::fs;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid};

/// The variable that tells whose a process is, once it has left its bot's group.
pub const MARK: &str = "BATALHA_BOT";

/// The groups of the bots that are running, with their marks, and those that this program had before its first bot.
static SPARED: LazyLock<Mutex<HashMap<u32, Option<u64>>>> = LazyLock::new(|| {
    let _ = set_child_subreaper(Some(getpid()));
    let groups = children().into_iter().chain([getpid()]).filter_map(group_of);
    Mutex::new(groups.map(|group| (group, None)).collect())
});

/// Hold it while a bot is started, and add that bot's group.
pub fn spared() -> MutexGuard<'static, HashMap<u32, Option<u64>>> {
    SPARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills all that is left of the bot that led `group`.
pub fn kill_after(group: u32) {
    let mut spared = spared();
    spared.remove(&group);
    let is_stray = |child: &Pid| {
        group_of(*child).is_some_and(|group| !spared.contains_key(&group))
            && !mark_of(*child).is_some_and(|mark| spared.values().any(|&live| live == Some(mark)))
    };
    // Each that dies hands over its own children.
    while let Some(stray) = children().into_iter().find(is_stray) {
        if kill_process(stray, Signal::KILL)
            .and_then(|()| waitpid(Some(stray), WaitOptions::empty()))
            .is_err()
        {
            break;
        }
    }
}

/// Gives `None` for a group that is led from outside this program's container, where rustix's `getpgid` panics.
fn group_of(process: Pid) -> Option<u32> {
    let stat = fs::read(format!("/proc/{}/stat", process.as_raw_nonzero())).ok()?;
    // After the bracketed name come the state, the parent and the group.
    let group = String::from_utf8_lossy(&stat).rsplit(')').next()?.split_whitespace().nth(2)?.parse().ok();
    group.filter(|&id| id > 0)
}

fn mark_of(process: Pid) -> Option<u64> {
    let variables = fs::read(format!("/proc/{}/environ", process.as_raw_nonzero())).ok()?;
    String::from_utf8_lossy(&variables)
        .split('\0')
        .find_map(|variable| variable.strip_prefix(MARK)?.strip_prefix('=')?.parse().ok())
}

fn children() -> Vec<Pid> {
    // A sandbox may show its host's /proc, whose numbers stand for other processes here.
    if fs::read_link("/proc/self").ok() != Some(std::process::id().to_string().into()) {
        return Vec::new();
    }
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}
