//! The exports behind `npm/`. Options come as JSON text, as only its reader notices a key that is
//! misspelt. Answers go as JavaScript values.

pub mod lessons;
pub mod request;
#[cfg(test)]
mod types;

use std::collections::BTreeMap;

use irstat_core::{Generator, Target};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
struct Generating {
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    target: Target,
    #[serde(flatten)]
    knobs: BTreeMap<String, u32>,
}

#[wasm_bindgen]
pub fn generate(options: &str) -> Result<String, JsError> {
    let Generating { seed, target, knobs } = from_json(options)?;
    let mut generator = Generator::new(seed);
    generator.target = target;
    for (key, value) in knobs {
        let name = key.replace('_', "-");
        generator.set(&name, value);
        match generator.get(&name) {
            None => return Err(JsError::new(&format!("the generator has no option `{key}`"))),
            Some(nearest) if nearest != value => {
                return Err(JsError::new(&format!("`{key}` cannot go past {nearest}")));
            }
            Some(_) => {}
        }
    }
    generator.generate().map_err(|limit| JsError::new(&limit))
}

/// An error names the option, and no place in a text that the user never saw.
fn from_json<Options: DeserializeOwned>(json: &str) -> Result<Options, JsError> {
    Ok(serde_path_to_error::deserialize(serde_json::from_str::<serde_json::Value>(json)?)?)
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}
