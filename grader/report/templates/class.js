const body = document.querySelector("#students tbody");
const rows = [...body.rows];
const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
const [search, showing, everyone] = ["search", "showing", "everyone"].map((id) => document.getElementById(id));
let group = null;

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  let shown = 0;
  rows.forEach((row, place) => {
    row.hidden = (group && !group.places.has(place)) || !words.every((word) => texts[place].includes(word));
    shown += !row.hidden;
  });
  const some = shown < rows.length || group;
  showing.textContent = some ? `${shown} of ${rows.length}${group ? `: ${group.label}` : ""}.` : "";
  everyone.hidden = !some;
}

function choose(chosen) {
  group = chosen;
  search.value = "";
  filter();
}

search.addEventListener("input", filter);
everyone.addEventListener("click", () => choose(null));
for (const button of document.querySelectorAll("button.who")) {
  button.addEventListener("click", () => {
    choose({ places: new Set(button.dataset.places.split(" ").map(Number)), label: button.dataset.label });
    document.getElementById("students").scrollIntoView();
  });
}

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
