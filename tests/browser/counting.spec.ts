import { readFileSync } from "node:fs";

import {
  button,
  drop,
  editor,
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

const before = readFileSync(`${SAMPLES}/before.ll`, "utf8");

test("every example counts as the command counts it", async ({ page }) => {
  const examples = JSON.parse(readFileSync("web/examples/index.json", "utf8"));
  for (const {
    files: [file, ...others],
    view,
    title,
    command,
  } of examples.reverse()) {
    await openExample(page, title);
    const passes = view
      ? [
          `--passes=${view.passes}`,
          ...others.map((other: string) => `--import=web/examples/${other}`),
        ]
      : [];
    const { totals } = JSON.parse(irstat(`web/examples/${file}`, "--format=json", ...passes));
    await expect(page.locator(".totals [data-stat]").first()).toHaveText(
      String(totals.instructions),
    );
    await button(page, "Source and command").click();
    await expect(page.getByText(command)).toBeVisible();
  }
});

test("counters follow a keystroke and show their change", async ({ page }) => {
  await paste(page, before);
  await expect(total(page)).toHaveText("8");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("fence seq_cst\n");
  await expect(total(page)).toHaveText("9");
  await expect(stat(page, "instcount.NumFenceInst")).toHaveText("1");
  await expect(page.locator(".totals .flash").first()).toHaveText("+1");
});

test("a typo is marked in its place and the rest is counted", async ({ page }) => {
  await paste(page, before.replace("%b = load", "%b = laod"));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("laod");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(/5:8.*load/);
  await expect(total(page)).toHaveText("7");
});

test("a dropped file is read however it was saved", async ({ page }) => {
  await drop(page, {
    "saved.ll": Buffer.from(`\uFEFF${before.replaceAll("\n", "\r\n")}`, "utf16le"),
  });
  await expect(total(page)).toHaveText("8");
});

test("of several files, the one that is not IR is named and the rest are counted", async ({
  page,
}) => {
  await drop(page, { "a.ll": before, "b.ll": before, "c.ll": "int main(void) { return 0; }" });
  await expect(total(page)).toHaveText("16");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(/c\.ll.*source code/);
});

test("an opcode lights up its lines, and a function narrows the counters", async ({ page }) => {
  await paste(page, before);
  await expect(total(page)).toHaveText("8");
  await page.locator("button.opcode", { hasText: "load" }).click();
  await expect(page.locator(".cm-line.lit")).toHaveText([/%a = load/, /%b = load/]);
  await button(page, "Next line").click();
  await expect(page.getByRole("group", { name: "Lit lines" })).toContainText("2 of 2");
  await row(page, "main").click();
  await expect(total(page)).toHaveText("2");
  await expect(page.locator(".cm-activeLine")).toContainText("@main");
  await page.locator("button.opcode", { hasText: "call" }).click();
  await expect(page.locator("button.callee")).toHaveText(/direct\s*1/);
});

test("50,000 functions scroll, sort and filter with few rows drawn", async ({ page }) => {
  await drop(page, {
    "many.ll": Array.from(
      { length: 50_000 },
      (_, index) => `define void @f${index}() {\n  ret void\n}\n`,
    ).join(""),
  });
  await expect(total(page)).toHaveText("50000");
  await page.getByRole("grid").press("End");
  await expect(row(page, "f49999")).toBeInViewport();
  expect(await page.getByRole("row").count()).toBeLessThan(120);
  await button(page, "Function").click();
  await page.getByLabel("Filter by name").fill("f4999");
  await expect(page.getByText("11 listed")).toBeVisible();
});

test("C++ names are demangled, and markup in a name stays text", async ({ page }) => {
  await paste(
    page,
    'define void @_ZN2ns1fEi() { ret void }\ndefine void @"<img src=x>"() { ret void }',
  );
  await expect(row(page, "ns::f(int)")).toBeVisible();
  await expect(row(page, "<img src=x>")).toBeVisible();
});

test("the report is the command's, with timings, and downloads", async ({ page }) => {
  await openTab(page, "Report");
  const report = page.getByRole("region", { name: "Report" });
  await expect(report).toContainText("InstCount");
  expect(await report.textContent()).toContain(irstat("web/examples/sort-O0.ll", "--format=stats"));
  await button(page, "CSV").click();
  await expect(report).toContainText("opcode,count");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download").click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toBe(
    irstat("web/examples/sort-O0.ll", "--format=csv"),
  );
});

test("a worker that dies is started again with the text", async ({ page }) => {
  await paste(page, before);
  await expect(total(page)).toHaveText("8");
  const restarted = page.waitForEvent("worker");
  await page.workers()[0]?.evaluate(() => void setTimeout(close));
  await restarted;
  await editor(page).pressSequentially("define void @f() { ret void }");
  await expect(total(page)).toHaveText("9");
});

test("a phone shows the counters with no sideways scrolling", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await expect(total(page)).toBeInViewport();
  for (const tab of ["Groups", "Treemap", "Compare", "Report"]) {
    await openTab(page, tab);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).toBe(360);
  }
});
