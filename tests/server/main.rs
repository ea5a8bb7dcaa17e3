//! Behaviour, tested through the real binary. One test program, so that it is linked once.

mod examples;
mod hosted;
mod kritik;
mod library;
mod merge;
mod odd_definitions;
mod support;
mod write_path;
