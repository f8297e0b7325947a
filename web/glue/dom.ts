// Builds elements. A string child is always text, so nothing that a user wrote can become markup.

export type Child = Node | string | number | false | undefined;
/** A function is a listener, by a name such as `onclick`. */
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Attributes, ...children: Child[]): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function shape<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Attributes, ...children: Child[]): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled<Kind extends Element>(node: Kind, attributes: Attributes, children: Child[]): Kind {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, String(value));
  }
  for (const child of children) if (child !== false && child !== undefined) node.append(typeof child === "number" ? grouped(child) : child);
  return node;
}

export const grouped = (number: number): string => number.toLocaleString("en").replace("-", "−");

/** A message of the core's, with what is in backticks as code. */
export function sentence(message: string): Child[] {
  const text = message.charAt(0).toUpperCase() + message.slice(1) + (message.endsWith(".") ? "" : ".");
  return text.split("`").map((part, index) => (index % 2 === 0 ? part : element("code", {}, part)));
}
