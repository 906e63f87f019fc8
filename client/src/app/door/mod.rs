//! Getting in at a server's door, as a person, a program or an onlooker.

mod class;
pub mod login;
pub mod password;
pub mod person;
mod taken_name;
