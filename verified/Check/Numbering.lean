import Check.Mirror
import Check.Quick

/-! Numbers a game's codes and replies, and fills the table of replies. -/

/-- The codes in the order of their numbers: the candidates, and then the other guesses. -/
def Game.codes (game : Game) : List Code :=
  let secrets := game.candidates []
  secrets ++ if game.consistent then [] else game.rules.guesses.filter (!Quick.has secrets ·)

/-- Appends a byte for each of the next `count` replies: its index among the `known` different
`labels` so far. `none` if a byte is too small for that. -/
@[specialize] def encode (reply : Nat → Reply) :
    (count known : Nat) → (labels : List Reply) → ByteArray → Option ByteArray
  | 0, _, _, bytes => some bytes
  | count + 1, known, labels, bytes =>
    let next := reply bytes.size
    let index := Quick.index next labels 0
    if 256 ≤ index then none
    else if index < known then encode reply count known labels (bytes.push index.toUInt8)
    else encode reply count (known + 1) (labels ++ [next]) (bytes.push index.toUInt8)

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

/-- `none` if the game has more than 256 different replies. -/
def Game.numbered (game : Game) : Option Numbered :=
  let secrets := game.candidates []
  let guesses := game.rules.guesses
  let codes := game.codes
  let words := codes.toArray
  let count := codes.length
  let reply i := Quick.reply game.rules (words.getD (i / count) []) (words.getD (i % count) [])
  let barred := (secrets.filter (!Quick.has guesses ·)).map codes.idxOf
  (encode reply (secrets.length * count) 0 [] (.emptyWithCapacity (secrets.length * count))).map
    fun cells => {
      codes := count
      barred, cells
      unbarred := (Array.range count).filter (· ∉ barred)
      mem_unbarred := fun _ lt free =>
        Array.mem_filter.2 ⟨Array.mem_range.2 lt, decide_eq_true free⟩
      replies := largestByte cells cells.size 0 + 1
      cells_lt := fun i => Nat.lt_succ_of_le (le_largestByte cells i)
      weights := if game.weights.isEmpty then #[]
        else (secrets.map fun secret => (game.weights.lookup secret).getD 1).toArray
      consistent := game.consistent
      identify := game.identify || game.clues.any (·.2 = .hit)
      opening := game.opening.map codes.idxOf }

theorem idxOf_inj {α : Type} [BEq α] [LawfulBEq α] {l : List α} {x y : α} (mem : x ∈ l)
    (eq : l.idxOf x = l.idxOf y) : x = y := by
  have lt := List.idxOf_lt_length_of_mem mem
  have found := List.getElem_idxOf lt
  simp only [eq] at found
  exact found.symm.trans (List.getElem_idxOf _)

/-- Each byte is the index of its reply among the labels. -/
def Encodes (reply : Nat → Reply) (labels : List Reply) (bytes : ByteArray) : Prop :=
  ∀ i < bytes.size, reply i ∈ labels ∧ (bytes.get! i).toNat = labels.idxOf (reply i)

theorem Encodes.push {reply labels bytes} (h : Encodes reply labels bytes) (more : List Reply)
    {index : Nat} (mem : reply bytes.size ∈ labels ++ more)
    (eq : (labels ++ more).idxOf (reply bytes.size) = index) (small : index < 256) :
    Encodes reply (labels ++ more) (bytes.push index.toUInt8) := by
  intro i lt
  rw [ByteArray.get!_eq, ByteArray.data_push, Array.getElem?_push]
  split <;> rename_i last
  · obtain rfl : i = bytes.size := last
    exact ⟨mem, by simp [eq, Nat.mod_eq_of_lt small]⟩
  · obtain ⟨mem, eq⟩ := h i (Nat.lt_of_le_of_ne (Nat.le_of_lt_succ (by simpa using lt)) last)
    exact ⟨List.mem_append_left _ mem,
      by rw [← ByteArray.get!_eq, eq, List.idxOf_append, if_pos mem]⟩

theorem encode_sound {reply count known labels bytes cells}
    (ok : encode reply count known labels bytes = some cells) (length : known = labels.length)
    (h : Encodes reply labels bytes) :
    cells.size = bytes.size + count ∧ ∃ labels, Encodes reply labels cells := by
  fun_induction encode reply count known labels bytes with
  | case1 => cases ok; exact ⟨rfl, _, h⟩
  | case2 => contradiction
  | case3 count known labels bytes next index small old ih =>
    have eq : labels.idxOf next = index := by simp [index]
    have mem : next ∈ labels := List.idxOf_lt_length_iff.1 (by omega)
    have := h.push [] (index := index) (by simpa) (by simpa) (by omega)
    simpa [Nat.add_assoc, Nat.add_comm 1] using ih ok length (by simpa using this)
  | case4 count known labels bytes next index small new ih =>
    have eq : labels.idxOf next = index := by simp [index]
    have absent : next ∉ labels := fun mem => by have := List.idxOf_lt_length_of_mem mem; omega
    have := h.push [next] (index := index) (by simp [next])
      (by simp [show reply bytes.size = next from rfl, List.idxOf_append, absent, ← eq,
        List.idxOf_eq_length absent]) (by omega)
    simpa [Nat.add_assoc, Nat.add_comm 1] using ih ok (by simp [length]) this

theorem Game.numbered_mirrors {game : Game} {G : Numbered} (nodup : (game.candidates []).Nodup)
    (ok : game.numbered = some G) :
    Mirrors G game (game.candidates []).length
      ((game.candidates []).getD · []) game.codes.idxOf := by
  obtain ⟨cells, encoded, rfl⟩ := Option.map_eq_some_iff.1 ok
  obtain ⟨size, labels, encodes⟩ := encode_sound encoded rfl nofun
  clear ok encoded
  refine ⟨List.ext_getElem (by simp) (by simp +contextual), rfl, by simp, rfl, fun s lt => ?_,
    fun c isGuess isCandidate => ?_⟩
  · by_cases empty : game.weights = [] <;> simp [Numbered.weight, empty, lt]
  have mem : c ∈ game.codes := by clear encodes size; grind [codes, Quick.has_eq]
  have lt := List.idxOf_lt_length_of_mem mem
  have cell (s : Nat) (hs : s < (game.candidates []).length) :
      let reply := game.rules.reply ((game.candidates []).getD s []) c
      reply ∈ labels ∧
        (cells.get! (s * game.codes.length + game.codes.idxOf c)).toNat = labels.idxOf reply := by
    have inside : s * game.codes.length + game.codes.idxOf c <
        (game.candidates []).length * game.codes.length :=
      Nat.lt_of_lt_of_le (by rw [Nat.succ_mul]; omega) (Nat.mul_le_mul_right _ hs)
    have row : (s * game.codes.length + game.codes.idxOf c) / game.codes.length = s := by
      rw [Nat.mul_comm, Nat.mul_add_div (by omega), Nat.div_eq_of_lt lt]; rfl
    have secret : game.codes[s]? = (game.candidates [])[s]? := List.getElem?_append_left hs
    have := encodes _ (Nat.lt_of_lt_of_le inside (by omega))
    simp only [row, Nat.mul_add_mod_self_right, Nat.mod_eq_of_lt lt, Array.getD_eq_getD_getElem?,
      List.getElem?_toArray, secret] at this
    simpa [lt] using this
  refine ⟨?_, fun s hs => ⟨?_, fun t ht => ?_⟩⟩
  · simp only [Numbered.isGuess, lt, decide_true, Bool.true_and, List.all_eq_true,
      List.forall_mem_map]
    exact fun x barred => bne_iff_ne.2 fun eq => by simp [← idxOf_inj mem eq, isGuess] at barred
  · have : game.codes.idxOf (game.candidates [])[s] = s := by
      simp [codes, List.idxOf_append, nodup.idxOf_getElem]
    simp only [List.getD_eq_getElem?_getD, List.getElem?_eq_getElem hs, Option.getD_some]
    exact ⟨fun eq => by rw [← eq, this], fun eq => (idxOf_inj mem (eq.symm.trans this.symm)).symm⟩
  · simp only [Numbered.reply, (cell s hs).2, (cell t ht).2]
    exact ⟨congrArg (labels.idxOf ·), idxOf_inj (cell s hs).1⟩
