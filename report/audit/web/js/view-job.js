// One job or joblet.

// jobView returns the view, and what to do once it is on the page or its address changes.
function jobView(design) {
  const studio = design.canvas?.components.length ? studioOf(design) : undefined;
  const content = [
    html('p', {class: 'eyebrow'}, html('a', {href: '#jobs'}, 'Jobs'), ` / ${placeOf(design)}`),
    html('h1', {}, design.name),
    html('p', {class: 'lede'}, describe(design)),
    design.exposures.length > 0 && html('div', {class: 'chips', id: 'exposures'}, design.exposures.map((exposure) => (
      fill(exposureChip(exposure), {}, [!design.own_exposures.includes(exposure) && soft('through a job that it runs')])))),
    studio?.element ?? html('p', {class: 'card'}, design.unreadable ? 'Its file cannot be read, so there is no canvas.' : 'Its canvas is empty.'),
    design.findings.length > 0 && jobFindings(design),
    html('div', {class: 'pair even'}, callersCard(design), usesCard(design)),
    html('small', {}, design.file),
  ];
  return {content, ...studio?.hooks};
}

function describe(design) {
  if (design.unreadable) return 'Nothing in this file was checked.';
  return [
    `${kindOf(design)}, version ${design.version}, with ${count(design.size, 'active component')}.`,
    !design.joblet && (design.logging_joblet ? 'It uses the logging joblet.' : 'It lacks the logging joblet.'),
    design.needs_catcher && 'A failure here can go unrecorded.',
    design.partly_known && 'It uses something that tlint cannot see into.',
    !design.joblet && !design.exposures.length && 'None of the four exposures was found.',
  ].filter(Boolean).join(' ');
}

function studioOf(design) {
  const canvas = canvasOf(design);
  const board = canvasViewer(canvas, choose);
  const panel = inspector(design, canvas.components, choose);
  const element = html('div', {class: 'card studio'}, board.element, panel.element);

  function show(component) {
    board.show(component);
    panel.show(component);
  }

  function choose(component) {
    history.replaceState(null, '', jobRoute(design, component?.name));
    show(component);
  }

  const named = (query) => canvas.components.find((component) => component.name === query.get('component'));
  return {
    element,
    hooks: {
      opened(query) {
        board.open();
        show(named(query));
      },
      moved(query) {
        show(named(query));
        named(query)?.element.focus({preventScroll: true});
        element.scrollIntoView({block: 'nearest'});
      },
    },
  };
}

function jobFindings(design) {
  const found = findingsOf(design);
  const placeLink = ({design: owner, component}) => {
    if (owner !== design) return owner && soft('in the joblet ', jobLink(owner, component));
    return component ? html('a', {class: 'name', href: jobRoute(design, component)}, component) : soft('the whole job');
  };
  const list = html('div');
  return html('div', {class: 'card', id: 'job-findings'},
    html('h2', {}, count(found.length, 'finding')), list,
    paged(list, found, (finding) => findingCard(finding, levelMark(finding.level), placeLink(finding), stateChips(finding))));
}

function designList(members) {
  const list = html('div', {class: 'names'});
  return [list, paged(list, members, (member) => html('div', {}, jobLink(member), ' ', soft(kindOf(member).toLowerCase())))];
}

function callersCard(design) {
  const callers = designsAt(design.callers);
  const verb = design.joblet ? 'Used' : 'Run';
  return html('div', {class: 'card', id: 'callers'},
    html('h2', {}, `${verb} by ${callers.length ? count(callers.length, 'job') : 'no job in this audit'}`), designList(callers));
}

function usesCard(design) {
  const joblets = designsAt(design.joblets);
  return html('div', {class: 'card', id: 'children'},
    !design.joblet && html('h2', {}, design.calls.length ? `Runs ${count(design.calls.length, 'job')}; ${count(design.depth, 'level')} with itself` : 'Runs no other job'),
    design.calls.length > 0 && callTree(design, [], newOpening()),
    (design.joblet || joblets.length > 0) && [html('h2', {}, `Holds ${count(joblets.length, 'joblet')}`), designList(joblets)]);
}
