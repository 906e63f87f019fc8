use std::io;

use tokio::sync::watch;

use crate::failure::Failure;

/// Whether Ctrl-C or SIGTERM has come. Screens turn it into [`Failure::Quit`], so that everything unwinds in order.
pub struct Stop(watch::Receiver<()>);

impl Stop {
    pub fn listen() -> io::Result<Stop> {
        let signal = batalha_server::signal::stop_requested()?;
        let (sender, receiver) = watch::channel(());
        tokio::spawn(async {
            signal.await;
            drop(sender);
        });
        Ok(Stop(receiver))
    }

    /// Ends once the signal has come. It may be called again, as a closed channel stays closed.
    pub async fn requested(&mut self) -> Failure {
        let _ = self.0.changed().await;
        Failure::Quit
    }
}
