//! macOS: `sandbox-exec`, with a profile that denies whatever it does not name.

use std::ffi::{OsStr, OsString};
use std::io;
use std::process::Command;

use super::rlimits::limit_files;
use crate::sandbox::plan::Plan;
use crate::sandbox::readable::INSTALLED;

/// Other processes' command lines are among the `sysctl`s, so only some of those are allowed.
const PROFILE: &str = r#"(version 1)
(deny default)
(allow process-fork process-exec file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "vm.")
  (sysctl-name-prefix "kern.os") (sysctl-name-prefix "kern.max") (sysctl-name-prefix "kern.usrstack")
  (sysctl-name "kern.argmax" "kern.hostname" "kern.version" "kern.secure_kernel" "sysctl.proc_translated"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/"))
(allow file-read* file-write-data (literal "/dev/null"))
"#;

/// Apple may change the profile's language, so it is tried: a program must start, and be kept from a folder.
pub fn can_confine() -> bool {
    let readable = INSTALLED.iter().map(OsString::from).collect();
    let plan = Plan { readable, writable: "/dev/null".into(), ..Plan::default() };
    let lists =
        |folder| sandboxed(&plan).args(["/bin/ls", folder]).output().is_ok_and(|ls| ls.status.success());
    lists("/usr/bin") && !lists("/private/tmp")
}

/// Gives the command for this process to become.
pub fn confine(plan: &Plan, program: &OsStr) -> io::Result<Command> {
    limit_files()?;
    let mut command = sandboxed(plan);
    command.arg(program);
    Ok(command)
}

/// Each path goes as a parameter, so that none can be taken for a part of the profile.
fn sandboxed(plan: &Plan) -> Command {
    let rules = (plan.readable.iter().map(|path| ("file-read* file-map-executable", "subpath", path)))
        .chain(plan.listable.iter().map(|path| ("file-read*", "literal", path)))
        .chain([("file-read* file-map-executable file-write*", "subpath", &plan.writable)]);
    let (mut command, mut profile) = (Command::new("/usr/bin/sandbox-exec"), PROFILE.to_owned());
    for (number, (rights, extent, path)) in rules.enumerate() {
        profile += &format!("(allow {rights} ({extent} (param \"P{number}\")))\n");
        let mut parameter = OsString::from(format!("-DP{number}="));
        parameter.push(path);
        command.arg(parameter);
    }
    command.args(["-p", &profile, "--"]);
    command
}
