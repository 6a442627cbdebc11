import Check
import Read.Claim

/-! Turns the lemmas' names into numbers. This is not trusted: `check` is sound for any evidence. -/

open Json

/-- The numbers of a game's codes. A code's key has a digit for each of its symbols, from 1 up. -/
structure Dictionary where
  codes : Array Code
  numbers : Std.HashMap Code Nat
  symbols : List Char
  /-- For each place, the digit of each code. There are none unless all codes have one length. -/
  digits : List (Array Nat)
  byKey : Std.HashMap Nat Nat

namespace Dictionary

private def base (symbols : List Char) : Nat := symbols.length + 2

def new (game : Game) : Dictionary :=
  let codes := game.codes
  let symbols := (Std.HashSet.ofList codes.flatten).toList
  let spelled := codes.map (·.map (symbols.idxOf · + 1))
  let keys := spelled.map (·.foldr (fun digit key => digit + base symbols * key) 0)
  let length := (codes.headD []).length
  let places := if length ≤ 16 ∧ codes.all (·.length = length) then List.range length else []
  let digits := places.map fun place => (spelled.map (·.getD place 0)).toArray
  ⟨codes.toArray, .ofList codes.zipIdx, symbols, digits, .ofList keys.zipIdx⟩

def number (names : Dictionary) (code : Code) : Reading Nat :=
  names.numbers[code]?.elim (refuse s!"{quoted code} is no code that matters in this game") pure

/-- For each old place, `moves` has the new one, and pairs of an old and a new symbol. -/
@[noinline] def rename (names : Dictionary) (moves : List (Nat × List (Char × Char))) (_ : Unit) :
    Renaming := Id.run do
  let lost := names.codes.size
  let mut keys := Array.replicate lost 0
  for ((place, pairs), digits) in moves.zip names.digits do
    let worth := List.toArray <| 0 :: names.symbols.map fun symbol =>
      (names.symbols.idxOf ((pairs.lookup symbol).getD symbol) + 1) * base names.symbols ^ place
    keys := keys.mapIdx fun code key => key + worth.getD (digits.getD code 0) 0
  let forth := keys.map (names.byKey.getD · lost)
  let undo old _ (back : Array Nat) := back.setIfInBounds (forth.getD old lost) old
  return ⟨forth, lost.fold undo (.replicate lost lost)⟩

end Dictionary

private def readPairs : List Char → Option (List (Char × Char))
  | [] => some []
  | [_] => none
  | old :: new :: rest => ((old, new) :: ·) <$> readPairs rest

private def readRenaming (names : Dictionary) (json : Json) : Reading (Unit → Renaming) := do
  let fields ← json.asFields ["places", "symbols"]
  let places ← fields.get "places" (asList asNat)
  let texts ← fields.get "symbols" (asList asText)
  let permutation (text : List Char) := (readPairs (text.take 511)).filter fun pairs =>
    (pairs.map (·.1)).Nodup ∧ (pairs.map (·.1)).isPerm (pairs.map (·.2))
  let texts := if let [one] := texts then places.map fun _ => one else texts
  let symbols := texts.filterMap permutation
  unless places.isPerm (.range names.digits.length) ∧ texts.length = places.length ∧
      symbols.length = places.length do
    refuse "a renaming is no permutation of places and symbols"
  return names.rename (places.zip symbols)

private def readUse (names : Dictionary) (json : Json) : Reading Use := do
  let fields ← json.asFields ["lemma", "renaming"]
  return ⟨← fields.get "lemma" asNat, ← fields.get? "renaming" (readRenaming names)⟩

private def readAfter : Json → Reading (Nat × Code × List Char)
  | .list [.whole parent, .text guess, .text reply] => return (parent, guess, reply)
  | _ => giveUp "a lemma, a guess and a reply are expected"

/-- The lemmas of one proof. Each is given with the number of its line. -/
def readLemmas (game : Game) (names : Dictionary) (lines : List (Json × Nat)) :
    Reading (Array Lemma) := do
  let weights := Std.HashMap.ofList game.weights
  let weight (s : Nat) := weights.getD (names.codes.getD s []) 1
  let start := (List.range (game.candidates []).length).mergeSort (weight · ≥ weight ·)
  let guesses := Std.HashSet.ofList game.rules.guesses
  let mut lemmas : Array Lemma := #[]
  for (json, line) in lines do
    let (parent, lemma) ← within (fun _ => s!"line {line}") do
      let fields ← json.asFields ["after", "only", "bound", "uses", "symmetries"]
      let root : Lemma := {
        set := start, depth := 0
        bound := ← fields.get "bound" asNat
        uses := ← fields.getD "uses" (asList (readUse names)) []
        symmetries := ← fields.getD "symmetries" (asList (readRenaming names)) [] }
      if root.symmetries.length > 1000 then giveUp "a lemma has at most 1,000 symmetries"
      let only ← fields.get? "only" (asList fun code => code.asText >>= names.number)
      let some (parent, guess, reply) ← fields.get? "after" readAfter
        | if lemmas.isEmpty ∧ only.isNone then return (none, root)
          else giveUp "it follows no earlier lemma"
      let some before := lemmas[parent]? | giveUp "it follows no earlier lemma"
      unless guess ∈ names.numbers ∧ guess ∈ guesses do
        refuse s!"{quoted guess} is no guess of this game"
      let reply := game.rules.replyNamed reply
      let set := before.set.filter fun s =>
        Quick.reply game.rules (names.codes.getD s []) guess = reply ∧ only.all (s ∈ ·)
      if set.isEmpty ∨ reply = .hit then refuse "no secret fits the lemma's clues"
      return (some parent, { root with set, depth := before.depth + 1 })
    if let some parent := parent then
      let number := lemmas.size
      lemmas := lemmas.modify parent fun before => { before with uses := { number } :: before.uses }
    lemmas := lemmas.push lemma
  return lemmas
