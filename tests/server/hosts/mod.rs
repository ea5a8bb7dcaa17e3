//! Living in an agent's host: `setup`, and the hooks that it installs.

mod answers;
mod hooks;
mod roots;
mod setup;
mod slips;
