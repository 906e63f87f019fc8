//! Our own server, inside this program. Only `wait` moves its clock.

use std::collections::HashMap;
use std::time::Duration;

use batalha_server::{Config, SteppedServer};

use crate::outcome::Fault;
use crate::server::{Next, TestedServer};

pub struct Inside {
    server: SteppedServer,
    connections: HashMap<String, usize>,
}

impl Inside {
    pub fn start(config: Config) -> Result<Inside, Fault> {
        Ok(Inside { server: SteppedServer::start(config)?, connections: HashMap::new() })
    }
}

impl TestedServer for Inside {
    async fn send(&mut self, who: &str, line: &str) -> Result<(), Fault> {
        let is_open =
            |&number: &usize| self.server.connection(number).is_some_and(|connection| !connection.is_closed);
        let number = match self.connections.get(who).copied().filter(is_open) {
            Some(number) => number,
            None => self.server.connect()?,
        };
        self.connections.insert(who.to_owned(), number);
        Ok(self.server.send(number, line)?)
    }

    async fn next(&mut self, who: &str) -> Result<Next, Fault> {
        let Some(connection) = self.connections.get(who).and_then(|&number| self.server.connection(number))
        else {
            return Ok(Next::Dropped);
        };
        let no_message = if connection.is_closed { Next::Closed } else { Next::Nothing(None) };
        Ok(connection.unread.pop_front().map_or(no_message, Next::Message))
    }

    async fn next_if_any(&mut self, who: &str) -> Result<Next, Fault> {
        self.next(who).await
    }

    async fn drop_connection(&mut self, who: &str) -> Result<(), Fault> {
        Ok(self.connections.remove(who).map_or(Ok(()), |number| self.server.close(number))?)
    }

    async fn wait(&mut self, length: Duration) -> Result<(), Fault> {
        Ok(self.server.wait(length)?)
    }

    async fn restart(&mut self) -> Result<(), Fault> {
        Ok(self.server.restart()?)
    }
}
