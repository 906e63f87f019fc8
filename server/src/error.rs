use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use batalha_words::{Entry, Lang, Sentence, ServerText};

/// Why a server could not start, or had to stop. Its `Display` is one line of English that says what to do.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    /// The address could not be listened on.
    Listen {
        /// The address asked for.
        address: SocketAddr,
        /// What the system said.
        source: io::Error,
    },
    /// Another server has the data folder.
    DataInUse(PathBuf),
    /// The database could not be opened. It is left as it was.
    Unusable {
        /// The database, or its folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: Sentence,
    },
    /// The database failed while the server ran. Nothing unstored was announced.
    Storage(Sentence),
    /// The roster file could not be read.
    Roster {
        /// The file.
        path: PathBuf,
        /// What is wrong, with each fault's row and column.
        faults: Vec<Sentence>,
    },
    /// A mistake in how one of Batalha's own programs was run.
    Usage(Sentence),
    /// The system refused something else that a server needs, such as a thread.
    System(#[from] io::Error),
    /// The host's certificate or its key could not be used.
    Certificate {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Sentence,
    },
}

impl ServerError {
    pub(crate) fn unusable(path: PathBuf, cause: Sentence) -> ServerError {
        ServerError::Unusable { path, cause }
    }

    pub(crate) fn certificate(path: &Path, cause: Sentence) -> ServerError {
        ServerError::Certificate { path: path.to_owned(), cause }
    }

    pub(crate) fn usage(text: ServerText<'_>) -> ServerError {
        ServerError::Usage(Sentence::of(text))
    }
}

impl fmt::Display for ServerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Lang::En.text(self).replace(":\n  ", ": ").replace("\n  ", "; "))
    }
}

/// One line, except that each of a roster's several faults gets its own.
impl Entry for &ServerError {
    fn translate(self, lang: Lang) -> String {
        match self {
            ServerError::Listen { address, source } => {
                let cause = lang.text(ServerText::CannotListen(*address, &lang.text(source)));
                let cure = match source.kind() {
                    io::ErrorKind::AddrInUse => ServerText::FreeThePort,
                    io::ErrorKind::AddrNotAvailable => ServerText::BindHere,
                    io::ErrorKind::PermissionDenied => ServerText::HigherPort,
                    _ => return cause,
                };
                format!("{cause}; {}", lang.text(cure))
            }
            ServerError::DataInUse(folder) => lang.text(ServerText::DataInUse(&folder.display())),
            ServerError::Unusable { path, cause } => {
                lang.text(ServerText::Unusable(&path.display(), &lang.text(cause)))
            }
            ServerError::Storage(cause) => lang.text(ServerText::Storage(&lang.text(cause))),
            ServerError::Roster { path, faults } => {
                let gap = if faults.len() == 1 { " " } else { "\n  " };
                let faults: String = faults.iter().map(|fault| gap.to_owned() + &lang.text(fault)).collect();
                lang.text(ServerText::BadRoster(&path.display(), &faults))
            }
            ServerError::Certificate { path, cause } => {
                lang.text(ServerText::CannotEncryptWith(&path.display(), &lang.text(cause)))
            }
            ServerError::Usage(sentence) => lang.text(sentence),
            ServerError::System(error) => lang.text(ServerText::CannotRun(&lang.text(error))),
        }
    }
}
