//! Text that is not in UTF-8. The browser decodes it, so that no tables need be downloaded.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::*;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
extern "C" {
    type TextDecoder;

    #[wasm_bindgen(constructor)]
    fn new(label: &str) -> TextDecoder;

    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

/// Decodes UTF-16 with its byte-order mark, and anything else as Windows-1252.
#[cfg(target_arch = "wasm32")]
pub fn transcode(bytes: &[u8]) -> String {
    let label = match bytes {
        [0xff, 0xfe, ..] => "utf-16le",
        [0xfe, 0xff, ..] => "utf-16be",
        [0xef, 0xbb, 0xbf, ..] => "utf-8",
        _ => "windows-1252",
    };
    TextDecoder::new(label).decode(bytes)
}

/// Outside a browser there is no decoder, so what is not UTF-8 is replaced.
#[cfg(not(target_arch = "wasm32"))]
pub fn transcode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
