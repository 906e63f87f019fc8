//! Just enough reading of Java, C and C++ to tell where a program starts, and which files it needs.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Nobody wrote a longer source by hand, so the rest of one is not searched.
const MOST_BYTES: u64 = 1 << 20;

pub struct Source {
    /// Inside the submission.
    pub path: PathBuf,
    /// With no comments and no strings.
    code: String,
}

impl Source {
    pub fn read(folder: &Path, path: &Path) -> Source {
        let mut bytes = Vec::new();
        let _ = File::open(folder.join(path)).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
        Source { path: path.to_owned(), code: code_of(&decoded(&bytes)) }
    }

    /// Its words and signs, each with how many braces it is inside.
    pub fn tokens(&self) -> impl Iterator<Item = (&str, usize)> + Clone {
        self.code.split_whitespace().scan(0_usize, |depth, token| {
            *depth = (*depth + usize::from(token == "{")).saturating_sub(usize::from(token == "}"));
            Some((token, *depth))
        })
    }
}

/// Editors on Windows save in Windows-1252, or begin with a byte order mark.
pub fn decoded(bytes: &[u8]) -> String {
    let is_utf_8 = str::from_utf8(bytes).is_ok();
    let encoding = if is_utf_8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    encoding.decode(bytes).0.into_owned()
}

/// `start`, and those that it names, and those that they name. Of two that go by one name, the first is taken.
pub fn named_by<'a>(
    start: &'a Source,
    all: &'a [Source],
    names_of: impl Fn(&Source) -> Vec<String>,
) -> Vec<&'a Source> {
    let mut by_name: HashMap<String, &Source> = HashMap::new();
    for source in [start].into_iter().chain(all) {
        names_of(source).into_iter().for_each(|name| _ = by_name.entry(name).or_insert(source));
    }
    let (mut named, mut unread, mut seen) = (Vec::new(), vec![start], HashSet::from([&start.path]));
    while let Some(source) = unread.pop() {
        let others = source.tokens().filter_map(|(token, _)| by_name.get(token).copied());
        unread.extend(others.filter(|other| seen.insert(&other.path)));
        named.push(source);
    }
    named
}

/// With a space on either side of each sign.
fn code_of(mut text: &str) -> String {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut code = String::new();
    while let Some(c) = text.chars().next() {
        if let Some((opening, closing)) = SKIPPED.iter().find(|(opening, _)| text.starts_with(opening)) {
            let rest = after(&text[opening.len()..], closing);
            // The name of an included file is code.
            let is_included =
                *opening == "\"" && ["include", "include   "].iter().any(|end| code.ends_with(end));
            let kept = if is_included { &text[..text.len() - rest.len()] } else { " " };
            code.push_str(&kept.replace(['"', '/', '.'], " "));
            text = rest;
        } else {
            text = &text[c.len_utf8()..];
            if c.is_alphanumeric() || c == '_' { code.push(c) } else { code.extend([' ', c, ' ']) }
        }
    }
    code
}

/// What follows `closing`. A lone quote, as in `1'000`, is closed by the end of its line.
fn after<'a>(text: &'a str, closing: &str) -> &'a str {
    let (is_quote, mut chars) = (matches!(closing, "\"" | "'"), text.chars());
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(closing) {
            return rest;
        }
        match chars.next() {
            Some('\\') if is_quote => _ = chars.next(),
            Some('\n') if is_quote => return chars.as_str(),
            Some(_) => {}
            None => return "",
        }
    }
}
