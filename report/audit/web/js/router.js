// Shows the view that the address names: #jobs?q=load, #job/SHOP/load?component=tMap_1, #rules/call-cycle.

const listViews = new Map([['jobs', jobsView], ['calls', callsView], ['findings', findingsView]]);
let openJob;

function currentRoute() {
  const [, path, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  // URLSearchParams decodes what decodeURIComponent would throw at, such as a link cut short in a mail.
  const [name, ...rest] = new URLSearchParams(`path=${path.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('path').split('/');
  return {name: name || 'overview', key: rest.join('/'), query: new URLSearchParams(query)};
}

// remember changes the address to match a control, without a new step in the history.
function remember(query, name, value) {
  if (value) query.set(name, value);
  else query.delete(name);
  history.replaceState(null, '', `#${currentRoute().name}?${query}`);
}

function drawnView({name, key, query}) {
  if (listViews.has(name)) return {content: listViews.get(name)(query)};
  if (name === 'job' && designByKey.has(key)) return {key, ...jobView(designByKey.get(key))};
  return {content: [html('h1', {}, 'This audit has no such page'), html('p', {class: 'lede'}, 'The link may be from another audit. ', html('a', {href: '#jobs'}, 'Search the jobs'), '.')]};
}

function showRoute() {
  const route = currentRoute();
  if (route.name === 'job' && route.key === openJob?.key && openJob.moved) {
    openJob.moved(route.query);
    return;
  }
  const sections = [...document.querySelectorAll('.view')];
  const drawn = document.getElementById('drawn');
  const section = sections.find((view) => view !== drawn && view.id === route.name) ?? drawn;
  openJob = section === drawn ? drawnView(route) : undefined;
  refill(drawn, openJob?.content);
  sections.forEach((view) => { view.hidden = view !== section; });
  for (const tab of document.querySelectorAll('nav a')) {
    tab.ariaCurrent = tab.hash === `#${route.name === 'job' ? 'jobs' : route.name}` ? 'page' : null;
  }
  openJob?.opened?.(route.query);
  scrollTo(0, 0);
  const part = document.getElementById(`${route.name}/${route.key}`);
  if (part instanceof HTMLDetailsElement) part.open = true;
  part?.scrollIntoView();
}

function focusContent() {
  const target = document.querySelector('.view:not([hidden]) .rule:target summary') ?? fill(document.querySelector('.view:not([hidden]) h1'), {tabindex: -1}, []);
  target.focus({preventScroll: true});
}

function switchTheme() {
  const {dataset} = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
}

function start() {
  document.documentElement.classList.add('live');
  document.getElementById('skip').addEventListener('click', focusContent);
  document.getElementById('theme').addEventListener('click', switchTheme);
  document.getElementById('print').addEventListener('click', () => print());
  addEventListener('hashchange', () => {
    const before = openJob;
    showRoute();
    if (!openJob || openJob !== before) focusContent();
  });
  showRoute();
}
