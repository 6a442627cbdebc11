/-! Sums, loops and tasks, with the facts about them that the proofs use. -/

variable {α β : Type}

@[inline] def sumBy (l : List α) (f : α → Nat) : Nat := l.foldl (fun sum x => sum + f x) 0

theorem sumBy_eq (l : List α) (f : α → Nat) : sumBy l f = (l.map f).sum := by
  rw [List.sum_eq_foldl, List.foldl_map, sumBy]

@[simp] theorem sumBy_nil (f : α → Nat) : sumBy [] f = 0 := rfl

@[simp] theorem sumBy_cons (x : α) (l : List α) (f : α → Nat) :
    sumBy (x :: l) f = f x + sumBy l f := by simp [sumBy_eq]

@[simp] theorem sumBy_append (k l : List α) (f : α → Nat) :
    sumBy (k ++ l) f = sumBy k f + sumBy l f := by simp [sumBy_eq]

@[simp] theorem sumBy_map (l : List α) (g : α → β) (f : β → Nat) :
    sumBy (l.map g) f = sumBy l fun x => f (g x) := by simp [sumBy_eq, Function.comp_def]

@[simp] theorem sumBy_const (l : List α) (c : Nat) : sumBy l (fun _ => c) = l.length * c := by
  induction l <;> simp [*, Nat.add_mul, Nat.add_comm]

theorem sumBy_add (l : List α) (f g : α → Nat) :
    sumBy l (fun x => f x + g x) = sumBy l f + sumBy l g := by
  induction l <;> simp [*]; omega

theorem sumBy_mul (l : List α) (f : α → Nat) (c : Nat) :
    sumBy l (fun x => f x * c) = sumBy l f * c := by
  induction l <;> simp [*, Nat.add_mul]

theorem sumBy_filter (l : List α) (p : α → Bool) (f : α → Nat) :
    sumBy (l.filter p) f = sumBy l fun x => if p x then f x else 0 := by
  induction l with
  | nil => rfl
  | cons x l ih => cases h : p x <;> simp [h, ih]

theorem sumBy_comm (k : List α) (l : List β) (f : α → β → Nat) :
    sumBy k (fun x => sumBy l (f x)) = sumBy l fun y => sumBy k (f · y) := by
  induction k <;> simp [*, sumBy_add]

theorem sumBy_le {l : List α} {f g : α → Nat} (h : ∀ x ∈ l, f x ≤ g x) : sumBy l f ≤ sumBy l g := by
  induction l with
  | nil => simp
  | cons x l ih => simp at h ⊢; exact Nat.add_le_add h.1 (ih h.2)

theorem sumBy_congr {l : List α} {f g : α → Nat} (h : ∀ x ∈ l, f x = g x) :
    sumBy l f = sumBy l g := by simp only [sumBy_eq, List.map_congr_left h]

theorem sumBy_subset {k l : List α} (f : α → Nat) (nodup : k.Nodup) (sub : k ⊆ l) :
    sumBy k f ≤ sumBy l f := by
  induction k generalizing l with
  | nil => simp
  | cons x k ih =>
    obtain ⟨a, b, rfl⟩ := List.append_of_mem (sub List.mem_cons_self)
    have := @ih (a ++ b) (List.nodup_cons.1 nodup).2 (by grind)
    simp at this ⊢; omega

theorem sumBy_range_single (n i c : Nat) :
    sumBy (List.range n) (fun r => if i = r then c else 0) = if i < n then c else 0 := by
  induction n with
  | zero => simp
  | succ n ih => simp [List.range_succ, ih]; grind

/-- A sum over an array, as one over its indices. -/
theorem foldl_eq_sumBy {a : Array α} {n : Nat} {item : Nat → α} (size : a.size = n)
    (items : ∀ r < n, a[r]? = some (item r)) (f : α → Nat) :
    a.foldl (fun sum x => sum + f x) 0 = sumBy (List.range n) fun r => f (item r) := by
  have : a.toList = (List.range n).map item := by
    apply List.ext_getElem?; intro r
    by_cases h : r < n
    · simp [items r h, h]
    · simp [h, size]
  rw [← Array.foldl_toList, this, ← sumBy_map (List.range n) item f, sumBy]

@[inline] def maxBy (l : List α) (f : α → Nat) : Nat := l.foldl (fun most x => max most (f x)) 0

theorem le_maxBy {l : List α} {x : α} (f : α → Nat) (h : x ∈ l) : f x ≤ maxBy l f := by
  suffices ∀ start, f x ≤ start ∨ x ∈ l → f x ≤ l.foldl (fun most x => max most (f x)) start from
    this 0 (.inr h)
  clear h
  induction l with
  | nil => simp
  | cons y l ih => exact fun start h => ih _ (by grind)

/-- Whether `k ⊆ l`. -/
def isSubset (k l : List Nat) : Bool := k.all fun x => l.any (x == ·)

@[simp] theorem isSubset_iff {k l : List Nat} : isSubset k l ↔ k ⊆ l := by
  simp [isSubset, List.subset_def]

/-- `List.map`, on all cores. -/
def parallelMap (f : α → β) (l : List α) : List β :=
  (l.map fun x => Task.spawn fun _ => f x).map Task.get

@[simp] theorem parallelMap_eq (f : α → β) (l : List α) : parallelMap f l = l.map f := by
  simp [parallelMap, Task.spawn]

/-- Goes on only if the condition holds. -/
@[macro_inline] def require {ε : Type} (condition : Bool) (failure : ε) : Except ε Unit :=
  if condition then .ok () else .error failure

@[simp] theorem require_ok {ε : Type} {condition : Bool} {failure : ε} {u : Unit} :
    require condition failure = .ok u ↔ condition := by cases condition <;> simp [require]

@[simp] theorem bind_ok {ε : Type} {first : Except ε Unit} {next : Unit → Except ε α} {x : α} :
    first >>= next = .ok x ↔ first = .ok () ∧ next () = .ok x := by
  cases first <;> simp [bind, Except.bind]

/-- Fails with the first fault that is found. -/
@[inline] def noFault {ε : Type} (fault : Option α) (failure : α → ε) : Except ε Unit :=
  match fault with
  | none => .ok ()
  | some fault => .error (failure fault)

@[simp] theorem noFault_ok {ε : Type} {fault : Option α} {failure : α → ε} {u : Unit} :
    noFault fault failure = .ok u ↔ fault = none := by cases fault <;> simp [noFault]
