// Call trees. A branch is drawn only when it opens, and one opening shows a shared child's calls
// once, so a tree never grows with the number of paths through it.

const childrenOf = (design) => design.calls.map((call) => designs[call.design]).filter(Boolean);

// reach adds to a set of designs all that next leads to.
function reach(reached, next) {
  for (const design of reached) next(design).forEach((other) => reached.add(other));
  return reached;
}

// treeRoots are the entry jobs with calls, and the callers that none of them leads to, as in a ring.
function treeRoots() {
  const reached = reach(new Set(designs.filter((design) => design.entry)), childrenOf);
  return designs.filter((design) => design.calls.length && (design.entry || !reached.has(design)));
}

function callsView(query) {
  const roots = treeRoots().sort((x, y) => y.depth - x.depth || y.calls.length - x.calls.length);
  return [
    html('h1', {}, 'Call trees'),
    html('p', {class: 'lede'}, 'The entry jobs that run other jobs, the deepest first. A job has the exposures of all that it runs, so follow one down to its source. Search finds a tree by any job in it.'),
    listing({
      query, noun: 'tree', members: roots,
      search: (text) => reach(searchIn(designs.filter((design) => !design.joblet), (design) => [design.name])(text), (design) => designsAt(design.callers)),
      draw: (passing) => {
        const forest = html('ul', {class: 'tree forest'});
        return [forest, paged(forest, passing, (root) => branch({}, root, [], root === passing[0] && newOpening()))];
      },
    }),
  ];
}

// An opening is one click's worth of a tree: the jobs whose calls it has shown, and the rows left.
const newOpening = () => ({shown: new Set(), rowsLeft: 40});

function callTree(design, above, opening) {
  opening.shown.add(design);
  opening.rowsLeft -= design.calls.length;
  return html('ul', {class: 'tree'}, design.calls.map((call) => branch(call, designs[call.design], [...above, design], opening)));
}

function branch(call, design, above, opening) {
  const inRing = above.includes(design);
  const opens = design?.calls.length > 0 && !inRing;
  const toggle = opens ? html('button', {'aria-label': `Calls of ${design.name}`, click: () => setOpen(toggle.ariaExpanded !== 'true' && newOpening())}) : html('span', {}, '·');
  const row = html('div', {class: 'twig'}, toggle, html('div', {},
    design ? jobLink(design) : [html('span', {class: 'name'}, call.name), chip(capital(call.absent))],
    above.length === 0 && soft(placeOf(design)),
    opens && soft(`${count(design.depth, 'level')}, runs ${count(design.calls.length, 'job')}`),
    call.on_error && chip('Only on an error'),
    inRing && chip('Calls back: a ring'),
    design?.unreadable && chip('Unreadable'),
    design?.exposures.map(exposureChip)));
  const item = html('li', {}, row);

  function setOpen(now) {
    toggle.ariaExpanded = Boolean(now);
    toggle.textContent = now ? '−' : '+';
    item.querySelector('ul')?.remove();
    if (now) item.append(callTree(design, above, now));
  }

  if (opens) setOpen(opening && opening.rowsLeft > 0 && !opening.shown.has(design) && opening);
  return item;
}
