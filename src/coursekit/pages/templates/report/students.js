// Sorts and filters the table of students. It only moves and hides rows: it writes no HTML.
"use strict";
const table = document.querySelector("#students table");
const headers = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows]; // in the order of the names
const markColumns = headers.filter(header => header.dataset.kind === "mark");
const field = id => document.getElementById(id);
const plain = text => text.normalize("NFKD").replace(/\p{Mn}/gu, "").toLowerCase();
const names = new Map(rows.map(row => [row, `${row.dataset.name} ${plain(row.cells[0].textContent)}`]));
const places = new Map(rows.map((row, place) => [row, place]));
const alphabet = new Intl.Collator("en", { numeric: true });

// NaN where there is no mark.
function percentOf(row, header) {
  return parseFloat(row.cells[header.cellIndex].dataset.percent);
}

function hasWantedMark(row) {
  const lowest = field("lowest").valueAsNumber;
  const highest = field("highest").valueAsNumber;
  if (isNaN(lowest) && isNaN(highest)) return true;
  const chosen = field("column").value;
  const columns = chosen ? [headers[chosen]] : markColumns;
  return columns.some(header => {
    const percent = percentOf(row, header);
    return percent >= (lowest || 0) && (isNaN(highest) || percent <= highest);
  });
}

function filter() {
  const words = plain(field("name").value).split(/\s+/);
  const section = field("section").value;
  for (const row of rows) {
    const hasName = words.every(word => names.get(row).includes(word));
    const inSection = !section || row.dataset.section === section;
    row.hidden = !(hasName && inSection && hasWantedMark(row));
  }
  const shown = rows.filter(row => !row.hidden).length;
  field("shown").textContent = shown < rows.length ? `Showing ${shown} of ${rows.length}.` : "";
}

function compare(one, other, header, direction) {
  if (header.dataset.kind === "name") return direction * (places.get(one) - places.get(other));
  if (header.dataset.kind === "section") {
    return direction * alphabet.compare(one.dataset.section, other.dataset.section);
  }
  const first = percentOf(one, header);
  const second = percentOf(other, header);
  // Those without a mark come last either way.
  if (isNaN(first) || isNaN(second)) return isNaN(first) - isNaN(second);
  return direction * (first - second);
}

function sortBy(header) {
  const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const sorted = [...rows].sort((one, other) => compare(one, other, header, direction));
  table.tBodies[0].replaceChildren(); // emptying it first is much faster than moving each row
  table.tBodies[0].append(...sorted);
}

for (const header of markColumns) {
  field("column").add(new Option(header.querySelector("button").textContent, header.cellIndex));
}
for (const header of headers) header.addEventListener("click", () => sortBy(header));
headers[0].setAttribute("aria-sort", "ascending");
document.querySelector(".filters").addEventListener("input", filter);
document.querySelector(".filters").hidden = false;
field("no-script").hidden = true;
// In a tab of its own, Jupyter serves the page with no origin, and refuses its links there too.
document.documentElement.classList.toggle("sandboxed", origin === "null" && location.protocol.startsWith("http"));
filter(); // going back to the page, the browser may fill the fields in again
window.addEventListener("pageshow", filter);
