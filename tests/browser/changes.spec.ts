import { readFileSync } from "node:fs";

import {
  button,
  drop,
  expect,
  irstat,
  openExample,
  openTab,
  paste,
  row,
  SAMPLES,
  stat,
  test,
  total,
} from "./page";

const [before = "", after = ""] = ["before", "after"].map((name) =>
  readFileSync(`${SAMPLES}/${name}.ll`, "utf8"),
);

test("a pinned text is compared with its edits, down to a function's lines", async ({ page }) => {
  await paste(page, before);
  await openTab(page, "Compare");
  await button(page, "Pin this text").click();
  await expect(page.getByRole("heading", { name: "No change" })).toBeVisible();
  await paste(page, after);
  await expect(row(page, "load").getByRole("gridcell")).toHaveText([
    "load",
    "2",
    "0",
    "−2",
    "−100.0%",
    "",
  ]);
  await expect(row(page, "main")).toHaveCount(0);
  await row(page, "square").click();
  await expect(page.getByRole("textbox", { name: "Before" })).toContainText("alloca");
  await expect(page.getByRole("textbox", { name: "After" })).toContainText("mul i32 %x, %x");
});

test("a group opens to its copies, and the treemap zooms down to one", async ({ page }) => {
  await openExample(page, "Generics in Rust");
  const { groups } = JSON.parse(
    irstat("web/examples/scores.ll", "--by=generic", "--sort=copies", "--format=json"),
  );
  const [{ name, copies }] = groups;
  await openTab(page, "Groups");
  await row(page, name).click();
  await expect(page.locator(".table .member")).toHaveCount(copies);

  await openTab(page, "Treemap");
  await page.getByRole("button", { name: /^scores \d/ }).click({ position: { x: 8, y: 8 } });
  await expect(page.getByRole("navigation", { name: "Zoom" }).getByRole("button")).toHaveText([
    "Everything",
    "scores",
  ]);
  const tile = page.locator(".tile > button[aria-pressed]").first();
  const size = /\n(\d+) instructions/.exec((await tile.getAttribute("title")) ?? "")?.[1];
  await tile.click();
  await expect(total(page)).toHaveText(size ?? "");
});

test("the arrow keys step through a pass log", async ({ page }) => {
  const dump = (banner: string, text: string) => `*** IR Dump ${banner} ***\n${text}`;
  const square = after.slice(0, after.indexOf("}") + 2);
  await drop(page, {
    log:
      dump("At Start", `source_filename = "a.c"\n${before}`) +
      dump("After SROAPass on square", square),
  });
  await expect(total(page)).toHaveText("4");
  await page.getByRole("slider", { name: "Step" }).press("ArrowRight");
  await expect(page.getByRole("heading", { name: "SROAPass −4" })).toBeVisible();
  await expect(page.locator(".steps .chip").first()).toHaveText("load−2");
  await expect(page.getByRole("textbox", { name: "Before" })).toContainText("alloca");
  await expect(page.locator(".ranking tbody tr")).toHaveText("SROAPass−40");
});

test("a report of LLVM's is browsed by pass", async ({ page }) => {
  await paste(page, '{\n\t"gvn.NumGVNLoad": 3,\n\t"licm.NumHoisted": 12\n}\n');
  await expect(stat(page, "licm.NumHoisted")).toHaveText("12");
  await expect(page.locator(".table .heading")).toHaveText(["gvn", "licm"]);
});
