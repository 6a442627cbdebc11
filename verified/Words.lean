import Read

/-! A confirmed claim in words, and why one is not confirmed. -/

private def Reply.words : Reply → String
  | .hit => "a hit"
  | .pair strikes balls => s!"{strikes},{balls}"
  | .number count => toString count
  | .text word => quoted word

private def clueWords (clues : Clues) : List String :=
  clues.map fun (guess, reply) => s!"{quoted guess} got {reply.words}"

private def nameOf {α : Type} [BEq α] (names : List (String × α)) (value : α) : String :=
  ((names.find? (·.2 == value)).map (·.1)).getD ""

deriving instance BEq for Feedback

private def Rules.words : Rules → List String
  | .generated length alphabet guessAlphabet repeats zero feedback =>
    [s!"length {length}", s!"alphabet {quoted alphabet}"] ++
    (if guessAlphabet = alphabet then [] else [s!"guess-alphabet {quoted guessAlphabet}"]) ++
    [s!"repeats {nameOf scopes repeats}", s!"leading-zero {nameOf scopes zero}",
      s!"feedback {nameOf feedbacks feedback}"]
  | .listed _ _ feedback =>
    ["the codes that the certificate lists", s!"feedback {nameOf feedbacks feedback}"]
  | .table .. => ["the table of replies in the certificate"]

private def Game.words (game : Game) : String := "; ".intercalate <| game.rules.words ++
  [if game.consistent then "only a possible secret may be guessed" else "any guess may be played",
    if game.identify then "the secret must be known" else "the secret must be hit"] ++
  (if game.weights.isEmpty then [] else ["the certificate's weights"]) ++ clueWords game.clues

private def Objective.words : Objective → String
  | .average | .worst => "the total of guesses over all secrets"
  | .depth => "the guesses in the worst case"
  | .last => "the secrets that take the last guess"
  | .within guesses => s!"the secrets found by guess {guesses}"
  | .race rival draw =>
    s!"the points against the histogram {rival}, with 2 for a win and {draw} for a draw"

/-- Each sentence after the second line is a field of `Claim.Holds`. -/
def Claim.words (claim : Claim) : String :=
  let opening := claim.game.opening.map fun guess => s!" {quoted guess}"
  let opens := if opening.isEmpty then "" else " with that opening"
  let among := claim.cap.elim "" fun cap => s!" that ends by guess {cap}"
  let question := [
    some s!"the value counts {claim.objective.words}.",
    if claim.objective matches .worst | .last then some "The worst case comes first." else none,
    claim.maxGuesses.map fun most => s!"Every game must end by guess {most}.",
    if opening.isEmpty then none else some s!"Every strategy must open with{String.join opening}."]
  let result := [
    some s!"{nameOf statuses claim.status}. Possible secrets: {claim.secrets}.",
    claim.tree.map fun tree =>
      s!"The tree is legal, with the value {tree.value}, the total {tree.total} \
        and the worst case {tree.worst}.",
    claim.bound.map fun bound =>
      s!"No strategy{opens}{among} has a value {if claim.isGain then "above" else "below"} {bound}.",
    claim.worstBound.map fun least => s!"No strategy{opens} has a worst case below {least}."]
  let sentences (all : List (Option String)) := " ".intercalate all.reduceOption
  s!"Game: {claim.game.words}.\nQuestion: {sentences question}\nConfirmed: {sentences result}"

private def Flaw.words (game : Game) : Flaw → String
  | .position => "its candidates are out of order"
  | .over => "the game is over there"
  | .use number =>
    s!"lemma {number} is not one guess deeper, is about other secrets, or is renamed wrongly"
  | .symmetry => "one of its symmetries does not keep the position"
  | .guess number => s!"for the guess {quoted (game.codes.getD number [])} the evidence falls short"

def Failure.stop (game : Game) : Failure → Stop
  | .figure key => .refused s!"the replay does not bear out the claim's `{key}`"
  | .status => .refused "the status and the bounds do not follow from the claim's own figures"
  | .tree played =>
    let place := if played.isEmpty then "at the start"
      else s!"after {", ".intercalate (clueWords played)}"
    .refused s!"{place}, the tree's move is missing, not allowed, or past the end of the game"
  | .root proof => .refused s!"the proof `{proof}` falls short of the claim at the start"
  | .lemma proof number flaw => .refused s!"the proof `{proof}`, lemma {number}: {flaw.words game}"
  | .secretTwice => .unchecked "the game has a secret twice"
  | .tooManyReplies => .unchecked "a game with more than 256 different replies is not covered"
