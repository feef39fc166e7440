// Pointing at a shape marks the line that drew it. Pointing at a line outlines what it drew.
// A shape is {call, places, outline, is_filled, weight, axes}, as shapes.py sends it.

const NEAR = 5; // pixels from a line that count as on it
const REST_MS = 150;
const MOST_AXES = 12;

function pathOf({ outline, is_filled }) {
  const path = new Path2D();
  for (const [x, y] of outline) path.lineTo(x, y);
  if (outline.length === 1) path.lineTo(outline[0][0] + 0.1, outline[0][1]);
  if (is_filled || outline.length > 2) path.closePath();
  return path;
}

export class Pointer {
  shapes = [];
  place = null; // the line that is pointed at
  spot = null; // or the place in the picture

  constructor(canvas, label, code) {
    Object.assign(this, { canvas, label, code, pen: canvas.getContext("2d") });
    code.onpoint = (place) => this.point({ place, spot: null });
    canvas.onpointermove = (event) => this.point({ place: null, spot: [event.offsetX, event.offsetY] });
    canvas.onpointerleave = () => this.point({ spot: null });
  }

  isFor(picture) {
    return this.picture === picture;
  }

  set(shapes, picture, size) {
    Object.assign(this, { picture, size, shapes: shapes.map((shape) => ({ ...shape, path: pathOf(shape) })) });
    this.point({});
  }

  enable(isOn) {
    if (isOn !== this.isOn) this.point({ isOn });
  }

  markLines(places, scrolls) {
    this.code.mark("caller", places, false);
    this.code.mark("pointed", places.slice(-1), scrolls);
  }

  point(changes) {
    Object.assign(this, changes);
    const { canvas, pen } = this;
    const zoom = canvas.clientWidth / (this.size?.[0] ?? 1);
    Object.assign(canvas, { width: canvas.clientWidth * devicePixelRatio, height: canvas.clientHeight * devicePixelRatio });
    pen.lineCap = pen.lineJoin = "round";
    const found = this.isOn ? this.find(zoom) : [];
    clearTimeout(this.scrolling);
    if (this.spot && found.length) {
      this.markLines(found[0].places, false);
      // Only when the mouse rests, since it may be crossing this shape on its way to the code.
      this.scrolling = setTimeout(() => this.markLines(found[0].places, true), REST_MS);
    } else if (this.place || !this.isOn) this.markLines(found.length ? [this.place] : [], false);
    this.label.hidden = !found.length;
    this.label.textContent = found.length > 1 ? `${found[0].call} and ${found.length - 1} more` : found[0]?.call;
    this.label.classList.toggle("low", (this.spot?.[1] ?? found[0]?.outline[0]?.[1] * zoom) < 70);
    pen.scale(zoom * devicePixelRatio, zoom * devicePixelRatio);
    for (const [colour, width] of [["#221b3a", 7], ["#ffd23e", 3]]) {
      pen.strokeStyle = colour;
      for (const shape of found) {
        pen.lineWidth = width / zoom;
        pen.stroke(shape.path);
      }
    }
    const axes = new Map(found.filter((shape) => shape.axes).map((shape) => [String(shape.axes), shape.axes]));
    for (const each of [...axes.values()].slice(0, MOST_AXES)) this.drawAxes(each, (zoom * 16) / parseFloat(getComputedStyle(document.body).fontSize));
  }

  find(zoom) {
    if (this.place) return this.shapes.filter(({ places }) => places.some((each) => String(each) === String(this.place)));
    if (!this.spot) return [];
    const [x, y] = this.spot.map((far) => far / zoom);
    const top = this.shapes.findLast(({ path, is_filled, weight, only_by_line }) => {
      if (only_by_line) return false;
      this.pen.lineWidth = weight + (is_filled ? 0 : (2 * NEAR) / zoom);
      return (is_filled && this.pen.isPointInPath(path, x, y)) || this.pen.isPointInStroke(path, x, y);
    });
    return top ? [top] : [];
  }

  // Where translate(), rotate() and scale() have put (0, 0), and which way x and y now go.
  drawAxes([origin, ...tips], zoom) {
    const { pen } = this;
    const write = (words, x, y, colour) => {
      Object.assign(pen, { font: `bold ${20 / zoom}px system-ui`, textAlign: "center", textBaseline: "middle" });
      Object.assign(pen, { strokeStyle: "#221b3a", fillStyle: colour, lineWidth: 5 / zoom });
      pen.strokeText(words, x, y);
      pen.fillText(words, x, y);
    };
    tips.forEach(([x, y], index) => {
      const colour = ["#ffa4bc", "#42d680", "#a4eaf6"][index];
      const angle = Math.atan2(y - origin[1], x - origin[0]);
      const from = (turn, far) => [x + (far * Math.cos(angle + turn)) / zoom, y + (far * Math.sin(angle + turn)) / zoom];
      const arrow = new Path2D();
      for (const corner of [origin, [x, y], from(2.6, 12), [x, y], from(-2.6, 12)]) arrow.lineTo(...corner);
      for (const [strokeStyle, width] of [["#221b3a", 8], [colour, 4]]) {
        Object.assign(pen, { strokeStyle, lineWidth: width / zoom }).stroke(arrow);
      }
      write("xyz"[index], ...from(0, 15), colour);
    });
    write(tips[2] ? "(0, 0, 0)" : "(0, 0)", origin[0] - 16 * tips.length / zoom, origin[1] - 16 / zoom, "#fff6e2");
  }
}
