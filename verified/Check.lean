import Check.Numbering
import Check.Prices
import Check.Replay
import Kernel.Lemma

/-! The function `check`, and the proof that it is `Sound`. -/

/-- The lemmas of the two proofs, with codes numbered as in `Game.codes`. -/
structure Evidence where
  worst : Array Lemma := #[]
  value : Array Lemma := #[]

/-- Why a claim is not confirmed. -/
inductive Failure
  | figure (key : String)
  | status
  | tree (played : Clues)
  | root (proof : String)
  | lemma (proof : String) (number : Nat) (flaw : Flaw)
  | secretTwice
  | tooManyReplies

def Claim.checkTree (claim : Claim) (tree : Tree) : Except Failure Unit := do
  let game := claim.game
  let secrets := game.candidates []
  let length secret := game.rules.walk tree.strategy secret maxDepth []
  noFault (game.illegal game.rules.guesses tree.strategy length (maxDepth + 1) [] secrets) .tree
  require (tree.worst = game.worst length) (.figure "worst")
  require (∀ most ∈ claim.maxGuesses, tree.worst ≤ most) (.figure "max_guesses")
  require (tree.total = game.total length) (.figure "total")
  require (tree.value = claim.value length) (.figure "value")
  let lengths := secrets.map length
  require (tree.histogram = (List.range' 1 tree.worst).map lengths.count) (.figure "histogram")
  require (tree.firstGuess = tree.strategy []) (.figure "first_guess")
  require ((tree.average - tree.total / (max 1 (game.total fun _ => 1) : Nat)).abs < 1 / 10 ^ 9)
    (.figure "average")

def Claim.checkStatus (claim : Claim) : Except Failure Unit := do
  require (claim.status = .optimal → ∃ tree ∈ claim.tree, claim.bound = some tree.value ∧
    (claim.objective matches .worst | .depth | .last → claim.worstBound = some tree.worst)) .status
  require (claim.status = .infeasible →
    ∃ most ∈ claim.maxGuesses, ∃ least ∈ claim.worstBound, most < least) .status
  require (claim.tree.isSome ↔ claim.status = .optimal ∨ claim.status = .bounded) .status

/-- Confirms that no strategy that keeps the cap costs less than `cost` at these rates. -/
def Numbered.prove (G : Numbered) (size : Nat) (name : String) (lemmas : Array Lemma)
    (rate : Nat → Nat) (cap : Option Nat) (cost : Nat) : Except Failure Unit :=
  if cost = 0 then .ok () else do
    let start := List.range size
    require (∃ root ∈ lemmas[0]?,
      root.depth = 0 ∧ cost ≤ root.bound ∧ isSubset root.set start ∧ isSubset start root.set)
      (.root name)
    -- A game that is too long must reach any lemma's bound.
    let fine := maxBy lemmas.toList (·.bound)
    noFault ((G.priced rate cap fine).flawed lemmas) fun (number, flaw) => .lemma name number flaw

def Claim.checkBounds (claim : Claim) (evidence : Evidence) (G : Numbered) (size : Nat) :
    Except Failure Unit := do
  let least := claim.worstBound.getD 0
  G.prove size "worst" evidence.worst (fun _ => 0) (some (least - 1)) (min 1 least)
  match claim.bound with
  | none => .ok ()
  | some bound =>
    if claim.objective matches .depth then
      require (∃ least ∈ claim.worstBound, bound ≤ least) .status
    else G.prove size "value" evidence.value claim.rate claim.cap (claim.cost bound)

def check (claim : Claim) (evidence : Evidence) : Except Failure Unit := do
  let secrets := claim.game.candidates []
  require (Quick.distinct secrets) .secretTwice
  require (claim.secrets = secrets.length) (.figure "secrets")
  (claim.tree.map claim.checkTree).getD (.ok ())
  claim.checkStatus
  -- On a thread of its own the codes lie close together in memory, which is far quicker.
  match (Task.spawn fun _ => claim.game.numbered).get with
  | none => .error .tooManyReplies
  | some G => claim.checkBounds evidence G secrets.length

theorem Mirrors.prove_sound {G game size code number name lemmas rate cap cost strategy length}
    (h : Mirrors G game size code number) (ok : G.prove size name lemmas rate cap cost = .ok ())
    (legal : game.Legal strategy length) (keeps : ∀ most ∈ cap, game.worst length ≤ most) :
    cost ≤ game.total fun secret => sumBy (List.range (length secret)) rate := by
  unfold Numbered.prove at ok
  split at ok
  · omega
  simp only [bind_ok, require_ok, noFault_ok, decide_eq_true_eq, isSubset_iff] at ok
  obtain ⟨⟨root, found, depth, enough, sub, same⟩, confirmed⟩ := ok
  obtain ⟨nodup, bound⟩ := Numbered.flawed_sound confirmed root (Array.mem_of_getElem? found)
  exact h.le_total (((depth ▸ bound).superset nodup sub fun _ => same).mono enough) legal keeps

theorem check_sound : Sound check := by
  intro claim evidence ok
  simp only [check, Claim.checkStatus, bind_ok, require_ok, decide_eq_true_eq] at ok
  obtain ⟨nodup, secrets, tree, ⟨optimal, infeasible, hasTree⟩, ok⟩ := ok
  split at ok
  · contradiction
  have mirrors := Game.numbered_mirrors ((Quick.distinct_iff _).1 nodup) ‹_›
  obtain ⟨worst, value⟩ := bind_ok.1 ok
  have worstBound (least) (mem : claim.worstBound = some least) (strategy length)
      (legal : claim.game.Legal strategy length) : least ≤ claim.game.worst length := by
    have := mirrors.prove_sound worst legal
    simp [mem, Game.total_eq] at this; omega
  refine ⟨secrets, fun _ (mem : _ = _) => ?_, worstBound,
    fun bound (mem : _ = _) strategy length legal keeps => ?_, optimal, infeasible, hasTree⟩
  · simp only [mem, Option.map_some, Option.getD_some, Claim.checkTree, bind_ok, require_ok,
      noFault_ok, decide_eq_true_eq] at tree
    obtain ⟨legal, worst, short, total, value, histogram, first, average⟩ := tree
    exact ⟨_, Game.illegal_sound legal, value, total, worst, short, histogram, average, first⟩
  · simp only [mem] at value
    by_cases depth : claim.objective = .depth
    · simp only [depth, if_true, require_ok, decide_eq_true_eq] at value
      obtain ⟨least, mem, le⟩ := value
      simpa [Claim.value, Claim.isGain, depth] using
        Nat.le_trans le (worstBound least mem strategy length legal)
    · simp only [Bool.false_eq_true, if_false] at value
      have := Claim.bounds_value keeps (mirrors.prove_sound value legal keeps)
      cases objective : claim.objective <;> simp_all only [Claim.value, Claim.isGain] <;> simp_all
