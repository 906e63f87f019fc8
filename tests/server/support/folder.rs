use std::fs;
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use super::program::Exit;
use super::{Host, Peer, Program};

/// A temporary data folder, and the real program run on it.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    pub fn database(&self) -> PathBuf {
        self.0.path().join("batalha.db")
    }

    /// A server on which every attack is a normal hit.
    pub fn serve(&self) -> Program {
        self.serve_with(&[])
    }

    pub fn serve_with(&self, flags: &[&str]) -> Program {
        Program::start(&[&["--data", self.path(), "--rolls", "50"], flags].concat())
    }

    /// A host's connection to the server that has this folder.
    pub fn host(&self, server: &Program) -> Peer {
        let key = std::fs::read_to_string(self.database().with_file_name("host.key")).unwrap();
        let mut host = server.connect();
        host.send(json!({"type": "hello", "name": "Oak", "host_key": key})).skip_to("welcome");
        host
    }

    /// Runs a program that should exit without ever listening.
    #[track_caller]
    pub fn run(&self, flags: &[&str]) -> Exit {
        Program::run(&[&["--data", self.path()], flags].concat())
    }

    /// Whether any file in it, at any depth, holds these bytes.
    pub fn holds(&self, bytes: &[u8]) -> bool {
        let entries = walkdir::WalkDir::new(self.path()).into_iter().map(Result::unwrap);
        let mut files =
            entries.filter(|entry| entry.path().is_file()).map(|file| fs::read(file.path()).unwrap());
        files.any(|file| file.windows(bytes.len()).any(|window| window == bytes))
    }
}
