//! Mixed strategies.

use std::io::{self, Write};
use std::time::Duration;

use numball_core::equilibrium::{
    Equilibrium, Fraction, Kind, MixedTree, Payoffs, Symmetries, num_rational,
};
use numball_core::{Code, Fault, Rules, Status, Tree};
use numball_formats::saved::ReadError;
use numball_solver::{Error, Monitor, Resources, equilibrium};

use crate::{one_thread, small, small_with};

const _: fn(
    &Rules,
    &Resources,
    Option<Duration>,
    &dyn Monitor,
) -> Result<(Equilibrium, Payoffs), Error> = equilibrium;
const _: fn(&Equilibrium) -> Result<Payoffs, Fault> = Equilibrium::verify;
const _: fn(&Equilibrium, &Kind) -> Vec<Code> = Equilibrium::members;
const _: fn(&str) -> Result<Option<Equilibrium>, ReadError> = Equilibrium::read;
const _: fn(&Equilibrium, &mut dyn Write) -> io::Result<()> = Equilibrium::write_json;

#[test]
fn an_equilibrium_is_found_saved_and_checked() {
    let (found, payoffs) = equilibrium(&small(), &one_thread(), None, &()).unwrap();
    assert_eq!((found.status(), found.verify().as_ref()), (Status::Optimal, Ok(&payoffs)));
    let mut json = Vec::new();
    found.write_json(&mut json).unwrap();
    assert_eq!(Equilibrium::read(str::from_utf8(&json).unwrap()), Ok(Some(found.clone())));
    assert_eq!(Equilibrium::read("{}"), Ok(None));
    assert!(matches!(Equilibrium::read(r#"{"guesser": 1}"#), Err(ReadError::Malformed(_))));

    let value: Fraction = num_rational::BigRational::new(13.into(), 6.into());
    let certain = Fraction::from_integer(1.into());
    let Equilibrium { rules, symmetries, setter, guesser, lower, upper, .. } = found.clone();
    assert_eq!((&rules, &lower, &upper), (&small(), &value, &value));
    let Symmetries { symbols, places, .. } = symmetries;
    assert_eq!((symbols, places), (vec![vec![0_u8, 1, 2]], vec![vec![0_u8, 1]]));
    let Kind { example, secrets, probability, .. } = Vec::as_slice(&setter)[0].clone();
    assert_eq!((found.members(&setter[0])[0], secrets, &probability), (example, 6_u64, &certain));
    let MixedTree { tree, probability, .. } = Vec::as_slice(&guesser)[0].clone();
    assert_eq!((Tree::replay(&tree, &rules, &[]).unwrap().total, probability), (13, certain));
    let Payoffs { of_kinds, of_trees, worst, .. } = payoffs;
    assert_eq!((of_kinds, of_trees, worst), (vec![value.clone()], vec![value], vec![3_u32]));
}

#[test]
fn weights_are_a_bad_question() {
    let weighted = small_with(|spec| spec.weights = Some(vec![("12".into(), 2)]));
    assert!(matches!(equilibrium(&weighted, &one_thread(), None, &()), Err(Error::Question(_))));
}
