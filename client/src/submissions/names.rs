//! A name of its own for each bot. Results are kept under it, so it must not change when another submission comes.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use batalha_protocol::{Name, printable};

/// In the folder of the results. It says which namesake has which number, so that a late one gets the next.
const FILE: &str = ".batalha-names.json";

/// A long name loses its middle, since classmates' often differ only at the end.
pub fn shortened(text: &str) -> Name {
    let chars: Vec<char> = printable(text.trim()).chars().collect();
    let (start, end) = (Name::MAX_LENGTH / 2 - 1, Name::MAX_LENGTH / 2);
    let name = match chars.len() > Name::MAX_LENGTH {
        true => String::from_iter([&chars[..start], &['…'], &chars[chars.len() - end..]].concat()),
        false => String::from_iter(chars),
    };
    Name::sanitized(&name).as_str().parse().unwrap_or_else(|_| Name::sanitized("Bot"))
}

/// Each bot comes with the name that it would like, and where it is from. A repeated name gets a number.
pub fn distinct(wishes: &[(Name, &str)], out: Option<&Path>) -> Vec<Name> {
    let file = out.map(|folder| folder.join(FILE));
    let stored = file.as_ref().and_then(|file| serde_json::from_slice(&fs::read(file).ok()?).ok());
    let mut given: BTreeMap<String, Name> = stored.unwrap_or_default();
    let keys: Vec<String> = wishes.iter().map(|(name, origin)| format!("{name}/{origin}")).collect();
    let mut taken = HashSet::new();
    let kept: Vec<Option<Name>> =
        keys.iter().map(|key| given.get(key).filter(|name| taken.insert(name.folded())).cloned()).collect();
    let mut names = Vec::new();
    for (((wish, _), key), kept) in wishes.iter().zip(keys).zip(kept) {
        let mut choices = [wish.clone()].into_iter().chain((2..).map(|number| wish.numbered(number)));
        let name = kept.or_else(|| choices.find(|name| taken.insert(name.folded()))).unwrap_or(wish.clone());
        given.entry(key).or_insert(name.clone());
        names.push(name);
    }
    // A folder that cannot be written to is reported with the results.
    if let (Some(folder), Some(file), Ok(text)) = (out, file, serde_json::to_vec(&given)) {
        let _ = fs::create_dir_all(folder).and_then(|()| fs::write(file, text));
    }
    names
}
