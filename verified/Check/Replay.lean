import Check.Mirror
import Check.Quick

/-! Plays the certificate's tree against every secret, by the statement's own rules. -/

/-- No tree of numball is deeper. -/
def maxDepth : Nat := 500

/-- How many guesses a strategy has for a secret, before it has no more. -/
def Rules.walk (rules : Rules) (strategy : Strategy) (secret : Code) : (fuel : Nat) → Clues → Nat
  | 0, played => played.length
  | fuel + 1, played => match strategy played with
    | none => played.length
    | some guess => rules.walk strategy secret fuel (played ++ [(guess, rules.reply secret guess)])

/-- A position in which the strategy breaks a rule, or a game does not end at its `length`.
`S` are the candidates after `played`. -/
def Game.illegal (game : Game) (guesses : List Code) (strategy : Strategy) (length : Code → Nat) :
    (fuel : Nat) → (played : Clues) → (S : List Code) → Option Clues
  | 0, played, _ => some played
  | fuel + 1, played, S =>
    if S.length = 1 ∧ (game.identify ∨ ∃ clue ∈ game.clues ++ played, clue.2 = .hit) then
      if S.all (length · = played.length) then none else some played
    else match strategy played with
    | none => some played
    | some guess =>
      if Quick.has guesses guess ∧ (game.consistent → Quick.has S guess) ∧
          ∀ due ∈ game.opening[played.length]?, guess = due then
        (S.map (game.rules.reply · guess)).eraseDups.findSome? fun reply =>
          game.illegal guesses strategy length fuel (played ++ [(guess, reply)])
            (S.filter (game.rules.reply · guess = reply))
      else some played

theorem Game.illegal_sound {game : Game} {strategy : Strategy} {length : Code → Nat} {fuel : Nat}
    {played : Clues}
    (ok : game.illegal game.rules.guesses strategy length fuel played
      (game.candidates played) = none) :
    ∀ secret ∈ game.candidates played, game.Ends strategy secret played (length secret) := by
  induction fuel generalizing played with
  | zero => contradiction
  | succ fuel ih =>
    intro secret mem
    unfold illegal at ok
    repeat' split at ok
    any_goals contradiction
    · rename_i over lengths
      rw [of_decide_eq_true (List.all_eq_true.1 lengths secret mem)]
      exact .over over
    · rename_i open_ _ guess picks allows
      have next := List.findSome?_eq_none_iff.1 ok (game.rules.reply secret guess)
        (List.mem_eraseDups.2 (List.mem_map_of_mem mem))
      rw [← candidates_append] at next
      simp only [Quick.has_eq, decide_eq_true_eq] at allows
      exact .guess open_ picks allows (ih next secret (by simp [candidates_append, mem]))
