// A presenter's clicker sends Page Down and Page Up. Each presses the button in view that claims it.

const CLICKER = { next: { "aria-keyshortcuts": "PageDown" }, back: { "aria-keyshortcuts": "PageUp" } };

// With `always`, the keys do nothing else: in a menu, they would jump to the last choice.
function followClicker(area, always = false) {
  const press = (event) => {
    if (!/^Page(Down|Up)$/.test(event.key) || event.ctrlKey || event.metaKey) return;
    const claimed = [...area.querySelectorAll(`[aria-keyshortcuts=${event.key}]`)].find((each) => each.offsetParent);
    if (!claimed && !always) return;
    event.preventDefault();
    event.stopPropagation();
    claimed?.click();
  };
  area.addEventListener("keydown", press, true);
}
