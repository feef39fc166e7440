// Whatever comes from the sketch is put on the page with textContent, so it stays text.

export const make = (tag, className, textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });
