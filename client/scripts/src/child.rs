//! Starting another program, with none of the user's secrets in its environment.

use std::env;
use std::ffi::OsStr;
use std::io;
use std::process::Command;

use process_wrap::tokio::{self as wrap, ChildWrapper, CommandWrap};

/// Any variable may hold a secret, so a child gets only these. They say where things are, and which language is spoken.
const PASSED_ON: &[&str] = &[
    // Any system
    "PATH HOME USER LOGNAME SHELL TMPDIR TZ LANG LANGUAGE LC_ALL LC_CTYPE LC_MESSAGES LOCALE_ARCHIVE",
    "XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_RUNTIME_DIR LD_LIBRARY_PATH DYLD_LIBRARY_PATH DEVELOPER_DIR SDKROOT",
    // Windows
    "SystemRoot SystemDrive windir ComSpec PATHEXT TEMP TMP OS USERNAME USERPROFILE HOMEDRIVE HOMEPATH APPDATA",
    "LOCALAPPDATA ProgramData ProgramFiles ProgramFiles(x86) ProgramW6432 NUMBER_OF_PROCESSORS PROCESSOR_ARCHITECTURE",
    // Looking up a host's name
    "LOCALDOMAIN RES_OPTIONS HOSTALIASES",
    // Languages, and the tools that choose among their versions
    "PYTHONPATH PYTHONHOME PYTHONUSERBASE PYTHONHASHSEED PYTHONDONTWRITEBYTECODE PY_PYTHON VIRTUAL_ENV CONDA_PREFIX",
    "PYENV_ROOT PYENV_VERSION NODE_PATH NVM_DIR VOLTA_HOME JAVA_HOME CLASSPATH ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR",
    "CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN GOROOT GOPATH DOTNET_ROOT GEM_HOME GEM_PATH OMP_NUM_THREADS",
];

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let names = PASSED_ON.iter().flat_map(|line| line.split(' '));
    let mut command = Command::new(program);
    command.env_clear().envs(names.filter_map(|name| Some((name, env::var_os(name)?))));
    command
}

/// Starts it in a group of its own, which can be killed as one. That also keeps the terminal's Ctrl-C from it, which
/// would look like a crash.
pub fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(tokio::process::Command::from(command));
    #[cfg(unix)]
    command.wrap(wrap::ProcessGroup::leader());
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        // The job then also ends if Batalha is killed.
        command
            .wrap(wrap::CreationFlags(CREATE_NEW_PROCESS_GROUP))
            .wrap(wrap::KillOnDrop)
            .wrap(wrap::JobObject);
    }
    command.spawn()
}
