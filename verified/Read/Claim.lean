import Std.Data.HashMap
import Check.Replay
import Read.Rules

/-! The claim of a certificate: its first line, and its tree. This is trusted. -/

open Json

deriving instance Hashable for Reply

/-- The tree as a strategy. Each move is given with the number of its line. -/
private def readMoves (game : Game) (moves : List (Json × Nat)) : Reading Strategy := do
  let mut guesses : Std.HashMap Clues Code := {}
  -- For each move: what was played before it, the candidates there, and its guess.
  let mut earlier : Array (Clues × List Code × Code) := #[]
  for (json, line) in moves do
    let (played, candidates, guess) ← within (fun _ => s!"line {line}") do
      let move ← json.asFields ["parent", "reply", "guess"]
      let guess ← move.get "guess" asText
      let (played, candidates) ← match ← move.get? "parent" asNat, ← move.get? "reply" asText with
        | none, none => pure ([], game.candidates [])
        | some parent, some reply =>
          let some (played, candidates, last) := earlier[parent]?
            | refuse "the move follows no earlier one"
          let reply := game.rules.replyNamed reply
          pure (played ++ [(last, reply)], candidates.filter (game.rules.reply · last = reply))
        | _, _ => giveUp "`parent` and `reply` go together"
      if played ∈ guesses then giveUp "the tree has two moves for one reply"
      if candidates.isEmpty ∨ played.length ≥ maxDepth then refuse "the move cannot be reached"
      return (played, candidates, guess)
    guesses := guesses.insert played guess
    earlier := earlier.push (played, candidates, guess)
  return (guesses[·]?)

private def readTree (summary : Fields) (strategy : Strategy) : Reading (Option Tree) := do
  let firstGuess ← summary.get? "first_guess" asText
  match ← summary.get? "total" asNat, ← summary.get? "worst" asNat, ← summary.get? "value" asNat,
    ← summary.get? "histogram" (asList asNat), ← summary.get? "average" asRat with
  | some total, some worst, some value, some histogram, some average =>
    return some { strategy, firstGuess, total, worst, value, histogram, average }
  | none, none, none, none, none =>
    if firstGuess.isSome ∨ (strategy []).isSome then refuse "the summary lacks the tree's figures"
    return none
  | _, _, _, _, _ => refuse "the summary lacks some of the tree's figures"

/-- A list that may be missing, but not empty. -/
private def readSome {α} (summary : Fields) (key : String) (read : Json → Reading α) :
    Reading (List α) := summary.getD key (default := []) fun json => do
  let all ← json.asList read
  if all.isEmpty then giveUp "the list is empty"
  return all

/-- The objective, and the most guesses that a game may take. -/
private def readQuestion (summary : Fields) : Reading (Objective × Option Nat) := do
  let maxGuesses ← summary.get? "max_guesses" asNat
  let rival ← readSome summary "rival" asNat
  let draw ← summary.get? "ties" (asOneOf [("second", 0), ("split", 1), ("first", 2)])
  let objective ← summary.get "objective" <| asOneOf [
    ("average", some .average), ("worst", some .worst), ("depth", some .depth),
    ("last", some .last), ("within", maxGuesses.map Objective.within),
    ("race", some (.race rival (draw.getD 1)))]
  match objective with
  | none => refuse "`within` needs `max_guesses`"
  | some race@(.race ..) =>
    if rival.sum = 0 then refuse "a race needs a rival" else return (race, maxGuesses)
  | some objective =>
    if rival ≠ [] ∨ draw.isSome then refuse "only a race has a rival and ties"
    return (objective, if objective matches .within _ then none else maxGuesses)

private def readOpening (summary : Fields) : Reading (List Code) := do
  let first ← summary.get? "fixed_first" asText
  let opening ← readSome summary "opening" asText
  if opening.isEmpty then return first.toList
  unless opening.head? = first do refuse "`opening` must begin with `fixed_first`"
  return opening

def statuses : List (String × Status) :=
  [("optimal", .optimal), ("bounded", .bounded), ("unknown", .unknown), ("infeasible", .infeasible)]

/-- Refuses a game that is empty or too large, and a question that makes no sense for it. -/
private def vet (game : Game) (objective : Objective) : Reading Unit := do
  let secrets := (game.candidates []).length
  let guesses := game.rules.guesses
  if secrets = 0 then refuse "no secret fits the rules and the clues"
  if secrets * max secrets (if game.consistent then 0 else guesses.length) > 2 ^ 30 then
    giveUp "a game with more than 2^30 pairs of a secret and a guess is not covered"
  let guesses := if game.consistent then game.candidates [] else guesses
  if game.opening.length > maxDepth ∨ game.opening.any (· ∉ guesses) then
    refuse "the opening cannot be played"
  if let .race rival _ := objective then
    if rival.sum * max 1 (game.total fun _ => 1) ≥ 2 ^ 61 then refuse "the rival has too many games"

def readClaim (first : Json) (moves : List (Json × Nat)) : Reading Claim := do
  let inLineOne {α} : Reading α → Reading α := within fun _ => "line 1"
  let (summary, claim) ← inLineOne do
    if let .object fields := first then
      let version ← Fields.get ⟨fields⟩ "version" asNat
      if version ≠ 1 then
        giveUp s!"the file has format version {version}, and this program reads version 1"
    let fields ← first.asFields ["version", "name", "rules", "clues", "summary"]
    let summary ← fields.get "summary" <| asFields ["secrets", "total", "worst", "average",
      "histogram", "first_guess", "strategy", "status", "objective", "value", "bound",
      "worst_bound", "rival", "ties", "max_guesses", "fixed_first", "opening"]
    -- These two mean nothing to the check, and are never shown.
    discard <| fields.get? "name" asText *> summary.get "strategy" asText
    let game := { ← readGame fields with opening := ← readOpening summary }
    let (objective, maxGuesses) ← readQuestion summary
    vet game objective
    let claim : Claim := {
      game, objective, maxGuesses, tree := none
      secrets := ← summary.get "secrets" asNat
      status := ← summary.get "status" (asOneOf statuses)
      bound := ← summary.get? "bound" asNat
      worstBound := ← summary.get? "worst_bound" asNat }
    return (summary, claim)
  let tree ← inLineOne (readTree summary (← readMoves claim.game moves))
  let { identify, clues, .. } := claim.game
  if tree.isNone ∧ claim.secrets = 1 ∧ (identify ∨ clues.any (·.2 = .hit)) then
    refuse "the game is over at the start, and the summary lacks its figures"
  return { claim with tree }
