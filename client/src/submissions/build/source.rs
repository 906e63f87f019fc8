//! Just enough reading of Java, C and C++ to tell where a program starts, and which files it needs.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Source {
    /// Inside the submission.
    pub path: PathBuf,
    /// With no comments, and no strings but the stem and the ending of each file that it includes.
    code: String,
}

impl Source {
    pub fn read(folder: &Path, path: &Path) -> Source {
        let bytes = fs::read(folder.join(path)).unwrap_or_default();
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

/// `start`, and those of `all` that it names, and those that they name.
pub fn named_by<'a>(
    start: &'a Source,
    all: &[&'a Source],
    names_of: impl Fn(&Source) -> Vec<String>,
) -> Vec<&'a Source> {
    let mut by_name: HashMap<String, Vec<&Source>> = HashMap::new();
    for source in all {
        names_of(source).into_iter().for_each(|name| by_name.entry(name).or_default().push(source));
    }
    let (mut named, mut unread, mut seen) = (Vec::new(), vec![start], HashSet::from([&start.path]));
    while let Some(source) = unread.pop() {
        let others = source.tokens().filter_map(|(token, _)| by_name.remove(token)).flatten();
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
            let skipped = &text[..text.len() - rest.len()];
            if *opening == "\"" && code.trim_end().ends_with(" include") {
                code.extend([" ", &skipped.rsplit('/').next().unwrap_or_default().replace(['"', '.'], " ")]);
            }
            code.push_str(if opening.starts_with('/') { " " } else { " \" " });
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
