//! The page's logic: an action goes in, and a complete view comes out. The script in `frontend` only
//! renders the view and forwards user input. Its types are generated from those in `view`.

mod action;
mod app;
#[cfg(feature = "web")]
mod bindings;
mod code_pages;
mod context;
mod controls;
mod diagram;
mod frame;
mod game_cursor;
mod route;
mod rule_list;
mod screen_history;
mod screens;
#[cfg(test)]
mod tests;
mod url_state;
mod view;
