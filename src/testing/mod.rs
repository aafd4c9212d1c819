//! Code that only tests and the tooling under `tests/` use.

#[cfg(test)]
mod differential;
pub mod fuzzing;
#[cfg(test)]
pub mod seeded;
