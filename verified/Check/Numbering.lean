import Check.Mirror

/-! Numbers a game, and fills its table with the statement's own `Rules.reply`. -/

/-- The codes in the order of their numbers: the candidates, and then the other guesses. -/
def Game.codes (game : Game) : List Code :=
  let secrets := game.candidates []
  secrets ++ if game.consistent then [] else game.rules.guesses.filter (· ∉ secrets)

/-- A byte for each reply, the same for equal ones only. -/
def encode (replies : List Reply) : Option ByteArray :=
  let labels := replies.eraseDups
  if labels.length ≤ 256 then some (replies.map fun reply => (labels.idxOf reply).toUInt8).toByteArray
  else none

/-- Appends `f i` for the next `count` indices. -/
@[specialize] def tabulate (f : Nat → UInt8) : (count : Nat) → ByteArray → ByteArray
  | 0, bytes => bytes
  | count + 1, bytes => tabulate f count (bytes.push (f bytes.size))

def largestByte (bytes : ByteArray) : (count most : Nat) → Nat
  | 0, most => most
  | i + 1, most => largestByte bytes i (max most (bytes.get! i).toNat)

theorem ByteArray.get!_eq (bytes : ByteArray) (i : Nat) : bytes.get! i = bytes.data[i]?.getD 0 := by
  cases bytes; simp [get!, getElem!_def]; split <;> simp [*] <;> rfl

theorem le_largestByte (bytes : ByteArray) (i : Nat) :
    (bytes.get! i).toNat ≤ largestByte bytes bytes.size 0 := by
  have (count most : Nat) (h : i < count ∨ (bytes.get! i).toNat ≤ most) :
      (bytes.get! i).toNat ≤ largestByte bytes count most := by
    induction count generalizing most with
    | zero => simpa [largestByte] using h
    | succ count ih => exact ih _ (by grind)
  refine this _ _ ((Nat.lt_or_ge i bytes.size).imp_right fun ge => ?_)
  simp [ByteArray.get!_eq, Array.getElem?_eq_none (xs := bytes.data) ge]

/-- `none` if some guess gets more than 256 different replies. -/
def Game.numbered (game : Game) : Option Numbered :=
  let secrets := game.candidates []
  let guesses := game.rules.guesses
  let codes := game.codes
  let count := codes.length
  let columns := parallelMap (fun guess => encode (secrets.map (game.rules.reply · guess))) codes
  if columns.all (·.isSome) then
    let columns := (columns.map (·.getD .empty)).toArray
    let cells := tabulate (fun i => (columns.getD (i % count) .empty).get! (i / count))
      (secrets.length * count) (.emptyWithCapacity (secrets.length * count))
    some {
      codes := count
      barred := (secrets.filter (· ∉ guesses)).map codes.idxOf
      cells
      replies := largestByte cells cells.size 0 + 1
      cells_lt := fun i => Nat.lt_succ_of_le (le_largestByte cells i)
      weights := if game.weights.isEmpty then #[]
        else (secrets.map fun secret => (game.weights.lookup secret).getD 1).toArray
      consistent := game.consistent
      identify := game.identify || game.clues.any (·.2 = .hit)
      opening := game.opening.map codes.idxOf }
  else none

theorem data_tabulate (f : Nat → UInt8) (count : Nat) (bytes : ByteArray) :
    (tabulate f count bytes).data = bytes.data ++ ((List.range' bytes.size count).map f).toArray := by
  induction count generalizing bytes with
  | zero => simp [tabulate]
  | succ count ih => simp [tabulate, ih, List.range'_succ]

theorem get!_tabulate {f : Nat → UInt8} {count room i : Nat} (lt : i < count) :
    (tabulate f count (.emptyWithCapacity room)).get! i = f i := by
  rw [ByteArray.get!_eq, data_tabulate, show ByteArray.emptyWithCapacity room = .empty from rfl]
  simp [lt]

theorem idxOf_inj {α : Type} [BEq α] [LawfulBEq α] {l : List α} {x y : α} (mem : x ∈ l)
    (eq : l.idxOf x = l.idxOf y) : x = y := by
  have lt := List.idxOf_lt_length_of_mem mem
  have found := List.getElem_idxOf lt
  simp only [eq] at found
  exact found.symm.trans (List.getElem_idxOf _)

theorem encode_sound {replies : List Reply} {bytes : ByteArray} (ok : encode replies = some bytes)
    {s t : Nat} (hs : s < replies.length) (ht : t < replies.length) :
    replies[s] = replies[t] ↔ (bytes.get! s).toNat = (bytes.get! t).toNat := by
  simp only [encode, Option.ite_none_right_eq_some, Option.some.injEq] at ok
  have mem (i) (lt : i < replies.length) : replies[i] ∈ replies.eraseDups := by simp
  have byte (i) (lt : i < replies.length) : (bytes.get! i).toNat = replies.eraseDups.idxOf replies[i] := by
    have := List.idxOf_lt_length_of_mem (mem i lt)
    simp [← ok.2, ByteArray.get!_eq, lt]; omega
  rw [byte s hs, byte t ht]
  exact ⟨congrArg (replies.eraseDups.idxOf ·), idxOf_inj (mem s hs)⟩

theorem Game.numbered_mirrors {game : Game} {G : Numbered} (nodup : (game.candidates []).Nodup)
    (ok : game.numbered = some G) :
    Mirrors G game (game.candidates []).length ((game.candidates []).getD · []) game.codes.idxOf := by
  simp only [numbered, parallelMap_eq, Option.ite_none_right_eq_some, Option.some.injEq] at ok
  obtain ⟨encoded, rfl⟩ := ok
  refine ⟨List.ext_getElem (by simp) (by simp +contextual), rfl, by simp, rfl, fun s lt => ?_,
    fun c isGuess isCandidate => ?_⟩
  · by_cases empty : game.weights = [] <;> simp [Numbered.weight, empty, lt]
  have mem : c ∈ game.codes := by grind [codes]
  have lt := List.idxOf_lt_length_of_mem mem
  refine ⟨?_, fun s hs => ⟨?_, fun t ht => ?_⟩⟩
  · simp only [Numbered.isGuess, lt, decide_true, Bool.true_and, List.all_eq_true, List.forall_mem_map]
    exact fun x barred => bne_iff_ne.2 fun eq => by simp [← idxOf_inj mem eq, isGuess] at barred
  · have : game.codes.idxOf (game.candidates [])[s] = s := by
      simp [codes, List.idxOf_append, nodup.idxOf_getElem]
    simp only [List.getD_eq_getElem?_getD, List.getElem?_eq_getElem hs, Option.getD_some]
    exact ⟨fun eq => by rw [← eq, this], fun eq => (idxOf_inj mem (eq.symm.trans this.symm)).symm⟩
  · obtain ⟨bytes, column⟩ := Option.isSome_iff_exists.1
      (List.all_eq_true.1 encoded _ (List.mem_map_of_mem mem))
    have inside (s) (hs : s < (game.candidates []).length) :
        s * game.codes.length + game.codes.idxOf c < (game.candidates []).length * game.codes.length :=
      Nat.lt_of_lt_of_le (by rw [Nat.succ_mul]; omega) (Nat.mul_le_mul_right _ hs)
    have row (s) : (s * game.codes.length + game.codes.idxOf c) / game.codes.length = s := by
      rw [Nat.mul_comm, Nat.mul_add_div (by omega), Nat.div_eq_of_lt lt]; rfl
    simp only [Numbered.reply, get!_tabulate (inside s hs), get!_tabulate (inside t ht), row,
      Nat.mul_add_mod_self_right, Nat.mod_eq_of_lt lt]
    simpa [hs, ht, lt, column] using encode_sound column (s := s) (t := t) (by simpa) (by simpa)
