use batalha_protocol::{ClientMessage, ErrorCode, LineTooLong};
use tokio::sync::mpsc;

use super::outbox::Outbox;
use crate::hub::{Input, PeerId};
use crate::report::Report;

/// One connection's way to the hub. A busy hub makes these calls wait, and so slows a flood down.
pub struct Link {
    pub peer: PeerId,
    pub hub: mpsc::Sender<Report>,
}

/// The server is stopping.
pub struct HubGone;

impl Link {
    pub async fn opened(&self, outbox: Outbox) -> Result<(), HubGone> {
        self.report(Report::Opened(self.peer, outbox)).await
    }

    pub async fn received(&self, line: Result<&[u8], &LineTooLong>) -> Result<(), HubGone> {
        let message = match line {
            Ok(line) => ClientMessage::parse(line),
            Err(LineTooLong) => Err(ErrorCode::LineTooLong.into()),
        };
        self.report(Report::Input(self.peer, Input::Line(message))).await
    }

    pub async fn closed(&self) {
        let _ = self.report(Report::Input(self.peer, Input::Closed)).await;
    }

    async fn report(&self, report: Report) -> Result<(), HubGone> {
        self.hub.reserve().await.map_err(|_| HubGone)?.send(report);
        Ok(())
    }
}
