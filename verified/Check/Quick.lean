import Statement

/-! Quicker forms of the statement's definitions, each proved equal to the plain one. The library's
lists call a function for each comparison, and these loops do not. -/

namespace Quick

def same : Code → Code → Bool
  | [], [] => true
  | a :: x, b :: y => a == b && same x y
  | _, _ => false

@[simp] theorem same_eq (x y : Code) : same x y = decide (x = y) := by
  fun_induction same x y <;> grind [cases List]

def has (codes : List Code) (code : Code) : Bool := codes.any (same code)

@[simp] theorem has_eq (codes : List Code) (code : Code) :
    has codes code = decide (code ∈ codes) := by
  rw [Bool.eq_iff_iff]; simp [has]

def distinct : List Code → Bool
  | [] => true
  | code :: rest => !has rest code && distinct rest

@[simp] theorem distinct_iff (codes : List Code) : distinct codes ↔ codes.Nodup := by
  induction codes <;> simp [distinct, *]

def strikes : Code → Code → (sum : Nat) → Nat
  | s :: secret, g :: guess, sum => strikes secret guess (if s == g then sum + 1 else sum)
  | _, _, sum => sum

theorem strikes_eq (secret guess : Code) (sum : Nat) :
    strikes secret guess sum = sum + (secret.zip guess).countP fun (s, g) => s = g := by
  fun_induction strikes secret guess sum with
  | case1 s _ g _ _ ih => by_cases eq : s = g <;> simp_all <;> omega
  | case2 secret guess _ short =>
    cases secret <;> cases guess <;> first | rfl | exact (short _ _ _ _ rfl rfl).elim

def erase (g : Char) : Code → Code
  | [] => []
  | s :: rest => if s == g then rest else s :: erase g rest

theorem erase_eq (g : Char) (secret : Code) : erase g secret = secret.erase g := by
  induction secret <;> simp [erase, List.erase_cons, *]

def shared (secret : Code) : Code → Nat
  | [] => 0
  | g :: rest =>
    if secret.any (g == ·) then shared (erase g secret) rest + 1 else shared secret rest

theorem shared_eq (secret guess : Code) : shared secret guess = _root_.shared secret guess := by
  induction guess generalizing secret <;> simp [shared, _root_.shared, erase_eq, *]

def find (code : Code) (codes : List Code) : Nat := codes.findIdx (same · code)

theorem find_eq (code : Code) (codes : List Code) : find code codes = codes.idxOf code := by
  simp only [find, List.idxOf, same_eq, Bool.beq_eq_decide_eq]

/-- Only tables and the usual feedback are written again. -/
def reply (rules : Rules) (secret guess : Code) : Reply := match rules with
  | .generated _ _ _ _ _ .multiset | .listed _ _ .multiset =>
    let strikes := strikes secret guess 0
    if same secret guess then .hit else .pair strikes (shared secret guess - strikes)
  | .table secrets guesses rows =>
    if same secret guess then .hit
    else .text ((rows.getD (find secret secrets) []).getD (find guess guesses) [])
  | _ => rules.reply secret guess

@[simp] theorem reply_eq : reply = Rules.reply := by
  funext rules secret guess
  unfold reply
  split <;> simp [Rules.reply, Feedback.score, strikes_eq, shared_eq, find_eq]

@[inline] def sameReply : Reply → Reply → Bool
  | .pair a b, .pair c d => a == c && b == d
  | .text x, .text y => same x y
  | .number a, .number b => a == b
  | .hit, .hit => true
  | _, _ => false

@[simp] theorem sameReply_eq (x y : Reply) : sameReply x y = decide (x = y) := by
  rw [Bool.eq_iff_iff]; cases x <;> cases y <;> simp [sameReply]

/-- `List.idxOf`, plus `start`. -/
def index (reply : Reply) : List Reply → (start : Nat) → Nat
  | [], start => start
  | label :: rest, start => if sameReply label reply then start else index reply rest (start + 1)

@[simp] theorem index_eq (reply : Reply) (labels : List Reply) (start : Nat) :
    index reply labels start = start + labels.idxOf reply := by
  induction labels generalizing start with
  | nil => rfl
  | cons label rest ih => simp only [index, sameReply_eq, ih, List.idxOf_cons]; grind

end Quick
