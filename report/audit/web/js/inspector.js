// The panel beside a canvas: the chosen component's findings and trace.

function inspector(design, components, choose) {
  const rank = ({findings: [worst]}) => (worst ? levels.indexOf(worst.level) : levels.length);
  const sorted = components.toSorted((a, b) => rank(a) - rank(b) || collator.compare(a.name, b.name));
  const menu = html('select', {name: 'component', 'aria-label': 'Component', input: () => choose(sorted[menu.selectedIndex - 1])},
    html('option', {}, 'Choose a component'),
    sorted.map((component) => html('option', {}, component.name, component.findings.length > 0 && ` (${count(component.findings.length, 'finding')})`)));
  const details = html('div', {'aria-live': 'polite'});
  return {
    element: html('aside', {class: 'inspector', 'aria-label': 'The chosen component'}, html('div', {}, menu, details)),
    show(component) {
      menu.selectedIndex = sorted.indexOf(component) + 1;
      refill(details, component ? componentDetails(design, component) : invitation(design, sorted));
    },
  };
}

function invitation(design, components) {
  const flagged = components.filter((component) => component.findings.length);
  return [
    html('h2', {}, flagged.length ? `${count(flagged.length, 'component')} with findings` : 'No component has a finding'),
    html('p', {class: 'soft'}, 'Each box is one step of the job. Choose one to see what happens when it fails.'),
    flagged.map(({name, findings: [worst]}) => html('div', {class: 'finding'},
      html('div', {class: 'chips'}, levelMark(worst.level), html('a', {class: 'name', href: jobRoute(design, name)}, name)),
      html('p', {}, rules.get(worst.rule)?.summary))),
  ];
}

function componentDetails(design, component) {
  const isJoblet = component.role === 'joblet';
  return [
    html('h2', {}, component.name),
    html('p', {class: 'soft name'}, component.label && `“${component.label}”. `,
      component.labelWithheld && 'Its label is withheld, as it may hold a secret. ', `This ${component.type} ${doing(component)}.`),
    component.opens.map((opened) => html('p', {class: 'opens'}, opened.joblet ? 'Open the joblet ' : 'Open the child job ', jobLink(opened))),
    html('h3', {}, component.findings.length ? count(component.findings.length, 'finding') : 'No findings'),
    component.findings.map((finding) => findingCard(finding, levelMark(finding.level), stateChips(finding))),
    component.steps.map((step) => [
      html('h3', {}, isJoblet ? `Inside: ${step.name} ${step.does}` : 'When something goes wrong'),
      step.ends ? story(step) : html('p', {class: 'soft'}, design.joblet ? 'That depends on the job that holds this joblet. Open one to see.' : 'Nothing starts it, so it never runs.'),
    ]),
  ];
}

function story(step) {
  return facts({class: 'trace'}, [
    ['Errors that it ignores', step.ignored], ['Bad rows', step.badRows], ['The job then reports', step.usualEnds],
    [step.usualEnds ? 'If any other error occurs' : 'If it fails', step.then], ['Who hears', step.hears], ['The job reports', step.ends],
  ]);
}
