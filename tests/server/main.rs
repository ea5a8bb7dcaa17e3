//! Behaviour, tested through the real binary. One test program, so that it is linked once.

mod hosted;
mod merge;
mod support;
mod write_path;
