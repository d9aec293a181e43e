// The stepper for a Monte Carlo search. The kernel sends one step at a time, with all its words.

// Nodes come in a list, each with the index of its parent.
function withChildren(list) {
  const nodes = list.map((node) => ({ ...node, children: [] }));
  for (const node of nodes) nodes[node.parent]?.children.push(node);
  return nodes;
}

// In a folded tree, each row holds the children of one node, and is centred.
function centreRows(spots) {
  const rows = [];
  for (const spot of spots) (rows[spot.row] ??= []).push(spot);
  const widest = Math.max(...rows.map((row) => row.length));
  for (const row of rows) row.forEach((spot, index) => (spot.column = index + (widest - row.length) / 2));
}

function drawBoards(canvas, state) {
  const spots = layOut(withChildren(state.nodes)[0], (node) => node.children);
  if (state.is_folded) centreRows(spots);
  for (const spot of spots) {
    const { board, last, move, tally, is_current: isCurrent } = spot.item;
    const kind = isCurrent ? "ttt-node ttt-current" : "ttt-node";
    spot.element = make("div", { class: kind }, smallBoard(board, { shaded: last }), make("small", {}, move), make("span", {}, tally));
  }
  const current = spots.find((spot) => spot.item.is_current);
  for (let spot = current; spot; spot = spot.parent) spot.edge = "ttt-active";
  const letters = Math.max(...spots.flatMap(({ item }) => [0.8 * item.move.length, item.tally.length]));
  canvas.draw(spots, { lines: 2, labelWidth: 0.6 * letters - 0.4, current });
  canvas.reveal(...[current.parent, current].filter(Boolean).map((spot) => spot.element));
}

// The whole tree, as lines that are thicker where there were more visits.
function outlineOf(list) {
  const spots = layOut(withChildren(list)[0], (node) => node.children);
  const columns = Math.max(...spots.map((spot) => spot.column)) + 1;
  const rows = Math.max(3, ...spots.map((spot) => spot.row));
  const most = Math.max(1, ...list.map((node) => node.visits ?? 0));
  const place = (spot) => `${(260 * (spot.column + 0.5)) / columns} ${4 + (82 * spot.row) / rows}`;
  const line = (spot) => {
    const kind = spot.item.is_active ? "ttt-active" : "";
    const width = (kind ? 1.5 : 0.6) + (2.5 * spot.item.visits) / most;
    return make("path", { class: kind, "stroke-width": width, d: `M${place(spot.parent)}L${place(spot)}` });
  };
  const lines = spots.slice(1).sort((a, b) => a.item.is_active - b.item.is_active).map(line);
  const label = "An outline of the whole tree";
  return make("svg", { class: "ttt-outline", viewBox: "0 0 260 90", role: "img", "aria-label": label }, ...lines);
}

function tableOf({ caption, heads, rows, marked, note }) {
  const row = (texts, index) =>
    make("tr", index === marked ? { "aria-current": "true" } : {}, ...texts.map((text) => make("td", {}, text)));
  const head = make("tr", {}, ...heads.map((text) => make("th", { scope: "col" }, text)));
  return [make("table", {}, make("caption", {}, caption), head, ...rows.map(row)), make("p", { class: "ttt-note" }, note)];
}

function endOf({ board, last, caption }) {
  const picture = smallBoard(board, { shaded: last });
  picture.classList.add("ttt-medium");
  return [make("b", {}, caption), picture];
}

function buildGrowth(root, send) {
  root.classList.add("ttt-stepper", "ttt-growth");
  const canvas = treeCanvas("The search tree. The left and right arrow keys step through it.");
  ownKeys(canvas.node).tabIndex = 0;
  const back = button("◀ Back", () => send("back"), CLICKER.back);
  const next = button("Next ▶", () => send("next"), { class: "ttt-button ttt-primary", ...CLICKER.next });
  const skips = [1, 10, 100].map((by) => button(by === 1 ? "+1 simulation" : `+${by}`, () => send("skip", { by })));
  const fault = button("Go to the first surprise", () => send("surprise"));
  const slider = ownKeys(make("input", { type: "range", min: 0, "aria-label": "Simulations done" }));
  const counter = make("span", { class: "ttt-note" });
  const phases = make("ol", { class: "ttt-row ttt-phases", "aria-label": "Phases" });
  const [comment, surprise] = [make("span"), make("b", { class: "ttt-surprise" })];
  const pane = make("div", { class: "ttt-stack ttt-tight ttt-growth-pane" });
  const key = make("p", { class: "ttt-note" });
  const verdict = make("p", { class: "ttt-verdict" });
  const ending = make("pre", { class: "ttt-error" });

  const go = (done) => send("go", { done });
  slider.addEventListener("change", () => go(Number(slider.value)));
  onKeys(root, {
    ArrowLeft: () => send("back"),
    ArrowRight: () => send("next"),
    Home: () => go(0),
    End: () => go(Number(slider.max)),
  });
  root.append(
    make("div", { class: "ttt-row" }, back, next, ...skips, button("Restart", () => go(0)), slider, fault),
    make("div", { class: "ttt-row" }, phases, counter),
    make("p", { role: "status", class: "ttt-comment" }, comment, " ", surprise),
    make("div", { class: "ttt-split" }, canvas.node, pane),
    verdict,
    key,
    ending,
  );

  return (state) => {
    const phase = (name) => make("li", name === state.phase ? { "aria-current": "step" } : {}, name);
    phases.replaceChildren(...state.phases.map(phase));
    say(counter, `Simulation ${state.number} of ${state.last}`);
    say(comment, state.text);
    say(surprise, state.surprise);
    say(verdict, state.favourites);
    say(ending, state.ending);
    const folded = state.is_folded ? " Boards are drawn only for the path, and for the busiest children of its nodes." : "";
    say(key, `Under a board: points / visits, for the side that played there. A win is 1 point, and a draw a half.${folded}`);
    const size = state.outline.length;
    pane.replaceChildren(
      make("b", {}, `The whole tree: ${size} ${size === 1 ? "node" : "nodes"}`),
      outlineOf(state.outline),
      ...(state.table ? tableOf(state.table) : []),
      ...(state.end ? endOf(state.end) : []),
    );
    drawBoards(canvas, state);
    slider.max = state.last;
    slider.value = state.done;
    fault.hidden = !state.has_surprise;
    enable(back, state.number > 0);
    for (const each of [next, ...skips]) enable(each, state.done < state.last);
  };
}
