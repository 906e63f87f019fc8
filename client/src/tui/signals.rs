//! What the system says of the terminal: that it has a new size, or that the program is stopped or goes on.

#[cfg_attr(windows, allow(dead_code))]
pub enum Change {
    Resized,
    Stopping,
    Continued,
}

#[cfg(unix)]
pub use unix::{Signals, stop_now};
#[cfg(windows)]
pub use windows::{Signals, stop_now};

#[cfg(unix)]
mod unix {
    use std::io;

    use rustix::process::Signal;
    use tokio::signal::unix::{Signal as Listener, SignalKind, signal};

    use super::Change;

    pub struct Signals([Listener; 3]);

    impl Signals {
        pub fn listen() -> io::Result<Signals> {
            let listen = |kind: Signal| signal(SignalKind::from_raw(kind.as_raw()));
            Ok(Signals([listen(Signal::WINCH)?, listen(Signal::TSTP)?, listen(Signal::CONT)?]))
        }

        /// It is cancel safe.
        pub async fn next(&mut self) -> Change {
            let [resized, stopping, continued] = &mut self.0;
            tokio::select! {
                _ = resized.recv() => Change::Resized,
                _ = stopping.recv() => Change::Stopping,
                _ = continued.recv() => Change::Continued,
            }
        }
    }

    /// Returns when the program goes on. `kill` could hand the signal to another thread, and return before the stop.
    pub fn stop_now() {
        let _ = signal_hook::low_level::raise(Signal::STOP.as_raw());
    }
}

/// Windows stops no program, and reports a new size among the keys.
#[cfg(windows)]
mod windows {
    pub struct Signals;

    impl Signals {
        pub fn listen() -> std::io::Result<Signals> {
            Ok(Signals)
        }

        pub async fn next(&mut self) -> super::Change {
            std::future::pending().await
        }
    }

    pub fn stop_now() {}
}
