//! Saves a chart as SVG or PNG, under its title and with its legend.

mod trace;

use gloo_utils::document;
use js_sys::Promise;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use self::trace::{Picture, Tracer};
use super::{Outcome, dom};

/// Browsers refuse a canvas with a longer side.
const MOST_PIXELS: f64 = 16_000.0;

#[derive(Clone)]
pub(crate) struct Chart {
    /// The start of the file's name.
    pub stem: &'static str,
    pub title: String,
    /// The selectors of the elements that make it up, from the top down.
    pub parts: &'static [&'static str],
}

impl Chart {
    pub(crate) fn save_as_svg(&self) -> Outcome {
        dom::download_text(&format!("{}.svg", self.stem), &self.trace()?.svg)
    }

    pub(crate) async fn save_as_png(&self) -> Outcome {
        let Picture { svg, width, height } = self.trace()?;
        let image = HtmlImageElement::new()?;
        image.set_src(&format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&svg)));
        JsFuture::from(image.decode()).await?;

        let scale = (MOST_PIXELS / width.max(height)).min(2.0);
        let (canvas, brush) = canvas((width * scale) as u32, (height * scale) as u32)?;
        brush.draw_image_with_html_image_element_and_dw_and_dh(
            &image,
            0.0,
            0.0,
            width * scale,
            height * scale,
        )?;
        let encoded = Promise::new(&mut |resolve, _| drop(canvas.to_blob(&resolve)));
        dom::download(&format!("{}.png", self.stem), &JsFuture::from(encoded).await?.dyn_into()?)
    }

    fn trace(&self) -> Outcome<Picture> {
        let parts =
            self.parts.iter().filter_map(|selector| document().query_selector(selector).ok()?);
        Ok(Tracer::new(canvas(1, 1)?.1).picture(&self.title, parts)?)
    }
}

fn canvas(width: u32, height: u32) -> Outcome<(HtmlCanvasElement, CanvasRenderingContext2d)> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width);
    canvas.set_height(height);
    let brush = canvas.get_context("2d")?.ok_or("this browser cannot draw pictures")?;
    Ok((canvas, brush.unchecked_into()))
}
