// A tree of small boards, laid out in columns and rows. It scrolls rather than shrink them.

// Leaves take the columns in turn, and a parent sits over the middle of its children.
function layOut(root, childrenOf) {
  const placed = [];
  let columns = 0;
  function place(item, row, parent) {
    const spot = { item, row, parent };
    placed.push(spot);
    const below = childrenOf(item).map((child) => place(child, row + 1, spot));
    spot.column = below.length ? (below[0].column + below.at(-1).column) / 2 : columns++;
    return spot;
  }
  place(root, 0, null);
  return placed;
}

function treeCanvas(label) {
  const edges = make("svg", { class: "ttt-edges", "aria-hidden": "true", preserveAspectRatio: "none" });
  const sheet = make("div", { class: "ttt-sheet" }, edges);
  const node = make("div", { class: "ttt-tree", role: "group", "aria-label": label }, sheet);

  // Each spot has a column, a row, a parent spot, an element, and perhaps a class for its edge.
  function draw(spots, lines = 1, narrowest = 4) {
    const sizes = spots.map(({ item }) => KINDS[item.board.kind].size(item.board));
    const boardWidth = Math.max(narrowest, ...sizes.map(([wide]) => wide));
    const tall = Math.max(...sizes.map(([, high]) => high)) + 1.25 * lines + 0.5;
    const [across, down] = [boardWidth + 1, tall + 1.3];
    const width = (Math.max(...spots.map((spot) => spot.column)) + 1) * across;
    const height = Math.max(...spots.map((spot) => spot.row)) * down + tall + 0.3;
    sheet.style.cssText = `width:${width}em;height:${height}em;--board:${sizes[0][0]}em;--across:${width};--down:${height}`;
    edges.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const x = (spot) => (spot.column + 0.5) * across;
    const edge = (spot) =>
      make("path", {
        class: spot.edge ?? "",
        d: `M${x(spot.parent)} ${spot.parent.row * down + tall}L${x(spot)} ${spot.row * down}`,
      });
    edges.replaceChildren(...spots.filter((spot) => spot.parent).map(edge));
    for (const spot of spots) {
      spot.element.style.cssText = `left:${spot.column * across}em;top:${spot.row * down}em;width:${across}em`;
    }
    sheet.replaceChildren(edges, ...spots.map((spot) => spot.element));
  }

  // Scroll the tree alone. `scrollIntoView` would move the whole notebook.
  function reveal(...elements) {
    for (const element of elements) {
      const [box, frame] = [element.getBoundingClientRect(), node.getBoundingClientRect()];
      node.scrollLeft += Math.min(0, box.left - frame.left) + Math.max(0, box.right - frame.right + 20);
      node.scrollTop += Math.min(0, box.top - frame.top) + Math.max(0, box.bottom - frame.bottom + 20);
    }
  }
  return { node, sheet, draw, reveal };
}
