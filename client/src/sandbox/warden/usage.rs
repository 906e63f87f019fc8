//! How much a program uses in all. The system's own limits hold only for one process, or for one file.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rustix::process::{Pid, getpid};
use walkdir::WalkDir;

use crate::sandbox::limits::{DISK, FILES, Limit, MEMORY, PROCESSES};

/// The least and the most time between two looks at the disk. A folder of many files is looked at less often.
const DISK_PAUSE: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(1)];

pub struct Meter {
    folder: PathBuf,
    /// The bytes and the files that it came with.
    at_first: (u64, u64),
    next_look_at_disk: Instant,
}

impl Meter {
    pub fn new(folder: &Path) -> Meter {
        let at_first = size_of(folder).unwrap_or_default();
        Meter { folder: folder.to_owned(), at_first, next_look_at_disk: Instant::now() }
    }

    /// The limit that this process's descendants are over, if any.
    pub fn limit_passed(&mut self) -> Option<Limit> {
        let (mut waiting, mut processes, mut all_threads) = (children_of(getpid()), Vec::new(), 0);
        while let Some(process) = waiting.pop() {
            let threads = threads_of(process);
            all_threads += threads.len() as u64;
            if all_threads > PROCESSES {
                return Some(Limit::Processes);
            }
            waiting.extend(threads.iter().flat_map(|thread| children_of_thread(thread)));
            // A thread that has ended tells nothing, and the first may end before the others.
            processes.extend(threads.into_iter().find_map(|thread| Some((memory_of(&thread)?, thread))));
        }
        // What several processes share is slow to work out, so that is done only when it matters.
        if processes.iter().map(|(memory, _)| memory).sum::<u64>() > MEMORY
            && processes
                .iter()
                .filter_map(|(_, thread)| share_of(thread).or_else(|| memory_of(thread)))
                .sum::<u64>()
                > MEMORY
        {
            return Some(Limit::Memory);
        }
        let start = Instant::now();
        if start < self.next_look_at_disk {
            return None;
        }
        let deleted: u64 = processes.iter().map(|(_, thread)| deleted_but_open(thread)).sum();
        let fits = size_of(&self.folder).is_some_and(|(bytes, files)| {
            bytes + deleted <= self.at_first.0 + DISK && files <= self.at_first.1 + FILES
        });
        self.next_look_at_disk = start + (start.elapsed() * 20).clamp(DISK_PAUSE[0], DISK_PAUSE[1]);
        (!fits).then_some(Limit::Disk)
    }
}

/// Only Linux has /proc, and a container may show its host's, whose numbers stand for other processes here.
pub fn sees_processes() -> bool {
    static SEES: LazyLock<bool> = LazyLock::new(|| {
        fs::read_link("/proc/self").ok() == Some(std::process::id().to_string().into())
            && Path::new("/proc/thread-self/children").exists()
    });
    *SEES
}

pub fn children_of(process: Pid) -> Vec<Pid> {
    threads_of(process).iter().flat_map(|thread| children_of_thread(thread)).collect()
}

/// Their folders in /proc.
fn threads_of(process: Pid) -> Vec<PathBuf> {
    let threads =
        fs::read_dir(format!("/proc/{}/task", process.as_raw_nonzero())).ok().filter(|_| sees_processes());
    threads.into_iter().flatten().flatten().map(|thread| thread.path()).collect()
}

fn children_of_thread(thread: &Path) -> Vec<Pid> {
    let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
    list.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

fn memory_of(thread: &Path) -> Option<u64> {
    sum_of(&thread.join("status"), &["RssAnon", "RssShmem", "VmSwap", "VmPTE"])
}

/// Its memory, with what it shares divided among the sharers.
fn share_of(thread: &Path) -> Option<u64> {
    let pages = sum_of(&thread.join("smaps_rollup"), &["Pss_Anon", "Pss_Shmem", "SwapPss"])?;
    Some(pages + sum_of(&thread.join("status"), &["VmPTE"])?)
}

/// In bytes, from lines such as `RssAnon:  120 kB`.
fn sum_of(file: &Path, names: &[&str]) -> Option<u64> {
    let bytes = fs::read(file).ok()?;
    // A process chooses its own name, which need not be text.
    let text = String::from_utf8_lossy(&bytes);
    let figures =
        text.lines().filter_map(|line| line.split_once(':')).filter(|(name, _)| names.contains(name));
    figures
        .filter_map(|(_, figure)| figure.split_whitespace().next()?.parse::<u64>().ok())
        .map(|kib| kib * 1024)
        .reduce(|a, b| a + b)
}

fn deleted_but_open(thread: &Path) -> u64 {
    let files = thread.join("fd").read_dir().into_iter().flatten().flatten();
    files
        .filter_map(|file| file.path().metadata().ok())
        .filter(|file| file.nlink() == 0)
        .map(|file| file.len())
        .sum()
}

/// Its bytes and its files, or `None` if a part of it has been hidden.
fn size_of(folder: &Path) -> Option<(u64, u64)> {
    let (mut bytes, mut files) = (0, 0);
    for entry in WalkDir::new(folder) {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(file) => (bytes, files) = (bytes + file.len(), files + 1),
            Err(error) if error.io_error().is_some_and(|error| error.kind() == ErrorKind::NotFound) => {}
            Err(_) => return None,
        }
    }
    Some((bytes, files))
}
