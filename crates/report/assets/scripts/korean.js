// The scripts' words in Korean, each under its English template.

/** @type {Record<string, string>} */
export const KOREAN = {
  "# guess": "#번",
  "# secret": "후보 #개",
  "# pair": "#개",
  "# set": "#개",
  "{sets} of secrets": "후보 조합 {sets}",
  "Board {board}": "보드 {board}",
  "costs {cost}": "비용 {cost}",
  grey: "회색",
  yellow: "노랑",
  green: "초록",
  "it is": "정답",
  "false; the true reply is {reply}": "거짓, 실제 판정은 {reply}",
  "{secrets}, worst {worst}, average {average}": "{secrets}, 최악 {worst}번, 평균 {average}번",
  "{secrets}, dearest game {worst}, mean cost {average}":
    "{secrets}, 최대 비용 {worst}, 평균 비용 {average}",
  "{count} more…": "{count}개 더 보기…",
  "That was the reply": "이 판정이 나왔어요",
  "All green": "모두 초록",
  "Start over": "처음부터",
  "Undo start over": "처음부터 취소",
  "No secret gives this reply. Check the colours. If they are right, {doubt}":
    "이 판정이 나오는 정답은 없습니다. 색을 확인하세요. 색이 맞다면 {doubt}",
  "the secret breaks the rules above.": "정답이 위 규칙에 맞지 않는 것입니다.",
  "the secret is not in the list.": "정답이 목록에 없는 것입니다.",
  "more replies may be wrong than the rules allow, or {outside}":
    "틀린 판정이 규칙에서 허용한 것보다 많거나 {outside}",
  "an earlier reply may be wrong, or {outside}": "앞의 판정이 틀렸거나 {outside}",
  "a reply is none that the rules allow, or {outside}": "규칙에 맞지 않는 판정이 있거나 {outside}",
  "No guess is needed.": "추측할 필요가 없습니다.",
  "Found in {guesses}.": "{guesses} 만에 찾았습니다.",
  "No reply was false.": "거짓 판정은 없었습니다.",
  "Reply {turns} was false.": "{turns}번째 판정이 거짓이었습니다.",
  "Replies {turns} were false.": "{turns}번째 판정들이 거짓이었습니다.",
  "Is it another? Then {doubt}": "정답이 다른가요? 그렇다면 {doubt}",
  "The secret is": "정답",
  "The secrets are": "정답",
  "The whole game costs {cost}.": "게임 전체의 비용은 {cost}입니다.",
  "Spent so far: {spent}. This guess costs {cost}, and the whole game at most {dearest}.":
    "지금까지 쓴 비용은 {spent}입니다. 이 추측의 비용은 {cost}, 게임 전체는 최대 {dearest}입니다.",
  "Play this guess, and tap the reply that you get on each board.":
    "이렇게 부르고, 보드마다 나온 판정을 누르세요.",
  "Play this guess, and tap each board’s tiles until they match its reply.":
    "이렇게 부르고, 보드마다 판정과 같은 색이 될 때까지 타일을 누르세요.",
  "It is the only secret left.": "남은 후보는 이것뿐입니다.",
  "{secrets} left, and at most {guesses} to go.": "{secrets}가 남았고, {guesses} 안에 끝납니다.",
  "Guess {turn}": "{turn}번째 추측",
  "Play this guess, and tap the reply that you get.": "이렇게 부르고, 나온 판정을 누르세요.",
  "Play this guess, and tap its tiles until they match the reply.":
    "이렇게 부르고, 판정과 같은 색이 될 때까지 타일을 누르세요.",
  "Is your reply missing? Then {doubt}": "나온 판정이 없나요? 그렇다면 {doubt}",
  "The game in this link does not fit this page, and is shown as far as it does.":
    "링크의 게임이 이 페이지와 맞지 않아, 맞는 데까지만 보여 줍니다.",
  "{secret} takes {guesses}.": "정답이 {secret}일 때 {guesses} 걸립니다.",
  "{secret} takes {guesses} if no lie is told.":
    "정답이 {secret}일 때 거짓말이 없으면 {guesses} 걸립니다.",
  "Go to it in the tree": "트리에서 보기",
  "{secrets} fit that.": "맞는 것은 {secrets}입니다.",
  "That is the worst of its {games} possible games.": "가능한 게임 {games}개 중 최악의 경우입니다.",
  "No secret of this game begins like that.": "이렇게 시작하는 정답은 없습니다.",
  "such as {code}": "예: {code}",
  "So {line} reads: if guess #{turn} got {reply}, play {guess}; if that gets {last}, the secret is {secret}.":
    "예를 들어 {line} 줄은 {turn}번째 판정이 {reply}일 때 다음 추측은 {guess}, 그 판정이 {last}일 때 정답은 {secret}임을 뜻합니다.",
};
