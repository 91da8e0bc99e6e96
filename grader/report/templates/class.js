const body = document.querySelector("#students tbody");
const rows = [...body.rows];
// Zoë, ZOE and full-width ｚｏｅ are all the same, and so are the kinds of apostrophe.
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’ʼ`´]/g, "'").toLowerCase();
const texts = rows.map(({ cells }) => plain([0, 1, cells.length - 1].map((at) => cells[at].textContent).join(" ")));
const [search, showing, everyone] = ["search", "showing", "everyone"].map((id) => document.getElementById(id));
const buttons = [...document.querySelectorAll("button.who")];
let chosen = -1;  // which "Who?" button

function filter() {
  const words = plain(search.value).split(/\s+/);
  const group = buttons[chosen]?.dataset;
  const places = new Set(group?.places.split(" ").map(Number));
  let shown = 0;
  rows.forEach((row, place) => {
    row.hidden = (group && !places.has(place)) || !words.every((word) => texts[place].includes(word));
    shown += !row.hidden;
  });
  const some = shown < rows.length || group;
  showing.textContent = some ? `${shown} of ${rows.length}${group ? `: ${group.label}` : ""}.` : "";
  everyone.hidden = !some;
  history.replaceState({ chosen, text: search.value }, "");
}

function choose(button, text = "") {
  [chosen, search.value] = [button, text];
  filter();
}

search.addEventListener("input", filter);
addEventListener("pageshow", () => choose(history.state?.chosen ?? -1, history.state?.text));
everyone.addEventListener("click", () => {
  choose(-1);
  search.focus();
});
buttons.forEach((button, number) => button.addEventListener("click", () => {
  choose(number);
  document.querySelector("#students h2").focus({ preventScroll: true });
  document.getElementById("students").scrollIntoView();
}));

const headers = [...document.querySelectorAll("#students th")];
const collator = new Intl.Collator("zh", { numeric: true });
headers.forEach((header, column) => header.addEventListener("click", () => {
  const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  headers.forEach((other) => other.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const keyed = rows.map((row) => [row.cells[column].textContent.trim(), row]);
  // Whoever has no score goes last either way, so as not to pass for a zero.
  const byScore = ([a], [b]) => {
    const [x, y] = [parseFloat(a), parseFloat(b)];
    return isNaN(x) || isNaN(y) ? isNaN(x) - isNaN(y) || collator.compare(a, b) : direction * (x - y);
  };
  const byText = ([a], [b]) => !a - !b || direction * collator.compare(a, b);
  keyed.sort("score" in header.dataset ? byScore : byText);
  body.textContent = "";
  for (const [, row] of keyed) body.append(row);
}));

// On paper, a wide table wraps each student's row, so every score needs its own label.
addEventListener("beforeprint", () => {
  for (const row of document.querySelector("table.wide") ? rows : []) {
    [...row.cells].forEach((cell, column) => { cell.dataset.label = headers[column].textContent; });
  }
});
