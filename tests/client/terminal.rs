//! Runs the program in a real pseudo-terminal, and reads its screen as a person would.

use std::io::Write;
use std::path::Path;
use std::sync::mpsc::Receiver;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{PATIENCE, environment, read_in_background};

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    _pty: Box<dyn MasterPty + Send>,
}

impl Terminal {
    /// Starts `batalha ARGS` on a screen of 80×24.
    pub fn start(home: &Path, args: &str) -> Terminal {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_batalha"));
        command.args(args.split_whitespace());
        command.cwd(home);
        command.env("TERM", "xterm-256color");
        environment(home).into_iter().for_each(|(name, value)| command.env(name, value));
        Terminal {
            child: pty.slave.spawn_command(command).unwrap(),
            keyboard: pty.master.take_writer().unwrap(),
            chunks: read_in_background(pty.master.try_clone_reader().unwrap()),
            emulator: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            _pty: pty.master,
        }
    }

    pub fn types(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until `text` is on the screen.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Terminal {
        while !self.screen().contains(text) {
            let Ok(chunk) = self.chunks.recv_timeout(PATIENCE) else {
                panic!("no {text:?} on:\n{}", self.screen())
            };
            self.emulator.process(&chunk);
        }
        self
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
