//! The photos of a folder, one after another, ready for a GPU.
//!
//! ```
//! use phosphor_inputs::format::manifest::PhotoOrder;
//! use phosphor_inputs::photo::Album;
//!
//! let mut album = Album::open("no such folder", PhotoOrder::Shuffle, 7);
//! let stand_in = album.next_photo(2048);
//! assert!(stand_in.path.is_none() && album.take_event().is_some());
//! ```

mod album;
mod file;
mod round;
mod scan;
mod slideshow;
mod stand_in;

pub use self::album::Album;
pub use self::file::{Photo, PhotoError};
pub(crate) use self::slideshow::Slideshow;
