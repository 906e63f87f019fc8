//! Linux: Landlock for files and signals, and a filter of system calls for the rest. Neither needs any privilege.

use std::ffi::OsStr;
use std::io;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};
use rustix::process::{Gid, Resource, Uid, geteuid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};

use super::rlimits::{limit_files, lower};
use super::syscalls;
use crate::sandbox::limits::MEMORY;
use crate::sandbox::plan::Plan;

/// The system's limit on processes counts all of the user's, a rival's too. So it is only a last defence, well above
/// the warden's.
const SPARE_PROCESSES: u64 = 2048;
const NOBODY: u32 = 65534;

/// It tries on a thread, since both bind only the thread that asks.
pub fn can_confine() -> bool {
    let trial =
        || restrict_files(&Plan::default()).is_ok() && syscalls::restrict(can_scope_signals()).is_ok();
    std::thread::Builder::new().spawn(trial).is_ok_and(|thread| thread.join().unwrap_or(false))
}

/// Confines this process, and gives the command for it to become.
pub fn confine(plan: &Plan, program: &OsStr) -> io::Result<Command> {
    let processes = threads_on_the_machine().unwrap_or_default() + SPARE_PROCESSES;
    restrict_files(plan).map_err(io::Error::other)?;
    give_up_privileges()?;
    limit_files()?;
    // Java and Node reserve far more addresses than they use, so it is their data that is limited.
    lower(Resource::Data, MEMORY)?;
    lower(Resource::Nproc, processes)?;
    syscalls::restrict(can_scope_signals()).map_err(io::Error::other)?;
    Ok(Command::new(program))
}

fn restrict_files(plan: &Plan) -> Result<(), RulesetError> {
    let (all, read) = (AccessFs::from_all(ABI::V6), AccessFs::from_read(ABI::V6));
    Ruleset::default()
        // The first version is a must, and later ones add what they can.
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(all)?
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .add_rules(path_beneath_rules(&plan.readable, read))?
        .add_rules(path_beneath_rules(["/proc/self"], read))?
        .add_rules(path_beneath_rules(&plan.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules([&plan.writable, OsStr::new("/dev/null")], all))?
        .restrict_self()
        .map(drop)
}

fn can_scope_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}

/// No limit on processes binds root, so root becomes nobody. It keeps only its way into its own folders, where its
/// Python may be, and Landlock still decides what may be opened there.
fn give_up_privileges() -> io::Result<()> {
    let mut kept = CapabilitySet::empty();
    if geteuid().is_root() {
        kept = thread::capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    }
    if !kept.is_empty() {
        // A container may have no other user. Then only the warden counts processes.
        let _ = thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)
            .and_then(|()| thread::set_thread_groups(&[]))
            .and_then(|()| thread::set_thread_gid(Gid::from_raw(NOBODY)))
            .and_then(|()| thread::set_thread_uid(Uid::from_raw(NOBODY)));
    }
    thread::set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable: kept })?;
    if !kept.is_empty() {
        thread::configure_capability_in_ambient_set(kept, true)?;
    }
    Ok(())
}

/// The file reads as `0.1 0.2 0.3 2/517 9001`.
fn threads_on_the_machine() -> Option<u64> {
    std::fs::read_to_string("/proc/loadavg").ok()?.split(['/', ' ']).nth(4)?.parse().ok()
}
