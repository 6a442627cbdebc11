//! The module's imports and its one export. No pointer comes in from outside.

#![allow(unsafe_code)]

use std::time::Duration;

use serde_json::Value;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn input_size(index: usize) -> usize;
    /// Writes as many bytes as `input_size` gives.
    fn read_input(index: usize, to: *mut u8);
    /// These two only read.
    safe fn post(kind: *const u8, kind_size: usize, json: *const u8, size: usize);
    safe fn save(name: *const u8, name_size: usize, bytes: *const u8, size: usize);
}

#[unsafe(no_mangle)]
extern "C" fn answer() {
    std::panic::set_hook(Box::new(|panic| tell("panic", &panic.to_string().into())));
    crate::answer();
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// The call is input 0, and its files follow.
pub fn input(index: usize) -> Vec<u8> {
    let mut bytes = vec![0; input_size(index)];
    // SAFETY: the vector has the input's size.
    unsafe { read_input(index, bytes.as_mut_ptr()) };
    bytes
}

/// Sends the page a message.
pub fn tell(kind: &str, body: &Value) {
    let json = body.to_string();
    post(kind.as_ptr(), kind.len(), json.as_ptr(), json.len());
}

/// Adds a file to the next answer.
pub fn give(name: &str, bytes: &[u8]) {
    save(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len());
}
