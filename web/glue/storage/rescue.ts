// A closing page cannot wait for the database, so what it has not stored yet goes to local storage.

import { keepText, storeBases, unstored } from "./bases";
import { newId } from "./database";
import { save, unsaved, type Unsaved } from "./drafts";

const PREFIX = "irstat.unsaved.2.";
const MOST_CHARACTERS = 1 << 20;
const OWN_KEY = PREFIX + newId();

interface Rescued {
  texts: [base: string, text: string][];
  drafts: Unsaved[];
}

/** `undefined` if a draft needs more than local storage takes. */
function toRescue(): Rescued | undefined {
  const rescued: Rescued = { texts: [], drafts: [...unsaved.values()] };
  const needed = new Set(rescued.drafts.flatMap(({ draft }) => draft.bases));
  let room = MOST_CHARACTERS;
  // Those that no draft needs are of an example or a link, which a reload is to bring back too.
  for (const [base, text] of [...unstored].sort(
    ([left], [right]) => +needed.has(right) - +needed.has(left),
  )) {
    if (text !== undefined && text.length <= room) {
      rescued.texts.push([base, text]);
      room -= text.length;
    } else if (needed.has(base)) return undefined;
  }
  return rescued;
}

export function rescueOnLeaving(): void {
  addEventListener("beforeunload", (event) => {
    if (toRescue() === undefined) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    const rescued = toRescue();
    if (rescued === undefined || rescued.texts.length + rescued.drafts.length === 0) return;
    try {
      localStorage.setItem(OWN_KEY, JSON.stringify(rescued));
    } catch {
      // The page has said already that storage is full or switched off.
    }
  });
}

export async function recoverRescued(): Promise<void> {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    const { texts, drafts } = JSON.parse(localStorage.getItem(key) ?? "") as Rescued;
    const bases = texts.map(([base, text]) => keepText(text, base).base);
    // From here on they are this page's to store, or to rescue again.
    localStorage.removeItem(key);
    await Promise.allSettled([storeBases(bases), ...drafts.map(save)]);
  }
}
