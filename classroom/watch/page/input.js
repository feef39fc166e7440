// The real keyboard and mouse, as the calls that a test would make: ["press", "left"] and so on.

const NAMES = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", " ": "space",
  Enter: "enter", Tab: "tab", Escape: "escape", Backspace: "backspace", Delete: "delete",
  Shift: "shift", Control: "control", Alt: "alt",
};
const BUTTONS = ["left", "middle", "right"];
const BROWSERS_OWN = /^[rtwln0+=-]$/i; // with Control: load again, a new tab, zoom and so on

export class Input {
  events = [];
  held = new Map(); // the call that is still in force, for each key or button

  constructor(picture, isPlaying) {
    const add = (...event) => isPlaying() && this.events.push(event);
    const down = (code, ...event) => {
      this.held.set(code, event);
      add(...event);
    };
    const up = (code) => {
      const [verb, name] = this.held.get(code) ?? [];
      this.held.delete(code);
      if (verb) add(verb.replace("press", "release"), name);
    };
    const letGo = () => [...this.held.keys()].forEach(up);
    const move = (event) => {
      const box = picture.getBoundingClientRect();
      const zoom = picture.width / box.width;
      if (this.events.at(-1)?.[0] === "move_mouse") this.events.pop();
      add("move_mouse", ...[event.x - box.x, event.y - box.y].map((far) => Math.floor(far * zoom)));
    };

    addEventListener("keydown", (event) => {
      const name = NAMES[event.key] ?? (event.key.length === 1 ? event.key : null);
      // While it is paused the page has the keys, unless nothing on it has the focus.
      const isThePages = !isPlaying() && (name === "tab" || event.target !== document.body);
      if (!name || isThePages || event.metaKey) return;
      if (!(event.ctrlKey && BROWSERS_OWN.test(name))) event.preventDefault();
      if (isPlaying()) event.stopPropagation();
      if (!this.held.has(event.code)) down(event.code, "press", name);
    }, true);
    // macOS tells of no key that comes up while Command is down.
    addEventListener("keyup", (event) => (event.key === "Meta" ? letGo() : up(event.code)));
    addEventListener("blur", letGo);

    const frame = picture.parentElement;
    frame.onpointermove = move;
    frame.onpointerenter = () => window !== top && isPlaying() && focus(); // as in a notebook
    frame.onpointerdown = (event) => {
      if (!isPlaying() || !BUTTONS[event.button]) return;
      frame.setPointerCapture(event.pointerId);
      move(event);
      down("mouse", "press_button", BUTTONS[event.button]);
    };
    frame.onpointerup = frame.onpointercancel = () => up("mouse");
    frame.oncontextmenu = (event) => isPlaying() && event.preventDefault();
    frame.onwheel = (event) => {
      if (!isPlaying() || !event.deltaY) return;
      event.preventDefault();
      add("scroll", Math.sign(event.deltaY));
    };
  }

  // What has happened since the last frame. A key that was only tapped is down for one frame.
  take() {
    const pressed = new Set();
    const ends = this.events.findIndex(([verb, name], index) => {
      if (verb.startsWith("press")) pressed.add(name);
      return (verb.startsWith("release") && pressed.has(name)) || this.events[index - 1]?.[0] === "scroll";
    });
    const events = this.events.splice(0, ends < 0 ? Infinity : ends);
    return { events, held: this.events.length ? null : [...this.held.values()] };
  }
}
