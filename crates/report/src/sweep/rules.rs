//! The rules that a row carries.

use numball_core::Preset;
use numball_formats::input::Variant;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// The most bytes of one list or table in a row of JSON. Wordle's lists fit.
pub const ROOM_IN_JSON: usize = 1_000_000;

/// The same for CSV. With it, three lists fit the 32,767 characters of a spreadsheet's cell.
pub const ROOM_IN_CSV: usize = 10_000;

/// The rules as a saved tree holds them; for a combination that is no game, as far as they were
/// stated. A list or a table over `room` bytes gives way to its file and a checksum of its contents.
pub fn json(variant: &Variant, room: usize) -> Value {
    let settings = &variant.settings;
    let mut rules = match &variant.rules {
        Ok(rules) => json!(rules.spec()),
        Err(_) => {
            json!(settings.spec.clone().or(settings.preset.unwrap_or(Preset::Baseball).spec()))
        }
    };
    for (key, file) in [
        ("secrets", settings.secrets.as_ref().and_then(|own| own.file())),
        ("guess-list", settings.guess_list.as_ref().and_then(|own| own.file())),
        ("weights", settings.weights.as_ref().and_then(|own| own.file())),
        ("table", settings.table.as_ref().and_then(|own| own.file())),
    ] {
        let file = file.as_ref().map(|path| path.to_string_lossy());
        match rules.get(key).map(Value::to_string) {
            Some(text) if text.len() > room => {
                rules[key] =
                    json!({ "file": file, "sha256": format!("{:x}", Sha256::digest(text)) });
            }
            None if file.is_some() && variant.rules.is_err() => {
                rules[key] = json!({ "file": file })
            }
            _ => {}
        }
    }
    rules
}
