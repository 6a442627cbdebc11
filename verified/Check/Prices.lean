import Check.Mirror

/-! Each objective is the least cost under some prices for the guess at each depth. -/

/-- From the cap on, each guess is fined. A strategy that keeps the cap pays no fine. -/
def Numbered.priced (G : Numbered) (rate : Nat → Nat) (cap : Option Nat) (fine : Nat) : Numbered :=
  { G with rate, fine := fun d => if cap.all (d < ·) then 0 else fine }

/-- By how much the guess at depth `d` makes a game's score worse. -/
def Claim.rate (claim : Claim) (d : Nat) : Nat :=
  if claim.isGain then claim.score d - claim.score (d + 1) else claim.score (d + 1) - claim.score d

/-- The cost of a strategy that has this value. -/
def Claim.cost (claim : Claim) (value : Nat) : Nat :=
  if claim.isGain then claim.game.total (fun _ => claim.score 0) - value else value

variable {game : Game} {length : Code → Nat}

theorem Game.total_eq (amount : Code → Nat) : game.total amount =
    sumBy (game.candidates []) fun secret => (game.weights.lookup secret).getD 1 * amount secret :=
  (sumBy_eq ..).symm

/-- A bound in the numbered game is one for the legal strategies that keep the cap. -/
theorem Mirrors.le_total {G : Numbered} {size code number rate cap fine b strategy}
    (h : Mirrors G game size code number)
    (bound : (G.priced rate cap fine).Bound (List.range size) 0 b)
    (legal : game.Legal strategy length) (keeps : ∀ most ∈ cap, game.worst length ≤ most) :
    b ≤ game.total fun secret => sumBy (List.range (length secret)) rate := by
  have priced : Mirrors (G.priced rate cap fine) game size code number := { h with }
  refine Nat.le_trans (bound _ (priced.solves legal)) ?_
  rw [Game.total_eq, h.start, sumBy_map]
  refine sumBy_le fun s mem => ?_
  rw [← priced.weight s (List.mem_range.1 mem), Nat.mul_comm, ← sumBy_mul, ← List.range_eq_range']
  refine sumBy_le fun d early => ?_
  have : cap.all (d < ·) := by
    have := Game.le_worst (length := length) (h.mem mem)
    cases cap <;> simp at keeps early ⊢; omega
  simp [Numbered.price, Numbered.priced, this, Nat.mul_comm]

variable {claim : Claim}

theorem Claim.rates_of_gain (gain : claim.isGain) (n : Nat) :
    sumBy (List.range n) claim.rate + claim.score n = claim.score 0 := by
  induction n with
  | zero => simp
  | succ n ih =>
    have : claim.score (n + 1) ≤ claim.score n := by
      cases objective : claim.objective <;> simp [isGain, objective] at gain <;>
        simp only [score, objective, ← sumBy_eq]
      · grind
      · exact sumBy_le fun _ _ => Nat.mul_le_mul_left _ (by grind)
    simp [List.range_succ, rate, gain]; omega

theorem Claim.rates_of_loss (loss : ¬claim.isGain) {n : Nat}
    (keeps : ∀ most ∈ claim.cap, n ≤ most) : sumBy (List.range n) claim.rate = claim.score n := by
  induction n with
  | zero => cases objective : claim.objective <;> simp_all [isGain, score]
  | succ n ih =>
    have : claim.score n ≤ claim.score (n + 1) := by
      have : claim.cap ≠ some n := fun eq => Nat.not_succ_le_self n (keeps n eq)
      cases objective : claim.objective <;> simp [isGain, objective] at loss <;>
        simp [score, objective, this]
    have := ih fun most mem => Nat.le_of_succ_le (keeps most mem)
    simp [List.range_succ, rate, loss]; omega

/-- A bound on the cost is one on the value. -/
theorem Claim.bounds_value {bound : Nat}
    (keeps : ∀ most ∈ claim.cap, claim.game.worst length ≤ most)
    (h : claim.cost bound ≤
      claim.game.total fun secret => sumBy (List.range (length secret)) claim.rate) :
    let value := claim.game.total fun secret => claim.score (length secret)
    if claim.isGain then value ≤ bound else bound ≤ value := by
  intro value
  unfold cost at h
  split <;> rename_i gain
  · have : (claim.game.total fun secret => sumBy (List.range (length secret)) claim.rate) + value =
        claim.game.total fun _ => claim.score 0 := by
      simp only [value, Game.total_eq, ← sumBy_add, ← Nat.mul_add, rates_of_gain gain]
    rw [if_pos gain] at h; omega
  · rw [if_neg gain] at h
    refine Nat.le_trans h (Nat.le_of_eq ?_)
    simp only [value, Game.total_eq]
    exact sumBy_congr fun secret mem => congrArg _ <|
      rates_of_loss gain fun most cap => Nat.le_trans (Game.le_worst mem) (keeps most cap)
