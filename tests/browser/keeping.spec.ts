// Drafts and links: what a user has stored or sent must open again.

import { readFileSync } from "node:fs";

import type { Page } from "@playwright/test";

import {
  append,
  button,
  drafts,
  drop,
  editor,
  expect,
  irstat,
  openExample,
  openTab,
  paste,
  row,
  sample,
  SAMPLES,
  test,
  total,
  visit,
} from "./page";
import type { Site } from "./site";

const before = readFileSync(`${SAMPLES}/before.ll`, "utf8");

test("a draft survives a reload, an example and a link", async ({ page, site }) => {
  await paste(page, before);
  await page.keyboard.type("; mine");
  await page.reload();
  await expect(total(page)).toHaveText("8");
  await openExample(page, "Sorting in C, optimised");
  await expect(total(page)).toHaveText("136");
  await page.goto(irstat("link", `${SAMPLES}/after.ll`, "--base", site.url).trim());
  await expect(total(page)).toHaveText("4");
  await button(page, "Open").click();
  await page.locator(".draft .item").click();
  await expect(editor(page)).toContainText("; mine");
});

test("a shared link opens with the same view in another profile, and in the command", async ({
  page,
  browser,
}) => {
  await row(page, "swap").click();
  await expect(total(page)).toHaveText("16");
  await button(page, "Share").click();
  const url = await page.getByRole("textbox", { name: "Everything" }).inputValue();
  await expect(page.getByRole("group", { name: "Everything" })).toContainText(
    `${url.length.toLocaleString("en")} characters`,
  );
  expect(irstat(url)).toBe(irstat("web/examples/sort-O0.ll"));
  const other = await browser.newPage();
  await other.goto(url);
  await expect(total(other)).toHaveText("16");
  await button(other, "Back to all functions").click();
  await expect(total(other)).toHaveText("166");
  await other.close();
});

test("a long link offers one function, and numbers only", async ({ page }) => {
  await drop(page, { "scores.ll": readFileSync("web/examples/scores.ll") });
  await expect(total(page)).not.toHaveText("166");
  const counted = await total(page).innerText();
  await button(page, "Share").click();
  await expect(page.getByRole("textbox", { name: "One function" })).toBeVisible();
  const url = await page.getByRole("textbox", { name: "Numbers only" }).inputValue();
  await page.goto("about:blank");
  await page.goto(url);
  await expect(total(page)).toHaveText(counted);
  await expect(editor(page)).not.toContainText("define");
});

test("a link of version 1 opens", async ({ page, site }) => {
  await page.goto(site.url + new URL(readFileSync("tests/frozen/link-v1.txt", "utf8")).hash);
  await expect(total(page)).toHaveText("8");
  await expect(page.getByRole("heading", { name: "4 → 8" })).toBeVisible();
});

/** Stores the frozen draft as version 1 did, with a pinned baseline and a text that was rescued. */
async function storeVersion1(
  page: Page,
  site: Site,
  others: { baseline?: string; rescued?: string } = {},
): Promise<void> {
  await page.route(`${site.url}blank`, (route) => route.fulfill({ body: "" }));
  await page.goto(`${site.url}blank`);
  const stored = { ...JSON.parse(readFileSync("tests/frozen/draft-1.json", "utf8")), ...others };
  await page.evaluate(async ({ draft, base, baseline, rescued }) => {
    const opening = indexedDB.open("irstat", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("drafts", { keyPath: "id" }).put(draft);
      opening.result.createObjectStore("bases").put(new Blob([base]), draft.id);
      const settings = opening.result.createObjectStore("settings");
      if (baseline) settings.put(new Blob(["\uFEFF", baseline]), "baseline");
    };
    await new Promise((opened) => (opening.onsuccess = opened));
    opening.result.close();
    if (rescued)
      localStorage.setItem("irstat.unsaved.1", JSON.stringify(["3-4", "Rescued", rescued]));
  }, stored);
}

test("a draft of version 1 opens, and is migrated only once", async ({ page, site }) => {
  await storeVersion1(page, site);
  await page.goto(site.url);
  await expect(row(page, "renamed")).toBeVisible();
  await expect(total(page)).toHaveText("2");
  await append(page, "define void @g() { ret void }");
  await expect(total(page)).toHaveText("3");
  await visit(page, site.url);
  await expect(await drafts(page)).toHaveText([/3 instructions in renamed, g/]);
});

test("the baseline and the rescued text of version 1 open", async ({ page, site }) => {
  await storeVersion1(page, site, { baseline: before, rescued: sample("after.ll") });
  await page.goto(site.url);
  await expect(page.getByRole("group", { name: "Baseline" })).toContainText("Pinned baseline");
  await (await drafts(page)).filter({ hasText: "Rescued" }).click();
  await expect(total(page)).toHaveText("4");
  await openTab(page, "Compare");
  await expect(page.getByRole("heading", { name: "8 → 4" })).toBeVisible();
  await expect(await drafts(page)).toHaveCount(3);
});

/** What the database has of today's drafts. With `draft`, it first stores that, with empty bases. */
function storedDrafts(page: Page, draft?: { bases: string[] }): Promise<unknown> {
  return page.evaluate(async (draft) => {
    const result = <Value>(request: IDBRequest<Value>): Promise<Value> =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("irstat-2"));
    const transaction = database.transaction(["drafts", "bases"], "readwrite");
    if (draft) transaction.objectStore("drafts").put(draft);
    for (const id of draft?.bases ?? [])
      transaction.objectStore("bases").put({ id, size: 0, used_at: Date.now() });
    const all = await result(transaction.objectStore("drafts").getAll());
    await new Promise((done) => (transaction.oncomplete = done));
    return all;
  }, draft);
}

test("a draft of version 2 is stored again in the shape that it had", async ({ page }) => {
  const draft = JSON.parse(readFileSync("tests/frozen/draft-2.json", "utf8"));
  draft.state.lesson.predictions[1] = { guess: 2 ** 60 };
  await storedDrafts(page, draft);
  await expect(await drafts(page)).toHaveText([/Mine/]);
  await button(page, "Rename Mine").click();
  await page.locator(".draft input").fill("Ours");
  await page.keyboard.press("Enter");
  draft.state.title = "Ours";
  await expect.poll(() => storedDrafts(page)).toStrictEqual([draft]);
});

test("a text that the database had no time to store is rescued", async ({ page, site }) => {
  await page.evaluate(() => (Blob.prototype.arrayBuffer = () => new Promise(() => undefined)));
  await paste(page, before);
  await page.keyboard.type("; late");
  await visit(page, site.url);
  await expect(editor(page)).toContainText("; late");
});

test("two tabs that edit one draft keep both texts", async ({ page, context, site }) => {
  await paste(page, before);
  await page.reload();
  await expect(total(page)).toHaveText("8");
  const other = await context.newPage();
  await other.goto(site.url);
  await expect(editor(other)).toContainText("square");
  for (const [tab, word] of [
    [page, "first"],
    [other, "second"],
  ] as const) {
    await editor(tab).pressSequentially(`; ${word}\n`);
    await tab.reload();
    await expect(editor(tab)).toContainText(`; ${word}`);
  }
  await button(other, "Open").click();
  await other.locator(".draft .item").nth(1).click();
  await expect(editor(other)).toContainText("; first");
});

for (const [state, spoil] of Object.entries({
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  blocked: () => {
    for (const name of ["indexedDB", "localStorage"])
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException("", "SecurityError");
        },
      });
  },
})) {
  test(`with storage ${state}, the page counts, says so, and keeps the text until it closes`, async ({
    page,
  }) => {
    await page.addInitScript(spoil);
    await page.reload();
    await expect(total(page)).toHaveText("166");
    await paste(page, before);
    await expect(total(page)).toHaveText("8");
    await expect(page.getByRole("alert")).toContainText("will not survive a reload");
    await openExample(page, "Sorting in C, optimised");
    await expect(total(page)).toHaveText("136");
    await button(page, "Open").click();
    await page.locator(".draft .item").click();
    await expect(total(page)).toHaveText("8");
  });
}
