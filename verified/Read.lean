import Read.Evidence

/-! The lines of a certificate, in the order of `docs/certificates.md`. -/

private abbrev Lines := List (Json × Nat)

/-- What the next lines of the form `{"key":…}` hold, and the lines after them. -/
private def takeAll (key : String) (lines : Lines) : Lines × Lines :=
  let content : Json × Nat → Option (Json × Nat)
    | (.object [(own, json)], line) => if own = key then some (json, line) else none
    | _ => none
  let (taken, rest) := lines.span (content · |>.isSome)
  (taken.filterMap content, rest)

private def takeProof (name : String) : Lines → Lines × Lines
  | lines@((.object [("proof", .text own)], _) :: rest) =>
    if own = name.toList then takeAll "lemma" rest else ([], lines)
  | lines => ([], lines)

def readCertificate (bytes : ByteArray) : Reading (Claim × Evidence) := do
  let some text := String.fromUTF8? bytes | giveUp "the file is not UTF-8"
  let lines := ((text.dropPrefix '\uFEFF').trimAsciiEnd.toString.splitOn "\n").zipIdx 1
  let (first, _) :: rest ← lines.mapM fun (text, line) =>
      (·, line) <$> within (fun _ => s!"line {line}") (Json.parse text)
    | giveUp "the file is empty"
  let (moves, rest) := takeAll "move" rest
  let (worst, rest) := takeProof "worst" rest
  let (value, rest) := takeProof "value" rest
  match rest with
  | [(.object [("end", .whole count)], line)] =>
    if count ≠ line then giveUp s!"the file had {count} lines when it was written, and has {line}"
  | (_, line) :: _ => giveUp s!"line {line} is out of place"
  | [] => giveUp "the file is cut short"
  let claim ← readClaim first moves
  let names := Dictionary.new claim.game
  return (claim, ⟨← readLemmas claim.game names worst, ← readLemmas claim.game names value⟩)
