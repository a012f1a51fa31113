//! A session and its share links, without a browser.

mod session;
mod share;
