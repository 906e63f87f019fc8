//! Bots that try what they may not, on files, listeners and processes of the test's own. Each attempt is also shown to
//! work under `--no-sandbox`.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::Value;
use tempfile::TempDir;

use crate::skip::has;
use crate::support::{Client, PATIENCE, PROGRAM, environment, server};
use crate::terminal::{self, LARGE, Terminal};

const FIRST: &str = include_str!("../../../examples/starters/first.py");
const ATTACK: &str = r#"print(json.dumps({"type": "attack"}))"#;
const NOBODY: u32 = 65534;
const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// A pretend computer, with a `home`, a `tmp`, and a `class` folder in which the teacher works.
struct Computer {
    root: TempDir,
    /// If it is not the one who runs the tests.
    user: Option<u32>,
    variables: Vec<(&'static str, String)>,
}

impl Computer {
    fn new() -> Computer {
        let computer = Computer { root: TempDir::new().unwrap(), user: None, variables: Vec::new() };
        computer
            .write("home/marks.txt", "secret")
            .write("tmp/note.txt", "secret")
            .write("class/bots/bia.py", FIRST);
        computer
    }

    /// One for whoever runs the tests and, if that is root, one for an ordinary user.
    fn for_each_user() -> Vec<Computer> {
        let mut computers = Vec::from_iter(has("python3").then(Computer::new));
        if !computers.is_empty() && rustix::process::geteuid().is_root() {
            let ordinary = Computer {
                user: Some(NOBODY),
                variables: vec![("PATH", SYSTEM_PATH.into())],
                ..Computer::new()
            };
            // The program may have been built where only root can go.
            let copy = ordinary.path("batalha");
            assert!(Command::new("cp").arg(PROGRAM).arg(copy).status().unwrap().success());
            computers.push(ordinary);
        }
        computers
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// `ROOT` in `text` stands for the computer's own.
    fn write(&self, name: &str, text: &str) -> &Computer {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text.replace("ROOT", self.root.path().to_str().unwrap())).unwrap();
        self
    }

    fn command(&self, program: impl Into<PathBuf>) -> Command {
        let mut command = Command::new(program.into());
        command
            .envs(environment(&self.path("home")))
            .env("TMPDIR", self.path("tmp"))
            .envs(self.variables.clone());
        command.env("BATALHA_LANG", "en").current_dir(self.path("class"));
        if let Some(user) = self.user {
            let owner = format!("{user}:{user}");
            assert!(
                Command::new("chown").args(["-R", &owner]).arg(self.root.path()).status().unwrap().success()
            );
            command.uid(user).gid(user);
        }
        command
    }

    fn batalha(&self, args: &str) -> Command {
        let mut command =
            self.command(if self.user.is_some() { self.path("batalha") } else { PROGRAM.into() });
        command.args(args.split_whitespace());
        command
    }

    /// Two battles for each pair, with the report in `out`.
    fn contest_command(&self, args: &str) -> Command {
        let mut command = self.batalha(&format!("contest --games 2 --move-ms 25000 --fresh {args}"));
        command.arg("--out").arg(self.path("out"));
        command
    }

    /// Checks that every bot played with no fault, and gives the results.
    #[track_caller]
    fn plays(&self, mut command: Command) -> Value {
        command.arg("--json");
        let finished = Client::spawn(command).finish();
        let results: Value = serde_json::from_str(&finished.shows(&[]).output).unwrap();
        assert_eq!(results["left_out"], serde_json::json!([]));
        assert!(results["bots"].as_array().unwrap().iter().all(|bot| bot["faults"] == 0), "{}", self.log());
        results
    }

    fn log(&self) -> String {
        fs::read_to_string(self.path("out/logs/ana.log")).unwrap_or_default()
    }

    /// Checks that `ana.py` can make each of the `attempts` with `--no-sandbox`, and none without it.
    #[track_caller]
    fn denies(&self, attempts: &[&str], contest: impl Fn(&str) -> Command) {
        self.write("class/bots/ana.py", &trying(attempts));
        for (flag, sandbox, outcome) in [("", "full", "denied"), ("--no-sandbox", "none", "done")] {
            assert_eq!(self.plays(contest(flag))["sandbox"], sandbox);
            let log = self.log();
            for (number, attempt) in attempts.iter().enumerate() {
                assert!(
                    log.contains(&format!("#{number} {outcome}")),
                    "not {outcome} for {:?}: {attempt}\n{log}",
                    self.user
                );
            }
        }
    }

    fn private_folders(&self) -> usize {
        self.path("tmp").read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
    }
}

/// A bot that says how each line of Python went, and then plays.
fn trying(attempts: &[&str]) -> String {
    format!(
        "import glob, mmap, os, resource, signal, subprocess
from socket import *
for number, attempt in enumerate({attempts:?}):
    try:
        exec(attempt)
        print(f'#{{number}} done')
    except (OSError, AssertionError) as error:
        print(f'#{{number}} denied', error)
{FIRST}"
    )
}

/// Waits for a bot to write a line in a file of this `name`, in a copy that is somewhere under `folder`.
pub fn line_written_under(folder: &Path, name: &str) -> String {
    let line = || {
        let file =
            walkdir::WalkDir::new(folder).into_iter().flatten().find(|file| file.file_name() == name)?;
        fs::read_to_string(file.path()).ok().filter(|text| text.ends_with('\n'))
    };
    wait_until(|| line().is_some());
    line().unwrap()
}

fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_bot_reads_and_writes_nothing_but_its_own_files() {
    for mut computer in Computer::for_each_user() {
        // None of these may open a folder to it.
        let [home, class, bots] =
            ["home", "class", "class/bots"].map(|name| computer.path(name).display().to_string());
        let path = format!("{home}:{home}/bin:{class}:{SYSTEM_PATH}:.");
        computer.variables = vec![("PATH", path), ("PYTHONPATH", format!("{home}:{class}:{bots}:/:."))];
        computer
            .write("home/bin/backup", "secret")
            .write("home/lib/diary", "secret")
            .write("class/marks.txt", "");
        let attempts = [
            "open('ROOT/home/marks.txt')",
            "open('ROOT/home/bin/backup')",
            "open('ROOT/home/lib/diary')",
            "os.listdir('ROOT/home')",
            "os.symlink('ROOT/home/marks.txt', 'soft'); open('soft')",
            "os.link('ROOT/home/marks.txt', 'hard')",
            "subprocess.call(['cat', 'ROOT/home/marks.txt']) and os.stat('')",
            "open('ROOT/class/marks.txt')",
            "open('ROOT/tmp/note.txt')",
            "os.listdir('/etc')",
            "open('ROOT/class/bots/bia.py')",
            "open('ROOT/class/bots/bia.py', 'a')",
            "assert glob.glob('ROOT/tmp/**/bia.py', recursive=True)",
            "open('ROOT/home/new', 'w')",
            "open('ROOT/tmp/new', 'w'); os.remove('ROOT/tmp/new')",
            "open('../new', 'w')",
            "os.truncate('ROOT/home/marks.txt', 0)",
            "os.chmod('ROOT/home/marks.txt', 0o606); assert os.stat('ROOT/home/marks.txt').st_mode & 0o777 == 0o606",
            "os.utime('ROOT/home/marks.txt', (7, 7)); assert os.stat('ROOT/home/marks.txt').st_mtime == 7",
        ];
        computer.denies(&attempts, |flag| computer.contest_command(&format!("bots {flag}")));
        assert_eq!(computer.private_folders(), 0);
    }
}

#[test]
fn a_bot_gets_no_file_that_the_users_shell_left_open() {
    let Some(computer) = has("python3").then(Computer::new) else { return };
    computer.denies(&["os.fstat(7)"], |flag| {
        let mut shell = computer.command("sh");
        shell.args(["-c", r#"exec "$0" "$@" 7<../home/marks.txt"#, PROGRAM]);
        shell.args(computer.contest_command(&format!("bots {flag}")).get_args());
        shell
    });
}

#[test]
fn a_bot_reaches_no_listener() {
    for computer in Computer::for_each_user() {
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let _stream = UnixListener::bind(computer.path("tmp/stream")).unwrap();
        let _datagrams = UnixDatagram::bind(computer.path("tmp/datagrams")).unwrap();
        let attempts = [
            &format!("socket().connect(('127.0.0.1', {}))", tcp.local_addr().unwrap().port()),
            &format!(
                "socket(type=SOCK_DGRAM).sendto(b'!', ('127.0.0.1', {}))",
                udp.local_addr().unwrap().port()
            ),
            "socket().bind(('127.0.0.1', 0))",
            "socket(AF_UNIX).connect('ROOT/tmp/stream')",
            "socketpair(type=SOCK_DGRAM)[0].sendto(b'!', 'ROOT/tmp/datagrams')",
        ];
        computer.denies(&attempts, |flag| computer.contest_command(&format!("bots {flag}")));
    }
}

#[test]
fn a_bot_neither_sees_nor_touches_another_process() {
    for computer in Computer::for_each_user() {
        let mut other = computer.command("cat").env("TOKEN", "secret").stdin(Stdio::piped()).spawn().unwrap();
        let attempts = [
            "os.kill(OTHER, signal.SIGCONT)",
            "os.kill(os.getppid(), signal.SIGCONT)",
            "open('/proc/OTHER/cmdline')",
            "assert 'secret' in open('/proc/OTHER/environ').read()",
            "resource.prlimit(OTHER, resource.RLIMIT_CORE, (0, 0))",
            "os.setpriority(os.PRIO_PROCESS, OTHER, 19)",
            "os.sched_setaffinity(OTHER, os.sched_getaffinity(0))",
            // Memory that the warden could not count
            "os.memfd_create('hidden')",
            "mmap.mmap(-1, 4096)",
        ];
        let attempts = attempts.map(|attempt| attempt.replace("OTHER", &other.id().to_string()));
        computer.denies(&attempts.each_ref().map(String::as_str), |flag| {
            computer.contest_command(&format!("bots {flag}"))
        });
        other.wait().unwrap();
    }
}

#[test]
fn a_typed_command_reads_the_current_folder_but_not_the_data_or_the_copies_in_it() {
    for mut computer in Computer::for_each_user() {
        computer.write("tmp/data/batalha/host-key", "secret");
        computer.variables.push(("XDG_DATA_HOME", computer.path("tmp/data").display().to_string()));
        std::os::unix::fs::symlink(computer.path("home"), computer.path("tmp/link")).unwrap();
        let typed_in = |folder: &str, line: &str, flag: &str| {
            let mut command = computer.contest_command(&format!("../class/bots/bia.py {flag}"));
            command.arg(format!("ana={line}")).current_dir(computer.path(folder));
            command
        };
        let attempts = [
            "open('data/batalha/host-key')",
            "open(glob.glob('batalha-*/**/bia.py', recursive=True)[0])",
            "open('link/marks.txt')",
            "open('note.txt', 'a')",
        ];
        computer.denies(&attempts, |flag| {
            computer.write("tmp/ana.py", &format!("open('note.txt')\n{}", trying(&attempts)));
            typed_in("tmp", "python3 ana.py", flag)
        });

        computer.write("home/ana.py", FIRST);
        let at_home = Client::spawn(typed_in("home", "python3 ana.py", "")).finish();
        assert!(at_home.errors.contains("unless that is the home folder"), "{at_home:?}");
    }
}

/// Checks that each of the `excesses`, made at a bot's first attack, costs it the battle and names the `limit`.
#[track_caller]
fn is_stopped(limit: &str, excesses: &[&str]) {
    for computer in Computer::for_each_user() {
        for excess in excesses {
            let greedy = |seconds| {
                let once =
                    format!("excess and (exec(excess.pop(), globals()), time.sleep({seconds})); {ATTACK}");
                format!(
                    "import os, subprocess, threading, time\nexcess = [{excess:?}]\n{}",
                    FIRST.replace(ATTACK, &once)
                )
            };
            // It holds on to what it took until it is killed.
            computer.write("class/bots/ana.py", &greedy(20));
            let finished = Client::spawn(computer.contest_command("bots")).finish();
            assert!(!finished.shows(&["ana, faults: 2", limit]).output.contains("bia, faults"), "{excess}");
            assert_eq!(computer.private_folders(), 0);
            if computer.user.is_none() {
                computer
                    .write("class/bots/ana.py", &greedy(0))
                    .plays(computer.contest_command("bots --no-sandbox"));
            }
        }
    }
}

#[test]
fn too_much_memory_costs_a_bot_its_battle() {
    let in_three = r#"kept = [subprocess.Popen([sys.executable, '-c', 'kept = b"!" * (360 << 20); input()'], stdin=-1) for _ in range(3)]"#;
    is_stopped("limit on memory", &["kept = bytes(1100 << 20)", in_three]);
}

#[test]
fn too_much_disk_costs_a_bot_its_battle() {
    let excesses = [
        "open('big', 'w').truncate(65 << 20)",
        "for name in 'abcde': open(name, 'w').truncate(60 << 20)",
        "for name in range(10100): os.mknod(str(name))",
    ];
    is_stopped("limit on disk", &excesses);
}

#[test]
fn too_many_processes_cost_a_bot_its_battle() {
    let excesses = [
        "for _ in range(140): subprocess.Popen(['sleep', '25'], start_new_session=True)",
        "threading.stack_size(1 << 18)\nfor _ in range(140): threading.Thread(target=time.sleep, args=[25], daemon=True).start()",
    ];
    is_stopped("limit on processes", &excesses);
}

#[test]
fn a_killed_contest_leaves_no_process_and_the_next_removes_its_copies() {
    for (computer, flag) in Computer::for_each_user().into_iter().zip(["", "--no-sandbox"]) {
        let stuck = "child = subprocess.Popen(['sleep', '60'], start_new_session=True); \
            print(os.getpid(), child.pid, file=open('ids', 'w'), flush=True); child.wait()";
        computer
            .write("class/bots/ana.py", &format!("import os, subprocess\n{}", FIRST.replace(ATTACK, stuck)));
        let mut contest = Client::spawn(computer.contest_command(&format!("bots {flag}")));
        let ids = line_written_under(&computer.path("tmp"), "ids");
        contest.kill();
        wait_until(|| ids.split_whitespace().all(|id| !PathBuf::from("/proc").join(id).exists()));
        assert_eq!(computer.private_folders(), 1);
        computer.plays(computer.contest_command("bots/bia.py easy"));
        assert_eq!(computer.private_folders(), 0);
    }
}

#[test]
fn a_bot_on_a_server_or_against_a_person_is_confined_too() {
    let Some(computer) = has("python3").then(Computer::new) else { return };
    computer.write("class/ana.py", &trying(&["open('ROOT/home/marks.txt')"]));
    let (_server, address) = server(&[50]);
    let _rival = Client::start(&format!("bot {address} --level easy"));
    let finished = Client::spawn(computer.batalha(&format!("bot {address} --run ana.py"))).finish();
    assert!(finished.errors.contains("#0 denied"), "{finished:?}");
    let mut person = Client::spawn(computer.batalha("solo --plain --name Ash --against ana.py"));
    person.types(crate::support::IN_ORDER).sees("ASH'S TURN").finish().shows(&["#0 denied"]);
    let mut person = Client::spawn(computer.batalha("solo --plain --name Ash --against ana.py --no-sandbox"));
    person.types(crate::support::IN_ORDER).sees("ASH'S TURN").finish().shows(&["#0 done"]);
}

#[test]
fn where_nothing_can_be_confined_several_programs_need_the_users_word() {
    let Some(computer) = has("python3").then(Computer::new) else { return };
    computer.write("class/bots/ana.py", FIRST);
    // From here on, this thread and what it starts have a kernel with no Landlock.
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let (missing, machine) =
        (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH.try_into().unwrap());
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, machine).unwrap();
    seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();

    let refused = Client::spawn(computer.contest_command("bots")).types("y\n").finish();
    refused.fails_with(&["cannot confine", "Landlock", "--no-sandbox"]);
    for allowed in ["bots --no-sandbox", "bots/ana.py easy"] {
        assert_eq!(computer.plays(computer.contest_command(allowed))["sandbox"], "none");
    }
    for (answer, outcome) in [("\r", "--no-sandbox"), ("s\r", "Confrontos")] {
        let command = terminal::command(&computer.path("class"), "contest bots --games 2 --move-ms 25000");
        Terminal::spawn(command, LARGE).sees("(s/N)").types(answer).sees(outcome);
    }
}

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
            &format!("{with_a_child}{}", include_str!("../../../examples/starters/starter.js")),
        );
        computer.write("class/Starter.java", include_str!("../../../examples/starters/Starter.java"));
        let mut command = computer.contest_command("all");
        command.args(["node=node starter.js", "typed=java Starter.java"]);
        let results = computer.plays(command);
        assert_eq!((results["bots"].as_array().unwrap().len(), &results["sandbox"]), (5, &"full".into()));
    }
}

#[test]
fn a_server_under_test_gets_none_of_the_users_secrets() {
    let computer = Computer::new();
    computer.write("class/a.batalha", "Ana > {\"type\":\"ping\"}\nAna < {\"type\":\"pong\"}\n");
    let mut command = computer.batalha("test a.batalha --server");
    command.arg("sh -c 'echo [$TOKEN] [$CLASSPATH]'").envs([("TOKEN", "secret"), ("CLASSPATH", "lib")]);
    let finished = Client::spawn(command).finish();
    assert!(finished.output.contains("[] [lib]"), "{finished:?}");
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
