//! Honest bots work when they are confined.

use std::fs;

use super::{ATTACK, Computer, FIRST, SYSTEM_PATH};
use crate::skip::has;
use crate::support::Client;

#[test]
fn python_runs_from_the_system_or_from_the_home_folder_with_an_installed_package() {
    let honest =
        "import getpass, installed, multiprocessing, os, random, shutil, statistics, subprocess, tempfile
shutil.copy2(__file__, tempfile.mkdtemp()); getpass.getuser(); open(os.path.expanduser('~/notes'), 'w')
open('/dev/stdin'); open('/dev/stderr', 'w'); open(os.devnull, 'w')
subprocess.run(['python3', '-c', 'import installed'], check=True)\n";
    for mut computer in Computer::for_each_user() {
        computer.write("class/bots/ana.py", &format!("{honest}{FIRST}"));
        let python = |program: &str, args: &[&str]| {
            let output = computer.command(program).env("PATH", SYSTEM_PATH).args(args).output().unwrap();
            String::from_utf8(output.stdout).unwrap().trim().to_owned()
        };
        let venv = computer.path("home/course").display().to_string();
        python("python3", &["-m", "venv", "--without-pip", &venv]);
        let in_venv =
            python(&format!("{venv}/bin/python3"), &["-c", "import site; print(site.getsitepackages()[0])"]);
        let of_user = python("python3", &["-m", "site", "--user-site"]);
        // A shim finds its Python by way of the home folder, as pyenv's does.
        computer
            .write("home/.manager/shims/python3", "#!/bin/sh\nexec \"$HOME/course/bin/python3\" \"$@\"\n");
        let shims = computer.path("home/.manager/shims").display().to_string();
        python("chmod", &["+x", &format!("{shims}/python3")]);

        for (first_on_path, packages) in
            [("/bin", &of_user), (&format!("{venv}/bin"), &in_venv), (&shims, &in_venv)]
        {
            let path = if first_on_path == "/bin" {
                SYSTEM_PATH.into()
            } else {
                format!("{first_on_path}:{SYSTEM_PATH}")
            };
            computer.variables = vec![("PATH", path)];
            computer.write(&format!("{packages}/installed.py"), "");
            let mut command = computer.contest_command("bots/ana.py");
            command.arg("typed=python3 bots/ana.py");
            assert_eq!(computer.plays(command)["sandbox"], "full");
        }
    }
}

#[test]
fn node_java_and_cpp_run_confined() {
    if !(has("node") && has("javac") && has("g++")) {
        return;
    }
    for computer in Computer::for_each_user() {
        for language in ["js", "java", "cpp"] {
            Client::spawn(computer.batalha(&format!("starter {language} all/{language}")))
                .finish()
                .shows(&[]);
        }
        let with_a_child = "require('child_process').execSync('node -v');\n";
        computer.write(
            "class/starter.js",
            &format!("{with_a_child}{}", include_str!("../../../../examples/starters/starter.js")),
        );
        computer.write("class/Starter.java", include_str!("../../../../examples/starters/Starter.java"));
        let mut command = computer.contest_command("all");
        command.args(["node=node starter.js", "typed=java Starter.java"]);
        let results = computer.plays(command);
        assert_eq!((results["bots"].as_array().unwrap().len(), &results["sandbox"]), (5, &"full".into()));
    }
}

#[test]
fn each_print_is_kept_with_its_own_answer_and_names_no_copy() {
    let Some(computer) = has("python3").then(Computer::new) else { return };
    // It answers at once after each print, and crashes at its tenth attack.
    let code = "attacks.append(0); 1 / (10 - len(attacks)); \
        print(len(attacks), file=sys.stderr); print(json.dumps({'type': 'attack'}) + ' ' * len(attacks))";
    computer.write("class/bots/ana.py", &format!("attacks = []\n{}", FIRST.replace(ATTACK, code)));
    Client::spawn(computer.contest_command("bots")).finish().shows(&[r#"File "ana.py", line 11"#]);
    let journal = fs::read_to_string(computer.path("out/results.jsonl")).unwrap();
    for attack in 1..10 {
        let answer = format!(r#"{{\"type\": \"attack\"}}{}"#, " ".repeat(attack));
        assert!(journal.contains(&format!(r#""printed":"{attack}","answer":"{answer}""#)), "{journal}");
    }
}
