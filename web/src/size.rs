//! The size of an element, as state.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// Width and height in pixels. Both are 0 until the element is laid out.
#[hook]
pub(crate) fn use_size(node: &NodeRef) -> [f64; 2] {
    let size = use_state_eq(|| [0.0; 2]);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let element: Element = node.cast().unwrap_throw();
        let measured = element.clone();
        let measure =
            move || setter.set([measured.client_width(), measured.client_height()].map(f64::from));
        let measure = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(measure.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(measure);
        }
    });
    *size
}
