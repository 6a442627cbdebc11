/-! What `numball-verified` proves. This file imports nothing. It says what a game, a strategy and a
claim mean, and ends with the theorem, `Sound`. Lean checks the proof, so you need not read that. -/

abbrev Code := List Char  -- a secret or a guess
inductive Reply | hit | pair (strikes balls : Nat) | number (count : Nat) | text (word : List Char)
  deriving DecidableEq
inductive Feedback
  | multiset | perGuess | perSecret | allPairs | exactOnly | sharedOnly | positional

/-- How many symbols of a guess are in the secret, if each of the secret's counts only once. -/
def shared (secret : Code) : Code → Nat
  | [] => 0
  | g :: rest => if g ∈ secret then shared (secret.erase g) rest + 1 else shared secret rest

/-- Wordle's tiles, from the left. `spare` has the secret's symbols that can still make a yellow. -/
def tiles (spare : List Char) : List (Char × Char) → List Char
  | [] => []
  | (s, g) :: rest => if s = g then 'G' :: tiles spare rest
    else if g ∈ spare then 'Y' :: tiles (spare.erase g) rest else 'B' :: tiles spare rest

def Feedback.score (feedback : Feedback) (secret guess : Code) : Reply :=
  let strikes := (secret.zip guess).countP fun (s, g) => s = g
  match feedback with
  | .multiset => .pair strikes (shared secret guess - strikes)
  | .perGuess => .pair strikes (guess.countP (· ∈ secret) - strikes)
  | .perSecret => .pair strikes (secret.countP (· ∈ guess) - strikes)
  | .allPairs => .pair strikes ((guess.map (secret.count ·)).sum - strikes)
  | .exactOnly => .number strikes
  | .sharedOnly => .number (shared secret guess)
  | .positional =>
    .text (tiles (((secret.zip guess).filter fun (s, g) => s ≠ g).map (·.1)) (secret.zip guess))

def allCodes (alphabet : List Char) : (length : Nat) → List Code
  | 0 => [[]]
  | length + 1 => alphabet.flatMap fun first => (allCodes alphabet length).map (first :: ·)

/-- Which codes may repeat a symbol, or begin with `0`. -/
inductive Scope | none | guesses | all deriving DecidableEq
inductive Rules
  | generated (length : Nat) (alphabet guessAlphabet : List Char) (repeats leadingZero : Scope)
      (feedback : Feedback)
  | listed (secrets guessList : List Code) (feedback : Feedback)
  | table (secrets guesses : List Code) (rows : List (List (List Char)))  -- a row for each secret

def Rules.secrets : Rules → List Code
  | .generated length alphabet _ repeats zero _ => (allCodes alphabet length).filter fun code =>
    (repeats = .all ∨ code.Nodup) ∧ (zero = .all ∨ code.head? ≠ some '0')
  | .listed secrets _ _ | .table secrets _ _ => secrets
def Rules.guesses : Rules → List Code
  | .generated length _ alphabet repeats zero _ => (allCodes alphabet length).filter fun code =>
    (repeats ≠ .none ∨ code.Nodup) ∧ (zero ≠ .none ∨ code.head? ≠ some '0')
  | .listed secrets guessList _ => secrets ++ guessList
  | .table _ guesses _ => guesses
def Rules.reply (rules : Rules) (secret guess : Code) : Reply :=
  if secret = guess then .hit else match rules with
  | .generated _ _ _ _ _ feedback | .listed _ _ feedback => feedback.score secret guess
  | .table secrets guesses rows =>
    .text ((rows.getD (secrets.idxOf secret) []).getD (guesses.idxOf guess) [])

abbrev Clues := List (Code × Reply)  -- guesses with their replies, the oldest first
structure Game where
  rules : Rules
  consistent : Bool := false          -- only a candidate may be guessed
  identify : Bool := false            -- knowing the secret is enough
  weights : List (Code × Nat) := []   -- other secrets weigh 1
  clues : Clues := []                 -- what is known at the start
  opening : List Code := []           -- the guesses that play must begin with

/-- Any way to pick a guess from what was played since the start. It never sees the secret. -/
abbrev Strategy := Clues → Option Code

def Game.candidates (game : Game) (played : Clues) := game.rules.secrets.filter fun secret =>
  (game.clues ++ played).all fun (guess, reply) => game.rules.reply secret guess = reply
def Game.Over (game : Game) (played : Clues) : Prop := (game.candidates played).length = 1 ∧
  (game.identify ∨ ∃ clue ∈ game.clues ++ played, clue.2 = .hit)
def Game.Allows (game : Game) (played : Clues) (guess : Code) : Prop :=
  guess ∈ game.rules.guesses ∧ (game.consistent → guess ∈ game.candidates played) ∧
  ∀ due ∈ game.opening[played.length]?, guess = due

/-- Going on from `played`, the strategy's guesses are allowed, and end the game at this length. -/
inductive Game.Ends (game : Game) (strategy : Strategy) (secret : Code) : Clues → Nat → Prop
  | over {played} : game.Over played → Ends game strategy secret played played.length
  | guess {played guess length} :
    ¬game.Over played → strategy played = some guess → game.Allows played guess →
    Ends game strategy secret (played ++ [(guess, game.rules.reply secret guess)]) length →
    Ends game strategy secret played length

/-- The strategy ends every game by the rules, and takes `length secret` guesses for it. -/
def Game.Legal (game : Game) (strategy : Strategy) (length : Code → Nat) : Prop :=
  ∀ secret ∈ game.candidates [], game.Ends strategy secret [] (length secret)
def Game.total (game : Game) (amount : Code → Nat) : Nat :=
  ((game.candidates []).map fun secret => (game.weights.lookup secret).getD 1 * amount secret).sum
def Game.worst (game : Game) (length : Code → Nat) := ((game.candidates []).map length).foldl max 0

/-- In a race, the rival's `i`-th entry counts its games of `i` guesses. A win is 2 points. -/
inductive Objective
  | average | worst | depth | last | within (guesses : Nat) | race (rival : List Nat) (draw : Fin 3)
inductive Status | optimal | bounded | unknown | infeasible deriving DecidableEq
structure Tree where  -- the certificate's moves, and what its summary says of them
  strategy : Strategy
  (firstGuess : Option Code) (total worst value : Nat) (histogram : List Nat) (average : Rat)
structure Claim where
  (game : Game) (objective : Objective) (maxGuesses : Option Nat := none)
  (secrets : Nat) (status : Status) (tree : Option Tree) (bound worstBound : Option Nat)

/-- `bound` speaks of the strategies whose games are no longer than this. -/
def Claim.cap (claim : Claim) : Option Nat := match claim.objective, claim.tree with
  | .worst, some tree | .last, some tree => some tree.worst
  | _, _ => claim.maxGuesses
/-- What a game of this length adds to the value. -/
def Claim.score (claim : Claim) (length : Nat) : Nat := match claim.objective with
  | .average | .worst | .depth => length
  | .last => if 0 < length ∧ claim.cap = some length then 1 else 0
  | .within guesses => if length ≤ guesses then 1 else 0
  | .race rival draw => ((rival.zipIdx 1).map fun (games, theirs) =>
    games * if length < theirs then 2 else if length = theirs then draw.val else 0).sum
def Claim.isGain (claim : Claim) : Bool := claim.objective matches .within _ | .race _ _
def Claim.value (claim : Claim) (length : Code → Nat) : Nat :=
  if claim.objective matches .depth then claim.game.worst length
  else claim.game.total fun secret => claim.score (length secret)

structure Claim.Holds (claim : Claim) : Prop where
  secrets : claim.secrets = (claim.game.candidates []).length
  /-- The tree is legal, and has the stated figures. -/
  tree : ∀ tree ∈ claim.tree, ∃ length, claim.game.Legal tree.strategy length ∧
    tree.value = claim.value length ∧ tree.total = claim.game.total length ∧
    tree.worst = claim.game.worst length ∧ (∀ most ∈ claim.maxGuesses, tree.worst ≤ most) ∧
    tree.histogram = (List.range' 1 tree.worst).map ((claim.game.candidates []).map length).count ∧
    (tree.average - tree.total / (max 1 (claim.game.total fun _ => 1) : Nat)).abs < 1 / 10 ^ 9 ∧
    tree.firstGuess = tree.strategy []
  /-- No legal strategy has a shorter worst case than `worstBound`. -/
  worstBound : ∀ least ∈ claim.worstBound, ∀ strategy length, claim.game.Legal strategy length →
    least ≤ claim.game.worst length
  /-- No legal strategy that keeps the cap has a better value than `bound`. -/
  bound : ∀ bound ∈ claim.bound, ∀ strategy length, claim.game.Legal strategy length →
    (∀ cap ∈ claim.cap, claim.game.worst length ≤ cap) →
    if claim.isGain then claim.value length ≤ bound else bound ≤ claim.value length
  /-- An optimal tree meets the bounds, so nothing is better. -/
  optimal : claim.status = .optimal → ∃ tree ∈ claim.tree, claim.bound = some tree.value ∧
    (claim.objective matches .worst | .depth | .last → claim.worstBound = some tree.worst)
  infeasible : claim.status = .infeasible →
    ∃ most ∈ claim.maxGuesses, ∃ least ∈ claim.worstBound, most < least
  hasTree : claim.tree.isSome ↔ claim.status = .optimal ∨ claim.status = .bounded

/-- **The theorem** is `check_sound : Sound check`, for the function `check` that the program runs:
whatever the evidence is, a claim that it accepts is true. -/
def Sound {Evidence Failure : Type} (check : Claim → Evidence → Except Failure Unit) : Prop :=
  ∀ claim evidence, check claim evidence = .ok () → claim.Holds
