//! A YouTube link, as people paste it.

use std::str::FromStr;

use url::Url;

/// A video, a playlist or both, and where to start. Nothing else of the pasted text is kept.
///
/// It parses from `watch?v=`, `youtu.be/`, `/embed/`, `/shorts/`, `/live/` and `playlist?list=` on
/// any of YouTube's hosts, from the `<iframe>` that Share gives, and from a bare id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    video: Option<String>,
    playlist: Option<String>,
    start_s: u32,
}

/// Why text is not a link that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// It is blank.
    #[error("no link is chosen")]
    Empty,
    /// It is no address, or one of another site.
    #[error("that is not a link to YouTube")]
    NotYoutube,
    /// It leads to a channel, a search or the like; or its id is cut short.
    #[error("that link names no video or playlist; open one, and copy the link that Share gives")]
    NoVideo,
}

fn is_id(text: &str, lengths: std::ops::RangeInclusive<usize>) -> bool {
    lengths.contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

impl Link {
    /// The video's id.
    pub fn video(&self) -> Option<&str> {
        self.video.as_deref()
    }

    /// The playlist's id.
    pub fn playlist(&self) -> Option<&str> {
        self.playlist.as_deref()
    }

    /// How far in it starts.
    pub fn start_s(&self) -> u32 {
        self.start_s
    }

    /// The player's page at `site`: muted, looping, and starting by itself.
    pub(super) fn embed(&self, mut site: Url) -> Url {
        site.set_path(&format!("embed/{}", self.video().unwrap_or("videoseries")));
        let mut query = site.query_pairs_mut();
        query.clear().extend_pairs([("autoplay", "1"), ("mute", "1"), ("loop", "1")]);
        match (self.playlist(), self.video()) {
            (Some(playlist), _) => query.append_pair("list", playlist),
            // One video loops only as a playlist of itself.
            (None, video) => query.append_pair("playlist", video.unwrap_or_default()),
        };
        query.extend_pairs((self.start_s > 0).then(|| ("start", self.start_s.to_string())));
        drop(query);
        site
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let is_edge = |c: char| c.is_whitespace() || "\"'<>()[]“”‘’\u{200b}\u{feff}".contains(c);
        let text = text.replace("&amp;", "&");
        let words: Vec<_> = text.split(is_edge).filter(|word| !word.is_empty()).collect();
        if let [id] = words[..]
            && is_id(id, 11..=11)
        {
            return Ok(Self { video: Some(id.into()), playlist: None, start_s: 0 });
        }
        let none = if words.is_empty() { LinkError::Empty } else { LinkError::NotYoutube };
        let url = words
            .iter()
            .find_map(|word| youtube_url(word.trim_end_matches(['.', ',', '!'])))
            .ok_or(none)?;

        let fragment = url::form_urlencoded::parse(url.fragment().unwrap_or_default().as_bytes());
        let field = |name| {
            url.query_pairs()
                .chain(fragment)
                .find(|(key, _)| key == name)
                .map(|(_, value)| value.into_owned())
        };
        let path: Vec<_> = url.path().split('/').filter(|part| !part.is_empty()).collect();
        let video = match path[..] {
            ["embed", "videoseries" | "live_stream"] => None,
            ["embed" | "shorts" | "live" | "v" | "watch", id] => Some(id.into()),
            [id] if url.host_str().is_some_and(|host| host.ends_with("youtu.be")) => {
                Some(id.into())
            }
            _ => field("v"),
        };
        let video = video.filter(|id| is_id(id, 11..=11));
        // A mix is made up for one viewer, and the short ids are a viewer's private lists.
        let is_mix = |id: &str| video.is_some() && id.starts_with("RD");
        let playlist = field("list").filter(|id| is_id(id, 12..=64) && !is_mix(id));
        let start_s =
            field("t").or_else(|| field("start")).and_then(|time| seconds(&time)).unwrap_or(0);
        (video.is_some() || playlist.is_some())
            .then_some(Self { video, playlist, start_s })
            .ok_or(LinkError::NoVideo)
    }
}

fn youtube_url(word: &str) -> Option<Url> {
    let url = Url::parse(word)
        .or_else(|_| Url::parse(&format!("https://{}", word.trim_start_matches('/'))))
        .ok()?;
    let host = url.host_str()?;
    let site =
        ["www.", "m.", "music."].iter().find_map(|lead| host.strip_prefix(lead)).unwrap_or(host);
    ["youtube.com", "youtu.be", "youtube-nocookie.com"].contains(&site).then_some(url)
}

/// Of `90`, `90s` or `1h2m3s`.
fn seconds(time: &str) -> Option<u32> {
    time.split_inclusive(['h', 'm', 's']).try_fold(0_u32, |sum, part| {
        let unit = if part.ends_with('h') {
            3600
        } else if part.ends_with('m') {
            60
        } else {
            1
        };
        sum.checked_add(
            part.trim_end_matches(['h', 'm', 's']).parse::<u32>().ok()?.checked_mul(unit)?,
        )
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn embed(text: &str) -> Result<String, LinkError> {
        let url = text.parse::<Link>()?.embed("https://site.example".parse().unwrap());
        Ok(url.as_str().strip_prefix("https://site.example/embed/").unwrap().into())
    }

    #[test]
    fn every_usual_form_is_the_same_video() {
        let forms = [
            "ID",
            "https://www.youtube.com/watch?v=ID",
            " youtube.com/watch?feature=share&v=ID&pp=x\n",
            "HTTP://M.YOUTUBE.COM/watch?v=ID",
            "https://youtu.be/ID?si=abc",
            "https://music.youtube.com/watch?v=ID&list=RDAMVMID",
            "www.youtube.com/shorts/ID/",
            "https://www.youtube.com/live/ID?feature=shared",
            "//www.youtube-nocookie.com/embed/ID",
            "youtube.com/watch?v=ID&list=WL",
            "Look at this: <https://youtu.be/ID>.",
            "[a video](https://youtu.be/ID)",
            "youtu.be/ID?t=soon",
            r#"<iframe width="560" src="https://www.youtube.com/embed/ID?si=a&amp;controls=0" title="Player"></iframe>"#,
        ];
        for form in forms {
            let due = "-aB_9cdefgh?autoplay=1&mute=1&loop=1&playlist=-aB_9cdefgh";
            assert_eq!(embed(&form.replace("ID", "-aB_9cdefgh")).as_deref(), Ok(due), "{form}");
        }
    }

    #[test]
    fn starts_and_playlists_are_kept() {
        for time in ["?t=3723", "?t=3723s", "?t=1h2m3s", "?start=3723", "#t=62m3"] {
            assert!(
                embed(&format!("youtu.be/abcdefghijk{time}")).unwrap().ends_with("&start=3723"),
                "{time}"
            );
        }
        let due = |video| Ok(format!("{video}?autoplay=1&mute=1&loop=1&list=PL0123456789"));
        assert_eq!(embed("youtube.com/playlist?list=PL0123456789"), due("videoseries"));
        assert_eq!(embed("youtube.com/embed/videoseries?list=PL0123456789"), due("videoseries"));
        assert_eq!(
            embed("youtube.com/watch?v=abcdefghijk&list=PL0123456789&index=4"),
            due("abcdefghijk")
        );
    }

    #[test]
    fn other_links_are_refused_with_the_reason() {
        assert_eq!(embed(" \n"), Err(LinkError::Empty));
        for text in [
            "youtube.com.example/watch?v=abcdefghijk",
            "https://youtube.com@other.example/embed/abcdefghijk",
            "cats",
        ] {
            assert_eq!(embed(text), Err(LinkError::NotYoutube), "{text}");
        }
        for text in
            ["youtube.com/@someone", "youtu.be/abcdefghij", "youtube.com/watch?v=abcde%26fghij"]
        {
            assert_eq!(embed(text), Err(LinkError::NoVideo), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn nothing_but_ids_and_numbers_reaches_the_address(rest in r#"(list=|t=|[&#/%;"é\\]|[a-zA-Z0-9]{1,13}){0,8}"#) {
            let address = embed(&format!("youtu.be/abcdefghijk?{rest}")).unwrap();
            prop_assert!(address.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"?=&".contains(&byte)));
            prop_assert!(address.matches('&').count() <= 4);
        }
    }
}
