//! A [`Document`](crate::Document) in each medium.
//!
//! A renderer is a `match` over the kinds of block, and one function `escape` through which all text
//! passes, since any of it may come from a user's file.

mod assets;
pub mod html;
pub mod latex;
pub mod markdown;
pub mod page;
pub mod svg;
pub mod terminal;

#[cfg(test)]
mod tests;
