//! Finding scripts: in files of their own, in Markdown, and in the suite.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use batalha_words::ScriptText;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use rust_embed::Embed;
use walkdir::{DirEntry, WalkDir};

use crate::outcome::Fault;
use crate::script::{MOST_BYTES, Script};

#[derive(Embed)]
#[folder = "suite"]
struct Folder;

static SUITE: LazyLock<Vec<(PathBuf, String)>> = LazyLock::new(|| {
    let read = |name: &str| Some((name.into(), String::from_utf8(Folder::get(name)?.data.into()).ok()?));
    Folder::iter().filter(|name| name.ends_with(".batalha")).filter_map(|name| read(&name)).collect()
});

/// The one file of the suite that is no script, with its text.
pub const SUITE_CLASS: (&str, &str) = ("15-class/turma.csv", include_str!("../suite/15-class/turma.csv"));

/// UTF-16 takes up to twice the bytes, and Markdown may hold several scripts.
const LONGEST_FILE: u64 = 8 * MOST_BYTES as u64;

/// A script, or what is wrong with it, and where it is.
pub struct Source {
    pub file: PathBuf,
    /// Where its block begins, in Markdown.
    pub block: Option<usize>,
    /// Whether it is the suite's, or an unchanged copy of that.
    pub is_built_in: bool,
    /// All of its file, as it was read.
    pub(crate) file_text: Arc<str>,
    pub(crate) script: Result<Script, Fault>,
}

/// Every script in these files and folders, in order.
pub fn find(paths: &[PathBuf]) -> Vec<Source> {
    let is_wanted = |entry: &DirEntry| {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        let is_the_users = !name.starts_with('.') && name != "node_modules" && name != "target";
        entry.depth() == 0 || (is_the_users && (path.is_dir() || (path.is_file() && may_hold_scripts(path))))
    };
    let (mut sources, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let walk = WalkDir::new(path).follow_links(true).sort_by_key(|entry| in_order(entry.path()));
        for entry in walk.into_iter().filter_entry(is_wanted) {
            match entry {
                Ok(entry) if entry.path().is_dir() => {}
                Ok(entry) if entry.path().canonicalize().is_ok_and(|file| !seen.insert(file)) => {}
                Ok(entry) => sources.extend(in_file(entry.path())),
                // A link that leads nowhere, or round in a circle, hides no script.
                Err(error)
                    if error.depth() > 0
                        && error.path().is_some_and(|link| link.is_symlink() && !may_hold_scripts(link)) => {}
                Err(error) => {
                    let file = error.path().unwrap_or(path).to_owned();
                    let error = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
                    sources.push(Source::new(&file, None, Err(error.into())));
                }
            }
        }
    }
    sources
}

pub fn suite() -> Vec<Source> {
    let source =
        |(file, text)| Source { is_built_in: true, ..Source::new(file, None, Script::parse(text, 1)) };
    suite_files().into_iter().map(source).collect()
}

/// Each script of the suite with its text, in the order in which a server is built.
pub fn suite_files() -> Vec<(&'static Path, &'static str)> {
    let mut files: Vec<_> = SUITE.iter().map(|(path, text)| (path.as_path(), text.as_str())).collect();
    files.sort_by_key(|(path, _)| (path.parent().map(in_order), in_order(path)));
    files
}

/// A file's text, and whether some of it was not UTF-8.
pub fn read_text(file: &Path) -> io::Result<(String, bool)> {
    let mut bytes = Vec::new();
    if File::open(file)?.take(LONGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LONGEST_FILE {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let (text, _, is_spoilt) = encoding_rs::UTF_8.decode(&bytes);
    Ok((text.into_owned(), is_spoilt))
}

pub fn with_unix_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl Source {
    /// A path beside which to look for the files that it names. The suite's is written into the `temporary` folder.
    pub(crate) fn place_of_its_files(&self, temporary: &Path) -> io::Result<PathBuf> {
        if !self.is_built_in {
            return Ok(self.file.clone());
        }
        let list = temporary.join(Path::new(SUITE_CLASS.0).file_name().unwrap_or_default());
        std::fs::write(&list, SUITE_CLASS.1).map(|()| list)
    }

    fn new(file: &Path, block: Option<usize>, script: Result<Script, Fault>) -> Source {
        Source { file: file.to_owned(), block, is_built_in: false, file_text: Arc::default(), script }
    }
}

fn in_file(file: &Path) -> Vec<Source> {
    let (text, is_spoilt) = match read_text(file) {
        Ok((text, is_spoilt)) => (with_unix_endings(&text), is_spoilt),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            return vec![Source::new(file, None, Err(Fault::of(ScriptText::ScriptTooLong)))];
        }
        Err(error) => return vec![Source::new(file, None, Err(error.into()))],
    };
    // An accent in a comment does no harm, however it was saved.
    let is_garbled =
        |line: &str| is_spoilt && line.contains('\u{FFFD}') && !line.trim_start().starts_with('#');
    let parse = |text: &str, first_line: usize| match text.lines().position(is_garbled) {
        Some(index) => Err(Fault::at(first_line + index, ScriptText::NotUtf8)),
        None => Script::parse(text, first_line),
    };
    let (file_text, is_built_in) = (Arc::<str>::from(&*text), SUITE.iter().any(|(_, own)| *own == text));
    let source = |block, script| Source {
        is_built_in,
        file_text: file_text.clone(),
        ..Source::new(file, block, script)
    };
    if !is_markdown(file) {
        return vec![source(None, parse(&text, 1))];
    }
    blocks_in(&text)
        .into_iter()
        .map(|(fence, script)| source(Some(fence), parse(&script, fence + 1)))
        .collect()
}

/// Each block that is marked `batalha`, with the line of its opening fence.
fn blocks_in(markdown: &str) -> Vec<(usize, String)> {
    let (mut blocks, mut open) = (Vec::new(), None);
    let (mut line, mut counted) = (1, 0);
    for (event, place) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(mark)))
                if mark
                    .split_whitespace()
                    .next()
                    .is_some_and(|word| word.eq_ignore_ascii_case("batalha")) =>
            {
                line += markdown[counted..place.start].matches('\n').count();
                (counted, open) = (place.start, Some((line, String::new())));
            }
            Event::Text(text) => open.iter_mut().for_each(|(_, script)| script.push_str(&text)),
            Event::End(TagEnd::CodeBlock) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

/// So that `10-tournament` comes after `9-glori`.
fn in_order(path: &Path) -> (Option<u32>, PathBuf) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (name.split('-').next().and_then(|number| number.parse().ok()), path.to_owned())
}

fn may_hold_scripts(file: &Path) -> bool {
    is_markdown(file) || has_extension(file, "batalha")
}

fn is_markdown(file: &Path) -> bool {
    has_extension(file, "md") || has_extension(file, "markdown")
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
