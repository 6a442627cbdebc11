//! The names that headers give to columns. Each list has spaces between its names.

const CODES: &str = "code codes word words secret secrets guess guesses answer answers solution \
    solutions pin pins otp password passwords passcode combination combinations combo candidate \
    candidates lemma headword wordlist token term unigram mot mots wort wörter palabra palabras \
    palavra parola woord слово слова код 단어 낱말 정답 코드 비밀번호 単語 单词 词语 成语";

/// Names that do not tell which column has the codes, but do show a header.
const OTHERS: &str = "number numbers num digits name names text value list liste key item items \
    entry note notes comment meaning length 숫자 数字";

/// Parts of the names of weights, as in `FREQcount` and `word_prob`.
const WEIGHTS: &str = "weight count freq fréq frec prob prior occur percent share % häufig anzahl \
    частот 가중치 빈도 횟수 확률 頻度 频";

/// Parts of the names of costs, as in `unit_price`.
const COSTS: &str = "cost price fee kosten preis coût prix precio цена 비용 가격 費用 价格";

/// Words for numbers that are not in proportion to frequency.
const OTHER_SCALES: &str = "rank ranks ranking rang position place order index idx id no unnamed \
    순위 등수 번호 log lg ln logprob logfreq logcount logfrequency zipf percentile cumulative cum";

fn is_in(names: &str, head: &str) -> bool {
    let head = head.trim_end_matches(':').to_lowercase();
    names.split(' ').any(|name| name == head)
}

pub(super) fn names_codes(head: &str) -> bool {
    is_in(CODES, head)
}

pub(super) fn names_other_scale(head: &str) -> bool {
    head.split(|c: char| !c.is_alphabetic()).any(|word| is_in(OTHER_SCALES, word))
}

/// How plainly a head names the weights, from 0 for not at all.
pub(super) fn claim_to_weights(head: &str) -> usize {
    let head = head.to_lowercase();
    match head.as_str() {
        "weight" | "weights" | "가중치" => 3,
        "count" | "frequency" | "빈도" => 2,
        _ if names_other_scale(&head) => 0,
        _ => WEIGHTS.split(' ').any(|part| head.contains(part)).into(),
    }
}

/// The same for costs. A file of them has the form of a file of weights, so those names serve too.
pub(super) fn claim_to_costs(head: &str) -> usize {
    let head = head.to_lowercase();
    match head.as_str() {
        "cost" | "costs" | "비용" => 3,
        _ if COSTS.split(' ').any(|part| head.contains(part)) => 2,
        "weight" | "weights" | "가중치" => 1,
        _ => 0,
    }
}

pub(super) fn is_known(head: &str) -> bool {
    [CODES, OTHERS].iter().any(|names| is_in(names, head)) || claim_to_weights(head) > 1
}
