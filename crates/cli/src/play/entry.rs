//! What a line from the player asks for.

/// Lists the commands, with `/` before each word that would otherwise be played.
pub fn reminder(is_move: impl Fn(&str) -> bool) -> String {
    let typed = |word| if is_move(word) { format!("/{word}") } else { word.to_owned() };
    let [others @ .., last] = ["hint", "undo", "left", "log", "help", "quit"].map(typed);
    format!("You can also type {} or {last}.", others.join(", "))
}

pub const HELP: &str = "\
hint          the best guess, or the replies that are possible
undo          take back the last turn
left          the candidates that are left
log           the turns so far
fix N REPLY   change your reply of turn N, when numball guesses
quit          give up, as Ctrl-D does
If one of these words is also a code or a reply of the game, put / before it: /hint.";

#[derive(Clone, Copy)]
pub enum Entry<'a> {
    /// A guess or a reply.
    Play(&'a str),
    /// A turn's number and its new reply.
    Fix(&'a str),
    Hint,
    Undo,
    Left,
    Log,
    Help,
    Quit,
    Nothing,
}

impl<'a> Entry<'a> {
    /// A line for which `is_move` holds is played, even if it is also a command's word.
    pub fn read(line: &'a str, is_move: impl Fn(&str) -> bool) -> Self {
        let line = line.trim();
        if is_move(line) {
            return Self::Play(line);
        }
        let command = line.strip_prefix(['/', ':']).unwrap_or(line);
        let (word, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        match (word.to_lowercase().as_str(), rest) {
            ("fix" | "수정", _) => Self::Fix(rest.trim()),
            ("hint" | "힌트", "") => Self::Hint,
            ("undo" | "back" | "취소", "") => Self::Undo,
            ("left" | "list" | "후보", "") => Self::Left,
            ("log" | "history" | "기록", "") => Self::Log,
            ("help" | "?" | "도움말", "") => Self::Help,
            ("quit" | "exit" | "q" | "종료", "") => Self::Quit,
            _ if line.is_empty() => Self::Nothing,
            _ if line.starts_with("# ") => Self::Nothing,
            _ => Self::Play(line),
        }
    }
}
