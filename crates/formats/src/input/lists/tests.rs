//! Lists and weights as people save them.

use numball_core::remedy::Setting;

use crate::input::{Game, Given, InputError, Settings};

/// A row of a test: a file, what is read from it, and a part of each warning.
type Case = (&'static str, &'static str, &'static [&'static str]);

/// Loads a game from files with these texts: the secrets, the guesses and the weights.
fn load(texts: [Option<&str>; 3], length: Option<usize>) -> Result<Game, InputError> {
    let [secrets, guess_list, weights] = texts.map(|text| text.map(String::from));
    let mut settings = Settings {
        secrets: secrets.map(Given::Text),
        guess_list: guess_list.map(Given::Text),
        weights: weights.map(Given::Text),
        ..Settings::default()
    };
    settings.spec.length = length;
    settings.load(&())
}

/// Checks what `read` finds in the game of each case, and the warnings.
fn check(cases: &[Case], read: impl Fn(&str) -> Result<(String, Game), InputError>) {
    let mut wrong = Vec::new();
    for &(text, expected, warnings) in cases {
        let (found, told) = match read(text) {
            Ok((found, game)) => {
                (found, Vec::from_iter(game.warnings.iter().map(ToString::to_string)))
            }
            Err(error) => ("refused".into(), vec![error.to_string()]),
        };
        let is_told = told.len() == warnings.len()
            && told.iter().zip(warnings).all(|(own, part)| own.contains(part));
        if found != expected || !is_told {
            wrong.push(format!("{text:?} gives {found:?} and {told:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn check_list(length: Option<usize>, cases: &[Case]) {
    check(cases, |text| {
        let game = load([Some(text), None, None], length)?;
        Ok((
            Vec::from_iter(game.rules.secrets().map(|code| game.rules.spell(&code))).join(" "),
            game,
        ))
    });
}

/// Compares the weights of the first three secrets.
fn check_weights(secrets: Option<&str>, cases: &[Case]) {
    check(cases, |text| {
        let game = load([secrets, None, Some(text)], None)?;
        let weights = game.rules.secrets().take(3).map(|code| game.rules.weight(&code).to_string());
        Ok((Vec::from_iter(weights).join(" "), game))
    });
}

const WORDS: Option<&str> = Some("batch\nmatch\nwatch");
const BOTH: &str = "batch catch";

#[test]
fn only_quotes_in_pairs_are_dropped_from_a_list() {
    check_list(
        None,
        &[
            ("'tis\nits'\nit's", "'tis it's its'", &[]),
            ("\"ab\nab\"\n\"a'", "refused", &["line 1: a quote opens here"]),
            ("\"'tis\"\n'abcd'\n=\"0123\"", "'tis 0123 abcd", &[]),
            ("[\"ab\", \"e'\"]", "ab e'", &[]),
            ("\"1 2\"\n\"2 1\"\n\"\"\n3 1", "12 21 31", &[]),
        ],
    );
}

#[test]
fn a_clear_header_is_left_out_and_a_doubtful_one_refused() {
    const LEFT_OUT: &[&str] = &["is taken for a header"];
    const DOUBTED: &[&str] = &["may be a header or a code; put `#` before it"];
    check_list(
        None,
        &[
            ("word\nbatch\ncatch", BOTH, &[]),
            ("pin\n123\n456", "123 456", LEFT_OUT),
            ("otp\n123\n456", "123 456", LEFT_OUT),
            ("\u{FEFF}\"code\"\r\n\"1234\"\r\n", "1234", LEFT_OUT),
            ("WORD\nable\nbake", "able bake", LEFT_OUT),
            ("0\nbatch\ncatch", BOTH, LEFT_OUT),
            ("0\n123\n456", "123 456", LEFT_OUT),
            ("2\nbatch\ncatch", BOTH, LEFT_OUT),
            ("five_letters\nbatch\ncatch", BOTH, LEFT_OUT),
            (
                "words\nbatch\ncatch\nhatch\nlatch\nmatch\npatch",
                "batch catch hatch latch match patch",
                LEFT_OUT,
            ),
            ("guess\nhatch\nlatch\nmatch\npatch\nwatch\nyacht", "refused", DOUBTED),
            ("words\nbatch\ncatch", "refused", DOUBTED),
            ("year\n1990\n2001", "1990 2001", LEFT_OUT),
            ("123\n...\n456", "refused", &["line 2: this is unlike every code"]),
            ("...\n.-.\n--.", "--. .-. ...", &[]),
            ("abc\n123\n456", "refused", DOUBTED),
            ("Liste\nbatch\ncatch", "batch catch", LEFT_OUT),
            ("Fruit\nmango\nmelon", "refused", DOUBTED),
            ("# words\nbatch\ncatch", BOTH, &[]),
            ("batch\nwords", "batch words", &[]),
            ("word\nwords\nbatch", "batch words", &[]),
            ("Valid words\n\nword\nbatch\ncatch", BOTH, &["title"]),
            ("Animals\nbison\ncamel", "bison camel", LEFT_OUT),
            ("batch\nCatch\nBATCH", BOTH, &["lower case", "listed twice"]),
            ("word,note", "refused", DOUBTED),
            ("0\n1\n2", "0 1 2", &[]),
            ("bach\ncatch\nhatch", "refused", &["line 2: `catch` has length 5"]),
        ],
    );
}

#[test]
fn one_column_of_several_is_read() {
    const UNCLEAR: &[&str] = &["line 1: both column 1 and column 2 could be the codes"];
    check_list(
        None,
        &[
            ("word,checked\nbatch,yes\ncatch,yes", BOTH, &[]),
            ("word,note\nbatch,good one\ncatch,", BOTH, &[]),
            ("word,note\nbatch,\"two\nlines, here\"\ncatch,x", BOTH, &[]),
            ("number;note;word\n1;;batch\n2;a, b;catch", BOTH, &[]),
            ("rank word count\n1 batch 9\n2 catch 7", BOTH, &[]),
            ("| word | n |\n|---|---|\n| batch | 1 |\n| catch | 5 |", BOTH, &[]),
            ("My list,\nword,seen\nbatch,1\ncatch,1", BOTH, &["title"]),
            (
                "word,seen\nbatch,1\n,3\ncatch,1",
                "refused",
                &["line 3: there is no code in the column `word`"],
            ),
            ("batch: 2.81\ncatch: 3.0", BOTH, &[]),
            ("words,count\nbatch,5\ncatch,7", BOTH, &[]),
            ("1,2,3\n1,2,4", "refused", &["one code a line"]),
            ("a,5\nant,7\napple,9", "refused", &["line 2: `ant` has length 3"]),
            (",word\n0,batch\n1,catch", BOTH, &[]),
            (",0\n0,123\n5,456", "123 456", &[]),
            ("1. batch\n2. catch", BOTH, &[]),
            ("batch\t120\ncatch\t45678", BOTH, &[]),
            ("batch 120\ncatch 45678", BOTH, &[]),
            ("batch,true\ncatch,false", BOTH, &[]),
            ("batch\ta set of things\ncatch\tto seize", BOTH, &[]),
            ("1234,255\n0000,31", "0000 1234", &[]),
            ("2021-06-19,batch\n2021-06-20,catch", BOTH, &[]),
            ("Wordle answers\nbatch 12\ncatch 7", BOTH, &["title"]),
            ("guess,yes\nbatch,yes", "refused", &["may be a header"]),
            ("batch catch", BOTH, &[]),
            ("label,word\nx,batch\ny,catch", BOTH, &[]),
            ("Details,Values\nword,count\nbatch,5\ncatch,7\nTotal,12", BOTH, &[]),
            ("batch,5\ncatch,7\ntotal,12", "refused", &["line 3: this may be a row of sums"]),
            ("batch,n/a\ncatch,7", "refused", &["line 1: this line may be a header"]),
            ("batch,note\ncatch,x", "refused", &["line 1: this line may be a header"]),
            ("My words\nbatch # good\nc a t c h", BOTH, &["title"]),
            ("Animals\nbatch,catch", BOTH, &["title"]),
            ("\"batch\", \"catch\",\n\"hatch\"", "batch catch hatch", &[]),
            ("123 456 789\n135 246 357", "123 135 246 357 456 789", &[]),
            ("123 100\n124 200", "refused", UNCLEAR),
            ("ant apple\nberry bee", "refused", UNCLEAR),
            ("123\n456 789\n135", "refused", &["line 2: a list has one code a line"]),
            (
                "secret,guess\nbatch,catch\nhatch,latch",
                "refused",
                &["both the column `secret` and"],
            ),
        ],
    );
}

#[test]
fn a_list_may_be_json() {
    check_list(
        None,
        &[
            ("[\"\\u00e9t\\u00e9\", \"eau\"]", "eau été", &[]),
            ("['words', 'batch']", "batch words", &[]),
            ("const WORDS = [\n  'batch',\n  'catch',\n];\n", "refused", &["line 4"]),
            ("{\"words\": [\"batch\", \"catch\"]}", BOTH, &[]),
            ("[{\"word\": \"batch\"}, {\"word\": \"catch\"}]", BOTH, &[]),
            ("[[1, 2, 3], [4, 5, 6]]", "123 456", &[]),
            ("{\"batch\": 1, \"catch\": 1}", BOTH, &[]),
            (
                "{\"word\": {\"0\": \"batch\", \"1\": \"catch\"}, \"n\": {\"0\": 5, \"1\": 3}}",
                BOTH,
                &[],
            ),
            ("{\"easy\": [\"batch\"],\n\"hard\": [\"catch\"]}", "refused", &["JSON of this shape"]),
            ("[\n\"batch\",\n\"cat\"\n]", "refused", &["entry 2: `cat` has length 3"]),
            ("[{\"word\": \"batch\", \"word\": \"catch\"}]", "refused", &["`word` twice"]),
            ("{}\n}{", "{} }{", &[]),
        ],
    );
}

#[test]
fn a_length_picks_from_a_dictionary() {
    const PICKED: &str = "apple berry";
    check_list(
        Some(5),
        &[
            ("a\nant\napple\nbanana\nberry", PICKED, &["kept 2 of 5 entries"]),
            (
                "A\nBerry\nMcCoy\nant\nant's\napple\nberry\nice cream",
                "apple berry mccoy",
                &["kept 4 of 8 entries: the plain words", "lower case"],
            ),
            ("4\na\napple/SM\nberry/1,2\tpo:noun\ncat/S", PICKED, &["Hunspell", "kept 2 of 4"]),
            ("3\na\napple\nberry", PICKED, &["header", "kept 2 of 3"]),
            ("the\t900\napple\t70\nberry\t8\na\t5", PICKED, &["kept 2 of 4"]),
            ("the 900\napple 70\nberry 8\na 5", PICKED, &["kept 2 of 4"]),
            ("1234\n12345\n54321", "refused", &["`01234` without its leading zeros"]),
            ("1+1=2\n2+2=4\n5+5=10", "1+1=2 2+2=4", &["kept 2 of 3"]),
            ("ant\nbee", "refused", &["`length` rules out the listed secret `ant`"]),
            ("a\nant", "refused", &["no plain word has length 5; the list's lengths are 1, 3"]),
            ("ant apple\nberry bee", "refused", &["could be the codes"]),
        ],
    );
}

#[test]
fn only_a_stated_length_picks_and_it_picks_from_both_lists() {
    let dictionary = Some("ant\napple\nbee\nberry");
    for lists in [[dictionary, None, None], [WORDS, dictionary, None]] {
        let remedy = load(lists, None).unwrap_err().remedy().unwrap();
        assert_eq!(remedy.choices[0][0].0, Setting::Length);
    }
    let game = load([WORDS, dictionary, None], Some(5)).unwrap();
    assert_eq!(
        (game.rules.secret_count(), game.rules.guess_count(), game.warnings.len()),
        (3, 5, 1)
    );
    let game = load([Some("123\n456"), Some("pin\n789\n135"), None], None).unwrap();
    assert_eq!((game.rules.guess_count(), game.warnings.len()), (4, 1));
}

#[test]
fn weights_are_read_however_they_were_saved() {
    const READ: &str = "40 0 1";
    check_weights(
        None,
        &[
            ("123 40\n124 0", READ, &[]),
            ("Friday weights\r\n\r\ncode;weight\r\n123;40\r\n;\r\n124;0\r\n", READ, &[]),
            ("weight,code,note\n40.0,123.0,often\n0,124,never", READ, &[]),
            ("1 2 3\t40 # often\n124: 0\n123 40", READ, &[]),
            ("code,weight\n123,40\n124,0\nTotal,40\nAverage,20", READ, &[]),
            ("123=40\n124 = 0", READ, &[]),
            (",code,weight\n0,123,40\n1,124,0", READ, &[]),
            (",0\n123,40\n124,0", READ, &[]),
            (",0,1\n0,123,40\n1,124,0", READ, &[]),
            ("  code  weight\n0  123  40\n1  124  0", READ, &[]),
            ("   40 123\n    0 124", READ, &[]),
            ("123 40\n124 0\n112 5", READ, &["`112` (line 3)", "left out weighs 1"]),
            ("123 40\n1245 5", "refused", &["line 2: unknown code"]),
            ("123 3\n124 5\n125 1\n126 2\n127 4", "refused", &["ranks"]),
            ("code weight\n123 3\n124 5\n125 1\n126 2\n127 4", "3 5 1", &[]),
            ("120 123", "refused", &["line 1: unknown code"]),
            ("123,1,000", "refused", &["line 1: both column 2 and column 3"]),
            ("123 5\n124 1 000", "refused", &["line 2: expected one number"]),
        ],
    );
}

#[test]
fn frequencies_are_read_as_they_are_published() {
    const READ: &str = "5 2 40";
    check_weights(
        WORDS,
        &[
            ("{\"batch\": 5, \"match\": 2, \"watch\": 40}", READ, &[]),
            ("{\n  \"batch\": 5.0,\n  \"match\": \"2\",\n  \"watch\": 4e1\n}\n", READ, &[]),
            ("{'batch': 5, 'match': 2, 'watch': 40}", READ, &[]),
            ("[[\"batch\", 5], [\"match\", 2], [\"watch\", 40]]", READ, &[]),
            ("{\"n\": 5, \"word\": \"batch\"}\n{\"word\": \"watch\", \"n\": 40}", "5 1 40", &[]),
            (
                "Rank,Word,Part of speech,Frequency\n1,watch,v,40\n2,batch,,5\n3,match,n,2",
                READ,
                &[],
            ),
            ("1 watch 40\n2 batch 5\n3 match 2", READ, &[]),
            (
                "word\tFREQcount\tCDcount\nbatch\t5\t1\nmatch\t2\t1\nwatch\t40\t3",
                "refused",
                &["both the column `FREQcount` and the column `CDcount`"],
            ),
            (
                "the 23135851162\nbatch 5\nnew york 9\n, 7\nmatch 2\nwatch 40",
                READ,
                &["3 in all: `the` (line 1)"],
            ),
            ("about 9\nwatch 40", "1 1 40", &["`about`", "left out weighs 1 (2 of them)"]),
            ("Batch 4\nbatch 1\nmatch 2\nwatch 40", READ, &["added up"]),
            (
                "word,rank\nwatch,1\nbatch,2\nmatch,3",
                "refused",
                &["the column `rank` seems to hold ranks"],
            ),
            ("word\tZipf value\nwatch\t5.2\nbatch\t3.9", "refused", &["ranks or logarithms"]),
            ("word log freq\nwatch 5.2\nbatch 3.9", "refused", &["ranks or logarithms"]),
            ("watch 1\nbatch 2\nmatch 3", "refused", &["ranks"]),
            ("{\"watch\": 1, \"batch\": 2, \"match\": 3}", "refused", &["ranks"]),
            ("code weight\nwatch 1\nbatch 2\nmatch 3", "2 3 1", &[]),
            ("batch 1\nmatch 2\nwatch 3", "1 2 3", &[]),
            ("1 watch\n2 batch\n3 match", "refused", &["ranks"]),
            (
                "{\"batch\": 5,\n\"batch\": 6}",
                "refused",
                &["entry 2: `batch` already weighs 5, by entry 1"],
            ),
            ("{\"batch\": 5,\n\"match\": null}", "refused", &["entry 2: the weight is missing"]),
            ("{\"batch\": 5\n\"match\": 2}", "refused", &["line 2: this is not valid JSON"]),
        ],
    );
}

#[test]
fn a_file_that_weighs_no_secret_is_refused() {
    const NONE: &[&str] = &["there are no weights"];
    check_weights(
        WORDS,
        &[
            ("", "refused", NONE),
            ("# to do\nword,weight\n", "refused", NONE),
            ("{}", "refused", NONE),
            ("batch\nmatch", "refused", &["line 1: the weight is missing"]),
            ("about 9\nthere 7", "refused", &["none of the codes in this file is a secret"]),
        ],
    );
    check_weights(Some("012\n345"), &[("345 2\n12 5", "refused", &["line 2: unknown code"])]);
}

#[test]
fn numbers_are_scaled_to_whole_weights() {
    check_weights(
        WORDS,
        &[
            ("batch 2.1e-06\nmatch 0.00004\nwatch 0.0009", "21 400 9000", &["multiplied by 10^7"]),
            ("batch 12%\nmatch 38 %\nwatch 0.5", "12 38 50", &["multiplied by 10^2"]),
            ("batch;0,25\nmatch;1,125\nwatch;2", "250 1125 2000", &["multiplied by 10^3"]),
            ("batch 0,25\nmatch 0,5\nwatch 0", "25 50 0", &["multiplied by 10^2"]),
            ("batch,\"2,5E-01\"\nmatch,\"0,5\"\nwatch,1", "25 50 100", &["10^2"]),
            ("batch 1.5", "15 10 10", &["10^1", "left out weighs 10 (2 of them)"]),
            ("batch 40.500\nmatch 1.200", "refused", &["ambiguous"]),
            ("word,count\nbatch,1,234\nmatch,2,500", "refused", &["expected one number"]),
            ("# counts\n{\"batch\": 1, \"match\": 2, \"watch\": 40}", "1 2 40", &[]),
            ("batch 1/3\nmatch 1/6\nwatch 1/2", "2 1 3", &["multiplied by 6"]),
            (
                "{\"batch\": 1.125, \"match\": 2, \"watch\": 0}",
                "1125 2000 0",
                &["multiplied by 10^3"],
            ),
            ("batch 1,234,567\nmatch 1,000\nwatch 7", "1234567 1000 7", &[]),
            ("batch\t1 234\nmatch\t1.000.000\nwatch\t7", "1234 1000000 7", &[]),
            ("word,count\nbatch,\"1,234\"\nmatch,5", "1234 5 1", &[]),
            (
                "batch 23135851162\nmatch 250\nwatch 7",
                "231358512 3 1",
                &["multiplied by 10^-2 and rounded"],
            ),
            (
                "batch 0.3333333333333333\nmatch 1e-300\nwatch 0",
                "333333333 1 0",
                &["10^9 and rounded"],
            ),
            ("batch 1,000\nmatch 5", "refused", &["line 1: the weight 1,000 is ambiguous"]),
            ("batch 40.000", "refused", &["ambiguous"]),
            ("batch 1\nmatch -3.5", "refused", &["line 2: the weight -3.5 is negative"]),
            ("batch NaN", "refused", &["not a number"]),
            ("batch 1/0", "refused", &["not a number"]),
            ("batch 1e999", "refused", &["too large"]),
        ],
    );
}

#[test]
fn shares_that_leave_out_secrets_are_right_or_refused() {
    const UNCLEAR: &[&str] = &["leave out 502 of the secrets"];
    check_weights(
        None,
        &[
            ("123 50%\n124 50%", "5 5 0", &["10^1", "left out weighs 0"]),
            ("code,percent\n123,75\n124,25", "75 25 0", &["10^2", "left out weighs 0"]),
            ("123 50%\n124 30%", "refused", UNCLEAR),
            ("123 0.5\n124 0.5", "refused", UNCLEAR),
            ("123 1/2\n124 1/4", "refused", UNCLEAR),
            ("123 0.5\n124 2", "refused", UNCLEAR),
            ("123 0.5\n124 2\n(others) 1", "5 20 10", &["10^1"]),
            ("123 40\n(others): 0", "40 0 0", &[]),
        ],
    );
    let published =
        ("about 2.5e-03\nwatch 2.2e-04", "1 1 22", &["10^5", "`about`", "weighs 1"][..]);
    check_weights(
        WORDS,
        &[published, ("about 20%\nbatch 50%\nmatch 30%", "refused", &["leave out 1"])],
    );
}

#[test]
fn values_are_checked_as_a_file_is_but_have_no_header() {
    let weights = |pairs: &[(&str, &str)]| {
        let pairs = pairs.iter().map(|&(code, number)| (code.into(), number.into())).collect();
        let secrets = Some(Given::Values(["words", "Batch", "match"].map(String::from).into()));
        let settings =
            Settings { secrets, weights: Some(Given::Values(pairs)), ..Settings::default() };
        let rules = settings.load(&()).map_err(|error| error.to_string())?.rules;
        Ok::<_, String>(Vec::from_iter(
            rules.secrets().map(|own| (rules.spell(&own), rules.weight(&own))),
        ))
    };
    let expected =
        [("Batch", 1125), ("match", 1000), ("words", 2000)].map(|(code, own)| (code.into(), own));
    assert_eq!(weights(&[("words", "2"), ("Batch", "1.125")]).unwrap(), expected);
    assert!(weights(&[("words", "0.5"), ("match", "0.5")]).unwrap_err().contains("leave out 1"));
    assert!(
        weights(&[("words", "-1")]).unwrap_err().starts_with("weights: entry 1: the weight -1")
    );
}
