//! Ash and Misty, each in a home of their own, and a relay.

use super::battle::Battle;
use super::network::{Computer, Home, Internet};
use super::relay;
use crate::support::Client;

pub const DIRECT: &str = "Conexão direta.";
pub const RELAYED: &str = "Conexão via relay.";

pub struct Friends {
    pub relay: Client,
    pub ashs_computer: Computer,
    pub mistys_computer: Computer,
    pub ashs_home: Home,
    pub mistys_home: Home,
    pub internet: Internet,
}

impl Friends {
    /// Both routers have these `rules`.
    pub fn behind(rules: &str) -> Option<Friends> {
        let mut internet = Internet::new()?;
        let (mut ashs_home, mut mistys_home) = (internet.add_home(rules), internet.add_home(rules));
        Some(Friends {
            relay: internet.start_relay(),
            ashs_computer: internet.add_computer(&mut ashs_home),
            mistys_computer: internet.add_computer(&mut mistys_home),
            ashs_home,
            mistys_home,
            internet,
        })
    }

    pub fn ash_invites(&self) -> Client {
        self.ash_hosts(&format!("--invite --relay {}", relay::URL))
    }

    /// It returns once Ash is waiting, for an opponent or for her move. Every attack is critical.
    pub fn ash_hosts(&self, flags: &str) -> Client {
        let mut ash =
            self.ashs_computer.start(&format!("host --name Ash --server-name Pallet --rolls 5 {flags}"));
        ash.sees("Aguardando");
        ash
    }

    pub fn invitation(&self) -> String {
        self.ashs_computer.start("admin localhost invitation").finish().shows(&["batalha:"]).output.clone()
    }

    pub fn misty_joins(&self) -> Client {
        self.mistys_computer.start(&format!("join {} --name Misty", self.invitation()))
    }

    /// A battle under way, once both screens have named this `link`.
    pub fn begin(&self, link: &str) -> Battle {
        let mut ash = self.ash_invites();
        let mut misty = self.misty_joins();
        misty.sees(link);
        ash.sees(&format!("Misty: {link}"));
        Battle::begin(ash, misty)
    }

    pub fn finish(&self, battle: &mut Battle) {
        battle.finish([&self.ashs_computer, &self.mistys_computer]);
    }
}
