//! What the solver takes from its caller: a clock, a stop, a thread and a stack.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::Duration;

use numball_core::{Clue, Objective, Preset, Reply, RuleSpec, Rules, Scope, Status, Ties, Tree};
use numball_solver::{
    Compare, Error, GRACE, Heuristic, Monitor, Opponent, Puzzle, Question, ReplyCount, Resources,
    Review, Solver, Strategy, Timed, duel, equilibrium,
};

/// A clock that moves on by a step whenever it is read. With one thread, it thus shows the same times
/// on every machine. It fails if another thread asks it anything.
pub struct Clock {
    step: Duration,
    reads: AtomicU64,
    stops_at: Duration,
    owner: ThreadId,
}

impl Clock {
    pub fn new(step: Duration) -> Self {
        Self { step, reads: 0.into(), stops_at: Duration::MAX, owner: thread::current().id() }
    }

    pub fn stopping_at(self, stops_at: Duration) -> Self {
        Self { stops_at, ..self }
    }

    fn time(&self) -> Duration {
        assert_eq!(thread::current().id(), self.owner);
        self.step * self.reads.load(Relaxed) as u32
    }
}

impl Monitor for Clock {
    fn now(&self) -> Duration {
        self.reads.fetch_add(1, Relaxed);
        self.time()
    }

    fn should_stop(&self) -> bool {
        self.time() >= self.stops_at
    }
}

const TICK: Duration = Duration::from_millis(20);

fn on(threads: usize) -> Resources {
    Resources { threads: Some(threads), memory: Some(1 << 30), ..Resources::default() }
}

fn digits(length: usize, alphabet: &str) -> Rules {
    let mut spec = RuleSpec::default();
    (spec.length, spec.alphabet, spec.repeats) =
        (Some(length), Some(alphabet.into()), Some(Scope::All));
    Rules::new(spec).unwrap()
}

fn average() -> Question {
    Question { objective: Objective::Average, ..Question::default() }
}

#[test]
fn a_time_limit_is_the_sooner_of_two_and_can_be_shared() {
    let (clock, seconds) = (&Clock::new(Duration::ZERO), |count| Some(Duration::from_secs(count)));
    let ten = &Timed::new(clock, seconds(10));
    for (timed, left) in [
        (Timed::new(ten, seconds(20)), seconds(10)),
        (Timed::new(ten, seconds(3)), seconds(3)),
        (Timed::new(ten, None), seconds(10)),
        (Timed::share(ten, 0.5), seconds(5)),
        (Timed::share(clock, 0.5), None),
        (Timed::grace(ten), Some(Duration::from_secs(10) + GRACE)),
        (Timed::unlimited(ten), None),
    ] {
        assert_eq!(timed.time_left(), left);
    }
}

type Work<'a> = &'a dyn Fn(&Resources, &dyn Monitor) -> Result<(), Error>;

/// Left alone, each of these would take from many seconds to years.
#[test]
fn every_piece_of_work_ends_at_a_stop_and_at_a_deadline() {
    let (hard, huge, wide) = (&digits(4, "0-9a-c"), &digits(10, "0-9"), &digits(7, "0-9"));
    let solver = |resources: &Resources| Solver::new(hard, &[], resources).unwrap();
    let clue = |rules: &Rules| {
        let guess = rules.guess(&"0123456789"[..rules.length()]).unwrap();
        Clue { guess, reply: Reply::Pegs { strikes: 0, balls: 1 } }
    };
    let lying = |own: &Resources| Opponent::new(huge, own).with_lies(1).unwrap();
    let depth = &Question { objective: Objective::Depth, ..Question::default() };
    let works: &[(&str, Work)] = &[
        ("prepare", &|own, monitor| {
            Solver::prepare(wide, &[], &Resources { memory: Some(1 << 40), ..own.clone() }, monitor)
                .map(drop)
        }),
        ("solve", &|own, monitor| solver(own).solve(&average(), monitor).map(drop)),
        ("rank", &|own, monitor| solver(own).rank(&average(), 5, monitor).map(drop)),
        ("checkpoint", &|own, monitor| {
            solver(own).solve_saving(&average(), None, TICK, &|_| {}, monitor).map(drop)
        }),
        ("static", &|own, monitor| solver(own).static_fewest(monitor).map(drop)),
        ("compare", &|own, monitor| {
            Compare::default().run(&solver(own), monitor, &mut |_| {}).map(drop)
        }),
        ("review", &|_, monitor| Review::default().moves(huge, &[clue(huge)], monitor).map(drop)),
        ("lies", &|own, monitor| {
            Solver::solve_with_lies(&digits(4, "1-6"), &[], 1, depth, own, monitor).map(drop)
        }),
        ("equilibrium", &|own, monitor| equilibrium(hard, own, monitor).map(drop)),
        ("duel", &|own, monitor| duel(hard, Ties::Split, own, monitor).map(drop)),
        ("puzzle", &|_, monitor| Puzzle::minimal(wide, 1, monitor).map(drop)),
        ("reply count", &|_, monitor| ReplyCount::of(huge, monitor).map(drop)),
        ("secret", &|own, monitor| Opponent::new(huge, own).draw_secrets(1, monitor).map(drop)),
        ("replies", &|own, monitor| {
            Opponent::new(huge, own).replies(&[], &clue(huge).guess, monitor).map(drop)
        }),
        ("replies with lies", &|own, monitor| {
            lying(own).replies(&[], &clue(huge).guess, monitor).map(drop)
        }),
    ];
    for (name, work) in works {
        for threads in [1, 2] {
            // With several threads the clock is read seldom, so it takes longer steps.
            let clock = || Clock::new(if threads == 1 { TICK } else { GRACE });
            let (stopping, running) = (clock().stopping_at(5 * TICK), clock());
            for monitor in [&stopping as &dyn Monitor, &Timed::new(&running, Some(5 * TICK))] {
                let ended = work(&on(threads), monitor);
                assert!(matches!(ended, Ok(()) | Err(Error::Stopped)), "{name}: {ended:?}");
                assert!(monitor.must_end(), "{name} on {threads} threads was done too soon");
            }
        }
    }
}

#[test]
fn a_small_game_always_gets_its_tree_and_a_large_one_only_within_the_grace() {
    for (length, step, has_tree) in [(5, GRACE, true), (6, Duration::ZERO, true), (6, GRACE, false)]
    {
        let solver = Solver::new(&digits(length, "1-7"), &[], &on(1)).unwrap();
        let solved = solver.solve(&average(), &Timed::new(&Clock::new(step), Some(Duration::ZERO)));
        match has_tree {
            true => assert_eq!(solved.unwrap().summary.status, Status::Bounded),
            false => assert!(matches!(solved, Err(Error::Stopped))),
        }
    }
}

#[test]
fn checkpoints_are_saved_by_the_monitors_clock_on_the_callers_thread() {
    let solver = Solver::new(&Preset::Mastermind.into(), &[], &on(1)).unwrap();
    let (clock, times) = (Clock::new(TICK), Mutex::new(Vec::new()));
    let save = |_: &[u8]| times.lock().unwrap().push(clock.time());
    solver.solve_saving(&average(), None, 10 * TICK, &save, &clock).unwrap();
    let times = times.into_inner().unwrap();
    assert!(times.len() > 3, "{times:?}");
    // The last save comes at the end, whenever that is.
    let mut gaps = times[..times.len() - 1].windows(2).map(|pair| pair[1] - pair[0]);
    assert!(gaps.all(|gap| (10 * TICK..40 * TICK).contains(&gap)), "{times:?}");
}

#[test]
fn one_thread_is_the_callers_own() {
    struct Local(ThreadId);
    impl Heuristic for Local {
        fn name(&self) -> &str {
            "local"
        }

        fn cost(&self, parts: &[u64]) -> u128 {
            assert_eq!(thread::current().id(), self.0);
            parts[0].into()
        }
    }
    let solver = Solver::new(&Preset::Baseball.into(), &[], &on(1)).unwrap();
    let own = solver.follow(&Local(thread::current().id()), &average(), &()).unwrap();
    let minimax =
        solver.solve(&Question { strategy: Strategy::Minimax, ..average() }, &()).unwrap();
    assert_eq!(own.tree, minimax.tree);
}

/// A game in which a guess tells only whether it is the secret.
fn hit_or_miss(secrets: usize) -> Rules {
    Rules::from_fn(0..secrets, 0..secrets, |_, _| "miss").unwrap()
}

#[test]
fn the_deepest_tree_fits_on_a_small_stack() {
    let solve = || {
        let solver = Solver::new(&hit_or_miss(Tree::MAX_DEPTH), &[], &on(1)).unwrap();
        let lowest = |position: &Solver| Ok::<_, Error>(position.candidate_codes()[0]);
        let proved = solver.solve(&average(), &()).unwrap();
        let certified = solver.certify(&proved, &()).unwrap().summary().clone();
        [certified, solver.play_with("lowest", lowest, &average(), &()).unwrap().summary]
    };
    let summaries =
        thread::Builder::new().stack_size(512 << 10).spawn(solve).unwrap().join().unwrap();
    assert_eq!(summaries.each_ref().map(|own| own.total), [Some(500 * 501 / 2); 2]);
    assert_eq!(summaries[0].status, Status::Optimal);
}

#[test]
fn a_game_that_is_too_long_is_blamed_on_the_strategy_only_if_one_was_named() {
    let higher = Rules::from_fn(0..600, 0..600, |secret, guess| secret > guess).unwrap();
    for (rules, strategy, cause) in [
        (higher, Strategy::First, "under the strategy `first` a game takes more than 500"),
        (hit_or_miss(501), Strategy::Optimal, "these replies tell so little"),
    ] {
        let solver = Solver::new(&rules, &[], &on(1)).unwrap();
        let error = solver.solve(&Question { strategy, ..average() }, &()).unwrap_err();
        assert!(error.to_string().starts_with(cause), "{error}");
    }
}

#[test]
fn a_long_proof_tells_a_share_that_is_done() {
    #[derive(Default)]
    struct FirstShare(std::sync::OnceLock<f64>);

    impl Monitor for FirstShare {
        fn should_stop(&self) -> bool {
            self.0.get().is_some()
        }

        fn progress(&self, progress: &numball_solver::Progress) {
            progress.proved.into_iter().for_each(|share| _ = self.0.set(share));
        }
    }

    let (solver, monitor) = (Solver::new(&digits(5, "1-6"), &[], &on(1)), FirstShare::default());
    let question = Question { objective: Objective::Average, ..Question::default() };
    assert_eq!(solver.unwrap().solve(&question, &monitor).unwrap().summary.status, Status::Bounded);
    assert!((0.1..0.9).contains(monitor.0.get().unwrap()));
}
