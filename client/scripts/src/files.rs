//! Finding scripts: in files of their own, in Markdown, and in the suite.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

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

/// UTF-16 takes up to twice the bytes, and Markdown may hold several scripts.
const LONGEST_FILE: u64 = 8 * MOST_BYTES as u64;

/// A script, or what is wrong with it, and where it is.
pub struct Source {
    pub file: PathBuf,
    /// Where its block begins, in Markdown.
    pub block: Option<usize>,
    pub is_built_in: bool,
    pub(crate) script: Result<Script, Fault>,
}

/// Every script in these files and folders, in order.
pub fn find(paths: &[PathBuf]) -> Vec<Source> {
    let is_wanted = |entry: &DirEntry| {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        let is_the_users = !name.starts_with('.') && name != "node_modules" && name != "target";
        let may_hold_scripts =
            path.is_dir() || (path.is_file() && (is_markdown(path) || has_extension(path, "batalha")));
        entry.depth() == 0 || (is_the_users && may_hold_scripts)
    };
    let mut sources = Vec::new();
    for path in paths {
        for entry in
            WalkDir::new(path).sort_by_key(|entry| in_order(entry.path())).into_iter().filter_entry(is_wanted)
        {
            match entry {
                Ok(entry) if entry.path().is_dir() => {}
                Ok(entry) => sources.extend(in_file(entry.path())),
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
    fn new(file: &Path, block: Option<usize>, script: Result<Script, Fault>) -> Source {
        Source { file: file.to_owned(), block, is_built_in: false, script }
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
    if !is_markdown(file) {
        return vec![Source::new(file, None, parse(&text, 1))];
    }
    let source = |(fence, script): (usize, String)| Source::new(file, Some(fence), parse(&script, fence + 1));
    blocks_in(&text).into_iter().map(source).collect()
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

fn is_markdown(file: &Path) -> bool {
    has_extension(file, "md") || has_extension(file, "markdown")
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
