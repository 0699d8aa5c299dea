//! `google:` fonts: downloaded once, if the user has agreed, and kept for good.

use std::path::PathBuf;

use phosphor_format::write_atomically;
use url::{Url, form_urlencoded};

use super::fonts;
use crate::service::Request;
use crate::{Service, ServiceError};

const REAL_SERVICE: &str = "https://fonts.googleapis.com";
const REAL_FILES: &str = "https://fonts.gstatic.com/";
/// The largest Chinese fonts are about 25 MB.
const MOST_MEGABYTES: u64 = 32;

/// Fonts from Google Fonts. Google learns the user's IP address and the font's name, never the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoogleFonts {
    /// Who asks, and where fonts are kept. Do not pass for a browser: that gets a format which is
    /// not read here.
    pub service: Service,
    /// Whether the user has agreed to downloads. By default they have not: any scene can name a font.
    pub may_download: bool,
}

/// Why a font could not be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// It is not stored, and [`GoogleFonts::may_download`] is off.
    #[error("it has not been downloaded")]
    NeedsConsent,
    /// The service does not know it.
    #[error("Google Fonts has no such family or weight; check its spelling and its capitals")]
    Unknown,
    /// The download failed.
    #[error(transparent)]
    Service(#[from] ServiceError),
}

impl Default for GoogleFonts {
    fn default() -> Self {
        let user_agent = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
        Self { service: Service::new(user_agent), may_download: false }
    }
}

impl GoogleFonts {
    /// The font's file, if it has been downloaded. There is no request.
    pub fn stored(&self, family: &str, bold: bool) -> Option<Vec<u8>> {
        let file = std::fs::read(self.locate(family, bold).ok()?.1).ok()?;
        fonts::check(&file).is_ok().then_some(file)
    }

    /// The font's file, downloaded first if it must and may be. It may wait for the network.
    ///
    /// # Errors
    /// Each [`FontError`]. Nothing is then stored.
    pub fn get(&self, family: &str, bold: bool) -> Result<Vec<u8>, FontError> {
        if let Some(file) = self.stored(family, bold) {
            return Ok(file);
        }
        if !self.may_download {
            return Err(FontError::NeedsConsent);
        }
        let (sheet_url, path) = self.locate(family, bold)?;
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder).map_err(|error| ServiceError::cache(folder, error))?;
        let sheet = self.download(&sheet_url, 1).map_err(|error| match error {
            ServiceError::Status { status: 400 } => FontError::Unknown,
            other => other.into(),
        })?;
        let url = font_url(&String::from_utf8_lossy(&sheet))
            .ok_or_else(|| ServiceError::bad_reply("it names no font file"))?;
        let is_trusted = match self.service.url {
            Some(_) => url.origin() == sheet_url.origin(),
            None => url.as_str().starts_with(REAL_FILES),
        };
        if !is_trusted {
            return Err(ServiceError::bad_reply("it names a font file on another site").into());
        }
        let file = self.download(&url, MOST_MEGABYTES)?;
        fonts::check(&file).map_err(ServiceError::bad_reply)?;
        write_atomically(&path, &file).map_err(|error| ServiceError::cache(folder, error))?;
        Ok(file)
    }

    /// The address of a font's style sheet, and its place in the cache.
    fn locate(&self, family: &str, bold: bool) -> Result<(Url, PathBuf), ServiceError> {
        let wanted = format!("{}{}", family.trim(), if bold { ":wght@700" } else { "" });
        let mut url = self.service.address(REAL_SERVICE, "css2")?;
        url.query_pairs_mut().append_pair("family", &wanted);
        let name: String = form_urlencoded::byte_serialize(wanted.as_bytes()).collect();
        let path = self.service.folder("fonts", &url)?.join(format!("font-{name}.ttf"));
        Ok((url, path))
    }

    fn download(&self, url: &Url, most_megabytes: u64) -> Result<Vec<u8>, ServiceError> {
        let request = Request { url, if_modified_since: None, most_redirects: 0, most_megabytes };
        let response = self.service.get(&request)?;
        match response.status().as_u16() {
            200 => Ok(response.into_body()),
            status => Err(ServiceError::Status { status }),
        }
    }
}

/// The last, which is the Latin part where a font comes in several.
fn font_url(sheet: &str) -> Option<Url> {
    let (url, _) = sheet.rsplit_once("url(")?.1.split_once(')')?;
    url.trim().trim_matches(['"', '\'']).parse().ok()
}
