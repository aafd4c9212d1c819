//! Bytes to text that a model can read.
