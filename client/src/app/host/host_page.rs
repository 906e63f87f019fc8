//! Opening the host's page in a browser. Its link holds the host key.

use std::io::{self, Write};
use std::net::IpAddr;
use std::process::Stdio;
use std::time::Duration;

use batalha_server::host::flags::{HOST_KEY_VARIABLE, PASSWORD_VARIABLE};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tempfile::TempPath;
use tokio::process::Command;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use crate::connection::known_server::KnownServer;
use crate::failure::Failure;
use crate::screen::plain::console::print_result;
use crate::stop;
use crate::text::{InvitationText, Lang, RoomText};

/// An opener that is still running after this has become the browser.
const TIME_TO_FAIL: Duration = Duration::from_secs(1);
/// How long the file that leads to the page is kept, for a browser that is slow to start.
const TIME_TO_READ: Duration = Duration::from_secs(20);

/// The key is in the fragment, which the page reads and then sends to the server.
pub fn link(server: &KnownServer, lang: Lang) -> Result<String, Failure> {
    let address = &server.address;
    let is_this_machine = address.host.eq_ignore_ascii_case("localhost")
        || address.host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
    let scheme = match server.credentials {
        _ if address.invitation.is_some() => {
            return Err(Failure::Invitation(InvitationText::NeedsAnAddress.into()));
        }
        _ if is_this_machine => "http",
        Some(_) => "https",
        None => {
            return Err(Failure::Explained(lang.text(RoomText::PageNeedsEncryption(&address.to_string()))));
        }
    };
    let key = utf8_percent_encode(server.host_key.as_deref().unwrap_or_default(), NON_ALPHANUMERIC);
    Ok(format!("{scheme}://{address}/#host={key}"))
}

/// With no browser here, the link is all that is needed.
pub async fn print_and_open(server: &KnownServer, lang: Lang) -> Result<(), Failure> {
    let (link, stop) = (link(server, lang)?, stop::listen().map_err(Failure::System)?);
    print_result(&link)?;
    if let Some(tidying) = open(&link).await {
        stop.run_until_cancelled(tidying).await;
    }
    Ok(())
}

/// Any user can read a command line, so the browser is given a private file that leads on to `link`. If one opens,
/// this gives the task that removes the file.
pub async fn open(link: &str) -> Option<JoinHandle<()>> {
    let file = write_redirect(link).ok()?;
    for opener in open::commands(&file) {
        if starts(opener.into()).await {
            return Some(tokio::spawn(async move {
                sleep(TIME_TO_READ).await;
                drop(file);
            }));
        }
    }
    None
}

/// A temporary file is readable by its owner only. It is in the home folder, because a browser that came as a snap
/// can read neither `/tmp` nor a hidden folder.
fn write_redirect(link: &str) -> io::Result<TempPath> {
    let home = std::env::home_dir().ok_or(io::ErrorKind::NotFound)?;
    let mut file = tempfile::Builder::new().prefix("batalha-").suffix(".html").tempfile_in(home)?;
    let page = maud::html! { (maud::DOCTYPE) meta charset="utf-8"; meta http-equiv="refresh" content={ "0;url=" (link) }; };
    writeln!(file, "{}", page.into_string())?;
    Ok(file.into_temp_path())
}

async fn starts(mut opener: Command) -> bool {
    opener.env_remove(HOST_KEY_VARIABLE).env_remove(PASSWORD_VARIABLE);
    opener.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Ctrl-C here must not close the browser.
    #[cfg(unix)]
    opener.process_group(0);
    let Ok(mut child) = opener.spawn() else { return false };
    match timeout(TIME_TO_FAIL, child.wait()).await {
        Ok(exit) => exit.is_ok_and(|status| status.success()),
        Err(_) => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_in_the_clear_leads_only_to_this_machine() {
        let link_to = |address: &str| link(&KnownServer::at(address.parse().unwrap()), Lang::En);
        for here in ["localhost", "127.0.0.1", "[::1]"] {
            assert_eq!(link_to(here).unwrap(), format!("http://{here}:7151/#host="));
        }
        for elsewhere in ["192.0.2.1", "localhost.example", "127.0.0.1.example"] {
            assert!(link_to(elsewhere).unwrap_err().explain(Lang::En).contains("not encrypted"));
        }
    }
}
