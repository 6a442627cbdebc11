//! Keyword arguments, read with errors that name the keyword.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, anyhow};
use numball_solver::Resources;
use pyo3::conversion::FromPyObjectOwned;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{Result, ensure};

/// A keyword whose value is `None` counts as not given.
#[derive(FromPyObject)]
pub struct Keywords<'py>(Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub fn any(&self, key: &str) -> Result<Option<Bound<'py, PyAny>>> {
        Ok(self.0.get_item(key)?.filter(|value| !value.is_none()))
    }

    /// `expected` says in words what the value must be.
    pub fn get<T: FromPyObjectOwned<'py>>(&self, key: &str, expected: &str) -> Result<Option<T>> {
        let Some(value) = self.any(key)? else { return Ok(None) };
        let shown = || String::from_iter(format!("{value:?}").chars().take(60));
        let read =
            value.extract().map_err(|_| anyhow!("{key} must be {expected}, not {}", shown()));
        Ok(Some(read?))
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.get(key, "a string")
    }

    pub fn is_true(&self, key: &str) -> Result<bool> {
        Ok(self.get(key, "True or False")?.unwrap_or(false))
    }

    pub fn texts(&self, key: &str) -> Result<Option<Vec<String>>> {
        self.get(key, "a list of strings")
    }

    pub fn path(&self, key: &str) -> Result<Option<PathBuf>> {
        self.get(key, "a path")
    }

    pub fn number<T: FromPyObjectOwned<'py>>(&self, key: &str) -> Result<Option<T>> {
        self.get(key, "a whole number from 0 up, and not a huge one")
    }

    /// One of the words that a setting accepts.
    pub fn word<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(
        &self,
        key: &'static str,
    ) -> Result<Option<T>> {
        Ok(self.text(key)?.map(|word| word.parse()).transpose().context(key)?)
    }

    /// The path of a file, if the keyword names one and does not hold the contents.
    pub fn file(&self, key: &str) -> Result<Option<PathBuf>> {
        Ok(self.any(key)?.and_then(|value| value.extract().ok()))
    }

    pub fn time_limit(&self) -> Result<Option<Duration>> {
        let seconds = self.get::<f64>("time_limit", "a number of seconds")?;
        let limit = seconds.map(|seconds| numball::seconds(&seconds.to_string()));
        Ok(limit.transpose().map_err(|cause| anyhow!("time_limit: {cause}"))?)
    }

    pub fn resources(&self) -> Result<Resources> {
        let mut resources = Resources::default();
        resources.threads = self.number("threads")?;
        ensure!(resources.threads != Some(0), "threads must be 1 or more");
        let memory = self.any("memory")?.map(|size| numball::bytes(&size.to_string()));
        resources.memory = memory.transpose().map_err(|cause| anyhow!("memory: {cause}"))?;
        let without = self.texts("without")?.unwrap_or_default();
        let without = without.iter().map(|name| name.parse());
        resources.without = without.collect::<std::result::Result<_, _>>().context("without")?;
        Ok(resources)
    }
}
