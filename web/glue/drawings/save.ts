// Saves any chart as SVG or PNG. Some are SVG and some are boxes of HTML, so the picture is traced
// from what the browser has laid out, with every style written in.

import { shape } from "../dom";
import { download } from "../files";

const MARGIN = 12;
/** Browsers refuse a canvas with a longer side. */
const MOST_PIXELS = 16_000;
const PAINTS = ["fill", "stroke"];
const STYLES = ["stroke-width", "stroke-dasharray", "vector-effect", "font-family", "font-size", "font-weight"];

export async function saveChart(selector: string, name: string): Promise<void> {
  const chart = document.querySelector(selector);
  if (chart === null) return;
  const origin = chart.getBoundingClientRect();
  // A graph is saved whole and at its own size, however it is zoomed.
  const [width = 0, height = 0] = (["width", "height"] as const).map((side) => Math.ceil(Number(chart.getAttribute(side) ?? origin[side])) + 2 * MARGIN);
  const picture = shape("svg", { width, height, viewBox: [-MARGIN, -MARGIN, width, height].join(" ") },
    shape("rect", { x: -MARGIN, y: -MARGIN, width, height, fill: plain(getComputedStyle(document.documentElement).backgroundColor) }),
    ...trace(chart, origin));
  const text = new XMLSerializer().serializeToString(picture);
  download(name, name.endsWith(".png") ? await toPng(text, width, height) : text);
}

function trace(node: Node, origin: DOMRect): SVGElement[] {
  if (node instanceof Text) return traceText(node, origin);
  if (!(node instanceof Element) || !node.checkVisibility({ opacityProperty: true })) return [];
  const { left, top, width, height } = node.getBoundingClientRect();
  const [style, box] = [getComputedStyle(node), { x: left - origin.left, y: top - origin.top, width, height }];
  if (node instanceof SVGSVGElement) {
    const copy = styledCopy(node);
    if (!node.hasAttribute("width")) for (const [name, value] of Object.entries(box)) copy.setAttribute(name, String(value));
    return [copy];
  }
  const [fill, stroke] = [plain(style.backgroundColor), style.borderTopWidth === "0px" ? "none" : plain(style.borderTopColor)];
  const swatch = node.matches(".legend li") ? plain(getComputedStyle(node, "::before").backgroundColor) : "none";
  return [
    ...(fill === "none" && stroke === "none" ? [] : [shape("rect", { ...box, fill, stroke, rx: parseFloat(style.borderTopLeftRadius) })]),
    ...(swatch === "none" ? [] : [shape("rect", { x: box.x, y: box.y + height / 2 - 4, width: 9, height: 9, fill: swatch })]),
    ...[...node.childNodes].flatMap((child) => trace(child, origin)),
  ];
}

/** In a viewport of its own, which cuts it off where its element does. */
function traceText(text: Text, origin: DOMRect): SVGElement[] {
  const range = new Range();
  range.selectNode(text);
  const { left, top, width, height } = range.getBoundingClientRect();
  if (text.parentElement === null || width === 0) return [];
  const [style, room] = [getComputedStyle(text.parentElement), text.parentElement.getBoundingClientRect().right - left];
  const font = { "font-family": style.fontFamily, "font-size": style.fontSize, "font-weight": style.fontWeight };
  const viewport = { x: left - origin.left, y: top - origin.top, width: Math.max(room, 0) + 2, height: height + 2 };
  return [shape("svg", viewport, shape("text", { y: 0.78 * height, fill: plain(style.color), textLength: width, ...font }, text.data.replaceAll(" ", "\u00A0")))];
}

function styledCopy(original: SVGSVGElement): SVGElement {
  const copy = original.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  copy.removeAttribute("style");
  for (const [index, part] of original.querySelectorAll("*").entries()) {
    const style = getComputedStyle(part);
    for (const name of PAINTS) copies[index]?.setAttribute(name, plain(style.getPropertyValue(name)));
    for (const name of STYLES) copies[index]?.setAttribute(name, style.getPropertyValue(name));
  }
  return copy;
}

const brush = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Any colour of CSS in the form that every reader of SVG knows. */
function plain(colour: string): string {
  if (brush === null || colour === "none") return colour;
  brush.clearRect(0, 0, 1, 1);
  brush.fillStyle = colour;
  brush.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = brush.getImageData(0, 0, 1, 1).data;
  return alpha ? `rgb(${[red, green, blue].join()})` : "none";
}

async function toPng(svg: string, width: number, height: number): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(2, MOST_PIXELS / Math.max(width, height));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
