//! Uses `irstat-core` through its public API.

mod changes;
mod damaged;
mod html;
mod inputs;
mod limits;
mod linking;
mod passes;
mod pastes;
mod running;
mod wasm;
