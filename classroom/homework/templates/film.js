// A browser cannot pause an animated WebP, so this paints its frames on a canvas, one at a time.
class Film {
  constructor(base64, canvas, onFrame = () => {}) {
    Object.assign(this, { canvas, onFrame, frames: [], shown: -1, wanted: 0, work: Promise.resolve() });
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const number = (at) => bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);
    for (let at = 12; at < bytes.length; at += 8 + number(at + 4) + (number(at + 4) % 2)) {
      const kind = String.fromCharCode(...bytes.subarray(at, at + 4));
      if (kind !== "ANMF") continue;
      // A frame holds the part that has changed. With a head of its own, that is a still WebP.
      const body = bytes.subarray(at + 24, at + 8 + number(at + 4));
      const head = bytes.slice(0, 30);
      new DataView(head.buffer).setUint32(4, 22 + body.length, true);
      head[20] &= ~2; // it is not animated
      head.set(bytes.subarray(at + 14, at + 20), 24); // its width and height
      const place = [2 * number(at + 8), 2 * number(at + 11)];
      this.frames.push({ file: new Blob([head, body]), place, time: number(at + 20) });
    }
    if (!this.frames.length) this.frames = [{ file: new Blob([bytes]), place: [0, 0], time: 1000 }];
  }

  // Each frame is painted over the one before, so going back begins again from the first.
  show(index) {
    this.wanted = index;
    return (this.work = this.work.then(async () => {
      while (this.shown !== this.wanted) {
        const next = this.shown < this.wanted ? this.shown + 1 : 0;
        const { file, place } = this.frames[next], picture = await createImageBitmap(file);
        if (this.shown < 0) [this.canvas.width, this.canvas.height] = [picture.width, picture.height];
        this.canvas.getContext("2d").drawImage(picture, place[0], place[1]);
        picture.close();
        this.shown = next;
      }
      this.onFrame(this.shown);
    }));
  }

  play() {
    this.pause();
    this.timer = setTimeout(() => {
      if (this.shown === this.wanted) this.show((this.shown + 1) % this.frames.length);
      this.play();
    }, this.frames[this.wanted].time);
  }

  pause() {
    clearTimeout(this.timer);
  }
}

// With no script, the page still has a film that moves.
function startFilms() {
  for (const box of document.querySelectorAll(".player")) {
    const [image, canvas, controls] = box.children, [button, slider] = controls.children;
    const film = new Film(image.src.split(",")[1], canvas, () => (box.isConnected ? (slider.value = film.wanted) : film.pause()));
    const setMoving = (isMoving) => {
      isMoving ? film.play() : film.pause();
      button.textContent = isMoving ? "Pause" : "Play";
      button.onclick = () => setMoving(!isMoving);
    };
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    slider.max = film.frames.length - 1;
    slider.oninput = () => (setMoving(false), film.show(Number(slider.value)));
    film.show(isCalm ? film.frames.length >> 1 : 0).then(() => {
      image.remove();
      canvas.hidden = false;
      controls.hidden = film.frames.length === 1;
      setMoving(!isCalm);
    });
  }
}
addEventListener("DOMContentLoaded", startFilms);
