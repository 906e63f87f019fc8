//! Files that are damaged, too large, or lead outside the submission.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{BOT, Files, Home, patched, zip, zip_with};

/// A zip of a bot and of 70,000 bytes, which says that those are `size`.
fn zip_that_claims(size: u32) -> Vec<u8> {
    patched(zip(&[("bot.py", BOT), ("data", &[7; 70_000])]), &70_000_u32.to_le_bytes(), &size.to_le_bytes())
}

#[test]
fn a_bad_archive_costs_only_its_author() {
    let many = zip_with(&[], |zip| {
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        (0..=20_000).for_each(|number| zip.start_file(number.to_string(), stored).unwrap());
    });
    let twice = zip(&[("inner.zip", &zip(&[("bot.py", BOT)]))]);
    let files: Files<'_> = &[
        ("ana.zip", &twice),
        ("bomb.zip", &zip_that_claims(513 << 20)),
        ("code.c", &vec![b';'; 17 << 20]),
        ("deep.zip", &zip(&[("more.zip", &twice)])),
        ("escape/bot.py", BOT),
        ("escape/../zoe/bot.py", b"1 / 0"),
        ("flat_1_assignsubmission_file_/../../x.py", b""),
        // Each of these two is within the limit, but both together are not.
        ("large.zip", &zip_that_claims(300 << 20)),
        ("larger.zip", &zip_that_claims(301 << 20)),
        ("liar.zip", &zip_that_claims(10)),
        ("link/bot.py", BOT),
        ("many.zip", &many),
        (&format!("tower/{}bot.py", "a/".repeat(10_000)), BOT),
        ("zoe/bot.py", BOT),
    ];
    let download = zip_with(files, |zip| {
        zip.add_symlink("link/key", "../zoe/bot.py", SimpleFileOptions::default()).unwrap()
    });
    let Some(home) = Home::with(&[("all.zip", &download)]) else { return };
    let reasons = [
        ("bomb", "512 MiB"),
        ("code", "16 MiB of code"),
        ("deep", "more than 3 .zip"),
        ("escape", "escape/../zoe/bot.py leaves"),
        ("flat", "leaves"),
        ("larger", "512 MiB"),
        ("liar", "larger than the .zip says"),
        ("link", "link/key is a link"),
        ("many", "20000 files"),
        ("tower", "32 folders"),
    ];
    home.checks("all.zip", &["ana", "large", "zoe"], &reasons);
}

#[test]
#[cfg(unix)]
fn a_link_on_disk_is_not_followed_and_a_zipped_script_runs() {
    let script = super::after("#!/usr/bin/env python3");
    let Some(home) = Home::with(&[
        ("class/ana/bot.py", BOT),
        ("class/bia.zip", &zip(&[("play", &script)])),
        ("secret", b""),
    ]) else {
        return;
    };
    std::os::unix::fs::symlink("../../secret", home.0.path().join("class/ana/data")).unwrap();
    home.checks("class", &["bia"], &[("ana", "data is a link")]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_package_with_many_classes_costs_only_its_author() {
    let classes: String = (0..20_000).map(|number| format!("class C{number} {{}}")).collect();
    let unused = format!("package {}; {classes}", "a".repeat(1 << 20));
    let files: Files<'_> =
        &[("class/ana/Bot.java", b"void main("), ("class/ana/Util.java", unused.as_bytes())];
    let Some(home) = Home::with(files) else { return };
    let mut command = std::process::Command::new("sh");
    command.args(["-c", r#"ulimit -d 1500000; exec "$0" "$@""#, crate::support::PROGRAM]);
    crate::support::Client::spawn_in(home.0.path(), command, "contest Ana=class/ana easy --check --lang en")
        .finish()
        .shows(&["Ready to play: 1", "Left out: 1"]);
}

#[test]
fn a_download_that_was_cut_short_is_not_taken_for_a_zip_inside_it() {
    let (mut outer, inner) = (ZipWriter::new(Cursor::new(Vec::new())), zip(&[("bot.py", BOT)]));
    for name in ["ana.zip", "bia.zip"] {
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        outer.start_file(name, stored).unwrap();
        outer.write_all(&inner).unwrap();
    }
    let whole = outer.finish().unwrap().into_inner();
    let Some(home) = Home::with(&[("cut.zip", &whole[..inner.len() + 60])]) else { return };
    home.run("contest cut.zip --check").fails_with(&["cut.zip", "damaged"]);
}
