use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::Program;
use super::program::Exit;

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

    /// Runs a program that should exit without ever listening.
    #[track_caller]
    pub fn run(&self, flags: &[&str]) -> Exit {
        Program::run(&[&["--data", self.path()], flags].concat())
    }

    /// Whether any file in it holds these bytes.
    pub fn holds(&self, bytes: &[u8]) -> bool {
        let mut files =
            fs::read_dir(self.path()).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
        files.any(|file| file.windows(bytes.len()).any(|window| window == bytes))
    }
}
