//! What a confined program cannot reach.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Stdio;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{Computer, FIRST, SYSTEM_PATH, trying};
use crate::skip::has;
use crate::support::{Client, PROGRAM, server};
use crate::terminal::{self, LARGE, Terminal};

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
fn a_server_under_test_gets_none_of_the_users_secrets() {
    let computer = Computer::new();
    computer.write("class/a.batalha", "Ana > {\"type\":\"ping\"}\nAna < {\"type\":\"pong\"}\n");
    let mut command = computer.batalha("test a.batalha --server");
    command.arg("sh -c 'echo [$TOKEN] [$CLASSPATH]'").envs([("TOKEN", "secret"), ("CLASSPATH", "lib")]);
    let finished = Client::spawn(command).finish();
    assert!(finished.output.contains("[] [lib]"), "{finished:?}");
}
