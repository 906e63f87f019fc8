//! The network fails for everyone, at any step. Nothing is closed: screens just fall silent.

use rand::RngExt;

use super::onlooker::Onlooker;
use super::player::Player;
use super::{GRACE, ONLOOKERS, World};
use crate::hub::tests::bench::commit_all;

impl World {
    /// What the hub has yet to send is lost. No match between people may be decided before the network is back.
    pub fn lose_network(&mut self, players: &mut [Player]) {
        let hub = self.hub();
        let matches = hub.matches.being_played().map(|found| (found.info().id, found));
        let at_stake = matches.filter(|(_, found)| found.people().count() >= 2 && !found.is_overdue);
        let logs: Vec<_> = at_stake.map(|(id, found)| (id, found.log())).collect();
        // A script makes no promise to ping, so only its system can tell that it has gone.
        let mut scripts = hub.context.connections.all();
        scripts.retain(|&peer| !hub.context.connections.get(peer).unwrap().pings);
        scripts.into_iter().for_each(|peer| self.close(peer));

        let length = self.rng.random_range(4..12 * GRACE);
        self.ledger.note("outage");
        for _ in 0..length {
            self.pass_seconds(1);
            self.let_computer_think();
            let now = self.now();
            self.hub().tick(now);
            commit_all(self.hub());
        }
        for (id, log) in logs {
            if self.hub().matches.is_being_played(id) {
                assert_eq!(self.hub().matches.get(id).unwrap().log(), log, "the outage moved match {id} on");
            } else {
                let (summary, _) = self.hub().context.store.result(id).unwrap();
                let had_a_winner = String::from_utf8(log).unwrap().contains(r#""type":"finished""#);
                assert!(
                    length >= 7 * GRACE && (summary.winners.is_empty() || had_a_winner),
                    "the outage decided match {id}"
                );
                self.ledger.note("outage that never ended");
            }
        }
        self.reconnect_everyone(players);
    }

    pub fn reconnect_everyone(&mut self, players: &mut [Player]) {
        players.iter_mut().for_each(|player| player.lose_link(self, 0.2));
        self.onlookers = (0..ONLOOKERS).map(Onlooker::new).collect();
        self.teacher.peer = None;
    }
}
