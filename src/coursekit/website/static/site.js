// Each Predict's answer starts hidden. Someone who arrives from a search is looking for a word, so
// open whatever hides that word. Sphinx marks the matches a moment after the page has loaded.
new MutationObserver(() => {
  for (const answer of document.querySelectorAll(".after-predict:has(span.highlighted)")) {
    answer.open = true;
  }
}).observe(document.body, { childList: true, subtree: true });
// The theme loads the search script on every page, which stops Sphinx from marking by itself.
if (DOCUMENTATION_OPTIONS.pagename !== "search") SphinxHighlight.highlightSearchWords();

// Let the keyboard reach wide code, outputs and formulas, so that it can scroll them.
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});
for (const box of document.querySelectorAll("pre, .output, .math, .pst-scrollable-table-container")) {
  sizes.observe(box);
}

// For screen readers: name the folds and the menu, and take blank headings out of tables.
for (const fold of document.querySelectorAll("details.hide > summary")) {
  fold.removeAttribute("aria-label"); // It says "Toggle hidden content" over the fold's own words.
}
const menu = document.querySelector(".bd-sidebar-primary");
menu.setAttribute("role", "region");
menu.setAttribute("aria-label", "Menu");
for (const heading of document.querySelectorAll("th")) {
  if (!heading.textContent.trim()) {
    const blank = document.createElement("td");
    blank.colSpan = heading.colSpan;
    blank.rowSpan = heading.rowSpan;
    heading.replaceWith(blank);
  }
}
