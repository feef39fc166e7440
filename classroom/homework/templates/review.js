// The review page. It saves each change as it is typed, one request after another.
// The next student comes into this same page, because a browser loses keys between two pages.
const byId = (id) => document.getElementById(id);
let name, answer, boxes, saving = Promise.resolve(), unsaved = 0;
let isLeaving = false, hasEarlyKeys = false; // keys are early if their student has not come yet

async function ask(verb, values = {}) {
  const reply = await fetch(verb, { method: "POST", body: JSON.stringify(values) }).catch(() => {
    throw new Error("The command review has stopped. Start it again, and use the new page.");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.text();
}

async function store(box, text) {
  const values = { name, answer, key: box.name, text, seen: box.seen, out_of: box.dataset.outOf };
  const now = JSON.parse(await ask("save", values));
  box.seen = now.text;
  if (now.news && box.value === text) box.value = now.text;
  byId("score").textContent = now.score || "No mark yet";
  byId("left").textContent = now.left.length;
  const own = document.querySelector("nav [aria-current]");
  own.className = now.left.includes(name) ? "left" : now.score ? "marked" : "quiet";
  return now.news;
}

async function save(box) {
  try {
    const news = await store(box, box.value);
    box.ariaInvalid = box.refusal = null;
    const refusal = boxes.find((other) => other.refusal)?.refusal;
    byId("news").textContent = [refusal, news].join(" ").trim() || "Saved.";
  } catch (problem) {
    byId("news").textContent = box.refusal = `Not saved. ${problem.message}`;
    box.ariaInvalid = "true";
    // On the way to a wrong 77, a right 7 was saved. That must not count.
    if (box.dataset.outOf) await store(box, box.before).catch(() => {});
  }
  unsaved--;
}

async function go(address) {
  if (isLeaving) return;
  // What is typed from now on is meant for the next student, so it must not land here.
  isLeaving = true;
  for (const box of boxes) box.readOnly = true;
  await saving;
  try {
    if (!boxes.some((box) => box.ariaInvalid)) await show(address);
  } catch {
    return location.assign(address); // that page says what is wrong
  }
  isLeaving = false;
  // If the start of 5.5 is lost, the rest must not be taken for the mark.
  if (hasEarlyKeys && boxes.length) byId("news").textContent += " You typed before the page was ready, so that is not saved. Press Esc, and type it again.";
  else letThemType();
}

async function show(address) {
  if (answer) await ask("go_on", { name, answer });
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  if (!page.querySelector("nav")) throw new Error("This is not a page of the class.");
  document.title = page.title;
  document.body.replaceWith(page.body);
  history.pushState(null, "", address);
  scrollTo(0, 0);
  startFilms();
  start();
}

function letThemType() {
  if (hasEarlyKeys && boxes.length) byId("news").textContent = "";
  hasEarlyKeys = false;
  for (const box of boxes) box.readOnly = false;
  const isEmpty = (box) => !box.value && !box.placeholder && box.name !== "teacher_mark";
  (boxes.find((box) => box.ariaInvalid) ?? boxes.find(isEmpty) ?? boxes.at(-1))?.focus({ preventScroll: true });
}

async function play() {
  const tab = window.open("", "play"); // now, while the browser knows that a person asked for it
  byId("play").blur();
  try {
    tab.location = await ask("play", { name });
  } catch (problem) {
    tab.close();
    byId("news").textContent = problem.message;
  }
}

async function showProblem() {
  const text = await ask("trouble").catch((problem) => problem.message);
  byId("problem").textContent = text;
}

function start() {
  ({ name, answer } = document.body.dataset);
  boxes = [...document.querySelectorAll("aside input, textarea")];
  for (const box of boxes) {
    box.seen = box.before = box.value = box.defaultValue;
    box.onfocus = () => { if (!box.ariaInvalid) box.before = box.value; };
    box.oninput = () => { unsaved++; saving = saving.then(() => save(box)); };
  }
  for (const link of document.querySelectorAll("nav a, #next")) {
    link.onclick = (event) => { event.preventDefault(); go(link.href); };
  }
  byId("play")?.addEventListener("click", play);
  document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  showProblem();
}

document.onkeydown = (event) => {
  if (isLeaving || hasEarlyKeys) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.key === "Shift") return;
    event.preventDefault();
    if (event.key === "Escape" && !isLeaving) letThemType();
    else hasEarlyKeys = true;
    return;
  }
  const isPlain = !(event.shiftKey || event.isComposing || event.repeat || event.target.matches("a, button"));
  if (event.key === "Enter" && isPlain) { event.preventDefault(); byId("next")?.click(); }
};
document.onpointerdown = () => { if (hasEarlyKeys && !isLeaving) letThemType(); };
window.onbeforeunload = (event) => {
  if (unsaved || boxes.some((box) => box.ariaInvalid)) event.preventDefault();
};
// A link to a line of code stays on this page, and Back may lead to another student.
window.onpopstate = () => { if (!decodeURIComponent(location.pathname).endsWith(`/${name}`)) location.reload(); };
window.onpageshow = (event) => { if (event.persisted) location.reload(); };

history.replaceState(null, "", `./${encodeURIComponent(document.body.dataset.name)}`);
start();
letThemType();
setInterval(showProblem, 2000);
