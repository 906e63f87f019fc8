//! Where Python, Node and Java really are, and what they must be told to run within the limits.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use batalha_scripts::child;

const JAVA_ANYWHERE: [&str; 3] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
/// Left alone, Java sizes its heap and its threads by the whole machine, and writes in `/tmp`.
const JAVA_CONFINED: [&str; 4] = ["-Xms16m", "-Xmx768m", "-XX:ActiveProcessorCount=1", "-XX:-UsePerfData"];
const NODE_CONFINED: &str = "--max-old-space-size=768";
const ASK_PYTHON: &str = "import site, sys
site.addsitedir(site.getusersitepackages())
print(sys.executable, site.getuserbase(), sys.prefix, sys.base_prefix, *sys.path, sep='\\n')";

/// They are looked for once.
pub static RUNTIMES: LazyLock<Runtimes> = LazyLock::new(Runtimes::find);

#[derive(Default)]
#[cfg_attr(not(unix), allow(dead_code))]
pub struct Runtimes {
    /// What is on the PATH may be only a shim, as pyenv's is, which is slow and needs the home folder.
    programs: Vec<(&'static str, PathBuf)>,
    /// Where `pip install --user` puts things.
    python_user_base: Option<PathBuf>,
    /// Each has a `bin` and a `lib`.
    pub prefixes: Vec<PathBuf>,
    /// Where Python looks for modules.
    pub modules: Vec<PathBuf>,
}

impl Runtimes {
    fn find() -> Runtimes {
        let mut found = Runtimes::default();
        // With -I it imports nothing from the current folder, which may be a student's.
        let answer = ask("python3", &["-I", "-X", "utf8", "-c", ASK_PYTHON]).map(|[output, _]| output);
        let paths: Vec<PathBuf> = answer.unwrap_or_default().lines().map(PathBuf::from).collect();
        if let [program, user_base, prefix, base_prefix, modules @ ..] = &paths[..] {
            found.programs.push(("python3", program.clone()));
            found.python_user_base = Some(user_base.clone());
            found.prefixes = vec![prefix.clone(), base_prefix.clone()];
            found.modules = modules.to_vec();
        }
        let node =
            itself("node").or_else(|| Some(ask("node", &["-p", "process.execPath"])?[0].trim().into()));
        let java = itself("java").or_else(|| {
            let [_, settings] = ask("java", &["-XshowSettings:properties", "-version"])?;
            let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
            Some(Path::new(home).join("bin/java"))
        });
        let javac = itself("javac").or_else(|| Some(java.as_ref()?.with_file_name("javac")));
        for (name, program) in [("node", node), ("java", java), ("javac", javac)] {
            found.programs.extend(program.filter(|program| program.is_file()).map(|program| (name, program)));
        }
        let programs = found.programs.iter().filter_map(|(_, program)| program.canonicalize().ok());
        found.prefixes.extend(programs.filter_map(|program| Some(program.ancestors().nth(2)?.to_owned())));
        found
    }

    /// The PATH, with the real programs ahead of their shims.
    fn path(&self) -> Option<OsString> {
        let given = folders_in("PATH");
        let real = self.programs.iter().filter_map(|(_, program)| program.parent().map(Path::to_owned));
        env::join_paths(real.filter(|folder| !given.contains(folder)).chain(given.iter().cloned())).ok()
    }
}

/// Gives `words` as they are to be run in `folder`: the real program, and the flags that it needs.
pub fn complete(words: &[OsString], folder: &Path, is_confined: bool) -> Vec<OsString> {
    let Some((name, rest)) = words.split_first() else { return Vec::new() };
    let program = if Path::new(name).parent().is_some_and(|parent| parent != "") {
        folder.join(name).into()
    } else if cfg!(windows) && name == "python3" {
        // The usual installer for Windows puts only `py` on the PATH, where `python` then opens the Store.
        if on_path("py.exe").is_some() { "py" } else { "python" }.into()
    } else if is_confined && let Some((_, real)) = RUNTIMES.programs.iter().find(|(known, _)| name == known) {
        real.into()
    } else {
        name.clone()
    };
    let flags = match name.to_str() {
        Some("java") if is_confined => {
            java_flags(true).chain(["-Djava.io.tmpdir=."]).map(OsString::from).collect()
        }
        Some("java") => java_flags(false).map(OsString::from).collect(),
        Some("javac") => java_flags(is_confined).map(|flag| format!("-J{flag}").into()).collect(),
        _ => Vec::new(),
    };
    [&[program], &flags[..], rest].concat()
}

fn java_flags(is_confined: bool) -> impl Iterator<Item = &'static str> {
    JAVA_ANYWHERE.into_iter().chain(JAVA_CONFINED.into_iter().filter(move |_| is_confined))
}

/// Sets the variables of a confined `program`, whose only folder to write in is `home`.
#[cfg_attr(not(unix), allow(dead_code))]
pub fn settle_in(command: &mut Command, program: &OsStr, home: &Path) {
    command.envs(
        ["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, home)),
    );
    command.envs(RUNTIMES.path().map(|path| ("PATH", path)));
    command.envs(RUNTIMES.python_user_base.iter().map(|folder| ("PYTHONUSERBASE", folder)));
    // NumPy would start a thread for each core, with tens of MiB for each.
    command.env("OMP_NUM_THREADS", env::var_os("OMP_NUM_THREADS").unwrap_or("1".into()));
    command.env("NODE_OPTIONS", NODE_CONFINED);
    // Java prints a line about this variable, so it is only for where Java cannot be given flags.
    if program != "java" && program != "javac" {
        command.env("JAVA_TOOL_OPTIONS", java_flags(true).collect::<Vec<_>>().join(" "));
    }
}

/// The whole paths in a variable such as PATH.
pub fn folders_in(variable: &str) -> Vec<PathBuf> {
    env::split_paths(&env::var_os(variable).unwrap_or_default()).filter(|path| path.is_absolute()).collect()
}

fn on_path(name: &str) -> Option<PathBuf> {
    folders_in("PATH").into_iter().map(|folder| folder.join(name)).find(|program| program.is_file())
}

/// The program of this `name`, unless the PATH has only a shim for it.
fn itself(name: &str) -> Option<PathBuf> {
    let program = on_path(name)?.canonicalize().ok()?;
    program.ends_with(Path::new("bin").join(name)).then_some(program)
}

/// What a program of the user's own writes to its output, and to its errors.
fn ask(name: &str, flags: &[&str]) -> Option<[String; 2]> {
    let answer = child::command(on_path(name)?).args(flags).stdin(Stdio::null()).output().ok()?;
    let texts = [answer.stdout, answer.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    answer.status.success().then_some(texts)
}
