//! Being asked to stop.

use std::io;

/// Starts listening at once, and returns a future that ends at Ctrl-C, SIGTERM or the closing of the terminal.
#[cfg(unix)]
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    use std::io::IsTerminal;

    use tokio::signal::unix::{SignalKind, signal};
    // Heeding this turns a file that outgrows its limit into a failed write, where it would kill the program.
    let _ = signal(SignalKind::from_raw(libc::SIGXFSZ))?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // Under `nohup` neither output is a terminal, and listening would undo its work.
    let is_at_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
    let mut hangup = if is_at_terminal { Some(signal(SignalKind::hangup())?) } else { None };
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hangup.as_mut()?.recv().await } => {}
        }
    })
}

/// Starts listening at once, and returns a future that ends at Ctrl-C, Ctrl-Break or the closing of the window.
#[cfg(windows)]
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
    let (mut interrupt, mut broken) = (ctrl_c()?, ctrl_break()?);
    let (mut closed, mut shut_down) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = broken.recv() => {}
            _ = closed.recv() => {}
            _ = shut_down.recv() => {}
        }
    })
}
