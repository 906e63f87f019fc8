//! What a contest tells the teacher, and each student on a page of their own. They need Python.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::skip::has;
use crate::support::{Client, Finished, PYTHON};

const COUNTER: &str = include_str!("../../../examples/starters/counter.py");
const ATTACK: &str = r#"    return {"type": "attack"}"#;
const REVERSED: &str = "brings in a Pokémon that the foe's element beats";
const RESTLESS: &str = "switches away from a Pokémon whose element beats the foe's";
const CARELESS: &str = "passes over the Pokémon with the best element";

/// A teacher's folder, with the students' programs in `bots`.
struct Teacher(TempDir);

impl Teacher {
    fn of(bots: &[(&str, &str)]) -> Option<Teacher> {
        let teacher = Teacher(TempDir::new().unwrap());
        bots.iter().for_each(|(file, code)| teacher.writes(&format!("bots/{file}"), code));
        has(PYTHON).then_some(teacher)
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn writes(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    /// With time enough that a busy machine makes no bot late.
    fn runs(&self, args: &str) -> Finished {
        let args = format!("--lang en contest {args} --out out --seed 1 --move-ms 25000");
        Client::start_in(self.0.path(), &args).finish()
    }

    fn reads(&self, file: &str) -> String {
        fs::read_to_string(self.path("out").join(file)).unwrap().replace("&quot;", "\"")
    }

    fn page(&self, stem: &str) -> String {
        self.reads(&format!("students/{stem}.html"))
    }

    #[track_caller]
    fn finds_each_bugs_habit(&self) {
        for (stem, habit) in [("sound", None), ("reversed", Some(REVERSED)), ("restless", Some(RESTLESS))] {
            let page = self.page(stem);
            assert_eq!(
                [REVERSED, RESTLESS, CARELESS].into_iter().find(|habit| page.contains(habit)),
                habit,
                "{stem}"
            );
            assert!(page.contains("Losses to learn from") && page.len() < 500_000, "{stem}");
        }
    }

    /// Each file of `students`, by its name.
    fn pages(&self) -> BTreeMap<String, Vec<u8>> {
        let files = self.path("out/students").read_dir().unwrap().map(Result::unwrap);
        files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap())).collect()
    }
}

#[track_caller]
fn changed(code: &str, old: &str, new: &str) -> String {
    assert!(code.contains(old), "no {old:?} in {code}");
    code.replace(old, new)
}

/// The counter, which runs `code` before each attack.
fn before_attacks(code: &str) -> String {
    changed(COUNTER, ATTACK, &format!("    {code}\n{ATTACK}"))
}

#[track_caller]
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).and_then(|(_, rest)| rest.split_once(end)).expect(start).0
}

/// The step that the first link after `text` opens.
#[track_caller]
fn step_after<'a>(page: &'a str, text: &str) -> &'a str {
    let id = between(page.split_once(text).expect(text).1, "href=\"#", "\"");
    between(page, &format!("id=\"{id}\""), "</section>")
}

#[test]
fn a_page_names_the_habit_that_its_bots_bug_causes() {
    let reversed = changed(
        COUNTER,
        r#"BEATS[me["team"][slot - 1]["element"]] == target["element"]"#,
        r#"BEATS[target["element"]] == me["team"][slot - 1]["element"]"#,
    );
    let restless = before_attacks(r#"if choices: return {"type": "switch", "slot": choices[0]}"#);
    let bots = [("sound.py", COUNTER), ("reversed.py", &reversed), ("restless.py", &restless)];
    let Some(teacher) = Teacher::of(&bots) else { return };
    teacher.runs("bots normal --games 12").shows(&[]);
    teacher.finds_each_bugs_habit();
    let page = teacher.page("reversed");
    assert!(page.contains("may be the wrong way round"));
    let example = step_after(&page, "An example:");
    for text in [r#""kind":"replace""#, r#"{"type": "switch""#, "reversed sent out", "would have added"] {
        assert!(example.contains(text), "no {text:?} in {example}");
    }
}

#[test]
fn two_losses_make_no_habit() {
    let Some(teacher) = Teacher::of(&[]) else { return };
    teacher.runs("easy normal --games 2").shows(&[]);
    let page = teacher.page("easy");
    assert!(page.contains("would have added") && page.contains("often enough to be a habit"));
}

#[test]
fn a_second_run_gives_the_same_pages_and_removes_only_those_of_bots_that_have_gone() {
    let Some(teacher) = Teacher::of(&[("ana.py", COUNTER), ("bia.py", &before_attacks("1 / 0"))]) else {
        return;
    };
    let files = || {
        teacher.runs("bots normal --games 4").shows(&[]);
        (teacher.pages(), ["report.html", "standings.csv", "games.csv"].map(|file| teacher.reads(file)))
    };
    assert!(files() == files());

    fs::copy(teacher.path("out/students/bia.html"), teacher.path("out/students/bia_week_1.html")).unwrap();
    teacher.writes("out/students/marks.html", "Ana: 10");
    fs::remove_file(teacher.path("bots/bia.py")).unwrap();
    assert_eq!(
        Vec::from_iter(files().0.keys()),
        ["ana.html", "bia_week_1.html", "marks.html", "normal.html"]
    );

    teacher.writes("out/students/ana.html", "Ana: 10");
    teacher.runs("bots normal --games 4").fails_with(&["ana.html", "--force"]);
    assert_eq!(teacher.page("ana"), "Ana: 10");
}

#[test]
fn the_summary_of_forty_bots_fits_a_terminal() {
    let Some(teacher) = Teacher::of(&[]) else { return };
    let finished =
        Client::start_in(teacher.0.path(), &format!("--lang en contest {} --games 2", "easy ".repeat(40)))
            .finish();
    let output = &finished.shows(&["easy 40", "cannot be told apart from the next"]).output;
    assert!(output.lines().count() < 55 && !output.contains("Cross-table"), "{output}");
}

#[test]
fn everybody_on_the_list_is_in_every_result_and_on_no_classmates_page() {
    let bots =
        [("Lia Moura.py", COUNTER), ("Rui Prado.py", COUNTER), ("Teo Braga.py", "import no_such_module")];
    let Some(teacher) = Teacher::of(&bots) else { return };
    let list = "Matrícula;Nome\n770001;Lia de Moura\n770002;Rui Alves Prado\n770003;Teo Lins Braga\n770004;=Zoe <b>Reis\n";
    teacher.writes("2a.csv", list);
    let args = "bots normal --games 2 --class 2a.csv --data school";
    let everybody = [
        "770001",
        "Lia de Moura",
        "Teo Lins Braga (770003)",
        "no_such_module",
        "Handed in nothing: 1",
        "Reis (770004)",
    ];
    teacher.runs(args).shows(&everybody);
    let report = teacher.reads("report.html");
    assert!(everybody.iter().all(|text| report.contains(text)) && !report.contains("<b>"), "{report}");

    let sheet = teacher.reads("standings.csv");
    assert_eq!(sheet.lines().count(), 6);
    for text in [
        "Faults,ID number,Full name,State",
        "770001,Lia de Moura,Played",
        ",,770003,Teo Lins Braga,",
        "770004,'=Zoe <b>Reis,Handed in nothing",
    ] {
        assert!(sheet.contains(text), "no {text:?} in {sheet}");
    }

    let results: Value =
        serde_json::from_str(&teacher.runs(&format!("{args} --json")).shows(&[]).output).unwrap();
    let lia = results["bots"].as_array().unwrap().iter().find(|row| row["id"] == "770001").unwrap();
    assert_eq!(
        [&lia["full_name"], &results["left_out"][0]["id"], &results["missing"][0]["id"]],
        ["Lia de Moura", "770003", "770004"]
    );
    assert!(results["played"] == 0 && results["sandbox"].is_string());

    for (stem, own) in [("Lia", "Lia de Moura (770001)"), ("Teo", "Teo Lins Braga (770003)")] {
        let page = teacher.page(stem);
        assert!(
            page.contains(own) && page.matches("77000").count() == 1 && !page.contains("Alves"),
            "{stem}"
        );
    }
    assert!(teacher.page("Teo").contains("no_such_module"));

    teacher.runs("bots normal --games 2").shows(&["Left out: 1"]);
    assert!(teacher.reads("standings.csv").contains("Losses,Faults\r\n"));
}

#[test]
fn a_page_has_its_own_bots_prints_beside_their_turns_and_nobody_elses() {
    // On Windows, what goes to standard error may be read only after the answer.
    let stream = if cfg!(unix) { "stderr" } else { "stdout" };
    let printing =
        |word| before_attacks(&format!(r#"print("{word}", request["id"], "<script>", file=sys.{stream})"#));
    let crashing = before_attacks(r#"assert request["id"] < 4, "caio-secret""#);
    let bots =
        [("ana.py", &*printing("ana-secret")), ("bia.py", &printing("bia-secret")), ("caio.py", &crashing)];
    let Some(teacher) = Teacher::of(&bots) else { return };
    teacher.runs("bots --games 2").shows(&[]);
    for stem in ["ana", "bia", "caio"] {
        let page = teacher.page(stem);
        assert_eq!(page.matches("-secret").count(), page.matches(&format!("{stem}-secret")).count());
        assert!(page.contains("default-src 'none'") && !page.contains("<script"));
        for link in page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            assert!(page.contains(&format!("id=\"{}\"", link.strip_prefix('#').unwrap())), "{link}");
        }
        assert!(
            teacher.reads("report.html").contains(&format!(r#"<a href="students/{stem}.html">{stem}</a>"#))
        );
    }
    let page = teacher.page("ana");
    let attacks: Vec<&str> =
        page.split("<section").filter(|step| step.contains(r#""kind":"action""#)).collect();
    assert!(attacks.len() > 5);
    for step in attacks {
        assert!(
            step.contains(&format!("<pre>ana-secret {} &lt;script&gt;</pre>", between(step, "\"id\":", ","))),
            "{step}"
        );
    }
    let page = teacher.page("caio");
    let fault = step_after(&page, "stopped with an error");
    assert!(fault.contains("AssertionError: caio-secret") && fault.contains(r#""kind":"action""#), "{fault}");
}

#[test]
fn a_page_stays_small_however_much_its_bot_prints() {
    let chatty = before_attacks(r#"print("<&>" * 2000, file=sys.stderr)"#);
    let Some(teacher) = Teacher::of(&[("ana.py", &chatty)]) else { return };
    teacher.runs("bots normal --games 6").shows(&[]);
    assert!(teacher.page("ana").contains("&lt;&amp;&gt;") && teacher.pages()["ana.html"].len() < 550_000);
}

#[test]
fn a_bug_planted_in_the_starter_is_named_too() {
    let Some(teacher) = Teacher::of(&[]) else { return };
    Client::start_in(teacher.0.path(), "--lang en starter python start").finish().shows(&[]);
    let starter = fs::read_to_string(teacher.path("start/bot.py")).unwrap();
    let reversed = changed(&starter, r#"[one["element"]] == other["#, r#"[other["element"]] == one["#);
    let restless = changed(&starter, "or beats(foe, mine)", "or beats(mine, foe)");
    for (stem, code) in [("sound", starter), ("reversed", reversed), ("restless", restless)] {
        teacher.writes(&format!("bots/{stem}.py"), &code);
    }
    teacher.runs("bots hard --games 10").shows(&[]);
    teacher.finds_each_bugs_habit();
}
