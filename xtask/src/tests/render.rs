//! GIFs and PNGs, decoded again.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{PROGRAMS, folder, run};

/// Red, green, blue and alpha, row by row.
type Pixels = Vec<[u8; 4]>;

struct Film {
    width: usize,
    /// What a viewer sees, frame after frame.
    frames: Vec<Pixels>,
    loops: bool,
}

impl Film {
    fn of(line: &str) -> Result<Self> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(Cursor::new(render(line, "out.gif")?))?;
        let width = usize::from(decoder.width());
        let (mut seen, mut frames) = (vec![[0; 4]; width * usize::from(decoder.height())], vec![]);
        while let Some(frame) = decoder.read_next_frame()? {
            let [left, top, columns] = [frame.left, frame.top, frame.width].map(usize::from);
            for (index, &pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate() {
                if pixel[3] > 0 {
                    seen[(top + index / columns) * width + left + index % columns] = pixel;
                }
            }
            frames.push(seen.clone());
        }
        Ok(Self { width, frames, loops: decoder.repeat() == gif::Repeat::Infinite })
    }

    /// The lightness of a pixel in each frame.
    fn lightness(&self, x: usize, y: usize) -> Vec<u32> {
        let lightness = |[r, g, b, _]: [u32; 4]| (2 * r + 7 * g + b) / 10;
        let pixels = self.frames.iter().map(|frame| frame[y * self.width + x]);
        pixels.map(|pixel| lightness(pixel.map(u32::from))).collect()
    }

    /// The lightness of the middle of a cell in each frame, at `--scale 10`, inside the margin of 8 pixels.
    fn cell(&self, x: usize, y: usize) -> Vec<u32> {
        self.lightness(13 + 10 * x, 13 + 10 * y)
    }
}

fn render(line: &str, name: &str) -> Result<Vec<u8>> {
    let folder = folder()?;
    let (exit, said) = run(folder.path(), &format!("{line} -o {name}"))?;
    ensure!(exit == 0, "{said}");
    Ok(fs::read(folder.path().join(name))?)
}

fn still(line: &str) -> Result<(u32, u32, Pixels)> {
    let mut decoder = png::Decoder::new(Cursor::new(render(line, "out.png")?));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let info = reader.next_frame(&mut bytes)?;
    Ok((info.width, info.height, bytes.as_chunks().0.to_vec()))
}

/// How many different values there are up to the greatest, and from it on. Each part runs one way.
#[track_caller]
fn rise_and_fall(lightness: &[u32]) -> (usize, usize) {
    let mut values = lightness.to_vec();
    values.dedup();
    let peak = peak(&values);
    let (rise, fall) = (&values[..=peak], &values[peak..]);
    assert!(rise.is_sorted() && fall.iter().rev().is_sorted(), "{values:?}");
    (rise.len(), fall.len())
}

fn peak(values: &[u32]) -> usize {
    values.iter().position(|value| Some(value) == values.iter().max()).unwrap_or_default()
}

#[test]
fn a_life_cell_takes_several_frames_to_be_born_and_to_die() -> Result<()> {
    let film = Film::of("life render blinker.rle --to 1 --speed 2 --scale 10 --no-caption")?;
    let (born, dies, stays) = (film.cell(2, 1), film.cell(1, 2), film.cell(2, 2));
    assert!(rise_and_fall(&born).0 >= 6, "{born:?}");
    assert!(matches!(rise_and_fall(&dies), (1, 6..)), "{dies:?}");
    assert_eq!(rise_and_fall(&stays), (1, 1));
    let (dead, alive, trail) = (born[0], stays[0], dies[dies.len() - 1]);
    assert!(dead < trail && trail < alive, "{dead} {trail} {alive}");
    Ok(())
}

#[test]
fn a_flash_spreads_wave_by_wave_and_fades() -> Result<()> {
    let film = Film::of("octopus render fuse.txt --to 1 --scale 10 --no-caption")?;
    let cells = [0, 1, 2, 3, 4].map(|x| film.cell(x, 0));
    assert!(cells.iter().map(|cell| peak(cell)).is_sorted_by(|a, b| a < b), "{cells:?}");
    assert!(cells.iter().all(|cell| rise_and_fall(cell).1 >= 4), "{cells:?}");
    Ok(())
}

#[test]
fn a_bingo_mark_fades_in() -> Result<()> {
    let film = Film::of("bingo render board.txt --to 1 --speed 1 --size 200x200 --no-caption")?;
    let (marked, unmarked) = (film.lightness(60, 100), film.lightness(140, 100));
    assert!(rise_and_fall(&marked).0 >= 6, "{marked:?}");
    assert_eq!(rise_and_fall(&unmarked), (1, 1));
    assert_eq!(marked[0], unmarked[0]);
    Ok(())
}

#[test]
fn a_film_loops_and_ends_on_the_still_of_its_last_step() -> Result<()> {
    for line in ["octopus render --to 3", "bingo render --to 3", "life render blinker.rle --to 3"] {
        let film = Film::of(line)?;
        assert!(film.loops && film.frames.last() == Some(&still(line)?.2), "{line}");
    }
    Ok(())
}

#[test]
fn the_same_input_gives_the_same_bytes() -> Result<()> {
    for program in PROGRAMS {
        for (flags, name) in [(" --to 5", "out.gif"), ("", "out.png")] {
            let line = format!("{program} render{flags}");
            let alone = format!("{line} --threads 1");
            assert!(render(&line, name)? == render(&alone, name)?, "{line}");
        }
    }
    Ok(())
}

#[test]
fn any_size_and_either_theme_can_be_had() -> Result<()> {
    for program in PROGRAMS {
        for (width, height) in [(1, 1), (3, 29), (300, 200)] {
            let line = format!("{program} render --size {width}x{height} --theme light");
            let (columns, rows, pixels) = still(&line)?;
            assert_eq!((columns, rows), (width, height));
            assert!(width < 300 || pixels[0] == [255; 4]);
        }
    }
    Ok(())
}

#[test]
fn a_history_log_looks_like_the_run_that_wrote_it() -> Result<()> {
    let folder = folder()?;
    let picture = |input: &str| -> Result<_> {
        let (exit, said) = run(folder.path(), &format!("life render {input} --to 30 -o out.gif"))?;
        ensure!(exit == 0, "{said}");
        Ok(fs::read(folder.path().join("out.gif"))?)
    };
    run(folder.path(), "life --pattern acorn -g 30 --history acorn.jsonl")?;
    assert!(picture("acorn.jsonl")? == picture("--pattern acorn")?);
    Ok(())
}

#[track_caller]
fn check(folder: &Path, flags: &str, exit: i32, words: &str) -> Result<()> {
    let old = folder.join("old.gif");
    fs::write(&old, "precious")?;
    let (code, said) = run(folder, flags)?;
    assert!(code == exit && said.contains(words), "{flags}: exit {code}: {said}");
    assert_eq!(fs::read(old)? == b"precious", exit != 0, "{flags}");
    Ok(())
}

#[test]
fn limits_hold_on_both_sides_and_spare_the_old_file() -> Result<()> {
    let folder = folder()?;
    let check =
        |flags, exit, words| check(folder.path(), &format!("bingo render {flags}"), exit, words);
    check("-o old.gif --to 0 --size 65535x1", 0, "")?;
    check("-o old.gif --to 0 --size 65536x1", 3, "at most 65,535 a side")?;
    check("-o old.png --size 16384x16385", 3, "at most 268,435,456 in all")?;
    check("-o old.gif --to 2 --speed 25 --max-frames 4", 0, "")?;
    check("-o old.gif --to 2 --speed 25 --max-frames 3", 3, "more than 3 frames")?;
    check("-o old.gif --to 5 --speed 25 --max-frames 4", 3, "more than 4 frames")?;
    // The win is held for longer, which shows only once the film is under way.
    check("-o old.gif --to 12 --speed 25 --max-frames 14", 3, "--max-frames")?;
    check("-o old.gif --from 27 --to 27", 0, "")?;
    check("-o old.gif --to 28", 2, "--to 28 is past the end, at 27")?;
    check("-o old.gif --from 5 --to 4", 2, "--from 5 is after --to 4")?;
    check("-o old.gif --at 28", 2, "--at 28 is past the end")?;
    check("-o old.gif --at 1 --to 1", 2, "cannot be used with")?;
    check("-o old.gif --to 0 --speed 0.01", 0, "")?;
    check("-o old.gif --to 0 --speed 0.009", 2, "from 0.01 to 1e100")?;
    check("-o old.gif --to 0 --speed 1e100", 0, "")?;
    check("-o old.gif --to 0 --speed 1.1e100", 2, "from 0.01 to 1e100")?;
    check("-o old.gif --to 0 --size 9x9 --scale 65536", 0, "")?;
    check("-o old.gif --to 0 --size 9x9 --scale 65537", 2, "up to 65,536")?;
    check("-o old.gif --to 0 --size 9x9 --scale 1/2^960", 0, "")?;
    check("-o old.gif --to 0 --size 9x9 --scale 1/2^961", 2, "from 1/2^960")?;
    check("-o old.gif --scale 0", 2, "such as 8, 1.5 or 1/3")?;
    check("-o old.jpg", 2, ".gif, .png or .svg")
}

/// The pixels that are not the background, in a film of flat colours.
fn lit(frame: &Pixels) -> Vec<bool> {
    frame.iter().map(|pixel| pixel[1] > 128).collect()
}

#[test]
fn a_loop_is_one_period_and_follows_a_ship() -> Result<()> {
    // Each of the glider's phases has five cells, and in the next period the window is a cell further on.
    let film = Film::of("life render --pattern glider --loop --plain --scale 4")?;
    assert!(film.loops && film.frames.len() == 4 && film.width <= 4 * 7);
    assert!(
        film.frames.iter().all(|frame| lit(frame).iter().filter(|&&lit| lit).count() == 5 * 16)
    );
    let lwss = Film::of("life render --pattern lwss --loop --plain --scale 4")?;
    let counts = lwss.frames.iter().map(|frame| lit(frame).iter().filter(|&&lit| lit).count() / 16);
    assert_eq!(counts.collect::<Vec<_>>(), [9, 12, 9, 12]);
    Ok(())
}

#[test]
fn a_guns_loop_shows_what_the_gun_does_long_after() -> Result<()> {
    let flags = "--pattern gosper-gun --plain --view -2,-2,50x40 --scale 1 --no-caption";
    let looped = Film::of(&format!("life render {flags} --loop"))?.frames;
    let later = Film::of(&format!("life render {flags} --from 3000 --to 3029"))?.frames;
    assert!(looped.len() == 30 && looped == later && looped[0].len() == 50 * 40);
    Ok(())
}

#[test]
fn what_never_repeats_has_no_loop() -> Result<()> {
    let (exit, said) = run(folder()?.path(), "life render --pattern r-pentomino --loop -o a.gif")?;
    assert!(exit == 2 && said.contains("settles at generation 1,103"), "{said}");
    Ok(())
}

#[test]
fn a_plain_svg_has_a_rectangle_for_each_run_of_cells() -> Result<()> {
    let svg = String::from_utf8(render(
        "life render --pattern glider --plain --view 0,0,3x3 --scale 10 --no-caption",
        "out.svg",
    )?)?;
    for [x, y, width] in [[10, 0, 10], [20, 10, 10], [0, 20, 30]] {
        assert!(
            svg.contains(&format!(r#"<rect x="{x}" y="{y}" width="{width}" height="10""#)),
            "{svg}"
        );
    }
    assert_eq!(svg.matches("<rect x").count(), 3);
    Ok(())
}

#[test]
fn a_large_svg_has_its_runs_in_paths() -> Result<()> {
    let folder = folder()?;
    // Each row has 40 runs of two cells, a cell apart.
    fs::write(folder.path().join("runs.cells"), ("OO.".repeat(40) + "\n").repeat(30))?;
    let line = "life render runs.cells --plain --view 0,0,120x30 --scale 2 --no-caption -o out.svg";
    run(folder.path(), line)?;
    let svg = fs::read_to_string(folder.path().join("out.svg"))?;
    assert!(
        svg.contains(r#"d="M0 0m0 0h4v2h-4zm6 0h4v2h-4z"#) && svg.contains("zm-234 2h4"),
        "{svg}"
    );
    assert_eq!((svg.matches("h-4z").count(), svg.matches("<rect x").count()), (1000, 200));
    Ok(())
}

#[test]
fn a_busy_film_is_kept_small_unless_its_scale_is_given() -> Result<()> {
    let folder = folder()?;
    run(folder.path(), "bingo generate --boards 20000 --seed 1 -o many.txt")?;
    let size_and_length = |flags: &str| -> Result<(usize, u16)> {
        run(folder.path(), &format!("bingo render many.txt -o out.gif{flags}"))?;
        let bytes = fs::read(folder.path().join("out.gif"))?;
        let frames = gif::DecodeOptions::new().read_info(&bytes[..])?.into_iter();
        Ok((bytes.len(), frames.map(|frame| Ok(frame?.delay)).sum::<Result<_>>()?))
    };
    let (small, full) = (size_and_length("")?, size_and_length(" --scale 1")?);
    assert!(small.0 < 10_000_000 && full.0 > 10_000_000, "{} and {}", small.0, full.0);
    assert_eq!(small.1, full.1);
    Ok(())
}

#[test]
fn a_film_lasts_as_long_as_its_speed_says() -> Result<()> {
    for (flags, hundredths) in [
        ("--pattern blinker --to 122 --speed 41", 300),
        ("--pattern blinker --to 29 --speed 30", 100),
        ("--pattern blinker --to 6 --speed 0.7", 1000),
        // This is one picture, for longer than one frame of a GIF can last.
        ("--pattern block --to 13 --speed 0.01", 140_000),
    ] {
        let film = render(&format!("life render --plain --no-caption {flags}"), "out.gif")?;
        let frames = gif::DecodeOptions::new().read_info(Cursor::new(film))?.into_iter();
        let delays = frames.map(|frame| Ok(u32::from(frame?.delay))).collect::<Result<Vec<_>>>()?;
        assert_eq!(delays.iter().sum::<u32>(), hundredths, "{flags}");
        assert!(delays.iter().all(|&delay| delay >= 2), "browsers stretch a shorter delay");
    }
    Ok(())
}

/// The mean light of the middle 60×60 pixels of a picture of 100×100, and of each 12 columns of those.
fn light(line: &str) -> Result<(f64, Vec<f64>)> {
    let (_, _, pixels) = still(&format!("{line} --size 100x100 --no-caption"))?;
    let green = |x: usize, y: usize| (f64::from(pixels[100 * y + x][1]) / 255.0).powi(2);
    let column = |x| (20..80).map(|y| green(x, y)).sum::<f64>() / 60.0;
    let bands: Vec<f64> = (0..5)
        .map(|band| (0..12).map(|x| column(20 + 12 * band + x)).sum::<f64>() / 12.0)
        .collect();
    Ok((bands.iter().sum::<f64>() / 5.0, bands))
}

/// Stripes one cell wide, which is the finest detail that there can be.
fn stripes(folder: &Path) -> Result<String> {
    let path = folder.join("stripes.rle");
    fs::write(&path, format!("{}!", format!("{}$", "ob".repeat(400)).repeat(800)))?;
    Ok(format!("life render {} --view 0,0,800x800", path.display()))
}

#[test]
fn an_uneven_scale_keeps_the_light_and_makes_no_bands() -> Result<()> {
    let folder = folder()?;
    let line = stripes(folder.path())? + " --plain --scale";
    let (even, _) = light(&format!("{line} 1"))?;
    for scale in ["1.02", "1.2", "1.5", "2.99"] {
        let (mean, bands) = light(&format!("{line} {scale}"))?;
        assert!((mean / even - 1.0).abs() < 0.05, "{scale}: {mean} and {even}");
        assert!(bands.iter().all(|band| (band / mean - 1.0).abs() < 0.12), "{scale}: {bands:?}");
    }
    Ok(())
}

#[test]
fn brightness_does_not_jump_at_an_even_scale() -> Result<()> {
    let folder = folder()?;
    let line = stripes(folder.path())?;
    for scale in [0.25, 0.5, 1.0, 3.0, 4.0] {
        let at = |factor: f64| light(&format!("{line} --scale {}", scale * factor)).map(|it| it.0);
        let (under, even, over) = (at(0.995)?, at(1.0)?, at(1.005)?);
        let is_near = |light: f64| (light / even - 1.0).abs() < 0.08;
        assert!(is_near(under) && is_near(over), "{scale}: {under} {even} {over}");
    }
    Ok(())
}

#[test]
fn a_video_has_the_frames_of_the_gif_with_even_sides() -> Result<()> {
    let line = "life render --pattern blinker --plain --to 3 --speed 2 --view 0,0,3x3 --scale 5 --no-caption";
    let (film, video) = (Film::of(line)?, render(line, "out.y4m")?);
    let frames = video.strip_prefix(b"YUV4MPEG2 W16 H16 F2000:1000 Ip A1:1 C420jpeg\n").unwrap();
    let frames: Vec<_> = frames.chunks(6 + 16 * 16 * 3 / 2).collect();
    assert_eq!(frames.len(), 4);
    for (frame, pixels) in frames.iter().zip(&film.frames) {
        let luma = frame.strip_prefix(b"FRAME\n").unwrap();
        for (index, pixel) in pixels.iter().enumerate() {
            // BT.601 makes 30 of the background, #0d1117, and 226 of a plain cell, #f0f6fc.
            assert_eq!(luma[index / 15 * 16 + index % 15], if pixel[0] == 0x0d { 30 } else { 226 });
        }
    }
    Ok(())
}

#[test]
fn a_script_sets_a_films_length_and_flags_win() -> Result<()> {
    let folder = folder()?;
    let script = "#C [[ GPS 10 ZOOM 2.5 PAUSE 1 T 10 X 4 T 30 GPS 20 ]]\nbo$2bo$3o!";
    fs::write(folder.path().join("post.rle"), script)?;
    // Smooth films rest for 12 and 37 frames at their ends.
    for (flags, seconds) in [("", 3.0), ("--speed 5", 7.0), ("--to 10", 2.0), ("--from 10", 1.5)] {
        let line = format!("life render post.rle --size 2x2 --no-caption -o a.y4m {flags}");
        assert_eq!(run(folder.path(), line.trim())?.0, 0);
        let video = fs::read(folder.path().join("a.y4m"))?;
        let frames = video.windows(6).filter(|bytes| bytes == b"FRAME\n").count() - 49;
        assert!((frames as f64 - 25.0 * seconds).abs() <= 4.0, "{flags}: {frames}");
    }
    Ok(())
}

#[test]
fn a_scripts_pauses_give_way_to_flags_and_a_long_tour_is_refused_before_any_frame() -> Result<()> {
    let folder = folder()?;
    for (script, flags, status, frames) in [
        ("PAUSE 1e9 X 4 T 3", "--plain", 0, 4),
        ("PAUSE 1e9 X 4 T 3", "--plain --to-view 0,0,90x90", 0, 4),
        ("PAUSE 1e9 X 4", "--to 0 --view 0,0,9x9", 0, 51),
        ("PAUSE 1e9 X 4", "", 3, 0),
        ("GPS 1 T 1000 T 1001 STEP 1000", "", 3, 0),
    ] {
        fs::write(folder.path().join("post.rle"), format!("#C [[ {script} ]]\nbo$2bo$3o!"))?;
        let line = format!("life render post.rle --size 2x2 --no-caption -o - {flags}");
        let output = super::command(line.trim_end()).current_dir(&folder).output()?;
        let count = output.stdout.windows(6).filter(|bytes| bytes == b"FRAME\n").count();
        assert_eq!((output.status.code(), count), (Some(status), frames), "{script} {flags}");
    }
    Ok(())
}

#[test]
fn a_label_is_text_in_an_svg_at_any_scale() -> Result<()> {
    let folder = folder()?;
    let script = "#C [[ LABEL 1 1 8 \"<é & 💀>\u{1b}\u{ffff}\" ]]\nbo$2bo$3o!";
    fs::write(folder.path().join("post.rle"), script)?;
    for scale in ["8", "7.5"] {
        assert_eq!(
            run(folder.path(), &format!("life render post.rle --scale {scale} -o a.svg"))?.0,
            0
        );
        let svg = fs::read_to_string(folder.path().join("a.svg"))?;
        assert_eq!(svg.matches(">&lt;é &amp; 💀&gt;??</text>").count(), 1, "{svg}");
    }
    Ok(())
}
