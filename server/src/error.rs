use std::io;
use std::net::SocketAddr;

/// Why a server could not start, or had to stop. Its `Display` is one line that says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// The address could not be listened on.
    #[error("cannot listen on {address}: {source}{}", listen_hint(source))]
    Listen {
        /// The address asked for.
        address: SocketAddr,
        /// What the system said.
        source: io::Error,
    },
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
