//! What a bot may use up, and what it may leave behind.

use std::path::PathBuf;

use super::{ATTACK, Computer, FIRST, line_written_under, wait_until};
use crate::support::Client;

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
