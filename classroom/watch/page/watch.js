// The page decides which frame to show, and asks for it. recording.py does the rest.

import { Code } from "./code.js";
import { Input } from "./input.js";
import { make } from "./make.js";
import { Pointer } from "./pointer.js";
import { Variables } from "./variables.js";

const $ = (id) => document.getElementById(id);
const colour = (name) => getComputedStyle(document.body).getPropertyValue(name);

const IDLE_MS = 40; // between questions while nothing happens, so that a save is seen at once
const SHAPES_AFTER_MS = 150; // of stillness, before we ask for the shapes
const FILL_AFTER_MS = 600; // and before the timeline's other pictures are made
const PANELS_MS = 100; // between updates of the panels, while it plays
const QUICK_RATE = 50; // frames a second, at which nobody notices a picture that is one frame late
const KEY_ROWS = 4;

let state = { length: 1, end: 1, rate: 60, known: {} }; // the last answer
let wanted = 0; // the frame that the user is at; 0 asks for the one that was shown last
let shown = null; // which picture is on the screen
let playing = true;
let goesOnAfterSave = false; // a crash stopped it, and the user has not moved since
let touchedAt = 0;
let panelsAt = 0;
let keys = [];
let notice = "";
let isJustSaved = false;
let wake = () => {};
const orders = []; // each is sent before the next question

const input = new Input($("picture"), () => playing);
const variables = new Variables($("variables"));
const code = new Code($("files"), $("code"), (tweak) => {
  const last = orders.at(-1)?.values ?? {};
  if (["name", "line", "column"].every((part) => last[part] === tweak[part])) orders.pop();
  order("tweak", tweak);
});
const pointer = new Pointer($("marks"), $("call"), code);

async function ask(verb, values) {
  const answer = await fetch(verb, { method: "POST", body: JSON.stringify(values) });
  if (!answer.ok) throw new RangeError(await answer.text());
  return new Uint8Array(await answer.arrayBuffer());
}

function order(verb, values = {}, words = "") {
  orders.push({ verb, values, words });
  touch();
}

function touch() {
  touchedAt = performance.now();
  wake();
}

function rest(milliseconds) {
  return new Promise((done) => {
    wake = done;
    setTimeout(done, milliseconds);
  });
}

function setPlaying(value) {
  playing = value;
  goesOnAfterSave = isJustSaved = false;
  if (playing) {
    notice = "";
    document.activeElement.blur(); // or Space would press this button again
    for (const menu of document.querySelectorAll("#controls details")) menu.open = false;
  }
  showControls();
  touch();
}

function goTo(frame) {
  wanted = Math.max(1, frame);
  setPlaying(false);
}

const here = () => Math.min(wanted, state.end);

function startAgain(seed) {
  order("restart", { seed });
  wanted = 1;
  setPlaying(true);
}

// One answer is three lines of JSON, and then perhaps a JPEG.
function unpack(bytes) {
  const parts = [];
  let start = 0;
  while (parts.length < 3) {
    const end = bytes.indexOf(10, start);
    parts.push(new TextDecoder().decode(bytes.subarray(start, end)));
    start = end + 1;
  }
  return [...parts, bytes.subarray(start)];
}

async function sendOrders() {
  while (orders.length) {
    const { verb, values, words } = orders.shift();
    showBusy(words);
    try {
      notice = new TextDecoder().decode(await ask(verb, values));
      if (verb.startsWith("save")) $("keep").open = false;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      notice = error.message;
    }
  }
}

// What the server should do beside showing the frame.
function extraWork(advances) {
  const still = performance.now() - touchedAt;
  if (playing) return advances && state.rate >= QUICK_RATE ? "ahead" : "";
  if (!pointer.isFor(shown)) return still < SHAPES_AFTER_MS ? "" : "shapes";
  return still < FILL_AFTER_MS ? "" : "fill";
}

async function askForAFrame(advances) {
  if (advances) wanted += 1;
  const isNew = advances || wanted > state.length;
  const asked = wanted;
  const slow = setTimeout(() => showBusy(shown ? "Your sketch is busy…" : "Starting your sketch…"), 500);
  const bytes = await ask("show", {
    frame: wanted,
    live: isNew ? input.take() : null,
    extra: extraWork(advances),
    known: { ...state.known, picture: shown },
  }).finally(() => clearTimeout(slow));
  const [header, now, before, picture] = unpack(bytes);
  const old = state;
  state = JSON.parse(header);
  if (wanted === asked) wanted = state.wanted;
  if (state.known.code !== old.known.code) afterAChange(old);
  if (state.keys) keys = state.keys;
  if (state.saves > old.saves) [notice, isJustSaved] = ["", true];
  if (state.notice) notice = state.notice;
  if (playing && state.stop && !state.is_unreadable) {
    setPlaying(false);
    goesOnAfterSave = Boolean(state.problem);
  }
  if (playing && state.is_static && picture.length) setPlaying(false); // it has only one picture
  if (picture.length) {
    showPicture(picture, state.picture);
    variables.set(now, before);
  }
  if (state.shapes) pointer.set(state.shapes, state.picture, state.size);
  showPanels();
}

function afterAChange(old) {
  code.show(state.files, state.tweaks, orders.some(({ verb }) => verb === "tweak"));
  document.title = `${Object.keys(state.files)[0]} - watch`;
  $("seed").value = state.seed;
  $("keep").hidden = state.is_confined;
  $("keep-numbers").hidden = state.is_confined;
  $("tweaked").hidden = !state.tweaks.length;
  $("keep-numbers").textContent = state.tweaks.length > 1 ? "Keep these numbers" : "Keep this number";
  if (!old.known.code && state.wanted > 1) setPlaying(false); // the page was loaded again
}

async function showPicture(bytes, name) {
  shown = name;
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = $("picture");
  if (shown === name || playing) {
    if (canvas.width !== picture.width || canvas.height !== picture.height) {
      Object.assign(canvas, { width: picture.width, height: picture.height });
      fit();
    }
    canvas.getContext("2d", { alpha: false }).drawImage(picture, 0, 0);
    canvas.dataset.frame = name.split(" ")[1];
  }
  picture.close();
}

function fit() {
  const { width, height } = $("picture");
  const zoom = Math.min($("stage").clientWidth / width, $("stage").clientHeight / height);
  const exact = zoom >= 1 && zoom < 1.15 ? 1 : zoom; // a picture at its own size is sharper
  Object.assign($("frame").style, { width: `${width * exact}px`, height: `${height * exact}px` });
}

function showBusy(words) {
  $("busy").hidden = !words;
  $("busy").textContent = words;
}

function showControls() {
  document.body.classList.toggle("paused", !playing);
  $("play").textContent = playing ? "Pause" : "Play";
  $("where").textContent = `frame ${Math.max(1, here())}`;
  Object.assign($("timeline"), { max: state.length, value: here() });
}

function showPanels() {
  pointer.enable(!playing && pointer.isFor(shown));
  if (playing && performance.now() - panelsAt < PANELS_MS) return;
  panelsAt = performance.now();
  const isSlow = state.progress !== null && state.waited > 0.3;
  showBusy(isSlow ? `Replaying: frame ${state.progress} of ${here()}` : "");
  showControls();
  showKeys();
  variables.show();
  showPrinted(state.printed);
  showProblem(state.problem);
  setText($("hint"), notice || state.stop || hint());
  $("hint").className = notice ? "notice" : "";
}

function showProblem(problem) {
  const frame = state.is_unreadable || state.end <= 1 ? "" : `, in frame ${state.end}`;
  const words = problem ? (problem.place ? `Line ${problem.place[1]}${frame}: ` : "") + problem.words : "";
  const box = $("problem");
  if (box.dataset.words !== words) {
    box.replaceChildren(...words.split("`").map((part, index) => make(index % 2 ? "code" : "span", "", part)));
    Object.assign(box, { hidden: !problem }).dataset.words = words;
  }
  code.markProblem(problem);
}

function hint() {
  if (isJustSaved) return "This is your new code, played with the same keys.";
  if (playing && wanted < state.length) return "These are your earlier keys. Press a key, or click, to take over.";
  if (playing) return "Pause (F8) to look inside and to go back.";
  return "Point at a shape or a line, drag a number, or edit your file and save it.";
}

function setText(element, words) {
  if (element.textContent !== words) element.textContent = words; // a screen reader would repeat it
}

function showPrinted(lines) {
  const panel = $("printed");
  if (panel.dataset.lines === JSON.stringify(lines)) return;
  panel.dataset.lines = JSON.stringify(lines);
  panel.hidden = !lines.length;
  panel.replaceChildren(
    ...lines.map(([frame, words]) => {
      const [row, button] = [make("div", "", words), make("button", "", `frame ${frame}`)];
      Object.assign(button, { onclick: () => goTo(frame), title: "Go to this frame", tabIndex: -1 });
      row.prepend(button);
      return row;
    }),
  );
  panel.scrollTop = panel.scrollHeight;
}

// Each key has a row of bars. If there are many keys, some share a row.
function showKeys() {
  const canvas = $("keys");
  const [wide, high] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  Object.assign(canvas, { width: wide, height: high });
  const pen = canvas.getContext("2d");
  const x = (frame) => ((frame - 1) / Math.max(1, state.length - 1)) * wide;
  if ($("keep").open) {
    pen.fillStyle = colour("--dusk");
    pen.fillRect(x($("first").value), 0, x($("last").value) - x($("first").value), high);
  }
  const names = [...new Set(keys.map(([name]) => name))];
  const row = high / Math.min(KEY_ROWS, Math.max(2, names.length));
  pen.font = `bold ${0.85 * row}px system-ui`;
  pen.textBaseline = "middle";
  const labelled = {}; // in each row, where the last label ends
  for (const [name, first, last] of keys) {
    const index = names.indexOf(name) % KEY_ROWS;
    const [left, right] = [x(first), Math.max(x(first) + 3, x(last ?? state.length))];
    pen.fillStyle = colour(["--gold", "--ice", "--green", "--pink"][index]);
    pen.fillRect(left, index * row + 1, right - left, row - 2);
    const room = pen.measureText(name).width + 6;
    if (right - left > room) pen.fillStyle = colour("--ink");
    const start = right - left > room ? left : left - room;
    if (start >= (labelled[index] ?? 0)) pen.fillText(name, start + 3, (index + 0.5) * row + 1);
    labelled[index] = right;
  }
  pen.fillStyle = colour("--cream");
  pen.fillRect(Math.min(x(here()), wide - 2), 0, 2, high);
}

async function loop() {
  let due = performance.now(); // of the next frame
  for (;;) {
    await sendOrders();
    const isThere = state.progress === null && !state.stop;
    if (goesOnAfterSave && isThere) setPlaying(true);
    const advances = playing && isThere && performance.now() >= due - 2;
    if (advances) due = Math.max(due + 1000 / state.rate, performance.now() - 30);
    const touched = touchedAt;
    await askForAFrame(advances);
    if (state.progress !== null || state.is_filling || touched !== touchedAt) continue;
    const wait = playing && !state.stop ? due - performance.now() : IDLE_MS;
    if (wait > 2) await rest(Math.min(wait - 1, IDLE_MS));
  }
}

const step = (frames) => goTo(Math.min(here() + frames, state.length + 1));
const SHORTCUTS = { F7: () => step(-1), F8: () => setPlaying(!playing), F9: () => step(1) };
addEventListener("keydown", (event) => {
  if (!SHORTCUTS[event.key]) return;
  event.preventDefault();
  if (!event.repeat || event.key !== "F8") SHORTCUTS[event.key]();
});
$("back").onclick = SHORTCUTS.F7;
$("play").onclick = SHORTCUTS.F8;
$("forward").onclick = SHORTCUTS.F9;
$("timeline").onpointerdown = () => setPlaying(false);
$("timeline").oninput = () => goTo(Number($("timeline").value));
$("same").onclick = () => startAgain(Number($("seed").value));
$("other").onclick = () => startAgain(Math.floor(Math.random() * 10000));
$("again").ontoggle = () => $("again").open && setPlaying(false);
$("keep").ontoggle = () => {
  document.body.classList.toggle("saving", $("keep").open);
  if (!$("keep").open) return;
  setPlaying(false);
  $("first").value = Math.max(1, here() - 5 * Math.round(state.rate));
  $("last").value = here();
};
$("save-picture").onclick = () => order("save_picture", { frame: here() }, "Saving the picture…");
$("save-gif").onclick = () =>
  order("save_gif", { first: Number($("first").value), last: Number($("last").value) }, "Making the GIF…");
$("save-test").onclick = () =>
  order("save_test", { frame: here(), picked: variables.picked() }, "Writing the test…");
for (const verb of ["keep", "undo"]) {
  $(`${verb}-numbers`).onclick = () => {
    order(`${verb}_numbers`);
    if (!playing) $("play").focus(); // this button is about to go
  };
}
new ResizeObserver(fit).observe($("stage"));

loop().catch((error) => {
  const isGone = error instanceof TypeError && /fetch|network|load failed/i.test(error.message);
  showBusy(isGone ? "The command has stopped. Run it again to go on." : error.message);
  console.error(error);
});
