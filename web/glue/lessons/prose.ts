// A lesson's Markdown as elements. They are built from a short list of kinds and from plain text, so a
// lesson cannot run script or load anything: HTML stays text, and a picture is its description.

import type { MarkedToken, Token } from "marked";

import { element, type Child } from "../dom";
import type { Query } from "../protocol";
import { readQuery } from "./format";

/** Is given each `{{…}}`, and returns what stands in its place. */
export type Blank = (query: Query) => Node;

export function prose(tokens: Token[], blank: Blank): Child[] {
  return (tokens as MarkedToken[]).flatMap((token): Child | Child[] => {
    const inside = (): Child[] => ("tokens" in token && token.tokens ? prose(token.tokens, blank) : withBlanks("text" in token ? token.text : "", blank));
    switch (token.type) {
      case "paragraph": return element("p", {}, ...inside());
      case "heading": return element("h4", {}, ...inside());
      case "strong": case "em": case "del": case "blockquote": return element(token.type, {}, ...inside());
      case "codespan": return element("code", {}, token.text);
      case "code": return element("pre", {}, token.text);
      case "table": return element("pre", {}, ...withBlanks(token.raw, blank));
      case "br": return element("br", {});
      case "list": return element(token.ordered ? "ol" : "ul", {}, ...token.items.map((it) => element("li", {}, ...prose(it.tokens, blank))));
      case "link": return /^https?:\/\//i.test(token.href) ? element("a", { href: token.href, target: "_blank", rel: "noreferrer" }, ...inside()) : inside();
      default: return inside();
    }
  });
}

function withBlanks(text: string, blank: Blank): Child[] {
  return text.split(/\{\{([^{}]*)\}\}/).map((part, index) => (index % 2 === 0 ? part : blank(readQuery(part))));
}
