//! Some charts are SVG and some are boxes of HTML, so a picture is traced from what the browser has
//! laid out, with every style written in.

use std::collections::HashMap;

use gloo_utils::{document, document_element, window};
use irstat_session::format::grouped;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, CssStyleDeclaration, DomRect, Element, Node};

const MARGIN: f64 = 12.0;
const TITLE_HEIGHT: f64 = 28.0;
/// About how wide a letter of the title is.
const TITLE_LETTER: f64 = 8.2;
const LEFT_OUT: &str = "input, .flash, .savers, .help";
const FONT: [&str; 3] = ["font-family", "font-size", "font-weight"];
const STROKE: [&str; 4] = ["stroke-width", "stroke-dasharray", "vector-effect", "text-anchor"];

type Traced<Value = ()> = Result<Value, JsValue>;

pub(super) struct Picture {
    pub svg: String,
    pub width: f64,
    pub height: f64,
}

pub(super) struct Tracer {
    /// One pixel, on which any colour of CSS is turned into one that every reader of SVG knows.
    brush: CanvasRenderingContext2d,
    colours: HashMap<String, String>,
    svg: String,
}

impl Tracer {
    pub(super) fn new(brush: CanvasRenderingContext2d) -> Self {
        Self { brush, colours: HashMap::new(), svg: String::new() }
    }

    pub(super) fn picture(
        mut self,
        title: &str,
        parts: impl Iterator<Item = Element>,
    ) -> Traced<Picture> {
        let (mut width, mut top) = (TITLE_LETTER * title.chars().count() as f64, TITLE_HEIGHT);
        for part in parts {
            let place = place_of(&part);
            self.svg +=
                &format!(r#"<g transform="translate({},{})">"#, -place.x(), top - place.y());
            self.element(&part)?;
            self.svg += "</g>";
            width = width.max(place.width());
            top += place.height() + MARGIN / 2.0;
        }
        let (width, height) = ((width + 2.0 * MARGIN).ceil(), (top + 2.0 * MARGIN).ceil());
        let root = style_of(&document_element())?;
        let (paper, ink) = (self.colour(&root, "background-color")?, self.colour(&root, "color")?);
        let (family, title) = (escaped(&root.get_property_value("font-family")?), escaped(title));
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{MARGIN} -{MARGIN} {width} {height}"><title>{title}</title><rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" fill="{paper}"/><text y="14" fill="{ink}" font-family="{family}" font-size="14" font-weight="600">{title}</text>{}</svg>"#,
            self.svg
        );
        Ok(Picture { svg, width, height })
    }

    fn element(&mut self, element: &Element) -> Traced {
        let (place, style) = (place_of(element), style_of(element)?);
        if element.matches(LEFT_OUT)? || place.width() == 0.0 {
            return Ok(());
        }
        if element.tag_name() == "svg" {
            return self.drawing(element, Some(&place));
        }
        self.background(&place, &style)?;
        if element.matches(".legend li")? {
            self.swatch(element, &place)?;
        }
        // Its commas are only styles.
        if element.matches(".digits")? {
            let number = element.text_content().and_then(|digits| digits.parse().ok());
            return self.text(&grouped(number.unwrap_or(0)), &place_of_content(element)?, &style);
        }
        for child in children(element) {
            match child.dyn_ref::<Element>() {
                Some(inner) => self.element(inner)?,
                None => self.text_node(&child, element, &style)?,
            }
        }
        Ok(())
    }

    fn background(&mut self, place: &DomRect, style: &CssStyleDeclaration) -> Traced {
        let has_border = style.get_property_value("border-top-width")? != "0px";
        let stroke =
            if has_border { self.colour(style, "border-top-color")? } else { "none".to_owned() };
        let fill = self.colour(style, "background-color")?;
        if fill != "none" || stroke != "none" {
            let radius = style.get_property_value("border-top-left-radius")?;
            self.svg += &format!(
                r#"<rect {} rx="{radius}" fill="{fill}" stroke="{stroke}"/>"#,
                attributes_of(place)
            );
        }
        Ok(())
    }

    /// The square or the line before an item of a legend.
    fn swatch(&mut self, item: &Element, place: &DomRect) -> Traced {
        let style =
            window().get_computed_style_with_pseudo_elt(item, "::before")?.ok_or(JsValue::NULL)?;
        let (left, middle) = (place.x(), place.y() + place.height() / 2.0);
        let fill = self.colour(&style, "background-color")?;
        let border = style.get_property_value("border-top-style")?;
        let stroke = if border == "none" {
            border.clone()
        } else {
            self.colour(&style, "border-top-color")?
        };
        let dashes = if border == "dashed" { "4 3" } else { "none" };
        self.svg += &match fill.as_str() {
            "none" => format!(
                r#"<path d="M{left} {middle}h16" stroke="{stroke}" stroke-width="2" stroke-dasharray="{dashes}"/>"#
            ),
            _ => format!(
                r#"<rect x="{left}" y="{}" width="9" height="9" fill="{fill}" stroke="{stroke}"/>"#,
                middle - 4.0
            ),
        };
        Ok(())
    }

    /// Where the page cuts a name off, the picture has an ellipsis. A number is always whole.
    fn text_node(&mut self, node: &Node, parent: &Element, style: &CssStyleDeclaration) -> Traced {
        let place = place_of_content(node)?;
        let mut text = node.text_content().unwrap_or_default();
        let room = place_of(parent).right() - place.x();
        if room + 1.0 < place.width() && style.get_property_value("text-overflow")? == "ellipsis" {
            let letter = place.width() / text.chars().count() as f64;
            let fitting = (room / letter) as usize;
            text = text.chars().take(fitting.saturating_sub(1)).chain(['…']).collect();
            place.set_width(letter * fitting.max(1) as f64);
        }
        self.text(&text, &place, style)
    }

    fn text(&mut self, text: &str, place: &DomRect, style: &CssStyleDeclaration) -> Traced {
        if !text.trim().is_empty() {
            let (left, baseline) = (place.x(), place.y() + 0.78 * place.height());
            let (ink, font) = (self.colour(style, "color")?, properties(style, &FONT)?);
            let (length, text) = (place.width(), escaped(text).replace(' ', "\u{A0}"));
            self.svg += &format!(
                r#"<text x="{left}" y="{baseline}" textLength="{length}" fill="{ink}"{font}>{text}</text>"#
            );
        }
        Ok(())
    }

    /// An element of SVG. Only the outermost has a `place`.
    fn drawing(&mut self, element: &Element, place: Option<&DomRect>) -> Traced {
        let (tag, style) = (element.tag_name(), style_of(element)?);
        let (fill, stroke) = (self.colour(&style, "fill")?, self.colour(&style, "stroke")?);
        let styles = properties(&style, if tag == "text" { &FONT } else { &[] })?
            + &properties(&style, &STROKE)?;
        self.svg += &format!(
            r#"<{tag} fill="{fill}" stroke="{stroke}"{styles} {}"#,
            place.map(attributes_of).unwrap_or_default()
        );
        for name in element.get_attribute_names().iter().filter_map(|name| name.as_string()) {
            let is_written = STROKE.contains(&name.as_str())
                || place.is_some() && ["width", "height"].contains(&name.as_str());
            if !is_written && name != "style" && name != "xmlns" {
                self.svg += &format!(
                    r#" {name}="{}""#,
                    escaped(&element.get_attribute(&name).unwrap_or_default())
                );
            }
        }
        self.svg += ">";
        for child in children(element) {
            match child.dyn_ref::<Element>() {
                Some(inner) => self.drawing(inner, None)?,
                None => self.svg += &escaped(&child.text_content().unwrap_or_default()),
            }
        }
        self.svg += &format!("</{tag}>");
        Ok(())
    }

    fn colour(&mut self, style: &CssStyleDeclaration, property: &str) -> Traced<String> {
        let colour = style.get_property_value(property)?;
        if let Some(plain) = self.colours.get(&colour) {
            return Ok(plain.clone());
        }
        self.brush.clear_rect(0.0, 0.0, 1.0, 1.0);
        self.brush.set_fill_style_str(if colour == "none" { "transparent" } else { &colour });
        self.brush.fill_rect(0.0, 0.0, 1.0, 1.0);
        let plain = match self.brush.get_image_data(0.0, 0.0, 1.0, 1.0)?.data()[..] {
            [red, green, blue, alpha] if alpha > 0 => format!("rgb({red},{green},{blue})"),
            _ => "none".to_owned(),
        };
        Ok(self.colours.entry(colour).or_insert(plain).clone())
    }
}

/// A graph is saved whole and at its own size, however it is zoomed.
fn place_of(element: &Element) -> DomRect {
    let place = element.get_bounding_client_rect();
    let own = |side| element.get_attribute(side)?.parse().ok();
    if let Some((width, height)) = own("width").zip(own("height")) {
        place.set_width(width);
        place.set_height(height);
    }
    place
}

/// Where the text of a node is, which can be less than its box.
fn place_of_content(node: &Node) -> Traced<DomRect> {
    let range = document().create_range()?;
    range.select_node_contents(node)?;
    Ok(range.get_bounding_client_rect())
}

fn attributes_of(place: &DomRect) -> String {
    format!(
        r#"x="{}" y="{}" width="{}" height="{}""#,
        place.x(),
        place.y(),
        place.width(),
        place.height()
    )
}

fn properties(style: &CssStyleDeclaration, names: &[&str]) -> Traced<String> {
    let property =
        |name: &&str| Ok(format!(r#" {name}="{}""#, escaped(&style.get_property_value(name)?)));
    names.iter().map(property).collect()
}

fn style_of(element: &Element) -> Traced<CssStyleDeclaration> {
    window().get_computed_style(element)?.ok_or(JsValue::NULL)
}

fn children(element: &Element) -> impl Iterator<Item = Node> {
    std::iter::successors(element.first_child(), Node::next_sibling)
}

/// XML has no way at all to write most control characters.
fn escaped(text: &str) -> String {
    let text =
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{FFFD}")
}
