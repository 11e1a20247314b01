// Added to a page of `kokkosctl compare` or `profile` in a browser. Replaces it with what was really drawn.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const box = (node) => node.getBoundingClientRect();
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const within = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

const faults = [];
if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is wider than the window");
for (const plot of all("svg")) {
  for (const part of all("text, circle", plot)) {
    if (!within(box(part), box(plot))) faults.push(`cut off: ${part.textContent}`);
  }
  const texts = all("text", plot);
  for (const [i, text] of texts.entries()) {
    if (texts.slice(i + 1).some((other) => overlap(box(text), box(other)))) faults.push(`overlaps: ${text.textContent}`);
  }
}

const seen = {
  faults,
  fetched: performance.getEntriesByType("resource").length,
  sections: all("section").map((section) => section.id),
  sizes: all(".size").map((note) => note.textContent),
  outcomes: all(".outcome").map((line) => line.textContent),
  scrolling: all(".wide").filter((frame) => frame.scrollWidth > frame.clientWidth).length,
  legend: all("#legend .key").map((key) => key.textContent),
  facts: all("#facts .differs td").map((cell) => cell.textContent),
  bars: all("#speeds .bar").map((bar) => ({width: box(bar).width, colour: getComputedStyle(bar).backgroundColor})),
  twins: all("#twins .bar").map((bar) => box(bar).width / (box(bar.parentNode.lastChild).left - box(bar).left)),
  stack: all(".stack i").map((part) => box(part).width / box(part.parentNode).width),
  advice: all(".advice li").map((item) => item.textContent),
  labels: all("th.label").map((cell) => cell.textContent),
  curves: all("#sizes g:has(circle)").map((line) => all("circle", line).map((dot) => [box(dot).x, box(dot).y])),
};
// Encoded, so that the browser's dump of the document needs no parser.
document.documentElement.textContent = `seen:${[...new TextEncoder().encode(JSON.stringify(seen))].join(",")}`;
