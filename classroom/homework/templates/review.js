// The review page. It saves each change as it is typed, one request after another.
const name = document.documentElement.dataset.name;
const byId = (id) => document.getElementById(id);
const boxes = [...document.querySelectorAll("aside input, textarea")];
let saving = Promise.resolve(), unsaved = 0;

async function ask(verb, values = {}) {
  const answer = await fetch(verb, { method: "POST", body: JSON.stringify(values) }).catch(() => {
    throw new Error("The command review has stopped. Start it again, and use the new page.");
  });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.text();
}

async function store(box, text) {
  const values = { name, key: box.name, text, seen: box.seen, out_of: box.dataset.outOf };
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
    byId("news").textContent = (await store(box, box.value)) || "Saved.";
    box.ariaInvalid = null;
  } catch (problem) {
    byId("news").textContent = `Not saved. ${problem.message}`;
    box.ariaInvalid = "true";
    // On the way to a wrong 77, a right 7 was saved. That must not count.
    if (box.dataset.outOf) await store(box, box.before).catch(() => {});
  }
  unsaved--;
}

async function go(address) {
  // What is typed from now on is meant for the next student, so it must not land here.
  for (const box of boxes) box.readOnly = true;
  await saving;
  const wrong = boxes.find((box) => box.ariaInvalid);
  if (!wrong) return location.assign(address);
  for (const box of boxes) box.readOnly = false;
  wrong.focus();
}

for (const box of boxes) {
  box.seen = box.before = box.value = box.defaultValue;
  box.onfocus = () => { if (!box.ariaInvalid) box.before = box.value; };
  box.oninput = () => { unsaved++; saving = saving.then(() => save(box)); };
}
for (const link of document.querySelectorAll("nav a, #next")) {
  link.onclick = (event) => { event.preventDefault(); go(link.href); };
}
document.onkeydown = (event) => {
  const isPlain = !(event.shiftKey || event.isComposing || event.repeat || event.target.matches("a, button"));
  if (event.key === "Enter" && isPlain) { event.preventDefault(); byId("next")?.click(); }
};
window.onbeforeunload = (event) => {
  if (unsaved || boxes.some((box) => box.ariaInvalid)) event.preventDefault();
};
window.onpageshow = (event) => { if (event.persisted) location.reload(); };
byId("play")?.addEventListener("click", async () => {
  const tab = window.open("", "play"); // now, while the browser knows that a person asked for it
  byId("play").blur();
  try {
    tab.location = await ask("play", { name });
  } catch (problem) {
    tab.close();
    byId("news").textContent = problem.message;
  }
});

const showProblem = () => ask("trouble").catch((problem) => problem.message).then((text) => { byId("problem").textContent = text; });
showProblem();
setInterval(showProblem, 2000);
document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
(boxes.find((box) => !box.value && !box.placeholder && box.name !== "teacher_mark") ?? boxes.at(-1))?.focus({ preventScroll: true });
