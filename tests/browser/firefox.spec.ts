// The main path in Firefox. Playwright drives only its own patched build of that browser, so here it
// is just the runner, and Puppeteer drives the installed one over WebDriver BiDi.

import { readFileSync } from "node:fs";

import { test as base, expect } from "@playwright/test";
import { launch, type Browser, type KeyInput, type Page } from "puppeteer-core";

import { serve } from "./site";

const EDITOR = '[role="textbox"]';
const TOTAL = '[data-stat="instcount.TotalInsts"]';

const PASTED = readFileSync("tests/samples/before.ll", "utf8");
const TYPED = "define void @typed() { ret void }";

const test = base.extend<{ firefox: Browser; url: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  firefox: async ({}, use) => {
    const firefox = await launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX,
      defaultViewport: { width: 1400, height: 900 },
    });
    await use(firefox);
    await firefox.close();
  },
  // eslint-disable-next-line no-empty-pattern -- As above.
  url: async ({}, use) => {
    const site = await serve();
    await use(site.url);
    site.close();
  },
});

test("in Firefox, a text is pasted, edited, reloaded and shared", async ({ firefox, url }) => {
  test.slow();
  const faults: unknown[] = [];
  const page = await firefox.newPage();
  page.on("pageerror", (error) => faults.push(error));
  await page.goto(url);
  await expect.poll(() => textOf(page, TOTAL)).toBe("166");

  await test.step("paste", async () => {
    await page.click(EDITOR);
    await page.evaluate((text) => navigator.clipboard.writeText(text), PASTED);
    await pressShortcut(page, "a");
    await pressShortcut(page, "v");
    await expect.poll(() => textOf(page, TOTAL)).toBe("8");
  });

  await test.step("edit", async () => {
    await page.keyboard.type(TYPED);
    await expectEditedText(page);
  });

  await test.step("reload", async () => {
    await page.reload();
    await expectEditedText(page);
  });

  await test.step("link", async () => {
    await page.locator('::-p-aria([name="Share"][role="button"])').click();
    const field = page.locator('::-p-aria([name="Everything"][role="textbox"])');
    const readLink = () => field.map((input) => (input as HTMLInputElement).value).wait();
    await expect.poll(readLink).toContain(`${url}#`);

    // A context of its own has none of the drafts, so all that it shows came in the link.
    const recipient = await (await firefox.createBrowserContext()).newPage();
    recipient.on("pageerror", (error) => faults.push(error));
    await recipient.goto(await readLink());
    await expectEditedText(recipient);
  });

  expect(faults).toEqual([]);
});

async function expectEditedText(page: Page): Promise<void> {
  await expect.poll(() => textOf(page, TOTAL)).toBe("9");
  await expect.poll(() => textOf(page, EDITOR)).toContain(TYPED);
}

function textOf(page: Page, selector: string): Promise<string | undefined> {
  return page.evaluate((selector) => document.querySelector(selector)?.textContent, selector);
}

async function pressShortcut(page: Page, key: KeyInput): Promise<void> {
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}
