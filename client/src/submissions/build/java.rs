//! Compiling and running Java sources.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::source::{self, Source};
use crate::submissions::language::{Language, stem};

const CLASSES: &str = "batalha-classes";

/// The class that has its `main` method.
pub fn main_class(source: &Source) -> Option<String> {
    let tokens = || source.tokens().map(|(token, _)| token);
    let main = tokens().zip(tokens().skip(1)).position(|pair| pair == ("void", "main"))?;
    let class = classes(source).take_while(|&(place, _)| place < main).last();
    let class = class.map_or_else(|| stem(&source.path), |(_, name)| name.to_owned());
    Some(package(source) + &class)
}

/// The compiler's command and the bot's. What `start` does not use, such as a test, is not compiled.
pub fn prepare(
    folder: &Path,
    files: &[PathBuf],
    start: &Source,
    sources: &[Source],
) -> io::Result<[Vec<OsString>; 2]> {
    let jars = files.iter().filter(|file| Language::of(file) == Some(Language::Jar)).cloned();
    let resources =
        files.iter().filter_map(|file| file.ancestors().find(|folder| folder.ends_with("resources")));
    let mut places: Vec<PathBuf> = [CLASSES, "."].map(PathBuf::from).into();
    places.extend(jars.chain(resources.take(1).map(Path::to_owned)));
    places.extend(env::var_os("CLASSPATH").iter().flat_map(env::split_paths));
    let class_path = env::join_paths(places).map_err(io::Error::other)?;

    // The first flag makes the compiler start sooner.
    let flags = format!(
        "javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 3 -d {CLASSES} -cp"
    );
    let mut compile: Vec<OsString> =
        flags.split(' ').map(OsString::from).chain([class_path.clone()]).collect();
    let mut texts = Vec::new();
    for source in used_by(start, sources) {
        texts.push((proper_path(source), source::decoded(&fs::read(folder.join(&source.path))?)));
    }
    for (path, text) in texts {
        fs::write(folder.join(&path), text)?;
        compile.push(Path::new(".").join(path).into());
    }
    fs::create_dir_all(folder.join(CLASSES))?;
    Ok([compile, vec!["java".into(), "-cp".into(), class_path, main_class(start).unwrap_or_default().into()]])
}

fn used_by<'a>(start: &'a Source, sources: &'a [Source]) -> Vec<&'a Source> {
    // Of two that have one class, `old/Util.java` and `Util (1).java` are not the one that is meant.
    let mut sources = Vec::from_iter(sources);
    sources.sort_by_cached_key(|source| {
        let nearness = source.path.iter().zip(&start.path).take_while(|(one, other)| one == other).count();
        (Reverse(nearness), source.path.iter().count(), proper_path(source) != source.path)
    });
    let names = |source: &Source| classes(source).map(|(_, name)| name.to_owned()).collect::<Vec<_>>();
    let mut by_package: HashMap<String, HashSet<String>> = HashMap::new();
    sources.retain(|source| {
        let (known, names) = (by_package.entry(package(source)).or_default(), names(source));
        let is_new = !names.iter().any(|name| known.contains(name));
        if is_new {
            known.extend(names);
        }
        is_new
    });
    source::named_by(start, &sources, names)
}

/// Such as `br.escola.`, or empty.
fn package(source: &Source) -> String {
    const MOST_TOKENS: usize = 64;
    let tokens = source.tokens().map(|(token, _)| token).skip_while(|&token| token != "package").skip(1);
    let package: String = tokens.take(MOST_TOKENS).take_while(|&token| token != ";").collect();
    if package.is_empty() { package } else { package + "." }
}

/// Java insists that a file is named for its public class, and school systems and browsers rename files.
fn proper_path(source: &Source) -> PathBuf {
    let public = source.tokens().position(|token| token == ("public", 0));
    match classes(source).find(|&(place, _)| public.is_some_and(|public| public < place)) {
        Some((_, name)) => source.path.with_file_name(format!("{name}.java")),
        None => source.path.clone(),
    }
}

/// Those that are inside no other, each with its place among the tokens.
fn classes(source: &Source) -> impl Iterator<Item = (usize, &str)> {
    let is_declaration = |token| matches!(token, ("class" | "interface" | "enum" | "record", 0));
    let pairs = source.tokens().zip(source.tokens().skip(1)).enumerate();
    pairs.filter_map(move |(place, (token, (name, _)))| {
        (is_declaration(token) && name.starts_with(char::is_alphabetic)).then_some((place, name))
    })
}
