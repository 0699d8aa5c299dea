//! YouTube's embedded player over a window, within YouTube's rules for it.
//!
//! Open a [`WebPlayer`], and call [`poll`](WebPlayer::poll) every few milliseconds. Draw the scene's
//! shader for as long as the player [is not showing](WebPlayer::is_showing). The rules leave two
//! things to you: put nothing over the player, a fade included, and have only one on a screen.

mod link;
mod player;
#[cfg_attr(feature = "youtube", path = "view.rs")]
#[cfg_attr(not(feature = "youtube"), path = "no_view.rs")]
mod view;

pub use self::link::{Link, LinkError};
pub use self::player::{Config, Error, Event, WebPlayer};

/// Whether this build has the web view.
pub const IS_BUILT: bool = cfg!(feature = "youtube");
