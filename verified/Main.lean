import Words

/-! The program `numball-verified`. It exits with 0 only if `check` accepts the claim. -/

def usage : String := "\
Confirms the claim of a certificate that `numball solve --certificate` wrote, by a checker that is
proved sound.

Usage: numball-verified FILE"

def largestFile : Nat := 256 * 2 ^ 20

def confirmed (bytes : ByteArray) : Reading Claim := do
  if bytes.size > largestFile then giveUp "a file of more than 256 MiB is not covered"
  let (claim, evidence) ← readCertificate bytes
  (check claim evidence).mapError (·.stop claim.game)
  return claim

def run : List String → IO (Reading String)
  | ["--help"] | ["-h"] => return .ok usage
  | [path] => do
    let read := IO.FS.withFile path .read (·.read (largestFile + 1).toUSize)
    match ← read.toBaseIO with
    | .ok bytes => return Claim.words <$> confirmed bytes
    | .error cause =>
      return giveUp s!"cannot read {quoted path.toList}: {(toString cause).takeWhile (· != '\n')}"
  | _ => return giveUp s!"name one certificate\n\n{usage}"

def main (arguments : List String) : IO UInt32 := do
  match ← run arguments with
  | .ok words => IO.println words; return 0
  | .error (.refused cause) => IO.eprintln s!"not confirmed: {cause}"; return 1
  | .error (.unchecked cause) => IO.eprintln s!"error: {cause}"; return 2
