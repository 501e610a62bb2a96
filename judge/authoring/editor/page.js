// The text of the file is all the state there is. Each act sends it to the judge, which answers
// with the new text, its faults, its rule book and its board.
"use strict";

const $ = (id) => document.getElementById(id);
const HINTS = {
  move: "Click a place to change it. Drag it to move it.",
  add: "Click where the new place is, and then type its name.",
  join: "Click two places to join them, or to part them. Go on clicking to make a chain; click the last again to end it.",
  paint: "Click places, or drag across them. With no kind, it rubs out.",
  army: "Click a place to put an army there, or to take away one of that side's.",
  grid: "Lay a grid. To fit it to a picture, drag from the grid's top left corner to its bottom right.",
  fixed: "Drop in a picture of the map, and drag each space to where it is on it.",
};
const PAINTS = ["#7da566", "#c9a15e", "#6fa8c9", "#9b8570", "#d8c05a", "#b57fb0", "#6fb3a2"];
const earlier = [];
let board = null, picture = null, chosen = null, press = null, isSaved = true, typing = 0;
let queue = Promise.resolve(), waiting = 0;

const tool = () => (board?.is_fixed ? "fixed" : document.querySelector("[name=tool]:checked").value);
const placeCalled = (name) => board?.places.find((place) => place.name === name);

function say(words, isBad = false) {
  $("status").textContent = words;
  $("status").className = isBad ? "bad" : "";
}

// One at a time, so that each act has the text that the last one left.
function act(action) {
  document.body.dataset.waiting = ++waiting;
  queue = queue.then(() => send(action))
    .catch(() => say("The judge does not answer. Copy your text, and start the editor again.", true))
    .finally(() => { document.body.dataset.waiting = --waiting; });
  return queue;
}

async function send(action) {
  const text = $("text").value;
  const page = await (await fetch("act", { method: "POST", body: JSON.stringify({ text, action }) })).json();
  if (page.refusal) {
    draw();
    return say(page.refusal, true);
  }
  if (page.text !== text) {
    if (action.do !== "open") earlier.push(text);
    const top = $("text").scrollTop;
    $("text").value = page.text;
    $("text").scrollTop = top;
  }
  show(page);
}

function show(page) {
  isSaved = page.is_saved && page.text === $("text").value;
  say(!page.text ? "Start from a recipe, or drop in a picture." : isSaved ? "Saved." : "Not saved yet.");
  $("file").textContent = document.title = page.file;
  if ($("recipe").length === 1) page.recipes.forEach((name) => $("recipe").add(new Option(name)));
  $("faults").replaceChildren(...page.faults.map(faultItem));
  $("book").innerHTML = page.book; // The judge has escaped all that came from the file.
  if (page.board) ({ board, picture } = page);
  if (board) {
    const isNew = $("side").length < 2;
    fill($("place").elements.owner, "nobody", Object.keys(board.sides));
    fill($("side"), "neutral", Object.keys(board.sides));
    if (isNew && $("side").length > 1) $("side").selectedIndex = 1;
    $("kinds").replaceChildren(...(board.kinds ?? []).map((kind) => new Option(kind)));
  }
  draw();
}

function fill(select, none, names) {
  const value = select.value;
  select.replaceChildren(new Option(none, ""), ...names.map((name) => new Option(name)));
  select.value = names.includes(value) ? value : "";
}

function faultItem(fault) {
  const item = document.createElement("li");
  item.textContent = fault;
  item.onclick = () => {
    const number = Number(/^(?:not valid.*?)?line (\d+)/.exec(fault)?.[1] ?? 1), text = $("text");
    const lines = text.value.split("\n"), start = lines.slice(0, number - 1).join("\n").length + (number > 1);
    text.focus();
    text.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
    text.scrollTop = ((number - 4) * text.scrollHeight) / lines.length;
  };
  return item;
}

function shape(tag, attributes, words = "") {
  const element = document.createElementNS($("map").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = words;
  $("map").append(element);
}

function draw() {
  document.querySelectorAll(".own").forEach((each) => { each.hidden = Boolean(board?.is_fixed); });
  document.querySelectorAll("[data-tool]").forEach((each) => {
    each.hidden = each.id === "place" ? !(placeCalled(chosen) && ["move", "add"].includes(tool())) : each.dataset.tool !== tool();
  });
  $("hint").textContent = HINTS[tool()];
  if (!board) return;
  const { width, height, radius } = board;
  $("map").replaceChildren();
  $("map").setAttribute("viewBox", `0 0 ${width} ${height}`);
  shape("rect", { width, height, class: "paper" });
  if (picture) shape("image", { href: `picture?${picture}`, width, height, preserveAspectRatio: "none" });
  board.places.filter((place) => place.ring).forEach(drawPlace);
  for (const [one, other, route] of board.links) {
    const a = placeCalled(one), b = placeCalled(other);
    shape("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: route });
  }
  board.places.filter((place) => !place.ring).forEach(drawPlace);
  const size = Math.min(width / 55, radius * (board.places[0]?.ring ? 0.45 : 1.2));
  for (const place of board.places) {
    const words = place.name + (place.value && place.value !== "1" ? ` (${place.value})` : "");
    shape("text", { x: place.x, y: place.y + (place.ring ? -radius / 3 : radius + size), "font-size": size }, words);
    if (place.kind) shape("text", { x: place.x, y: place.y + (place.ring ? radius * 0.65 : radius + 2 * size), "font-size": size * 0.8 }, place.kind);
    (place.armies ?? []).forEach((side, n) => shape("rect", {
      x: place.x - radius * (0.4 - 0.2 * n), y: place.y - radius * (0.2 - 0.1 * n), width: radius * 0.7, height: radius * 0.45,
      fill: board.sides[side] ?? "#ddd", class: "army",
    }));
  }
  const place = placeCalled(chosen), fields = $("place").elements;
  for (const key of place ? ["name", "owner", "value", "kind"] : []) {
    if (document.activeElement !== fields[key]) fields[key].value = place[key] ?? "";
  }
}

function drawPlace(place) {
  const paint = place.kind ? PAINTS[board.kinds.indexOf(place.kind) % PAINTS.length] : place.ring ? "transparent" : "#fff";
  const common = { fill: board.sides[place.owner] ?? paint, class: place.name === chosen ? "place chosen" : "place", "data-name": place.name };
  if (place.ring) shape("polygon", { points: place.ring.join(" "), ...common });
  else shape("circle", { cx: place.x, cy: place.y, r: board.radius, ...common });
}

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform($("map").getScreenCTM().inverse());
  const inside = (value, most) => Math.round(Math.max(0, Math.min(most, value)));
  return { x: inside(x, board.width), y: inside(y, board.height) };
}

$("map").onpointerdown = (event) => {
  if (!board) return;
  event.preventDefault();
  document.activeElement.blur();
  const name = event.target.dataset.name;
  press = { name, start: pointOf(event), screen: [event.clientX, event.clientY], painted: new Set(name ? [name] : []) };
};

$("map").onpointermove = (event) => {
  if (!press) return;
  press.isDrag ||= Math.hypot(event.clientX - press.screen[0], event.clientY - press.screen[1]) > 4;
  const place = placeCalled(press.name), name = event.target.dataset.name;
  if (tool() === "paint" && name) {
    press.painted.add(name);
    event.target.classList.add("chosen");
  } else if (press.isDrag && place && !place.ring && ["move", "add", "fixed"].includes(tool())) {
    Object.assign(place, pointOf(event));
    press.hasMoved = true;
    draw();
  }
};

window.onpointerup = async (event) => {
  if (!press) return;
  const { name, start, isDrag, hasMoved, painted } = press, end = pointOf(event), last = chosen;
  press = null;
  chosen = ["move", "add", "fixed"].includes(tool()) || (tool() === "join" && name !== last) ? name : null;
  if (hasMoved) act({ do: "move", name, ...end });
  else if (tool() === "paint") act({ do: "paint", names: [...painted], kind: $("brush").value });
  else if (tool() === "grid" && isDrag) layGrid([start.x, start.y, end.x, end.y]);
  else if (tool() === "army" && name) act({ do: "army", name, side: $("side").value, called: $("army").value }).then(() => { $("army").value = ""; });
  else if (tool() === "join" && name && last && name !== last) act({ do: "join", name: last, other: name, route: $("route").value });
  else if (tool() === "add" && !isDrag) {
    let number = board.places.length + 1;
    while (placeCalled(`Place ${number}`)) number += 1;
    if (!name) await act({ do: "add", name: (chosen = `Place ${number}`), ...end });
    draw();
    return $("place").elements.name.select();
  }
  draw();
};

function layGrid(corners) {
  act({ do: "grid", ...Object.fromEntries(new FormData($("grid"))), corners });
}

async function takePicture(file) {
  if (!file) return;
  const reader = new FileReader();
  reader.onload = () => act({ do: "picture", name: file.name, data: reader.result.split(",")[1] });
  reader.readAsDataURL(file);
}

$("place").onchange = ({ target }) => {
  const name = chosen, value = target.value.trim();
  act({ do: "set", name, key: target.name, value }).then(() => {
    if (target.name === "name" && chosen === name && placeCalled(value)) chosen = value;
    draw();
  });
};
$("place").onkeydown = (event) => { if (event.key === "Enter") event.target.blur(); };
$("place").onsubmit = () => false;
$("grid").onsubmit = () => { layGrid(null); return false; };
$("remove").onclick = () => act({ do: "remove", name: chosen });
$("clear").onclick = () => act({ do: "clear" });
$("tools").onchange = () => { chosen = null; draw(); };
$("save").onclick = () => act({ do: "save" });
$("undo").onclick = () => { if (earlier.length) { $("text").value = earlier.pop(); act({ do: "check" }); } };
$("recipe").onchange = ({ target }) => { act({ do: "recipe", name: target.value }); target.value = ""; };
$("picture").onchange = ({ target }) => { takePicture(target.files[0]); target.value = ""; };
$("text").oninput = () => {
  isSaved = false;
  clearTimeout(typing);
  typing = setTimeout(() => act({ do: "check" }), 400);
};
window.ondragover = () => false;
window.ondrop = (event) => { takePicture(event.dataTransfer.files[0]); return !event.dataTransfer.files.length; };
window.onkeydown = (event) => {
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) { event.preventDefault(); act({ do: "save" }); }
};
window.onbeforeunload = () => (isSaved ? null : "Not saved");
act({ do: "open" });
