//! What must hold for any battle and any bytes. The seed is fixed, so every run tries the same cases.

use batalha_protocol::battle::{BattleOptions, First, RosterKind};
use batalha_protocol::{ClientMessage, ErrorCode, Event, LineCodec, LineTooLong, Move, Question, Seat};
use batalha_rules::{Dice, Game, RandomDice};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::support::arena::{ASH, MISTY, battle_of, new_game};

/// Two orders, 1,000 turns and ten replacements.
const MOST_MOVES: usize = 1012;
/// Small, so that random lines fall on both sides of it.
const LINE_LIMIT: usize = 12;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7151), failure_persistence: None, ..Default::default() }
}

/// A battle between two players who make random legal moves.
#[derive(Debug, Clone)]
struct Plan {
    options: BattleOptions,
    seed: u64,
    /// Near 1, battles run into the draws.
    urge_to_switch: f64,
}

prop_compose! {
    fn plans()(
        roster in select(vec![RosterKind::Classic, RosterKind::Full]),
        first in select(vec![First::Seat1, First::Random]),
        max_switches in proptest::option::of(BattleOptions::SWITCH_LIMITS),
        seed in any::<u64>(),
        urge_to_switch in select(vec![0.0, 0.3, 0.7, 0.95, 1.0]),
    ) -> Plan {
        let mut options = BattleOptions::default();
        (options.roster, options.first, options.max_switches) = (roster, first, max_switches);
        Plan { options, seed, urge_to_switch }
    }
}

impl Plan {
    /// Plays until nobody owes a move, showing `check` the game and the new events after each.
    fn play(&self, mut check: impl FnMut(&Game, &[Event])) -> Game {
        let mut game = new_game(self.options);
        let mut dice = RandomDice::new(self.seed);
        let mut whim = StdRng::seed_from_u64(self.seed);
        for _ in 0..MOST_MOVES {
            let owed = [ASH, MISTY].into_iter().find_map(|seat| Some((seat, game.question(seat)?)));
            let Some((seat, question)) = owed else { break };
            let events = game.play(seat, &self.answer(&question, &mut whim), &mut dice).unwrap();
            check(&game, &events);
        }
        game
    }

    fn answer(&self, question: &Question, whim: &mut StdRng) -> Move {
        match question {
            Question::Order { roster } => {
                let mut slots: Vec<i64> = (1..).take(roster.len()).collect();
                slots.shuffle(whim);
                Move::Order { slots: slots[..6].to_vec() }
            }
            Question::Action { switch } if switch.is_empty() || !whim.random_bool(self.urge_to_switch) => {
                Move::Attack
            }
            Question::Action { switch } | Question::Replace { switch } => {
                Move::Switch { slot: (*switch.choose(whim).unwrap()).into() }
            }
            other => panic!("no battle asks {other:?}"),
        }
    }
}

fn is_listed(game: &Game, seat: Seat, play: &Move) -> bool {
    match (game.question(seat), play) {
        (Some(Question::Action { .. }), Move::Attack) => true,
        (Some(Question::Action { switch } | Question::Replace { switch }), Move::Switch { slot }) => {
            switch.iter().any(|&listed| i64::from(listed) == *slot)
        }
        _ => false,
    }
}

/// A refused move must not even use up a roll.
pub struct NoDice;

impl Dice for NoDice {
    fn percent(&mut self) -> u8 {
        panic!("a refused move rolled")
    }

    fn coin(&mut self) -> bool {
        panic!("a refused move tossed a coin")
    }

    fn die(&mut self) -> u8 {
        panic!("a refused move rolled a die")
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn hp_stays_in_range_and_never_rises(plan in plans()) {
        let mut before = [[u16::MAX; 6]; 2];
        plan.play(|game, _| {
            let Some(battle) = battle_of(game) else { return };
            for seat in [ASH, MISTY] {
                for (slot, pokemon) in battle.trainer(seat).team().members() {
                    let earlier = std::mem::replace(&mut before[seat.index()][slot.index()], pokemon.hp());
                    assert!(pokemon.hp() <= earlier.min(pokemon.max_hp()));
                    assert_eq!(pokemon.has_fainted(), pokemon.hp() == 0);
                }
            }
        });
    }

    #[test]
    fn every_battle_ends(plan in plans()) {
        let mut log = Vec::new();
        let game = plan.play(|_, events| log.extend_from_slice(events));
        assert!(game.is_over());
        assert!(matches!(log[..], [.., Event::Stats(ref stats), Event::Ended(_)] if stats.turns <= 1000));
    }

    #[test]
    fn a_listed_move_is_accepted_and_any_other_changes_nothing(plan in plans()) {
        let mut moves = vec![Move::Attack, Move::Order { slots: vec![1, 1, 2, 3, 4, 5] }];
        moves.extend((-1..=7).chain([257, i64::MAX]).map(|slot| Move::Switch { slot }));
        plan.play(|game, _| {
            for seat in Seat::all(3) {
                let mut refuser = game.clone();
                for play in &moves {
                    if is_listed(game, seat, play) {
                        game.clone().play(seat, play, &mut RandomDice::new(0)).unwrap();
                    } else {
                        refuser.play(seat, play, &mut NoDice).unwrap_err();
                    }
                }
                assert_eq!(battle_of(&refuser), battle_of(game));
                assert_eq!(refuser.question(seat), game.question(seat));
            }
        });
    }

    #[test]
    fn a_follower_agrees_with_every_event(plan in plans()) {
        let mut follower = new_game(plan.options);
        plan.play(|game, events| {
            for event in events {
                follower.follow(&serde_json::from_value(json!(event)).unwrap()).unwrap();
            }
            assert_eq!(battle_of(&follower), battle_of(game));
        });
    }
}

/// Bytes that are rich in what the codec treats specially.
fn streams() -> impl Strategy<Value = Vec<u8>> {
    let special = select(vec!["\n", "\r\n", "\r", " ", "\u{FEFF}", "{}", "é"]);
    let piece =
        prop_oneof![3 => special.prop_map(|text| text.as_bytes().to_vec()), 1 => vec(any::<u8>(), 0..6)];
    vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

/// Objects with the protocol's own words in the wrong places, some with one byte changed.
fn near_messages() -> impl Strategy<Value = Vec<u8>> {
    let kind = select(vec!["hello", "join", "order", "attack", "switch", "ping", "dance"]);
    let field = select(vec!["name", "protocol", "game", "room", "options", "slots", "slot", "id"]);
    let value = select(vec!["null", "1", "-1", "1e99", "18446744073709551616", "\"x\"", "[1,[]]", "{}"]);
    let damage = proptest::option::of(any::<(Index, u8)>());
    (kind, vec((field, value), 0..4), damage).prop_map(|(kind, fields, damage)| {
        let fields: Vec<_> = fields.iter().map(|(field, value)| format!(",\"{field}\":{value}")).collect();
        let mut line = format!("{{\"type\":\"{kind}\"{}}}", fields.concat()).into_bytes();
        if let Some((place, byte)) = damage {
            *place.get_mut(&mut line) = byte;
        }
        line
    })
}

fn decode<'a>(chunks: impl IntoIterator<Item = &'a [u8]>) -> Vec<Result<BytesMut, LineTooLong>> {
    let (mut codec, mut buffer, mut lines) = (LineCodec::new(LINE_LIMIT), BytesMut::new(), Vec::new());
    for chunk in chunks {
        buffer.extend_from_slice(chunk);
        lines.extend(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()));
    }
    lines.extend(std::iter::from_fn(|| codec.decode_eof(&mut buffer).unwrap()));
    lines
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn no_bytes_panic_the_codec(stream in streams()) {
        for line in decode([&stream[..]]).into_iter().flatten() {
            assert!(line.len() <= LINE_LIMIT && !line.contains(&b'\n'));
        }
    }

    #[test]
    fn any_chunking_gives_the_same_lines(stream in streams(), size in 1..20_usize) {
        assert_eq!(decode(stream.chunks(size)), decode([&stream[..]]));
    }

    #[test]
    fn any_line_is_a_message_or_a_refusal(line in prop_oneof![streams(), near_messages()]) {
        use ErrorCode::{BadJson, BadMessage, BadProtocol};
        match ClientMessage::parse(&line) {
            Ok(message) => assert_eq!(ClientMessage::parse(json!(message).to_string().as_bytes()), Ok(message)),
            Err(refusal) => assert!(matches!(refusal.code, BadJson | BadMessage | BadProtocol)),
        }
    }

    #[test]
    fn the_codec_never_holds_more_than_one_line(stream in streams()) {
        let (mut codec, mut buffer) = (LineCodec::new(LINE_LIMIT), BytesMut::from(&stream[..]));
        while codec.decode(&mut buffer).unwrap().is_some() {}
        assert!(buffer.len() <= LINE_LIMIT + "\r".len());
    }
}
