use std::io::{self, Write};

use tokio::sync::watch;

/// A line that can be changed while the screen is busy with something else. It goes when this is dropped.
pub enum Banner {
    Printed,
    Drawn(watch::Sender<Option<String>>),
}

impl Banner {
    pub fn change(&self, line: String) {
        match self {
            // The console notices a closed output the next time that it writes.
            Banner::Printed => drop(writeln!(io::stdout(), "\n{line}")),
            Banner::Drawn(title_bar) => drop(title_bar.send(Some(line))),
        }
    }

    pub fn clear(&self) {
        if let Banner::Drawn(title_bar) = self {
            let _ = title_bar.send(None);
        }
    }
}

impl Drop for Banner {
    fn drop(&mut self) {
        self.clear();
    }
}
