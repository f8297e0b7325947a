// Patches and remarks.

import { button, drop, expect, paste, row, sample, share, stat, test, visit } from "./page";

test("a pasted hunk opens on its comparison, and so does its link", async ({ page }) => {
  await paste(
    page,
    "@@ -4,2 +4,3 @@ define void @f() {\n   fence acquire\n+  fence release\n   ret void\n",
  );
  const panel = page.getByRole("tabpanel", { name: "Compare" });
  await expect(panel).toContainText("Instructions shown: 2 → 3 (+1)");
  await visit(page, await share(page));
  await expect(panel).toContainText("The change is exact");
});

test("remarks have a tab, and stand beside the IR that is open with them", async ({ page }) => {
  const record = sample("remarks/before.opt.yaml");
  await paste(page, record);
  await expect(stat(page, "remarks.Total")).toHaveText(String(record.split("--- !").length - 1));
  await expect(row(page, "vectorized loop")).toBeVisible();
  await button(page, "Missed").click();
  await expect(row(page, "vectorized loop")).toBeHidden();

  await drop(page, { "loop.ll": sample("remarks/loop.ll"), "loop.opt.yaml": record });
  await expect(page.locator(".verdict.remark").first()).toBeVisible();
});
