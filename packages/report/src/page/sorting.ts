/** The page's only script. Empty cells come last, whichever way a column is sorted. */
export const SORTING = `
const collator = new Intl.Collator("en", { numeric: true });
document.addEventListener("click", ({ target }) => {
  const heading = target.closest(".sortable th");
  if (!heading) return;
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";

  const number = (text) => Number(text.replace("−", "-"));
  const compare = heading.matches(".n") ? (a, b) => number(a) - number(b) : collator.compare;
  const [body] = heading.closest("table").tBodies;
  const rows = Array.from(body.rows, (row) => [row.cells[heading.cellIndex].textContent, row]);
  rows.sort(([a], [b]) => (a && b ? sign * compare(a, b) : !a - !b));
  body.append(...rows.map(([, row]) => row));
});
`;
