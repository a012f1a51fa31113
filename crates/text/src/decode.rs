//! From the bytes of a file to its text.

use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use crate::Error;

const GZIP: &[u8] = b"\x1f\x8b";

/// The text that `bytes` hold, gzipped or not. What is not UTF-8 goes through `transcode`: the
/// programs pass a library's decoder, and the web app passes the browser's.
///
/// # Errors
/// If they are not text, are damaged, or are or unpack to more than `limit` bytes.
pub fn decode(
    mut bytes: Vec<u8>,
    limit: u64,
    transcode: fn(&[u8]) -> String,
) -> Result<String, Error> {
    // Twice, because a server may compress a file that is compressed already.
    for _ in 0..2 {
        if bytes.starts_with(GZIP) && bytes.len() as u64 <= limit {
            bytes = unpack(&bytes, limit)?;
        }
    }
    if bytes.len() as u64 > limit {
        return Err(Error::too_long(limit));
    }
    if !has_utf16_mark(&bytes) {
        refuse_binary(&bytes)?;
        shorten_line_ends(&mut bytes);
    }
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| transcode(error.as_bytes())))
}

/// Whether a file that starts so must pass through [`decode`] before it can be cut into lines.
pub fn is_encoded(start: &[u8]) -> bool {
    start.starts_with(GZIP) || has_utf16_mark(start)
}

/// Turns CRLF into LF in place, which spares a large file from Windows the copy that tidying would make.
fn shorten_line_ends(bytes: &mut Vec<u8>) {
    let Some(first) = memchr::memchr(b'\r', bytes) else { return };
    let (mut kept, mut before) = (first, 0);
    for index in first..bytes.len() {
        let byte = bytes[index];
        kept -= usize::from([before, byte] == *b"\r\n");
        (bytes[kept], before) = (byte, byte);
        kept += 1;
    }
    bytes.truncate(kept);
}

fn has_utf16_mark(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// Unpacks at most one byte more than `limit`. Padding after the last member is ignored.
fn unpack(mut packed: &[u8], limit: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    while packed.starts_with(GZIP) && bytes.len() as u64 <= limit {
        let room = (limit - bytes.len() as u64).saturating_add(1);
        GzDecoder::new(&mut packed).take(room).read_to_end(&mut bytes).map_err(|error| {
            if error.kind() == io::ErrorKind::OutOfMemory {
                Error::limit("the input unpacks to more than fits in memory")
            } else {
                Error::new(format!("the gzip data is damaged or cut short ({error})"))
            }
        })?;
    }
    Ok(bytes)
}

/// Refuses a file that is not text, by its name where that is known.
fn refuse_binary(bytes: &[u8]) -> Result<(), Error> {
    // A crash may leave zeros at the end of a text file.
    let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let start = &bytes[..end.min(1024)];
    let has_zeros = start.contains(&0);
    // Some signatures are only two letters, so they count only beside bytes that text lacks.
    if !has_zeros && !start.iter().any(|byte| matches!(byte, 1..=6 | 0x0e..=0x19)) {
        return Ok(());
    }
    Err(Error::new(match infer::get(bytes) {
        Some(kind) if kind.matcher_type() == infer::MatcherType::Archive => {
            format!("this is a .{} file, not text: extract the text from it", kind.extension())
        }
        Some(kind) if kind.matcher_type() != infer::MatcherType::Text => {
            format!("this is a .{} file, not text", kind.extension())
        }
        _ if has_zeros => {
            "this is a binary file, or UTF-16 without a byte-order mark: save it as UTF-8".into()
        }
        _ => return Ok(()),
    }))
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

    fn read(bytes: Vec<u8>) -> Result<String, Error> {
        decode(bytes, 500, |bytes| format!("{} foreign bytes", bytes.len()))
    }

    #[test]
    fn every_packing_gives_the_same_text() {
        let text = "BM 12 “é”".as_bytes();
        let padded = [gzip(text), vec![0; 99]].concat();
        let members = [gzip(&text[..2]), gzip(&text[2..]), b"\r\n".into()].concat();
        for bytes in [text.into(), gzip(text), gzip(&gzip(text)), padded, members] {
            assert_eq!(read(bytes).unwrap().as_bytes(), text);
        }
    }

    #[test]
    fn only_a_return_before_a_line_feed_is_dropped() {
        assert_eq!(read(b"\r\n1\r2\r\n\n\r\n3\r".into()).unwrap(), "\n1\r2\n\n\n3\r");
    }

    #[test]
    fn what_is_not_utf8_is_transcoded_after_unpacking() {
        assert_eq!(read(gzip(b"\xff\xfe1\x002\0")).unwrap(), "6 foreign bytes");
        assert_eq!(read(b"caf\xe9".into()).unwrap(), "4 foreign bytes");
    }

    #[test]
    fn the_limit_holds_before_and_after_unpacking() {
        let in_two = |bytes: &[u8]| [gzip(&bytes[..300]), gzip(&bytes[300..])].concat();
        for pack in [<[u8]>::to_vec, gzip, in_two] {
            assert_eq!(read(pack(&[b'1'; 500])).unwrap().len(), 500);
            assert_eq!(read(pack(&[b'1'; 501])).unwrap_err().kind(), ErrorKind::Limit);
        }
    }

    #[test]
    fn what_is_not_text_is_named() {
        let cut = gzip(b"123456789")[..14].to_vec();
        for (bytes, word) in [
            (cut, "gzip"),
            (b"PK\x03\x04\x14\0".into(), ".zip"),
            (b"\xfd7zXZ\0\0\x04".into(), ".xz"),
            (b"\x28\xb5\x2f\xfd\x04\x58".into(), ".zst"),
            (b"\x89PNG\r\n\x1a\n\0\0\0\r".into(), ".png"),
            (b"1\x002\x003\0".into(), "UTF-16 without a byte-order mark"),
        ] {
            assert!(read(bytes).unwrap_err().message().contains(word), "{word}");
        }
    }
}
