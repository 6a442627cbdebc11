//! Trees in files: writing them, reading them back and checking what they claim.
