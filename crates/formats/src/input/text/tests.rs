use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::*;

#[test]
fn every_encoding_gives_the_same_text() {
    let typed = "123 1볼\r\n356 낫싱\r789\n";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    };
    let mut files = vec![EUC_KR.encode(typed).0.into_owned()];
    for text in [typed.to_owned(), format!("\u{FEFF}{typed}")] {
        files.extend([utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes)]);
        files.push(text.into_bytes());
    }
    for bytes in files {
        assert_eq!(decode(&bytes).unwrap(), "123 1볼\n356 낫싱\n789\n", "{bytes:?}");
    }
}

#[test]
fn ordinary_files_are_guessed_with_a_warning() {
    for (encoding, text) in [
        (EUC_KR, "123 1볼"),
        (EUC_KR, "123 아웃\n"),
        (EUC_KR, "1번째: 123 1S 1B\n"),
        (EUC_KR, "# 끝\n123 1 1\n"),
        (EUC_KR, "123 → 1S 1B\n"),
        (EUC_KR, "사과\n포도\n수박\n"),
        (WINDOWS_1251, "рука\nнога\n"),
        (WINDOWS_1251, "1234 1 бык 2 коровы\n"),
        (WINDOWS_1252, "café\nthé\nété\n"),
        (WINDOWS_1252, "Bären\nKäfer\nMöwen\ngrüße\n"),
        (GBK, "苹果\n香蕉\n葡萄\n西瓜\n桃子\n橘子\n樱桃\n"),
        (BIG5, "蘋果\n香蕉\n葡萄\n西瓜\n桃子\n橘子\n櫻桃\n"),
        (SHIFT_JIS, "りんご\nみかん\nぶどう\n"),
    ] {
        let read = Text::decode(&encoding.encode(text).0, None).unwrap();
        assert_eq!(read.text, text);
        assert!(read.warning.unwrap().cause().contains(read.guessed.unwrap().name()), "{text}");
    }
}

#[test]
fn a_doubt_is_refused_with_its_readings_and_settled_by_a_name() {
    for (encoding, text) in
        [(GBK, "x\n北京\n"), (WINDOWS_1252, "x\ncafé\n"), (WINDOWS_1250, "x\nčaj\n")]
    {
        let bytes = encoding.encode(text).0;
        let error = decode(&bytes).unwrap_err();
        assert_eq!(error.line(), Some(2));
        assert!(error.cause().contains("in doubt: it reads `"), "{error}");
        let read = Text::decode(&bytes, Some(Encoding(encoding))).unwrap();
        assert_eq!((read.text.as_str(), read.warning), (text, None));
    }
}

#[test]
fn unicode_stays_so_beside_a_named_encoding() {
    let named = Some(Encoding(EUC_KR));
    for text in ["사과\n", "café\n", "рука\n", "🟩\n"] {
        assert_eq!(Text::decode(text.as_bytes(), named).unwrap().text, text);
    }
    // These bytes are valid UTF-8 too, but no word in it.
    assert_eq!(Text::decode(&EUC_KR.encode("치킨").0, named).unwrap().text, "치킨");
}

#[test]
fn one_bad_byte_is_blamed_on_its_own_line() {
    for text in [
        "123 1볼\n356 1 0\n",
        "사과\n포도\n수박\n",
        "café\nthe\n",
        "рука\nнога\n",
        "123 1 1\n356 1 0\n",
    ] {
        let start = text.find('\n').unwrap() + 1;
        for (at, byte) in
            (start..text.len() - 1).flat_map(|at| [0x80, 0xB0, 0xE9, 0xFF].map(|own| (at, own)))
        {
            let mut bytes = text.as_bytes().to_vec();
            bytes.insert(at, byte);
            let line = bytes[..at].iter().filter(|&&own| own == b'\n').count() + 1;
            assert_eq!(decode(&bytes).map_err(|error| error.line()), Err(Some(line)), "{bytes:?}");
        }
    }
    assert_eq!(decode(b"123 1 1\n\xFF\xFF 1").unwrap_err().line(), Some(2));
}

#[test]
fn encodings_have_their_usual_names() {
    for (names, shown) in [
        (&["cp949", "EUC_KR", "windows-949"][..], "CP949"),
        (&["latin-1", "cp1252"], "windows-1252"),
        (&["shift-jis", "cp932"], "Shift_JIS"),
        (&["utf8", "utf-8-sig"], "UTF-8"),
        (&["utf_16_le"], "UTF-16LE"),
    ] {
        for name in names.iter().chain([&shown]) {
            assert_eq!(name.parse::<Encoding>().unwrap().to_string(), shown);
        }
    }
    assert!("klingon".parse::<Encoding>().unwrap_err().cause().contains("unknown encoding"));
}
