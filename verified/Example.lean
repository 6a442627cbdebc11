import Check

/-! The theorem at work. Lean's kernel runs `check` on the example of `docs/certificates.md`: two
different digits of 1-3. So its least total is 13, and its least worst case is 3. -/

def tiny : Game := { rules := .generated 2 ['1', '2', '3'] ['1', '2', '3'] .none .all .multiset }

def tinyStrategy : Strategy := fun played => match (played.map Prod.snd : List Reply) with
  | [] => some ['1', '2']
  | [.pair 0 1] => some ['2', '3']
  | [.pair 0 1, .pair 0 1] => some ['3', '1']
  | [.pair 0 2] => some ['2', '1']
  | [.pair 1 0] => some ['1', '3']
  | [.pair 1 0, .pair 0 1] => some ['3', '2']
  | _ => none

def tinyClaim : Claim where
  game := tiny
  objective := .average
  secrets := 6
  status := .optimal
  tree := some {
    strategy := tinyStrategy, firstGuess := some ['1', '2']
    total := 13, worst := 3, value := 13, histogram := [1, 3, 2], average := 13 / 6 }
  bound := some 13
  worstBound := some 3

def tinyEvidence : Evidence where
  worst := #[{ set := .range 6, depth := 0, bound := 1 }]
  value := #[{ set := .range 6, depth := 0, bound := 13 }]

theorem tiny_holds : tinyClaim.Holds := by
  have : (check tinyClaim tinyEvidence).isOk := by decide +kernel
  refine check_sound tinyClaim tinyEvidence ?_
  cases accepted : check tinyClaim tinyEvidence with
  | ok => rfl
  | error => rw [accepted] at this; cases this

theorem tiny_value :
    (∃ length, tiny.Legal tinyStrategy length ∧ tiny.total length = 13 ∧ tiny.worst length = 3) ∧
    ∀ strategy length, tiny.Legal strategy length →
      13 ≤ tiny.total length ∧ 3 ≤ tiny.worst length := by
  obtain ⟨length, legal, -, total, worst, -⟩ := tiny_holds.tree _ rfl
  exact ⟨⟨length, legal, total.symm, worst.symm⟩, fun strategy length legal =>
    ⟨tiny_holds.bound 13 rfl strategy length legal nofun,
      tiny_holds.worstBound 3 rfl strategy length legal⟩⟩
