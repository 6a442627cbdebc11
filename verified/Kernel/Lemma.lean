import Kernel.Guess
import Kernel.Renaming

/-! Confirms lemmas: whichever guess comes next, the cost reaches the lemma's bound. -/

/-- A renaming is large, so it is worked out only when it is needed. -/
structure Use where
  number : Nat
  renaming? : Option (Unit → Renaming) := none

/-- The statement that no strategy for a position costs less than a bound. It is not trusted. -/
structure Lemma where
  set : List Nat
  depth : Nat
  bound : Nat
  uses : List Use := []
  symmetries : List (Unit → Renaming) := []

/-- Why a lemma is not confirmed. -/
inductive Flaw | position | over | use (number : Nat) | symmetry | guess (number : Nat)

namespace Numbered
variable (G : Numbered)

/-- One pass over the guesses: the most parts that any makes, and those that are `isHard`. -/
@[inline] def survey (S : List Nat) (isHard : Nat → Array Nat → Bool) : Nat × List Nat :=
  (G.guesses S).foldr (init := (0, [])) fun g (most, hard) =>
    let sizes := G.sizes S g
    (max most (countParts sizes), if isHard g sizes then g :: hard else hard)

/-- What a used lemma says of a subset of the candidates. -/
def fact (lemmas : Array Lemma) (L : Lemma) (use : Use) : Option Fact := do
  let used ← lemmas[use.number]?
  let set ← match use.renaming? with
    | none => some used.set
    | some ρ =>
      let ρ := ρ ()
      if G.Free used.depth ∧ G.renames ρ used.set then some (used.set.map ρ.new) else none
  if used.depth = L.depth + 1 ∧ isSubset set L.set then some ⟨set, used.bound⟩ else none

/-- Marks the guesses on the stack as settled, and all that symmetries turn them into. -/
def flood (symmetries : List Renaming) : (fuel : Nat) → List Nat → Array Bool → Array Bool
  | 0, _, settled | _, [], settled => settled
  | fuel + 1, g :: stack, settled =>
    if settled.getD g false then flood symmetries fuel stack settled
    else
      let twins := (symmetries.filter fun ρ => ρ.old (ρ.new g) == g).map (·.new g)
      flood symmetries fuel (twins ++ stack) (settled.setIfInBounds g true)

/-- The first of the guesses that neither `reaches` its bound nor has a twin that does. -/
@[inline] def unsettled (symmetries : List Renaming) (reaches : Nat → Bool) (guesses : List Nat) :=
  let settle (settled : Array Bool) (g : Nat) :=
    if !settled.getD g false && reaches g
    then flood symmetries (G.codes * symmetries.length + 1) [g] settled else settled
  let settled := guesses.foldl settle (.replicate G.codes false)
  guesses.find? (!settled.getD · false)

/-- Whether a guess must be tried, as it is due or tells something, and its parts are not counted
to cost `need`. -/
@[inline] def isHard (k : Counter) (due : Option Nat) (S : List Nat) (need g : Nat)
    (sizes : Array Nat) :=
  G.ofParts k S g sizes < need && match due with
    | some due => g == due
    | none => !sizes.contains S.length

/-- A guess that is not shown to cost `bound`. The sizes of their parts settle most guesses, even
before it is known how many parts a guess can make. -/
def cheapGuess (facts : List Fact) (symmetries : List Renaming) (S : List Nat) (d bound : Nat) :=
  let due := G.opening[d]?
  let need := bound - G.spend d S
  let hitting := maxBy (S.filter G.isGuess) fun g => countParts (G.sizes S g)
  let k₀ := G.counter ⟨hitting, G.replies⟩ (d + 1) S.length
  let found := G.survey S (G.isHard k₀ due S need)
  let k₁ := G.counter ⟨hitting, found.1⟩ (d + 1) S.length
  let k₂ := G.counter ⟨hitting, found.1⟩ (d + 2) S.length
  G.unsettled symmetries (G.reaches k₁ k₂ facts S need) found.2

instance (S : List Nat) : Decidable (G.Sorted S) := inferInstanceAs (Decidable (S.Pairwise _))

def confirm (lemmas : Array Lemma) (L : Lemma) : Except Flaw Unit := do
  require (G.Sorted L.set) .position
  require (L.bound = 0 ∨ ¬G.over L.set.length) .over
  let facts := L.uses.map (G.fact lemmas L)
  noFault ((facts.zip L.uses).find? (·.1.isNone)) (.use ·.2.number)
  let symmetries := L.symmetries.map (· ())
  require (symmetries.all fun ρ => G.Free L.depth ∧ G.isSymmetry ρ L.set) .symmetry
  noFault (G.cheapGuess (facts.filterMap id) symmetries L.set L.depth L.bound) .guess

/-- The first lemma that is not confirmed, and why. -/
def flawed (lemmas : Array Lemma) : Option (Nat × Flaw) :=
  (parallelMap (G.confirm lemmas) lemmas.toList).zipIdx.findSome? fun
    | (.ok _, _) => none
    | (.error flaw, number) => some (number, flaw)

variable {G} {S : List Nat} {d : Nat} {symmetries : List Renaming} {lemmas : Array Lemma}

theorem survey_eq {isHard : Nat → Array Nat → Bool} :
    G.survey S isHard = (maxBy (G.guesses S).toList.reverse (countParts <| G.sizes S ·),
      (G.guesses S).toList.filter fun g => isHard g (G.sizes S g)) := by
  rw [survey, ← Array.foldr_toList, maxBy, List.foldl_reverse]
  induction (G.guesses S).toList with
  | nil => rfl
  | cons g rest ih => simp only [List.foldr_cons, ih, List.filter_cons]

theorem countParts_le {g : Nat} : countParts (G.sizes S g) ≤ G.replies := by
  rw [countParts_eq]
  exact Nat.le_trans (sumBy_le fun _ _ => Nat.min_le_left ..) (by simp)

theorem flood_sound {P : Nat → Prop} (twin : ∀ ρ ∈ symmetries, ∀ g, P (ρ.old g) → P g) (fuel : Nat)
    {stack : List Nat} {settled : Array Bool} (onStack : ∀ g ∈ stack, P g)
    (marked : ∀ g, settled.getD g false → P g) :
    ∀ g, (flood symmetries fuel stack settled).getD g false → P g := by
  fun_induction flood symmetries fuel stack settled with
  | case1 | case2 => exact marked
  | case3 _ _ _ _ _ ih => exact ih (List.forall_mem_cons.1 onStack).2 marked
  | case4 _ g _ _ _ twins ih =>
    obtain ⟨here, rest⟩ := List.forall_mem_cons.1 onStack
    refine ih (List.forall_mem_append.2 ⟨List.forall_mem_map.2 fun ρ mem => ?_, rest⟩)
      fun x set => ?_
    · obtain ⟨mem, undone⟩ := List.mem_filter.1 mem
      exact twin ρ mem _ (by rwa [beq_iff_eq.1 undone])
    · by_cases eq : g = x
      · exact eq ▸ here
      · exact marked x (by simpa [Array.getElem?_setIfInBounds, eq] using set)

theorem unsettled_sound {P : Nat → Prop} {reaches : Nat → Bool} {guesses : List Nat}
    (ok : G.unsettled symmetries reaches guesses = none)
    (twin : ∀ ρ ∈ symmetries, ∀ g, P (ρ.old g) → P g) (sound : ∀ g, reaches g → P g) :
    ∀ g ∈ guesses, P g := by
  unfold unsettled at ok
  extract_lets settle settled at ok
  have : ∀ g, settled.getD g false → P g := by
    refine List.foldlRecOn (motive := fun (settled : Array Bool) => ∀ g, settled.getD g false → P g)
      guesses settle (by simp [Array.getD]) fun settled marked g _ => ?_
    unfold settle; split
    · exact flood_sound twin _ (by grind) marked
    · exact marked
  exact fun g mem => this g (by simpa using List.find?_eq_none.1 ok g mem)

theorem cheapGuess_sound {facts : List Fact} {bound : Nat} (sorted : G.Sorted S)
    (open_ : ¬G.over S.length) (true_ : ∀ fact ∈ facts, G.Supports S d fact)
    (keeps : ∀ ρ ∈ symmetries, G.Free d ∧ G.isSymmetry ρ S)
    (ok : G.cheapGuess facts symmetries S d bound = none) : G.Bound S d bound := by
  have fits {any : Nat} (h : ∀ g, G.MayGuess S g → countParts (G.sizes S g) ≤ any) :
      G.Fits ⟨maxBy (S.filter G.isGuess) fun g => countParts (G.sizes S g), any⟩ S :=
    ⟨sorted, h, fun _ mem is => le_maxBy (countParts <| G.sizes S ·) (List.mem_filter.2 ⟨mem, is⟩)⟩
  simp only [cheapGuess, survey_eq] at ok
  have hard := unsettled_sound (P := (G.GuessBound S d · bound)) ok
    (fun ρ mem _ h => h.twin (keeps ρ mem).2 sorted.nodup (keeps ρ mem).1)
    (fun g ok => (reaches_sound (fits fun _ may => le_maxBy (countParts <| G.sizes S ·)
      (by simpa using may.mem))
      true_ ok).mono (by omega))
  refine bound_of_guesses open_ fun g allows => Classical.or_iff_not_imp_right.2 fun cheap => ?_
  have easy := mt (hard g) cheap
  simp only [List.mem_filter, Array.mem_toList_iff, allows.1.mem, true_and, isHard,
    Bool.and_eq_true, decide_eq_true_eq, not_and] at easy
  have skipped := easy <| Nat.lt_of_not_le fun le =>
    cheap ((fits fun _ _ => countParts_le).ofParts.mono (Nat.sub_le_iff_le_add'.1 le))
  cases due : G.opening[d]? with
  | some x => simp [due, allows.2 x due] at skipped
  | none =>
    obtain ⟨r, lt, whole⟩ :=
      Array.mem_iff_getElem.1 (show S.length ∈ G.sizes S g by simpa [due] using skipped)
    have size := getElem?_sizes (G := G) (S := S) (g := g) r (by simpa using lt)
    rw [Array.getElem?_eq_getElem lt, whole] at size
    exact ⟨List.getElem?_eq_none_iff.1 due, r,
      part_sublist.eq_of_length (Option.some.inj size).symm⟩

/-- A lemma is true. -/
def Grants (G : Numbered) (L : Lemma) : Prop := L.set.Nodup ∧ G.Bound L.set L.depth L.bound

theorem fact_sound {L : Lemma} {use : Use} {fact : Fact}
    (deeper : ∀ used ∈ lemmas, used.depth = L.depth + 1 → G.Grants used)
    (ok : G.fact lemmas L use = some fact) : G.Supports L.set L.depth fact := by
  obtain ⟨used, found, ok⟩ := Option.bind_eq_some_iff.1 ok
  have grants := deeper used (Array.mem_of_getElem? found)
  cases renaming? : use.renaming? with
  | none =>
    simp [renaming?] at ok
    obtain ⟨⟨depth, sub⟩, rfl⟩ := ok
    exact ⟨(grants depth).1, sub, depth ▸ (grants depth).2⟩
  | some ρ =>
    simp [renaming?] at ok
    obtain ⟨⟨free, renames⟩, ⟨depth, sub⟩, rfl⟩ := ok
    have renames := renames_sound renames
    exact ⟨renames.nodup (grants depth).1, sub, depth ▸ (grants depth).2.renamed renames free⟩

theorem confirm_sound {L : Lemma} (ok : G.confirm lemmas L = .ok ())
    (deeper : ∀ used ∈ lemmas, used.depth = L.depth + 1 → G.Grants used) : G.Grants L := by
  simp only [confirm, bind_ok, require_ok, noFault_ok, decide_eq_true_eq, List.all_eq_true] at ok
  obtain ⟨sorted, zero | open_, -, keeps, ok⟩ := ok
  · exact ⟨sorted.nodup, zero ▸ Bound.zero⟩
  · refine ⟨sorted.nodup, cheapGuess_sound sorted open_ (fun fact mem => ?_) keeps ok⟩
    obtain ⟨use, -, found⟩ : ∃ use ∈ L.uses, G.fact lemmas L use = some fact := by simpa using mem
    exact fact_sound deeper found

/-- Each lemma leans only on deeper ones, so if all are confirmed, all are true. -/
theorem flawed_sound (ok : G.flawed lemmas = none) : ∀ L ∈ lemmas, G.Grants L := by
  have confirmed (L) (mem : L ∈ lemmas) : G.confirm lemmas L = .ok () := by
    obtain ⟨i, lt, rfl⟩ := Array.mem_iff_getElem.1 mem
    have := List.findSome?_eq_none_iff.1 ok (G.confirm lemmas lemmas[i], i)
      (by simp [List.mem_zipIdx_iff_getElem?, lt])
    cases eq : G.confirm lemmas lemmas[i] <;> simp_all
  have (n : Nat) : ∀ L ∈ lemmas, maxBy lemmas.toList (·.depth) < L.depth + n → G.Grants L := by
    induction n with
    | zero =>
      intro L mem lt
      exact absurd (le_maxBy Lemma.depth (Array.mem_toList_iff.2 mem)) (Nat.not_le.2 lt)
    | succ n ih =>
      intro L mem lt
      exact confirm_sound (confirmed L mem) fun used mem _ => ih used mem (by omega)
  exact fun L mem => this (maxBy lemmas.toList (·.depth) + 1) L mem (by omega)

end Numbered
