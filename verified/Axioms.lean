import Example
import Main

/-! `lake env lean Axioms.lean` shows what the theorems rest on. -/

example : Sound check := check_sound

#print axioms check_sound
#print axioms tiny_value
