//! Heuristic and proved optimal strategies.
