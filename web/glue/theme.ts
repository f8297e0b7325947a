// Light or dark: the system's choice, until the user makes one.

const KEY = "irstat.theme";
const root = document.documentElement;

export function restoreTheme(): void {
  withStorage((storage) => (root.style.colorScheme = storage.getItem(KEY) ?? ""));
}

export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  root.style.colorScheme = next === system ? "" : next;
  withStorage((storage) => {
    storage.setItem(KEY, root.style.colorScheme);
  });
}

function withStorage(use: (storage: Storage) => unknown): void {
  try {
    use(localStorage);
  } catch {
    // Storage is switched off, and the choice lasts until the page closes.
  }
}
