//! A contest that goes on from its earlier results, and one that compares two versions of a bot.

use std::fs;

use serde_json::{Value, json};

use crate::bots::contests::{Class, FIRST, UNHURRIED, attacking_with, json_of, row};

const COUNTER: &str = include_str!("../../../examples/starters/counter.py");
const JOURNAL: &str = "out/results.jsonl";

/// Its teams follow from its own dice, so a fresh process would choose others.
fn with_a_memory() -> String {
    let order = FIRST.replace("[1, 2, 3, 4, 5, 6]", "random.sample(range(1, 7), 6)");
    format!("import random\nrandom.seed(5)\n{order}")
}

fn play(class: &Class, flags: &str) -> Value {
    class.contest(&format!("bots easy --games 6 {UNHURRIED} {flags}"))
}

/// The results without `played`, and every battle.
fn outcome(class: &Class, mut results: Value) -> (Value, String) {
    results["played"].take();
    (results, class.read("out/games.csv"))
}

#[test]
fn a_run_that_was_cut_anywhere_ends_as_an_unbroken_one() {
    let Some(class) = Class::of(&[("ana.py", &with_a_memory()), ("bia.py", COUNTER)]) else { return };
    let unbroken = play(&class, "");
    assert_eq!(unbroken["played"], 18);
    let (unbroken, journal, page) =
        (outcome(&class, unbroken), class.read(JOURNAL), class.read("out/students/ana.html"));
    for fifths in 1..=5 {
        let cut = &journal[..journal.floor_char_boundary(journal.len() * fifths / 5)];
        let is_a_battle =
            |line: &&str| serde_json::from_str::<Value>(line).is_ok_and(|line| line["battle"].is_array());
        fs::write(class.path().join(JOURNAL), cut).unwrap();
        let resumed = play(&class, "--jobs 3");
        assert_eq!(resumed["played"], 18 - cut.lines().filter(is_a_battle).count());
        assert_eq!(outcome(&class, resumed), unbroken);
        assert_eq!(class.read("out/students/ana.html"), page);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_contest_has_kept_every_battle_that_was_over() {
    let Some(class) = Class::of(&[]) else { return };
    // The bot's parent is its warden.
    const CONTEST: &str = "int(open(f'/proc/{os.getppid()}/stat').read().split()[3])";
    let mark = class.path().join("killed");
    let killer = FIRST.replace("import sys\n", "import sys, os\nbattles = 0\n").replace(
        "sys.stdin):\n",
        &format!(
            "sys.stdin):\n    battles += message['type'] == 'matched'\n    if battles == 5 and not os.path.exists({mark:?}):\n        \
             open({mark:?}, 'w')\n        os.kill({CONTEST}, 9)\n        break\n"
        ),
    );
    fs::write(class.path().join("bots/ana.py"), killer).unwrap();
    class.start(&format!("contest bots easy --games 6 {UNHURRIED} --no-sandbox --out out")).finish();
    let resumed = play(&class, "--no-sandbox");
    assert_eq!([&resumed["played"], &row(&resumed, "ana")["games"]], [2, 6]);
}

#[test]
fn a_late_or_mended_submission_plays_only_its_own_pairs() {
    let chatty = format!("print('hello from ana')\n{FIRST}");
    let Some(class) = Class::of(&[("ana.py", &chatty), ("caio.py", &attacking_with("1 / 0"))]) else {
        return;
    };
    let seed = play(&class, "")["seed"].take();
    fs::write(class.path().join("bots/bia.py"), COUNTER).unwrap();
    assert_eq!(play(&class, "")["played"], 3 * 6);
    fs::write(class.path().join("bots/caio.py"), with_a_memory()).unwrap();
    let mended = play(&class, "");
    assert_eq!([&mended["played"], &row(&mended, "caio")["faults"]], [3 * 6, 0]);
    assert_eq!(play(&class, "")["played"], 0);
    assert!(class.read("out/logs/ana.log").contains("hello from ana"));
    let mended = outcome(&class, mended);
    assert_eq!(outcome(&class, play(&class, &format!("--fresh --seed {seed}"))), mended);
}

#[test]
fn another_seed_other_rules_or_fresh_start_anew() {
    let Some(class) = Class::of(&[]) else { return };
    let played = |flags| class.contest(&format!("easy normal --games 4 {flags}"))["played"].take();
    assert_eq!([played("--seed 1"), played("--seed 1"), played("")], [4, 0, 0]);
    for flags in ["--seed 2", "--max-switches 3", "--roster full", "--move-ms 900", "--fresh", "--fresh"] {
        assert_eq!(played(flags), 4, "{flags}");
    }
    // A forgotten flag loses nothing.
    fs::rename(class.path().join("out/results-1.jsonl"), class.path().join(JOURNAL)).unwrap();
    assert_eq!(played("--seed 1"), 0);
}

#[test]
fn a_damaged_line_costs_only_its_pairs_later_battles_and_a_later_format_is_left_alone() {
    let Some(class) = Class::of(&[]) else { return };
    let contest = || class.contest("easy normal --games 6");
    let unbroken = outcome(&class, contest());
    let journal = class.read(JOURNAL);
    fs::write(class.path().join(JOURNAL), journal.replace(r#""number":5,"winner""#, "\u{0}")).unwrap();
    let resumed = contest();
    assert_eq!(resumed["played"], 2);
    assert_eq!(outcome(&class, resumed), unbroken);
    assert_eq!(contest()["played"], 0);

    for (text, cause) in [(r#"{"batalha_contest":2}"#, "later version"), ("Ana: 10", "--force")] {
        fs::write(class.path().join(JOURNAL), text).unwrap();
        class.start("contest easy normal --out out").finish().fails_with(&["results.jsonl", cause]);
        assert_eq!(class.read(JOURNAL), text);
    }
}

#[test]
fn results_of_format_1_still_count() {
    let Some(class) = Class::of(&[("ana.py", include_str!("../../fixtures/contest-1/ana.txt"))]) else {
        return;
    };
    fs::write(class.path().join("bots/bia.py"), include_str!("../../fixtures/contest-1/bia.txt")).unwrap();
    fs::create_dir(class.path().join("out")).unwrap();
    fs::write(class.path().join(JOURNAL), include_str!("../../fixtures/contest-1/results.jsonl")).unwrap();
    let results = class.contest(&format!("bots --games 4 --no-sandbox {UNHURRIED}"));
    assert_eq!([&results["played"], &results["seed"], &row(&results, "bia")["faults"]], [0, 7, 1]);
    assert!(class.read("out/students/bia.html").contains("ZeroDivisionError"));
}

#[test]
fn compare_says_whether_a_change_helped_and_stops_once_it_can_tell() {
    let Some(class) = Class::of(&[]) else { return };
    let reversed =
        COUNTER.replace(r#"]["element"]] == target["element"]"#, r#"]["element"]] != target["element"]"#);
    for (folder, code) in [("good", COUNTER), ("bad", &reversed)] {
        fs::create_dir(class.path().join(folder)).unwrap();
        fs::write(class.path().join(folder).join("bot.py"), code).unwrap();
        fs::write(class.path().join(folder).join("helper.py"), "").unwrap();
    }
    let compare =
        |args: &str| class.start(&format!("contest --seed 1 {UNHURRIED} --compare {args}")).finish();
    let helped = json_of(&compare("bad good normal easy --json --jobs 4"));
    let hurt = json_of(&compare("good bad normal easy --json --jobs 1"));
    assert_eq!([&helped["verdict"], &hurt["verdict"]], ["better", "worse"]);
    assert!(helped["games"].as_u64() < Some(2000), "{helped}");
    assert_eq!(json!([helped["old"], helped["games"]]), json!([hurt["new"], hurt["games"]]));
    compare("good good normal --games 20").shows(&["played 20 battles", "the same result in every battle"]);
    compare("bad good normal --games 2").shows(&["played 2 battles"]);
    compare("bad good").fails_with(&["at least one opponent"]);
    fs::write(class.path().join("bad/bot.py"), "def").unwrap();
    let refused = compare("good bad normal easy");
    assert_eq!(refused.code, Some(1));
    assert!(
        refused.errors.contains("bad cannot play") && refused.errors.contains("SyntaxError"),
        "{refused:?}"
    );
}
