// All findings.

function findingsView(query) {
  const states = ['open', 'waived', 'baselined', 'new'];
  const isIn = (finding, state) => (state === 'new' ? finding.isNew : finding.state === state);
  const counted = (values, label, passes) => values.map((value) => [value, `${label(value)} (${number(findings.filter((finding) => passes(finding, value)).length)})`]);
  const filter = (name, label, values, passes, labelOf = capital) => ({name, label, passes, options: counted(values, labelOf, passes)});
  const columns = [
    {name: 'level', title: 'Level', key: (finding) => levels.indexOf(finding.level) * 2 + (finding.exposures.length ? 0 : 1), cell: (finding) => [levelMark(finding.level), html('div', {}, stateChips(finding))]},
    {name: 'job', title: 'Job and component', class: 'subject', key: (finding) => finding.design?.name ?? finding.file, cell: findingPlace},
    {name: 'rule', title: 'Finding, by rule', key: (finding) => finding.rule, cell: (finding) => findingCard(finding)},
  ];
  const chosenRule = () => rules.get(query.get('rule'));
  return [
    html('h1', {}, 'Findings'),
    html('p', {class: 'lede'}, 'Every defect that tlint found, with those that the team has waived or baselined.'),
    listing({
      query, noun: 'finding', members: findings,
      search: searchIn(findings, (finding) => [finding.rule, finding.component, finding.message, finding.reason, finding.file, finding.design?.name, finding.design?.project]),
      filters: [
        filter('level', 'Level', levels, (finding, level) => finding.level === level),
        filter('rule', 'Rule', [...new Set(findings.map((finding) => finding.rule))].sort(), (finding, rule) => finding.rule === rule, String),
        exposureFilter(),
        filter('state', 'State', states.filter((state) => state !== 'new' || findings.some((finding) => finding.isNew)), isIn),
        {name: 'project', label: 'Project', options: optionsOf(designs, (design) => design.project), passes: (finding, project) => finding.design?.project === project},
      ],
      draw: (passing) => [
        chosenRule() && html('div', {class: 'explained'}, html('h2', {}, chosenRule().summary), explanation(chosenRule())),
        sortableTable(query, passing, columns, 'level'),
      ],
    }),
  ];
}

function findingPlace({design, component, file}) {
  if (!design) return html('span', {class: 'name'}, file);
  return [jobLink(design, component), html('div', {class: 'name'}, component), html('small', {}, design.joblet && 'Joblet in ', placeOf(design))];
}
