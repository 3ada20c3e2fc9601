//! The rules, as plain functions over values. Nothing here touches the network, the database or
//! the clock, so each rule can be tested alone.

pub mod activity;
pub mod delegation;
pub mod event;
pub mod experiment;
pub mod garbage;
pub mod glossary;
pub mod grant;
pub mod library;
pub mod pack;
pub mod review;
pub mod role;
pub mod search;
pub mod skill;
