import Kernel.Numbered

/-! A renaming keeps the cost of a position. It is confirmed for each use, reply by reply. -/

/-- The new number of each code, and the old one of each. Neither is trusted. -/
structure Renaming where
  forth : Array Nat
  back : Array Nat

@[inline] def Renaming.new (ρ : Renaming) (code : Nat) : Nat := ρ.forth.getD code 0

@[inline] def Renaming.old (ρ : Renaming) (code : Nat) : Nat := ρ.back.getD code 0

namespace Numbered
variable (G : Numbered)

/-- Whether the replies of the first secrets to `g` match those of the second to `h`, one to one.
`forth` and `back` have each reply's partner so far plus 1, or 0. -/
def alike (cells : ByteArray) (codes g h : Nat) : List (Nat × Nat) → (forth back : Array Nat) → Bool
  | [], _, _ => true
  | (s, t) :: rest, forth, back =>
    let old := (cells.get! (s * codes + g)).toNat
    let new := (cells.get! (t * codes + h)).toNat
    if _ : old < forth.size ∧ new < back.size then
      if forth[old] = new + 1 ∧ back[new] = old + 1 then alike cells codes g h rest forth back
      else if forth[old] = 0 ∧ back[new] = 0 then
        alike cells codes g h rest (forth.set old (new + 1)) (back.set new (old + 1))
      else false
    else false

/-- Whether the rows that begin at `old` and at `new` have the same replies, once renamed. -/
def stays (cells : ByteArray) (back : Array Nat) (old new : Nat) (guesses : Array Nat) : Bool :=
  guesses.all fun g => cells.get! (old + back.getD g 0) == cells.get! (new + g)

def renames (ρ : Renaming) (S : List Nat) : Bool :=
  let guesses := G.guesses (S.map ρ.new)
  S.all (fun s => ρ.old (ρ.new s) == s && G.weight (ρ.new s) == G.weight s) &&
  guesses.all (fun g => ρ.new (ρ.old g) == g && G.isGuess (ρ.old g)) &&
  -- Mostly the replies even stay the same, which is quicker to see.
  (S.all (fun s => stays G.cells ρ.back (s * G.codes) (ρ.new s * G.codes) guesses) ||
    let pairs := S.map fun s => (s, ρ.new s)
    let blank := Array.replicate G.replies 0
    guesses.all fun g => alike G.cells G.codes (ρ.old g) g pairs blank blank)

/-- What `renames` confirms. -/
structure Renames (ρ : Renaming) (S : List Nat) : Prop where
  secrets : ∀ s ∈ S, ρ.old (ρ.new s) = s ∧ G.weight (ρ.new s) = G.weight s
  guesses : ∀ g, G.MayGuess (S.map ρ.new) g → ρ.new (ρ.old g) = g ∧ G.isGuess (ρ.old g) ∧
    ∀ s ∈ S, ∀ t ∈ S,
      G.reply s (ρ.old g) = G.reply t (ρ.old g) ↔ G.reply (ρ.new s) g = G.reply (ρ.new t) g

variable {G} {ends : Nat → Nat} {ρ : Renaming} {S : List Nat} {d g b : Nat}

/-- `φ` has the partners that are known so far. -/
def Extends (φ : Nat → Nat) (known : Array Nat) : Prop :=
  ∀ r (_ : r < known.size), known[r] ≠ 0 → φ r = known[r]

theorem Extends.of_set {φ : Nat → Nat} {known : Array Nat} {i v : Nat} {lt : i < known.size}
    (h : Extends φ (known.set i (v + 1))) (blank : known[i] = 0) :
    Extends φ known ∧ φ i = v + 1 := by
  refine ⟨fun r inside set => ?_, by simpa using h i (by simpa)⟩
  have : i ≠ r := by rintro rfl; contradiction
  have h := h r (by simpa)
  rw [Array.getElem_set, if_neg this] at h
  exact h set

theorem alike_sound {h : Nat} {pairs : List (Nat × Nat)} {forth back : Array Nat}
    (ok : alike G.cells G.codes g h pairs forth back) :
    ∃ φ ψ, Extends φ forth ∧ Extends ψ back ∧ ∀ p ∈ pairs,
      φ (G.reply p.1 g) = G.reply p.2 h + 1 ∧ ψ (G.reply p.2 h) = G.reply p.1 g + 1 := by
  fun_induction alike G.cells G.codes g h pairs forth back with
  | case1 forth back => exact ⟨(forth.getD · 0), (back.getD · 0), by simp +contextual [Extends]⟩
  | case2 _ _ _ _ _ old new inside known ih =>
    obtain ⟨φ, ψ, forths, backs, rest⟩ := ih ok
    refine ⟨φ, ψ, forths, backs, List.forall_mem_cons.2 ⟨⟨?_, ?_⟩, rest⟩⟩
    · exact (forths old inside.1 (by omega)).trans known.1
    · exact (backs new inside.2 (by omega)).trans known.2
  | case3 _ _ _ _ _ _ _ _ _ blank ih =>
    obtain ⟨φ, ψ, forths, backs, rest⟩ := ih ok
    have forths := forths.of_set blank.1
    have backs := backs.of_set blank.2
    exact ⟨φ, ψ, forths.1, backs.1, List.forall_mem_cons.2 ⟨⟨forths.2, backs.2⟩, rest⟩⟩
  | case4 | case5 => contradiction

theorem renames_sound (ok : G.renames ρ S) : G.Renames ρ S := by
  simp only [renames, stays, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true,
    Array.all_eq_true', beq_iff_eq] at ok
  obtain ⟨⟨secrets, guesses⟩, replies⟩ := ok
  refine ⟨secrets, fun g may => ⟨(guesses g may.mem).1, (guesses g may.mem).2, fun s hs t ht => ?_⟩⟩
  obtain stays | alike := replies
  · simp only [reply, Renaming.old, stays s hs g may.mem, stays t ht g may.mem]
  · obtain ⟨φ, ψ, -, -, pairs⟩ := alike_sound (alike g may.mem)
    have one := pairs _ (List.mem_map_of_mem hs)
    have two := pairs _ (List.mem_map_of_mem ht)
    constructor <;> intro same <;> simp only [same] at one two <;> omega

theorem Renames.nodup (h : G.Renames ρ S) (nodup : S.Nodup) : (S.map ρ.new).Nodup :=
  List.pairwise_map.2 <| nodup.imp_of_mem fun hs ht ne eq =>
    ne (by rw [← (h.secrets _ hs).1, eq, (h.secrets _ ht).1])

theorem Renames.subset {T : List Nat} (h : G.Renames ρ S) (sub : T ⊆ S) : G.Renames ρ T := by
  refine ⟨fun s mem => h.secrets s (sub mem), fun g may => ?_⟩
  obtain ⟨undone, isGuess, same⟩ := h.guesses g (may.mono fun _ => List.map_subset _ sub)
  exact ⟨undone, isGuess, fun s hs t ht => same s (sub hs) t (sub ht)⟩

theorem Renames.cost_eq (h : G.Renames ρ S) :
    G.cost ends (S.map ρ.new) d = G.cost (ends ∘ ρ.new) S d := by
  rw [cost, sumBy_map]
  exact sumBy_congr fun s mem => sumBy_congr fun _ _ => by simp [price, (h.secrets s mem).2]

/-- The first guess of a strategy for the image is carried back, if the later ones are. -/
theorem Renames.step (h : G.Renames ρ S) (free : G.Free d) (may : G.MayGuess (S.map ρ.new) g)
    (later : ∀ s ∈ S.map ρ.new, d < ends s)
    (parts : ∀ r T, G.Renames ρ T → G.part (S.map ρ.new) g r = T.map ρ.new →
      G.Solves (ends ∘ ρ.new) T (d + 1)) :
    G.Opens (ends ∘ ρ.new) S d (ρ.old g) := by
  obtain ⟨undone, isGuess, same⟩ := h.guesses g may
  refine ⟨MayGuess.allows ⟨isGuess, fun c => ?_⟩ free,
    fun s mem => later _ (List.mem_map_of_mem mem), fun r => ?_⟩
  · obtain ⟨s, mem, rfl⟩ := List.mem_map.1 (may.2 c)
    rwa [(h.secrets s mem).1]
  · by_cases empty : G.part S (ρ.old g) r = []
    · exact .over (by simp [empty, over])
    · obtain ⟨t, mem⟩ := List.exists_mem_of_ne_nil _ empty
      obtain ⟨ht, -, rfl⟩ := mem_part.1 mem
      refine parts (G.reply (ρ.new t) g) _ (h.subset part_sublist.subset) ?_
      rw [part, part, List.filter_map]
      refine congrArg _ (List.filter_congr fun s hs => ?_)
      have hit : ρ.new s = g ↔ s = ρ.old g :=
        ⟨fun eq => by rw [← eq, (h.secrets s hs).1], fun eq => by rw [eq, undone]⟩
      rw [Bool.eq_iff_iff]; simp [hit, same s hs t ht]

theorem Solves.renamed {T : List Nat} (solves : G.Solves ends T d) (h : G.Renames ρ S)
    (image : T = S.map ρ.new) (free : G.Free d) : G.Solves (ends ∘ ρ.new) S d := by
  induction solves generalizing S with
  | over over => exact .over (by simpa [image] using over)
  | guess g allows later _ ih =>
    subst image
    have opens := h.step free allows.1 later fun r _ h image =>
      ih r h image (Nat.le_succ_of_le free)
    exact .guess _ opens.allows opens.later opens.parts

theorem Bound.renamed (bound : G.Bound S d b) (h : G.Renames ρ S) (free : G.Free d) :
    G.Bound (S.map ρ.new) d b :=
  fun _ solves => h.cost_eq ▸ bound _ (solves.renamed h rfl free)

def isSymmetry (G : Numbered) (ρ : Renaming) (S : List Nat) : Bool :=
  isSubset (S.map ρ.new) S && isSubset S (S.map ρ.new) && G.renames ρ S

/-- Guesses that a symmetry turns into each other cost alike. -/
theorem GuessBound.twin (bound : G.GuessBound S d (ρ.old g) b) (ok : G.isSymmetry ρ S)
    (nodup : S.Nodup) (free : G.Free d) : G.GuessBound S d g b := by
  simp only [isSymmetry, Bool.and_eq_true, isSubset_iff] at ok
  have h := renames_sound ok.2
  intro ends opens
  have opens := opens.subset (h.nodup nodup) ok.1.1 ok.1.2
  have := bound _ (h.step free opens.allows.1 opens.later fun r _ h image =>
    (opens.parts r).renamed h image (Nat.le_succ_of_le free))
  exact Nat.le_trans (Nat.le_trans this (Nat.le_of_eq h.cost_eq.symm))
    (sumBy_subset _ (h.nodup nodup) ok.1.1)

end Numbered
