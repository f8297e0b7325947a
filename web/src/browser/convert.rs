//! Rust values as JavaScript's, and back. They have the shape of their JSON, as `types.ts` declares it:
//! plain objects, `null` and numbers, and never a `Map`, `undefined` or a `BigInt`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

const SAME_TYPES: &str = "the glue has the page's types";

pub(crate) fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::json_compatible()).expect_throw(SAME_TYPES)
}

pub(crate) fn from_js<Target: DeserializeOwned>(value: JsValue) -> Target {
    serde_wasm_bindgen::from_value(value).expect_throw(SAME_TYPES)
}

/// For what holds a `State`. [`to_js`] refuses its maps with integer keys, and any integer past 2^53
/// that a student has guessed. Here the keys become strings, and such an integer is rounded.
pub(crate) fn to_stored(value: &impl Serialize) -> JsValue {
    let mut json = serde_json::to_value(value).expect_throw(SAME_TYPES);
    convert_numbers(&mut json, |number| number.as_f64().into());
    to_js(&json)
}

/// The inverse of [`to_stored`].
pub(crate) fn from_stored<Target: DeserializeOwned>(value: JsValue) -> Target {
    let mut json = from_js(value);
    // A state has no fractions, but a rounded integer arrives as a float.
    convert_numbers(&mut json, |number| number.as_f64().map(|whole| whole as i64).into());
    // The page already has the code to read a state from text, and a second reader would be large.
    serde_json::from_str(&json.to_string()).expect_throw(SAME_TYPES)
}

fn convert_numbers(json: &mut Value, convert: fn(&Number) -> Value) {
    match json {
        Value::Number(number) => *json = convert(number),
        Value::Array(items) => items.iter_mut().for_each(|item| convert_numbers(item, convert)),
        Value::Object(map) => map.values_mut().for_each(|item| convert_numbers(item, convert)),
        Value::Null | Value::Bool(_) | Value::String(_) => {}
    }
}
