//! What each command and menu entry does, up to the point where a screen takes over.

mod embedded;
mod login;
mod menu;
mod network;
mod unattended;

use crate::cli::{Cli, Command};
use crate::failure::Failure;
use crate::plain::Console;
use crate::text::Lang;

pub async fn run(cli: Cli, lang: Lang) -> Result<(), Failure> {
    if let Some(Command::Bot(flags)) = cli.command {
        return unattended::play(&flags, lang).await;
    }
    let screen = &mut Console::new(lang)?;
    match cli.command {
        Some(Command::Solo { level, who, table }) => embedded::solo(screen, level, who, &table).await,
        Some(Command::Local { names, table }) => embedded::local(screen, names, &table).await,
        Some(Command::Join { address, room, who, table }) => {
            network::join(screen, address, room, who, &table).await
        }
        Some(Command::Bot(_)) | None => menu::run(screen).await,
    }
}
