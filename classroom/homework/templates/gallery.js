const FILM_SECONDS = 9; // with the pause on its last picture
const MOST_PLAYING = 40; // a browser cannot play a whole wall of films smoothly
const $ = (id) => document.getElementById(id);
const tiles = [...document.querySelectorAll("main a")], viewer = document.querySelector("dialog");
const inSight = new Set(), lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
let isMoving = !lessMotion.matches, isScrolling = false, current = 0;
let slide = null; // the line that shows how much of the large film has been played
let film = null; // the large one, once it has come

function put(picture, tile, kind) {
  const file = `films/${tile.dataset.key}-${kind}.webp`;
  if (picture.getAttribute("src") !== file) picture.src = file;
}

// A page that is opened from a disk may read no file but a script. So the large film is one,
// and calls this. Until then, its still picture is shown.
function showFilm(key, base64) {
  if (film || key !== tiles[current].dataset.key) return;
  const own = (film = new Film(base64, document.createElement("canvas")));
  own.show(0).then(() => own === film && (putLarge(own.canvas), refresh()));
}

function loadFilm() {
  const script = document.createElement("script");
  script.src = `films/${tiles[current].dataset.key}-large.js`;
  script.onload = () => script.remove();
  document.head.append(script);
}

function putLarge(picture) {
  Object.assign(picture, { id: "large", role: "img", ariaLabel: $("name").textContent });
  $("large").replaceWith(picture);
}

// Only what can be seen moves. All else shows its still picture.
function refresh() {
  const plays = isMoving && !isScrolling && !viewer.open;
  const playing = new Set(plays ? [...inSight].slice(-MOST_PLAYING) : []);
  for (const tile of tiles) put(tile.querySelector("img"), tile, playing.has(tile) ? "small" : "still");
  if (!viewer.open || !isMoving) film?.pause();
  else if (film) film.play();
  else loadFilm();
  for (const button of document.querySelectorAll(".motion")) button.textContent = isMoving ? "Pause" : "Play";
}

function show(index, isASlideShow = viewer.classList.contains("show")) {
  current = (index + tiles.length) % tiles.length;
  const tile = tiles[current];
  if (!viewer.open) viewer.showModal();
  viewer.className = isASlideShow ? "show" : "";
  viewer.style.setProperty("--ratio", tile.style.getPropertyValue("--ratio"));
  $("name").textContent = tile.querySelector(".label").textContent;
  film?.pause();
  film = null;
  putLarge(new Image());
  put($("large"), tile, "still");
  $("place").textContent = `${"named" in tile.dataset ? current + 1 : ""} of ${tiles.length}`;
  history.replaceState(null, "", `#${current + 1}`); // so that a student can send a link to theirs
  slide?.cancel();
  const timing = { duration: 1000 * FILM_SECONDS, iterations: isASlideShow ? 1 : Infinity };
  slide = $("time").animate({ scale: ["0 1", "1 1"] }, timing);
  slide.onfinish = () => show(current + 1);
  if (!isMoving && !isASlideShow) slide.pause();
  refresh();
}

function pauseOrPlay() {
  isMoving = !isMoving;
  isMoving ? slide?.play() : slide?.pause();
  viewer.classList.toggle("paused", !isMoving);
  refresh();
}

// Films make scrolling jerky, so they wait until it has stopped.
let rest;
onscroll = () => {
  if (!isScrolling) (isScrolling = true), refresh();
  clearTimeout(rest);
  rest = setTimeout(() => ((isScrolling = false), refresh()), 250);
};

// Make the pictures smaller if that puts the whole class on one screen.
function fitTheWall() {
  const wall = document.querySelector("main");
  const fits = () => wall.offsetTop + wall.offsetHeight <= innerHeight;
  wall.style.removeProperty("--row");
  if (tiles.length > MOST_PLAYING || innerWidth < innerHeight) return;
  for (let row = 18; row >= 6 && !fits(); row -= 0.25) wall.style.setProperty("--row", `${row}vw`);
  if (!fits()) wall.style.removeProperty("--row");
}
onresize = fitTheWall;
fitTheWall();

const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) isIntersecting ? inSight.add(target) : inSight.delete(target);
  if (!isScrolling) refresh();
});
tiles.forEach((tile, index) => {
  watcher.observe(tile);
  tile.onclick = (event) => (event.preventDefault(), show(index));
});
for (const button of document.querySelectorAll(".motion")) button.onclick = pauseOrPlay;
lessMotion.onchange = () => isMoving === lessMotion.matches && pauseOrPlay();
$("back").onclick = () => show(current - 1);
$("next").onclick = () => show(current + 1);
$("close").onclick = () => viewer.close();
$("start").onclick = async () => {
  await document.documentElement.requestFullscreen?.().catch(() => {}); // a phone may refuse
  show(0, true);
};
document.onfullscreenchange = () => document.fullscreenElement || viewer.close();
viewer.onclose = () => {
  if (viewer.open) return; // this event comes late, and it has been opened again since
  slide?.cancel();
  slide = null;
  viewer.className = "";
  if (document.fullscreenElement) document.exitFullscreen();
  history.replaceState(null, "", location.pathname + location.search);
  tiles[current].focus();
  refresh();
};
viewer.onkeydown = (event) => {
  const way = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
  if (event.altKey || event.metaKey || !(way || event.key === " ")) return;
  event.preventDefault();
  way ? show(current + way) : pauseOrPlay();
};
viewer.onkeyup = (event) => event.key === " " && event.preventDefault(); // or it would press a button

const linked = Number(location.hash.slice(1)) - 1;
tiles[linked] ? show(linked) : refresh();
