//! Starting another program, with none of the user's secrets in its environment.

use std::env;
use std::ffi::OsStr;
use std::process::Command;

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
