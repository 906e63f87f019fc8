//! What `--out` holds: the teacher's report, a page for each student, spreadsheets, logs and replays.

pub mod files;
mod html;
mod parts;
mod review;
mod student;
mod viewer;
