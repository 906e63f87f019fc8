//! Menus that follow a server while they are on screen.

use std::time::Duration;

use crate::failure::Failure;
use crate::page::Page;
use crate::screen::Screen;
use crate::session::Session;
use crate::text::Text;

const REFRESH: Duration = Duration::from_secs(1);

/// Offers the page that `look` makes of the server, with a value for each item. `None` is the way out.
///
/// A printed menu keeps its numbers, unless it is `unattended`: then it is printed again whenever it changes, and
/// stays when piped input ends.
pub async fn choose<T>(
    screen: &mut Screen,
    session: &mut Session,
    unattended: bool,
    look: impl AsyncFn(&mut Session) -> Result<(Page, Vec<T>), Failure>,
) -> Result<Option<T>, Failure> {
    let server = session.login.server.clone();
    let (mut page, mut values) = screen.connecting(&server, look(session)).await?;
    let silence = screen.lang().text(Text::NotAnswering);
    let may_change = unattended || screen.is_live();
    loop {
        let change = async {
            loop {
                tokio::time::sleep(REFRESH).await;
                match look(session).await {
                    Ok((new_page, values)) if new_page != page => return Some((new_page, values)),
                    Ok(_) => {}
                    Err(_) if page.notes.first() == Some(&silence) => session.try_to_heal().await,
                    Err(_) => return None,
                }
            }
        };
        let choice = async {
            match (screen.choose(&page).await, &mut *screen) {
                (Err(Failure::Quit), Screen::Plain(console)) if unattended && !console.is_terminal => {
                    Err(console.stopped().await)
                }
                (choice, _) => choice,
            }
        };
        let changed = tokio::select! {
            choice = choice => return Ok(choice?.map(|index| values.swap_remove(index))),
            menu = change, if may_change => menu,
        };
        match changed {
            Some(menu) => (page, values) = menu,
            None => page.notes.insert(0, silence.clone()),
        }
    }
}
