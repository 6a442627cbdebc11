//! Measures `solve --certificate` and `check`, with the certificate in a temporary file.

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use indicatif::DecimalBytes;
use numball_core::Status;
use numball_solver::Simd;
use serde_json::Value;

use crate::common::{self, Cost};

/// An optimum whose certificate was confirmed.
pub struct Certified {
    pub size: DecimalBytes,
    /// The search and the certificate together.
    pub solve: Cost,
    pub check: Cost,
    /// The certificate, which lasts as long as this does.
    #[allow(dead_code, reason = "only one of the benchmarks reads it")]
    pub file: tempfile::TempPath,
}

/// Certifies that `optimum` is the value for `question`, and checks that within `seconds`. Both
/// commands get the flags in `resources`.
///
/// The inner error names a limit that was in the way. A refusal or another value is an outer one.
pub fn run(
    question: &str,
    resources: &str,
    optimum: u64,
    seconds: u64,
) -> Result<Result<Certified, String>> {
    let file = tempfile::NamedTempFile::new()?.into_temp_path();
    let (folder, name) = file.parent().zip(file.file_name()).context("no temporary file")?;
    let arguments = format!("{question} {resources} --certificate {}", name.display());
    let (summary, solve) = common::solve(&arguments, Simd::detect(), folder)?;
    let value = summary.proof.and_then(|proof| proof.value);
    ensure!(
        summary.status == Status::Optimal && value == Some(optimum),
        "with a certificate the value is {value:?}, and should be {optimum}"
    );
    let size = DecimalBytes(file.metadata()?.len());

    let mut command = Command::new(common::numball());
    command.arg("check").arg(&file).args(["--json", "--time-limit", &seconds.to_string()]);
    let (status, output, check) = common::measure_any(command.args(resources.split_whitespace()))?;
    let verdict: Value = serde_json::from_str(&output).context("the check printed no verdict")?;
    let lacks_memory = verdict["error"].as_str().is_some_and(|error| error.contains("--memory"));
    Ok(match status.code() {
        Some(0) if verdict["value"] != optimum => bail!("the check confirms {verdict}"),
        Some(0) if verdict["status"] == "optimal" => Ok(Certified { size, solve, check, file }),
        Some(0) => Err("the evidence does not fit in the memory".into()),
        Some(2) if lacks_memory => Err(format!("{size}, too large to check in the memory")),
        Some(3) => Err(format!("{size}, not checked within {seconds} s")),
        _ => bail!("the check ended with {status}: {}", verdict["error"]),
    })
}
