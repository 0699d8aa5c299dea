//! Videos that ffmpeg makes, played through to the pixels.

#![cfg(test)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use phosphor_player::inputs::video::{Decoder, Playback, VideoError};
use phosphor_player::jiff::ZonedDateTime;
use phosphor_player::{Config, Gpu, Image, Offscreen, Player, Scene, Tick};
use tempfile::TempDir;

/// The video fills the picture, but for the corner pixel, which has its size.
const SCENE: &str = r#"//== phosphor:manifest.json
{ "phosphor": 1, "id": "test.film", "name": "Film", "author": "Test", "version": "1.0.0", "type": "video",
  "shader": "scene.frag", "params": [{ "id": "film", "type": "video", "default": "" }] }
//== phosphor:scene.frag
void mainImage(out vec4 o, in vec2 p) { o = p.x + p.y < 1.5 ? vec4(u_videoSize / 255.0, 0, 1) : texture(u_video, p / iResolution.xy); }
//== phosphor:end"#;

/// The top left is one colour, and the rest another.
const CARD: &str =
    "-f lavfi -i color=0x2850dc:s=64x48:d=0.2,format=rgb24,drawbox=0:0:32:24:0xc83c28:fill";
const COLORS: [[u8; 3]; 2] = [[200, 60, 40], [40, 80, 220]];
/// Frame n of 10, in one second, is grey 20 (n + 1).
const STEPS: &str =
    "-f lavfi -i color=s=64x48:r=10:d=1,format=gbrp,geq=r=20*(N+1):g=20*(N+1):b=20*(N+1)";

fn make(folder: &TempDir, name: &str, options: &str) -> PathBuf {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .current_dir(folder)
        .args(["-v", "error"])
        .args(options.split_whitespace())
        .arg(format!("file:{name}"));
    assert!(
        ffmpeg.status().expect("this test needs ffmpeg (on Debian: apt install ffmpeg)").success(),
        "{options}"
    );
    folder.path().join(name)
}

struct Host {
    player: Player,
    picture: Offscreen,
}

impl Host {
    fn new() -> Self {
        let gpu = Gpu::headless().unwrap_or_else(|error| panic!("{error}"));
        let mut player = Player::with_config(&gpu, Config::repeatable());
        player.play(Scene::from_bytes(SCENE).unwrap()).unwrap();
        Self { player, picture: Offscreen::new(&gpu, [8, 8]).unwrap() }
    }

    fn show(&mut self, file: &Path, milliseconds: u32) -> Image {
        self.player.set("film", file.to_str().unwrap()).unwrap();
        self.player.advance(Tick::fixed(milliseconds, 1000.0, &ZonedDateTime::default()));
        self.player.draw(self.picture.target()).unwrap();
        self.picture.read().unwrap()
    }

    fn step(&mut self, file: &Path, milliseconds: u32) -> u32 {
        (u32::from(self.show(file, milliseconds).pixel(4, 4).unwrap()[1]) + 10) / 20 - 1
    }
}

fn assert_near(image: &Image, [x, y]: [u32; 2], due: [u8; 3], what: &str) {
    let found = image.pixel(x, y).unwrap();
    assert!(
        found.iter().zip(due).all(|(found, due)| found.abs_diff(due) <= 3),
        "{what}: {found:?} for {due:?}"
    );
}

#[test]
fn colours_are_right_for_each_matrix_range_and_layout() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    let encodings = [
        ("a.mp4", "-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p"),
        ("b.mp4", "-pix_fmt yuv420p"),
        (
            "c.mp4",
            "-vf scale=out_color_matrix=bt709:out_range=pc -colorspace bt709 -pix_fmt yuvj420p",
        ),
        ("d.mkv", "-vf scale=out_color_matrix=bt2020 -colorspace bt2020nc -pix_fmt yuv420p10le"),
        (
            "e.mov",
            "-vf scale=out_color_matrix=bt709,setparams=colorspace=bt709 -colorspace bt709 -c:v prores",
        ),
        ("f.webm", "-vf scale=63:47:out_range=pc -color_range pc -pix_fmt yuv420p -lossless 1"),
        ("g.avi", "-c:v mjpeg -q:v 1"),
        ("h.mov", "-c:v qtrle"),
        ("i.mp4", "-pix_fmt yuv444p"),
        ("j.ts", "-pix_fmt yuv420p -flags +ildct"),
        ("-k 'é\" %d.mp4", "-vf scale=1280:720:out_color_matrix=bt709 -pix_fmt yuv420p"),
    ];
    for (name, options) in encodings {
        let image = host.show(&make(&folder, name, &format!("{CARD} {options}")), 0);
        assert_eq!(host.player.inputs().take_event(), None, "{name}");
        assert_near(&image, [1, 6], COLORS[0], name);
        [[6, 6], [1, 1]].into_iter().for_each(|at| assert_near(&image, at, COLORS[1], name));
    }
}

#[test]
fn a_turned_or_squeezed_video_is_upright_and_square() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    let plain =
        std::fs::read(make(&folder, "plain.mp4", &format!("{CARD} -pix_fmt yuv420p"))).unwrap();
    // The matrix of the track's header, as a phone writes it.
    let matrix = plain.windows(4).position(|name| name == b"tkhd").unwrap() + 44;
    for ([cos, sin], size, corner) in
        [([0, 1], [48, 64], [6, 6]), ([-1, 0], [64, 48], [6, 1]), ([0, -1], [48, 64], [1, 1])]
    {
        let (mut file, path) = (plain.clone(), folder.path().join(format!("{cos} {sin}.mp4")));
        file[matrix..][..20].copy_from_slice(
            [cos, sin, 0, -sin, cos].map(|one: i32| (one << 16).to_be_bytes()).as_flattened(),
        );
        std::fs::write(&path, file).unwrap();
        let image = host.show(&path, 0);
        assert_eq!(image.pixel(0, 0).unwrap()[..2], size);
        assert_near(&image, corner, COLORS[0], "turned");
    }
    let wide = make(&folder, "wide.mp4", &format!("{CARD} -vf setsar=2 -pix_fmt yuv420p"));
    assert_eq!(host.show(&wide, 0).pixel(0, 0).unwrap()[..2], [128, 48]);
}

#[test]
fn high_dynamic_range_keeps_its_mid_grey_and_its_white() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    // ITU-R BT.2408 gives the signals of an 18% grey card, and of white paper.
    for (curve, signals) in [("arib-std-b67", [0.38, 0.75]), ("smpte2084", [0.38, 0.58])] {
        let [grey, white] = signals.map(|signal| 16.0 + 219.0 * signal);
        let source = format!(
            "color=s=64x48:d=0.1,format=yuv420p,geq=lum='if(lt(X,32),{grey},{white})':cb=128:cr=128"
        );
        let options = format!(
            "-f lavfi -i {source},setparams=color_trc={curve}:colorspace=bt2020nc -color_trc {curve} -pix_fmt yuv420p10le"
        );
        let image = host.show(&make(&folder, &format!("{curve}.mp4"), &options), 0);
        assert_near(&image, [1, 4], [99; 3], curve);
        assert_near(&image, [6, 4], [223; 3], curve);
    }
}

#[test]
fn each_container_loops_with_no_frame_lost_or_held() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    for name in [
        "a.mp4", "a.mov", "a.mkv", "a.webm", "a.avi", "a.ts", "a.flv", "a.ogv", "a.wmv", "a.gif",
        "a.m2ts",
    ] {
        // Its sound is longer than its picture.
        let sound = match name {
            "a.avi" => "-c:a pcm_s16le",
            "a.m2ts" => "-c:v libx264 -pix_fmt yuv420p",
            _ => "",
        };
        let file = make(&folder, name, &format!("{STEPS} -f lavfi -i sine=d=1.4 -q:v 2 {sound}"));
        let steps: Vec<_> = (0..35).map(|frame| host.step(&file, frame * 100 + 50)).collect();
        assert_eq!(steps, Vec::from_iter((0..35).map(|frame| frame % 10)), "{name}");
    }
    let file = folder.path().join("a.mp4");
    assert_eq!(
        [200_299, 200_300, 0, 999, 1000].map(|time| host.step(&file, time)),
        [2, 3, 0, 9, 0]
    );
}

#[test]
fn a_trimmed_video_loops_at_its_new_length() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    make(&folder, "whole.mp4", &format!("{STEPS} -pix_fmt yuv420p"));
    let file = make(&folder, "trimmed.mp4", "-ss 0.6 -i whole.mp4 -c copy");
    let steps: Vec<_> = (0..20).map(|frame| host.step(&file, frame * 100 + 50)).collect();
    assert_eq!(steps, [6, 7, 8, 9].repeat(5));
    let file = make(&folder, "a.gif", &format!("{STEPS} -final_delay 110"));
    assert_eq!([1950, 2050, 3950, 4150].map(|time| host.step(&file, time)), [9, 0, 9, 1]);
}

#[test]
fn frames_that_come_unevenly_keep_their_times() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    let file = make(
        &folder,
        "a.mp4",
        &format!("{STEPS},select='not(between(n,2,6))' -fps_mode vfr -bf 0"),
    );
    assert_eq!([50, 150, 690, 700, 950].map(|time| host.step(&file, time)), [0, 1, 1, 7, 9]);
}

#[test]
fn what_cannot_be_played_leaves_the_backdrop_and_one_reason() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), Host::new());
    let whole = std::fs::read(make(&folder, "a.mp4", STEPS)).unwrap();
    let header = whole.windows(4).position(|name| name == b"moov").unwrap() - 4;
    std::fs::write(folder.path().join("cut.mp4"), &whole[..header]).unwrap();
    std::fs::write(
        folder.path().join("blank.mp4"),
        [&whole[..48], &vec![0; header - 48], &whole[header..]].concat(),
    )
    .unwrap();
    make(&folder, "song.m4a", "-f lavfi -i sine=d=0.2");
    for (name, words) in [
        ("gone.mp4", "No such file"),
        ("", "not a video"),
        ("cut.mp4", "cut short"),
        ("blank.mp4", "cannot be decoded"),
        ("song.m4a", "no pictures"),
    ] {
        let images = [0, 100].map(|time| host.show(&folder.path().join(name), time));
        assert!(
            images.iter().all(|image| image.rgba().chunks(4).all(|pixel| pixel == [0, 0, 0, 255]))
        );
        let told = host.player.inputs().take_event().unwrap().to_string();
        assert!(told.contains(words) && host.player.inputs().take_event().is_none(), "{told}");
    }
}

#[test]
fn a_video_cannot_open_another_file_or_an_address() {
    let folder = tempfile::tempdir().unwrap();
    make(&folder, "private.ts", STEPS);
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/a.ts", server.local_addr().unwrap());
    let list = |entry: &str| {
        format!("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{entry}\n#EXT-X-ENDLIST\n")
    };
    for content in
        [list("private.ts"), list(&address), "ffconcat version 1.0\nfile private.ts\n".into()]
    {
        for name in ["list.m3u8", "list.mp4"] {
            std::fs::write(folder.path().join(name), &content).unwrap();
            assert!(Decoder::open(&folder.path().join(name), 4096).is_err(), "{content}");
        }
    }
    for name in [address, format!("concat:{}/private.ts", folder.path().display())] {
        assert!(matches!(Decoder::open(name.as_ref(), 4096), Err(VideoError::Unreadable { .. })));
    }
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());
}

#[test]
fn live_it_keeps_time_for_a_slow_host_and_allocates_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut video = Playback::start(make(&folder, "a.mp4", &format!("{STEPS} -pix_fmt yuvj420p")));
    let (start, mut buffers) = (Instant::now(), Vec::with_capacity(200));
    let allocations = allocation_counter::measure(|| {
        // Four frames pass between two looks.
        for turn in 0..30 {
            loop {
                let frame = video.frame_at(f64::from(turn) * 0.4 + 0.05);
                if let Some(frame) =
                    frame.filter(|frame| (frame.planes()[0][0] + 10) / 20 - 1 == turn * 4 % 10)
                {
                    break buffers.push(frame.planes()[0].as_ptr());
                }
                assert!(start.elapsed() < Duration::from_secs(60));
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    });
    buffers.sort();
    buffers.dedup();
    assert!(allocations.count_total == 0 && buffers.len() <= 12, "{allocations:?}, {buffers:?}");
}
