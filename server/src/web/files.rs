//! The page's files, which are inside the program.

use std::collections::HashMap;
use std::io::Read;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::read::GzEncoder;
use rust_embed::Embed;
use sha2::{Digest, Sha256};
use tokio_util::bytes::Bytes;

use super::light::{self, Texts};
use super::{modules, rules};

const CATALOGUE: &str = "text/catalogue.js";

#[derive(Embed)]
#[folder = "web"]
struct Folder;

/// With the sentences and rules that the page uses. Type declarations, and whatever an editor leaves in the folder, are not served.
pub static SOURCES: LazyLock<Texts> = LazyLock::new(|| {
    let text_of = |path: &str| String::from_utf8(Folder::get(path)?.data.into()).ok();
    let served = Folder::iter().filter(|path| kind_of(path).is_some());
    let mut texts: Texts = served
        .filter_map(|path| Some((path.to_string(), light::without_comments(&text_of(&path)?))))
        .collect();
    let catalogue = batalha_words::catalogue_js(&texts.values().map(String::as_str).collect::<String>());
    texts.insert(CATALOGUE.to_owned(), catalogue);
    texts.insert(rules::PATH.to_owned(), rules::module());
    texts
});

/// Changes with any file. It is in the path of all but the first, so a browser can keep those for ever.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    let texts = SOURCES.values().map(String::as_str).chain([env!("CARGO_PKG_VERSION")]);
    let digest = texts.fold(Sha256::new(), Sha256::chain_update).finalize();
    digest.iter().take(6).map(|byte| format!("{byte:02x}")).collect()
});

/// Made when a browser first comes.
pub static FILES: LazyLock<HashMap<&str, File>> = LazyLock::new(|| {
    SOURCES.iter().map(|(path, text)| (path.as_str(), File::new(path, as_served(path, text)))).collect()
});

fn as_served(path: &str, text: &str) -> String {
    let whole = match path {
        "style.css" => light::with_sheets_inside(text, &SOURCES),
        _ if path.ends_with(".js") => modules::joined(path, &SOURCES),
        _ => text.to_owned(),
    };
    whole.replace("/VERSION/", &format!("/{}/", *VERSION))
}

#[derive(Clone)]
pub struct File {
    pub kind: &'static str,
    pub plain: Bytes,
    pub gzipped: Bytes,
}

impl File {
    pub fn new(path: &str, text: String) -> File {
        let kind = kind_of(path).unwrap_or("text/plain; charset=utf-8");
        let mut gzipped = Vec::new();
        // From memory to memory, it cannot fail.
        let _ = GzEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut gzipped);
        File { kind, plain: text.into(), gzipped: gzipped.into() }
    }
}

fn kind_of(path: &str) -> Option<&'static str> {
    match path.rsplit('.').next()? {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_the_page_asks_for_is_in_the_catalogue() {
        for (path, text) in SOURCES.iter().filter(|(path, _)| *path != CATALOGUE) {
            let calls = text.split("t(").zip(text.split("t(").skip(1));
            for (_, call) in calls.filter(|(before, _)| !before.ends_with(char::is_alphanumeric)) {
                let strings = call.split([',', ')']).next().unwrap().split('"').skip(1).step_by(2);
                for key in strings.filter(|key| key.starts_with(char::is_uppercase)) {
                    assert!(SOURCES[CATALOGUE].contains(&format!("\"{key}\":")), "{path}: {key}");
                }
            }
        }
    }
}
