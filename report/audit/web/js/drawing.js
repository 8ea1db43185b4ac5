// Draws a canvas from the positions that Studio saved.

// Studio's positions are stretched a little, to make room for a second line under each name.
const stretch = {x: 1.2, y: 1.25};
const half = 19; // of a component's box
const lineHeight = 14;
const widestCaption = 170;

const ruler = document.createElement('canvas').getContext('2d');
const {fontFamily} = getComputedStyle(document.body);

// fitted shortens text to a width. A name keeps its end, which tells it from its siblings.
function fitted(text, font, width, kept = 0) {
  ruler.font = `${font} ${fontFamily}`;
  const letters = [...text];
  let shown = text;
  for (let length = Math.min(letters.length - kept - 1, 60); length > 0 && ruler.measureText(shown).width > width; length--) {
    shown = `${letters.slice(0, length).join('')}…${letters.slice(letters.length - kept).join('')}`;
  }
  return {text: shown, width: ruler.measureText(shown).width};
}

// place gives each component its centre, and captions that keep clear of its neighbours.
function place(components) {
  for (const component of components) {
    [component.x, component.y] = [component.at[0] * stretch.x, component.at[1] * stretch.y];
  }
  const cellOf = ({x, y}, right = 0, down = 0) => `${Math.floor(x / widestCaption) + right} ${Math.floor(y / widestCaption) + down}`;
  const cells = Map.groupBy(components, (component) => cellOf(component));
  for (const component of components) {
    const near = [-1, 0, 1].flatMap((right) => [-1, 0, 1].flatMap((down) => cells.get(cellOf(component, right, down))?.slice(0, 30) ?? []));
    const gapWithin = (above, below, margin) => Math.min(widestCaption, ...near
      .filter((other) => other !== component && other.y - component.y > above && other.y - component.y < below)
      .map((other) => margin(Math.abs(other.x - component.x))));
    const beside = gapWithin(-2 * lineHeight, 2 * lineHeight, (gap) => gap - 8);
    const roomOnLine = (line) => Math.min(beside, gapWithin(lineHeight, 2 * half + 4 + line * lineHeight, (gap) => 2 * (gap - half) - 4));
    const captions = [{class: 'title', ...fitted(component.label || component.name, '600 12px', Math.max(roomOnLine(1), 64), component.label ? 0 : 3)}];
    const does = doing(component).replace(/^runs "(.*)"$/, 'runs $1');
    if (does && roomOnLine(2) >= 64) captions.push({class: 'does', ...fitted(does, '11px', roomOnLine(2))});
    component.captions = captions;
    component.reach = Math.max(half, ...captions.map((caption) => caption.width / 2));
    component.bottom = component.y + half + 4 + captions.length * lineHeight;
  }
}

function boundsOf(components, margin) {
  const extreme = (pick, valueOf) => components.reduce((best, component) => pick(best, valueOf(component)), valueOf(components[0]));
  const x = extreme(Math.min, (component) => component.x - component.reach) - margin;
  const y = extreme(Math.min, (component) => component.y - half) - margin;
  return {
    x, y,
    width: extreme(Math.max, (component) => component.x + component.reach) + margin - x,
    height: extreme(Math.max, (component) => component.bottom) + margin - y,
  };
}

// edgeToward is where a link meets a component: at its box or, going steeply down, under its captions.
function edgeToward(component, point) {
  const [dx, dy] = [point.x - component.x, point.y - component.y];
  const below = component.bottom - component.y;
  const throughCaptions = dy > below + half + 12 && Math.abs(dx / dy) * below < half + 14;
  const share = throughCaptions ? below / dy : (half + 3) / Math.max(Math.abs(dx), Math.abs(dy), half + 3);
  return {x: component.x + dx * share, y: component.y + dy * share};
}

// drawLink bows a link aside, so that those between the same two components do not hide each other.
function drawLink({from, to, kind, label, off}, bow) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const aside = (a, b) => ({x: (a.x + b.x) / 2 - (to.y - from.y) / length * bow, y: (a.y + b.y) / 2 + (to.x - from.x) / length * bow});
  const start = edgeToward(from, bow ? aside(from, to) : to);
  const end = edgeToward(to, bow ? aside(from, to) : from);
  const bend = aside(start, end);
  const angle = Math.atan2(end.y - bend.y, end.x - bend.x);
  const room = Math.hypot(end.x - start.x, end.y - start.y);
  const word = (kind === 'trigger' ? triggerWords[label] : undefined) ?? linkKinds[kind].word ?? (/^(row|out)\d*$/.test(label) ? '' : label);
  const level = Math.abs(Math.cos(angle)) > 0.8;
  const said = fitted(word, '500 10.5px', level ? room - 16 : 90);
  const middle = {x: (start.x + 2 * bend.x + end.x) / 4, y: (start.y + 2 * bend.y + end.y) / 4};
  const upright = Math.abs(Math.cos(angle)) < 0.3;
  return svg('g', {class: `wire ${kind}${off ? ' off' : ''}`},
    svg('title', {}, `${linkKinds[kind].legend}${label && ` (${label})`}: ${from.name} to ${to.name}`),
    svg('path', {class: 'run', d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x - 7 * Math.cos(angle)} ${end.y - 7 * Math.sin(angle)}`}),
    arrowhead(end.x, end.y, angle),
    word && room > 14 && svg('text', {x: middle.x + (upright ? said.width / 2 + 8 : -3), y: middle.y + (level ? -6 : 2)}, said.text));
}

function drawLinks(links) {
  const pairs = Map.groupBy(links, (link) => [link.from.name, link.to.name].sort().join(' '));
  return [...pairs.values()].map((twins) => twins.map((link, at) => (
    drawLink(link, (at - (twins.length - 1) / 2) * 56 * (link.from === twins[0].from ? 1 : -1)))));
}

function drawComponent(component) {
  const [glyph, family] = glyphOf(component);
  const square = (name, size, rx) => svg('rect', {class: name, x: -size, y: -size, width: 2 * size, height: 2 * size, rx});
  const worst = component.findings[0];
  const said = [component.name, component.label && `“${component.label}”`, doing(component), worst && `(${count(component.findings.length, 'finding')}, worst: ${worst.level})`];
  return svg('g', {
    class: `component ${family}${component.off ? ' off' : ''}`, transform: `translate(${component.x} ${component.y})`,
    role: 'button', tabindex: -1, 'aria-pressed': 'false', 'data-name': component.name,
  },
  svg('title', {}, said.filter(Boolean).join(' ')),
  square('halo', half + 3, 12), square('box', half, 9),
  svg('use', {class: 'glyph', href: `#i-${glyph}`, x: -12, y: -12, width: 24, height: 24}),
  component.captions.map((caption, line) => svg('text', {class: caption.class, y: half + 2 + (line + 1) * lineHeight}, caption.text)),
  worst && svg('g', {transform: `translate(${half} ${-half})`}, pin(worst.level, String(component.findings.length))));
}

// draw returns the picture and its bounds, and gives each component its element.
function draw({components, links}) {
  place(components);
  const bounds = boundsOf(components, 30);
  const subjobs = Map.groupBy(components.filter((component) => component.subjob), (component) => component.subjob);
  const inReadingOrder = components.toSorted((a, b) => a.y - b.y || a.x - b.x);
  const picture = svg('svg', {class: 'canvas', viewBox: `${bounds.x} ${bounds.y} ${bounds.width} ${bounds.height}`, role: 'group', 'aria-label': 'Canvas'},
    [...subjobs.values()].map((members) => svg('rect', {class: 'subjob', rx: 12, ...boundsOf(members, 7)})),
    drawLinks(links),
    inReadingOrder.map((component) => (component.element = drawComponent(component))));
  return {picture, bounds};
}
