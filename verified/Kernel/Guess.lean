import Kernel.Counting

/-! The best bound for one guess: for each part, the greatest that counting, a fact or the part's
own candidates give. -/

/-- A subset of the candidates, one guess deeper, and a bound for it that a lemma gives. -/
structure Fact where
  set : List Nat
  bound : Nat

namespace Numbered
variable (G : Numbered)

@[inline] def raise (bounds : Array Nat) (r b : Nat) : Array Nat := bounds.modify r (max b)

/-- Raises the bound of the part that has all the fact's candidates, if there is one. -/
def useFact (g : Nat) (parts : Array (List Nat)) (bounds : Array Nat) (fact : Fact) : Array Nat :=
  let r := G.reply (fact.set.headD 0) g
  if fact.set.all (fun s => s != g && G.reply s g == r) &&
      (!G.consistent || isSubset (parts.getD r []) fact.set) then raise bounds r fact.bound
  else bounds

/-- Tries the candidates of one part after another, until the bounds sum to `need`. -/
def refine (k : Counter) (d need : Nat) (parts : Array (List Nat)) : List Nat → Array Nat → Bool
  | order, bounds =>
    need ≤ bounds.foldl (fun sum b => sum + b) 0 || match order with
    | [] => false
    | r :: rest => refine k d need parts rest
      (raise bounds r (G.byCandidates k d (bounds.getD r 0) (parts.getD r [])))

/-- Large parts gain the most by their candidates, unless a fact has raised them. -/
def promising (parts : Array (List Nat)) (counted bounds : Array Nat) : List Nat :=
  let insert (order : List (Nat × Nat)) (r : Nat) :=
    let size := (parts.getD r []).length
    let gain := if counted.getD r 0 < bounds.getD r 0 then 0 else size
    if size ≤ 1 then order
    else order.takeWhile (gain < ·.2) ++ (r, gain) :: order.dropWhile (gain < ·.2)
  ((List.range parts.size).foldl insert []).map (·.1)

/-- Whether the parts of `g` cost `need` in all. `k₁` counts at their depth, and `k₂` one deeper. -/
def reaches (k₁ k₂ : Counter) (facts : List Fact) (S : List Nat) (need g : Nat) : Bool :=
  let parts := G.split S g
  let counted := parts.map (G.ofPart k₁)
  let bounds := facts.foldl (G.useFact g parts) counted
  need ≤ bounds.foldl (fun sum b => sum + b) 0 ||
    G.refine k₂ k₁.depth need parts (promising parts counted bounds) bounds

/-- What makes a fact true. -/
structure Supports (S : List Nat) (d : Nat) (fact : Fact) : Prop where
  nodup : fact.set.Nodup
  sub : fact.set ⊆ S
  bound : G.Bound fact.set (d + 1) fact.bound

/-- `bounds` has a true bound for each part. -/
structure BoundsParts (S : List Nat) (d g : Nat) (bounds : Array Nat) : Prop where
  size : bounds.size = G.replies
  each : ∀ r < G.replies, G.Bound (G.part S g r) (d + 1) (bounds.getD r 0)

variable {G} {S : List Nat} {c : Branching} {d g r b n need : Nat} {bounds : Array Nat}

theorem BoundsParts.raise (h : G.BoundsParts S d g bounds)
    (better : r < G.replies → G.Bound (G.part S g r) (d + 1) b) :
    G.BoundsParts S d g (raise bounds r b) := by
  refine ⟨by simp [Numbered.raise, h.size], fun x lt ends solves => ?_⟩
  have old := h.each x lt ends solves
  have size := h.size ▸ lt
  by_cases eq : r = x
  · subst eq
    have := better lt ends solves
    simp [Numbered.raise, size, Array.getElem_modify] at old ⊢; omega
  · simpa [Numbered.raise, size, Array.getElem_modify, eq] using old

theorem BoundsParts.useFact {fact : Fact} (h : G.BoundsParts S d g bounds)
    (true_ : G.Supports S d fact) :
    G.BoundsParts S d g (G.useFact g (G.split S g) bounds fact) := by
  unfold Numbered.useFact
  extract_lets r
  split <;> rename_i ok
  · refine h.raise fun lt => ?_
    rw [getD_split lt, Bool.and_eq_true, List.all_eq_true] at ok
    exact true_.bound.superset true_.nodup
      (fun s mem => List.mem_filter.2 ⟨true_.sub mem, ok.1 s mem⟩) fun c => by simpa [c] using ok.2
  · exact h

theorem BoundsParts.sum (h : G.BoundsParts S d g bounds)
    (enough : need ≤ bounds.foldl (fun sum b => sum + b) 0) :
    G.GuessBound S d g (G.spend d S + need) := by
  rw [foldl_eq_sumBy (item := (bounds.getD · 0)) h.size
    (fun r lt => by simp [h.size, lt]) (·)] at enough
  exact (guessBound_of_parts h.each).mono (Nat.add_le_add_left enough _)

theorem BoundsParts.refine {order : List Nat} (h : G.BoundsParts S d g bounds) (fits : G.Fits c S)
    (ok : G.refine (G.counter c (d + 2) n) (d + 1) need (G.split S g) order bounds) :
    G.GuessBound S d g (G.spend d S + need) := by
  induction order generalizing bounds with
  | nil => exact h.sum (by simpa [Numbered.refine] using ok)
  | cons r order ih =>
    rw [Numbered.refine, Bool.or_eq_true, decide_eq_true_eq] at ok
    refine ok.elim h.sum (ih (h.raise fun lt => ?_))
    rw [getD_split lt]; exact fits.part.byCandidates

theorem reaches_sound {facts : List Fact} (fits : G.Fits c S)
    (true_ : ∀ fact ∈ facts, G.Supports S d fact)
    (ok : G.reaches (G.counter c (d + 1) n) (G.counter c (d + 2) n) facts S need g) :
    G.GuessBound S d g (G.spend d S + need) := by
  have counted : G.BoundsParts S d g ((G.split S g).map (G.ofPart (G.counter c (d + 1) n))) := by
    refine ⟨by simp, fun r lt => ?_⟩
    rw [Array.getD_eq_getD_getElem?, Array.getElem?_map, getElem?_split r lt]
    exact fits.part.ofPart
  have raised := List.foldlRecOn facts _ counted fun _ h fact mem => h.useFact (true_ fact mem)
  rw [reaches, Bool.or_eq_true, decide_eq_true_eq] at ok
  exact ok.elim raised.sum (raised.refine fits)

end Numbered
