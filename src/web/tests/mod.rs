//! The page's logic, driven as the script drives it. `tests/python` has what needs a browser.

mod course;
mod driver;
mod explain;
mod homework;
mod kiosk;
mod lessons;
mod links;
mod navigation;
mod review;
mod store;
mod workshop;
