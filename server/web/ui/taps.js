// A tap acts only on what was there when the finger came down, and a double tap acts once.

const CONTROLS = "button, a";
/** A tap this soon after another, and this near it, is its second half. */
const [DOUBLE_MS, DOUBLE_PX] = [400, 40];

/** Null for a click that no finger made. @type {{ press: PointerEvent, control: Element | null, meaning: string } | null} */
let down = null;
/** The last tap that acted. @type {MouseEvent | null} */
let acted = null;

export function guardTaps() {
  addEventListener("pointerdown", notePress, { capture: true });
  addEventListener("pointercancel", forgetPress, { capture: true });
  addEventListener("keydown", noteKey, { capture: true });
  addEventListener("click", judgeClick, { capture: true });
  // An iPhone shows `:active` only on a page that listens for touches.
  document.addEventListener("touchstart", () => {}, { passive: true });
}

/** @param {Event} event */
function controlAt({ target }) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/** A drawing keeps an element, and may give it another job. @param {Element | null} control */
function meaningOf(control) {
  const attributes = ["aria-label", "aria-disabled", "href"].map((name) => control?.getAttribute(name));
  return String([control?.textContent, attributes]);
}

/** Only a replay is stepped through that fast. @param {Element | null} control */
function actsOnce(control) {
  return control !== null && !control.closest("main.replay");
}

/** @param {PointerEvent} press */
function notePress(press) {
  const control = controlAt(press);
  down = { press, control, meaning: meaningOf(control) };
}

function forgetPress() {
  down = null;
}

/** A held Enter would click again and again. @param {KeyboardEvent} press */
function noteKey(press) {
  forgetPress();
  if (press.key === "Enter" && press.repeat && actsOnce(controlAt(press))) press.preventDefault();
}

/** @param {MouseEvent} click */
function judgeClick(click) {
  const [start, control] = [down, controlAt(click)];
  forgetPress();
  if (!start || !control || !click.isTrusted) return;
  // A phone may give the click to a button that the finger only just missed.
  const wasThere = start.control
    ? start.control === control && start.meaning === meaningOf(control)
    : isSameSpot(start);
  if (wasThere && !(actsOnce(control) && isSecondHalf(start.press, click))) acted = click;
  else {
    click.stopPropagation();
    click.preventDefault();
  }
}

/** Whether what the finger came down on is still under it. @param {{ press: PointerEvent }} start */
function isSameSpot({ press }) {
  return document.elementFromPoint(press.clientX, press.clientY) === press.target;
}

/** @param {PointerEvent} press @param {MouseEvent} click */
function isSecondHalf(press, click) {
  // The system counts a mouse's clicks, but Safari counts no finger's.
  if (!acted || (press.pointerType === "mouse" && click.detail < 2)) return false;
  const distance = Math.hypot(press.clientX - acted.clientX, press.clientY - acted.clientY);
  return press.timeStamp - acted.timeStamp < DOUBLE_MS && distance < DOUBLE_PX;
}
