//! Compiling and running Java sources.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::source::{self, Source};
use crate::submissions::language::{Language, stem};

const CLASSES: &str = "batalha-classes";

/// The class that has its `main` method.
pub fn main_class(source: &Source) -> Option<String> {
    let tokens: Vec<_> = source.tokens().collect();
    let main = tokens.windows(3).position(|three| matches!(three, [("void", _), ("main", _), ("(", _)]))?;
    let class = classes(source).take_while(|&(place, _)| place < main).last();
    let class = class.map_or_else(|| stem(&source.path), |(_, name)| name.to_owned());
    let package = tokens.iter().map(|&(token, _)| token).skip_while(|&token| token != "package").skip(1);
    let package: String = package.take_while(|&token| token != ";").collect();
    Some(if package.is_empty() { class } else { format!("{package}.{class}") })
}

/// The compiler's command and the bot's. What `start` does not use, such as a test, is not compiled.
pub fn prepare(
    folder: &Path,
    files: &[PathBuf],
    start: &Source,
    sources: &mut [Source],
) -> io::Result<[Vec<OsString>; 2]> {
    let jars = files.iter().filter(|file| Language::of(file) == Some(Language::Jar)).cloned();
    let resources =
        files.iter().filter_map(|file| file.ancestors().find(|folder| folder.ends_with("resources")));
    let mut places: Vec<PathBuf> = [CLASSES, "."].map(PathBuf::from).into();
    places.extend(jars.chain(resources.take(1).map(Path::to_owned)));
    places.extend(env::var_os("CLASSPATH").iter().flat_map(env::split_paths));
    let class_path = env::join_paths(places).map_err(io::Error::other)?;

    // These make the compiler itself start sooner.
    let compiler = "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-Dfile.encoding=UTF-8";
    let flags = format!("{compiler} -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 3 -d {CLASSES} -cp");
    let mut compile: Vec<OsString> =
        flags.split(' ').map(OsString::from).chain([class_path.clone()]).collect();
    // Of `Util.java` and `Util (1).java`, the first is meant.
    sources.sort_by_cached_key(|source| proper_path(source) != source.path);
    let mut texts = Vec::new();
    for source in
        source::named_by(start, sources, |source| classes(source).map(|(_, name)| name.to_owned()).collect())
    {
        texts.push((proper_path(source), source::decoded(&fs::read(folder.join(&source.path))?)));
    }
    for (path, text) in texts {
        fs::write(folder.join(&path), text)?;
        compile.push(Path::new(".").join(path).into());
    }
    fs::create_dir_all(folder.join(CLASSES))?;
    Ok([compile, vec!["java".into(), "-cp".into(), class_path, main_class(start).unwrap_or_default().into()]])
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
