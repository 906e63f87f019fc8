//! Reading a CSV file as spreadsheets save it and people type it. Rosters and class lists are read with this.

pub mod decode;
pub mod header;
pub mod reader;
