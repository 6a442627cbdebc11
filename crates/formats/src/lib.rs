//! Reads and writes numball's files. [`input`] reads what people write: logs, lists, tables and
//! rule files. [`saved`] writes trees and mixes, and reads them back.

pub mod input;
pub mod saved;
