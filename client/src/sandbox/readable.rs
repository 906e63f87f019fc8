//! What a confined program may read besides its own folder.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use batalha_server::host::records::user_folder;

use super::folders;
use super::runtimes::{RUNTIMES, folders_in};

const SYSTEM: &[&str] = &[
    "/bin /sbin /lib /lib32 /lib64 /usr/sbin /usr/share /usr/local/share /nix/store /gnu/store /snap",
    "/dev/zero /dev/random /dev/urandom",
    // The rest of /etc may hold secrets.
    "/etc/ld.so.cache /etc/ld.so.preload /etc/localtime /etc/timezone /etc/locale.alias /etc/os-release /etc/mime.types",
    "/etc/passwd /etc/group /etc/nsswitch.conf /etc/ssl/openssl.cnf /etc/pki/tls/openssl.cnf /etc/crypto-policies",
    // The rest of /proc has other processes' command lines.
    "/proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/kernel/mm/transparent_hugepage",
    // macOS
    "/System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes /Library/Apple /Library/Developer",
    "/Library/Frameworks /Library/Java /Applications/Xcode.app /var/db/dyld /var/db/timezone /var/select",
];
/// How the names of the languages' own folders in /etc begin.
const SETTINGS: [&str; 3] = ["java", "python", "ld-musl"];
/// What programs need of a prefix such as `/usr` or `~/.local`. The rest of one may be anything.
const PARTS: &str = "bin lib lib32 lib64 libexec include conf release pyvenv.cfg Cellar opt";
const LIBRARY_VARIABLES: [&str; 5] = ["PYTHONPATH", "NODE_PATH", "CLASSPATH", "LD_LIBRARY_PATH", "GEM_PATH"];

/// The programs and libraries of the system, and those that the user has installed.
pub static INSTALLED: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let on_path =
        folders_in("PATH").into_iter().filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"));
    let prefixes = (on_path.filter_map(|folder| Some(folder.parent()?.to_owned())))
        .chain(["/usr", "/usr/local"].map(PathBuf::from))
        .chain(folders_in("JAVA_HOME"))
        .chain(RUNTIMES.prefixes.clone());
    let parts = prefixes
        .filter(|prefix| !holds_home(prefix))
        .flat_map(|prefix| PARTS.split(' ').map(move |part| prefix.join(part)));
    let is_settings = |path: &PathBuf| {
        SETTINGS.iter().any(|name| path.to_string_lossy().starts_with(&format!("/etc/{name}")))
    };
    let wanted = (SYSTEM.iter().flat_map(|line| line.split(' ')).map(PathBuf::from))
        .chain(contents(Path::new("/etc")).filter(is_settings))
        .chain(parts)
        .chain(RUNTIMES.modules.clone())
        .chain(LIBRARY_VARIABLES.into_iter().flat_map(folders_in));

    // Whatever the command line names may be a rival, and the current folder has the user's work.
    let named = arguments().map(PathBuf::from);
    let private = real(named.chain([".".into(), env::temp_dir()]).chain(secrets()));
    real(wanted).iter().filter(|path| !holds_home(path)).flat_map(|path| without(path, &private)).collect()
});

/// The current folder, which a command that the user typed may list, and what it may read there.
pub fn current_folder() -> Option<(PathBuf, Vec<PathBuf>)> {
    let folder = Path::new(".").canonicalize().ok().filter(|folder| !holds_home(folder))?;
    let readable = without(&folder, &real(secrets()));
    (!readable.is_empty()).then_some((folder, readable))
}

/// Batalha's own data, and the bots' copies.
fn secrets() -> impl Iterator<Item = PathBuf> {
    let data = arguments().skip_while(|word| word != "--data").nth(1).map(PathBuf::from);
    folders::of_every_run().into_iter().chain(user_folder()).chain(data)
}

/// Batalha's own, with `--data=DIR` and `NAME=PATH` as two each.
fn arguments() -> impl Iterator<Item = OsString> {
    env::args_os().skip(1).flat_map(|word| match word.to_str().and_then(|text| text.split_once('=')) {
        Some((name, value)) => vec![name.into(), value.into(), word],
        None => vec![word],
    })
}

/// `path` itself if nothing in it is `private`, and otherwise its other parts.
fn without(path: &Path, private: &[PathBuf]) -> Vec<PathBuf> {
    if private.iter().any(|private| private == path) {
        Vec::new()
    } else if private.iter().any(|private| private.starts_with(path)) {
        // Allowing a link would allow whatever it leads to.
        contents(path).filter(|part| !part.is_symlink()).flat_map(|part| without(&part, private)).collect()
    } else {
        vec![path.to_owned()]
    }
}

fn holds_home(folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else { return false };
    folder.parent().is_none() || real(env::home_dir()).iter().any(|home| home.starts_with(&folder))
}

/// Those that exist, once each, and with no link in them.
fn real(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    paths.sort();
    paths.dedup();
    paths
}

fn contents(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
