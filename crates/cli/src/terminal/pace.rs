//! Estimates the rest of some work from how its share that is done has grown.

use std::time::Duration;

/// Each share so far, and when it was reached.
#[derive(Default)]
pub struct Pace(Vec<(Duration, f64)>);

impl Pace {
    /// The time still needed, if `share` is done `now`. It goes by the later half of the time, since
    /// a proof that goes on from a checkpoint begins with a leap.
    pub fn rest(&mut self, now: Duration, share: f64) -> Option<Duration> {
        self.0.retain(|&(_, earlier)| earlier <= share);
        if self.0.last().is_none_or(|&(_, last)| last < share) {
            self.0.push((now, share));
        }
        let &(then, earlier) = self.0.iter().rfind(|&&(then, _)| then <= now / 2)?;
        let seconds = (now - then).as_secs_f64() * (1.0 - share) / (share - earlier);
        Duration::try_from_secs_f64(seconds).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rest_follows_the_later_half() {
        let mut pace = Pace::default();
        let steps = [(1, 0.5, None), (2, 0.5, None), (10, 0.625, Some(27)), (20, 0.75, Some(20))];
        for (now, share, rest) in steps {
            assert_eq!(pace.rest(Duration::from_secs(now), share), rest.map(Duration::from_secs));
        }
    }
}
