//! The outcomes, for a person, as JSON, and as JUnit XML.

use std::path::Path;

use batalha_protocol::printable;
use batalha_words::{Lang, ScriptText};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use crate::files::Source;
use crate::outcome::{Edit, Fault, Outcome, Verdict};

/// A longer line is cut. The message that failed gets more room.
const WIDTH: usize = 160;
const WIDTH_OF_WHAT_FAILED: usize = 2000;

type Run<'a> = [(&'a Source, Outcome)];

/// Whether an earlier stage of the suite has failed. A failure then needs only one line, since it follows from that.
pub fn is_past_a_failed_stage(source: &Source, earlier: &Run<'_>) -> bool {
    let mut failed =
        earlier.iter().filter(|(other, outcome)| other.is_built_in && fault_in(outcome).is_some());
    source.is_built_in && failed.next().is_some_and(|(first, _)| first.file.parent() != source.file.parent())
}

/// What there is to say of one script as soon as it has run. One that passed needs no word.
pub fn of_one(source: &Source, outcome: &Outcome, lang: Lang) -> Option<String> {
    match &outcome.verdict {
        Verdict::Passed => None,
        Verdict::Skipped(why) => Some(format!(
            "{} {}: {}",
            lang.text(ScriptText::MarkSkipped),
            place(source, None),
            lang.text(why)
        )),
        Verdict::Failed(fault) | Verdict::Unreadable(fault) => {
            Some(format!("{} {}\n", lang.text(ScriptText::MarkFailed), in_full(source, fault, lang)))
        }
    }
}

/// What `--update` has written into a file.
pub fn of_edits(source: &Source, edits: &[&Edit], lang: Lang) -> String {
    let line = |edit: &&Edit| match edit {
        Edit::Mend { line, pattern } => format!("\n  {line}: {}", cut(pattern, WIDTH)),
        Edit::Add { step, .. } => format!("\n  + {}", cut(step, WIDTH)),
    };
    let file = cut(&source.file.to_string_lossy(), WIDTH);
    lang.text(ScriptText::ScriptUpdated(&file)) + &edits.iter().map(line).collect::<String>()
}

/// The counts for each folder and in all, and where to begin if much has failed.
pub fn summary(run: &Run<'_>, lang: Lang) -> String {
    let in_words = |run| {
        let [passed, failed, skipped] = counts(run);
        lang.text(ScriptText::Counts(passed, failed, skipped))
    };
    let (folders, mut lines) = (by_folder(run), Vec::new());
    if folders.len() > 1 {
        let width = folders.iter().map(|(folder, _)| folder.chars().count()).max().unwrap_or(0);
        lines.extend(
            folders.iter().map(|(folder, scripts)| format!("{folder:width$}  {}", in_words(scripts))),
        );
        lines.push(String::new());
    }
    let mut faults = run.iter().filter_map(|(source, outcome)| Some((source, fault_in(outcome)?)));
    if let Some((source, fault)) = faults.next() {
        // The first has scrolled away by now.
        if faults.next().is_some() {
            lines.push(lang.text(ScriptText::StartWith(&in_full(source, fault, lang))) + "\n");
        }
        lines.extend(source.is_built_in.then(|| lang.text(ScriptText::ReadTheSuite)));
    }
    lines.push(in_words(run));
    lines.join("\n")
}

pub fn as_json(run: &Run<'_>, lang: Lang) -> Value {
    let script = |(source, outcome): &(&Source, Outcome)| {
        let (result, reason) = match &outcome.verdict {
            Verdict::Passed => ("passed", None),
            Verdict::Skipped(why) => ("skipped", Some(why)),
            Verdict::Failed(fault) | Verdict::Unreadable(fault) => ("failed", Some(&fault.cause)),
        };
        let mut script = json!({"file": source.file.to_string_lossy(), "result": result});
        if let Some(line) = fault_in(outcome).and_then(|fault| fault.line).or(source.block) {
            script["line"] = line.into();
        }
        if let Some(reason) = reason {
            script["reason"] = cut(&lang.text(reason), WIDTH_OF_WHAT_FAILED).into();
        }
        script
    };
    let [passed, failed, skipped] = counts(run);
    json!({"passed": passed, "failed": failed, "skipped": skipped, "scripts": run.iter().map(script).collect::<Value>()})
}

pub fn as_junit(run: &Run<'_>, lang: Lang) -> String {
    let mut report = Report::new("batalha");
    for (folder, scripts) in by_folder(run) {
        let mut suite = TestSuite::new(folder.clone());
        for (source, outcome) in scripts {
            let mut status = TestCaseStatus::success();
            if let Some(fault) = fault_in(outcome) {
                status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                status
                    .set_message(cut(&lang.text(&fault.cause), WIDTH_OF_WHAT_FAILED))
                    .set_description(in_full(source, fault, lang));
            } else if let Verdict::Skipped(why) = &outcome.verdict {
                status = TestCaseStatus::skipped();
                status.set_message(lang.text(why));
            }
            let mut case = TestCase::new(place(source, None), status);
            case.set_classname(folder.clone()).set_time(outcome.took);
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    // It is written to memory, which cannot fail.
    report.to_string().unwrap_or_default()
}

/// 0 if none failed, 1 if any did, and 2 if one cannot be read or none ran.
pub fn exit_status(run: &Run<'_>) -> u8 {
    let [passed, failed, _] = counts(run);
    let has_unreadable = run.iter().any(|(_, outcome)| matches!(outcome.verdict, Verdict::Unreadable(_)));
    if passed + failed == 0 || has_unreadable { 2 } else { u8::from(failed > 0) }
}

fn in_full(source: &Source, fault: &Fault, lang: Lang) -> String {
    let (evidence, mut lines) = (&fault.evidence, Vec::new());
    lines.push(format!(
        "{}: {}",
        place(source, fault.line),
        cut(&lang.text(&fault.cause), WIDTH_OF_WHAT_FAILED)
    ));
    let labelled = [
        (ScriptText::LabelWhy, Some(&evidence.purpose).filter(|purpose| !purpose.is_empty())),
        (ScriptText::LabelFlags, evidence.flags.as_ref().filter(|flags| !flags.is_empty())),
        (ScriptText::LabelExpected, evidence.expected.as_ref()),
        (ScriptText::LabelCame, evidence.came.as_ref()),
    ];
    for (label, text) in labelled {
        lines
            .extend(text.map(|text| format!("  {:9} {}", lang.text(label), cut(text, WIDTH_OF_WHAT_FAILED))));
    }
    for (label, quoted) in
        [(ScriptText::LabelBefore, &evidence.conversation), (ScriptText::LabelOutput, &evidence.output)]
    {
        lines.extend((!quoted.is_empty()).then(|| format!("  {}", lang.text(label))));
        lines.extend(quoted.iter().map(|line| format!("    {}", cut(line, WIDTH))));
    }
    lines.join("\n")
}

/// Scripts and servers may be anyone's, so nothing of theirs may drive the terminal, or be forbidden in XML.
fn cut(text: &str, width: usize) -> String {
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "");
    text.char_indices().nth(width).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

fn place(source: &Source, line: Option<usize>) -> String {
    let file = cut(&source.file.to_string_lossy(), WIDTH_OF_WHAT_FAILED);
    line.or(source.block).map_or(file.clone(), |line| format!("{file}:{line}"))
}

fn fault_in(outcome: &Outcome) -> Option<&Fault> {
    if let Verdict::Failed(fault) | Verdict::Unreadable(fault) = &outcome.verdict {
        Some(fault)
    } else {
        None
    }
}

fn counts(run: &Run<'_>) -> [usize; 3] {
    let passed = run.iter().filter(|(_, outcome)| matches!(outcome.verdict, Verdict::Passed)).count();
    let failed = run.iter().filter_map(|(_, outcome)| fault_in(outcome)).count();
    [passed, failed, run.len() - passed - failed]
}

fn by_folder<'a, 'b>(run: &'a Run<'b>) -> Vec<(String, &'a Run<'b>)> {
    let folder_of = |source: &Source| {
        let folder = source.file.parent().filter(|folder| !folder.as_os_str().is_empty());
        cut(&folder.unwrap_or(Path::new(".")).to_string_lossy(), WIDTH)
    };
    let folders = run.chunk_by(|(one, _), (next, _)| one.file.parent() == next.file.parent());
    folders.map(|scripts| (folder_of(scripts[0].0), scripts)).collect()
}
