// What is wrong with the widgets on a page: anything wider than its frame, too small, or overlapping.
async () => {
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  const faults = new Set();
  const nameOf = (node) => `${node.tagName}.${node.getAttribute("class")} ${node.textContent.slice(0, 20)}`;
  for (const node of document.querySelectorAll(".ttt, .ttt *, .jp-OutputArea-output, .jp-OutputArea-output img")) {
    const box = node.getBoundingClientRect();
    if (!box.width || !box.height || node.closest(".ttt-unseen") || node.matches("svg *")) continue;
    const style = getComputedStyle(node);
    if (box.left < -1 || box.right > innerWidth + 1) faults.add(`off the screen: ${nameOf(node)}`);
    const clips = style.overflowX !== "visible" || node.matches(".ttt");
    if (clips && node.scrollWidth > node.clientWidth + 1 && !node.matches("input, select, svg")) faults.add(`too wide: ${nameOf(node)}`);
    const hasText = [...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.data.trim());
    if (hasText && parseFloat(style.fontSize) < 10 && !node.closest(".ttt-axis")) faults.add(`tiny: ${nameOf(node)}`);
    if (node.matches(".ttt-square") && Math.abs(box.width - box.height) > 1) faults.add(`not square: ${nameOf(node)}`);
    if (node.matches(".ttt-sheet .ttt-node > *") && box.width > node.parentNode.offsetWidth + 1) faults.add(`overlaps: ${nameOf(node)}`);
  }
  return [...faults].slice(0, 5);
}
