//! The games. Each has a folder with its sentences and its two drawings, and is reached through [`GameUi`].

pub mod battle;
pub mod glori;
pub mod menu;
pub mod ranking;
pub mod report;
pub mod series;
pub mod story;
pub mod ui;

use batalha_protocol::GameKind;

use ui::GameUi;

pub fn ui_of(game: GameKind) -> &'static dyn GameUi {
    match game {
        GameKind::Pokemon => &battle::BattleUi,
        GameKind::Glori => &glori::GloriUi,
    }
}
