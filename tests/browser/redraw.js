// For the benchmark `live`: prints the milliseconds from each of 20 new walls to the frame that shows the new race.

import { test } from "node:test";

import { Folder, nextFrame } from "./support.js";

test("the bundled maze is redrawn", () => {
  const bundled = new Folder();
  bundled.run(0, "init");
  return bundled.serve(["maze"], async (page) => {
    const times = [];
    await page.locator(".brush").first().focus();
    while (times.length < 20) {
      await page.keyboard.press("ArrowRight");
      const started = performance.now();
      await page.keyboard.press("Space");
      await page.waitForFunction(() => document.querySelector("main").ariaBusy === "false");
      await nextFrame(page);
      times.push(Math.round(performance.now() - started));
    }
    console.log(`redrawn in ${times.join(" ")}`);
  });
});
