//! The size of an element, as state.

use irstat_session::glue::Size;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// In pixels. It is 0 by 0 until the element is laid out.
#[hook]
pub(crate) fn use_size(node: &NodeRef) -> Size {
    let size = use_state_eq(Size::default);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let element: Element = node.cast().unwrap_throw();
        let measured = element.clone();
        let measure = Closure::<dyn Fn()>::new(move || setter.set(size_of(&measured)));
        let observer = ResizeObserver::new(measure.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(measure);
        }
    });
    *size
}

pub(crate) fn size_of(element: &Element) -> Size {
    Size { width: element.client_width().into(), height: element.client_height().into() }
}
