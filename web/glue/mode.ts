// What the address says about how the page is shown: `?embed` or `?present`.

import { element } from "./dom";

const flags = new URLSearchParams(location.search);

/** In a frame of another page, which has no use for the header or for the visitor's drafts. */
export const isEmbedded = flags.has("embed");

/** Returns whether the page is to start as a presentation. */
export function startMode(): boolean {
  if (isEmbedded) {
    document.body.classList.add("embedded");
    const link = element("a", { href: location.href.replace(location.search, ""), target: "_blank" }, "Open in irstat");
    document.body.append(element("footer", {}, element("h1", {}, link)));
  }
  return flags.has("present");
}
