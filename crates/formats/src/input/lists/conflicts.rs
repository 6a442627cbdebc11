//! Settings that a list of secrets contradicts. Nothing says which of the two is meant.

use numball_core::{RuleSpec, Rules, Scope, say};

use crate::input::InputError;

/// Refuses the first secret of `listed` that the `stated` settings rule out.
pub fn check_settings(stated: &RuleSpec, listed: &Rules) -> Result<(), InputError> {
    let limits = |scope: Option<Scope>| scope.is_some_and(|own| own != Scope::All);
    let symbols = stated.alphabet.clone().map(|alphabet| {
        Rules::new(RuleSpec { length: Some(1), alphabet: Some(alphabet), ..RuleSpec::default() })
    });
    let symbols = symbols.transpose().map_err(InputError::new)?;
    for secret in listed.secrets().map(|code| listed.spell(&code)) {
        let repeats = secret.char_indices().any(|(at, symbol)| secret[..at].contains(symbol));
        let lacks = |all: &Rules| secret.chars().any(|own| all.secret(&own.to_string()).is_err());
        let settings = [
            ("length", stated.length.is_some_and(|length| length != listed.length())),
            ("alphabet", symbols.as_ref().is_some_and(lacks)),
            ("repeats", limits(stated.repeats) && repeats),
            ("leading-zero", limits(stated.leading_zero) && secret.starts_with('0')),
        ];
        if let Some((key, _)) = settings.into_iter().find(|&(_, is_broken)| is_broken) {
            return Err(InputError::new(say!(
                "the setting `{key}` rules out the listed secret `{secret}`; take such codes out \
                 of the list, or leave that setting out",
                key,
                secret
            )));
        }
    }
    Ok(())
}
