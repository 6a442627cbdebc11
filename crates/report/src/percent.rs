//! Shares in percent, rounded so that they claim no more than is true. The caller adds the sign.

/// A share to so many decimals. Only the whole is rounded to 100.
pub fn nearest(share: f64, decimals: u8) -> String {
    let most = if share < 1.0 { 100.0 - 0.1_f64.powi(decimals.into()) } else { f64::INFINITY };
    format!("{:.*}", usize::from(decimals), (100.0 * share).min(most))
}

/// An upper bound of `part` in `all` to two decimals. It is rounded up, so that it stays true.
pub fn at_most(part: u64, all: u128) -> String {
    let hundredths = (10_000 * u128::from(part)).div_ceil(all.max(1));
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_is_100() {
        let rows =
            [(0.99999, 2, "99.99"), (0.99999, 1, "99.9"), (1.0, 1, "100.0"), (0.55994, 2, "55.99")];
        for (share, decimals, expected) in rows {
            assert_eq!(nearest(share, decimals), expected);
        }
    }

    #[test]
    fn an_upper_bound_is_rounded_up() {
        let rows =
            [(55_994, "56.00"), (55_990, "55.99"), (1, "0.01"), (0, "0.00"), (100_000, "100.00")];
        for (part, expected) in rows {
            assert_eq!(at_most(part, 100_000), expected);
        }
    }
}
