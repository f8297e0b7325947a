// Running the program.

import type { Page } from "@playwright/test";

import {
  addPasses,
  button,
  editor,
  expect,
  openLesson,
  openTab,
  paste,
  share,
  stat,
  test,
  visit,
} from "./page";

const COUNT = `define i32 @count(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  %same = add i32 %next, 0
  ret i32 %same
}
`;

const executed = (page: Page) => stat(page, "executed.TotalInsts");

async function call(page: Page, text: string) {
  await paste(page, COUNT);
  await button(page, "Run").click();
  await expect(page.getByRole("heading", { name: "count(4) returned 4" })).toBeVisible();
  await page.getByRole("textbox", { name: "Call" }).fill(text);
}

test("a run follows the call, the edits and the passes, and a link carries it", async ({
  page,
}) => {
  await call(page, "count(1000)");
  await expect(executed(page)).toHaveText("4003");
  await expect(page.locator(".heat [title='Ran 1,000 times']")).toHaveCount(4);
  await editor(page).press("ControlOrMeta+Home");
  await editor(page).press("ArrowDown");
  await editor(page).press("End");
  await page.keyboard.insertText("\n  fence seq_cst");
  await expect(executed(page)).toHaveText("4004");
  await addPasses(page, "simplify");
  await expect(page.locator(".legend .ran")).toHaveText("Executed 4,003");
  await openTab(page, "Flow");
  await expect(page.locator(".edge.back text")).toHaveText("999");
  await visit(page, await share(page));
  await expect(executed(page)).toHaveText("4003");
});

test("a long run can be cancelled, and another started", async ({ page }) => {
  await call(page, "count(-1)");
  await button(page, "Cancel").click();
  await expect(executed(page)).toBeHidden();
  await page.getByRole("textbox", { name: "Call" }).fill("count(2)");
  await expect(executed(page)).toHaveText("11");
});

test("stepping goes both ways, and shows the edge that a phi took", async ({ page }) => {
  await call(page, "count(3)");
  await button(page, "Step through").click();
  const phi = page.locator(".activation dl > div", { hasText: "%i" });
  for (let step = 0; step < 6; step++) await button(page, "Next instruction").click();
  await expect(phi).toHaveText("%i= 1 from %loop");
  await button(page, "Previous instruction").click();
  await expect(phi).toHaveText("%i= 0 from %entry");
  await expect(page.locator(".cm-line.lit")).toContainText("phi");
});

test("a constant does not pass for an answer", async ({ page }) => {
  await openLesson(page, "Why -O0 is mostly memory");
  await button(page, "Next").click();
  await expect(page.getByRole("list", { name: "Goals" })).toContainText("still returns 13");
  await paste(page, "define i32 @square_plus(i32 %a, i32 %b) {\n  ret i32 4242\n}\n");
  await expect(page.getByRole("list", { name: "Goals" })).toContainText(
    "square_plus(3, 4) now returns 4242. The original returns 13.",
  );
  await expect(page.getByText("Goal met.")).toBeHidden();
});
