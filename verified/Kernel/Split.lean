import Kernel.Numbered

/-! The parts that a guess makes, and their sizes, each in one pass. Most time is spent here. -/

namespace Numbered

/-- Adds each candidate to the entry of its reply. -/
@[specialize] def gather {α : Type} (add : Nat → α → α) (cells : ByteArray) (codes g : Nat) :
    List Nat → Array α → Array α
  | [], entries => entries
  | s :: rest, entries =>
    if s = g then gather add cells codes g rest entries
    else gather add cells codes g rest (entries.modify (cells.get! (s * codes + g)).toNat (add s))

/-- For each reply, the size of its part. -/
def sizes (G : @& Numbered) (S : List Nat) (g : Nat) : Array Nat :=
  gather (fun _ size => size + 1) G.cells G.codes g S (.replicate G.replies 0)

/-- For each reply, its part. -/
def split (G : @& Numbered) (S : List Nat) (g : Nat) : Array (List Nat) :=
  gather List.cons G.cells G.codes g S.reverse (.replicate G.replies [])

variable {G : Numbered} {S : List Nat} {g r : Nat}

theorem size_gather {α : Type} {add : Nat → α → α} {entries : Array α} :
    (gather add G.cells G.codes g S entries).size = entries.size := by
  induction S generalizing entries with
  | nil => rfl
  | cons s S ih => unfold gather; split <;> simp [ih]

theorem getElem?_gather {α : Type} {add : Nat → α → α} {entries : Array α} :
    (gather add G.cells G.codes g S entries)[r]? =
      entries[r]?.map fun entry => (G.part S g r).foldl (fun entry s => add s entry) entry := by
  induction S generalizing entries with
  | nil => simp [gather, part]
  | cons s S ih =>
    unfold gather
    by_cases hit : s = g
    · simp [ih, part, hit]
    · by_cases same : (G.cells.get! (s * G.codes + g)).toNat = r <;>
        simp [ih, part, hit, reply, same, Array.getElem?_modify, Function.comp_def]

@[simp] theorem size_sizes : (G.sizes S g).size = G.replies := by simp [sizes, size_gather]

@[simp] theorem size_split : (G.split S g).size = G.replies := by simp [split, size_gather]

theorem getElem?_sizes (r : Nat) (lt : r < G.replies) :
    (G.sizes S g)[r]? = some (G.part S g r).length := by
  simp [sizes, getElem?_gather, lt]

theorem getElem?_split (r : Nat) (lt : r < G.replies) :
    (G.split S g)[r]? = some (G.part S g r) := by
  simp [split, getElem?_gather, lt, part]

theorem getD_split (lt : r < G.replies) : (G.split S g).getD r [] = G.part S g r := by
  rw [Array.getD_eq_getD_getElem?, getElem?_split r lt]; rfl

end Numbered
