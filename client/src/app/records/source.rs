//! Where records are read: on a server, or in a data folder.

use std::path::PathBuf;

use batalha_protocol::export::{Export, Piece};
use batalha_protocol::records::{PastMatch, Rating};
use batalha_protocol::{ClientMessage, ErrorCode, GameKind, MatchId, Name, ServerMessage, Standing};
use batalha_server::host::flags::ServerFlags;
use batalha_server::host::records::Archive;

use crate::app::door::{login, password};
use crate::app::host::host_key;
use crate::cli::Who;
use crate::connection::known_server::KnownServer;
use crate::connection::queries::wrong_reply;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::saved;
use crate::text::{ErrorText, Lang};

/// A folder in which nothing has been stored yet has no archive, and gives no rows.
pub enum Source {
    Server(Session),
    Folder(Option<Box<Archive>>),
}

impl Source {
    /// The records of `server`, or with none those of `solo` and `local`, for a command that opens no screen.
    ///
    /// Any server can refuse a visitor. So the host key gets past a refusal only on this user's own server, or for a
    /// host's command, which names the server that their key is for.
    pub async fn visit(
        server: Option<KnownServer>,
        who: &Who,
        is_hosts_command: bool,
        lang: Lang,
    ) -> Result<Source, Failure> {
        let Some(server) = server else { return Source::of_local_games() };
        let mut server = password::at_terminal(login::meet(&server, lang).await?, lang).await?;
        let mut outcome = login::visitor(&server, who).await;
        let code = outcome.as_ref().err().and_then(Failure::code);
        if matches!(code, Some(ErrorCode::Locked | ErrorCode::NotInClass | ErrorCode::BadPassword))
            && (is_hosts_command || host_key::is_own(&server))
            && let Some(key) = host_key::find(&server)?
        {
            server.host_key = Some(key);
            outcome = login::visitor(&server, who).await;
        }
        outcome.map(Source::Server)
    }

    /// The records of `server` as its host sees them, if this machine has the key that `admin` would send.
    pub async fn as_host(
        server: &KnownServer,
        data: Option<PathBuf>,
        lang: Lang,
    ) -> Result<Option<Source>, Failure> {
        let mut server = login::meet(&KnownServer { data, ..server.clone() }, lang).await?;
        let Some(key) = host_key::find(&server)? else { return Ok(None) };
        server.host_key = Some(key);
        match login::visitor(&server, &Who::default()).await {
            Err(failure) if failure.code() == Some(ErrorCode::BadKey) => {
                Err(Failure::Usage(ErrorText::WrongHostKey))
            }
            outcome => Ok(Some(Source::Server(outcome?))),
        }
    }

    pub fn of_local_games() -> Result<Source, Failure> {
        Ok(Source::Folder(Archive::open(&saved::local_games().map_err(Failure::System)?)?.map(Box::new)))
    }

    /// The records in a server's `data` folder, or else in the one that it uses by default.
    pub fn of_a_server_here(data: Option<PathBuf>) -> Result<Source, Failure> {
        let folder = ServerFlags { data, ..ServerFlags::default() }.data_folder()?;
        Ok(Source::Folder(Some(Archive::open_existing(&folder)?.into())))
    }

    /// A server takes the session's own name for the `asker`.
    pub async fn ranking(&mut self, game: GameKind, asker: Option<&Name>) -> Result<Vec<Standing>, Failure> {
        match self {
            Source::Server(session) => {
                match session.ask(ClientMessage::Ranking { game: Some(game.as_str().into()) }).await? {
                    ServerMessage::Ranking { rows } => Ok(rows),
                    _ => wrong_reply(),
                }
            }
            Source::Folder(archive) => read(archive, |archive| archive.ranking(game, asker)),
        }
    }

    pub async fn ratings(&mut self, asker: Option<&Name>) -> Result<Vec<Rating>, Failure> {
        match self {
            Source::Server(session) => match session.ask(ClientMessage::Ratings).await? {
                ServerMessage::Ratings { rows } => Ok(rows),
                _ => wrong_reply(),
            },
            Source::Folder(archive) => read(archive, |archive| archive.ratings(asker)),
        }
    }

    /// A page of finished matches, and whether there are older ones.
    pub async fn history(
        &mut self,
        name: Option<&Name>,
        before: Option<MatchId>,
    ) -> Result<(Vec<PastMatch>, bool), Failure> {
        match self {
            Source::Server(session) => session.history(name, before).await,
            Source::Folder(archive) => read(archive, |archive| archive.history(name, before)),
        }
    }

    pub async fn export(&mut self, question: &Export) -> Result<Piece, Failure> {
        match self {
            Source::Server(session) => match session.ask(ClientMessage::Export(question.clone())).await? {
                ServerMessage::Export(piece) => Ok(piece),
                _ => wrong_reply(),
            },
            Source::Folder(archive) => {
                let archive =
                    archive.as_mut().ok_or_else(|| Failure::Refused(ErrorCode::NoSuchMatch.into()))?;
                let piece = archive.export(question);
                archive.check_whole()?;
                piece.map_err(Failure::Refused)
            }
        }
    }

    pub async fn replay(&mut self, id: MatchId) -> Result<String, Failure> {
        match self {
            Source::Server(session) => session.replay(id).await,
            Source::Folder(archive) => {
                let text = archive.as_mut().and_then(|archive| archive.replay(id));
                text.ok_or_else(|| Failure::Refused(ErrorCode::NoSuchMatch.into()))
            }
        }
    }
}

fn read<T: Default>(
    archive: &mut Option<Box<Archive>>,
    query: impl FnOnce(&mut Archive) -> T,
) -> Result<T, Failure> {
    let Some(archive) = archive else { return Ok(T::default()) };
    let rows = query(archive);
    archive.check_whole()?;
    Ok(rows)
}
