// The presentation mode: large type, no toolbars, and a few keys. It is loaded when first needed.

import { encode } from "uqr";

import { element, grouped, shape } from "./dom";

export interface Stage {
  step(direction: number): void;
  link(): Promise<string | undefined>;
}

/** The most that the largest QR code holds. */
const MOST_BYTES = 2953;
const { classList } = document.documentElement;

export function present(stage: Stage): void {
  const ended = new AbortController();
  const code = element("dialog", { class: "qr", "aria-label": "QR code", onclick: () => { code.close(); } });
  const end = (): void => {
    classList.remove("presenting", "concealed");
    keys.remove();
    ended.abort();
  };
  const toggleCode = async (): Promise<void> => {
    if (code.open) { code.close(); return; }
    code.replaceChildren(qrCode(await stage.link()));
    code.showModal();
  };
  const commands: { keys: string[]; label: string; run: () => unknown }[] = [
    { keys: ["ArrowLeft", "PageUp"], label: "← Back", run: () => { stage.step(-1); } },
    { keys: ["ArrowRight", "PageDown"], label: "→ On", run: () => { stage.step(1); } },
    { keys: ["h", "H"], label: "H Hide counters", run: () => classList.toggle("concealed") },
    { keys: ["q", "Q"], label: "Q QR code", run: toggleCode },
    { keys: ["Escape"], label: "Esc Leave", run: end },
  ];
  const buttons = commands.map(({ label, run }) => element("button", { class: "quiet", onclick: run }, label));
  const keys = element("footer", { class: "keys" }, element("h1", {}, "irstat"), ...buttons, code);
  document.body.append(keys);
  classList.add("presenting");

  const onKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || (code.open && event.key === "Escape")) return;
    const field = (event.target as Element).closest<HTMLElement>("input, textarea, [contenteditable]");
    const command = commands.find((it) => it.keys.includes(event.key));
    // While typing, keys type, and Escape gives them back to the presentation.
    if (field && event.key === "Escape") field.blur();
    if (field || !command) return;
    event.preventDefault();
    event.stopPropagation();
    command.run();
  };
  addEventListener("keydown", onKey, { capture: true, signal: ended.signal });
}

function qrCode(url: string | undefined): Element {
  if (url === undefined || url.length > MOST_BYTES) {
    const length = url === undefined ? "too long" : `${grouped(url.length)} characters long`;
    return element("p", {}, `This link is ${length}, and a QR code holds ${grouped(MOST_BYTES)}. Share offers shorter ones.`);
  }
  const { size, data } = encode(url, { ecc: "L", border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${[x, y].join()}h1v1h-1z` : "")));
  return shape("svg", { viewBox: [0, 0, size, size].join(" "), role: "img", "aria-label": "The link as a QR code" }, shape("path", { d: squares.join("") }));
}
