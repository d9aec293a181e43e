// The tree explorer. The tree is one tab stop: arrows move about it, and Enter opens or folds.

function buildExplorer(root, send) {
  root.classList.add("ttt-explorer");
  const canvas = treeCanvas("The game tree. Move with the arrow keys, and open or fold with Enter.");
  const labels = menu((value) => send("labels", { value }));
  const symmetry = checkbox("Merge symmetric moves", (value) => send("symmetry", { value }));
  const key = make("p", { class: "ttt-note" });
  root.append(
    make("div", { class: "ttt-row ttt-bottom" }, labels.node, symmetry.node, button("Fold all", () => send("fold_all"))),
    canvas.node,
    key,
  );
  let spots = [];
  let current = "";

  function moveTo(spot, takeFocus = true) {
    if (!spot) return;
    current = String(spot.item.path);
    for (const each of spots) each.element.tabIndex = each === spot ? 0 : -1;
    if (takeFocus) spot.element.focus({ preventScroll: true });
    canvas.reveal(...spots.filter((each) => each.parent === spot).map((each) => each.element), spot.element);
  }

  function dress(spot) {
    const { path, board, last, label, state, copies, left_out: leftOut, is_end: isEnd, children } = spot.item;
    const name = [spot.item.name, label, inWords(board), state].filter(Boolean).join(": ");
    const toggle = () => {
      moveTo(spot);
      if (!isEnd) send("toggle", { path });
    };
    spot.element = button("", toggle, { class: "ttt-node", "aria-label": name });
    if (!isEnd) spot.element.setAttribute("aria-expanded", String(children.length > 0));
    const fold = isEnd ? (state ? "" : "end") : children.length ? "▾" : "▸";
    const sign = [state, fold, copies > 1 && `×${copies}`, leftOut > 0 && `(${leftOut} more not shown)`].filter(Boolean).join(" ");
    spot.element.append(smallBoard(board, { shaded: last }), make("span", {}, label), make("small", {}, sign));
    const beside = (by) => {
      const row = spots.filter((each) => each.row === spot.row);
      moveTo(row[row.indexOf(spot) + by]);
    };
    onKeys(spot.element, {
      ArrowLeft: () => beside(-1),
      ArrowRight: () => beside(1),
      ArrowUp: () => moveTo(spot.parent),
      ArrowDown: () => (children.length ? moveTo(spots.find((each) => each.parent === spot)) : toggle()),
      Home: () => moveTo(spots[0]),
    });
  }

  return (state) => {
    labels.update(state.labels);
    labels.node.hidden = state.labels.options.length < 2;
    symmetry.input.checked = state.symmetry;
    symmetry.node.hidden = !state.has_symmetry;
    const signs = state.has_symmetry ? "▸ is folded, ▾ is open, and ×4 stands for four symmetric moves." : "▸ is folded, and ▾ is open.";
    say(key, `Click a board to open or fold it. ${signs} ${state.note}`.trim());
    const hadFocus = canvas.node.contains(document.activeElement);
    spots = layOut(state.root, (node) => node.children);
    spots.forEach(dress);
    canvas.draw(spots, { lines: spots.some((spot) => spot.item.label) ? 2 : 1, labelWidth: state.root.state ? 5.4 : 3 });
    moveTo(spots.find((spot) => String(spot.item.path) === current) ?? spots[0], hadFocus);
  };
}
