// Each limit is refused by its name, and a name is text wherever it is shown.

import { deflateSync } from "node:zlib";

import { addPasses, button, drop, expect, openTab, paste, test, total } from "./page";

test("a file past 256 MiB", async ({ page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const [transfer, part] = [new DataTransfer(), new Blob([new Uint8Array(1 << 20)])];
    transfer.items.add(new File(Array(257).fill(part), "huge.ll"));
    return transfer;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.getByRole("alert")).toContainText("limit of 256 MiB");
  await expect(total(page)).toHaveText("166");
});

test("a link that inflates past 16 MiB", async ({ page, site }) => {
  await page.goto(
    `${site.url}#v1.${deflateSync(JSON.stringify({ text: " ".repeat(17 << 20) })).toString("base64url")}`,
  );
  await expect(page.getByRole("alert")).toContainText("at most 16 MiB");
});

test("nesting up to 256 runs, and past it is refused", async ({ page }) => {
  const nested = (depth: number): string =>
    `define void @f() {\n  %p = alloca ${"[1 x ".repeat(depth)}i8${"]".repeat(depth)}\n  ret void\n}\n`;
  await paste(page, nested(250));
  await addPasses(page, "mem2reg");
  await expect(total(page)).toHaveText("1");
  await paste(page, nested(300));
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("256");
  await expect(total(page)).toHaveText("2");
});

test("inlining past a million instructions", async ({ page }) => {
  const doubling = Array.from(
    { length: 24 },
    (_, index) =>
      `define void @f${index + 1}() alwaysinline {\n${`  call void @f${index}()\n`.repeat(2)}  ret void\n}\n`,
  );
  await drop(page, { "doubling.ll": `declare void @f0()\n${doubling.join("")}` });
  await expect(total(page)).toHaveText("72");
  await addPasses(page, "inline");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("limit", {
    timeout: 45_000,
  });
});

test("a name that holds HTML is text in each drawing", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await paste(
    page,
    `define void @"${name}"() {\n"${name}":\n  call void @"${name}"()\n  ret void\n}\n`,
  );
  await addPasses(page, "inline", "x86-64");
  for (const tab of ["Assembly", "Flow", "Treemap", "Inlining"]) {
    await openTab(page, tab);
    await expect(page.getByRole("tabpanel")).toContainText(name);
    await expect(page.locator("img:not(.cm-widgetBuffer)")).toHaveCount(0);
  }
  await button(page, "Call graph").click();
  await expect(page.locator(".node .label")).toHaveText(name);
});
