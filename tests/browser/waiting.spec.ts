// What the page shows and does while the worker's answer is still to come.

import type { Locator, Page } from "@playwright/test";

import {
  answered,
  append,
  button,
  drafts,
  drop,
  editor,
  expect,
  openExample,
  openTab,
  row,
  sample,
  test,
  total,
} from "./page";

/** Holds back all that the page sends to its workers, until the function that it gives is called. */
async function stallWorker(page: Page): Promise<() => Promise<void>> {
  await answered(page);
  const stall = await page.evaluateHandle(() => {
    const post = Worker.prototype.postMessage;
    const held: (() => void)[] = [];
    Worker.prototype.postMessage = function (message: unknown) {
      held.push(() => post.call(this, message));
    };
    return {
      end() {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
      },
    };
  });
  return async () => {
    await stall.evaluate(({ end }) => end());
    await answered(page);
  };
}

const panel = (page: Page): Locator => page.getByRole("tabpanel");
const crumbs = (page: Page): Locator =>
  page.getByRole("navigation", { name: "Zoom" }).getByRole("button");
const activeLine = (page: Page): Locator => page.locator(".editor .cm-activeLine");
const CORNER = { position: { x: 8, y: 8 } };

const veil = (page: Page): Promise<number> =>
  panel(page).evaluate((element) => {
    const { content, opacity } = getComputedStyle(element, "::after");
    return content === "none" ? 0 : Number(opacity);
  });

/** Opens a treemap with two modules, and gives the tile of each. */
async function twoModules(page: Page): Promise<[Locator, Locator]> {
  const names = ["_ZN4left1fEv", "_ZN4left1gEv", "_ZN5right1fEv", "_ZN5right1gEv"];
  await drop(page, {
    "two.ll": names.map((name) => `define void @${name}() {\n  ret void\n}\n`).join(""),
  });
  await expect(total(page)).toHaveText("4");
  await openTab(page, "Treemap");
  const tile = (name: RegExp): Locator => panel(page).getByRole("button", { name });
  await tile(/^left 2/).waitFor();
  return [tile(/^left 2/), tile(/^right 2/)];
}

test("old tiles stay under their own zoom, and a click on one means that tile", async ({
  page,
}) => {
  const [left, right] = await twoModules(page);
  const resume = await stallWorker(page);
  await left.click(CORNER);
  await expect(panel(page)).toHaveAttribute("aria-busy", "true");
  await expect(crumbs(page)).toHaveText(["Everything"]);
  await expect.poll(() => veil(page)).toBeGreaterThan(0.5);
  await right.click(CORNER);
  await resume();
  await expect(crumbs(page)).toHaveText(["Everything", "right"]);
  expect(await veil(page)).toBe(0);
});

test("a double click on a tile zooms once, however soon the answer comes", async ({ page }) => {
  const [left] = await twoModules(page);
  await left.click(CORNER);
  await expect(crumbs(page)).toHaveText(["Everything", "left"]);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await answered(page);
  await expect(crumbs(page)).toHaveText(["Everything", "left"]);
  await expect(total(page)).toHaveText("4");
});

test("the filter keeps its focus and its text, and a click on an old row counts", async ({
  page,
}) => {
  const resume = await stallWorker(page);
  const filter = page.getByLabel("Filter by name");
  await filter.pressSequentially("swa");
  await expect(panel(page)).toHaveAttribute("aria-busy", "true");
  await expect(filter).toBeFocused();
  await row(page, "swap").click();
  await resume();
  await expect(filter).toHaveValue("swa");
  await expect(page.getByText("1 listed")).toBeVisible();
  await expect(total(page)).toHaveText("16");
});

test("a column says that it is sorted only once it is, and two clicks reverse it", async ({
  page,
}) => {
  const title = page.getByRole("columnheader", { name: "Function" });
  const resume = await stallWorker(page);
  await button(page, "Function").dblclick();
  await expect(panel(page)).toHaveAttribute("aria-busy", "true");
  await expect(title).not.toHaveAttribute("aria-sort");
  await resume();
  await expect(title).toHaveAttribute("aria-sort", "descending");
});

test("an old row leads to its function, though lines were typed above it", async ({ page }) => {
  const resume = await stallWorker(page);
  await editor(page).press("ControlOrMeta+Home");
  await page.keyboard.type("; one\n; two\n");
  await row(page, "swap").click();
  await expect(activeLine(page)).toContainText(/^define .*@swap/);
  await resume();
  await expect(total(page)).toHaveText("16");
});

test("an old row leads to its own file, though another is in the editor by now", async ({
  page,
}) => {
  await drop(page, { "a.ll": sample("before.ll"), "b.ll": "define void @other() { ret void }" });
  await expect(total(page)).toHaveText("9");
  const resume = await stallWorker(page);
  await row(page, "other").click();
  await expect(activeLine(page)).toContainText("@other");
  await row(page, "main").click();
  await expect(activeLine(page)).toContainText("@main");
  await resume();
  await expect(total(page)).toHaveText("2");
});

test("a step is not chosen by its index in a run of other passes", async ({ page }) => {
  await openExample(page, "Two modules");
  await openTab(page, "Timeline");
  const step = page.getByRole("slider", { name: "Step" });
  const last = await step.inputValue();
  const resume = await stallWorker(page);
  await page.getByRole("slider", { name: "threshold" }).press("ArrowRight");
  await page.locator(".ranking").getByRole("button", { name: "import" }).click();
  await resume();
  await expect(step).toHaveValue(last);
  await page.locator(".ranking").getByRole("button", { name: "import" }).click();
  await expect(step).not.toHaveValue(last);
});

test("the list of drafts gets the count that was still to come when it opened", async ({
  page,
}) => {
  const resume = await stallWorker(page);
  await append(page, "\ndefine void @late() { ret void }");
  const listed = await drafts(page);
  await expect(listed).toHaveCount(1);
  await resume();
  await expect(listed).toHaveText([/167 instructions/]);
});
