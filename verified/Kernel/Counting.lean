import Kernel.Split

/-! The two rules that need no lemma: counting, and trying a set's own candidates. -/

/-- The most parts that a candidate makes, and that any guess makes. -/
structure Branching where
  hitting : Nat
  any : Nat

/-- If each part finishes `each` secrets in time, a guess finishes at most so many. -/
@[inline] def Branching.next (c : Branching) (each : Nat) : Nat :=
  max (1 + c.hitting * each) (c.any * each)

/-- The bounds by counting for sets at one depth. `bySize` has them for secrets that weigh 1. -/
structure Counter where
  branching : Branching
  depth : Nat
  bySize : Array Nat

namespace Numbered
variable (G : Numbered)

/-- How many secrets `n` guesses can finish. -/
def finishes (c : Branching) : Nat → Nat
  | 0 => G.identify.toNat
  | n + 1 => c.next (finishes c n)

/-- From depth `d` on, the secrets that cannot be finished yet pay for each guess. `tail d k` is
what all but the `k` heaviest pay. If each part finishes `each` secrets, the first guess finishes
`first each`. -/
@[specialize] def layers (c : Branching) (first : Nat → Nat) (size : Nat) (tail : Nat → Nat → Nat) :
    (fuel d each : Nat) → Nat
  | 0, _, _ => 0
  | fuel + 1, d, each =>
    if size ≤ first each then 0
    else tail d (first each) + layers c first size tail fuel (d + 1) (c.next each)

@[inline] def counted (c : Branching) (first : Nat → Nat) (d size : Nat) (tail : Nat → Nat → Nat) :=
  if G.over size then 0 else tail d 0 + layers c first size tail size (d + 1) G.identify.toNat

def count (c : Branching) (d : Nat) (S : List Nat) : Nat :=
  G.counted c c.next d S.length fun d k => G.spend d (S.drop k)

/-- The same, if the first guess hits nothing. -/
def countAfterMiss (c : Branching) (d : Nat) (S : List Nat) : Nat :=
  G.counted c (c.any * ·) d S.length fun d k => G.spend d (S.drop k)

/-- The same as `count`, for secrets that weigh 1. -/
def countOfSize (c : Branching) (d size : Nat) : Nat :=
  G.counted c c.next d size fun d k => (size - k) * G.rate d + (size - k) * G.fine d

def counter (c : Branching) (d largest : Nat) : Counter :=
  ⟨c, d, (Array.range (largest + 1)).map (G.countOfSize c d)⟩

def ofPart (k : Counter) (S : List Nat) : Nat :=
  if G.weights.isEmpty then k.bySize.getD S.length 0 else G.count k.branching k.depth S

/-- The sum of `ofPart` over the parts of a guess, whose sizes are given. -/
@[inline] def ofParts (k : Counter) (S : List Nat) (g : Nat) (sizes : Array Nat) : Nat :=
  if G.weights.isEmpty then sizes.foldl (fun sum size => sum + k.bySize.getD size 0) 0
  else (G.split S g).foldl (fun sum part => sum + G.ofPart k part) 0

/-- The least of `least` and the `bound` of each guess, or 0 as soon as that cannot beat `known`. -/
@[specialize] def leastAbove (known : Nat) (bound : Nat → Nat) : List Nat → (least : Nat) → Nat
  | [], least => least
  | g :: rest, least =>
    if least ≤ known then 0 else leastAbove known bound rest (min least (bound g))

/-- The first guess is one of the candidates, or else hits none. `k` counts one guess deeper. -/
def byCandidates (k : Counter) (d known : Nat) (S : List Nat) : Nat :=
  let price := G.spend d S
  leastAbove known (fun g => price + G.ofParts k S g (G.sizes S g)) (S.filter G.isGuess)
    (G.countAfterMiss k.branching d S)

def countParts (sizes : Array Nat) : Nat := sizes.foldl (fun sum size => sum + min 1 size) 0

/-- No secret comes twice, and the heaviest come first. -/
def Sorted (S : List Nat) : Prop := S.Pairwise fun s t => s ≠ t ∧ G.weight t ≤ G.weight s

/-- What counting needs of a set. Its parts then have it too. -/
structure Fits (c : Branching) (S : List Nat) : Prop where
  sorted : G.Sorted S
  any : ∀ g, G.MayGuess S g → countParts (G.sizes S g) ≤ c.any
  hitting : ∀ g ∈ S, G.isGuess g → countParts (G.sizes S g) ≤ c.hitting

variable {G} {ends : Nat → Nat} {S : List Nat} {c : Branching} {d g r n : Nat}

theorem Sorted.nodup (h : G.Sorted S) : S.Nodup := h.imp (·.1)

theorem countParts_eq :
    countParts (G.sizes S g) = sumBy (List.range G.replies) fun r => min 1 (G.part S g r).length :=
  foldl_eq_sumBy size_sizes getElem?_sizes _

theorem Fits.part (h : G.Fits c S) : G.Fits c (G.part S g r) := by
  have fewer (x) : countParts (G.sizes (G.part S g r) x) ≤ countParts (G.sizes S x) := by
    simp only [countParts_eq]
    refine sumBy_le fun y _ => ?_
    have : (G.part (G.part S g r) x y).length ≤ (G.part S x y).length :=
      (part_sublist.filter _).length_le
    omega
  exact ⟨h.sorted.sublist part_sublist,
    fun x may => Nat.le_trans (fewer x) (h.any x (may.mono fun _ => part_sublist.subset)),
    fun x mem is => Nat.le_trans (fewer x) (h.hitting x (part_sublist.subset mem) is)⟩

/-- How many games are over by depth `d`. -/
def finished (ends : Nat → Nat) (S : List Nat) (d : Nat) : Nat :=
  sumBy S fun s => if ends s ≤ d then 1 else 0

theorem finished_le_length : finished ends S d ≤ S.length :=
  Nat.le_trans (sumBy_le (g := fun _ => 1) (by grind)) (by simp)

theorem finished_of_parts {each : Nat} (fits : G.Fits c S) (may : G.MayGuess S g)
    (h : ∀ r, finished ends (G.part S g r) d ≤ each) :
    finished ends S d ≤ if g ∈ S then 1 + c.hitting * each else c.any * each := by
  have all : finished ends S d ≤ S.count g + countParts (G.sizes S g) * each := by
    rw [finished, sumBy_parts (G := G) S g, countParts_eq, ← sumBy_mul, List.count_eq_length_filter]
    refine Nat.add_le_add finished_le_length (sumBy_le fun r _ => ?_)
    have := h r
    cases eq : G.part S g r with
    | nil => simp
    | cons => simpa [eq, finished] using this
  rw [fits.sorted.nodup.count] at all
  split <;> rename_i mem
  · have := Nat.mul_le_mul_right each (fits.hitting g mem may.1); grind
  · have := Nat.mul_le_mul_right each (fits.any g may); grind

theorem Solves.finished_le (h : G.Solves ends S d) (fits : G.Fits c S) (n : Nat) :
    finished ends S (d + n) ≤ G.finishes c n := by
  induction h generalizing n with
  | over h =>
    refine Nat.le_trans finished_le_length ?_
    cases n <;> grind [finishes, Branching.next, Numbered.over]
  | @guess S d g allows later _ ih =>
    cases n with
    | zero => exact Nat.le_trans (sumBy_le (g := fun _ => 0) (by grind)) (by simp)
    | succ n =>
      have := finished_of_parts fits allows.1 fun r => ih r fits.part n
      grind [finishes, Branching.next]

/-- If at most `k` games are over, the others pay no less than all but the `k` heaviest would. -/
theorem spend_drop_le {k : Nat} (sorted : G.Sorted S) (h : finished ends S d ≤ k) :
    G.spend d (S.drop k) ≤ G.spend d (S.filter (d < ends ·)) := by
  simp only [spend_eq]
  induction S generalizing k with
  | nil => simp
  | cons s S ih =>
    obtain ⟨heaviest, sorted⟩ := List.pairwise_cons.1 sorted
    rw [finished, sumBy_cons, ← finished] at h
    by_cases late : d < ends s
    · have rest := @ih k sorted (by omega)
      simp only [List.filter_cons, late, decide_true, if_true, sumBy_cons]
      cases k with
      | zero => simpa using rest
      | succ k =>
        rw [List.drop_succ_cons]
        by_cases lt : k < S.length
        · rw [List.drop_eq_getElem_cons lt, sumBy_cons]
          exact Nat.add_le_add (Nat.add_le_add_right
            (Nat.mul_le_mul_right _ (heaviest _ (List.getElem_mem lt)).2) _) rest
        · simp [List.drop_eq_nil_of_le (Nat.le_of_not_lt lt)]
    · obtain ⟨k, rfl⟩ : ∃ j, k = j + 1 := ⟨k - 1, by grind⟩
      simpa [late] using @ih k sorted (by grind)

theorem Opens.counted_le {first : Nat → Nat} (opens : G.Opens ends S d g) (sorted : G.Sorted S)
    (h : ∀ n, finished ends S (d + 1 + n) ≤ first (G.finishes c n)) :
    G.counted c first d S.length (fun d k => G.spend d (S.drop k)) ≤ G.cost ends S d := by
  have (fuel n : Nat) : layers c first S.length (fun d k => G.spend d (S.drop k)) fuel (d + 1 + n)
      (G.finishes c n) ≤ G.cost ends S (d + 1 + n) := by
    induction fuel generalizing n with
    | zero => exact Nat.zero_le _
    | succ fuel ih =>
      unfold layers; split
      · exact Nat.zero_le _
      · rw [cost_step]; exact Nat.add_le_add (spend_drop_le sorted (h n)) (ih (n + 1))
  unfold counted; split
  · exact Nat.zero_le _
  · rw [opens.cost_eq]; exact Nat.add_le_add_left (this _ 0) _

theorem Fits.count (fits : G.Fits c S) : G.Bound S d (G.count c d S) := by
  intro ends solves
  by_cases over : G.over S.length
  · simp [Numbered.count, counted, over]
  · obtain ⟨g, opens⟩ := solves.opens over
    refine opens.counted_le fits.sorted fun n => ?_
    rw [show d + 1 + n = d + (n + 1) by omega]
    exact solves.finished_le fits (n + 1)

theorem Fits.countAfterMiss (fits : G.Fits c S) (miss : g ∉ S) :
    G.GuessBound S d g (G.countAfterMiss c d S) := fun _ opens =>
  opens.counted_le fits.sorted fun n => by
    simpa [miss] using
      finished_of_parts fits opens.allows.1 fun r => (opens.parts r).finished_le fits.part n

theorem Fits.ofPart (fits : G.Fits c S) : G.Bound S d (G.ofPart (G.counter c d n) S) := by
  refine fits.count.mono ?_
  unfold Numbered.ofPart; split <;> rename_i unit
  · have one : G.weight = fun _ => 1 := by funext s; simp [weight, Array.isEmpty_iff.1 unit]
    have : G.countOfSize c d S.length = G.count c d S := by
      simp [countOfSize, Numbered.count, spend, one]
    by_cases lt : S.length < n + 1 <;> simp [counter, lt, this]
  · exact Nat.le_refl _

theorem Fits.ofParts (fits : G.Fits c S) :
    G.GuessBound S d g (G.spend d S + G.ofParts (G.counter c (d + 1) n) S g (G.sizes S g)) := by
  refine (guessBound_of_parts fun r _ => fits.part.ofPart (n := n)).mono (Nat.le_of_eq ?_)
  unfold Numbered.ofParts; split <;> rename_i unit
  · rw [foldl_eq_sumBy size_sizes getElem?_sizes]; simp only [Numbered.ofPart, unit, if_true]
  · rw [foldl_eq_sumBy size_split getElem?_split]

theorem leastAbove_le {known least : Nat} {bound : Nat → Nat} :
    leastAbove known bound S least ≤ least ∧ ∀ g ∈ S, leastAbove known bound S least ≤ bound g := by
  induction S generalizing least with
  | nil => simp [leastAbove]
  | cons g S ih => have := @ih (min least (bound g)); grind [leastAbove]

theorem Fits.byCandidates {known : Nat} (fits : G.Fits c S) :
    G.Bound S d (G.byCandidates (G.counter c (d + 1) n) d known S) := by
  by_cases over : G.over S.length
  · exact Bound.zero.mono
      (Nat.le_trans leastAbove_le.1 (by simp [Numbered.countAfterMiss, counted, over]))
  · refine bound_of_guesses over fun g allows => .inr ?_
    by_cases mem : g ∈ S
    · exact fits.ofParts.mono (leastAbove_le.2 g (List.mem_filter.2 ⟨mem, allows.1.1⟩))
    · exact (fits.countAfterMiss mem).mono leastAbove_le.1

end Numbered
