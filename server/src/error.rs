use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

/// Why a server could not start, or had to stop. Its `Display` is one line that says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// The address could not be listened on.
    #[error("cannot listen on {address}: {source}{}", listen_hint(source))]
    #[non_exhaustive]
    Listen {
        /// The address asked for.
        address: SocketAddr,
        /// What the system said.
        source: io::Error,
    },
    /// Another server has the data folder.
    #[error("another server is using {}; give this one its own folder with --data DIR, or use --in-memory", .0.display())]
    DataInUse(PathBuf),
    /// The database could not be opened. It is left as it was.
    #[error("cannot use {}: {cause}. It was left untouched; use another folder with --data DIR, or --in-memory", path.display())]
    #[non_exhaustive]
    Unusable {
        /// The database, or its folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The database failed while the server ran. Nothing unstored was announced.
    #[error(
        "stopped, because the database failed: {0}. Every announced move is kept; mend that and start again"
    )]
    Storage(String),
    /// The roster file could not be read.
    #[error("cannot use the roster {}: {cause}", path.display())]
    #[non_exhaustive]
    Roster {
        /// The file.
        path: PathBuf,
        /// What is wrong, with its row and column.
        cause: String,
    },
    /// There is no home folder to keep data in.
    #[error("this user has no data folder; give one with --data DIR, or use --in-memory")]
    #[doc(hidden)]
    NoDataFolder,
    /// The name to release is not registered.
    #[error("the name {0} is not registered in {folder}", folder = .1.display())]
    #[doc(hidden)]
    NotRegistered(batalha_protocol::Name, PathBuf),
    /// No copy of the database could be written.
    #[error("cannot back up to {}: {cause}", path.display())]
    #[doc(hidden)]
    Backup { path: PathBuf, cause: String },
    /// The system refused something else that a server needs, such as a thread.
    #[error("the server cannot run: {0}")]
    System(#[from] io::Error),
}

fn listen_hint(error: &io::Error) -> &'static str {
    match error.kind() {
        io::ErrorKind::AddrInUse => "; stop the program that uses that port, or choose another with --port",
        io::ErrorKind::AddrNotAvailable => {
            "; give --bind an address of this machine, such as 127.0.0.1 or 0.0.0.0"
        }
        io::ErrorKind::PermissionDenied => "; choose a --port above 1023",
        _ => "",
    }
}
