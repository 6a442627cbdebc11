/-! Strict JSON, as far as a certificate needs it: no `true`, `false` or negative number. -/

/-- The program exits with 1 if it refuses the claim, and with 2 if it cannot check the file. -/
inductive Stop | refused (cause : String) | unchecked (cause : String)

abbrev Reading := Except Stop

def refuse {α : Type} (cause : String) : Reading α := throw (.refused cause)

def giveUp {α : Type} (cause : String) : Reading α := throw (.unchecked cause)

/-- Says where a fault arose. -/
def within {α : Type} (place : Unit → String) : Reading α → Reading α := Except.mapError fun
  | .refused cause => .refused s!"{place ()}: {cause}"
  | .unchecked cause => .unchecked s!"{place ()}: {cause}"

/-- Text from the file, for a message. Beyond plain ASCII, a symbol may be unseen, or a command. -/
def quoted (text : List Char) : String :=
  let escaped (c : Char) :=
    if c < ' ' ∨ '~' < c ∨ c = '"' ∨ c = '\\'
    then "\\u{".toList ++ Nat.toDigits 16 c.toNat ++ ['}'] else [c]
  s!"\"{String.ofList (text.flatMap escaped)}\""

inductive Json
  | null
  | whole (value : Nat)
  | decimal (value : Rat)
  | text (value : List Char)
  | list (items : List Json)
  | object (fields : List (String × Json))

namespace Json

private abbrev Parser := StateT (List Char) Reading

private def invalid {α : Type} : Parser α := fun rest =>
  giveUp (if rest.isEmpty then "it is cut short" else s!"it is damaged at {quoted (rest.take 20)}")

private def skipSpace : Parser Unit := modify (·.dropWhile Char.isWhitespace)

/-- Reads `word`, if it comes next. -/
private def accept (word : List Char) : Parser Bool := modifyGet fun rest =>
  if word.isPrefixOf rest then (true, rest.drop word.length) else (false, rest)

private def expect (word : List Char) : Parser Unit := do unless ← accept word do invalid

private def next : Parser Char := do
  let c :: rest ← get | invalid
  set rest
  return c

/-- The value of some digits, and how many they are. -/
private def digits : Parser (Nat × Nat) := do
  let read ← modifyGet (·.span Char.isDigit)
  if read.isEmpty ∨ read.length > 40 then invalid
  return (read.foldl (fun value digit => 10 * value + (digit.toNat - '0'.toNat)) 0, read.length)

private def number : Parser Json := do
  let whole ← if ← accept ['0'] then pure 0 else (·.1) <$> digits
  let fraction ← if ← accept ['.'] then some <$> digits else pure none
  let mut value : Rat :=
    whole + (fraction.map fun (part, places) => (part / 10 ^ places : Rat)).getD 0
  if ← accept ['e'] <||> accept ['E'] then
    let isNegative ← if ← accept ['+'] then pure false else accept ['-']
    let (exponent, _) ← digits
    if exponent > 99 then invalid
    return .decimal (if isNegative then value / 10 ^ exponent else value * 10 ^ exponent)
  return if fraction.isNone ∧ whole < 2 ^ 64 then .whole whole else .decimal value

/-- Four hexadecimal digits. -/
private def codeUnit : Parser Nat := (List.range 4).foldlM (init := 0) fun value _ => do
  let some digit := "0123456789abcdef".toList.idxOf? (← next).toLower | invalid
  return 16 * value + digit

/-- What follows a backslash. -/
private def escape : Parser Char := do
  match ← next with
  | 'b' => return '\x08' | 'f' => return '\x0c' | 'n' => return '\n' | 'r' => return '\r'
  | 't' => return '\t' | '"' => return '"' | '\\' => return '\\' | '/' => return '/'
  | 'u' =>
    let high ← codeUnit
    if high.isValidChar then return .ofNat high
    expect ['\\', 'u']
    let low ← codeUnit
    unless high < 0xDC00 ∧ 0xDC00 ≤ low ∧ low < 0xE000 do invalid
    return .ofNat (0x10000 + (high - 0xD800) * 0x400 + (low - 0xDC00))
  | _ => invalid

private def string : Parser (List Char) := do
  expect ['"']
  let mut read := #[]
  repeat
    match ← next with
    | '"' => break
    | '\\' => read := read.push (← escape)
    | c => if c < ' ' then invalid else read := read.push c
  return read.toList

/-- Items between commas, up to the bracket `close`. -/
private def items {α : Type} (item : Parser α) (close : Char) : Parser (List α) := do
  skipSpace
  let mut read := #[]
  while !(← accept [close]) do
    unless read.isEmpty do expect [',']
    skipSpace
    read := read.push (← item)
    skipSpace
  return read.toList

private def value : (depth : Nat) → Parser Json
  | 0 => invalid
  | depth + 1 => do
    let field := do
      let key ← string
      skipSpace *> expect [':'] *> skipSpace
      return (String.ofList key, ← value depth)
    if ← accept ['{'] then .object <$> items field '}'
    else if ← accept ['['] then .list <$> items (value depth) ']'
    else if ← accept "null".toList then return .null
    else if (← get).head? = some '"' then .text <$> string
    else number

def parse (line : String) : Reading Json := StateT.run' (s := line.toList) do
  let json ← skipSpace *> value 8 <* skipSpace
  unless (← get).isEmpty do invalid
  return json

def asNat : Json → Reading Nat
  | .whole value => return value
  | _ => giveUp "a whole number of 64 bits is expected"

def asRat : Json → Reading Rat
  | .whole value => return value
  | .decimal value => return value
  | _ => giveUp "a number is expected"

def asText : Json → Reading (List Char)
  | .text value => return value
  | _ => giveUp "a text is expected"

def asList {α : Type} (item : Json → Reading α) : Json → Reading (List α)
  | .list items => items.mapM item
  | _ => giveUp "a list is expected"

def asOneOf {α : Type} (names : List (String × α)) (json : Json) : Reading α := do
  let name ← json.asText
  let some found := names.lookup (.ofList name) | giveUp s!"{quoted name} is not known"
  return found

structure Fields where
  all : List (String × Json)

/-- An object with no other keys than these, and none twice. -/
def asFields (keys : List String) : Json → Reading Fields
  | .object fields => do
    for (key, _) in fields do
      unless key ∈ keys do giveUp s!"the key {quoted key.toList} is unknown, or has no effect here"
      if fields.countP (·.1 = key) > 1 then giveUp s!"the key `{key}` comes twice"
    return ⟨fields⟩
  | _ => giveUp "an object is expected"

variable {α : Type} (fields : Fields) (key : String) (read : Json → Reading α)

def Fields.get : Reading α := match fields.all.lookup key with
  | some json => within (fun _ => s!"`{key}`") (read json)
  | none => giveUp s!"the key `{key}` is missing"

/-- A key that may be missing. -/
def Fields.getD (default : α) : Reading α :=
  if (fields.all.lookup key).isSome then fields.get key read else return default

/-- A key that may be missing, or `null`. -/
def Fields.get? : Reading (Option α) :=
  fields.getD key (fun | .null => return none | json => some <$> read json) none

end Json
