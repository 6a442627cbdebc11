import Kernel.Basic

/-! A game over numbers, and what a lower bound in it means.

A position is a list `S` of candidates and a depth `d`. Of a strategy, only `ends` matters: for each
secret, a depth by which its game is over. -/

/-- A secret and a guess have the same number if they are the same code. -/
structure Numbered where
  codes : Nat
  /-- The secrets that are no guesses. -/
  barred : List Nat
  unbarred : Array Nat
  mem_unbarred : ∀ g < codes, g ∉ barred → g ∈ unbarred
  /-- A row for each secret, with a reply for each code. -/
  cells : ByteArray
  replies : Nat
  cells_lt : ∀ i, (cells.get! i).toNat < replies
  /-- Empty if every secret weighs 1. -/
  weights : Array Nat
  consistent : Bool
  identify : Bool
  opening : List Nat
  /-- For the guess at a depth, a secret pays its weight times `rate`, plus `fine`. -/
  rate : Nat → Nat := fun _ => 0
  fine : Nat → Nat := fun _ => 0

namespace Numbered
variable (G : Numbered)

@[inline] def reply (s g : Nat) : Nat := (G.cells.get! (s * G.codes + g)).toNat

@[inline] def weight (s : Nat) : Nat := G.weights.getD s 1

def isGuess (g : Nat) : Bool := g < G.codes && G.barred.all (g != ·)

/-- Whether a position with so many candidates needs no guess. -/
def over (size : Nat) : Bool := size == 0 || (G.identify && size == 1)

/-- The candidates that `g` does not hit, and that give it the reply `r`. -/
def part (S : List Nat) (g r : Nat) : List Nat := S.filter fun s => s != g && G.reply s g == r

def MayGuess (S : List Nat) (g : Nat) : Prop := G.isGuess g ∧ (G.consistent → g ∈ S)

def Allows (S : List Nat) (d g : Nat) : Prop := G.MayGuess S g ∧ ∀ due ∈ G.opening[d]?, g = due

/-- Whether the opening has been played at this depth. -/
abbrev Free (d : Nat) : Prop := G.opening.length ≤ d

/-- Some strategy for the position ends each game by the depth `ends`. -/
inductive Solves (ends : Nat → Nat) : List Nat → Nat → Prop
  | over {S d} : G.over S.length → Solves ends S d
  | guess {S d} (g) : G.Allows S d g → (∀ s ∈ S, d < ends s) →
    (∀ r, Solves ends (G.part S g r) (d + 1)) → Solves ends S d

/-- The same, with the first guess `g`. -/
structure Opens (ends : Nat → Nat) (S : List Nat) (d g : Nat) : Prop where
  allows : G.Allows S d g
  later : ∀ s ∈ S, d < ends s
  parts : ∀ r, G.Solves ends (G.part S g r) (d + 1)

def price (s d : Nat) : Nat := G.weight s * G.rate d + G.fine d

/-- What the candidates pay for the guess at depth `d`. -/
def spend (d : Nat) (S : List Nat) : Nat := sumBy S G.weight * G.rate d + S.length * G.fine d

/-- What they pay for all guesses from depth `d` on. -/
def cost (ends : Nat → Nat) (S : List Nat) (d : Nat) : Nat :=
  sumBy S fun s => sumBy (List.range' d (ends s - d)) (G.price s)

def Bound (S : List Nat) (d b : Nat) : Prop := ∀ ends, G.Solves ends S d → b ≤ G.cost ends S d

def GuessBound (S : List Nat) (d g b : Nat) : Prop :=
  ∀ ends, G.Opens ends S d g → b ≤ G.cost ends S d

/-- The guesses that `MayGuess` admits, or more. -/
def guesses (S : List Nat) : Array Nat := if G.consistent then S.toArray else G.unbarred

variable {G} {ends : Nat → Nat} {S T : List Nat} {d g r b : Nat}

theorem MayGuess.mem (h : G.MayGuess S g) : g ∈ G.guesses S := by
  have := h.1
  simp [isGuess] at this
  unfold guesses; split
  · exact List.mem_toArray.2 (h.2 ‹_›)
  · exact G.mem_unbarred g this.1 (this.2 g · rfl)

theorem MayGuess.mono (h : G.MayGuess S g) (sub : G.consistent → S ⊆ T) : G.MayGuess T g :=
  ⟨h.1, fun c => sub c (h.2 c)⟩

theorem MayGuess.allows (h : G.MayGuess S g) (free : G.Free d) : G.Allows S d g :=
  ⟨h, by simp [List.getElem?_eq_none free]⟩

theorem mem_part {s : Nat} : s ∈ G.part S g r ↔ s ∈ S ∧ s ≠ g ∧ G.reply s g = r := by simp [part]

theorem part_sublist : (G.part S g r).Sublist S := List.filter_sublist

theorem part_mono (sub : T ⊆ S) : G.part T g r ⊆ G.part S g r := List.filter_subset _ sub

/-- Each candidate is hit, or is in just one part. -/
theorem sumBy_parts (S : List Nat) (g : Nat) (f : Nat → Nat) :
    sumBy S f = sumBy (S.filter (· == g)) f +
      sumBy (List.range G.replies) fun r => sumBy (G.part S g r) f := by
  simp only [part, sumBy_filter]
  rw [sumBy_comm, ← sumBy_add]
  refine sumBy_congr fun s _ => ?_
  have : G.reply s g < G.replies := G.cells_lt _
  by_cases h : s = g <;> simp [h, sumBy_range_single, this]

theorem spend_eq : G.spend d S = sumBy S (G.price · d) := by
  simp [spend, price, sumBy_add, sumBy_mul]

theorem cost_step :
    G.cost ends S d = G.spend d (S.filter (d < ends ·)) + G.cost ends S (d + 1) := by
  rw [spend_eq, sumBy_filter, cost, cost, ← sumBy_add]
  refine sumBy_congr fun s _ => ?_
  by_cases h : d < ends s
  · simp [h, show ends s - d = ends s - (d + 1) + 1 by omega, List.range'_succ]
  · simp [h, show ends s - d = 0 by omega, show ends s - (d + 1) = 0 by omega]

theorem Opens.cost_eq (h : G.Opens ends S d g) :
    G.cost ends S d = G.spend d S + G.cost ends S (d + 1) := by
  rw [cost_step, List.filter_eq_self.2 (by simpa using h.later)]

theorem Bound.zero : G.Bound S d 0 := fun _ _ => Nat.zero_le _

theorem Bound.mono {c : Nat} (h : G.Bound S d b) (le : c ≤ b) : G.Bound S d c :=
  fun ends solves => Nat.le_trans le (h ends solves)

theorem GuessBound.mono {c : Nat} (h : G.GuessBound S d g b) (le : c ≤ b) : G.GuessBound S d g c :=
  fun ends opens => Nat.le_trans le (h ends opens)

/-- A guess costs its price, and what its parts cost. -/
theorem guessBound_of_parts {bounds : Nat → Nat}
    (h : ∀ r < G.replies, G.Bound (G.part S g r) (d + 1) (bounds r)) :
    G.GuessBound S d g (G.spend d S + sumBy (List.range G.replies) bounds) := by
  intro ends opens
  rw [opens.cost_eq, cost, sumBy_parts (G := G) S g]
  refine Nat.add_le_add_left (Nat.le_trans ?_ (Nat.le_add_left ..)) _
  exact sumBy_le fun r mem => h r (List.mem_range.1 mem) ends (opens.parts r)

theorem Solves.opens (h : G.Solves ends S d) (open_ : ¬G.over S.length) :
    ∃ g, G.Opens ends S d g := by
  cases h with
  | over h => contradiction
  | guess g allows later parts => exact ⟨g, allows, later, parts⟩

/-- A strategy also serves a subset, if that may use the same guesses. -/
theorem Solves.subset (h : G.Solves ends S d) (nodup : T.Nodup) (sub : T ⊆ S)
    (same : G.consistent → S ⊆ T) : G.Solves ends T d := by
  induction h generalizing T with
  | over h =>
    have := sumBy_subset (fun _ => 1) nodup sub
    simp only [sumBy_const] at this
    exact .over (by grind [Numbered.over])
  | guess g allows later _ ih =>
    exact .guess g ⟨allows.1.mono same, allows.2⟩ (fun s mem => later s (sub mem)) fun r =>
      ih r (nodup.sublist part_sublist) (part_mono sub) fun c => part_mono (same c)

theorem Bound.superset (h : G.Bound T d b) (nodup : T.Nodup) (sub : T ⊆ S)
    (same : G.consistent → S ⊆ T) : G.Bound S d b :=
  fun ends solves => Nat.le_trans (h ends (solves.subset nodup sub same)) (sumBy_subset _ nodup sub)

theorem Opens.subset (h : G.Opens ends S d g) (nodup : T.Nodup) (sub : T ⊆ S) (same : S ⊆ T) :
    G.Opens ends T d g :=
  ⟨⟨h.allows.1.mono fun _ => same, h.allows.2⟩, fun s mem => h.later s (sub mem), fun r =>
    (h.parts r).subset (nodup.sublist part_sublist) (part_mono sub) fun _ => part_mono same⟩

/-- After the opening, a strategy may begin earlier. -/
theorem Solves.earlier {e : Nat} (h : G.Solves ends S e) (free : G.Free d) (le : d ≤ e) :
    G.Solves ends S d := by
  induction h generalizing d with
  | over h => exact .over h
  | guess g allows later _ ih =>
    exact .guess g (allows.1.allows free) (fun s mem => Nat.lt_of_le_of_lt le (later s mem))
      fun r => ih r (Nat.le_succ_of_le free) (Nat.succ_le_succ le)

/-- A position costs as much as its cheapest guess. One that tells nothing need not be tried. -/
theorem bound_of_guesses (open_ : ¬G.over S.length)
    (h : ∀ g, G.Allows S d g → (G.Free d ∧ ∃ r, G.part S g r = S) ∨ G.GuessBound S d g b) :
    G.Bound S d b := by
  intro ends solves
  by_cases free : G.Free d
  · suffices ∀ T e, G.Solves ends T e → T = S → d ≤ e → b ≤ G.cost ends S d from
      this S d solves rfl (Nat.le_refl d)
    intro T e solves
    induction solves with
    | over h => rintro rfl; contradiction
    | guess g allows later parts ih =>
      rintro rfl le
      obtain ⟨_, r, whole⟩ | bound := h g (allows.1.allows free)
      · exact ih r whole (Nat.le_succ_of_le le)
      · exact bound ends ⟨allows.1.allows free, fun s mem => Nat.lt_of_le_of_lt le (later s mem),
          fun r => (parts r).earlier (Nat.le_succ_of_le free) (Nat.succ_le_succ le)⟩
  · obtain ⟨g, opens⟩ := solves.opens open_
    exact ((h g opens.allows).resolve_left (free ·.1)) ends opens

end Numbered
