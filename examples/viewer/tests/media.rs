//! Photo, video and YouTube scenes, through the command.

#![cfg(test)]
#![cfg(target_os = "linux")]

mod common;

use std::process::{Command, Stdio};

use common::screen::Screen;
use common::{Folder, Process, YOUTUBE_SCENE, wait_until};
use phosphor_player::Image;

fn scene(kind: &str, param: &str, color: &str) -> String {
    YOUTUBE_SCENE
        .replace(r#""type": "youtube", "shader""#, &format!(r#""type": "{kind}", "shader""#))
        .replace(
            r#""id": "link", "type": "youtube""#,
            &format!(r#""id": "path", "type": "{param}""#),
        )
        .replace("vec4(0, 0, 1, 1)", color)
}

fn with_a_film() -> Folder {
    let folder = Folder::new();
    folder.write("film.txt", scene("video", "video", "texture(u_video, vec2(0.5))"));
    let film = "-v error -f lavfi -i color=white:s=64x48:d=0.5 -f lavfi -i sine=d=1 white.mp4";
    let made = Command::new("ffmpeg").current_dir(&folder.0).args(film.split(' ')).status();
    assert!(made.expect("this test needs ffmpeg (on Debian: apt install ffmpeg)").success());
    folder
}

#[test]
fn photos_take_the_users_pace_and_order_live_and_in_stills() {
    let (screen, folder) = (Screen::new(), Folder::new());
    folder.write(
        "album.txt",
        scene(
            "photo",
            "folder",
            "mix(texture(u_photoA, vec2(0.5)), texture(u_photoB, vec2(0.5)), u_photoMix)",
        ),
    );
    assert!(
        folder.ok("render album.txt -o a.png").err.contains("stand-ins. Add --set path=FOLDER")
    );
    std::fs::create_dir(folder.0.path().join("album")).unwrap();
    let colors = [[200, 0, 0], [0, 100, 0], [0, 0, 60], [9, 9, 9]];
    for (index, [red, green, blue]) in colors.into_iter().enumerate() {
        let image = Image::from_pixels(
            [1500, 1000 + index as u32 / 3],
            Vec::new(),
            [red, green, blue, 255],
        );
        folder.write(&format!("album/{index}.png"), image.to_png().unwrap());
    }
    let flags =
        "album.txt --size 40x40 --set path=album --order sequential --hold 0.5 --transition 0.25";
    folder.ok(&format!("render {flags} -o a.png --fps 8 --frames 12"));
    assert_eq!(folder.image("a.png").pixel(0, 0), Some([0, 50, 30, 255]));

    let _viewer =
        Process(folder.command(&format!("DISPLAY={} view {flags}", screen.name)).spawn().unwrap());
    colors.into_iter().cycle().skip(2).take(5).for_each(|color| screen.wait_for(9, 9, color));
}

#[test]
fn without_ffmpeg_the_backdrop_plays_and_one_message_says_what_to_install() {
    let said = with_a_film().ok("PATH=/nowhere render film.txt -o a.png --set path=white.mp4").err;
    assert_eq!(said.matches("apt install ffmpeg").count(), 1, "{said}");
}

#[test]
fn no_ffmpeg_outlives_the_viewer_however_it_ends() {
    let (screen, folder) = (Screen::new(), with_a_film());
    let film = folder.0.path().join("white.mp4").display().to_string();
    let decoders = || {
        let lines = std::fs::read_dir("/proc")
            .unwrap()
            .filter_map(|entry| std::fs::read_to_string(entry.ok()?.path().join("cmdline")).ok());
        lines.filter(|line| line.starts_with("ffmpeg") && line.contains(&film)).count()
    };
    for signal in ["-KILL", "-TERM", "q"] {
        let line = format!("DISPLAY={} view film.txt --size 40x40 --set path={film}", screen.name);
        let viewer = Process(folder.command(&line).spawn().unwrap());
        screen.wait_for(9, 9, [255; 3]);
        assert!(decoders() > 0);
        match signal {
            "q" => drop(screen.xdotool("windowfocus --sync key --window 0 q")),
            _ => drop(
                Command::new("sh")
                    .args(["-c", &format!("kill {signal} {}", viewer.0.id())])
                    .status(),
            ),
        }
        wait_until(|| (decoders() > 0).then(|| format!("ffmpeg lives on after {signal}")));
        screen.wait_for(9, 9, [0; 3]);
    }
}

#[test]
fn a_youtube_scene_that_cannot_play_shows_its_shader_and_says_why() {
    let (screen, folder) = (Screen::new(), Folder::new());
    folder.write("tube.txt", YOUTUBE_SCENE);
    folder.ok("render tube.txt -o a.png --size 2x2 --set link=youtu.be/abcdefghijk");
    assert_eq!(folder.image("a.png").pixel(0, 0), Some([0, 0, 255, 255]));

    let cases = [
        ("", "Add --set link=LINK"),
        ("youtube.com/@someone", "names no video"),
        ("abcdefghijk", "--features youtube"),
    ];
    for (link, words) in &cases[..if cfg!(feature = "youtube") { 2 } else { 3 }] {
        let line = format!("DISPLAY={} view tube.txt --size 40x40 --set link={link}", screen.name);
        let mut viewer = Process(folder.command(&line).stderr(Stdio::piped()).spawn().unwrap());
        screen.wait_for(9, 9, [0, 0, 255]);
        let said = viewer.0.stderr.take().unwrap();
        drop(viewer);
        assert!(std::io::read_to_string(said).unwrap().contains(words), "{words}");
        screen.wait_for(9, 9, [0; 3]);
    }
}
