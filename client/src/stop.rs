use std::io;

use tokio_util::sync::CancellationToken;

/// A token that Ctrl-C or SIGTERM cancels. Screens turn that into `Failure::Quit`, so that everything unwinds in order.
pub fn listen() -> io::Result<CancellationToken> {
    let (signal, stop) = (batalha_server::signal::stop_requested()?, CancellationToken::new());
    let cancel_on_drop = stop.clone().drop_guard();
    tokio::spawn(async {
        signal.await;
        drop(cancel_on_drop);
    });
    Ok(stop)
}
