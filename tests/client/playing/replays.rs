//! Replay files: whole, saved again by other programs, and damaged.

use std::fs;

use tempfile::TempDir;

use crate::support::{Client, Finished, ash_and_misty, run, run_with_file, server};

/// Never regenerate it: users keep such files.
const FORMAT_1: &str = include_str!("../../fixtures/replay-1.jsonl");

fn replay(contents: impl AsRef<[u8]>) -> Finished {
    run_with_file("match.jsonl", contents, "replay match.jsonl", "")
}

/// The fixture after `edit` of its lines, where line 1 is at index 0.
fn edited(edit: impl FnOnce(&mut Vec<&str>)) -> String {
    let mut lines = FORMAT_1.lines().collect();
    edit(&mut lines);
    lines.join("\n") + "\n"
}

#[track_caller]
fn assert_refused(contents: &str, line: usize, reason: &str) {
    let finished = replay(contents);
    finished.fails_with(&[&format!("match.jsonl: linha {line}: "), reason]);
    assert_eq!(finished.output, "", "no part of a false story is told");
}

#[test]
fn a_file_of_format_1_tells_the_whole_story() {
    replay(FORMAT_1).shows(&[
        "Ash vs Misty",
        "Charmander recebeu 54 de dano.",
        "Ash trocou Squirtle por Charmander.",
        "ATAQUE CRÍTICO!",
        "Charmander foi derrotado!",
        "Misty enviou Psyduck.",
        "Ash desistiu.",
        "Vencedor: Misty!",
        "Total de turnos: 8",
    ]);
}

#[test]
fn an_altered_figure_is_refused_at_its_line() {
    for (line, old, new) in [
        (3, r#""number":1,"seat":1"#, r#""number":1,"seat":2"#),
        (4, r#""base":27"#, r#""base":28"#),
        (4, r#""multiplier":2"#, r#""multiplier":1"#),
        (4, r#""damage":54,"hp":41"#, r#""damage":55,"hp":40"#),
        (6, r#""hp":85"#, r#""hp":86"#),
        (12, r#""outcome":"critical""#, r#""outcome":"normal""#),
        (14, r#""slot":2,"forced":true"#, r#""slot":1,"forced":true"#),
        (22, r#""criticals":1"#, r#""criticals":2"#),
        (23, r#""reason":"forfeit""#, r#""reason":"knockout""#),
    ] {
        assert_refused(&FORMAT_1.replacen(old, new, 1), line, "as regras");
    }
}

#[test]
fn a_missing_repeated_or_swapped_line_is_refused_where_it_shows() {
    assert_refused(&edited(|lines| _ = lines.remove(0)), 1, "`watching`");
    assert_refused(&edited(|lines| _ = lines.remove(5)), 6, "seq 5");
    assert_refused(&edited(|lines| lines.insert(6, lines[5])), 7, "seq 6");
    assert_refused(&edited(|lines| lines.swap(7, 8)), 8, "seq 7");
    assert_refused(&edited(|lines| lines.push(lines[22])), 24, "já tinha terminado");
}

#[test]
fn a_cut_file_is_refused_where_it_stops() {
    assert_refused("", 1, "`watching`");
    for kept in [1, 10, 22] {
        assert_refused(&edited(|lines| lines.truncate(kept)), kept + 1, &format!("acaba na linha {kept},"));
    }
    let inside_line_12 = FORMAT_1.find("critical").unwrap();
    assert_refused(&FORMAT_1[..inside_line_12], 12, "não é um evento");
}

#[test]
fn a_bom_crlf_and_blank_lines_change_nothing() {
    let story = replay(FORMAT_1).output;
    let windows = format!("\u{FEFF}{}", edited(|_| {}).replace('\n', "\r\n"));
    let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spaced = format!("\n{}", FORMAT_1.replace('\n', "\n \t\n\n"));
    for contents in [windows.into_bytes(), utf_16, spaced.into_bytes(), FORMAT_1.trim_end().into()] {
        assert_eq!(replay(contents).shows(&[]).output, story);
    }
}

#[test]
fn blank_lines_are_counted_as_an_editor_counts_them() {
    let altered = FORMAT_1.replacen(r#""base":27"#, r#""base":28"#, 1);
    assert_refused(&altered.replace('\n', "\n\n"), 7, r#""base":27"#);
}

#[test]
fn a_later_format_is_named() {
    let later = FORMAT_1.replacen(r#""protocol":1"#, r#""protocol":2"#, 1);
    assert_refused(&later, 1, "o formato 2 é de uma versão mais nova");
}

#[test]
fn a_missing_file_is_named() {
    run("replay nowhere.jsonl", "").fails_with(&["nowhere.jsonl"]);
}

#[test]
fn a_saved_battle_is_analysed_for_people_and_for_scripts() {
    let home = tempfile::TempDir::new().unwrap();
    let batalha =
        |args: &str, input: &str| crate::support::Client::start_in(home.path(), args).types(input).finish();
    let script = "1 2 3 4 5 6\n1\nforfeit\n3\n4\n0\n";
    let report =
        ["Estimated chances", "100% ┤", "Turn 1: Ash ", "Each side's luck", "The chances are estimates"];
    batalha("solo --name Ash --level hard --seed 1 --lang en", script)
        .shows(&report)
        .shows(&["estimates", "What next?"]);
    batalha("analyze batalha-1.jsonl --lang en", "").shows(&report).shows(&["Ash gave up."]);
    let json: serde_json::Value =
        serde_json::from_str(&batalha("analyze batalha-1.jsonl --json", "").output).unwrap();
    assert_eq!(json["turns"][2], serde_json::json!({"turns_taken": 2, "chances": [0.0, 1.0]}));

    batalha("solo --name Ash --seed 1", "forfeit\n3\n").shows(&["batalha-2.jsonl"]);
    batalha("analyze batalha-2.jsonl --lang en", "").fails_with(&["that got started"]);
}

#[test]
fn old_mac_line_ends_load_and_a_huge_line_is_refused_unread() {
    replay(FORMAT_1.replace('\n', "\r")).shows(&["Vencedor: Misty!"]);
    assert_refused(&format!("[{}0]", "0,".repeat(4 << 20)), 1, "mais de 64 KiB");
}

#[test]
fn watch_replaces_only_a_replay_and_refuses_before_it_watches() {
    let (_server, address) = server(&[]);
    let (mut ash, mut misty) = ash_and_misty(&address, "");
    ash.types("desistir\n");
    misty.sees("desistiu");
    let home = TempDir::new().unwrap();
    let file = home.path().join("m.jsonl");
    let watch =
        |flag| Client::start_in(home.path(), &format!("watch {address} 1 --save m.jsonl {flag}")).exits();
    for other in ["Ana: 10\n".to_owned(), "{\"type\":\"mark\"}\n".to_owned(), format!("{FORMAT_1}Ana: 10\n")]
    {
        fs::write(&file, &other).unwrap();
        let refused = watch("");
        refused.fails_with(&["m.jsonl", "--force"]);
        assert_eq!((refused.output, fs::read_to_string(&file).unwrap()), (String::new(), other));
    }
    watch("--force").shows(&[]);
    let saved = fs::read_to_string(&file).unwrap();
    fs::write(&file, FORMAT_1).unwrap();
    watch("").shows(&[]);
    assert_eq!(fs::read_to_string(&file).unwrap(), saved);
}
