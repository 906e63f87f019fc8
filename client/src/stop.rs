//! Ending the program from anywhere: at Ctrl-C, at the end of the input, or when the output has closed.
//!
//! Whatever is running is then dropped where it waits, so no screen has to pass the news up.

use std::future::pending;
use std::io;
use std::sync::{LazyLock, Mutex};

use tokio::sync::RwLock;
use tokio_util::sync::CancellationToken;

use crate::failure::Failure;

static REQUESTED: LazyLock<CancellationToken> = LazyLock::new(CancellationToken::new);
static FAILURE: Mutex<Option<Failure>> = Mutex::new(None);
/// Held for reading by work that must finish first.
static UNFINISHED: RwLock<()> = RwLock::const_new(());

/// Runs the whole `program`, until it ends or is stopped.
pub async fn run(program: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    tokio::select! {
        biased;
        outcome = program => outcome?,
        _ = async { REQUESTED.cancelled().await; UNFINISHED.write().await } => {}
    }
    FAILURE.lock().ok().and_then(|mut failure| failure.take()).map_or(Ok(()), Err)
}

pub fn request() {
    REQUESTED.cancel();
}

/// The program then fails with the first `failure` given.
pub fn request_with(failure: Failure) {
    if let Ok(mut first) = FAILURE.lock() {
        first.get_or_insert(failure);
    }
    request();
}

/// Never returns.
pub async fn now<T>() -> T {
    request();
    pending().await
}

/// Never returns.
pub async fn with<T>(failure: Failure) -> T {
    request_with(failure);
    pending().await
}

/// Never returns once a stop has been requested.
pub async fn if_requested() {
    if REQUESTED.is_cancelled() {
        pending().await
    }
}

/// Ends `work` at a stop, so that its caller can still tidy up.
pub fn cut_short(
    work: impl Future<Output = Result<(), Failure>>,
) -> impl Future<Output = Result<(), Failure>> {
    // Each future around this one would hold a copy of all the screens in `work`, and overflow the stack.
    let work = Box::pin(work);
    async move {
        tokio::select! {
            biased;
            outcome = work => outcome,
            () = REQUESTED.cancelled() => Ok(()),
        }
    }
}

/// Has a stop wait for `work`, which must use [`cut_short`] for whatever may take long.
pub async fn after(work: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    let unfinished = UNFINISHED.read().await;
    work.await?;
    drop(unfinished);
    if_requested().await;
    Ok(())
}

/// From now on, Ctrl-C or SIGTERM stops the program in good order.
pub fn on_signal() -> io::Result<()> {
    cancel_on_signal(REQUESTED.clone()).map(drop)
}

/// A token that Ctrl-C or SIGTERM cancels, for a command that goes on after that.
pub fn listen() -> io::Result<CancellationToken> {
    cancel_on_signal(CancellationToken::new())
}

fn cancel_on_signal(token: CancellationToken) -> io::Result<CancellationToken> {
    let (signal, cancelled) = (batalha_server::signal::stop_requested()?, token.clone());
    tokio::spawn(async move {
        signal.await;
        cancelled.cancel();
    });
    Ok(token)
}
