//! Where a submission starts, and the command that runs it. What needs compiling is compiled once.

mod c;
mod java;
mod source;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use batalha_words::Sentence;

use super::find::listing::shown;
use super::language::{Language, ending, is_executable, stem};
use crate::bots::{ToolFailure, run_tool};
use crate::sandbox::Sandbox;
use crate::text::{BotText, SubmissionText};
use source::Source;

const MOST_SOURCE_BYTES: u64 = 16 << 20;
const COMPILE_TIME: Duration = Duration::from_secs(60);
/// Of a compiler's message.
const FIRST_LINES: usize = 12;
const FILES_LISTED: usize = 6;

/// How to turn a submission's folder into a bot.
pub struct Recipe {
    compile: Option<Vec<OsString>>,
    pub run: Vec<OsString>,
}

impl Recipe {
    /// `files` are in `folder`, and `named` is the one of them that the user named, if any.
    pub fn of(folder: &Path, files: &[PathBuf], named: Option<&Path>) -> Result<Recipe, Sentence> {
        let sizes =
            files.iter().filter(is_source).filter_map(|file| Some(folder.join(file).metadata().ok()?.len()));
        if sizes.sum::<u64>() > MOST_SOURCE_BYTES {
            return Err(SubmissionText::TooMuchCode(MOST_SOURCE_BYTES >> 20).into());
        }
        let candidates = named.map_or_else(|| files.to_vec(), |named| vec![named.to_owned()]);
        let start = start_of(folder, &candidates)?;
        let (language, path) = (Language::of(&start), OsString::from(Path::new(".").join(&start)));
        let of_its_language = files.iter().filter(|file| Language::of(file) == language);
        let sources = || of_its_language.map(|file| Source::read(folder, file)).collect::<Vec<_>>();
        let compiled = |[compile, run]: [Vec<OsString>; 2]| (Some(compile), run);
        let unwritable = |error: io::Error| Sentence::of(&error);
        let (compile, run) = match language {
            Some(Language::Python) => (None, vec!["python3".into(), path]),
            Some(Language::JavaScript) => (None, vec!["node".into(), path]),
            Some(Language::Jar) => (None, vec!["java".into(), "-jar".into(), path]),
            Some(Language::Java) => compiled(
                java::prepare(folder, files, &Source::read(folder, &start), &sources())
                    .map_err(unwritable)?,
            ),
            Some(Language::C) => {
                compiled(c::commands(&Source::read(folder, &start), &sources(), named.is_some()))
            }
            None => (None, vec![path]),
        };
        // An archive often loses the permission.
        #[cfg(unix)]
        for file in files.iter().map(|file| folder.join(file)).filter(|file| runs_by_itself(file)) {
            std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o700))
                .map_err(unwritable)?;
        }
        Ok(Recipe { compile, run })
    }

    pub async fn compile(&self, folder: &Path, sandbox: Sandbox) -> Result<(), Sentence> {
        let Some(words) = &self.compile else { return Ok(()) };
        run_tool(sandbox, words.clone(), folder, COMPILE_TIME).await.map_err(|failure| match failure {
            ToolFailure::NotInstalled => BotText::NotInstalled(&words[0].to_string_lossy()).into(),
            ToolFailure::TooSlow => SubmissionText::SlowToCompile(COMPILE_TIME.as_secs()).into(),
            ToolFailure::Met(limit) => limit.into(),
            ToolFailure::Failed(message) => {
                let lines: Vec<_> =
                    message.lines().take(FIRST_LINES).map(|line| line.trim_start_matches("./")).collect();
                SubmissionText::DoesNotCompile(&lines.join("\n")).into()
            }
        })
    }
}

/// The only program, or else the one that is called `main` or `bot` and is nearest the top.
fn start_of(folder: &Path, files: &[PathBuf]) -> Result<PathBuf, Sentence> {
    let is_program = |file: &&PathBuf| match Language::of(file) {
        Some(Language::Java) => java::main_class(&Source::read(folder, file)).is_some(),
        Some(Language::C) => c::has_main(&Source::read(folder, file)),
        Some(_) => true,
        None => runs_by_itself(&folder.join(file)),
    };
    let mut programs: Vec<&PathBuf> = files.iter().filter(is_program).collect();
    if programs.iter().any(is_source) {
        // A jar or an executable is then a library, a build tool, or what the sources were once built into.
        programs.retain(|file| !matches!(Language::of(file), Some(Language::Jar) | None));
    }
    let rank = |file: &PathBuf| {
        let place = ["main", "bot"].iter().position(|name| stem(file).eq_ignore_ascii_case(name));
        (place.is_none(), place.map(|place| (file.iter().count(), place)))
    };
    let best = programs.iter().map(|file| rank(file)).min();
    programs.retain(|file| Some(rank(file)) == best);
    match programs[..] {
        [start] => Ok(start.clone()),
        [] if files.is_empty() => Err(SubmissionText::Empty.into()),
        [] if files.iter().any(|file| is_source(&file)) => {
            Err(SubmissionText::NoMain(&listed(files.iter().filter(is_source))).into())
        }
        [] => Err(SubmissionText::NoProgram(&listed(files.iter())).into()),
        _ => Err(SubmissionText::SeveralPrograms(&listed(programs.into_iter())).into()),
    }
}

fn is_source(file: &&PathBuf) -> bool {
    Language::of(file).is_some_and(Language::is_compiled)
}

/// By its first bytes, since an archive's permissions mean little: a script's, Linux's or a Mac's.
fn runs_by_itself(file: &Path) -> bool {
    const STARTS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    if cfg!(windows) {
        return is_executable(file);
    }
    let mut start = [0; 4];
    let _ = File::open(file).and_then(|mut file| file.read(&mut start));
    STARTS.iter().any(|known| start.starts_with(known))
        && !matches!(ending(file).as_str(), "o" | "so" | "dylib" | "class")
}

fn listed<'a>(mut files: impl Iterator<Item = &'a PathBuf>) -> String {
    let mut names: Vec<String> = files.by_ref().take(FILES_LISTED).map(|file| shown(file)).collect();
    names.extend(files.next().map(|_| "…".to_owned()));
    names.join(", ")
}
