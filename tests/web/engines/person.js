// Somebody at a tab of any engine, who finds things by their words and uses a real pointer and real keys.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { PATIENCE_MS, ROOT } from "../support.js";

const CONTROLS = "button, a, summary, label";

export class Person {
  constructor(tab, engine) {
    Object.assign(this, { tab, engine });
  }

  /** WebDriver has no way to wait for a page, so this asks until the answer is yes. */
  async until(what, ask) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await pause(30)) {
      const answer = await ask();
      if (answer) return answer;
    }
    await this.photographs("failure");
    assert.fail(`${what} never came. The page says: ${await this.tab.evaluate("document.body.innerText")}`);
  }

  async reads(pattern) {
    return new RegExp(pattern, "i").test(await this.tab.evaluate("document.body.innerText"));
  }

  sees(pattern) {
    return this.until(pattern, () => this.reads(pattern));
  }

  /** Says whether there was such a control to tap. */
  async triesToTap(pattern, selector = CONTROLS, index = 0) {
    const place = await this.tab.evaluate(`(${placeOf})(${JSON.stringify([selector, pattern, index])})`);
    if (place) await this.tab.click(...place);
    return Boolean(place);
  }

  /** The page ignores a tap that comes too soon to be meant, so this taps until it sees what should follow. */
  taps(pattern, outcome, selector = CONTROLS, index = 0) {
    return this.until(`"${outcome}" after "${pattern}"`, async () => {
      if (!(await this.triesToTap(pattern, selector, index))) return this.reads(outcome);
      for (let looks = 0; looks < 20; looks++, await pause(50)) if (await this.reads(outcome)) return true;
    });
  }

  async answers(label, text) {
    const isInField = () => this.tab.evaluate("document.activeElement.matches('input')");
    await this.until(label, async () => (await this.triesToTap(label, "label")) && isInField());
    await this.tab.type(text);
    await this.tab.pressEnter();
  }

  async photographs(name) {
    const folder = join(ROOT, "target/screenshots", this.engine.toLowerCase());
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${name}.png`), await this.tab.screenshot());
    assert(await this.tab.evaluate("document.documentElement.scrollWidth <= innerWidth"), `${name} is too wide`);
  }
}

/** Runs in the page. It gives the middle of a control that is on, and that nothing covers. */
function placeOf([selector, pattern, index]) {
  const control = [...document.querySelectorAll(selector)]
    .filter((it) => it.getClientRects().length > 0 && !it.matches(':disabled, [aria-disabled="true"]'))
    .filter((it) => new RegExp(pattern, "i").test(it.getAttribute("aria-label") ?? it.textContent.trim()))[index];
  if (!control) return null;
  control.scrollIntoView({ block: "nearest", behavior: "instant" });
  const { left, top, width, height } = control.getBoundingClientRect();
  const middle = [Math.round(left + width / 2), Math.round(top + height / 2)];
  return control.contains(document.elementFromPoint(...middle)) ? middle : null;
}
