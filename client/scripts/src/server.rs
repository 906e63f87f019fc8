use std::time::Duration;

use crate::outcome::Fault;

/// A server as a script's steps see it. Each step begins only when it has dealt with the one before.
pub trait TestedServer {
    /// Starts the time for a step.
    fn begin_step(&mut self) {}
    /// Connects first, if `who` has no connection or it has ended.
    async fn send(&mut self, who: &str, line: &str) -> Result<(), Fault>;
    /// It waits for a message, for as long as one step may take.
    async fn next(&mut self, who: &str) -> Result<Next, Fault>;
    /// It does not wait for a message that the steps so far have not led to.
    async fn next_if_any(&mut self, who: &str) -> Result<Next, Fault>;
    async fn drop_connection(&mut self, who: &str) -> Result<(), Fault>;
    async fn wait(&mut self, length: Duration) -> Result<(), Fault>;
    async fn restart(&mut self) -> Result<(), Fault>;
}

pub enum Next {
    Message(String),
    /// With how long was waited, where time is real.
    Nothing(Option<Duration>),
    /// By the server.
    Closed,
    /// By the script.
    Dropped,
}
