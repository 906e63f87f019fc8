//! The system calls that a confined program may not make, because Landlock does not govern them.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    apply_filter,
};

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // The network, and sockets of any other kind
    SYS_socket, SYS_connect, SYS_bind, SYS_sendmsg, SYS_sendmmsg, SYS_io_uring_setup,
    // Other processes, and what they share
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd, SYS_ioprio_set, SYS_perf_event_open,
    SYS_keyctl, SYS_add_key, SYS_request_key, SYS_mq_open, SYS_mq_unlink,
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl,
    SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl,
    // Files that it cannot open
    SYS_truncate, SYS_inotify_add_watch, SYS_fanotify_init,
    // The kernel itself
    SYS_unshare, SYS_setns, SYS_bpf, SYS_userfaultfd, SYS_syslog,
];

/// These seem to succeed and do nothing, since honest programs make them in passing, as in copying a file.
#[rustfmt::skip]
const IGNORED: &[c_long] = &[
    // No process leaves the group, so one signal kills them all.
    SYS_setsid, SYS_setpgid,
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat,
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
];
#[cfg(target_arch = "x86_64")]
const OLDER_IGNORED: &[c_long] = &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_IGNORED: &[c_long] = &[];

/// These seem not to exist, so that programs use an older way. No filter can read the arguments of the first two, and
/// the warden cannot see the memory of the others.
const MISSING: &[c_long] = &[SYS_clone3, SYS_openat2, SYS_memfd_create, SYS_memfd_secret];
/// Nor does any call from this number on, which is Linux 6.6's. So no later kernel can add a way out.
const FIRST_UNKNOWN: u32 = 452;

/// A call, and tests of its arguments that must all hold. A test has an argument's place, a comparison and a value.
type Rule = (c_long, Vec<(u8, SeccompCmpOp, u64)>);

/// Binds this thread, and all that it starts.
pub fn restrict(has_signal_scope: bool) -> Result<(), Error> {
    let always = |calls: &[c_long]| calls.iter().map(|&call| (call, Vec::new())).collect::<Vec<Rule>>();
    let signals = if has_signal_scope { Vec::new() } else { signals_to_others() };
    answer(EPERM, [always(REFUSED), refused_by_arguments(), signals].concat())?;
    answer(0, [always(IGNORED), always(OLDER_IGNORED)].concat())?;
    answer(ENOSYS, always(MISSING))?;
    // It would fill a disk faster than the warden looks. The C library then writes the file out instead.
    answer(EOPNOTSUPP, always(&[SYS_fallocate]))?;
    apply_filter(&unknown_calls())
}

fn refused_by_arguments() -> Vec<Rule> {
    let has = |place, bits: c_int| (place, MaskedEq(bits as u64), bits as u64);
    let harmless_ioctls = [TCGETS, TCGETS2, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    let mut rules = vec![
        // Node talks to its children over a pair of stream sockets. One of datagrams could send to any address.
        (SYS_socketpair, vec![(0, Ne, AF_UNIX as u64)]),
        (SYS_socketpair, vec![has(1, SOCK_DGRAM)]),
        (SYS_ioctl, harmless_ioctls.map(|request| (1, Ne, u64::from(request as u32))).to_vec()),
        (SYS_clone, vec![has(0, CLONE_NEWUSER)]),
        // These would hide memory, or open files, from the warden.
        (SYS_mmap, vec![has(3, MAP_SHARED | MAP_ANONYMOUS)]),
        (SYS_prctl, vec![(0, Eq, PR_SET_DUMPABLE as u64)]),
        (SYS_setpriority, vec![(0, Ne, 0)]),
        (SYS_setpriority, vec![(1, Ne, 0)]),
    ];
    // Process 0 is the caller itself.
    let on_a_process =
        [SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr];
    rules.extend(on_a_process.map(|call| (call, vec![(0, Ne, 0)])));
    // Before Linux 6.2, Landlock lets a file be emptied by opening it with no wish to write.
    for mode in [O_RDONLY, O_WRONLY | O_RDWR] {
        let empties =
            |place| vec![(place, MaskedEq((O_WRONLY | O_RDWR | O_TRUNC) as u64), (mode | O_TRUNC) as u64)];
        rules.push((SYS_openat, empties(2)));
        #[cfg(target_arch = "x86_64")]
        rules.push((SYS_open, empties(1)));
    }
    rules
}

/// Before Linux 6.12, a program may signal only its first process, or its whole group.
fn signals_to_others() -> Vec<Rule> {
    const F_SETOWN_EX: u64 = 15;
    let own = std::process::id();
    let is_not = |id: u32| (0, Ne, u64::from(id));
    vec![
        (SYS_kill, vec![is_not(own), is_not(0), is_not(own.wrapping_neg())]),
        (SYS_tgkill, vec![is_not(own)]),
        (SYS_rt_sigqueueinfo, vec![is_not(own)]),
        (SYS_rt_tgsigqueueinfo, vec![is_not(own)]),
        (SYS_tkill, vec![is_not(own)]),
        (SYS_pidfd_send_signal, Vec::new()),
        // A file's owner is signalled when the file is ready.
        (SYS_fcntl, vec![(1, Eq, F_SETOWN as u64)]),
        (SYS_fcntl, vec![(1, Eq, F_SETOWN_EX)]),
    ]
}

/// Has every call that fits one of the `rules` give this `error`.
fn answer(error: c_int, rules: Vec<Rule>) -> Result<(), Error> {
    let mut calls: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    for (call, tests) in rules {
        let cases = calls.entry(call as _).or_default();
        if !tests.is_empty() {
            let condition = |(place, comparison, value)| {
                SeccompCondition::new(place, SeccompCmpArgLen::Dword, comparison, value)
            };
            cases.push(SeccompRule::new(tests.into_iter().map(condition).collect::<Result<_, _>>()?)?);
        }
    }
    let machine = std::env::consts::ARCH.try_into()?;
    let filter =
        SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Errno(error as u32), machine)?;
    apply_filter(&BpfProgram::try_from(filter)?)
}

/// seccompiler cannot compare a call's number, so this filter is written out.
fn unknown_calls() -> BpfProgram {
    let step = |code: u32, k, skip_if_false| seccompiler::sock_filter {
        code: code as u16,
        k,
        jt: 0,
        jf: skip_if_false,
    };
    vec![
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32, 0),
        step(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0),
    ]
}

#[cfg(test)]
mod tests {
    use rustix::fs::{Mode, OFlags, open};
    use rustix::process::{Pid, getpid, test_kill_process};

    #[test]
    fn the_filter_alone_stops_what_an_older_landlock_does_not() {
        let mut other =
            std::process::Command::new("cat").stdin(std::process::Stdio::piped()).spawn().unwrap();
        let (id, file) = (Pid::from_child(&other), tempfile::NamedTempFile::new().unwrap());
        let attempts = move || {
            let emptied = open(file.path(), OFlags::RDONLY | OFlags::TRUNC, Mode::empty());
            [test_kill_process(getpid()).is_ok(), test_kill_process(id).is_ok(), emptied.is_ok()]
        };
        assert_eq!(attempts(), [true, true, true]);
        let filtered = std::thread::spawn(move || super::restrict(false).map(|()| attempts()).unwrap());
        assert_eq!(filtered.join().unwrap(), [true, false, false]);
        other.wait().unwrap();
    }
}
