//! Compiling C and C++.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;

use super::source::{self, Source};
use crate::submissions::language::{ending, is_header, stem};

pub fn has_main(source: &Source) -> bool {
    let mut pairs = source.tokens().zip(source.tokens().skip(1));
    !is_header(&source.path) && pairs.any(|pair| pair == (("main", 0), ("(", 0)))
}

/// The compiler's command and the bot's. What lies beside a file that `is_alone` may be unrelated, so it gets only the
/// sources whose headers it includes.
pub fn commands(start: &Source, sources: &[Source], is_alone: bool) -> [Vec<OsString>; 2] {
    let mut parts: Vec<&Source> =
        sources.iter().filter(|source| !is_header(&source.path) && !has_main(source)).collect();
    // Beginners include a source itself, which must then not be linked again.
    let included: BTreeSet<(&str, &str)> = sources.iter().flat_map(includes).collect();
    parts.retain(|part| !included.contains(&(&stem(&part.path), &ending(&part.path))));
    if is_alone {
        let used = source::named_by(start, &Vec::from_iter(sources), |source| vec![stem(&source.path)]);
        parts.retain(|part| used.iter().any(|source| stem(&source.path) == stem(&part.path)));
    }
    parts.insert(0, start);

    let is_c = parts.iter().all(|part| part.path.extension() == Some("c".as_ref()));
    let compiler = if is_c { "gcc" } else { "g++ -std=gnu++2a -x c++" };
    let program = format!("./batalha-bot{EXE_SUFFIX}");
    // More optimisation takes much longer, and gains little.
    let flags = format!("{compiler} -O1 -pipe -w -fmax-errors=3 -o {program}");
    let mut compile: Vec<OsString> = flags.split(' ').map(OsString::from).collect();
    let headers = sources.iter().filter(|source| is_header(&source.path));
    for folder in headers.filter_map(|header| header.path.parent()).collect::<BTreeSet<_>>() {
        compile.extend(["-I".into(), Path::new(".").join(folder).into()]);
    }
    compile.extend(parts.iter().map(|part| Path::new(".").join(&part.path).into()).chain(["-lm".into()]));
    [compile, vec![program.into()]]
}

/// The stem and the ending of each file that it includes from its own folder.
fn includes(source: &Source) -> impl Iterator<Item = (&str, &str)> {
    let tokens = || source.tokens().map(|(token, _)| token);
    let threes = tokens().zip(tokens().skip(1).zip(tokens().skip(2)));
    threes.filter_map(|(first, file)| (first == "include").then_some(file))
}
