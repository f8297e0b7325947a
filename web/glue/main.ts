import init, { start } from "../generated/app";
import wasm from "../generated/app_bg.wasm";
import "../styles/index.css";
import { Browser } from "./browser";
import { restoreTheme } from "./theme";

restoreTheme();
// The worker loads its module while this thread loads the app.
const browser = new Browser();
try {
  await init({ module_or_path: new URL(wasm, import.meta.url) });
  start(browser);
} catch (error) {
  document.body.textContent = `irstat could not start (${String(error)}). It needs a browser with WebAssembly SIMD.`;
}
