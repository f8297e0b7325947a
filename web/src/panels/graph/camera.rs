//! Pan and zoom, by dragging, the wheel, two fingers or the keyboard.
//!
//! It moves the scene by its style alone, so a drag draws nothing again.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use irstat_session::glue::{Point, Size};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::parts::size::size_of;

const LEAST_SCALE: f64 = 0.1;
const MOST_SCALE: f64 = 3.0;
/// A small graph is not blown up to fill its frame.
const MOST_FITTED_SCALE: f64 = 1.15;
/// A first sight of a graph is never smaller than can be read.
const LEGIBLE_SCALE: f64 = 0.7;
pub(super) const ZOOM_STEP: f64 = 1.25;
const KEY_STEP: f64 = 60.0;

#[derive(Default)]
pub(super) struct Camera {
    pub frame: NodeRef,
    pub scene: NodeRef,
    /// Where the scene's corner is in the frame.
    corner: Cell<Point>,
    scale: Cell<f64>,
    /// Where each pointer that is down was last.
    pointers: RefCell<BTreeMap<i32, Point>>,
}

impl Camera {
    /// Listens on the frame for as long as the listeners are kept.
    pub(super) fn listen(self: &Rc<Self>) -> Vec<EventListener> {
        let Some(frame) = self.frame.get() else { return Vec::new() };
        type Handler = fn(&Camera, &Event);
        let handlers: [(_, Handler); 7] = [
            ("wheel", |camera, event| camera.turn_wheel(event.unchecked_ref())),
            ("keydown", |camera, event| camera.press(event.unchecked_ref())),
            ("pointerdown", |camera, event| camera.grab(event.unchecked_ref())),
            ("pointermove", |camera, event| camera.drag(event.unchecked_ref())),
            ("pointerup", |camera, event| camera.release(event.unchecked_ref())),
            ("pointercancel", |camera, event| camera.release(event.unchecked_ref())),
            ("pointerleave", |camera, event| camera.release(event.unchecked_ref())),
        ];
        let listeners = handlers.into_iter().map(|(kind, handle)| {
            let (camera, options) = (self.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&frame, kind, options, move |event| {
                handle(&camera, event)
            })
        });
        listeners.collect()
    }

    /// Shows all of a scene, or as much as can be read.
    pub(super) fn start(&self, scene: Size) {
        self.fit_at_least(scene, LEGIBLE_SCALE);
    }

    pub(super) fn fit(&self, scene: Size) {
        self.fit_at_least(scene, LEAST_SCALE);
    }

    pub(super) fn zoom(&self, factor: f64) {
        let Size { width, height } = self.frame_size();
        self.zoom_about(factor, Point { x: width / 2.0, y: height / 2.0 });
    }

    /// Brings a box of the scene to the middle, unless it is in sight.
    pub(super) fn show(&self, centre: Point, size: Size) {
        let (corner, scale, frame) = (self.corner.get(), self.scale.get(), self.frame_size());
        let right = frame.width / 2.0 - (corner.x + centre.x * scale);
        let down = frame.height / 2.0 - (corner.y + centre.y * scale);
        if 2.0 * right.abs() + size.width * scale > frame.width
            || 2.0 * down.abs() + size.height * scale > frame.height
        {
            self.pan(right, down);
        }
    }

    fn fit_at_least(&self, scene: Size, least: f64) {
        let frame = self.frame_size();
        let scale = (frame.width / scene.width)
            .min(frame.height / scene.height)
            .clamp(least, MOST_FITTED_SCALE);
        self.scale.set(scale);
        self.corner.take();
        self.pan(
            (frame.width - scene.width * scale) / 2.0,
            ((frame.height - scene.height * scale) / 2.0).max(0.0),
        );
    }

    fn zoom_about(&self, factor: f64, fixed: Point) {
        let (corner, old) = (self.corner.get(), self.scale.get());
        self.scale.set((old * factor).clamp(LEAST_SCALE, MOST_SCALE));
        let shrinking = 1.0 - self.scale.get() / old;
        self.pan((fixed.x - corner.x) * shrinking, (fixed.y - corner.y) * shrinking);
    }

    fn pan(&self, right: f64, down: f64) {
        let corner = Point { x: self.corner.get().x + right, y: self.corner.get().y + down };
        self.corner.set(corner);
        let style = format!(
            "transform:translate({}px,{}px) scale({})",
            corner.x,
            corner.y,
            self.scale.get()
        );
        let _ = self.scene.cast::<Element>().map(|scene| scene.set_attribute("style", &style));
    }

    fn turn_wheel(&self, event: &WheelEvent) {
        event.prevent_default();
        // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
        let gearing = if event.ctrl_key() { 100.0 } else { 500.0 };
        self.zoom_about((-event.delta_y() / gearing).exp(), self.in_frame(event));
    }

    fn press(&self, event: &KeyboardEvent) {
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" => self.pan(KEY_STEP, 0.0),
            "ArrowRight" => self.pan(-KEY_STEP, 0.0),
            "ArrowUp" => self.pan(0.0, KEY_STEP),
            "ArrowDown" => self.pan(0.0, -KEY_STEP),
            "+" | "=" => self.zoom(ZOOM_STEP),
            "-" => self.zoom(1.0 / ZOOM_STEP),
            _ => return,
        }
        event.prevent_default();
    }

    fn grab(&self, event: &PointerEvent) {
        self.pointers.borrow_mut().insert(event.pointer_id(), self.in_frame(event));
    }

    fn release(&self, event: &PointerEvent) {
        self.pointers.borrow_mut().remove(&event.pointer_id());
    }

    fn drag(&self, event: &PointerEvent) {
        let mut pointers = self.pointers.borrow_mut();
        let Some(from) = pointers.remove(&event.pointer_id()) else { return };
        let to = self.in_frame(event);
        match pointers.values().next() {
            None => self.pan(to.x - from.x, to.y - from.y),
            Some(&other) => {
                let distance = |point: Point| (point.x - other.x).hypot(point.y - other.y).max(1.0);
                self.zoom_about(distance(to) / distance(from), other);
            }
        }
        pointers.insert(event.pointer_id(), to);
    }

    fn in_frame(&self, event: &MouseEvent) -> Point {
        let Some(frame) = self.frame.cast::<Element>() else { return Point::default() };
        let place = frame.get_bounding_client_rect();
        Point {
            x: f64::from(event.client_x()) - place.x(),
            y: f64::from(event.client_y()) - place.y(),
        }
    }

    fn frame_size(&self) -> Size {
        self.frame.cast().map(|frame| size_of(&frame)).unwrap_or_default()
    }
}
