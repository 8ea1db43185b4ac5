// A list with search, filters and sorting. Its state is in the address, so it can be linked to.
//
// A filter is {name, label, options: [[value, label]], passes(member, value)}.
// A column is {name, title, cell(member), key(member), descending, class}; the first sorts by default.

const collator = new Intl.Collator('en', {numeric: true});

// searchIn returns a search, which gives the set of members that have every word of a text.
function searchIn(members, wordsOf) {
  const haystacks = members.map((member) => wordsOf(member).join(' ').toLowerCase());
  return (text) => {
    const terms = text.toLowerCase().split(/\s+/);
    return new Set(members.filter((_, at) => terms.every((term) => haystacks[at].includes(term))));
  };
}

// listing calls draw with the members that pass, whenever they change.
function listing({query, noun, members, search, filters = [], draw}) {
  const status = html('p', {class: 'rest', role: 'status'});
  const results = html('div');

  function refresh() {
    const found = search(query.get('q') ?? '');
    const chosen = filters.filter((filter) => query.get(filter.name));
    const passing = members.filter((member) => found.has(member) && chosen.every((filter) => filter.passes(member, query.get(filter.name))));
    status.textContent = passing.length === members.length ? count(members.length, noun) : `${number(passing.length)} of ${count(members.length, noun)}`;
    refill(results, passing.length > 0 && draw(passing));
  }

  function control(label, element) {
    element.value = query.get(element.name) ?? '';
    element.addEventListener('input', () => {
      remember(query, element.name, element.value);
      refresh();
    });
    return html('label', {}, label, element);
  }

  const menu = (filter) => control(filter.label, html('select', {name: filter.name},
    [['', 'All'], ...filter.options].map(([value, label]) => html('option', {value}, label))));
  refresh();
  return html('div', {class: 'card listing'},
    html('div', {class: 'filters', role: 'search'},
      control('Search', html('input', {name: 'q', type: 'search', autocomplete: 'off'})),
      filters.filter((filter) => filter.options.length > 1 || query.get(filter.name)).map(menu)),
    status, results);
}

// optionsOf lists the values that members have.
function optionsOf(members, valueOf, labelOf = (value) => value) {
  return [...new Set(members.map(valueOf))].filter(Boolean).sort(collator.compare).map((value) => [value, labelOf(value)]);
}

function sortableTable(query, members, columns, sortedAtFirst) {
  const body = html('tbody');
  const footer = html('div');
  const headings = columns.map((column) => html('th', {scope: 'col', class: column.class},
    html('button', {name: column.name, click: () => sortBy(column)}, column.title)));
  const order = () => query.get('sort') ?? sortedAtFirst;

  function sortBy(column) {
    const [first, second] = column.descending ? [`-${column.name}`, column.name] : [column.name, `-${column.name}`];
    remember(query, 'sort', order() === first ? second : first);
    refresh();
  }

  function refresh() {
    const descending = order().startsWith('-');
    const by = columns.find((column) => column.name === order().replace('-', '')) ?? columns[0];
    const compare = (x, y) => (typeof x === 'number' ? x - y : collator.compare(x, y));
    const sorted = members.map((member) => ({member, key: by.key(member)})).sort((x, y) => compare(x.key, y.key) * (descending ? -1 : 1));
    headings.forEach((heading, at) => { heading.ariaSort = columns[at] === by ? (descending ? 'descending' : 'ascending') : null; });
    refill(footer, paged(refill(body), sorted, ({member}) => html('tr', {}, columns.map((column) => html('td', {class: column.class}, column.cell(member))))));
  }

  refresh();
  return [html('div', {class: 'scroll'}, html('table', {}, html('thead', {}, html('tr', {}, headings)), body)), footer];
}

function exposureFilter() {
  return {
    name: 'exposure', label: 'Exposure', options: data.figures.map((figure) => [figure.exposure, capital(figure.title)]),
    passes: (member, exposure) => member.exposures.includes(exposure),
  };
}
