import Statement
import Kernel.Numbered

/-! A legal strategy of the statement's game is a strategy of a numbered game that mirrors it. -/

theorem Rules.reply_eq_hit {rules : Rules} {secret guess : Code} :
    rules.reply secret guess = .hit ↔ secret = guess := by
  have (feedback : Feedback) : feedback.score secret guess ≠ .hit := by
    cases feedback <;> simp [Feedback.score]
  cases rules <;> simp [Rules.reply, this]

theorem Game.candidates_append (game : Game) (played : Clues) (guess : Code) (reply : Reply) :
    game.candidates (played ++ [(guess, reply)]) =
      (game.candidates played).filter (game.rules.reply · guess = reply) := by
  simp only [candidates, List.filter_filter, ← List.append_assoc, List.all_append (ys := [_])]
  simp [Bool.and_comm]

theorem Game.Ends.le {game : Game} {strategy secret played length}
    (h : game.Ends strategy secret played length) : played.length ≤ length := by
  induction h with
  | over => exact Nat.le_refl _
  | guess _ _ _ _ ih => simp at ih; omega

/-- The secrets at the start have the numbers below `size`. -/
structure Mirrors (G : Numbered) (game : Game) (size : Nat) (code : Nat → Code)
    (number : Code → Nat) : Prop where
  start : game.candidates [] = (List.range size).map code
  consistent : G.consistent = game.consistent
  identify : (game.identify ∨ ∃ clue ∈ game.clues, clue.2 = .hit) → G.identify
  opening : G.opening = game.opening.map number
  weight : ∀ s < size, G.weight s = (game.weights.lookup (code s)).getD 1
  guess : ∀ c ∈ game.rules.guesses, (game.consistent → c ∈ game.candidates []) →
    G.isGuess (number c) ∧ ∀ s < size, (code s = c ↔ s = number c) ∧ ∀ t < size,
      (game.rules.reply (code s) c = game.rules.reply (code t) c ↔
        G.reply s (number c) = G.reply t (number c))

variable {G : Numbered} {game : Game} {size : Nat} {code : Nat → Code} {number : Code → Nat}
  {strategy : Strategy} {length : Code → Nat}

/-- The position after `played`, in which nothing was hit, has the candidates `S`. -/
theorem Mirrors.solves_from (h : Mirrors G game size code number) (fuel : Nat) {played : Clues}
    {S : List Nat} (small : ∀ s ∈ S, s < size) (set : game.candidates played = S.map code)
    (noHit : ∀ clue ∈ played, clue.2 ≠ .hit)
    (ends : ∀ s ∈ S, game.Ends strategy (code s) played (length (code s)))
    (short : ∀ s ∈ S, length (code s) < played.length + fuel) :
    G.Solves (length ∘ code) S played.length := by
  induction fuel generalizing played S with
  | zero =>
    have : S = [] := List.eq_nil_iff_forall_not_mem.2 fun s mem =>
      Nat.not_le.2 (short s mem) (ends s mem).le
    exact .over (by simp [this, Numbered.over])
  | succ fuel ih =>
    by_cases over : game.Over played
    · have one : S.length = 1 := by simpa [set] using over.1
      have : G.identify := h.identify (over.2.imp_right fun ⟨clue, mem, hit⟩ =>
        ⟨clue, (List.mem_append.1 mem).resolve_right (noHit clue · hit), hit⟩)
      exact .over (by simp [one, this, Numbered.over])
    by_cases empty : S = []
    · exact .over (by simp [empty, Numbered.over])
    have step {secret n} (ends : game.Ends strategy secret played n) :
        ∃ c, strategy played = some c ∧ game.Allows played c ∧
          game.Ends strategy secret (played ++ [(c, game.rules.reply secret c)]) n := by
      cases ends with
      | over => contradiction
      | guess _ picks allows ends => exact ⟨_, picks, allows, ends⟩
    obtain ⟨c, picks, ⟨isGuess, isCandidate, isDue⟩, -⟩ := step (ends _ (List.head_mem empty))
    have next (s) (mem : s ∈ S) : game.Ends strategy (code s)
        (played ++ [(c, game.rules.reply (code s) c)]) (length (code s)) := by
      obtain ⟨_, same, -, ends⟩ := step (ends s mem)
      cases picks.symm.trans same; exact ends
    have among (consistent : game.consistent) : ∃ s ∈ S, code s = c := by
      simpa [set] using isCandidate consistent
    obtain ⟨isGuess, same⟩ := h.guess c isGuess fun consistent => by
      obtain ⟨s, mem, rfl⟩ := among consistent
      exact h.start ▸ List.mem_map_of_mem (List.mem_range.2 (small s mem))
    refine .guess (number c) ⟨⟨isGuess, fun consistent => ?_⟩, fun due mem => ?_⟩
      (fun s mem => by simpa [Nat.lt_iff_add_one_le] using (next s mem).le) fun r => ?_
    · obtain ⟨s, mem, eq⟩ := among (h.consistent ▸ consistent)
      exact (same s (small s mem)).1.1 eq ▸ mem
    · simp [h.opening] at mem
      obtain ⟨due, mem, rfl⟩ := mem
      rw [isDue due mem]
    by_cases empty : G.part S (number c) r = []
    · exact .over (by simp [empty, Numbered.over])
    obtain ⟨t, mem⟩ := List.exists_mem_of_ne_nil _ empty
    obtain ⟨ht, missed, rfl⟩ := Numbered.mem_part.1 mem
    have notHit : game.rules.reply (code t) c ≠ .hit :=
      fun hit => missed ((same t (small t ht)).1.1 (Rules.reply_eq_hit.1 hit))
    have inPart (s) (mem : s ∈ S) : game.rules.reply (code s) c = game.rules.reply (code t) c ↔
        s ≠ number c ∧ G.reply s (number c) = G.reply t (number c) := by
      obtain ⟨hit, same⟩ := same s (small s mem)
      exact ⟨fun eq => ⟨fun is => notHit (eq ▸ Rules.reply_eq_hit.2 (hit.2 is)),
        (same t (small t ht)).1 eq⟩, fun eq => (same t (small t ht)).2 eq.2⟩
    have sub : G.part S (number c) (G.reply t (number c)) ⊆ S := Numbered.part_sublist.subset
    have := @ih (played ++ [(c, game.rules.reply (code t) c)]) _ (fun s mem => small s (sub mem))
      (by
        rw [Game.candidates_append, set, List.filter_map]
        refine congrArg _ (List.filter_congr fun s mem => ?_)
        rw [Bool.eq_iff_iff]; simpa using inPart s mem)
      (List.forall_mem_append.2 ⟨noHit, by simpa using notHit⟩)
      (fun s mem => (inPart s (sub mem)).2 (Numbered.mem_part.1 mem).2 ▸ next s (sub mem))
      (fun s mem => by have := short s (sub mem); simp; omega)
    simpa using this

theorem Game.le_worst {secret : Code} (mem : secret ∈ game.candidates []) :
    length secret ≤ game.worst length := by
  simpa [Game.worst, maxBy, List.foldl_map] using le_maxBy length mem

theorem Mirrors.mem (h : Mirrors G game size code number) {s : Nat} (mem : s ∈ List.range size) :
    code s ∈ game.candidates [] := h.start ▸ List.mem_map_of_mem mem

theorem Mirrors.solves (h : Mirrors G game size code number) (legal : game.Legal strategy length) :
    G.Solves (length ∘ code) (List.range size) 0 :=
  h.solves_from (played := []) (game.worst length + 1) (by simp) h.start (by simp)
    (fun _ mem => legal _ (h.mem mem))
    fun _ mem => by simpa [Nat.lt_succ_iff] using Game.le_worst (h.mem mem)
