//! Undoes gzip and text encodings.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::Error;

const GZIP: &[u8] = b"\x1f\x8b";

/// The text that `bytes` hold, as UTF-8, UTF-16 or Windows-1252, gzipped or not.
///
/// # Errors
/// If they are not text, are damaged, or are or unpack to more than `limit` bytes.
pub fn decode(mut bytes: Vec<u8>, limit: u64) -> Result<String, Error> {
    // Twice, because a server may compress a file that is compressed already.
    for _ in 0..2 {
        if bytes.starts_with(GZIP) && bytes.len() as u64 <= limit {
            bytes = unpack(&bytes, limit)?;
        }
    }
    if bytes.len() as u64 > limit {
        return Err(Error::too_long(limit));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(Error::new("this is a zip archive: unpack it, and name one of its files"));
    }
    let text = match utf16_order(&bytes) {
        Some(unit) => from_utf16(&bytes, unit)?,
        None => String::from_utf8(bytes).unwrap_or_else(|error| from_mixed(error.as_bytes())),
    };
    if text.bytes().take(1024).any(|byte| byte == 0) {
        return Err(Error::new("this is a binary file, not text"));
    }
    Ok(text)
}

/// Whether a file that starts so must pass through [`decode`] before it can be cut into lines.
pub fn is_encoded(start: &[u8]) -> bool {
    start.starts_with(GZIP) || utf16_order(start).is_some()
}

/// Unpacks at most one byte more than `limit`.
fn unpack(packed: &[u8], limit: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    match MultiGzDecoder::new(packed).take(limit.saturating_add(1)).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => {
            Err(Error::limit("the input unpacks to more than fits in memory"))
        }
        Err(error) => Err(Error::new(format!("the gzip data is damaged or cut short ({error})"))),
    }
}

/// How two bytes make a unit, if these are UTF-16: by their mark, or by the zeros in ASCII.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, []) = bytes.as_chunks() else {
        return Err(Error::new("the UTF-16 text is cut short, in the middle of a character"));
    };
    let characters = char::decode_utf16(pairs.iter().copied().map(unit));
    Ok(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

/// Reads as Windows-1252 whatever is not UTF-8: old collections mix the two in one file.
fn from_mixed(bytes: &[u8]) -> String {
    const FROM_0X80: &str = "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
    let widen = |&byte: &u8| {
        FROM_0X80.chars().nth(usize::from(byte) - 0x80).unwrap_or_else(|| char::from(byte))
    };
    bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(widen)))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::ErrorKind;

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "12 “é”";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let twice = gzip(&gzip(text.as_bytes()));
        for bytes in [text.into(), gzip(&little), little, big, twice, b"12 \x93\xe9\x94".into()] {
            assert_eq!(decode(bytes, 1000).unwrap(), text);
        }
    }

    #[test]
    fn the_limit_holds_before_and_after_unpacking() {
        for pack in [<[u8]>::to_vec, gzip] {
            assert_eq!(decode(pack(&[b'1'; 500]), 500).unwrap().len(), 500);
            assert_eq!(decode(pack(&[b'1'; 501]), 500).unwrap_err().kind(), ErrorKind::Limit);
        }
    }

    #[test]
    fn what_is_not_text_is_named() {
        let cut = gzip(b"123456789")[..14].to_vec();
        for (bytes, word) in [
            (cut, "gzip"),
            (b"PK\x03\x04".into(), "zip archive"),
            (b"\x89PNG\r\n\x1a\n\0\0".into(), "binary"),
            (b"\xff\xfe1\x002".into(), "UTF-16"),
        ] {
            assert!(decode(bytes, 1000).unwrap_err().message().contains(word), "{word}");
        }
    }
}
