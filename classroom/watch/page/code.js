// The student's code, with numbers that can be dragged and lines that can be marked.

import { make } from "./make.js";

const KEYWORDS =
  "and as assert async await break class continue def del elif else except False finally for from " +
  "global if import in is lambda None nonlocal not or pass raise return True try while with yield";
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>#.*)`,
    String.raw`(?<string>"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*')`,
    String.raw`(?<keyword>\b(?:${KEYWORDS.replaceAll(" ", "|")})\b)`,
    String.raw`(?<number>(?:(?<=[(\[,=:<>*/] *)-)?(?<![\p{L}\p{N}_.]|\d[eE][-+])(?:\d+\.?\d*|\.\d+)(?![\p{L}\p{N}_.]))`,
  ].join("|"),
  "gu",
);
const PIXELS_A_STEP = 3;

export class Code {
  files = {}; // each one's text, by its name
  rows = {}; // and its lines on the page
  onpoint = () => {};

  constructor(tabs, panel, ontweak) {
    Object.assign(this, { tabs, panel, ontweak });
    const point = (event) => {
      const row = event.target.closest(".line");
      if (!this.dragged) this.onpoint(row && [this.name, Number(row.dataset.line)]);
    };
    panel.onpointerover = point;
    panel.addEventListener("focusin", point);
    panel.onpointerleave = () => this.dragged || this.onpoint(null);
    panel.onkeydown = (event) => this.moveFocus(event);
  }

  show(files, tweaks, isTweakOnItsWay) {
    for (const [name, text] of Object.entries(files)) {
      if (this.files[name] !== text) this.rows[name] = this.linesOf(name, text);
    }
    const changed = Object.keys(files).find((name) => this.files[name] !== files[name]);
    const oldLines = this.files[changed]?.split("\n");
    this.files = files;
    this.tabs.replaceChildren(
      ...Object.keys(files).map((name) => Object.assign(make("button", "", name), { onclick: () => this.open(name) })),
    );
    this.open(changed ?? this.name);
    if (oldLines) this.markEdits(changed, oldLines);
    for (const number of Object.values(this.rows).flat().flatMap((row) => [...row.querySelectorAll(".number")])) {
      const tweak = tweaks.find((each) => number.dataset.place === String(each.slice(0, 3)));
      if (number !== this.dragged && !isTweakOnItsWay) this.setNumber(number, tweak?.[3] ?? number.dataset.written);
    }
  }

  markEdits(name, oldLines) {
    const isNew = (line) => line.trim() && !oldLines.includes(line);
    const places = this.files[name].split("\n").flatMap((line, index) => (isNew(line) ? [[name, index + 1]] : []));
    this.mark("edited", places, true);
  }

  open(name) {
    if (this.panel.firstChild !== this.rows[name][0]) {
      const top = name === this.name ? this.panel.scrollTop : 0;
      this.panel.replaceChildren(...this.rows[name]);
      this.panel.scrollTop = top;
    }
    this.name = name;
    for (const tab of this.tabs.children) tab.ariaPressed = tab.textContent === name;
  }

  linesOf(name, text) {
    const rows = [];
    const newRow = () => {
      rows.push(Object.assign(make("div", "line"), { tabIndex: rows.length ? -1 : 0 }));
      rows.at(-1).dataset.line = rows.length;
    };
    const add = (words, kind = "") =>
      words.split("\n").forEach((part, index) => {
        if (index) newRow();
        const span = make("span", kind, part);
        if (kind === "number") this.makeDraggable(span, [name, rows.length, [...rows.at(-1).textContent].length]);
        if (part) rows.at(-1).append(span);
      });
    newRow();
    let done = 0;
    for (const token of text.matchAll(TOKEN)) {
      add(text.slice(done, token.index));
      add(token[0], Object.keys(token.groups).find((kind) => token.groups[kind]));
      done = token.index + token[0].length;
    }
    add(text.slice(done).trimEnd());
    return rows;
  }

  makeDraggable(number, place) {
    const written = number.textContent;
    const decimals = written.includes(".") ? Math.max(1, written.split(".")[1].length) : 0;
    const change = (from, steps) => {
      const value = (Number(from) + steps / 10 ** decimals).toFixed(decimals);
      if (value === number.textContent) return;
      this.setNumber(number, value);
      this.ontweak({ name: place[0], line: place[1], column: place[2], old: written, new: value });
    };
    Object.assign(number, { role: "spinbutton", tabIndex: -1, title: "Drag this number, or use the up and down keys" });
    Object.assign(number.dataset, { place, written });
    number.onpointerdown = (start) => {
      const from = number.textContent;
      const pixels = Math.abs(from) >= 50 ? 1 : PIXELS_A_STEP;
      this.dragged = number;
      number.setPointerCapture(start.pointerId);
      number.onpointermove = (event) => change(from, Math.round((event.x - start.x) / pixels));
    };
    number.onlostpointercapture = () => (this.dragged = number.onpointermove = null);
    number.onkeydown = (event) => {
      const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!steps) return;
      event.preventDefault();
      event.stopPropagation();
      change(number.textContent, event.shiftKey ? 10 * steps : steps);
    };
  }

  setNumber(number, value) {
    if (number.textContent !== value) number.textContent = value;
    number.ariaValueNow = value;
    number.classList.toggle("tweaked", value !== number.dataset.written);
  }

  // Up and down go from line to line. Right and left go along the numbers in a line.
  moveFocus(event) {
    const row = event.target.closest(".line");
    const stops = [row, ...(row?.querySelectorAll(".number") ?? [])];
    const next = {
      ArrowUp: row?.previousElementSibling,
      ArrowDown: row?.nextElementSibling,
      Escape: row,
      ArrowLeft: stops[stops.indexOf(event.target) - 1],
      ArrowRight: stops[stops.indexOf(event.target) + 1],
    }[event.key];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  // Give these lines this class, take it from all others, and bring the last into view.
  mark(className, places, scrolls) {
    for (const row of Object.values(this.rows).flat()) row.classList.remove(className);
    const known = places.filter(([name, line]) => this.rows[name]?.[line - 1]);
    for (const [name, line] of known) this.rows[name][line - 1].classList.add(className);
    if (!scrolls || !known.length) return;
    const [name, line] = known.at(-1);
    this.open(name);
    const [row, panel] = [this.rows[name][line - 1], this.panel];
    const top = row.offsetTop - panel.scrollTop;
    if (top < 0 || top + row.offsetHeight > panel.clientHeight) panel.scrollTop = row.offsetTop - panel.clientHeight / 2;
  }

  markProblem(problem) {
    const places = problem?.place ? [problem.place] : [];
    const row = problem?.place && this.rows[problem.place[0]]?.[problem.place[1] - 1];
    if (row !== this.wrongRow) this.mark("wrong", places, true);
    this.wrongRow = row;
  }
}
