//! The styles and scripts inside a page, and the security policy that allows no others.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

macro_rules! asset {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $path))
    };
}

pub const FRAGMENT_STYLE: &str = asset!("styles/fragment.css");

const PAGE_STYLE: &str = asset!("styles/page.css");
const TREE_STYLES: &[&str] = &[
    PAGE_STYLE,
    asset!("styles/tree.css"),
    asset!("styles/moves.css"),
    asset!("styles/tiles.css"),
    asset!("styles/outline.css"),
    asset!("styles/crib.css"),
];

/// Each module comes after those that it imports.
const PAGE_SCRIPTS: &[&str] = &[
    asset!("scripts/parts.js"),
    asset!("scripts/korean.js"),
    asset!("scripts/language.js"),
    asset!("scripts/views.js"),
];
const TREE_SCRIPTS: &[&str] = &[
    asset!("scripts/tree.js"),
    asset!("scripts/moves.js"),
    asset!("scripts/outline.js"),
    asset!("scripts/address.js"),
    asset!("scripts/taps.js"),
    asset!("scripts/picker.js"),
    asset!("scripts/boards.js"),
    asset!("scripts/play.js"),
    asset!("scripts/search.js"),
    asset!("scripts/paper.js"),
    asset!("scripts/crib.js"),
    asset!("scripts/main.js"),
];

pub struct Assets {
    pub style: String,
    pub script: Option<String>,
}

impl Assets {
    pub fn of_still_page() -> Self {
        Self { style: join(&[PAGE_STYLE]), script: None }
    }

    pub fn of_report() -> Self {
        let scripts = [PAGE_SCRIPTS, &[asset!("scripts/report.js")]].concat();
        Self { script: Some(join(&scripts)), ..Self::of_still_page() }
    }

    pub fn of_tree() -> Self {
        Self {
            style: join(TREE_STYLES),
            script: Some(join(&[PAGE_SCRIPTS, TREE_SCRIPTS].concat())),
        }
    }

    /// The Content-Security-Policy. The one image that it allows for is the page's empty icon.
    pub fn policy(&self) -> String {
        let script = self.script.as_deref().map_or("'none'".into(), hash);
        format!(
            "default-src 'none'; style-src {}; script-src {script}; img-src data:; \
             base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
            hash(&self.style)
        )
    }
}

/// Makes one file of several. Modules then share a scope, so their imports are left out. Line ends
/// become `\n`, as they do in a browser before it checks the hash.
fn join(files: &[&str]) -> String {
    let (mut joined, mut in_import) = (String::new(), false);
    for line in files.iter().flat_map(|file| file.lines()) {
        if in_import || line.starts_with("import ") {
            in_import = !line.ends_with(';');
        } else {
            joined.extend([line, "\n"]);
        }
    }
    joined
}

fn hash(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}
