use std::io::{self, Write};

use tokio::sync::watch;

use crate::text::{Entry, Lang};

/// Says a line while the screen is busy with something else, such as a menu or a replay.
pub struct Announcer {
    pub(super) lang: Lang,
    /// The full screen's, which shows it until the next key.
    pub(super) news_bar: Option<watch::Sender<Option<String>>>,
}

impl Announcer {
    pub fn say(&self, text: impl Entry) {
        let line = self.lang.text(text);
        match &self.news_bar {
            Some(news_bar) => drop(news_bar.send_replace(Some(line))),
            // The console notices a closed output the next time that it writes.
            None => drop(writeln!(io::stdout(), "\n{line}")),
        }
    }
}
