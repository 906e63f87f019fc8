//! The page's files, which are inside the program.

use std::collections::HashMap;
use std::io::Read;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::read::GzEncoder;
use sha2::{Digest, Sha256};
use tokio_util::bytes::Bytes;

macro_rules! embedded {
    ($($path:literal),+ $(,)?) => { &[$(($path, include_str!(concat!("../../web/", $path)))),+] };
}

const SOURCES: &[(&str, &str)] = embedded![
    "actions.js",
    "connection/queries.js",
    "connection/seating.js",
    "connection/secrets.js",
    "connection/session.js",
    "connection/socket.js",
    "connection/ticker.js",
    "games/animation.js",
    "games/battle/analysis.js",
    "games/battle/model.js",
    "games/battle/team.js",
    "games/battle/view.js",
    "games/race/model.js",
    "games/race/view.js",
    "games/story.js",
    "icon.svg",
    "index.html",
    "main.js",
    "route.js",
    "screens/host/download.js",
    "screens/host/people.js",
    "screens/host/screen.js",
    "screens/host/tournament.js",
    "screens/lobby.js",
    "screens/login.js",
    "screens/match.js",
    "screens/projector.js",
    "screens/records.js",
    "screens/replay.js",
    "screens/tournament/boards.js",
    "screens/tournament/screen.js",
    "screens/tournament/summary.js",
    "state/messages.js",
    "state/patch.js",
    "state/storage.js",
    "state/store.js",
    "style/base.css",
    "style/battle.css",
    "style/controls.css",
    "style/match.css",
    "style/race.css",
    "style/room.css",
    "text/text.js",
    "ui/dom.js",
    "ui/frame.js",
    "ui/widgets.js",
];

/// The sentences that the page uses.
static CATALOGUE: LazyLock<String> =
    LazyLock::new(|| batalha_words::catalogue_js(&SOURCES.iter().map(|(_, text)| *text).collect::<String>()));

/// Changes with any file. It is in the path of all but the first, so a browser can keep those for ever.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    let texts = SOURCES.iter().map(|(_, text)| *text).chain([CATALOGUE.as_str(), env!("CARGO_PKG_VERSION")]);
    let digest = texts.fold(Sha256::new(), Sha256::chain_update).finalize();
    digest.iter().take(6).map(|byte| format!("{byte:02x}")).collect()
});

/// Made when a browser first comes.
pub static FILES: LazyLock<HashMap<&str, File>> = LazyLock::new(|| {
    SOURCES
        .iter()
        .map(|&(path, text)| (path, File::new(path, text.replace("/VERSION/", &format!("/{}/", *VERSION)))))
        .chain([("text/catalogue.js", File::new("catalogue.js", CATALOGUE.clone()))])
        .collect()
});

#[derive(Clone)]
pub struct File {
    pub kind: &'static str,
    pub plain: Bytes,
    pub gzipped: Bytes,
}

impl File {
    pub fn new(path: &str, text: String) -> File {
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/plain; charset=utf-8",
        };
        let mut gzipped = Vec::new();
        // From memory to memory, it cannot fail.
        let _ = GzEncoder::new(text.as_bytes(), Compression::default()).read_to_end(&mut gzipped);
        File { kind, plain: text.into(), gzipped: gzipped.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_the_page_asks_for_is_in_the_catalogue() {
        for (path, text) in SOURCES {
            let calls = text.split("t(").zip(text.split("t(").skip(1));
            for (_, call) in calls.filter(|(before, _)| !before.ends_with(char::is_alphanumeric)) {
                let strings = call.split([',', ')']).next().unwrap().split('"').skip(1).step_by(2);
                for key in strings.filter(|key| key.starts_with(char::is_uppercase)) {
                    assert!(CATALOGUE.contains(&format!("\"{key}\":")), "{path}: {key}");
                }
            }
        }
    }

    #[test]
    fn the_whole_page_is_at_most_80_kb_gzipped() {
        let size: usize = FILES.values().map(|file| file.gzipped.len()).sum();
        assert!(size <= 80_000, "{size}");
    }
}
