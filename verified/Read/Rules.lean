import Std.Data.HashSet
import Statement
import Read.Json

/-! The game that a claim states. This is trusted. -/

open Json

def hasDuplicate {α : Type} [BEq α] [Hashable α] (items : List α) : Bool :=
  (Std.HashSet.ofList items).size < items.length

/-- Unicode's white space. -/
private def isSpace (c : Char) : Bool :=
  [(9, 13), (32, 32), (0x85, 0x85), (0xA0, 0xA0), (0x1680, 0x1680), (0x2000, 0x200A),
    (0x2028, 0x2029), (0x202F, 0x202F), (0x205F, 0x205F), (0x3000, 0x3000)].any
    fun (low, high) => low ≤ c.toNat ∧ c.toNat ≤ high

private def trimmed (text : List Char) : List Char :=
  ((text.dropWhile isSpace).reverse.dropWhile isSpace).reverse

private def expandRanges : List Char → Reading (List Char)
  | first :: '-' :: last :: rest => do
    unless first ≤ last ∧ last.toNat - first.toNat < 255 do giveUp "a range has 1 to 255 symbols"
    let range := List.range' first.toNat (last.toNat + 1 - first.toNat)
    return (range.filter (·.isValidChar)).map .ofNat ++ (← expandRanges rest)
  | symbol :: rest => (symbol :: ·) <$> expandRanges rest
  | [] => return []

private def readAlphabet (json : Json) : Reading (List Char) := do
  let text := trimmed (← json.asText)
  if text.length > 2000 then giveUp "it is too long"
  let symbols ← expandRanges (text.filter (· ∉ ['\uFE0E', '\uFE0F']))
  if symbols.length > 255 ∨ hasDuplicate symbols then
    giveUp "an alphabet has up to 255 different symbols"
  return symbols

def scopes : List (String × Scope) := [("none", .none), ("guesses", .guesses), ("all", .all)]

def feedbacks : List (String × Feedback) :=
  [("multiset", .multiset), ("per-guess", .perGuess), ("per-secret", .perSecret),
    ("all-pairs", .allPairs), ("exact-only", .exactOnly), ("shared-only", .sharedOnly),
    ("positional", .positional)]

private def readFeedback (rules : Fields) := rules.getD "feedback" (asOneOf feedbacks) .multiset

private def readGenerated (rules : Fields) : Reading Rules := do
  let length := (← rules.get? "length" asNat).getD 3
  let alphabet := (← rules.get? "alphabet" readAlphabet).getD "123456789".toList
  let guessAlphabet := (← rules.get? "guess-alphabet" readAlphabet).getD alphabet
  unless 1 ≤ length ∧ length ≤ 15 ∧ alphabet.all (· ∈ guessAlphabet) do
    giveUp "a code has 1 to 15 symbols, all of which a guess may use"
  if guessAlphabet.length ^ length > 2 ^ 22 then
    giveUp "a game with more than 2^22 codes, counted with repeats, is not covered"
  return .generated length alphabet guessAlphabet
    ((← rules.get? "repeats" (asOneOf scopes)).getD .none)
    ((← rules.get? "leading-zero" (asOneOf scopes)).getD .all) (← readFeedback rules)

/-- A list of one or more different texts. -/
private def readNames (json : Json) : Reading (List Code) := do
  let names ← json.asList asText
  if names.isEmpty ∨ hasDuplicate names then giveUp "the list is empty, or has a name twice"
  return names

private def readListed (rules : Fields) : Reading Rules := do
  let secrets ← rules.get "secrets" readNames
  let guessList := (← rules.get? "guess-list" readNames).getD []
  let length := (secrets.headD []).length
  unless 1 ≤ length ∧ length ≤ 15 ∧ (secrets ++ guessList).all (·.length = length) do
    giveUp "the listed codes need one length, from 1 to 15"
  let codes := Std.HashSet.ofList (secrets ++ guessList)
  if guessList ≠ [] ∧ codes.size = secrets.length then
    giveUp "`guess-list` has no effect, as all its codes are secrets"
  if (Std.HashSet.ofList codes.toList.flatten).size > 255 then
    giveUp "the listed codes have more than 255 symbols"
  return .listed secrets guessList (← readFeedback rules)

/-- A whole number, spelled as the solver does. -/
private def plainNumber? (text : List Char) : Option Nat :=
  if text.length > 20 then none else (String.ofList text).toNat?.filter (Nat.toDigits 10 · = text)

private def readTable (json : Json) : Reading Rules := do
  let table ← json.asFields ["secrets", "guesses", "replies", "rows"]
  let secrets ← table.get "secrets" readNames
  let guesses ← table.get "guesses" readNames
  let replies := (← table.get "replies" (asList asText)).toArray
  if "hit".toList ∈ replies ∨ hasDuplicate replies.toList then
    giveUp "a reply comes twice, or is called `hit`"
  if (secrets ++ guesses ++ replies.toList).any fun name => trimmed name ≠ name then
    giveUp "a name has space around it"
  let rows := (← table.get "rows" (asList asText)).map (·.splitOn ' ')
  unless rows.length = secrets.length ∧ rows.all (·.length = guesses.length) do
    giveUp "it needs a row for each secret, with a word for each guess"
  if hasDuplicate rows then giveUp "no guess tells two of its secrets apart"
  .table secrets guesses <$> (secrets.zip rows).mapM fun (secret, row) =>
    (guesses.zip row).mapM fun (guess, word) =>
      match (plainNumber? word).bind (replies[·]?), decide (secret = guess) with
      | some reply, false => return reply
      | _, isHit => if isHit ∧ word = ['-'] then return word else
        giveUp s!"{quoted word} is no reply of {quoted secret} to {quoted guess}"

/-- The reply that is spelled so. Text that spells none is a reply that no secret gives. -/
def Rules.replyNamed (rules : Rules) (text : List Char) : Reply :=
  if text = "hit".toList then .hit
  else if rules matches .table .. then .text text
  else match (text.splitOn ',').map plainNumber? with
    | [some strikes, some balls] => .pair strikes balls
    | [some count] => .number count
    | _ => .text text

private def readClue (rules : Rules) (json : Json) : Reading (Code × Reply) := do
  let clue ← json.asFields ["guess", "reply"]
  let guess ← clue.get "guess" asText
  let canBeScored : Bool := match rules with
    | .generated length .. => guess.length = length
    | .listed secrets .. => guess.length = (secrets.headD []).length
    | .table _ guesses _ => guess ∈ guesses
  unless canBeScored do giveUp s!"{quoted guess} is no guess of this game"
  return (guess, rules.replyNamed (← clue.get "reply" asText))

private def readWeights (secrets : List Code) (json : Json) : Reading (List (Code × Nat)) := do
  let weights ← json.asList fun
    | .list [.text secret, .whole weight] => return (secret, weight)
    | _ => giveUp "a secret and its weight are expected"
  let secrets := Std.HashSet.ofList secrets
  if hasDuplicate (weights.map (·.1)) ∨ weights.any fun own => own.1 ∉ secrets ∨ own.2 > 10 ^ 9 then
    giveUp "a secret has at most one weight, of up to 10^9, and other codes have none"
  if weights.all (·.2 = 1) then giveUp "it has no effect, as it has no weight other than 1"
  return weights

/-- The game of the keys `rules` and `clues`. It has no opening yet. -/
def readGame (claim : Fields) : Reading Game := do
  let all ← claim.get "rules" fun | .object all => return all | _ => giveUp "an object is expected"
  let has (key : String) := all.any (·.1 = key)
  if has "reply" ∨ has "where" then giveUp "a game with a formula is not covered"
  if has "guess-list" ∧ ¬has "secrets" then giveUp "`guess-list` without `secrets` is not covered"
  let (keys, readRules) :=
    if has "table" then (["table"], (Fields.get · "table" readTable))
    else if has "secrets" then (["secrets", "guess-list", "feedback"], readListed)
    else (["length", "alphabet", "guess-alphabet", "repeats", "leading-zero", "feedback"],
      readGenerated)
  let fields ← claim.get "rules" (asFields (keys ++ ["guesses", "goal", "weights"]))
  let rules ← readRules fields
  let some consistent ← fields.getD "guesses"
      (asOneOf [("any", some false), ("consistent", some true), ("hard", none)]) (some false)
    | giveUp "hard mode is not covered"
  let canHitAll := match rules with
    | .table secrets guesses _ => secrets.all (· ∈ guesses)
    | _ => true
  let identify :=
    (← fields.get? "goal" (asOneOf [("hit", false), ("identify", true)])).getD !canHitAll
  if ¬canHitAll ∧ (consistent ∨ ¬identify) then
    giveUp "some secret is no guess, so it cannot be hit"
  return {
    rules, consistent, identify
    weights := ← fields.getD "weights" (readWeights rules.secrets) []
    clues := ← claim.get "clues" (asList (readClue rules)) }
