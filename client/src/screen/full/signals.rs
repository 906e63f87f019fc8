//! What the system says of the terminal: that it has a new size, or that the program is stopped or goes on.

#[cfg(unix)]
pub use unix::Signals;
#[cfg(windows)]
pub use windows::Signals;

#[cfg(unix)]
mod unix {
    use std::io;

    use rustix::process::Signal;
    use tokio::signal::unix::{Signal as Listener, SignalKind, signal};

    use crate::screen::full::terminal::{self, Terminal};

    pub struct Signals([Listener; 3]);

    impl Signals {
        pub fn listen() -> io::Result<Signals> {
            let listen = |kind: Signal| signal(SignalKind::from_raw(kind.as_raw()));
            Ok(Signals([listen(Signal::WINCH)?, listen(Signal::TSTP)?, listen(Signal::CONT)?]))
        }

        /// Waits for a signal and acts on it, after which the screen needs drawing again. It is cancel safe.
        pub async fn follow(&mut self, terminal: &mut Terminal) -> io::Result<()> {
            let [resized, stopping, continued] = &mut self.0;
            tokio::select! {
                _ = resized.recv() => Ok(()),
                _ = stopping.recv() => {
                    terminal::restore();
                    stop_now();
                    terminal.take_over()
                }
                _ = continued.recv() => terminal.take_over(),
            }
        }
    }

    /// Returns when the program goes on. `kill` could hand the signal to another thread, and return before the stop.
    fn stop_now() {
        let _ = signal_hook::low_level::raise(Signal::STOP.as_raw());
    }
}

/// Windows stops no program, and reports a new size among the keys.
#[cfg(windows)]
mod windows {
    use std::io;

    use crate::screen::full::terminal::Terminal;

    pub struct Signals;

    impl Signals {
        pub fn listen() -> io::Result<Signals> {
            Ok(Signals)
        }

        pub async fn follow(&mut self, _: &mut Terminal) -> io::Result<()> {
            std::future::pending().await
        }
    }
}
