//! A scene has only the threads that it needs. This is the one test of its process.

#![cfg(test)]
#![cfg(target_os = "linux")]

mod common;

use common::{scene, wait_for};
use phosphor_inputs::format::Params;
use phosphor_inputs::{Config, Inputs, Moment};

fn threads() -> usize {
    std::fs::read_dir("/proc/self/task").unwrap().count()
}

#[test]
fn threads_come_and_go_with_the_scenes_that_need_them() {
    let (before, mut inputs) = (threads(), Inputs::new(Config::default()));
    let busy = r#""inputs": ["system"], "params": [{ "id": "t", "type": "text", "default": "A" }]"#;
    let idle = r#""inputs": ["location", "weather"]"#;
    for (round, (fields, due)) in
        [(idle, 0), (busy, 2), (busy, 2), (idle, 0)].into_iter().enumerate()
    {
        let (scene, mut values) = (scene(fields), Default::default());
        inputs.begin(scene.manifest());
        inputs.fill(&Moment::default(), &mut values);
        inputs.fill_pictures(
            &Moment::default(),
            &Params::new(&scene),
            Default::default(),
            &mut values,
        );
        if round == 3 {
            wait_for("the threads to end", || (threads() == before).then_some(()));
        }
        assert_eq!(threads(), before + due);
    }
}
