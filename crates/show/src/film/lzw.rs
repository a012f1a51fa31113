//! The compression of a GIF's frames.
//!
//! LZW writes a code for the longest string of pixels that it has seen before, and then gives that
//! string with the next pixel a new code. A general encoder spends most of a film's time on it. This one
//! finds the longer string in one load from a flat table, and passes over transparent pixels, which are most
//! of a film, eight at a time.

/// No ink has this index.
pub const TRANSPARENT: u8 = u8::MAX;

/// The codes below these two stand for single pixels.
const CLEAR: u16 = 256;
const END: u16 = 257;
/// How many codes there can be.
const CODES: usize = 1 << 12;

/// An encoder, which keeps its memory from frame to frame.
pub struct Lzw {
    /// By pixel and then by code: the code for that string with the pixel added, or 0.
    longer: Box<[[u16; CODES]; 256]>,
    /// Each entry that has been made in `longer`, in the order of their codes.
    added: Vec<(u8, u16)>,
    /// The codes for 1, 2, 3 and more transparent pixels.
    runs: Vec<u16>,
}

impl Lzw {
    pub fn new() -> Self {
        let longer = vec![[0; CODES]; 256].try_into().expect("there are 256 rows");
        Self { longer, added: Vec::new(), runs: vec![TRANSPARENT.into()] }
    }

    /// The bits in a pixel, and then the codes for these pixels.
    pub fn encode(&mut self, pixels: &[u8]) -> Vec<u8> {
        let mut out = BitWriter { bytes: vec![8], pending: 0, count: 0 };
        self.clear();
        out.write(CLEAR, self.width());
        let mut rest = pixels;
        while !rest.is_empty() {
            let (code, length) = self.longest(rest);
            rest = &rest[length..];
            out.write(code, self.width());
            // The decoder counts a new code even after the last pixel.
            self.add(code, rest.first().copied().unwrap_or_default());
            if usize::from(END) + self.added.len() == CODES - 1 {
                out.write(CLEAR, self.width());
                self.clear();
            }
        }
        out.write(END, self.width());
        out.finish()
    }

    /// The code and length of the longest known string that these pixels start with.
    #[inline]
    fn longest(&self, pixels: &[u8]) -> (u16, usize) {
        let (mut code, mut length) = (u16::from(pixels[0]), 1);
        if pixels[0] == TRANSPARENT {
            length = leading_transparent(pixels, self.runs.len());
            code = self.runs[length - 1];
        }
        for &pixel in &pixels[length..] {
            match self.longer[usize::from(pixel)][usize::from(code) % CODES] {
                0 => break,
                longer => (code, length) = (longer, length + 1),
            }
        }
        (code, length)
    }

    #[inline]
    fn add(&mut self, code: u16, pixel: u8) {
        self.added.push((pixel, code));
        let new = END + self.added.len() as u16;
        self.longer[usize::from(pixel)][usize::from(code) % CODES] = new;
        if self.runs.last() == Some(&code) && pixel == TRANSPARENT {
            self.runs.push(new);
        }
    }

    /// The bits in the latest code, and so in each that is written now.
    #[inline]
    fn width(&self) -> u32 {
        (usize::from(END) + self.added.len()).ilog2() + 1
    }

    fn clear(&mut self) {
        for (pixel, code) in self.added.drain(..) {
            self.longer[usize::from(pixel)][usize::from(code) % CODES] = 0;
        }
        self.runs.truncate(1);
    }
}

/// How many pixels at the start are transparent, up to `most`.
#[inline]
fn leading_transparent(pixels: &[u8], most: usize) -> usize {
    let (eights, rest) = pixels.as_chunks();
    let mut count = 0;
    for &eight in eights {
        let more = u64::from_le_bytes(eight).trailing_ones() as usize / 8;
        count += more;
        if more < 8 || count >= most {
            return count.min(most);
        }
    }
    most.min(count + rest.iter().take_while(|&&pixel| pixel == TRANSPARENT).count())
}

/// Packs codes from the lowest bit up.
struct BitWriter {
    bytes: Vec<u8>,
    /// The `count` bits that are not yet in `bytes`.
    pending: u64,
    count: u32,
}

impl BitWriter {
    #[inline]
    fn write(&mut self, code: u16, width: u32) {
        self.pending |= u64::from(code) << self.count;
        self.count += width;
        if self.count >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> 32, self.count - 32);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.count.div_ceil(8) as usize]);
        self.bytes
    }
}

#[test]
fn a_decoder_gives_the_pixels_back() {
    let (mut lzw, mut seed) = (Lzw::new(), 1u64);
    let mut random = |below: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % below
    };
    // Noise ends near each length at which the codes get wider, or start again.
    let noise = [255, 767, 1791, 3838].into_iter().flat_map(|at| at - 5..at + 150);
    let runs = [(1, 1, 1), (60_000, 1, 1), (60_000, 2, 3), (60_000, 5, 40), (60_000, 2, 3000)];
    for (length, colours, longest_run) in noise.map(|length| (length, 256, 1)).chain(runs) {
        let mut pixels = Vec::new();
        while pixels.len() < length {
            let end = length.min(pixels.len() + 1 + random(longest_run) as usize);
            pixels.resize(end, TRANSPARENT - random(colours) as u8);
        }
        let (width, buffer) = (length as u16, lzw.encode(&pixels).into());
        let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[0; 768]).unwrap();
        let frame = gif::Frame { width, height: 1, buffer, ..gif::Frame::default() };
        encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
        let (file, mut options) = (encoder.into_inner().unwrap(), gif::DecodeOptions::new());
        options.check_lzw_end_code(true);
        let mut decoder = options.read_info(&file[..]).unwrap();
        assert!(decoder.read_next_frame().unwrap().unwrap().buffer == pixels, "{length}");
    }
}
