// The sketch's variables. Each is [label, text, the things inside it], as values.py sends it.

import { make } from "./make.js";

export class Variables {
  opened = new Set(); // each is a path of labels, as JSON
  ticked = new Set();

  constructor(panel) {
    this.panel = panel;
  }

  // They are still JSON, because most frames are never looked at.
  set(now, before) {
    Object.assign(this, { now, before, isStale: true });
  }

  picked() {
    return [...this.ticked].map((path) => JSON.parse(path));
  }

  show() {
    if (!this.isStale) return;
    this.isStale = false;
    this.fill(this.panel, JSON.parse(this.now), this.before ? JSON.parse(this.before) : null, []);
  }

  // The rows are used again, so that a click or the focus is not lost while the values change.
  fill(list, things, before, above) {
    while (list.children.length > things.length) list.lastChild.remove();
    const earlier = new Map(before?.map((thing) => [thing[0], thing]));
    things.forEach((thing, index) => {
      const [label, text, inside] = thing;
      const path = JSON.stringify([...above, label]);
      const row = list.children[index] ?? list.appendChild(this.newRow());
      const [tick, name, value, within] = row.children;
      const old = earlier.get(label);
      const isOpen = Boolean(inside) && this.opened.has(path);
      row.dataset.path = path;
      row.classList.toggle("changed", Boolean(before) && JSON.stringify(old) !== JSON.stringify(thing));
      row.classList.toggle("open", isOpen);
      Object.assign(tick, { checked: this.ticked.has(path), disabled: !label, ariaLabel: `Test ${label}` });
      Object.assign(name, { textContent: label.replace(/^\./, ""), disabled: !inside });
      name.ariaExpanded = inside ? isOpen : null;
      value.textContent = old && old[1] !== text ? `${old[1]} → ${text}` : text;
      value.title = value.textContent;
      this.fill(within, isOpen ? inside : [], old?.[2], [...above, label]);
    });
  }

  newRow() {
    const row = make("div", "variable");
    const [tick, name] = [Object.assign(make("input", ""), { type: "checkbox" }), make("button", "name")];
    const toggle = (set) => {
      set.delete(row.dataset.path) || set.add(row.dataset.path);
      this.isStale = true;
      this.show();
    };
    tick.onchange = () => toggle(this.ticked);
    name.onclick = () => toggle(this.opened);
    row.append(tick, name, make("span", "value"), make("div", "within"));
    return row;
  }
}
