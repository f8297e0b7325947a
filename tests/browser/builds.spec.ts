// Bitcode, archives and folders, and comparing two builds.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import {
  button,
  drop,
  editor,
  expect,
  openTab,
  row,
  sample,
  SAMPLES,
  share,
  test,
  total,
  visit,
} from "./page";

test("bitcode is counted with a note in the editor, and gzipped text opens as text", async ({
  page,
}) => {
  await drop(page, { "f.bc": readFileSync("tests/fuzzed/bitcode/floats.bc") });
  await expect(editor(page)).toContainText("This is bitcode");
  await expect(total(page)).toHaveText("17");
  await visit(page, await share(page));
  await expect(total(page)).toHaveText("17");

  await drop(page, { "before.ll.gz": gzipSync(sample("before.ll")) });
  await expect(editor(page)).toContainText("define");
  const archive = test.info().outputPath("both.a");
  execFileSync("ar", [
    "rcS",
    archive,
    "tests/fuzzed/bitcode/floats.bc",
    `${SAMPLES}/builds/before/old.ll`,
  ]);
  await drop(page, { "both.a": readFileSync(archive) });
  await expect(total(page)).toHaveText("19");
  await openTab(page, "Groups");
  await button(page, "File").click();
  await expect(row(page, "floats.bc")).toContainText("17");
});

test("two folders compare file by file", async ({ page }) => {
  await page.locator("#folder").setInputFiles(`${SAMPLES}/builds/after`);
  await expect(page.locator(".messages")).toContainText("build scripts");
  await openTab(page, "Compare");
  await page.locator("#baseline-folder").setInputFiles(`${SAMPLES}/builds/before`);
  await expect(page.getByRole("tabpanel")).toContainText("Only before: old.ll");
  await page.getByRole("searchbox").fill("main");
  await row(page, "app/b.ll").click();
  await expect(page.locator(".versions")).toContainText("main in app/b.ll");
  await expect(page.locator(".versions")).toContainText("%v3 = add");
  await page.getByRole("searchbox").fill("push");
  await button(page, "Generic").click();
  await expect(row(page, "push")).toContainText("2 → 3");
});
